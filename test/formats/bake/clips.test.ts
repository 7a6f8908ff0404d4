import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { mergePacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { packFromFiles } from '../../../formats/pack/read.ts';
import { packToFiles } from '../../../formats/pack/write.ts';
import { puppet } from '../../support/puppet.ts';
import { gltf, TRIANGLE } from '../import/build.ts';
import { samplePack } from '../pack/sample.ts';

async function bakeCast(models, files = {}) {
  const all = { 'cast.bake.json': JSON.stringify({ models }), 'puppet.gltf': puppet().text(), ...files };
  const { pack, summary } = await bakeLevel('cast.bake.json', memoryFiles(all));
  return { ...readPack(writePack(pack)), warnings: summary.warnings, files: packToFiles(pack) };
}

const names = (list) => list.map(({ name }) => name);

test('any clip comes back from a pack exactly, whether or not it can be packed', () => {
  const onGrid = fc.integer({ min: -99_999, max: 99_999 }).map((steps) => steps / 1024);
  const offGrid = fc.double({ min: -9, max: 9, noNaN: true }).map((value) => value + 0);
  const track = fc
    .tuple(
      fc.constantFrom('translation', 'rotation', 'scale'),
      fc.constantFrom('STEP', 'LINEAR', 'CUBICSPLINE'),
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom(onGrid, onGrid, offGrid),
    )
    .chain(([path, interpolation, keys, value]) => {
      const length = keys * (path === 'rotation' ? 4 : 3) * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      const times = Array.from({ length: keys }, (_, key) => key / 24);
      return fc
        .array(value, { minLength: length, maxLength: length })
        .map((values) => ({ node: 0, path, interpolation, times, values }));
    });
  let packed = 0;
  fc.assert(
    fc.property(fc.array(fc.array(track, { maxLength: 3 }), { maxLength: 3 }), (lists) => {
      const pack = samplePack();
      const clips = lists.map((tracks, at) => ({ name: `clip ${at}`, tracks }));
      pack.models.get('figure').rig.clips = clips;
      const files = packToFiles(pack);
      packed += Number(files.has('models/figure.tracks'));
      expect(packFromFiles(files, 'a').models.get('figure').rig.clips).toEqual(clips);
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(packed).toBeGreaterThan(10);
});

test('packed tracks that are cut short, missing or endless are refused', async () => {
  const { files } = await bakeCast({ puppet: 'puppet.gltf' });
  const stream = files.get('models/puppet.tracks');
  const endless = Uint8Array.of(0, 0, 2, 254, 255, 255, 255, 255, 127, 0);
  for (const broken of [stream.subarray(0, -1), new Uint8Array(), endless, stream.map(() => 255)]) {
    expect(() => packFromFiles(new Map(files).set('models/puppet.tracks', broken), 'a.roompack')).toThrow(
      /^a\.roompack: a track in models\/puppet\.tracks/,
    );
  }
});

test('keys on a line are dropped, and a clip keeps its length though nothing moves at its end', async () => {
  const file = gltf();
  file.node('box', { mesh: file.mesh(TRIANGLE) });
  const times = Array.from({ length: 61 }, (_, frame) => frame / 30);
  const clip = (name, place) => ({
    name,
    samplers: [{ input: file.accessor(times, 1), output: file.accessor(times.flatMap(place), 3) }],
    channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
  });
  file.json.animations = [clip('slide', (time) => [Math.min(time, 1), 0, 0]), clip('wait', () => [0, 0, 0])];
  const { clips } = (await bakeCast({ box: 'box.gltf' }, { 'box.gltf': file.text() })).models.get('box').rig;
  expect(clips.map(({ tracks }) => tracks[0].times)).toEqual([
    [0, 1, 2],
    [0, 2],
  ]);
});

test("a model's settings choose its clips and meshes", async () => {
  const { rig, indices } = (
    await bakeCast({ a: { file: 'puppet.gltf', clips: ['w*', 'FALL'], meshes: ['*o*y', 'sword'] } })
  ).models.get('a');
  expect([names(rig.clips), names(rig.meshes).sort(), indices.length / 3]).toEqual([
    ['walk', 'wave', 'fall'],
    ['body', 'sword'],
    24,
  ]);
  await expect(bakeCast({ a: { file: 'puppet.gltf', clips: ['wlak'] } })).rejects.toThrow(
    'cast.bake.json: models.a.clips lists "wlak", which puppet.gltf lacks. Did you mean "walk"?',
  );
  expect((await bakeCast({ a: { file: 'puppet.gltf', clips: [] } })).models.get('a').rig).toBeUndefined();
  const still = (await bakeCast({ a: { file: 'puppet.gltf', clips: [], rig: true } })).models.get('a').rig;
  expect([still.clips, still.meshes.length]).toEqual([[], 4]);
});

test('clips are borrowed from a model that has them, and for bones that the borrower has', async () => {
  const borrower = (clipsFrom, file = 'puppet.gltf') => ({ file, clips: [], clipsFrom });
  const { models, warnings } = await bakeCast({
    b: borrower('Moves'),
    moves: { file: 'puppet.gltf', meshes: [] },
  });
  expect([models.get('b').rig.clipsFrom, models.get('moves').indices.length, warnings]).toEqual([
    ['moves'],
    0,
    [],
  ]);
  await expect(bakeCast({ a: 'puppet.gltf', b: borrower('aa') })).rejects.toThrow(
    /models\.b\.clipsFrom names "aa".*"a"\?/,
  );
  await expect(bakeCast({ b: borrower('b') })).rejects.toThrow(/has no clips of its own/);
  const stranger = gltf();
  stranger.node('blob', { mesh: stranger.mesh(TRIANGLE) });
  const odd = await bakeCast({ a: 'puppet.gltf', b: borrower('a', 's.gltf') }, { 's.gltf': stranger.text() });
  expect(odd.warnings).toEqual([expect.stringContaining('move none of its bones')]);
});

test('packs of versions 1 and 2 load together, either way round', async () => {
  const old = (name) =>
    readPack(readFileSync(new URL(`../../promises/fixtures/1/${name}.roompack`, import.meta.url)));
  const rewritten = (name) => readPack(writePack(old(name)));
  const cast = await bakeCast({ puppet: 'puppet.gltf' });
  const rooms = mergePacks([old('level'), old('wing')]).level.rooms;
  for (const packs of [
    [cast, old('level'), rewritten('wing')],
    [rewritten('level'), old('wing'), cast],
  ]) {
    const { level, models } = mergePacks(packs);
    expect([level.rooms, models.get('puppet')]).toEqual([rooms, cast.models.get('puppet')]);
  }
  expect(rewritten('everything')).toEqual(old('everything'));
});
