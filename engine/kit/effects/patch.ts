/**
 * Builds the triangles of a projected picture from the pieces of surface in its box. Where two pieces overlap, as a
 * rug does its floor, only the upper one takes the picture, which would otherwise be blended twice.
 * Polygons here are convex and anticlockwise, with x, y and z along the box's axes. All their storage is reused.
 */
import type { Vec3 } from '../../core/index.ts';

/** A box in the world. Its axes are unit vectors: the picture's right, its top, and out of the surface. */
export interface Projection {
  center: Vec3;
  axes: [right: Vec3, up: Vec3, out: Vec3];
  /** Metres from the center to each side, along each axis. */
  reach: Vec3;
}

/** For `createModel`, in the world's space. The arrays are longer than `triangles` needs. */
export interface Patch {
  positions: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
  triangles: number;
}

export const createPatch = (capacity = 0): Patch => ({
  positions: new Float32Array(capacity * 9),
  uvs: new Float32Array(capacity * 6),
  indices: Uint32Array.from({ length: capacity * 3 }, (_, i) => i),
  triangles: 0,
});

interface Polygon {
  corners: Float64Array;
  count: number;
}

interface Piece extends Polygon {
  /** Its z is x times the first of these, plus y times the second, plus the third. */
  slope: Float64Array;
  /** Least x and y, then greatest. */
  bounds: Float64Array;
}

/** Each cut adds at most one corner, and few cuts add any. */
const MOST_CORNERS = 32;
/** Square metres below which a polygon is rounding. */
const LEAST_AREA = 1e-6;
/** Metres within which two pieces lie in one plane. */
const LEVEL = 1e-4;

const createPolygon = (): Polygon => ({ corners: new Float64Array(MOST_CORNERS * 3), count: 0 });
const pieces: Piece[] = [];
let pieceCount = 0;
/** What is left of a piece, at each depth of `addUncovered`. */
const remains: Polygon[] = [];
const overlap = createPolygon();
const spare = new Float64Array(MOST_CORNERS * 3);
/** What `cut` cuts by: a normal, and a distance along it. */
const plane = new Float64Array(4);

/** Writes to `out`, which may be `polygon`, the part behind `plane`, or with a `way` of −1 the part before it. */
function cut(out: Polygon, { corners, count }: Polygon, way: number): void {
  let kept = 0;
  for (let i = 0; i < count && kept <= spare.length - 6; i++) {
    const at = i * 3;
    const next = ((i + 1) % count) * 3;
    let from = -plane[3] * way;
    let to = from;
    for (let a = 0; a < 3; a++) {
      from += corners[at + a] * plane[a] * way;
      to += corners[next + a] * plane[a] * way;
    }
    for (let a = 0; from <= 0 && a < 3; a++) spare[kept++] = corners[at + a];
    for (let a = 0; from * to < 0 && a < 3; a++)
      spare[kept++] = corners[at + a] + ((corners[next + a] - corners[at + a]) * from) / (from - to);
  }
  for (let i = 0; i < kept; i++) out.corners[i] = spare[i];
  out.count = kept / 3;
}

/** Stands `plane` on one edge of a polygon, facing out. */
function setEdge({ corners, count }: Polygon, edge: number): void {
  const at = edge * 3;
  const next = ((edge + 1) % count) * 3;
  plane[0] = corners[next + 1] - corners[at + 1];
  plane[1] = corners[at] - corners[next];
  plane[2] = 0;
  plane[3] = plane[0] * corners[at] + plane[1] * corners[at + 1];
}

function hasArea({ corners, count }: Polygon): boolean {
  let twice = 0;
  for (let i = 0, last = count - 1; i < count; last = i++)
    twice += corners[last * 3] * corners[i * 3 + 1] - corners[i * 3] * corners[last * 3 + 1];
  return twice > 2 * LEAST_AREA;
}

/** Keeps the part of a triangle that is in the box, as a piece for `buildPatch`. `normal` is of either side. */
export function addPiece(triangle: Float64Array, normal: Vec3, { reach }: Projection): void {
  pieces[pieceCount] ??= { ...createPolygon(), slope: new Float64Array(3), bounds: new Float64Array(4) };
  const piece = pieces[pieceCount];
  const { corners, slope, bounds } = piece;
  for (let i = 0; i < 9; i++) corners[normal[2] > 0 ? i : 6 - i + 2 * (i % 3)] = triangle[i];
  piece.count = 3;
  for (let side = 0; piece.count && side < 6; side++) {
    for (let a = 0; a < 3; a++) plane[a] = a === side >> 1 ? (side & 1) * 2 - 1 : 0;
    plane[3] = reach[side >> 1];
    cut(piece, piece, 1);
  }
  if (!hasArea(piece)) return;
  for (let a = 0; a < 2; a++) {
    slope[a] = -normal[a] / normal[2];
    bounds[a] = bounds[2 + a] = corners[a];
    for (let i = 1; i < piece.count; i++) {
      bounds[a] = Math.min(bounds[a], corners[i * 3 + a]);
      bounds[2 + a] = Math.max(bounds[2 + a], corners[i * 3 + a]);
    }
  }
  slope[2] = corners[2] - slope[0] * corners[0] - slope[1] * corners[1];
  pieceCount++;
}

