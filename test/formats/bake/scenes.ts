/** Small scenes to bake, and ways to read the result back. */
import { bakeScene } from '../../../formats/bake/scene.ts';
import { areaNormal, dot, lengthOf, minus, unit } from '../../../formats/geometry/vector.ts';
import { emptyScene } from '../../../formats/import/scene.ts';
import { UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import { readPack } from '../../../formats/pack/read.ts';
import { writePack } from '../../../formats/pack/write.ts';
import { rectangles } from '../../support/maze.ts';

export const UP = [0, 1, 0];

export const material = (more = {}) => ({
  name: 'plain',
  color: [0.5, 0.5, 0.5, 1],
  alpha: 'opaque',
  ...more,
});

export function image(name, width, height, texelAt) {
  const rgba = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) rgba.set(texelAt(i % width, Math.floor(i / width)), i * 4);
  return { name, width, height, rgba };
}

/** It faces `sign` along the axis on which `min` and `max` agree. */
export function sheet(min, max, sign = 1, more = {}) {
  const mesh = rectangles();
  mesh.add(
    min,
    max,
    min.findIndex((value, axis) => value === max[axis]),
    sign,
  );
  return { ...mesh.surface('sheet'), ...more };
}

/** It faces out, or in when `sign` is −1. */
export function box(min, max, sign = 1, more = {}, skip = []) {
  const mesh = rectangles();
  mesh.box(min, max, sign, skip);
  return { ...mesh.surface('box'), ...more };
}

export const lamp = (position, more = {}) => ({
  name: 'lamp',
  type: 'point',
  position,
  direction: [0, -1, 0],
  color: [1, 1, 1],
  intensity: 100,
  ...more,
});

export const sun = (more = {}) => lamp([0, 0, 0], { type: 'directional', ...more });

export const placed = (position, more = {}) => ({
  position,
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  ...more,
});

/** One marked room holds everything, so that no time goes on finding rooms. */
export function sceneOf(parts) {
  const rooms = [{ name: 'all', min: [-600, -50, -600], max: [600, 50, 600] }];
  return { ...emptyScene('test.glb'), materials: [material()], rooms, ...parts };
}

/** The pack has been written and read back, so it is known to be valid. */
export async function bake(parts, settings = {}) {
  const { pack, summary } = await bakeScene(sceneOf(parts), settings);
  const bytes = writePack(pack);
  const read = readPack(bytes, 'test.roompack');
  return { pack: read, level: read.level, summary, bytes };
}

export function trianglesOf({ vertices, indices, materials }) {
  const view = new DataView(vertices.buffer, vertices.byteOffset);
  const vertexAt = (index) => {
    const at = index * VERTEX_BYTES;
    const units = [0, 4, 8].map((step) => view.getInt32(at + step, true));
    return {
      index,
      units,
      position: units.map((value) => value / UNITS_PER_METRE),
      uv: [0, 4].map((step) => view.getFloat32(at + VERTEX.uv + step, true)),
      front: [...vertices.subarray(at + VERTEX.front, at + VERTEX.front + 3)],
      back: [...vertices.subarray(at + VERTEX.back, at + VERTEX.back + 3)],
      material: materials[view.getUint16(at + VERTEX.material, true)],
    };
  };
  return Array.from({ length: indices.length / 3 }, (_, i) =>
    [...indices.subarray(i * 3, i * 3 + 3)].map(vertexAt),
  );
}

export const areaOf = (triangle) => lengthOf(areaNormal(...triangle.map(({ position }) => position))) / 2;

/** The colour that is drawn at a point of a surface, seen from the side that `facing` points to. */
export function colorAt(geometry, point, facing = UP) {
  for (const triangle of trianglesOf(geometry)) {
    const [a, b, c] = triangle.map(({ position }) => position);
    const across = areaNormal(a, b, c);
    const side = dot(unit(across), facing);
    if (Math.abs(side) < 0.9 || Math.abs(dot(minus(point, a), unit(across))) > 0.005) continue;
    if (side < 0 && !triangle[0].material.doubleSided) continue;
    const shares = [areaNormal(point, b, c), areaNormal(a, point, c), areaNormal(a, b, point)].map(
      (part) => dot(part, across) / dot(across, across),
    );
    if (shares.some((share) => share < -1e-9)) continue;
    const colors = triangle.map((vertex) => (side > 0 ? vertex.front : vertex.back));
    return [0, 1, 2].map((channel) => shares.reduce((sum, share, i) => sum + share * colors[i][channel], 0));
  }
  throw new Error(`Nothing is drawn at ${point}.`);
}

export const greenAt = (geometry, point, facing = UP) => colorAt(geometry, point, facing)[1];

/** The edges, as pairs of points in units, that no other triangle runs back along. A closed mesh has none. */
export function openEdges(triangles) {
  const open = new Map();
  for (const triangle of triangles) {
    triangle.forEach(({ units: from }, i) => {
      const to = triangle[(i + 1) % 3].units;
      const twins = open.get(`${to} ${from}`);
      if (twins?.length) twins.pop();
      else open.set(`${from} ${to}`, [...(open.get(`${from} ${to}`) ?? []), [from, to]]);
    });
  }
  return [...open.values()].flat();
}
