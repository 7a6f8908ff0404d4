/** Seeded damage to our own files. Whatever comes of it must be a sound scene or an `InputError`. */
import { readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { InputError } from '../../../formats/pack/error.ts';
import { seeded } from '../../support/random.ts';
import { CUBE, gltf, QUAD, readLevel, TRIANGLE, turn } from './build.ts';

const fixture = (name) => readFileSync(`${import.meta.dirname}/../../fixtures/${name}`);

const VALUES = [
  0,
  1,
  2,
  3,
  -1,
  0.5,
  255,
  5121,
  5125,
  1e9,
  1e38,
  1e300,
  1e-300,
  '',
  'VEC4',
  'a-room',
  'constructor',
  null,
  true,
  [],
  {},
  [0, 0, 0],
  [1e200, 1e200, 1e200],
];
const WORDS = [
  '',
  '/**/',
  '-1',
  '0',
  '1e38',
  '1e999',
  'nan',
  '//',
  '\\',
  '\n',
  'f',
  'v',
  'o a-room',
  'usemtl',
  '-s',
  '"',
  '{',
  ']',
  ',',
  '\0',
  '__proto__',
];

function everyKind() {
  const file = gltf({
    extensions: {
      KHR_lights_punctual: {
        lights: [{ type: 'spot', range: 2, intensity: 3, color: [1, 1, 1], spot: { outerConeAngle: 1 } }],
      },
    },
  });
  const { mesh, node, accessor, json } = file;
  const weights = {
    JOINTS_0: accessor(new Uint8Array(12), 4),
    WEIGHTS_0: accessor(new Array(12).fill(0.25), 4),
    NORMAL: accessor(TRIANGLE, 3),
    TEXCOORD_0: accessor([0, 0, 1, 0, 0, 1], 2),
  };
  const place = { translation: [1, 2, 3], rotation: turn(30), scale: [1, 2, 1] };
  node('bone', place);
  node('figure', {
    ...place,
    children: [0],
    mesh: mesh(TRIANGLE, { attributes: weights }),
    skin: 0,
    extras: { class: 'guard' },
  });
  node('a-room', { ...place, mesh: mesh(CUBE), extras: { size: [2, 2, 2], offset: [0, 1, 0] } });
  node('b-portal', {
    ...place,
    mesh: mesh(QUAD, { indices: accessor(new Uint16Array([0, 1, 2, 5]), 1), mode: 6 }),
    extras: { roomA: 'a' },
  });
  node('c-socket', { ...place, mesh: 2 });
  node('d-prop', { ...place, mesh: 1, children: [node('d-lod1', { mesh: 2, extras: { size: 5 } })] });
  node('e-door', { ...place, mesh: 2 });
  node('spawn', { ...place, extensions: { KHR_lights_punctual: { light: 0 } } });
  node('grass', {
    mesh: 0,
    extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: accessor(TRIANGLE, 3) } } },
  });
  json.skins = [{ joints: [0] }];
  json.animations = [
    {
      channels: [{ sampler: 0, target: { node: 0, path: 'scale' } }],
      samplers: [{ input: accessor([0, 1, 2], 1), output: accessor(TRIANGLE, 3) }],
    },
  ];
  json.materials[0] = {
    emissiveFactor: [1, 0, 0],
    extras: { blend: 1 },
    pbrMetallicRoughness: {
      baseColorFactor: [1, 1, 1, 1],
      baseColorTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } },
    },
  };
  Object.assign(json, {
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ uri: 'house-tile.png' }],
  });
  return file.text();
}

const SETTINGS = JSON.stringify({
  version: 1,
  scale: 2,
  spawn: { position: [0, 0, 0], yaw: 9 },
  rooms: [{ name: 'a', position: [0, 1, 0], size: [2, 2, 2], planes: [[1, 0, 0, 1]] }],
  portals: [
    { rooms: ['a', 'a'], position: [1, 1, 0], size: [1, 2], yaw: 90, pitch: 0 },
    {
      corners: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    },
  ],
  textures: { '*': { size: [8, 8], bits: 4 } },
  materials: { default: { blend: 1 } },
  models: { one: { file: 'tiny.obj', scale: 2, yaw: 3 } },
  images: { tile: 'house-tile.png' },
  subdivision: 2,
});

