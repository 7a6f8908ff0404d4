import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { bakeLevel, summaryLines } from '../../../formats/baker.ts';
import { enfilade } from '../../../formats/cli/vite.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { mergePacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { scratchFolder } from '../../support/built.ts';
import { HOUSE } from '../cli/house.ts';
import { CUBE, dataUri, gltf, png } from '../import/build.ts';

/** A cube whose image has the name that every exporter gives. */
function cube(color) {
  const file = gltf({
    images: [{ name: 'Image_0', uri: dataUri(png(color)) }],
    textures: [{ source: 0 }],
    materials: [{ name: 'paint', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  });
  const attributes = { TEXCOORD_0: file.accessor(new Array((CUBE.length / 3) * 2).fill(0), 2) };
  file.node('cube', { mesh: file.mesh(CUBE, { attributes }) });
  return file;
}

const CAST = {
  'art/cast.bake.json':
    '{ "models": { "crate": "crate.gltf" }, "images": { "title": "title.png" }, "sounds": { "beep": "beep.wav" } }',
  'art/crate.gltf': cube([255, 0, 0, 255]).text(),
  'art/title.png': png(),
  'art/beep.wav': readFileSync(new URL('../../promises/fixtures/1/source/beep.wav', import.meta.url)),
};

const bake = (path, files) => bakeLevel(path, memoryFiles(files));

test('settings with no level beside them give a pack of their assets alone', async () => {
  const { pack, summary } = await bake('art/cast.bake.json', CAST);
  const { about, level, models, sounds, textures } = readPack(writePack(pack));
  expect([about.name, level]).toEqual(['cast', undefined]);
  expect([...models.keys(), ...sounds.keys(), ...textures.keys()]).toEqual([
    'crate',
    'beep',
    'cast/image_0',
    'title',
  ]);
  expect(summaryLines(summary)).toEqual(['contents   2 textures, 1 model, 1 sound']);
});

test('settings beside a level bake that level', async () => {
  expect((await bake('house.bake.json', HOUSE)).pack.level.rooms).toHaveLength(2);
});

test('settings that have lost their level are told so', async () => {
  await expect(bake('hose.bake.json', { 'hose.bake.json': '{ "scale": 2 }' })).rejects.toThrow(
    /^hose\.bake\.json: has no level named "hose" beside it/,
  );
  const { summary } = await bake('art/a.bake.json', {
    ...CAST,
    'art/a.bake.json': '{ "scale": 2, "images": "." }',
  });
  expect(summary.warnings).toEqual([expect.stringContaining('nothing uses "scale"')]);
});

test('a level places shared models without holding them, and replaces none of their textures', async () => {
  const hall = cube([0, 0, 255, 255]);
  hall.node('guard', { extras: { class: 'guard', model: 'Crate' } });
  hall.node('stack-prop', { translation: [5, 0, 0], extras: { model: 'crate' } });
  hall.node('slip', { extras: { class: 'guard', model: 'crat' } });
  const files = {
    ...CAST,
    'hall.gltf': hall.text(),
    'hall.bake.json': '{ "shared": "art/cast.bake.json", "bounce": 0 }',
  };
  const { pack, summary } = await bake('hall.gltf', files);
  expect([pack.about.needs, pack.models.size, [...pack.textures.keys()]]).toEqual([['cast'], 0, ['image_0']]);
  expect([pack.entities[0].model, pack.level.props[0].model]).toEqual(['crate', 'crate']);
  expect(pack.level.collision.length / 9).toBe(24);
  expect(summary.warnings).toContainEqual(expect.stringMatching(/"crat".*Did you mean "crate"/));

  const cast = (await bake('art/cast.bake.json', CAST)).pack;
  const merged = mergePacks([cast, pack]);
  expect(merged.about.name).toBe('hall');
  expect(merged.textures.get(merged.models.get('crate').materials[0].texture)).toBe(
    cast.textures.get('cast/image_0'),
  );
  expect(() => mergePacks([pack, cast])).toThrow(/needs the pack "cast"/);
  await expect(
    bake('hall.gltf', { ...files, 'hall.bake.json': '{ "shared": ["cast.bake.json"] }' }),
  ).rejects.toThrow(/hall\.bake\.json: shared names "cast\.bake\.json", which is missing/);
});

test("Vite imports an asset pack like a level, and a level's own settings as JSON", async () => {
  const root = scratchFolder();
  mkdirSync(join(root, 'art'));
  const main = `import a from './art/cast.bake.json'; import b from './art/cast.bake.json?pack';
    import settings from './house.bake.json'; console.log(a === b, a, settings.rooms[0].name);`;
  const page = '<script type="module" src="./main.js"></script>';
  for (const [name, content] of Object.entries({ ...CAST, ...HOUSE, 'main.js': main, 'index.html': page }))
    writeFileSync(join(root, name), content);
  await build({ root, configFile: false, logLevel: 'silent', plugins: [enfilade()] });
  const [pack, script, ...others] = readdirSync(join(root, 'dist/assets')).sort();
  expect([pack, others]).toEqual([expect.stringMatching(/^cast-.*\.roompack$/), []]);
  expect(readPack(readFileSync(join(root, 'dist/assets', pack))).models.has('crate')).toBe(true);
  expect(String(readFileSync(join(root, 'dist/assets', script)))).toContain('front');
});
