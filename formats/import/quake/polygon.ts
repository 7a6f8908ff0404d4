/** Convex polygons, anticlockwise from the front, and the planes that cut them. All in doubles and map units. */
import type { Box, Vec3 } from '../../pack/index.ts';
import { across, cross, dot, length, subtract, times } from '../space.ts';

export type Polygon = Vec3[];

/** The points where `dot(normal, point) === distance`. The normal is a unit vector, and points to the front. */
export interface Plane {
  normal: Vec3;
  distance: number;
}

/** Nearer to a plane than this, a point is on it: 0.3 mm, well above what editors round off. */
export const ON_PLANE = 0.01;

export const addScaled = (a: Vec3, b: Vec3, by: number): Vec3 => [
  a[0] + b[0] * by,
  a[1] + b[1] * by,
  a[2] + b[2] * by,
];

export const heightOver = (plane: Plane, point: Vec3) => dot(plane.normal, point) - plane.distance;

export const flipped = (plane: Plane): Plane => ({
  normal: times(plane.normal, -1),
  distance: -plane.distance,
});

export function axisPlane(axis: number, distance: number): Plane {
  const normal: Vec3 = [0, 0, 0];
  normal[axis] = 1;
  return { normal, distance };
}

/** Bits: a polygon has corners in front, behind, on both sides, or on neither. */
export const ON = 0;
export const FRONT = 1;
export const BACK = 2;
export const ACROSS = 3;

export function sideOf(polygon: Polygon, plane: Plane, tolerance = ON_PLANE): number {
  let side = ON;
  for (const corner of polygon) {
    const height = heightOver(plane, corner);
    if (height > tolerance) side |= FRONT;
    else if (height < -tolerance) side |= BACK;
  }
  return side;
}

/** The two parts of a polygon that lies across a plane. */
export function split(polygon: Polygon, plane: Plane, tolerance = ON_PLANE): [front: Polygon, back: Polygon] {
  const front: Polygon = [];
  const back: Polygon = [];
  let height = heightOver(plane, polygon[0]);
  for (let index = 0; index < polygon.length; index++) {
    const corner = polygon[index];
    const next = polygon[(index + 1) % polygon.length];
    const nextHeight = heightOver(plane, next);
    if (height >= -tolerance) front.push(corner);
    if (height <= tolerance) back.push(corner);
    if ((height > tolerance && nextHeight < -tolerance) || (height < -tolerance && nextHeight > tolerance)) {
      const crossing = addScaled(corner, subtract(next, corner), height / (height - nextHeight));
      front.push(crossing);
      back.push(crossing);
    }
    height = nextHeight;
  }
  return [front, back];
}

/** The part of a polygon that is behind or on every plane. */
export function clipBehind(polygon: Polygon, planes: Plane[], tolerance = ON_PLANE): Polygon | undefined {
  let rest = polygon;
  for (const plane of planes) {
    const side = sideOf(rest, plane, tolerance);
    if (side === FRONT) return undefined;
    if (side === ACROSS) rest = split(rest, plane, tolerance)[1];
  }
  return rest;
}

/** A square on the plane, around the point nearest to `near`. */
export function squareOn(plane: Plane, near: Vec3, halfSide: number): Polygon {
  const { normal } = plane;
  const centre = addScaled(near, normal, -heightOver(plane, near));
  const right = across(normal);
  const up = cross(normal, right);
  const corner = (x: number, y: number) =>
    addScaled(addScaled(centre, right, x * halfSide), up, y * halfSide);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function areaOf(polygon: Polygon): number {
  let twice = 0;
  for (let index = 2; index < polygon.length; index++) {
    twice += length(cross(subtract(polygon[index - 1], polygon[0]), subtract(polygon[index], polygon[0])));
  }
  return twice / 2;
}

/** The mean of some points. */
export function meanOf(points: Vec3[]): Vec3 {
  return times(
    points.reduce((sum, point) => addScaled(sum, point, 1), [0, 0, 0]),
    1 / points.length,
  );
}

export function boxesTouch(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + ON_PLANE || b.min[axis] > a.max[axis] + ON_PLANE) return false;
  }
  return true;
}
