/**
 * Removes the parts of faces that other brushes bury, and settles which of two coinciding faces stays, so that
 * nothing z-fights. A solid face gives way only to something solid, so what one can walk into stays closed.
 */

import { boxOf } from '../../geometry/box.ts';
import { ACROSS, areaOf, BACK, FRONT, ON, type Polygon, sideOf, split } from '../../geometry/polygon.ts';
import { dot } from '../../geometry/vector.ts';
import { type Brush, type Face, indexBrushes, isSolid, type Piece } from './brush.ts';
import { ON_PLANE } from './keys.ts';
import { isDrawn, isOpaque } from './paint.ts';

/** Planes within 2.5° of each other may coincide over a small face. */
const NEARLY_PARALLEL = 0.999;

interface Overlap {
  inside: Polygon;
  outside: Polygon[];
  /** The brush's face on which the overlap lies, if it faces the same way. Else the overlap is buried. */
  flush?: Face;
}

const isClearOf = (polygon: Polygon, brush: Brush) =>
  brush.faces.some((side) => sideOf(polygon, side, ON_PLANE) === FRONT);

/** Cuts a polygon only if some of it is in or on the brush, which keeps near misses from splitting it. */
function overlapOf(polygon: Polygon, face: Face, brush: Brush): Overlap | undefined {
  const isParallel = (side: Face) => Math.abs(dot(side.normal, face.normal)) > NEARLY_PARALLEL;
  if (isClearOf(polygon, brush)) return undefined;
  const overlap: Overlap = { inside: polygon, outside: [] };
  // Parallel sides come last: whether two faces coincide is judged only where they overlap, so both agree.
  for (const parallel of [false, true]) {
    for (const side of brush.faces) {
      if (isParallel(side) !== parallel) continue;
      const where = sideOf(overlap.inside, side, ON_PLANE);
      if (where === BACK) continue;
      if (where === FRONT || (where === ON && !parallel)) return undefined;
      if (where === ACROSS) {
        const [front, back] = split(overlap.inside, side, ON_PLANE);
        overlap.outside.push(front);
        overlap.inside = back;
      } else if (dot(side.normal, face.normal) > 0) overlap.flush = side;
    }
  }
  return overlap;
}

/** Of two faces in one place, the higher is seen. A socket's wall may go, so it never displaces another. */
function rank({ paint, brush }: Face): number {
  if (brush.matter === 'plug') return 0;
  if (!isDrawn(paint)) return 1;
  if (brush.matter === 'liquid') return 2;
  return (isOpaque(paint) ? 5 : 3) + (isSolid(brush) ? 1 : 0);
}

const outranks = (a: Face, b: Face) => (rank(a) - rank(b) || a.brush.order - b.brush.order) > 0;

const isWhole = (brush: Brush) => brush.faces.every((face) => isOpaque(face.paint));

/** Whether what lies in or against `brush` is out of sight. */
function conceals(brush: Brush, face: Face): boolean {
  if (brush.matter === 'opaque') return true;
  if (brush.matter !== face.brush.matter) return false;
  // Like joins like, with no wall between: two pools, two blocks of mist or of a socket's wall, two panes.
  if (brush.matter === 'liquid' || brush.matter === 'plug') return true;
  if (brush.matter === 'mist' && isWhole(brush)) return true;
  const { texture, alpha } = face.paint;
  return alpha < 1 && brush.faces.every(({ paint }) => paint.texture === texture && paint.alpha === alpha);
}

/** What is left of the part of a piece that overlaps a brush. */
function remainder(piece: Piece, brush: Brush, flush: Face | undefined): Pick<Piece, 'drawn' | 'solid'> {
  if (flush && !outranks(flush, piece.face)) return piece;
  const covered = flush ? isDrawn(flush.paint) : conceals(brush, piece.face);
  const drawn = piece.drawn && !covered;
  const blocked = isSolid(brush) && (brush.matter !== 'plug' || piece.face.brush.matter === 'plug');
  // A face that is still drawn stays solid: one surface costs less than two.
  return { drawn, solid: piece.solid && (drawn || !blocked) };
}

function carve(piece: Piece, brush: Brush): Piece[] {
  const overlap = overlapOf(piece.polygon, piece.face, brush);
  if (!overlap) return [piece];
  const { drawn, solid } = remainder(piece, brush, overlap.flush);
  if (drawn === piece.drawn && solid === piece.solid) return [piece];
  const pieces = overlap.outside.map((polygon) => ({ ...piece, polygon }));
  if (drawn || solid) pieces.push({ face: piece.face, polygon: overlap.inside, drawn, solid });
  return pieces;
}

/** The parts of `faces` that none of `brushes` hides. */
export function exposedPieces(faces: Face[], brushes: Brush[]): Piece[] {
  const near = indexBrushes(brushes);
  const bulk = new Map(
    brushes.map((brush) => [brush, brush.faces.reduce((sum, face) => sum + areaOf(face.polygon), 0)]),
  );
  return faces.flatMap((face) => {
    const drawn = isDrawn(face.paint);
    const solid = isSolid(face.brush);
    let pieces: Piece[] = drawn || solid ? [{ face, polygon: face.polygon, drawn, solid }] : [];
    // Large brushes first: they often take the whole face, before small ones have cut it up.
    const others = near(boxOf(face.polygon)).sort(
      (a, b) => (bulk.get(b) ?? 0) - (bulk.get(a) ?? 0) || a.order - b.order,
    );
    for (const brush of others) {
      if (pieces.length === 0) break;
      if (brush !== face.brush && !isClearOf(face.polygon, brush))
        pieces = pieces.flatMap((piece) => carve(piece, brush));
    }
    return pieces;
  });
}
