/** The files that are damaged. Each has one of everything that its reader knows, and is tiny, so that a case is cheap. */
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { DEFAULT_OPTIONS } from '../../engine/core/options.ts';
import { writeTim } from '../../formats/pack/tim.ts';
import { CUBE, dataUri, gltf, QUAD, TRIANGLE, turn } from '../formats/import/build.ts';
import { box, entity, shell, wad } from '../formats/import/quake/maps.ts';
import { texture } from '../formats/pack/sample.ts';

const ramp = (length) => new Uint8Array(length).map((_, at) => at * 7);

export const PNGS = [
  encode({ width: 4, height: 3, data: ramp(48) }),
  encode({ width: 5, height: 5, data: ramp(25), channels: 1 }, { interlace: 'Adam7' }),
  encode({ width: 2, height: 2, data: new Uint16Array(12).fill(999), channels: 3, depth: 16 }),
  encode({
    ...{ width: 4, height: 2, data: Uint8Array.of(0x1b, 0xe4), channels: 1, depth: 2 },
    palette: [0, 90, 180, 255].map((level) => [level, 0, 255 - level, level]),
  }),
];
export const JPEG = jpeg.encode({ width: 8, height: 8, data: ramp(256) }, 50).data;
export const TIMS = [4, 8, 16].map((bits) => writeTim(texture(bits)));

const lumps = ['wall', '{grate'].map((name) => ({ name, width: 8, height: 8, texel: (x, y) => x * 32 + y }));
export const WAD = wad(lumps, ramp(768));

/** Half-Life's form, where a palette follows each texture. */
export const WAD3 = Buffer.from(wad(lumps.slice(0, 1), ramp(770))).fill('3', 3, 4);
WAD3[WAD3.readUInt32LE(8) + 12] = 0x43;

/** Two rooms side by side, with every kind of marker. */
function house() {
  const spot = { type: 'spot', range: 2, intensity: 3, color: [1, 1, 1], spot: { outerConeAngle: 1 } };
  const { mesh, node, accessor, view, json } = gltf({
    extensions: { KHR_lights_punctual: { lights: [spot] } },
  });
  const corners = accessor(TRIANGLE, 3);
  const sparse = {
    count: 1,
    indices: { bufferView: view(Uint32Array.of(2)), componentType: 5125 },
    values: { bufferView: view(Float32Array.of(0, 1)) },
  };
  const attributes = {
    JOINTS_0: accessor(new Uint8Array(12), 4),
    WEIGHTS_0: accessor(new Uint8Array(12).fill(64), 4, { normalized: true }),
    NORMAL: corners,
    COLOR_0: corners,
    TEXCOORD_0: accessor([0, 0, 1, 0, 0, 0], 2, { sparse }),
  };
  const figure = mesh(corners, { attributes, material: 1 });
  const cube = mesh(CUBE);
  const quad = mesh(QUAD, { indices: accessor(new Uint16Array([0, 1, 2, 5]), 1), mode: 6 });
  const at = (...translation) => ({ translation });
  node('figure', {
    children: [node('bone', at(0, 1, 0))],
    mesh: figure,
    skin: 0,
    extras: { class: 'guard' },
  });
  node('a-room', { ...at(0, 1, 0), mesh: cube });
  node('b-room', { ...at(0, 1, -2), extras: { size: [2, 2, 2], offset: [0, 0, 0] } });
  node('c-portal', { ...at(0, 1, -1), mesh: quad, extras: { roomA: 'a', roomB: 'b' } });
  node('d-socket', { ...at(0, 1, 1), mesh: quad, scale: [0.5, 0.5, 1] });
  node('e-prop', {
    mesh: quad,
    rotation: turn(30),
    children: [node('e-lod1', { mesh: quad, extras: { size: 5 } })],
  });
  node('f-door', { ...at(0, 1, -1), mesh: quad, extras: { angle: 90 } });
  node('g-trigger', { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1] });
  node('spawn', { extensions: { KHR_lights_punctual: { light: 0 } } });
  node('grass', {
    mesh: quad,
    extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: corners } } },
  });
  json.skins = [{ joints: [0] }];
  json.animations = [
    {
      channels: [{ sampler: 0, target: { node: 0, path: 'scale' } }],
      samplers: [{ input: accessor([0, 1, 2], 1), output: corners, interpolation: 'LINEAR' }],
    },
  ];
  json.materials[0].doubleSided = true;
  json.materials[1] = {
    alphaMode: 'MASK',
    emissiveFactor: [1, 0, 0],
    extras: { blend: 1, scroll: [1, 0] },
    pbrMetallicRoughness: {
      baseColorFactor: [1, 1, 1, 1],
      baseColorTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } },
    },
  };
  return Object.assign(json, {
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ uri: 'tile.png' }],
  });
}

/** The JSON with all its views in one buffer, and that buffer. */
function withOneBuffer(json) {
  const parts = json.buffers.map(({ uri }) => Buffer.from(uri.split(',')[1], 'base64'));
  let byteLength = 0;
  for (const view of json.bufferViews) {
    Object.assign(view, { buffer: 0, byteOffset: byteLength });
    byteLength += view.byteLength;
  }
  return [{ ...json, buffers: [{ byteLength }] }, Buffer.concat(parts)];
}

const [houseJson, houseBin] = withOneBuffer(house());
const withUri = (uri) => JSON.stringify({ ...houseJson, buffers: [{ ...houseJson.buffers[0], uri }] });

