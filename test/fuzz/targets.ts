/**
 * What is fuzzed. `make` gives a case, `read` takes it through one reader, and `further` takes one in `every`
 * of those that are accepted through what uses the result. `share` is the target's cases in each thousand.
 */
import assert from 'node:assert/strict';
import { strFromU8, strToU8 } from 'fflate';
import { checkOptions, inHeadset } from '../../engine/core/options.ts';
import { readSave } from '../../engine/kit/saves/format.ts';
import { rememberPlace, restorePlace } from '../../engine/kit/saves/place.ts';
import { bakeScene } from '../../formats/bake/scene.ts';
import { parsePoses } from '../../formats/cli/pose.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { decodeImage } from '../../formats/import/image.ts';
import { importLevel } from '../../formats/import/level.ts';
import { readMap } from '../../formats/import/quake/parse.ts';
import { readWad, wadImage } from '../../formats/import/quake/wad.ts';
import { readSettings } from '../../formats/import/settings.ts';
import { decodeText } from '../../formats/import/text.ts';
import { writeRooms } from '../../formats/import/write-rooms.ts';
import { mergePacks, readPack, writePack } from '../../formats/pack/index.ts';
import { COMPRESSIONS, compressedCube } from '../formats/import/compressed.ts';
import { samplePack } from '../formats/pack/sample.ts';
import { box, ground, hold, packOf, playOn } from '../support/play.ts';
import { inBytes, inJson, inNumbers, inTable, inText, inValues, inWords, oneOf } from './mutate.ts';
import { PACK_TARGETS } from './pack-targets.ts';
import * as seeds from './seeds.ts';
import { expectFinite, expectImage, expectPack, expectScene, mustAccept, playThrough } from './sound.ts';

/** The first file is the level. */
async function importFiles(files) {
  const imported = await importLevel(Object.keys(files)[0], memoryFiles({ ...seeds.BESIDE, ...files }));
  expectScene(imported.scene);
  return imported;
}

async function bake({ scene, settings }) {
  const { pack } = await bakeScene(scene, settings);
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

const COMPRESSED = await Promise.all(COMPRESSIONS.map(compressedCube));

function inBinaryChunk(glb, pick) {
  const start = 28 + Buffer.from(glb).readUInt32LE(12);
  return Buffer.concat([glb.subarray(0, start), inBytes(glb.subarray(start), pick)]);
}

/** As `--write-rooms` does. Every other setting must survive it. */
function addRooms([bytes, before]) {
  const text = mustAccept('writing rooms', () =>
    writeRooms('level.obj', decodeText(bytes), samplePack().level, 1),
  );
  const after = mustAccept('written rooms', () => readSettings(strToU8(text), 'level.bake.json'));
  assert.equal(after.rooms.length, 2);
  const others = ({ rooms: _, portals: __, version: ___, ...rest }) => JSON.stringify(rest);
  assert.equal(others(after), others(before));
}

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
  ...PACK_TARGETS,
  'map text': {
    share: 100,
    make: (pick) => inText(seeds.SHORT_MAP, pick),
    read: (bytes) => [bytes, readMap(bytes, 'level.map')],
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
    share: 70,
    // Most of a WAD is texels, which any value suits.
    make: (pick) => (pick(2) ? inBytes : inTable)(oneOf([seeds.WAD, seeds.WAD3], pick), pick),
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
  'GLB compressed': level(2, 50, (pick) => ({ 'level.glb': inBinaryChunk(oneOf(COMPRESSED, pick), pick) })),
  TIM: image(70, (pick) => inBytes(oneOf(seeds.TIMS, pick), pick)),
  PNG: image(80, (pick) => inBytes(oneOf(seeds.PNGS, pick), pick)),
  JPEG: image(5, (pick) => inBytes(seeds.JPEG, pick)),
  'settings text': {
    share: 50,
    make: (pick) => inJson(seeds.SETTINGS, pick),
    read(bytes) {
      const settings = readSettings(bytes, 'level.bake.json');
      expectFinite(settings, 'settings');
      return [bytes, settings];
    },
    every: 5,
    further: addRooms,
  },
  'settings values': level(15, 15, (pick) => ({
    ...MARKED_OBJ,
    'level.bake.json': inValues(seeds.SETTINGS, pick),
  })),
  poses: {
    share: 38,
    make: (pick) => inJson(seeds.POSES, pick),
    read: (bytes) => expectFinite(parsePoses(bytes, 'poses.json'), 'poses'),
  },
  options: {
    share: 70,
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
    share: 70,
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
