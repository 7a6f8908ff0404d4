/**
 * A pack as a general engine wants it: the same vertices and triangles, merged by material within the cubes
 * of a grid. Props are one instanced mesh for each prototype, material and cube, or are merged like the rest.
 */
import { createRoomGraph, locateRooms } from '../../../cull/index.ts';
import { materialAt } from '../../../engine/renderer/materials.ts';
import { lightAt } from '../../../engine/scene/probes.ts';
import { rotate } from '../../../formats/geometry/in-place.ts';
import type { Geometry, Material, Model, Pack, Texture } from '../../../formats/pack/index.ts';
import { PROP, PROP_FLOATS, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../../formats/pack/layout.ts';

export interface Paint extends Material {
  image?: { width: number; height: number; rgba: Uint8Array };
  /** What the product of texel and vertex colour is multiplied by, and the alpha to blend it with. */
  gain: number;
  opacity: number;
}

export interface Part {
  paint: Paint;
  positions: Float32Array;
  uvs: Float32Array;
  /** RGBA. */
  colours: Uint8Array;
  indices: Uint16Array | Uint32Array;
}

export interface Chunk {
  part: Part;
  /** Column-major matrices, RGBA factors, the pack's own records, and the bounds of them all. */
  instances?: {
    matrices: Float32Array;
    colours: Float32Array;
    records: number[][];
    min: number[];
    max: number[];
  };
}

/** How a scene is cut up for a peer: a cube's side in metres, and whether props are merged and not instanced. */
export interface Cut {
  size: number;
  merged?: boolean;
}

/** A vertex colour of 128 leaves a texel as it is. */
const TEXTURED_GAIN = 255 / 128;
const OPACITIES = [0.5, 1, 1, 0.25];

function imageOf({ width, height, bits, palette, texels }: Texture) {
  const rgba = new Uint8Array(width * height * 4);
  for (let i = 0; i < texels.length; i++) {
    const colour = bits === 16 ? texels[i] : palette[texels[i]];
    for (let c = 0; c < 3; c++) rgba[i * 4 + c] = Math.round((((colour >> (5 * c)) & 31) * 255) / 31);
    rgba[i * 4 + 3] = colour ? 255 : 0;
  }
  return { width, height, rgba };
}

/** Materials that draw alike become one paint, whichever model they came from. */
function paintbox(pack: Pack): (material: Material) => Paint {
  const images = new Map([...pack.textures].map(([name, texture]) => [name, imageOf(texture)]));
  const paints = new Map<string, Paint>();
  return (material) => {
    const { texture, wrap = ['repeat', 'repeat'], masked, blend, doubleSided } = material;
    const key = JSON.stringify([texture, wrap, masked, blend, doubleSided]);
    const image = images.get(texture);
    const gain = image ? TEXTURED_GAIN : 1;
    if (!paints.has(key)) paints.set(key, { ...material, wrap, image, gain, opacity: OPACITIES[blend] ?? 1 });
    return paints.get(key);
  };
}

const wordsOf = ({ vertices }: Geometry) =>
  new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
const WORDS = VERTEX_BYTES / 4;

function placed(point, position, rotation, scale) {
  const moved = point.map((value, axis) => value * scale[axis]);
  rotate(moved, rotation);
  return moved.map((value, axis) => value + position[axis]);
}

/** A model's place in the level, and its light. */
interface Placing {
  model: Model;
  position: number[];
  rotation: number[];
  scale: number[];
  light: ArrayLike<number>;
}

function entityPlacings(pack: Pack): Placing[] {
  const { level, entities, models } = pack;
  const graph = createRoomGraph(level.rooms, level.portals);
  const rooms = new Int32Array(level.rooms.length);
  return entities
    .filter(({ model }) => model !== undefined)
    .map(({ model: name, position, rotation, scale }) => {
      const [model, light] = [models.get(name), new Float32Array(3)];
      lightAt({ pack }, rooms, model.lit ? 0 : locateRooms(graph, position, rooms), position, light);
      return { model, position, rotation, scale, light };
    });
}

const propPlacings = ({ level, models }: Pack): Placing[] =>
  level.props.flatMap(({ model, instances }) =>
    Array.from({ length: instances.length / PROP_FLOATS }, (_, prop) => {
      const [position, rotation, scale, light] = [PROP.position, PROP.rotation, PROP.scale, PROP.light].map(
        (at) => [...instances.subarray(prop * PROP_FLOATS + at, prop * PROP_FLOATS + at + 4)],
      );
      return { model: models.get(model), position, rotation, scale, light };
    }),
  );

/** The level with models built into it, so that a peer pays no draw call for a door. */
function fixedGeometry(level: Geometry, placings: Placing[]): Geometry {
  const total = (key) => placings.reduce((sum, { model }) => sum + model[key].length, level[key].length);
  const whole = {
    vertices: new Uint8Array(total('vertices')),
    indices: new Uint32Array(total('indices')),
    materials: [...level.materials],
  };
  whole.vertices.set(level.vertices);
  whole.indices.set(level.indices);
  const words = wordsOf(whole);
  const firstMaterialOf = once(
    ({ materials }: Model) => whole.materials.push(...materials) - materials.length,
  );
  let [first, firstIndex] = [level.vertices.length / VERTEX_BYTES, level.indices.length];
  for (const { model, position, rotation, scale, light } of placings) {
    const { vertices, indices, materials } = model;
    const end = first + vertices.length / VERTEX_BYTES;
    const origin = position.map((metres) => metres * UNITS_PER_METRE);
    const mirrored = scale[0] * scale[1] * scale[2] < 0;
    whole.vertices.set(vertices, first * VERTEX_BYTES);
    for (let i = 0; i < indices.length; i++)
      whole.indices[firstIndex++] = first + indices[mirrored ? i + 2 - 2 * (i % 3) : i];
    for (; first < end; first++) {
      const at = first * WORDS;
      const point = placed([words[at], words[at + 1], words[at + 2]], origin, rotation, scale);
      const { unlit } = materials[materialAt(whole.vertices, first)];
      for (let k = 0; k < 3; k++) {
        const colour = first * VERTEX_BYTES + VERTEX.front + k;
        words[at + k] = Math.round(point[k]);
        if (!unlit) whole.vertices[colour] = Math.min(255, Math.round(whole.vertices[colour] * light[k]));
      }
      words[at + VERTEX.material / 4] += firstMaterialOf(model);
    }
  }
  return whole;
}

/** A number for the cube that holds a point. The grid starts at `low`, so that a large cube holds a whole level. */
const cubeOf = (x, y, z, low, size) =>
  (Math.floor((x - low[0]) / size) * 4096 + Math.floor((y - low[1]) / size)) * 4096 +
  Math.floor((z - low[2]) / size);

function split(geometry: Geometry, paintOf, low: number[], size: number): Part[] {
  const { vertices, indices } = geometry;
  const words = wordsOf(geometry);
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const paints = geometry.materials.map(paintOf);
  const groups = new Map<Paint, Map<number, number[]>>(paints.map((paint) => [paint, new Map()]));
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [indices[i], indices[i + 1], indices[i + 2]];
    const middle = (axis) =>
      (words[a * WORDS + axis] + words[b * WORDS + axis] + words[c * WORDS + axis]) / 3 / UNITS_PER_METRE;
    const cubes = groups.get(paints[materialAt(vertices, a)]);
    const cube = cubeOf(middle(0), middle(1), middle(2), low, size);
    if (!cubes.has(cube)) cubes.set(cube, []);
    cubes.get(cube).push(a, b, c);
  }

  const renumbered = new Int32Array(words.length / WORDS).fill(-1);
  const gather = (paint: Paint, corners: number[]): Part => {
    const used = [];
    for (const vertex of corners) if (renumbered[vertex] < 0) renumbered[vertex] = used.push(vertex) - 1;
    const part = {
      paint,
      positions: new Float32Array(used.length * 3),
      uvs: new Float32Array(used.length * 2),
      colours: new Uint8Array(used.length * 4).fill(255),
      indices: new (used.length < 0xffff ? Uint16Array : Uint32Array)(
        corners.map((vertex) => renumbered[vertex]),
      ),
    };
    used.forEach((vertex, to) => {
      renumbered[vertex] = -1;
      for (let k = 0; k < 3; k++) {
        part.positions[to * 3 + k] = words[vertex * WORDS + k] / UNITS_PER_METRE;
        part.colours[to * 4 + k] = vertices[vertex * VERTEX_BYTES + VERTEX.front + k];
        if (k < 2) part.uvs[to * 2 + k] = floats[vertex * WORDS + VERTEX.uv / 4 + k];
      }
    });
    return part;
  };
  return [...groups].flatMap(([paint, cubes]) =>
    [...cubes.values()].map((corners) => gather(paint, corners)),
  );
}