export const BIN = houseBin;
export const GLTF = withUri('level.bin');
export const GLTF_EMBEDDED = withUri(dataUri(BIN));

export function glb(json, binary) {
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    ...[Buffer.from('glTF'), words(2, 28 + text.length + binary.length)],
    ...[words(text.length), Buffer.from('JSON'), text],
    ...[words(binary.length), Buffer.from('BIN\0'), binary],
  ]);
}

export const GLB = glb(JSON.stringify(houseJson), BIN);

export const OBJ = `mtllib level.mtl
o floor
v -2 0 2 1 0 0
v 2 0 2
v 2 0 -2
v 0 0 -1
v -2 0 -2
v 0 2 -1
vt 0 0
vt 1 1
vn 0 1 0
usemtl tile
f 1/1/1 2/2/1 3/1/1 4/2/1 5/1/1
g lamp-prop
usemtl glow
f -1 -2 -3
o gate-door
f 3//1 4//1 6//1
l 1 2
`;

export const MTL = `newmtl tile
Kd 0.8 0.8 0.8
map_Kd -s 2 2 1 -o 0.5 0 -clamp on tile.png
d 1
newmtl glow
Ke 1 0.5 0
Tr 0.5
map_d tile.png
`;

export const SETTINGS = JSON.stringify(
  {
    version: 1,
    scale: 1,
    spawn: { position: [0, 0, 1], yaw: 9 },
    rooms: [
      { name: 'a', position: [0, 1, 1], size: [4, 2, 2], planes: [[1, 0, 0, 2]], nests: false },
      { name: 'b', position: [0, 1, -1], size: [4, 2, 2] },
    ],
    portals: [
      { name: 'c', rooms: ['a', 'b'], position: [1, 1, 0], size: [1, 2], yaw: 0, pitch: 0 },
      { corners: [-2, -1, -1].map((x, at) => [x, at >> 1, 0]), rooms: ['a', 'b'], oriented: true },
    ],
    sockets: [{ name: 'd', position: [0, 1, 2], size: [1, 2] }],
    textures: { '*': { size: [8, 8], bits: 4 }, tile: { size: 4, blend: 1 } },
    materials: { glow: { blend: 1, scroll: [1, 0], unlit: true, sky: false } },
    models: { one: { file: 'one.obj', scale: 2, yaw: 3, smallSize: 1 } },
    images: { sign: 'tile.png' },
    ...{ exposure: 1, ambient: [0.1, 0.2, 0.3], ambientOcclusion: 0.5, occlusionDistance: 1, bounce: 1 },
    ...{ shadows: true, lightDetail: 1, subdivision: 2, smallestGap: 0.5, triangleBudget: 100 },
    about: { name: 'level', author: 'us', version: '1' },
  },
  null,
  1,
);

const VALVE = 'wall [ 1 0 0 0 ] [ 0 -1 1 0 ] 0 1 1 0 0 0';

/** Little but grammar: both forms of a face, keys and comments. */
export const SHORT_MAP = `// Game: Enfilade
${entity('worldspawn', { wad: 'level.wad', message: 'a \\"b\\"' }, box([0, 0, 0], [64, 64, 8], Array(6).fill('wall').with(5, VALVE)))}
/* a lamp */ ${entity('light', { origin: '8 8 32', light: 200 })}`;

/** A sealed room, with every kind of entity that the importer treats apart. */
export const MAP = [
  entity(
    'worldspawn',
    { wad: 'level.wad', _sunlight: 50, _minlight: 10 },
    ...shell([-32, -64, 0], [32, 64, 64]),
  ),
  entity('info_player_start', { origin: '0 -32 24', angle: 90 }),
  entity('light', { origin: '0 0 48', light: 200, wait: 1, delay: 2, _color: '1 1 0.5', mangle: '0 -90 0' }),
  entity(
    'func_door',
    { angle: -1, lip: 4, speed: 100, targetname: 'a' },
    box([-32, -2, 0], [32, 2, 64], '{grate'),
  ),
  entity('trigger_once', { target: 'a', delay: 1 }, box([-8, -24, 0], [8, -8, 16], 'trigger')),
  entity('misc_prop', { origin: '8 32 0', model: 'one.obj', scale: 0.5, angles: '0 30 0' }),
].join('');

export const MARKED_MAP = [
  MAP,
  entity('func_room', { name: 'a' }, box([-32, -64, 0], [32, 0, 64], 'trigger')),
  entity('func_room', { name: 'b' }, box([-32, 0, 0], [32, 64, 64], 'trigger')),
  entity('func_portal', { roomA: 'a' }, box([-32, -1, 0], [32, 1, 64], 'trigger')),
].join('');

/** What the levels refer to. */
export const BESIDE = {
  'level.bin': BIN,
  'level.mtl': MTL,
  'level.wad': WAD,
  'tile.png': PNGS[0],
  'one.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
};

export const OPTIONS = JSON.stringify({
  ...DEFAULT_OPTIONS,
  look: { ...DEFAULT_OPTIONS.look, fog: { color: [0, 0.5, 1], near: 2, far: 20 } },
});

export const POSES = '[\n [ 0, 1.5, -2, 90, 0 ],\n [ 1, 2, 3, -45.5, 10 ]\n]';

export const SAVE = JSON.stringify({
  format: 1,
  version: 2,
  data: {
    keys: ['jade'],
    place: { pose: [0, 1.5, 0, 90, 0], doors: { gate: { open: true, locked: false } } },
  },
});
