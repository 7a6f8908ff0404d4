/** Three-number arithmetic. Each function reads only the first three numbers of what it is given. */
import type { Placement, Surface } from '../import/scene.ts';
import type { Box, Vec3 } from '../pack/index.ts';

export type Triple = ArrayLike<number>;

export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const minus = (a: Triple, b: Triple): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scaled = (a: Triple, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const lengthOf = (a: Triple): number => Math.sqrt(dot(a, a));
export const unit = (a: Triple): Vec3 => scaled(a, 1 / (lengthOf(a) || 1));
export const tripleAt = (numbers: Triple, at: number): Vec3 => [
  numbers[at],
  numbers[at + 1],
  numbers[at + 2],
];

export const distance = (a: Triple, b: Triple): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** `from` plus `factor` times `step`. */
export const along = (from: Triple, step: Triple, factor: number): Vec3 => [
  from[0] + step[0] * factor,
  from[1] + step[1] * factor,
  from[2] + step[2] * factor,
];

export const cross = (a: Triple, b: Triple): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** A triangle's normal, as long as twice its area. */
export const areaNormal = (a: Triple, b: Triple, c: Triple): Vec3 => cross(minus(b, a), minus(c, a));

export const triangleAt = (positions: Triple, at: number): [Vec3, Vec3, Vec3] => [
  tripleAt(positions, at),
  tripleAt(positions, at + 3),
  tripleAt(positions, at + 6),
];

export function meanOf(points: readonly Triple[]): Vec3 {
  const mean: Vec3 = [0, 0, 0];
  for (const point of points) for (let axis = 0; axis < 3; axis++) mean[axis] += point[axis] / points.length;
  return mean;
}

export function longestAxis(a: Triple): number {
  const x = Math.abs(a[0]);
  const y = Math.abs(a[1]);
  const z = Math.abs(a[2]);
  if (y >= x && y >= z) return 1;
  return x >= z ? 0 : 2;
}

export const emptyBox = (): Box => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

/** Grows a box to hold the point at `numbers[at]`. */
export function growBox(box: Box, numbers: Triple, at = 0): Box {
  for (let axis = 0; axis < 3; axis++) {
    box.min[axis] = Math.min(box.min[axis], numbers[at + axis]);
    box.max[axis] = Math.max(box.max[axis], numbers[at + axis]);
  }
  return box;
}

export const boxOf = (points: readonly Triple[]): Box =>
  points.reduce<Box>((box, point) => growBox(box, point), emptyBox());

export function boxOfSurfaces(surfaces: Surface[]): Box {
  const box = emptyBox();
  for (const { positions } of surfaces)
    for (let at = 0; at < positions.length; at += 3) growBox(box, positions, at);
  return box;
}

function rotate(rotation: Triple, a: Triple): Vec3 {
  const twice = scaled(cross(rotation, a), 2);
  return along(along(a, twice, rotation[3]), cross(rotation, twice), 1);
}

export const placePoint = ({ position, rotation, scale }: Placement, a: Triple): Vec3 =>
  along(position, rotate(rotation, [a[0] * scale[0], a[1] * scale[1], a[2] * scale[2]]), 1);

export const placeNormal = ({ rotation, scale }: Placement, a: Triple): Vec3 =>
  unit(rotate(rotation, [a[0] / (scale[0] || 1), a[1] / (scale[1] || 1), a[2] / (scale[2] || 1)]));
