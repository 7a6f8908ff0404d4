/** Flat convex polygons, as lists of corners that run anticlockwise from the front. */
import type { Vec3 } from '../../cull/index.ts';
import { heightOver, type Plane } from './plane.ts';
import { across, along, cross, dot, lengthOf, minus, plus, scaled } from './vector.ts';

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

export function sideOf(polygon: Polygon, plane: Plane, tolerance: number): number {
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
export function split(polygon: Polygon, plane: Plane, tolerance: number): [front: Polygon, back: Polygon] {
  const heights = polygon.map((corner) => heightOver(plane, corner));
  return splitOutline(polygon, heights, tolerance, mixPoints);
}

/** The part of a polygon that is behind or on every plane. */
export function clipBehind(polygon: Polygon, planes: Plane[], tolerance: number): Polygon | undefined {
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
  const center = along(near, normal, -heightOver(plane, near));
  const right = across(normal);
  const up = cross(normal, right);
  const corner = (x: number, y: number) => along(along(center, right, x * halfSide), up, y * halfSide);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function areaOf(polygon: Polygon): number {
  let twice = 0;
  for (let index = 2; index < polygon.length; index++) {
    twice += lengthOf(cross(minus(polygon[index - 1], polygon[0]), minus(polygon[index], polygon[0])));
  }
  return twice / 2;
}
