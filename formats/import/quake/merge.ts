/** Joins convex polygons of one plane wherever two share an edge and their union is convex. */

import { bulge, type Polygon } from '../../geometry/polygon.ts';
import type { Vec3 } from '../../pack/index.ts';
import { ON_PLANE } from './keys.ts';

/** Corners that round to the same step of this many to a unit are one corner. */
const CORNER_STEPS = 64;

export const cornerKey = ([x, y, z]: Vec3) =>
  `${Math.round(x * CORNER_STEPS)} ${Math.round(y * CORNER_STEPS)} ${Math.round(z * CORNER_STEPS)}`;

/** How far a corner stands out from the line between its neighbours; negative in a notch. */
function bulgeAt(polygon: Polygon, index: number, normal: Vec3): number {
  const before = polygon[(index + polygon.length - 1) % polygon.length];
  return bulge(before, polygon[index], polygon[(index + 1) % polygon.length], normal);
}

const STRAIGHT = ON_PLANE / 10;

/** Leaves out corners where the outline runs straight on. Fewer than three are left of a sliver. */
function simplified(polygon: Polygon, normal: Vec3): Polygon {
  const corners = [...polygon];
  for (let index = corners.length - 1; index >= 0 && corners.length >= 3; index--) {
    if (Math.abs(bulgeAt(corners, index, normal)) < STRAIGHT) corners.splice(index, 1);
  }
  return corners;
}

const edgeKeys = (polygon: Polygon) => {
  const keys = polygon.map(cornerKey);
  return keys.map((from, index) => [from, keys[(index + 1) % keys.length]]);
};

export function mergePolygons(polygons: Polygon[], normal: Vec3): Polygon[] {
  const pending = polygons
    .map((polygon) => simplified(polygon, normal))
    .filter((polygon) => polygon.length >= 3);
  if (pending.length < 2) return pending;
  const settled = new Set<Polygon>();
  const edges = new Map<string, { polygon: Polygon; index: number }>();
  /** The corners from the end of an edge round to just before its start. */
  const around = (polygon: Polygon, edge: number) =>
    [...polygon, ...polygon].slice(edge + 1, edge + polygon.length);

  for (let polygon = pending.pop(); polygon; polygon = pending.pop()) {
    const current = polygon;
    const keys = edgeKeys(current);
    const joined = keys.some(([from, to], index) => {
      const other = edges.get(`${to},${from}`);
      if (!other || !settled.has(other.polygon)) return false;
      const union = [...around(current, index), ...around(other.polygon, other.index)];
      if (union.some((_, corner) => bulgeAt(union, corner, normal) < -STRAIGHT)) return false;
      settled.delete(other.polygon);
      pending.push(simplified(union, normal));
      return true;
    });
    if (joined) continue;
    settled.add(current);
    for (const [index, [from, to]] of keys.entries()) edges.set(`${from},${to}`, { polygon: current, index });
  }
  return [...settled];
}
