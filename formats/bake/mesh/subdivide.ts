/**
 * Cuts large faces, which bounds the affine warp and gives the light vertices to sit on. Cuts follow one
 * lattice through the whole level, so that a floor and its walls are cut at the same places.
 */
import { boxOf } from '../../geometry/box.ts';
import { axisPlane, heightOver, type Plane } from '../../geometry/plane.ts';
import { splitOutline } from '../../geometry/polygon.ts';
import { longestAxis, minus } from '../../geometry/vector.ts';
import type { Box } from '../../pack/index.ts';
import { type Corner, type Face, mixCorners } from './faces.ts';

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

/** The corners of each half, if the plane crosses the face. */
function split({ corners }: Face, plane: Plane): Corner[][] | undefined {
  const heights = corners.map((corner) => heightOver(plane, corner));
  const crosses = heights.some((height) => height > ON_PLANE) && heights.some((height) => height < -ON_PLANE);
  return crosses ? splitOutline(corners, heights, ON_PLANE, mixCorners) : undefined;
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

function cutUp(face: Face, cutting: Cutting, pieces: Face[]): void {
  const widest = cutting.widest(face);
  const facing = longestAxis(face.normal);
  const cutPiece = (piece: Face, freeCuts: number): void => {
    const bounds = boxOf(piece.corners);
    const spans = minus(bounds.max, bounds.min);
    spans[facing] = 0;
    const axis = longestAxis(spans);
    const allowed = widest(bounds);
    let cut = spans[axis] > allowed + ON_PLANE ? allowed : cutting.refine?.(piece, spans[axis]);
    const freeCutsNow = freeCuts + Number(typeof cut === 'object');
    if (typeof cut === 'number') cut = latticePlane(axis, bounds.min[axis], bounds.max[axis], cut / SLACK);
    const halves = cut && freeCutsNow <= MOST_FREE_CUTS && split(piece, cut);
    if (!halves) pieces.push(piece);
    else
      for (const corners of halves)
        cutPiece({ corners, normal: face.normal, surface: face.surface }, freeCutsNow);
  };
  cutPiece(face, 0);
}

export function subdivide(faces: Face[], cutting: Cutting): Face[] {
  const pieces: Face[] = [];
  for (const face of faces) cutUp(face, cutting, pieces);
  return pieces;
}