const FILES = {
  ...Object.fromEntries(
    ['house.glb', 'house.obj', 'house.mtl', 'house-tile.png', 'house-brick.png'].map((name) => [
      name,
      fixture(name),
    ]),
  ),
  'every.gltf': everyKind(),
  'tiny.obj':
    'mtllib house.mtl\no a-prop\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0.8 0.2 0\nvt 0 0\nvn 0 0 1\nusemtl tile\nf 1/1/1 2/1/1 3/1/1 -1/1/1\no b-portal\nf 1 2 3\n',
  'tiny.bake.json': SETTINGS,
};
const JPEG = jpeg.encode(
  { width: 16, height: 16, data: new Uint8Array(1024).map((_, at) => at * 7) },
  50,
).data;

function inBytes(original, pick) {
  const bytes = Uint8Array.from(original);
  for (let count = pick(3); count >= 0; count--) bytes[pick(bytes.length)] = [0, 255, pick(256)][pick(3)];
  return pick(8) === 0 ? bytes.subarray(0, pick(bytes.length)) : bytes;
}

function inWords(original, pick) {
  const words = String(original).split(/(?<=[\s,:])/);
  for (let count = pick(2); count >= 0; count--)
    words.splice(pick(words.length), pick(2), `${WORDS[pick(WORDS.length)]} `);
  return words.join('');
}

function inValues(original, pick) {
  const json = JSON.parse(original);
  const slotsOf = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === 'object' ? slotsOf(value) : []),
    ]);
  // A number in place of a number gets past the schema, to the code behind it.
  const gentle = pick(4) > 0;
  const values = VALUES.filter((value) => !gentle || (typeof value === 'number' && value < 1e39));
  const slots = slotsOf(json).filter(([holder, key]) => !gentle || typeof holder[key] === 'number');
  for (let count = pick(2); count >= 0; count--) {
    const [holder, key] = slots[pick(slots.length)];
    holder[key] = structuredClone(values[pick(values.length + (gentle ? 0 : 2))]);
  }
  return JSON.stringify(json);
}

/** The level that is read, the file that is damaged, and how. */
export const TARGETS = {
  'glTF values': ['every.gltf', 'every.gltf', inValues],
  'GLB bytes': ['house.glb', 'house.glb', inBytes],
  'OBJ words': ['tiny.obj', 'tiny.obj', inWords],
  'MTL words': ['tiny.obj', 'house.mtl', inWords],
  'settings values': ['tiny.obj', 'tiny.bake.json', inValues],
  'settings words': ['tiny.obj', 'tiny.bake.json', inWords],
  'PNG bytes': ['tiny.obj', 'house-tile.png', inBytes],
  'JPEG bytes': ['tiny.obj', 'house-tile.png', (_, pick) => inBytes(JPEG, pick)],
};

function faultOf(value, path) {
  if (typeof value === 'number')
    return Number.isFinite(Math.fround(value)) ? undefined : `${path} is ${value}`;
  if (value instanceof Uint8Array || typeof value !== 'object' || value === null) return undefined;
  for (const key in value) {
    const fault = key !== 'properties' && faultOf(value[key], `${path}.${key}`);
    if (fault) return fault;
  }
}

export async function fuzz(target, cases) {
  const [level, damaged, mutate] = TARGETS[target];
  const tally = { read: 0, refused: 0, faults: [] };
  for (let seed = 0; seed < cases; seed++) {
    const random = seeded(seed * 7919);
    const bytes = mutate(FILES[damaged], (count) => Math.floor(random() * count));
    try {
      const fault = faultOf(await readLevel({ [level]: '', ...FILES, [damaged]: bytes }), 'scene');
      if (fault) throw new Error(fault);
      tally.read++;
    } catch (error) {
      if (error instanceof InputError) tally.refused++;
      else if (tally.faults.length < 8)
        tally.faults.push(`seed ${seed}: ${error.stack.split('\n', 2).join('')}`);
    }
  }
  return tally;
}
