/** A file as an editor really saves it reads as the clean one does. */
import { strFromU8, strToU8 } from 'fflate';
import { describe, expect, test } from 'vitest';
import { parsePoses } from '../../formats/cli/pose.ts';
import { parseLooseJson } from '../../formats/import/json.ts';
import { packFolder, unpackPack } from '../../formats/modding/unpack.ts';
import { readLevel } from '../formats/import/build.ts';
import { entity, samplePack } from '../formats/pack/sample.ts';
import { LFS } from './accidents.ts';
import { BESIDE, GLTF, MTL, OBJ, POSES, SETTINGS, SHORT_MAP } from './seeds.ts';

const FOLDER = unpackPack({
  ...samplePack(),
  entities: [entity('note', { properties: { text: 'Zoé\'s\n\t"key"' } })],
});

const accented = (text) => text.replaceAll(/(?<=mtl )tile|lamp/g, 'pavé');
const LEVEL = { ...BESIDE, 'level.obj': accented(OBJ), 'level.mtl': accented(MTL) };
const inLevel = (level, file) => (bytes) => readLevel({ [level]: '', ...LEVEL, [file]: bytes });

const TEXTS = {
  '.map': [SHORT_MAP.replace('"light" "200"', '"targetname" "pavé"'), inLevel('a.map', 'a.map')],
  OBJ: [accented(OBJ), inLevel('level.obj', 'level.obj')],
  MTL: [accented(MTL), inLevel('level.obj', 'level.mtl')],
};
const JSONS = {
  '.gltf': [GLTF.replace('guard', 'pavé\\n'), inLevel('a.gltf', 'a.gltf')],
  settings: [SETTINGS.replace('"sign"', '"pavé"'), inLevel('level.obj', 'level.bake.json')],
  poses: [POSES, (bytes) => parsePoses(bytes, 'poses.json')],
  'pack.json': [
    strFromU8(FOLDER.get('pack.json')),
    (bytes) => packFolder(new Map(FOLDER).set('pack.json', bytes)),
  ],
};

const SAVED = {
  'with a byte order mark and CRLF': (text) => strToU8(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'as UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  "in Windows' code page": (text) => Buffer.from(text, 'latin1'),
};
const EDITED = {
  'with a comment and a trailing comma': (text) =>
    strToU8(`// Mine\n${text.replace(/\s*([\]}]\s*)$/, ',$1')}`),
};

describe.each(Object.entries({ ...TEXTS, ...JSONS }))('%s', (format, [text, read]) => {
  test.each(Object.entries({ ...SAVED, ...(format in JSONS && EDITED) }))('%s', async (_, save) => {
    expect(await read(save(text))).toEqual(await read(strToU8(text)));
  });
});

test.each(['sounds/creak.wav', 'level/vertices.bin', 'pack.json'])(
  "a Git LFS pointer in place of a mod folder's %s is named",
  (path) => {
    const pack = () => packFolder(new Map(FOLDER).set(path, strToU8(LFS)), 'mine');
    expect(pack).toThrow(`mine: ${path}: is a Git LFS pointer`);
  },
);

test('an empty sound, which a pack may hold, packs again', () => {
  const { sounds } = packFolder(new Map(FOLDER).set('sounds/creak.wav', new Uint8Array()));
  expect(sounds.get('creak').bytes).toHaveLength(0);
});

test("a slip in a mod folder's pack.json is found by its line", () => {
  const slipped = new Map(FOLDER).set('pack.json', strToU8('{\n"version": 1\n"about": {}\n}'));
  expect(() => packFolder(slipped, 'mine')).toThrow('mine: pack.json: line 3: expected a comma');
});

test('a key named __proto__ is a key like any other', () => {
  const { value } = parseLooseJson('{ "__proto__": { "scale": 2 }, }', 'a.json');
  expect(JSON.stringify(value)).toBe('{"__proto__":{"scale":2}}');
  expect(value.scale).toBeUndefined();
});