function instancesOf(records: number[][], parts: Part[]): Chunk['instances'] {
  const corners = parts.flatMap(({ positions }) => [...positions]);
  const ends = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) =>
      corners.reduce((end, value, at) => (at % 3 === axis ? pick(end, value) : end), 0),
    ),
  );
  const [min, max] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  const matrices = new Float32Array(records.length * 16);
  const colours = new Float32Array(records.length * 4).fill(1);
  records.forEach((record, i) => {
    const [position, rotation, scale] = [PROP.position, PROP.rotation, PROP.scale].map((at) =>
      record.slice(at, at + 4),
    );
    for (let axis = 0; axis < 3; axis++)
      matrices.set(placed([0, 0, 0].with(axis, 1), [0, 0, 0], rotation, scale), i * 16 + axis * 4);
    matrices.set(position.with(3, 1), i * 16 + 12);
    colours.set(record.slice(PROP.light), i * 4);
    for (let corner = 0; corner < 8; corner++) {
      const point = placed(
        [0, 1, 2].map((axis) => ends[(corner >> axis) & 1][axis]),
        position,
        rotation,
        scale,
      );
      point.forEach((value, axis) => {
        min[axis] = Math.min(min[axis], value);
        max[axis] = Math.max(max[axis], value);
      });
    }
  });
  return { matrices, colours, records, min, max };
}

