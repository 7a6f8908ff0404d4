/**
 * What is fuzzed. `make` gives a case, `read` takes it through one reader, and `further` takes one in `every`
 * of those that are accepted through what uses the result. `share` is the target's cases in each thousand.
 */
import assert from 'node:assert/strict';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { rememberPlace, restorePlace } from '../../engine/kit/saves/place.ts';
import { readSave } from '../../engine/kit/saves/saves.ts';
import { checkOptions, inHeadset } from '../../engine/options.ts';
import { bakeScene } from '../../formats/bake/scene.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { decodeImage } from '../../formats/import/image.ts';
import { importLevel } from '../../formats/import/level.ts';
import { parseMap } from '../../formats/import/quake/parse.ts';
import { readWad, wadImage } from '../../formats/import/quake/wad.ts';
import { readSettings } from '../../formats/import/settings.ts';
import { decodeText } from '../../formats/import/text.ts';
import { mergePacks, readPack, writePack } from '../../formats/pack/index.ts';
import { unzip, unzipAsync } from '../../formats/pack/unzip.ts';
import { packToFiles } from '../../formats/pack/write.ts';
import { samplePack } from '../formats/pack/sample.ts';
import { bakeTile } from '../formats/pack/tiles.ts';
import { box, ground, hold, packOf, playOn } from '../support/play.ts';
import { inBytes, inNumbers, inTable, inValues, inWords, oneOf } from './mutate.ts';
import * as seeds from './seeds.ts';
import { expectFinite, expectImage, expectPack, expectScene, playThrough } from './sound.ts';

const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
const inText = (text, pick) => bytesOf(oneOf([inWords, inWords, inNumbers, inBytes], pick)(text, pick));
const inJson = (text, pick) => bytesOf(oneOf([inValues, inValues, inValues, inText], pick)(text, pick));

/** A refusal here is a fault too: it would tell the maker of a pack, when the level is to blame. */
function mustAccept(what, work) {
  try {
    return work();
  } catch (error) {
    if (error.name === 'InputError') assert.fail(`${what} is refused: ${error.message}`);
    throw error;
  }
}

/** The first file is the level. */
async function importFiles(files) {
  const imported = await importLevel(Object.keys(files)[0], memoryFiles({ ...seeds.BESIDE, ...files }));
  expectScene(imported.scene);
  return imported;
}

function bake({ scene, settings }) {
  const { pack } = bakeScene(scene, settings);
  const bytes = mustAccept('a baked pack', () => writePack(pack));
  const again = readPack(bytes);
  expectPack(again);
  playThrough(mustAccept('a baked pack', () => mergePacks([{ ...again, about: { name: 'level' } }])));
}

const level = (share, every, make) => ({ share, every, make, read: importFiles, further: bake });

function readImage(bytes) {
  expectImage(decodeImage(bytes, 'tile', 'tile.png'));
  return bytes;
}

const image = (share, make) => ({
  share,
  make,
  read: readImage,
  every: 300,
  further: async (bytes) => bake(await importFiles({ ...MARKED_OBJ, 'tile.png': bytes })),
});

const MARKED_OBJ = { 'level.obj': seeds.OBJ, 'level.bake.json': seeds.SETTINGS };

const SAMPLE = packToFiles(samplePack());
const zipped = (files, level = 0) => zipSync(Object.fromEntries(files), { level, mtime: 1e12 });
const SMALL_ZIPS = [0, 6].map((level) => zipped([...SAMPLE].slice(2, 4), level));
const PACK_ZIPS = [0, 6].map((level) => zipped(SAMPLE, level));

const HALL = await bakeTile('hall', ['east'], { half: 1, step: 9, width: 1 });
const WING = packToFiles({
  ...(await bakeTile('wing', ['north'], { half: 1, step: 9, width: 1 })),
  about: { name: 'wing', needs: ['hall'], attach: { socket: 'north', to: 'east' } },
});
const HOUSE = await importFiles({ 'level.gltf': seeds.GLTF }).then(({ scene }) =>
  packToFiles(bakeScene(scene, { subdivision: 9, lightDetail: 9 }).pack),
);

