/** Convex polygons, anticlockwise from the front, and the planes that cut them. All in doubles and map units. */
import type { Vec3 } from '../../pack/index.ts';
import { splitOutline } from '../outline.ts';
import { across, along, cross, dot, lengthOf, minus, scaled } from '../vector.ts';

export type Polygon = Vec3[];

/** The points where `dot(normal, point) === distance`. The normal is a unit vector, and points to the front. */
export interface Plane {
  normal: Vec3;
  distance: number;
}

/** Nearer to a plane than this, a point is on it: 0.3 mm, well above what editors round off. */
export const ON_PLANE = 0.01;

export const heightOver = (plane: Plane, point: Vec3) => dot(plane.normal, point) - plane.distance;

export const flipped = (plane: Plane): Plane => ({
  normal: scaled(plane.normal, -1),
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

const mixPoints = (from: Vec3, to: Vec3, share: number) => along(from, minus(to, from), share);

/** The two parts of a polygon that lies across a plane. */
export function split(polygon: Polygon, plane: Plane, tolerance = ON_PLANE): [front: Polygon, back: Polygon] {
  const heights = polygon.map((corner) => heightOver(plane, corner));
  return splitOutline(polygon, heights, tolerance, mixPoints);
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
  const centre = along(near, normal, -heightOver(plane, near));
  const right = across(normal);
  const up = cross(normal, right);
  const corner = (x: number, y: number) => along(along(centre, right, x * halfSide), up, y * halfSide);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function areaOf(polygon: Polygon): number {
  let twice = 0;
  for (let index = 2; index < polygon.length; index++) {
    twice += lengthOf(cross(minus(polygon[index - 1], polygon[0]), minus(polygon[index], polygon[0])));
  }
  return twice / 2;
}
