/**
 * Cuts large faces, which bounds the affine warp and gives the light vertices to sit on. Cuts follow one
 * lattice through the whole level, so that a floor and its walls are cut at the same places.
 */
import { boxOf } from '../../geometry/box.ts';
import { axisPlane, heightOver, type Plane } from '../../geometry/plane.ts';
import { splitOutline } from '../../geometry/polygon.ts';
import { longestAxis } from '../../geometry/vector.ts';
import type { Box } from '../../pack/index.ts';
import { type Face, mixCorners } from './faces.ts';

export interface Cutting {
  /** The most that a piece of this face may measure along an axis, given the piece's bounds. */
  widest(face: Face): (bounds: Box) => number;
  /** For a piece that is already small enough: a plane to cut it by, or a smaller width, for the light's sake. */
  refine?(piece: Face, width: number): Plane | number | undefined;
}

/** A piece may be half as wide again as the lattice's step. That way no cut leaves a sliver. */
export const SLACK = 1.5;
/** A corner this near a cut is on it, in metres. */
const ON_PLANE = 2e-3;
/** So that a round pillar does not cut the floor along every one of its sides. */
const MOST_FREE_CUTS = 4;

function split(face: Face, plane: Plane): Face[] {
  const { corners } = face;
  const heights = corners.map((corner) => heightOver(plane, corner));
  if (Math.max(...heights) <= ON_PLANE || Math.min(...heights) >= -ON_PLANE) return [face];
  const [above, below] = splitOutline(corners, heights, ON_PLANE, mixCorners);
  return [below, above].map((half) => ({ ...face, corners: half }));
}

/** A plane of the lattice across the middle of a span: of the coarsest lattice that has one there. */
function latticePlane(axis: number, low: number, high: number, step: number): Plane {
  const middle = (low + high) / 2;
  let offset = Math.round(middle / step) * step;
  for (let coarse = step * 2; coarse < high - low; coarse *= 2) {
    const candidate = Math.round(middle / coarse) * coarse;
    if (Math.abs(candidate - middle) <= (high - low) / 4) offset = candidate;
  }
  return axisPlane(axis, offset);
}

export function* subdivide(face: Face, cutting: Cutting): Generator<Face> {
  const widest = cutting.widest(face);
  const facing = longestAxis(face.normal);
  const waiting = [{ piece: face, freeCuts: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { piece } = next;
    let { freeCuts } = next;
    const bounds = boxOf(piece.corners);
    const spans = bounds.max.map((high, axis) => (axis === facing ? 0 : high - bounds.min[axis]));
    const axis = longestAxis(spans);
    const allowed = widest(bounds);
    let cut = spans[axis] > allowed + ON_PLANE ? allowed : cutting.refine?.(piece, spans[axis]);
    if (typeof cut === 'number') cut = latticePlane(axis, bounds.min[axis], bounds.max[axis], cut / SLACK);
    else if (cut && ++freeCuts > MOST_FREE_CUTS) cut = undefined;
    const halves = cut ? split(piece, cut) : [piece];
    if (halves.length === 1) yield piece;
    else for (const half of halves) waiting.push({ piece: half, freeCuts });
  }
}
