/**
 * Triangles back into the flat convex faces that the maker drew. Cutting a whole face gives a neat grid;
 * cutting its triangles would add a vertex wherever the grid crosses a diagonal.
 */

import { areaNormal, dot, lengthOf, minus, tripleAt, unit } from '../../geometry/vector.ts';
import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import { Rows } from '../rows.ts';

/** Offsets within a corner. All before `skin` vary linearly across a face; `skin` is two 32-bit words. */
export const CORNER = { position: 0, normal: 3, uv: 6, paint: 8, skin: 11, material: 13, width: 14 } as const;

export type Corner = number[];

export interface Face {
  /** Anticlockwise from the front. */
  corners: Corner[];
  normal: Vec3;
  /** An index into the list of surfaces that is being meshed. */
  surface: number;
}

/** How far a corner may stray from its face's plane, in metres, and from its face's other values. */
const FLATNESS = 3e-4;
const LINEARITY = 2e-3;
const MOST_CORNERS = 24;

/** Copying this is the quickest way to an array of the right length and kind. */
const BLANK: Corner = Array.from({ length: CORNER.width }, () => Number.NaN);

export function cornerAt(numbers: Float64Array, at: number): Corner {
  const corner = BLANK.slice();
  for (let i = 0; i < CORNER.width; i++) corner[i] = numbers[at + i];
  return corner;
}

export function mixCorners(from: Corner, to: Corner, share: number): Corner {
  const corner = from.slice();
  for (let i = 0; i < CORNER.skin; i++) corner[i] += (to[i] - from[i]) * share;
  return corner;
}

/** `at` counts the surface's corners. */
function readCorner(
  { positions, normals, uvs, colors, skin, material }: Surface,
  at: number,
  flat: Vec3,
): Corner {
  const given = normals ? unit(tripleAt(normals, at * 3)) : flat;
  // A normal that is missing, or that points behind its triangle, would light the wrong side.
  const normal = dot(given, flat) > 0 ? given : flat;
  const corner = BLANK.slice();
  for (let i = 0; i < 3; i++) {
    corner[CORNER.position + i] = positions[at * 3 + i];
    corner[CORNER.normal + i] = normal[i];
    corner[CORNER.paint + i] = colors ? Math.max(0, colors[at * 3 + i] || 0) : 1;
  }
  for (let i = 0; i < 2; i++) {
    corner[CORNER.uv + i] = uvs?.[at * 2 + i] || 0;
    corner[CORNER.skin + i] = skin
      ? new DataView(skin.buffer, skin.byteOffset).getUint32(at * 8 + i * 4, true)
      : 0;
  }
  corner[CORNER.material] = material;
  return corner;
}

function flatNormalOf({ positions }: Surface, triangle: number): Vec3 {
  const at = triangle * 9;
  return unit(areaNormal(tripleAt(positions, at), tripleAt(positions, at + 3), tripleAt(positions, at + 6)));
}

function cornersOf(source: Surface, triangle: number, flat: Vec3): Corner[] {
  const at = triangle * 3;
  return [readCorner(source, at, flat), readCorner(source, at + 1, flat), readCorner(source, at + 2, flat)];
}

/** Whether a corner is what the face's first triangle would give there, if carried on. */
function continues(a: Corner, b: Corner, c: Corner, normal: Vec3, corner: Corner): boolean {
  if (Math.abs(dot(minus(corner, a), normal)) > FLATNESS) return false;
  const whole = dot(areaNormal(a, b, c), normal);
  const shareB = dot(areaNormal(a, corner, c), normal) / whole;
  const shareC = dot(areaNormal(a, b, corner), normal) / whole;
  for (let i = CORNER.normal; i < CORNER.skin; i++) {
    const expected = a[i] + (b[i] - a[i]) * shareB + (c[i] - a[i]) * shareC;
    if (!(Math.abs(expected - corner[i]) <= LINEARITY)) return false;
  }
  return true;
}

/**
 * For each edge (three a triangle), the same edge in the next triangle where it may be a diagonal, else −1.
 * A diagonal is the longest edge of one of its triangles; other edges are the maker's own, and stay.
 */
function findDiagonals({ positions }: Surface): Int32Array {
  const count = positions.length / 3;
  const next = (edge: number) => (edge % 3 === 2 ? edge - 2 : edge + 1);
  const [points, pairs] = [new Rows(3), new Rows(2)];
  const [ids, owners] = [new Int32Array(count), new Int32Array(count)];
  const lengths = new Float32Array(count);
  const key = new Float64Array(3);
  for (let edge = 0; edge < count; edge++) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      key[axis] = positions[edge * 3 + axis];
      squared += (key[axis] - positions[next(edge) * 3 + axis]) ** 2;
    }
    ids[edge] = points.add(key);
    lengths[edge] = Math.sqrt(squared);
  }
  const isLongest = (edge: number) =>
    lengths[edge] >= Math.max(lengths[next(edge)], lengths[next(next(edge))]);
  const pairOf = (from: number, to: number) => {
    key[0] = ids[from];
    key[1] = ids[to];
    return key;
  };
  for (let edge = 0; edge < count; edge++) owners[pairs.add(pairOf(edge, next(edge)))] = edge;
  return ids.map((_, edge) => {
    const pair = pairs.find(pairOf(next(edge), edge));
    return pair >= 0 && (isLongest(edge) || isLongest(owners[pair])) ? owners[pair] : -1;
  });
}

/** Adds to a triangle's face the triangles across its diagonals, for as long as it stays flat and convex. */
function growFace(
  { corners, normal }: Face,
  source: Surface,
  triangle: number,
  diagonals: Int32Array,
  taken: Uint8Array,
) {
  const first = corners.slice();
  const isLinear = (corner: Corner) => continues(first[0], first[1], first[2], normal, corner);
  const turnsLeft = (a: Corner, b: Corner, c: Corner) => dot(areaNormal(a, b, c), normal) > -1e-6;
  const at = (place: number) => corners[(place + corners.length) % corners.length];
  const edges = [triangle * 3, triangle * 3 + 1, triangle * 3 + 2];
  for (let i = 0; i < corners.length && corners.length < MOST_CORNERS; i++) {
    const twin = diagonals[edges[i]];
    const other = Math.floor(twin / 3);
    if (twin < 0 || taken[other]) continue;
    const otherNormal = flatNormalOf(source, other);
    if (dot(otherNormal, normal) < 0.99) continue;
    const added = cornersOf(source, other, otherNormal);
    const tip = added[(twin + 2) % 3];
    if (!turnsLeft(at(i - 1), at(i), tip) || !turnsLeft(tip, at(i + 1), at(i + 2)) || !added.every(isLinear))
      continue;
    taken[other] = 1;
    corners.splice(i + 1, 0, tip);
    edges.splice(i--, 1, other * 3 + ((twin + 1) % 3), other * 3 + ((twin + 2) % 3));
  }
}

/** A surface's faces. Without `merge`, each triangle is one. Triangles with no area are left out. */
export function* facesOf(source: Surface, surface: number, merge: boolean): Generator<Face> {
  const count = source.positions.length / 9;
  const diagonals = merge ? findDiagonals(source) : undefined;
  const taken = new Uint8Array(count);
  for (let triangle = 0; triangle < count; triangle++) {
    if (taken[triangle]) continue;
    taken[triangle] = 1;
    const normal = flatNormalOf(source, triangle);
    if (!(lengthOf(normal) > 0)) continue;
    const face = { corners: cornersOf(source, triangle, normal), normal, surface };
    if (diagonals) growFace(face, source, triangle, diagonals, taken);
    yield face;
  }
}
