/** Three-number arithmetic. Each function reads only the first three numbers of what it is given. */
import type { Vec3 } from '../../cull/index.ts';

export type Triple = ArrayLike<number>;

export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const plus = (a: Triple, b: Triple): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Triple, b: Triple): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scaled = (a: Triple, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const lengthOf = (a: Triple): number => Math.sqrt(dot(a, a));
/** A zero vector stays zero. */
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

/** Some unit vector at right angles to a unit vector: a level one where there is a choice. */
export const across = (a: Triple): Vec3 => unit(cross(Math.abs(a[1]) < 0.9 ? [0, 1, 0] : [0, 0, -1], a));

/** A triangle's normal, as long as twice its area. */
export const areaNormal = (a: Triple, b: Triple, c: Triple): Vec3 => cross(minus(b, a), minus(c, a));

export const triangleAt = (positions: Triple, at: number): [Vec3, Vec3, Vec3] => [
  tripleAt(positions, at),
  tripleAt(positions, at + 3),
  tripleAt(positions, at + 6),
];

export const pointsOf = (numbers: Triple): Vec3[] =>
  Array.from({ length: numbers.length / 3 }, (_, point) => tripleAt(numbers, point * 3));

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

/** A position as messages give it. */
export const describePoint = (point: readonly number[]): string =>
  `(${point.map((value) => Number(value.toFixed(2)) || 0).join(', ')})`;
