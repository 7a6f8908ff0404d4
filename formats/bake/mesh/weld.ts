/**
 * Rounds faces to whole units and shares their corners. From here on, corners that meet are equal to the
 * bit, so the renderer snaps them to the same pixel.
 */
import { areaNormal, lengthOf, scaled, type Triple, tripleAt } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { UNITS_PER_METRE } from '../../pack/layout.ts';
import { Rows, type Table } from '../rows.ts';
import { CORNER, type Corner, cornerAt, type Face } from './faces.ts';

export interface Polygons {
  /** Every distinct position, in units. */
  points: Rows;
  /** Every distinct corner, with its position in units. */
  vertices: Rows;
  /** Polygon after polygon: its surface, its count of vertices, then the vertices. */
  lists: number[];
}

/** `at` is where the polygon's vertices start in `lists`. */
export function* eachPolygon({
  lists,
}: Polygons): Generator<{ surface: number; ring: number[]; at: number }> {
  for (let at = 2; at < lists.length; at += 2 + lists[at - 1]) {
    yield { surface: lists[at - 2], ring: lists.slice(at, at + lists[at - 1]), at };
  }
}

/** Steps in 1 to which the rest of a corner is rounded: fine enough not to show, coarse enough to hide noise. */
const NORMAL_STEPS = 128;
const UV_STEPS = 8192;
const PAINT_STEPS = 4096;
/** A coordinate this near to halfway between two units could have been rounded either way by its twin. */
const DOUBTFUL = 0.45;

/** The point for a position in metres, which is added if it is new. */
export function weldPoint(points: Rows, position: Triple): Vec3 {
  const exact = scaled(position, UNITS_PER_METRE);
  const rounded = exact.map(Math.round) as Vec3;
  const candidates = [rounded];
  for (let axis = 0; axis < 3; axis++) {
    const rest = exact[axis] - rounded[axis];
    if (Math.abs(rest) < DOUBTFUL) continue;
    candidates.push(...candidates.map((point) => point.with(axis, point[axis] + Math.sign(rest)) as Vec3));
  }
  const point = (candidates.length > 1 && candidates.find((other) => points.find(other) >= 0)) || rounded;
  points.add(point);
  return point;
}

/** The vertex for a corner that is moved to a point. */
export function weldVertex(vertices: Rows, corner: Corner, point: Triple): number {
  const row = corner.slice();
  for (let i = 0; i < CORNER.skin; i++) {
    let steps = PAINT_STEPS;
    if (i < CORNER.paint) steps = i < CORNER.uv ? NORMAL_STEPS : UV_STEPS;
    // Adding zero turns −0 into 0.
    row[i] = (i < CORNER.normal ? point[i] : Math.round(row[i] * steps) / steps) + 0;
  }
  return vertices.add(row);
}

export const pointOf = ({ values, width }: Table, row: number): Vec3 => tripleAt(values, row * width);

export const cornerOf = ({ values, width }: Table, row: number): Corner => cornerAt(values, row * width);

/** Faces that rounding leaves with no area are dropped. */
export function weld(faces: Iterable<Face>): Polygons {
  const polygons: Polygons = { points: new Rows(3), vertices: new Rows(CORNER.width), lists: [] };
  for (const { corners, surface } of faces) {
    const points = corners.map((corner) => weldPoint(polygons.points, corner));
    if (!points.some((point, i) => i > 1 && lengthOf(areaNormal(points[0], points[i - 1], point)) > 0))
      continue;
    const kept = corners.flatMap((corner, i) => {
      const repeats = points[i].every((value, axis) => value === points[(i + 1) % points.length][axis]);
      return repeats ? [] : weldVertex(polygons.vertices, corner, points[i]);
    });
    polygons.lists.push(surface, kept.length, ...kept);
  }
  return polygons;
}
