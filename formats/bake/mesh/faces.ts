/**
 * Triangles back into the flat convex faces that the maker drew. Cutting a whole face gives a neat grid;
 * cutting its triangles would add a vertex wherever the grid crosses a diagonal.
 */

import {
  areaNormal,
  distance,
  dot,
  lengthOf,
  minus,
  triangleAt,
  tripleAt,
  unit,
} from '../../geometry/vector.ts';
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

export function cornerAt(numbers: Float64Array, at: number): Corner {
  const corner: Corner = new Array(CORNER.width);
  for (let i = 0; i < CORNER.width; i++) corner[i] = numbers[at + i];
  return corner;
}

export function mixCorners(from: Corner, to: Corner, share: number): Corner {
  const corner = from.slice();
  for (let i = 0; i < CORNER.skin; i++) corner[i] += (to[i] - from[i]) * share;
  return corner;
}

function triangleOf(source: Surface, triangle: number, surface: number): Face {
  const { positions, normals, uvs, colors, skin, material } = source;
  const points = triangleAt(positions, triangle * 9);
  const normal = unit(areaNormal(...points));
  const word = (at: number) => (skin ? new DataView(skin.buffer, skin.byteOffset).getUint32(at, true) : 0);
  const corners = points.map(([x, y, z], i) => {
    const at = triangle * 3 + i;
    const given = normals ? unit(tripleAt(normals, at * 3)) : normal;
    // A normal that is missing, or that points behind its triangle, would light the wrong side.
    const [nx, ny, nz] = dot(given, normal) > 0 ? given : normal;
    const [red, green, blue] = colors
      ? tripleAt(colors, at * 3).map((value) => Math.max(0, value || 0))
      : [1, 1, 1];
    const u = uvs?.[at * 2] || 0;
    const v = uvs?.[at * 2 + 1] || 0;
    return [x, y, z, nx, ny, nz, u, v, red, green, blue, word(at * 8), word(at * 8 + 4), material];
  });
  return { corners, normal, surface };
}

/** Whether a corner is what the face's first triangle would give there, if carried on. */
function continues([a, b, c]: Corner[], normal: Vec3, corner: Corner): boolean {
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
  const points = new Rows(3);
  const ids = new Int32Array(positions.length / 3).map((_, at) => points.add(tripleAt(positions, at * 3)));
  const next = (edge: number) => (edge % 3 === 2 ? edge - 2 : edge + 1);
  const lengths = new Float32Array(ids.length).map((_, edge) =>
    distance(tripleAt(positions, edge * 3), tripleAt(positions, next(edge) * 3)),
  );
  const isLongest = (edge: number) =>
    lengths[edge] >= Math.max(lengths[next(edge)], lengths[next(next(edge))]);

  const pairs = new Rows(2);
  const owners = new Int32Array(ids.length);
  for (let edge = 0; edge < ids.length; edge++) owners[pairs.add([ids[edge], ids[next(edge)]])] = edge;
  return ids.map((id, edge) => {
    const pair = pairs.find([ids[next(edge)], id]);
    return pair >= 0 && (isLongest(edge) || isLongest(owners[pair])) ? owners[pair] : -1;
  });
}

function* facesOfSurface(source: Surface, surface: number, merge: boolean): Generator<Face> {
  const count = source.positions.length / 9;
  const diagonals = merge ? findDiagonals(source) : undefined;
  const taken = new Uint8Array(count);
  for (let triangle = 0; triangle < count; triangle++) {
    if (taken[triangle]) continue;
    taken[triangle] = 1;
    const face = triangleOf(source, triangle, surface);
    const { corners, normal } = face;
    if (!(lengthOf(normal) > 0)) continue;
    const first = corners.slice();
    const turnsLeft = (a: Corner, b: Corner, c: Corner) => dot(areaNormal(a, b, c), normal) > -1e-6;
    const edges = [triangle * 3, triangle * 3 + 1, triangle * 3 + 2];
    for (let i = 0; diagonals && i < corners.length && corners.length < MOST_CORNERS; i++) {
      const twin = diagonals[edges[i]];
      const other = Math.floor(twin / 3);
      if (twin < 0 || taken[other]) continue;
      const added = triangleOf(source, other, surface);
      const tip = added.corners[(twin + 2) % 3];
      const around = (step: number) => corners[(i + step + corners.length) % corners.length];
      if (dot(added.normal, normal) < 0.99 || !added.corners.every((c) => continues(first, normal, c)))
        continue;
      if (!turnsLeft(around(-1), around(0), tip) || !turnsLeft(tip, around(1), around(2))) continue;
      taken[other] = 1;
      corners.splice(i + 1, 0, tip);
      edges.splice(i--, 1, other * 3 + ((twin + 1) % 3), other * 3 + ((twin + 2) % 3));
    }
    yield face;
  }
}

/** Without `merge`, each triangle is a face. Triangles with no area are left out. */
export function* facesOf(surfaces: Surface[], merge: boolean): Generator<Face> {
  for (const [index, surface] of surfaces.entries()) yield* facesOfSurface(surface, index, merge);
}