/** Whether the piece `other` lies over some of what is left of the piece `own`. In one plane, the first does. */
function covers(other: number, own: number, left: Polygon): boolean {
  const piece = pieces[other];
  const { bounds, slope } = piece;
  for (let a = 0; a < 2; a++)
    if (bounds[a] >= pieces[own].bounds[2 + a] || bounds[2 + a] <= pieces[own].bounds[a]) return false;
  for (let edge = 0; edge < piece.count; edge++) {
    setEdge(piece, edge);
    cut(overlap, edge ? overlap : left, 1);
  }
  if (!hasArea(overlap)) return false;
  const { corners, count } = overlap;
  let above = 0;
  for (let at = 0; at < count * 3; at += 3)
    above += (slope[0] * corners[at] + slope[1] * corners[at + 1] + slope[2] - corners[at + 2]) / count;
  return above > (other < own ? -LEVEL : LEVEL);
}

/** Adds the parts of `remains[depth]` that no piece from `first` on lies over. */
function addUncovered(patch: Patch, projection: Projection, own: number, first: number, depth: number): void {
  const left = remains[depth];
  let other = first;
  while (other < pieceCount && (other === own || !covers(other, own, left))) other++;
  if (other === pieceCount) {
    addFan(patch, projection, left);
    return;
  }
  remains[depth + 1] ??= createPolygon();
  for (let edge = 0; edge < pieces[other].count; edge++) {
    setEdge(pieces[other], edge);
    // Two corners at one place make no edge.
    if (Math.abs(plane[0]) + Math.abs(plane[1]) < LEVEL) continue;
    cut(remains[depth + 1], left, -1);
    cut(left, left, 1);
    if (hasArea(remains[depth + 1])) addUncovered(patch, projection, own, other + 1, depth + 1);
  }
}

function addFan(patch: Patch, { center, axes, reach }: Projection, { corners, count }: Polygon): void {
  if ((patch.triangles + count) * 3 > patch.indices.length) {
    const larger = createPatch((patch.triangles + count) * 2);
    larger.positions.set(patch.positions);
    larger.uvs.set(patch.uvs);
    Object.assign(patch, larger, { triangles: patch.triangles });
  }
  for (let i = 2; i < count; i++, patch.triangles++) {
    for (let corner = 0; corner < 3; corner++) {
      const at = corner && (i - 2 + corner) * 3;
      const vertex = patch.triangles * 3 + corner;
      for (let a = 0; a < 3; a++) {
        patch.positions[vertex * 3 + a] =
          center[a] + axes[0][a] * corners[at] + axes[1][a] * corners[at + 1] + axes[2][a] * corners[at + 2];
      }
      // Just inside the texture, which would otherwise wrap.
      patch.uvs[vertex * 2] = 0.5 + (0.499 * corners[at]) / reach[0];
      patch.uvs[vertex * 2 + 1] = 0.5 - (0.499 * corners[at + 1]) / reach[1];
    }
  }
}

/** Uses up the pieces. With none, as on a prop, the patch is the whole picture, flat through the box's center. */
export function buildPatch(patch: Patch, projection: Projection): void {
  remains[0] ??= createPolygon();
  const left = remains[0];
  patch.triangles = 0;
  for (let own = 0; own < pieceCount; own++) {
    left.corners.set(pieces[own].corners);
    left.count = pieces[own].count;
    addUncovered(patch, projection, own, 0, 0);
  }
  if (!pieceCount) {
    for (let corner = 0; corner < 4; corner++) {
      left.corners[corner * 3] = projection.reach[0] * (corner % 3 ? 1 : -1);
      left.corners[corner * 3 + 1] = projection.reach[1] * (corner < 2 ? -1 : 1);
      left.corners[corner * 3 + 2] = 0;
    }
    left.count = 4;
    addFan(patch, projection, left);
  }
  pieceCount = 0;
}
