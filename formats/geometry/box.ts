/** Boxes along the axes. One that holds no point has `min` above `max`. */
import type { Box } from '../../cull/index.ts';
import { plus, scaled, type Triple } from './vector.ts';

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

export function boxOfSurfaces(surfaces: { positions: Triple }[]): Box {
  const box = emptyBox();
  for (const { positions } of surfaces)
    for (let at = 0; at < positions.length; at += 3) growBox(box, positions, at);
  return box;
}

export const centerOfBox = ({ min, max }: Box) => scaled(plus(min, max), 0.5);

/** Whether two boxes come within `reach` of each other on every axis. */
export function boxesMeet(a: Box, b: Box, reach: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + reach || b.min[axis] > a.max[axis] + reach) return false;
  }
  return true;
}

export const holdsPoint = ({ min, max }: Box, point: Triple): boolean =>
  min.every((low, axis) => point[axis] >= low && point[axis] <= max[axis]);
