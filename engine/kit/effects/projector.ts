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
import { type Body, cross, type Game, normalize, toWorld } from '../../core/index.ts';
import { addPiece, buildPatch, type Patch, type Projection } from './patch.ts';

/** The cosine of the steepest slant that takes the picture. Beyond it, a texel would be smeared into a streak. */
const LEAST_FACING = 0.3;

/** A triangle, along the box's axes. */
const corners = new Float64Array(9);
const point = vector();
const edge = vector();
const box = new Float64Array(6);
let rooms = new Int32Array(0);
/** For each cluster, the last projection that visited it, since a cluster may be in several rooms. */
let visits = new Int32Array(0);
let visit = 0;

function projectTriangles(
  projection: Projection,
  { vertices, indices, materials }: Geometry,
  first: number,
  end: number,
  thing?: Body,
): void {
  const { center, axes } = projection;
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
    const faces = doubleSided || point[2] < 0 === mirrored;
    if (faces && Math.abs(point[2]) >= LEAST_FACING) addPiece(corners, point, projection);
  }
}

function projectLevel(projection: Projection, { pack: { level }, level: { graph } }: Game): void {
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
      if (touches) projectTriangles(projection, level, first, first + clusters[at + CLUSTER.indexCount]);
    }
  }
}

/** Fills a patch from the triangles of a thing, of the level, or of both. */
export function project(patch: Patch, projection: Projection, thing?: Body, levelOf?: Game): void {
  if (levelOf) projectLevel(projection, levelOf);
  if (thing?.geometry) projectTriangles(projection, thing.geometry, 0, thing.geometry.indices.length, thing);
  buildPatch(patch, projection);
}
