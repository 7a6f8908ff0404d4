/**
 * Projects a square picture onto the triangles that are drawn, cut to its box. So a decal or a shadow stops at an
 * edge, folds down a stair, and snaps as the surface under it does. It makes no garbage once its arrays have grown.
 */
import { roomsTouching } from '../../../cull/index.ts';
import { vector } from '../../../formats/geometry/in-place.ts';
import {
  CLUSTER,
  CLUSTER_WORDS,
  UNITS_PER_METRE,
  VERTEX,
  VERTEX_BYTES,
} from '../../../formats/pack/layout.ts';
import type { Geometry } from '../../../formats/pack/types.ts';
import { type Body, cross, type Game, normalize, toWorld, type Vec3 } from '../../core/index.ts';

/** A box in the world. Its axes are unit vectors: the picture's right, its top, and out of the surface. */
export interface Projection {
  center: Vec3;
  axes: [right: Vec3, up: Vec3, out: Vec3];
  /** Metres from the center to each side, along each axis. */
  reach: Vec3;
}

/** For `createModel`. The arrays are longer than `triangles` needs. */
export interface Patch {
  positions: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
  triangles: number;
}

/** The cosine of the steepest slant that takes the picture. Beyond it, a texel would be smeared into a streak. */
const LEAST_FACING = 0.3;

export const createPatch = (capacity = 0): Patch => ({
  positions: new Float32Array(capacity * 9),
  uvs: new Float32Array(capacity * 6),
  indices: Uint32Array.from({ length: capacity * 3 }, (_, i) => i),
  triangles: 0,
});

/** A polygon's corners along the box's axes. Six cuts add at most six to a triangle's three. */
let corners = new Float64Array(27);
let spare = new Float64Array(27);
const point = vector();
const edge = vector();
const box = new Float64Array(6);
let rooms = new Int32Array(0);
/** For each cluster, the last projection that visited it, since a cluster may be in several rooms. */
let visits = new Int32Array(0);
let visit = 0;

/** Cuts `corners` to one side of the box, and returns how many are left. */
function cut(count: number, reach: Vec3, axis: number, way: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    const from = corners[i * 3 + axis] * way - reach[axis];
    const to = corners[next * 3 + axis] * way - reach[axis];
    for (let a = 0; from <= 0 && a < 3; a++) spare[kept++] = corners[i * 3 + a];
    for (let a = 0; from * to < 0 && a < 3; a++)
      spare[kept++] =
        corners[i * 3 + a] + ((corners[next * 3 + a] - corners[i * 3 + a]) * from) / (from - to);
  }
  const cutCorners = spare;
  spare = corners;
  corners = cutCorners;
  return kept / 3;
}

