/**
 * Rounds faces to whole units and shares their corners. From here on, corners that meet are equal to the
 * bit, so the renderer snaps them to the same pixel.
 */
import { type Triple, tripleAt } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { UNITS_PER_METRE } from '../../pack/layout.ts';
import { Rows, type Table } from '../rows.ts';
import { CORNER, type Corner, cornerAt } from './faces.ts';
import { PACKED } from './packed.ts';

export interface Polygons {
  /** Every distinct position, in units. */
  points: Rows;
  /** Every distinct corner, with its position in units. */
  vertices: Rows;
  /** The vertices of all polygons in turn. */
  rings: number[];
  /** Where each polygon starts in `rings`, and then where the last one ends. */
  starts: number[];
  /** For each polygon. */
  surfaces: number[];
}

/** Steps in 1 to which the rest of a corner is rounded: fine enough not to show, coarse enough to hide noise. */
const NORMAL_STEPS = 128;
const UV_STEPS = 8192;
const PAINT_STEPS = 4096;
/** A coordinate this near to halfway between two units could have been rounded either way by its twin. */
const DOUBTFUL = 0.45;

const rounded = new Float64Array(3);
/** The other way that each coordinate could be rounded. */
const otherwise = new Float64Array(3);
const candidate = new Float64Array(3);
const row = new Float64Array(CORNER.width);

/** The point for the position in metres at `numbers[at]`, which is added if it is new. */
export function weldPoint(points: Rows, numbers: ArrayLike<number>, at = 0): number {
  let doubtfulAxes = 0;
  for (let axis = 0; axis < 3; axis++) {
    const exact = numbers[at + axis] * UNITS_PER_METRE;
    // Adding zero turns −0 into 0.
    rounded[axis] = Math.round(exact) + 0;
    otherwise[axis] = rounded[axis] + Math.sign(exact - rounded[axis]);
    if (Math.abs(exact - rounded[axis]) >= DOUBTFUL) doubtfulAxes |= 1 << axis;
  }
  for (let axes = 0; doubtfulAxes > 0 && axes <= doubtfulAxes; axes++) {
    if (axes & ~doubtfulAxes) continue;
    for (let axis = 0; axis < 3; axis++)
      candidate[axis] = (axes >> axis) & 1 ? otherwise[axis] : rounded[axis];
    const found = points.find(candidate);
    if (found >= 0) return found;
  }
  return points.add(rounded);
}

function addVertex(
  vertices: Rows,
  corners: ArrayLike<number>,
  at: number,
  points: Triple,
  pointAt: number,
): number {
  for (let i = 0; i < CORNER.normal; i++) row[i] = points[pointAt + i] + 0;
  for (let i: number = CORNER.normal; i < CORNER.skin; i++) {
    const steps = i < CORNER.uv ? NORMAL_STEPS : i < CORNER.paint ? UV_STEPS : PAINT_STEPS;
    row[i] = Math.round(corners[at + i] * steps) / steps + 0;
  }
  for (let i: number = CORNER.skin; i < CORNER.width; i++) row[i] = corners[at + i];
  return vertices.add(row);
}

/** The vertex for a corner that is moved to a point. */
export const weldVertex = (vertices: Rows, corner: Corner, point: Triple): number =>
  addVertex(vertices, corner, 0, point, 0);

export const pointOf = ({ values, width }: Table, row: number): Vec3 => tripleAt(values, row * width);

export const cornerOf = ({ values, width }: Table, row: number): Corner => cornerAt(values, row * width);

/** Whether three rows, which start with a position, make a triangle with any area. */
export function hasArea({ values, width }: Table, first: number, second: number, third: number): boolean {
  const a = first * width;
  const b = second * width;
  const c = third * width;
  for (let u = 0; u < 3; u++) {
    const v = (u + 1) % 3;
    const left = (values[b + u] - values[a + u]) * (values[c + v] - values[a + v]);
    if (left !== (values[b + v] - values[a + v]) * (values[c + u] - values[a + u])) return true;
  }
  return false;
}

function weldBatch({ points, vertices, rings, starts, surfaces }: Polygons, packed: Float64Array): void {
  const own: number[] = [];
  for (let face = 0; face < packed.length; ) {
    const surface = packed[face + PACKED.surface];
    const count = packed[face + PACKED.count];
    const first = face + PACKED.corners;
    face = first + count * CORNER.width;
    let isFlat = true;
    for (let i = 0; i < count; i++) {
      own[i] = weldPoint(points, packed, first + i * CORNER.width);
      isFlat &&= i < 2 || !hasArea(points, own[0], own[i - 1], own[i]);
    }
    if (isFlat) continue;
    for (let i = 0; i < count; i++) {
      if (own[i] !== own[(i + 1) % count])
        rings.push(addVertex(vertices, packed, first + i * CORNER.width, points.values, own[i] * 3));
    }
    starts.push(rings.length);
    surfaces.push(surface);
  }
}

/** Takes batches of packed faces. Those that rounding leaves with no area are dropped. */
export function weld(batches: Float64Array[]): Polygons {
  const polygons = {
    points: new Rows(3),
    vertices: new Rows(CORNER.width),
    rings: [],
    starts: [0],
    surfaces: [],
  };
  for (const packed of batches) weldBatch(polygons, packed);
  return polygons;
}
