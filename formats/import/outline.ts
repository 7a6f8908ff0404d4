/** Flat convex outlines, as lists of corners that run anticlockwise from the front. */
import type { Vec3 } from '../pack/index.ts';
import { across, cross, dot, lengthOf, minus, plus, scaled } from './vector.ts';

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
