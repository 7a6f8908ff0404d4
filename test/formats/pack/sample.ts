import { packLists } from '../../../cull/lists.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';

export const texture = (bits, seed = 0) => ({
  width: 8,
  height: 3,
  bits,
  palette: Uint16Array.from({ length: bits === 16 ? 0 : 2 ** bits }, (_, i) => i * 97 + seed),
  texels: (bits === 16 ? Uint16Array : Uint8Array).from(
    { length: 24 },
    (_, i) => (i * 2731 + seed) % 2 ** bits,
  ),
});

function triangle() {
  const words = new Int32Array(24);
  words.set([512, 0, 0], 8);
  words.set([0, 512, 0], 16);
  const materials = [{ name: 'wall', texture: 'walls/brick', wrap: ['clamp', 'mirror'], blend: 1 }];
  return { vertices: new Uint8Array(words.buffer), indices: Uint32Array.of(0, 1, 2), materials };
}

export const entity = (name, more = {}) => ({
  name,
  class: 'door',
  position: [1, 2, 3],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  properties: { key: 'é<b>', nested: { list: [1, null] } },
  ...more,
});

/** A tiny pack with one of everything. */
export function samplePack() {
  const corners = [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
  ];
  const rest = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  const track = { node: 0, path: 'scale', interpolation: 'STEP', times: [0], values: [1, 1, 1] };
  const rig = {
    nodes: [{ name: 'root', parent: -1, ...rest }],
    joints: [{ node: 0, inverseBind: Array.from({ length: 16 }, (_, i) => Number(i % 5 === 0)) }],
    skin: Uint8Array.from({ length: 24 }, (_, i) => (i % 8 === 4 ? 255 : 0)),
    clips: [{ name: 'idle', tracks: [track] }],
  };
  return {
    ...emptyPack('sample'),
    level: {
      ...triangle(),
      spawn: [0, 1.5, 1, 90, 0],
      rooms: [
        { name: 'hall', min: [0, 0, 0], max: [2, 2, 2] },
        { name: 'den', min: [0, 0, -2], max: [2, 2, 0], planes: [[1, 0, 0, 2]], nests: false },
      ],
      portals: [{ name: 'arch', rooms: [0, 1], corners, oriented: true }],
      sockets: [{ name: 'east', room: 0, corners, clusters: [0], collision: [0, 1] }],
      clusters: Int32Array.of(0, 0, 0, 512, 512, 0, 0, 3, 2),
      buckets: packLists([[0], [0], []]),
      sightlines: packLists([
        [0, 1],
        [0, 1],
      ]),
      collision: Int32Array.of(0, 0, 0, 512, 0, 0, 0, 512, 0),
      probes: Int32Array.of(1, 2, 3, 0x808080),
      probeOffsets: Uint32Array.of(0, 1, 1),
      props: [{ model: 'figure', instances: Float32Array.of(1, 2, 3, 0, 0, 0, 1, 1, 1, 1, 0.5, 0.5, 0.5) }],
    },
    entities: [entity('gate', { model: 'figure', portals: [0] })],
    textures: new Map([
      ['walls/brick', texture(4)],
      ['moss', texture(8)],
      ['sky', texture(16)],
    ]),
    models: new Map([['figure', { ...triangle(), rig }]]),
    sounds: new Map([['creak', { format: 'wav', bytes: Uint8Array.of(1, 2, 3) }]]),
  };
}
