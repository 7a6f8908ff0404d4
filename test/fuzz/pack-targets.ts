/** The targets that read zips: packs, mods, and the folders that modders edit. `targets.ts` explains the fields. */
import assert from 'node:assert/strict';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { bakeScene } from '../../formats/bake/scene.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { importLevel } from '../../formats/import/level.ts';
import { readMap } from '../../formats/import/quake/parse.ts';
import { readDraft } from '../../formats/modding/draft.ts';
import { moddingFiles } from '../../formats/modding/folder.ts';
import { decodeTextures, packFolder, unpackPack } from '../../formats/modding/unpack.ts';
import { mergePacks, readPack, writePack } from '../../formats/pack/index.ts';
import { traceOverrides } from '../../formats/pack/overrides.ts';
import { unzip, unzipAsync } from '../../formats/pack/unzip.ts';
import { packToFiles } from '../../formats/pack/write.ts';
import { entity, samplePack, texture } from '../formats/pack/sample.ts';
import { bakeTile } from '../formats/pack/tiles.ts';
import { inBytes, inJson, inTable, oneOf } from './mutate.ts';
import { BESIDE, GLTF, PNGS } from './seeds.ts';
import { expectPack, mustAccept, playThrough } from './sound.ts';

const SAMPLE = packToFiles(samplePack());
const zipped = (files, level = 0) => zipSync(Object.fromEntries(files), { level, mtime: 1e12 });
const SMALL_ZIPS = [0, 6].map((level) => zipped([...SAMPLE].slice(2, 4), level));
const PACK_ZIPS = [0, 6].map((level) => zipped(SAMPLE, level));

const HALL = await bakeTile('hall', ['east'], { half: 1, step: 9, width: 1 });
const WING = packToFiles({
  ...(await bakeTile('wing', ['north'], { half: 1, step: 9, width: 1 })),
  about: { name: 'wing', needs: ['hall'], attach: { socket: 'north', to: 'east' } },
});
const HOUSE = await importLevel('level.gltf', memoryFiles({ ...BESIDE, 'level.gltf': GLTF })).then(
  async ({ scene }) => packToFiles((await bakeScene(scene, { subdivision: 9, lightDetail: 9 })).pack),
);

/** Damages one file of a folder, by its kind. */
function inFolder(original, pick) {
  const files = new Map(original);
  const path = pick(3) ? oneOf([...files.keys()], pick) : 'pack.json';
  const bytes = files.get(path);
  const kind = pick(24);
  if (kind === 0) files.delete(path);
  else if (kind === 1) files.set(oneOf([...files.keys()], pick), bytes);
  else if (kind === 2) files.set(strFromU8(inBytes(strToU8(path), pick)), bytes);
  else if (path.endsWith('.json')) files.set(path, inJson(strFromU8(bytes), pick));
  else files.set(path, (path.endsWith('.bin') ? inTable : inBytes)(bytes, pick));
  return files;
}

/** The pack is zipped after the damage, so that its checksums hold. */
const inEntries = (original, pick) => zipped(inFolder(original, pick));

function readSoundPack(bytes) {
  const pack = readPack(bytes, 'level.roompack');
  expectPack(pack);
  return pack;
}

const pack = (share, every, make, earlier = []) => ({
  share,
  every,
  make,
  read: readSoundPack,
  further(read) {
    const names = ['level.roompack', 'level.roompack'];
    const packs = [...earlier, decodeTextures(read, names[0])];
    const merged = mergePacks(packs, names);
    mustAccept('a trace of packs that merge', () => traceOverrides(packs, names));
    expectPack(merged);
    playThrough(merged);
    // `enfilade shot` and `view` write what they merged.
    mustAccept('a merged pack', () => writePack(merged));
  },
});

const GAME = samplePack();
const FOLDER = unpackPack(GAME);
const MOD = packToFiles({
  ...GAME,
  about: { name: 'mod', author: 'us', version: '1', needs: ['sample'], removes: ['gate'] },
  level: undefined,
  entities: [entity('hatch', { model: 'figure', portals: [0], bounds: { min: [0, 0, 0], max: [1, 1, 1] } })],
  textures: new Map([['moss', texture(4, 1)]]),
  pngs: new Map([['sky', PNGS[0]]]),
});
/** A repaint with no pack.json, inside the folder that an archiver adds. */
const REPAINT = new Map([
  ['My mod/textures/Moss.png', PNGS[0]],
  ['My mod/sounds/creak.wav', Uint8Array.of(4)],
]);

/** As `enfilade pack --over` and the viewer do. */
function makeMod(draft) {
  const made = draft.changes();
  if (!made) return;
  const mod = readPack(mustAccept('a mod made from a folder', () => writePack(made.pack)));
  expectPack(mod);
  playThrough(mergePacks([GAME, mod], ['game.roompack', 'mod']));
}

/** Whatever pack is accepted, its folder is safe to write, and packs again. */
function unpackAndPack(read) {
  const files = mustAccept('unpacking', () => moddingFiles(read));
  for (const [path, bytes] of files) {
    assert.doesNotMatch(path, /(^|\/)\.*(\/|$)|[\\:\p{Cc}]/u, 'a path is not safe');
    if (path.endsWith('.map')) mustAccept('a stub', () => readMap(bytes, path));
  }
  expectPack(mustAccept('an unpacked folder', () => packFolder(files)));
}

export const PACK_TARGETS = {
  'zip bytes': {
    share: 90,
    make: (pick) => inBytes(oneOf(SMALL_ZIPS, pick), pick),
    read: (bytes) => [bytes, unzip(bytes, 'level.roompack')],
    every: 20,
    // The command and the engine inflate with different code.
    further: async ([bytes, files]) => assert.deepEqual(await unzipAsync(bytes, 'level.roompack'), files),
  },
  'pack bytes': pack(20, 20, (pick) => inBytes(oneOf(PACK_ZIPS, pick), pick)),
  'pack entries': pack(100, 5, (pick) => inEntries(SAMPLE, pick)),
  'baked pack entries': pack(15, 2, (pick) => inEntries(HOUSE, pick)),
  'wing entries': pack(15, 2, (pick) => inEntries(WING, pick), [HALL]),
  'mod entries': pack(20, 5, (pick) => inEntries(MOD, pick), [GAME]),
  'pack to unpack': {
    ...pack(10, 1, (pick) => inEntries(pick(2) ? SAMPLE : WING, pick)),
    further: unpackAndPack,
  },
  'mod folder': {
    share: 20,
    make: (pick) => inFolder(FOLDER, pick),
    read: (files) => readDraft(files, GAME, 'folder'),
    every: 5,
    further: makeMod,
  },
  'mod zip': {
    share: 20,
    make(pick) {
      const [path, bytes] = oneOf([...REPAINT], pick);
      if (pick(2)) return inBytes(zipped(REPAINT, 6), pick);
      return zipped(new Map(REPAINT).set(strFromU8(inBytes(strToU8(path), pick)), inBytes(bytes, pick)));
    },
    read: (bytes) => readDraft(bytes, GAME, 'mod.zip'),
    every: 10,
    further: makeMod,
  },
};
