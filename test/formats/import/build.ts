/** Small glTF files for tests, written as JSON by hand so that they can also be wrong. */
import { encode } from 'fast-png';
import { boxOf, boxOfSurfaces } from '../../../formats/geometry/box.ts';
import { cross, minus, pointsOf, unit } from '../../../formats/geometry/vector.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { importLevel } from '../../../formats/import/level.ts';

const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const COMPONENTS = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Two metres square in the XY plane, facing +Z. */
export const QUAD = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];

/** From −1 to 1, facing out. */
export const CUBE = [0, 1, 2].flatMap((axis) =>
  [1, -1].flatMap((side) =>
    pointsOf(QUAD).flatMap(([x, y]) => [0, 1, 2].map((at) => [side, x * side, y][(at - axis + 3) % 3])),
  ),
);

export const turn = (degrees, axis = [0, 1, 0]) => [
  ...axis.map((part) => part * Math.sin((degrees * Math.PI) / 360)),
  Math.cos((degrees * Math.PI) / 360),
];

export const png = (color = [255, 0, 0, 255], side = 2) =>
  encode({ width: side, height: side, data: new Uint8Array(side * side * 4).map((_, at) => color[at % 4]) });

export const dataUri = (bytes) =>
  `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

export function gltf(more = {}) {
  const json = {
    asset: { version: '2.0' },
    nodes: [],
    meshes: [],
    materials: [{ name: 'paint' }],
    accessors: [],
    bufferViews: [],
    buffers: [],
    ...more,
  };

  function view(array, extra = {}) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const buffer = json.buffers.push({ uri: dataUri(bytes), byteLength: bytes.length }) - 1;
    return json.bufferViews.push({ buffer, byteLength: bytes.length, ...extra }) - 1;
  }

  function accessor(numbers, width, extra = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const componentType = COMPONENTS[array.constructor.name];
    return (
      json.accessors.push({
        bufferView: view(array),
        componentType,
        count: array.length / width,
        type: TYPES[width],
        ...extra,
      }) - 1
    );
  }

  function mesh(positions, { attributes = {}, ...primitive } = {}) {
    const POSITION = typeof positions === 'number' ? positions : accessor(positions, 3);
    return (
      json.meshes.push({
        primitives: [{ attributes: { POSITION, ...attributes }, material: 0, ...primitive }],
      }) - 1
    );
  }

  const node = (name, rest = {}) => json.nodes.push({ name, ...rest }) - 1;
  const text = () => JSON.stringify(json);
  const read = (settings = undefined, others = {}, options = {}) =>
    readLevel(
      { 'level.gltf': text(), ...(settings && { 'level.bake.json': JSON.stringify(settings) }), ...others },
      options,
    );
  return { json, view, accessor, mesh, node, text, read };
}

/** The scene of the first file. */
export async function readLevel(contents, options = {}) {
  return (await importLevel(Object.keys(contents)[0], memoryFiles(contents), options)).scene;
}

/** Every number to four places, with typed arrays as plain ones and no −0. */
export const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, inner) => {
      if (typeof inner === 'number') return Number(inner.toFixed(4));
      return ArrayBuffer.isView(inner) ? [...inner] : inner;
    }),
  );

export const extent = (surfaces) => rounded(boxOfSurfaces(surfaces));

export const normalOf = ([a, b, c]) => unit(cross(minus(b, a), minus(c, a)));

export function trianglesOf(surfaces) {
  const points = surfaces.flatMap((surface) => pointsOf(surface.positions));
  return Array.from({ length: points.length / 3 }, (_, at) => points.slice(at * 3, at * 3 + 3));
}

export const spanOf = ({ corners }) => rounded(boxOf(corners));
export const names = (list) => list.map(({ name }) => name);
