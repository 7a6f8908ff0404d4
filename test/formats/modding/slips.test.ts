/** A modder's slips: each works where its meaning is plain, and is otherwise named with a remedy. */
import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { strFromU8, strToU8, unzipSync } from 'fflate';
import jpeg from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { localize } from '../../../engine/index.ts';
import { readDraft } from '../../../formats/modding/draft.ts';
import { unpackPack } from '../../../formats/modding/unpack.ts';
import { mergePacks, readPack } from '../../../formats/pack/index.ts';
import { effectsOf } from '../../../formats/pack/mods/effects.ts';
import { readModFiles } from '../../../formats/pack/mods/read.ts';
import { wordChange } from '../../../formats/pack/mods/wording.ts';
import { entity, samplePack } from '../pack/sample.ts';

const game = samplePack();
const whole = Object.fromEntries(unpackPack(game));
const PNG = encode({ width: 4, height: 4, channels: 1, data: new Uint8Array(16).fill(200) });
const JPEG = jpeg.encode({ width: 8, height: 8, data: new Uint8Array(256).fill(90) }).data;
const json = (value) => strToU8(JSON.stringify(value));

/** The mod that these files make, what a player is told it does, and what it does not. */
function tryMod(files) {
  const draft = readDraft(new Map(Object.entries(files)), game, 'mine.zip');
  const { pack, warnings = [] } = draft.changes() ?? {};
  const does = pack ? effectsOf(pack, game).changes.map((change) => wordChange(change, localize)) : [];
  return { pack, does, warnings: [...draft.warnings, ...warnings] };
}

describe.each([
  ['alone', {}],
  ["among the game's own files", whole],
])('a picture %s', (_, company) => {
  test.each([
    ['texture/moss.png', PNG, 'moss'],
    ['textures/moss.jpg', JPEG, 'moss'],
    ['textures/moss.png.png', PNG, 'moss'],
    ['textures/Moss.PNG.jpeg', JPEG, 'moss'],
    ['moss.png', PNG, 'moss'],
    ['pictures/brick.png', PNG, 'walls/brick'],
  ])('at %s repaints', (path, bytes, name) => {
    expect(tryMod({ ...company, [path]: bytes })).toMatchObject({
      does: [`Replaces textures: ${name}`],
      warnings: [],
    });
  });

  test.each([
    ['textures/mos.png', /^textures\/mos.png does nothing.*Did you mean "moss"\?$/],
    ['textures/moss.psd', /^textures\/moss.psd is left out. Save a texture as PNG/],
    ['cover.png', /^cover.png is left out. Put it in the folder "textures"/],
  ])('at %s is named with a remedy', (path, warning) => {
    expect(tryMod({ ...company, [path]: PNG })).toMatchObject({
      does: [],
      warnings: [expect.stringMatching(warning)],
    });
  });
});

test("of two pictures of the modder's own with one name, the PNG is used and the other is named", () => {
  const { pack, warnings } = tryMod({ 'textures/moss.png': PNG, 'textures/moss.jpg': JPEG });
  expect([pack.textures.get('moss').width, warnings]).toEqual([
    4,
    [expect.stringMatching(/^textures\/moss.jpg is left out, since textures\/moss.png/)],
  ]);
});

test.each([[false], [true]])('of two sounds with one name, the changed one is used (first: %s)', (first) => {
  const mp3 = { 'sounds/creak.mp3': strToU8('new') };
  const { pack, warnings } = tryMod(first ? { ...mp3, ...whole } : { ...whole, ...mp3 });
  expect([pack.sounds.get('creak').format, warnings]).toEqual(['mp3', []]);
});

test.each([
  { verison: 1, about: { name: 'm', removes: ['gate'] } },
  { version: '1', about: { name: 'm', removes: 'gate' } },
  { Version: 1, About: { Name: 'm', Remove: ['GATE'], Needs: 'SAMPLE' } },
  { version: '1.2', name: 'm', removes: ['gate'], needs: ['Sample'] },
  { about: { name: 'm', verison: 3, removes: ['gate'] } },
])('the pack.json %j is understood', (manifest) => {
  const { pack, ...told } = tryMod({ 'pack.json': json(manifest) });
  expect(told).toEqual({ does: ['Removes objects: gate'], warnings: [] });
  expect([pack.about.name, mergePacks([game, pack]).entities]).toEqual(['m', []]);
});

test('a key that means nothing is named, and a later format is still refused', () => {
  const { warnings } = tryMod({ 'pack.json.txt': json({ about: { name: 'm', auther: 'Zoë' } }) });
  expect(warnings).toEqual([expect.stringMatching(/^"auther" in pack.json does nothing.*"author"/)]);
  expect(() => tryMod({ 'pack.json': json({ version: '99', about: { name: 'm' } }) })).toThrow(
    /Update Enfilade/,
  );
});

test("an entity's line, copied, makes a second entity; the pack.json may come alone", () => {
  const text = strFromU8(whole['pack.json']).replace(
    /^ +\{"name":"gate".*/m,
    (line) => `${line},\n${line},\n${line}`,
  );
  for (const company of [whole, {}]) {
    const { pack, ...told } = tryMod({ ...company, 'pack.json': strToU8(text) });
    expect(told).toEqual({ does: ['Adds objects: gate_2, gate_3'], warnings: [] });
    expect(mergePacks([game, pack]).entities.map(({ name }) => name)).toEqual(['gate', 'gate_2', 'gate_3']);
  }
});

test('an edit to the level in a pack.json that comes alone is reported', () => {
  const manifest = JSON.parse(strFromU8(whole['pack.json']));
  manifest.level.spawn[0] += 1;
  expect(tryMod({ 'pack.json': json(manifest) }).warnings).toEqual([
    expect.stringMatching(/^"level" in pack.json is left out/),
  ]);
});

test('a new sound that a new entity plays is an addition, and a long list is cut short', () => {
  const entities = [...'abcdef'].map((name) => entity(name, { properties: { sound: 'Hum' } }));
  expect(tryMod({ 'pack.json': json({ entities }), 'sounds/hum.wav': strToU8('hum') })).toMatchObject({
    does: ['Adds sounds: hum', 'Adds objects: a, b, c, d and 2 more'],
    warnings: [],
  });
});

test('a removal like no name at all gets no guess', () => {
  expect(tryMod({ 'pack.json': json({ removes: ['widdow'] }) }).warnings).toEqual([
    'Removing "widdow" does nothing, since the game has no object "widdow". Check the name.',
  ]);
});

test('a pack.json that is nested without end is refused by name', () => {
  const text = `{"entities":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  expect(() => tryMod({ 'pack.json': strToU8(text) })).toThrow(/^mine.zip: .*pack.json/);
});

test.each(['everything', 'level', 'wing'])('the released %s.roompack needs no forgiving', (name) => {
  const read = (stem) => readFileSync(new URL(`../../promises/fixtures/1/${stem}.roompack`, import.meta.url));
  const files = new Map(Object.entries(unzipSync(read(name))));
  const { pack, warnings } = readModFiles(files, name, readPack(read('level')));
  expect([pack, warnings]).toEqual([readPack(new Uint8Array(read(name))), []]);
});