/** Damages one entry by its kind, and zips the pack again, so that its checksums hold. */
function inEntries(original, pick) {
  const files = new Map(original);
  const path = pick(3) ? oneOf([...files.keys()], pick) : 'pack.json';
  const bytes = files.get(path);
  const kind = pick(24);
  if (kind === 0) files.delete(path);
  else if (kind === 1) files.set(oneOf([...files.keys()], pick), bytes);
  else if (kind === 2) files.set(strFromU8(inBytes(strToU8(path), pick)), bytes);
  else if (path.endsWith('.json')) files.set(path, inJson(strFromU8(bytes), pick));
  else files.set(path, (path.endsWith('.bin') ? inTable : inBytes)(bytes, pick));
  return zipped(files);
}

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
    const merged = mergePacks([...earlier, read], ['level.roompack', 'level.roompack']);
    expectPack(merged);
    playThrough(merged);
    // `enfilade shot` and `view` write what they merged.
    mustAccept('a merged pack', () => writePack(merged));
  },
});

/** JSON reaches `checkOptions` parsed, from the command line or a URL. */
const parsed = (text) => JSON.parse(text);

const SAVED = {
  id: 'game',
  version: 3,
  upgrade: (data) => ({ ...data, keys: data.keys.map(String) }),
  check: (data) => Array.isArray(data.keys),
};
const YARD = packOf(ground(), {
  entities: [{ name: 'gate', class: 'door', shape: box([1, 0, 0], [2, 2, 1]) }],
});

export const TARGETS = {
  'zip bytes': {
    share: 120,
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
  'map text': {
    share: 100,
    make: (pick) => inText(seeds.SHORT_MAP, pick),
    read: (bytes) => [bytes, parseMap(decodeText(bytes), 'level.map')],
    every: 20,
    further: ([bytes]) => importFiles({ 'level.map': bytes }),
  },
  'map values': level(5, 20, (pick) => ({
    'level.map': oneOf([inNumbers, inNumbers, inWords], pick)(
      oneOf([seeds.MAP, seeds.MARKED_MAP], pick),
      pick,
    ),
  })),
  WAD: {
    share: 80,
    // Most of a WAD is texels, which any value suits.
    make: (pick) => (pick(2) ? inBytes : inTable)(seeds.WAD, pick),
    read(bytes) {
      for (const texture of readWad(bytes, 'level.wad'))
        expectImage(wadImage(texture, texture.palette ?? new Uint8Array(768)));
      return bytes;
    },
    every: 100,
    further: (bytes) => importFiles({ 'level.map': seeds.SHORT_MAP, 'level.wad': bytes }),
  },
  OBJ: level(40, 100, (pick) => ({ 'level.obj': inText(seeds.OBJ, pick) })),
  MTL: level(20, 200, (pick) => ({ 'level.obj': seeds.OBJ, 'level.mtl': inText(seeds.MTL, pick) })),
  'glTF values': level(30, 25, (pick) => ({ 'level.gltf': inValues(seeds.GLTF, pick) })),
  'glTF text': level(5, 50, (pick) => ({ 'level.gltf': inText(seeds.GLTF_EMBEDDED, pick) })),
  'glTF buffer': level(5, 25, (pick) => ({
    'level.gltf': seeds.GLTF,
    'level.bin': inTable(seeds.BIN, pick),
  })),
  'GLB bytes': level(15, 50, (pick) => ({ 'level.glb': inBytes(seeds.GLB, pick) })),
  TIM: image(80, (pick) => inBytes(oneOf(seeds.TIMS, pick), pick)),
  PNG: image(80, (pick) => inBytes(oneOf(seeds.PNGS, pick), pick)),
  JPEG: image(5, (pick) => inBytes(seeds.JPEG, pick)),
  'settings text': {
    share: 50,
    make: (pick) => inJson(seeds.SETTINGS, pick),
    read: (bytes) => expectFinite(readSettings(bytes, 'level.bake.json'), 'settings'),
  },
  'settings values': level(15, 15, (pick) => ({
    ...MARKED_OBJ,
    'level.bake.json': inValues(seeds.SETTINGS, pick),
  })),
  options: {
    share: 100,
    make: (pick) => inValues(seeds.OPTIONS, pick),
    read(text) {
      const options = checkOptions(parsed(text));
      mustAccept('the options in a headset', () => inHeadset(options));
      return options;
    },
    every: 10,
    further: (options) => assert.deepEqual(checkOptions(options), options),
  },
  saves: {
    share: 100,
    make: (pick) => strFromU8(inJson(seeds.SAVE, pick)),
    read: (text) => readSave(text, SAVED),
    every: 20,
    further({ place }) {
      const game = playOn(YARD);
      restorePlace(game, place);
      hold(game, 'KeyW', 0.05);
      assert(rememberPlace(game).pose.every(Number.isFinite), 'the pose is not finite');
    },
  },
};