/** Adds the polygon in `corners`, as a fan. */
function addPolygon(
  patch: Patch,
  { center, axes, reach }: Projection,
  count: number,
  reversed: boolean,
): void {
  if ((patch.triangles + count) * 3 > patch.indices.length) {
    const larger = createPatch((patch.triangles + count) * 2);
    larger.positions.set(patch.positions);
    larger.uvs.set(patch.uvs);
    Object.assign(patch, larger, { triangles: patch.triangles });
  }
  for (let i = 2; i < count; i++, patch.triangles++) {
    for (let corner = 0; corner < 3; corner++) {
      const at = corner && (reversed ? i + 1 - corner : i - 2 + corner) * 3;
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

function projectTriangles(
  patch: Patch,
  projection: Projection,
  { vertices, indices, materials }: Geometry,
  first: number,
  end: number,
  thing?: Body,
): void {
  const { center, axes, reach } = projection;
  const mirrored = !!thing && thing.scale[0] * thing.scale[1] * thing.scale[2] < 0;
  for (let i = first; i < end; i += 3) {
    const named = indices[i] * VERTEX_BYTES + VERTEX.material;
    const { blend, sky, doubleSided } = materials[vertices[named] | (vertices[named + 1] << 8)];
    if (blend !== undefined || sky) continue;
    for (let corner = 0; corner < 3; corner++) {
      for (let a = 0, at = indices[i + corner] * VERTEX_BYTES; a < 3; a++, at += 4) {
        const units =
          vertices[at] | (vertices[at + 1] << 8) | (vertices[at + 2] << 16) | (vertices[at + 3] << 24);
        point[a] = units / UNITS_PER_METRE;
      }
      if (thing) toWorld(point, thing);
      for (let a = 0; a < 3; a++) point[a] -= center[a];
      for (let a = 0; a < 3; a++)
        corners[corner * 3 + a] = point[0] * axes[a][0] + point[1] * axes[a][1] + point[2] * axes[a][2];
    }
    for (let a = 0; a < 3; a++) {
      point[a] = corners[3 + a] - corners[a];
      edge[a] = corners[6 + a] - corners[a];
    }
    if (!normalize(cross(point, point, edge))) continue;
    const reversed = point[2] < 0;
    if (Math.abs(point[2]) < LEAST_FACING || (reversed !== mirrored && !doubleSided)) continue;
    let count = 3;
    for (let side = 0; count > 2 && side < 6; side++) count = cut(count, reach, side >> 1, side & 1 ? 1 : -1);
    if (count > 2) addPolygon(patch, projection, count, reversed);
  }
}

function projectLevel(
  patch: Patch,
  projection: Projection,
  { pack: { level }, level: { graph } }: Game,
): void {
  if (!level) return;
  const { center, axes, reach } = projection;
  const { clusters, buckets } = level;
  for (let a = 0; a < 3; a++) {
    let half = 0;
    for (let axis = 0; axis < 3; axis++) half += Math.abs(axes[axis][a]) * reach[axis];
    box[a] = center[a] - half;
    box[3 + a] = center[a] + half;
  }
  if (rooms.length <= level.rooms.length) rooms = new Int32Array(level.rooms.length + 1);
  if (visits.length * CLUSTER_WORDS < clusters.length)
    visits = new Int32Array(clusters.length / CLUSTER_WORDS);
  const count = roomsTouching(graph, box, rooms);
  // The catch-all.
  rooms[count] = level.rooms.length;
  visit++;
  for (let r = 0; r <= count; r++) {
    for (let i = buckets.offsets[rooms[r]]; i < buckets.offsets[rooms[r] + 1]; i++) {
      const at = buckets.items[i] * CLUSTER_WORDS;
      let touches = visits[buckets.items[i]] !== visit;
      visits[buckets.items[i]] = visit;
      for (let a = 0; touches && a < 3; a++)
        touches =
          clusters[at + a] <= box[3 + a] * UNITS_PER_METRE &&
          clusters[at + 3 + a] >= box[a] * UNITS_PER_METRE;
      const first = clusters[at + CLUSTER.firstIndex];
      if (touches)
        projectTriangles(patch, projection, level, first, first + clusters[at + CLUSTER.indexCount]);
    }
  }
}

/** Adds to a patch, in the world's space: from a thing's triangles, or with none from the level's. */
export function project(patch: Patch, projection: Projection, game: Game, thing?: Body): void {
  if (!thing) projectLevel(patch, projection, game);
  else if (thing.geometry)
    projectTriangles(patch, projection, thing.geometry, 0, thing.geometry.indices.length, thing);
}

/** Adds the whole picture, flat through the center: for a surface that is solid and has no triangles, as a prop's. */
export function projectFlat(patch: Patch, projection: Projection): void {
  for (let corner = 0; corner < 4; corner++) {
    corners[corner * 3] = projection.reach[0] * (corner % 3 ? 1 : -1);
    corners[corner * 3 + 1] = projection.reach[1] * (corner < 2 ? -1 : 1);
    corners[corner * 3 + 2] = 0;
  }
  addPolygon(patch, projection, 4, false);
}
