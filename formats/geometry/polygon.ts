/** Flat convex polygons, as lists of corners that run anticlockwise from the front. */
import type { Vec3 } from '../../cull/index.ts';
import { heightOver, type Plane, planeThrough } from './plane.ts';
import {
  across,
  along,
  cross,
  distance,
  dot,
  lengthOf,
  meanOf,
  minus,
  plus,
  scaled,
  type Triple,
  unit,
} from './vector.ts';

export type Polygon = Vec3[];

/** Metres. Corners nearer than this to a straight edge are dropped. */
export const STRAIGHT = 1e-5;

/** Its triangles, three corners each. */
export const fanOf = (corners: Vec3[]): Vec3[] =>
  corners.slice(2).flatMap((corner, at) => [corners[0], corners[at + 1], corner]);

/**
 * The parts above and below a cut, given each corner's height over it. A corner within `tolerance` of the cut
 * goes to both. `mix` makes the corner that lies a share of the way along an edge.
 */
export function splitOutline<Corner>(
  corners: Corner[],
  heights: number[],
  tolerance: number,
  mix: (from: Corner, to: Corner, share: number) => Corner,
): [above: Corner[], below: Corner[]] {
  const above: Corner[] = [];
  const below: Corner[] = [];
  for (let at = 0; at < corners.length; at++) {
    const next = (at + 1) % corners.length;
    const from = heights[at];
    const to = heights[next];
    if (from >= -tolerance) above.push(corners[at]);
    if (from <= tolerance) below.push(corners[at]);
    if ((from > tolerance && to < -tolerance) || (from < -tolerance && to > tolerance)) {
      const crossing = mix(corners[at], corners[next], from / (from - to));
      above.push(crossing);
      below.push(crossing);
    }
  }
  return [above, below];
}

/** How far `b` bulges out from the line between its neighbours, in a polygon that runs anticlockwise about `normal`. */
export const bulge = (a: Vec3, b: Vec3, c: Vec3, normal: Vec3) =>
  dot(cross(minus(b, a), minus(c, a)), normal) / (lengthOf(minus(c, a)) || 1);