/** Returns a function from a cut to its chunks. It keeps its results. */
export function chunker(pack: Pack): (cut: Cut) => Chunk[] {
  const paintOf = paintbox(pack);
  const fixed = once((merged: boolean) =>
    fixedGeometry(pack.level, [...entityPlacings(pack), ...(merged ? propPlacings(pack) : [])]),
  );
  const low = [0, 1, 2].map(
    (axis) => pack.level.rooms.reduce((least, { min }) => Math.min(least, min[axis]), Infinity) - 0.01,
  );
  const cut = (size: number, merged: boolean): Chunk[] => [
    ...split(fixed(merged), paintOf, low, size).map((part) => ({ part })),
    ...(merged ? [] : pack.level.props).flatMap(({ model, instances }) => {
      const parts = split(pack.models.get(model), paintOf, [-1e6, -1e6, -1e6], Infinity);
      const cubes = new Map<number, number[][]>();
      for (let at = 0; at < instances.length; at += PROP_FLOATS) {
        const cube = cubeOf(instances[at], instances[at + 1], instances[at + 2], low, size);
        if (!cubes.has(cube)) cubes.set(cube, []);
        cubes.get(cube).push([...instances.subarray(at, at + PROP_FLOATS)]);
      }
      return [...cubes.values()].flatMap((records) => {
        const placings = instancesOf(records, parts);
        return parts.map((part) => ({ part, instances: placings }));
      });
    }),
  ];
  const cuts = [false, true].map((merged) => once((size: number) => cut(size, merged)));
  return ({ size, merged }) => cuts[merged ? 1 : 0](size);
}

/** Calls `make` once for each key that it is given. */
export function once<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}