/** Andrew's monotone chain, over points that lie in one plane. */
export function hullOf(points: Vec3[], normal: Vec3): Vec3[] {
  // Sorting along a slant keeps the rounding errors of an upright edge from reordering its points.
  const right = across(normal);
  const slant = plus(right, scaled(cross(normal, right), Math.SQRT1_2 / Math.PI));
  const sorted = points.toSorted((a, b) => dot(a, slant) - dot(b, slant));
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Vec3[] = [];
    for (const point of run) {
      while (
        chain.length >= 2 &&
        bulge(chain[chain.length - 2], chain[chain.length - 1], point, normal) <= STRAIGHT
      )
        chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

/** Bits: a polygon has corners in front, behind, on both sides, or on neither. */
export const ON = 0;
export const FRONT = 1;
export const BACK = 2;
export const ACROSS = 3;

/** Where a polygon lies. Corners within `tolerance` of the plane count for neither side. */
export function sideOf(polygon: Polygon, { normal, distance }: Plane, tolerance: number): number {
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  let side = ON;
  for (let at = 0; at < polygon.length; at++) {
    const corner = polygon[at];
    const height = x * corner[0] + y * corner[1] + z * corner[2] - distance;
    if (height > tolerance) side |= FRONT;
    else if (height < -tolerance) side |= BACK;
  }
  return side;
}

const mixPoints = (from: Vec3, to: Vec3, share: number): Vec3 => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
  from[2] + (to[2] - from[2]) * share,
];

/** Corners are gathered here and copied out, since a list that grows by itself takes four times the memory. */
const gathered: Vec3[] = [];

/** The part of a polygon on one side of a plane, `FRONT` or `BACK`. Corners within `tolerance` are on both. */
export function partOn(side: number, polygon: Polygon, plane: Plane, tolerance: number): Polygon {
  const sign = side === FRONT ? 1 : -1;
  let count = 0;
  let from = sign * heightOver(plane, polygon[0]);
  for (let at = 0; at < polygon.length; at++) {
    const next = polygon[at + 1 < polygon.length ? at + 1 : 0];
    const to = sign * heightOver(plane, next);
    if (from >= -tolerance) gathered[count++] = polygon[at];
    if ((from > tolerance && to < -tolerance) || (from < -tolerance && to > tolerance))
      gathered[count++] = mixPoints(polygon[at], next, from / (from - to));
    from = to;
  }
  return gathered.slice(0, count);
}

/** The two parts of a polygon that lies across a plane. */
export const split = (polygon: Polygon, plane: Plane, tolerance: number): [front: Polygon, back: Polygon] => [
  partOn(FRONT, polygon, plane, tolerance),
  partOn(BACK, polygon, plane, tolerance),
];

/** The part of a polygon that is behind or on every plane. */
export function clipBehind(polygon: Polygon, planes: Plane[], tolerance: number): Polygon | undefined {
  let rest = polygon;
  for (const plane of planes) {
    const side = sideOf(rest, plane, tolerance);
    if (side === FRONT) return undefined;
    if (side === ACROSS) rest = partOn(BACK, rest, plane, tolerance);
  }
  return rest;
}

/** A square on the plane, around the point nearest to `near`. */
export function squareOn(plane: Plane, near: Vec3, halfSide: number): Polygon {
  const { normal } = plane;
  const center = along(near, normal, -heightOver(plane, near));
  const right = across(normal);
  const up = cross(normal, right);
  const corner = (x: number, y: number) => along(along(center, right, x * halfSide), up, y * halfSide);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** The parts that are in front of at least one of the planes. */
export function outsideOf(polygon: Polygon, planes: Plane[], tolerance: number): Polygon[] {
  if (planes.some((plane) => sideOf(polygon, plane, tolerance) === FRONT)) return [polygon];
  const parts: Polygon[] = [];
  let rest = polygon;
  for (const plane of planes) {
    const side = sideOf(rest, plane, tolerance);
    if (side === FRONT) return [polygon];
    if (side !== ACROSS) continue;
    const [front, back] = split(rest, plane, tolerance);
    parts.push(front);
    rest = back;
  }
  return parts;
}

/** Points to the front, and is as long as the area. */
export function areaVector(polygon: Polygon): Vec3 {
  const origin = polygon[0];
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 2; at < polygon.length; at++) {
    const ax = polygon[at - 1][0] - origin[0];
    const ay = polygon[at - 1][1] - origin[1];
    const az = polygon[at - 1][2] - origin[2];
    const bx = polygon[at][0] - origin[0];
    const by = polygon[at][1] - origin[1];
    const bz = polygon[at][2] - origin[2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  return [x / 2, y / 2, z / 2];
}

export const areaOf = (polygon: Polygon): number => lengthOf(areaVector(polygon));

/** Area over half the perimeter, which for a long thin polygon is its width. */
export function widthOf(polygon: Polygon): number {
  let perimeter = 0;
  for (let to = 0, from = polygon.length - 1; to < polygon.length; from = to++)
    perimeter += distance(polygon[from], polygon[to]);
  return (2 * areaOf(polygon)) / (perimeter || 1);
}

export const planeOf = (polygon: Polygon): Plane => planeThrough(meanOf(polygon), unit(areaVector(polygon)));

export const moved = (polygon: Polygon, direction: Triple, length: number): Polygon =>
  polygon.map((corner) => along(corner, direction, length));

/** The least and the greatest of `dot(direction, point)`. */
export function spanOf(points: Vec3[], direction: Triple): [low: number, high: number] {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < points.length; at++) {
    const height = x * points[at][0] + y * points[at][1] + z * points[at][2];
    if (height < low) low = height;
    if (height > high) high = height;
  }
  return [low, high];
}

/** Planes that stand on a polygon's edges, parallel to `normal`, facing out and moved out by `margin`. */
export function edgePlanes(polygon: Polygon, normal: Triple, margin = 0): Plane[] {
  const sign = dot(areaVector(polygon), normal) < 0 ? -1 : 1;
  const planes: Plane[] = [];
  for (let to = 0, from = polygon.length - 1; to < polygon.length; from = to++) {
    const across = cross(minus(polygon[to], polygon[from]), normal);
    const length = lengthOf(across);
    if (length < 1e-7) continue;
    const outward = scaled(across, sign / length);
    planes.push({ normal: outward, distance: dot(outward, polygon[to]) + margin });
  }
  return planes;
}

/** The faces of the convex solid that is behind all the planes, and within `radius` of a point. */
export const facesOfSolid = (planes: Plane[], near: Vec3, radius: number): Polygon[] =>
  planes
    .map((plane) => clipBehind(squareOn(plane, near, radius), planes, 1e-7))
    .filter((face) => face !== undefined);
