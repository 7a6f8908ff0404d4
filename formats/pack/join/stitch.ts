/**
 * Closes the rim of a seam. The two sides were subdivided apart, so each has vertices along the rim that
 * the other lacks, and snapping would open those T-junctions into cracks. Each side gets the other's.
 */
import { polygonPlane } from '../../../cull/graph.ts';
import type { Vec3 } from '../../../cull/index.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../layout.ts';
import type { Level } from '../types.ts';
import { boxAround } from './motion.ts';
import { SEAM_TOLERANCE, type Seam } from './plan.ts';

/** In units. */
const NEAR = SEAM_TOLERANCE * UNITS_PER_METRE;
const STRIDE = VERTEX_BYTES / 4;

/** Rewrites the vertices, indices and clusters of both pieces' levels, which are the join's own copies. */
export function stitch([earlier, later]: Seam): void {
  const corners = earlier.socket.corners.map((corner) => corner.map((n) => n * UNITS_PER_METRE) as Vec3);
  const sides = [earlier, later].map(({ piece: { level } }) => ({
    level,
    clusters: clustersNear(level, corners),
  }));
  const points: Vec3[] = [];
  for (const { level, clusters } of sides) gatherRim(level, clusters, corners, points);
  for (const { level, clusters } of sides) splitEdges(level, clusters, corners, points);
}

function clustersNear({ clusters }: Level, corners: Vec3[]): Set<number> {
  const { min, max } = boxAround(corners);
  const near = new Set<number>();
  for (let at = 0; at < clusters.length; at += CLUSTER_WORDS) {
    if (min.every((low, a) => clusters[at + a] <= max[a] + NEAR && clusters[at + a + 3] >= low - NEAR))
      near.add(at);
  }
  return near;
}

function indicesOf({ indices, clusters }: Level, at: number): Uint32Array {
  const first = clusters[at + CLUSTER.firstIndex];
  return indices.subarray(first, first + clusters[at + CLUSTER.indexCount]);
}

const distance = (p: Vec3, q: Vec3): number => Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);

/** How far along a segment a point lies, from 0 to 1, or −1 when it is not on it. */
function along(point: Vec3, from: Vec3, to: Vec3): number {
  const [x, y, z] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const dot = (point[0] - from[0]) * x + (point[1] - from[1]) * y + (point[2] - from[2]) * z;
  const t = Math.max(0, Math.min(1, dot / (x * x + y * y + z * z || 1)));
  return distance(point, [from[0] + t * x, from[1] + t * y, from[2] + t * z]) <= NEAR ? t : -1;
}

/** Makes a test of whether the vertex at a word offset lies in the socket's plane. */
function planeTest(corners: Vec3[]): (words: Int32Array, at: number) => boolean {
  const { normal, centre } = polygonPlane(corners);
  const [x, y, z] = normal;
  const offset = x * centre[0] + y * centre[1] + z * centre[2];
  return (words, at) => Math.abs(x * words[at] + y * words[at + 1] + z * words[at + 2] - offset) <= NEAR;
}

/** Adds a side's vertices on the rim to `points`. One that nearly meets an earlier point is moved onto it. */
function gatherRim(level: Level, clusters: Set<number>, corners: Vec3[], points: Vec3[]): void {
  const words = new Int32Array(level.vertices.buffer);
  const inPlane = planeTest(corners);
  for (const cluster of clusters) {
    for (const vertex of indicesOf(level, cluster)) {
      const at = vertex * STRIDE;
      if (!inPlane(words, at)) continue;
      const point: Vec3 = [words[at], words[at + 1], words[at + 2]];
      if (!corners.some((from, i) => along(point, from, corners[(i + 1) % corners.length]) >= 0)) continue;
      const twin = points.find((other) => distance(point, other) <= NEAR);
      if (!twin) points.push(point);
      else words.set(twin, at);
    }
  }
}

function splitEdges(level: Level, near: Set<number>, corners: Vec3[], points: Vec3[]): void {
  const inPlane = planeTest(corners);
  let words = new Int32Array(level.vertices.buffer);
  const placeOf = (vertex: number): Vec3 => [
    words[vertex * STRIDE],
    words[vertex * STRIDE + 1],
    words[vertex * STRIDE + 2],
  ];
  let vertexCount = words.length / STRIDE;

  /** Each split spends a point, so the recursion ends even on slivers that lie along the rim. */
  const emit = (triangle: number[], left: Vec3[], out: number[]): void => {
    for (let edge = 0; edge < 3; edge++) {
      const a = triangle[edge];
      const b = triangle[(edge + 1) % 3];
      if (!inPlane(words, a * STRIDE) || !inPlane(words, b * STRIDE)) continue;
      const [from, to] = [placeOf(a), placeOf(b)];
      const point = left.find(
        (p) => along(p, from, to) >= 0 && Math.min(distance(p, from), distance(p, to)) > NEAR,
      );
      if (!point) continue;
      if (vertexCount * STRIDE === words.length) {
        const grown = new Int32Array(words.length + 64 * STRIDE);
        grown.set(words);
        words = grown;
      }
      const middle = vertexCount++;
      mixVertices(words, a, b, along(point, from, to), middle);
      words.set(point, middle * STRIDE);
      const rest = left.filter((p) => p !== point);
      emit([a, middle, triangle[(edge + 2) % 3]], rest, out);
      emit([middle, b, triangle[(edge + 2) % 3]], rest, out);
      return;
    }
    out.push(...triangle);
  };

  const { clusters } = level;
  const runs: ArrayLike<number>[] = [];
  for (let at = 0; at < clusters.length; at += CLUSTER_WORDS) {
    const old = indicesOf(level, at);
    const split: number[] = [];
    if (near.has(at))
      for (let i = 0; i < old.length; i += 3) emit([old[i], old[i + 1], old[i + 2]], points, split);
    runs.push(near.has(at) ? split : old);
  }
  level.vertices = new Uint8Array(words.buffer.slice(0, vertexCount * VERTEX_BYTES));
  level.indices = new Uint32Array(runs.reduce((sum, run) => sum + run.length, 0));
  let first = 0;
  runs.forEach((run, cluster) => {
    const at = cluster * CLUSTER_WORDS;
    level.indices.set(run, first);
    clusters[at + CLUSTER.firstIndex] = first;
    clusters[at + CLUSTER.indexCount] = run.length;
    first += run.length;
    // Its rim vertices may have moved.
    for (let side = 0; side < 6 && near.has(at); side++)
      clusters[at + side] += Math.ceil(NEAR) * (side < 3 ? -1 : 1);
  });
}

/** Writes vertex `out`, a share `t` of the way from `a` to `b` in UV and colour. */
function mixVertices(words: Int32Array, a: number, b: number, t: number, out: number): void {
  words.copyWithin(out * STRIDE, a * STRIDE, (a + 1) * STRIDE);
  const floats = new Float32Array(words.buffer);
  const bytes = new Uint8Array(words.buffer);
  for (let k = VERTEX.uv / 4; k < VERTEX.front / 4; k++) {
    floats[out * STRIDE + k] += t * (floats[b * STRIDE + k] - floats[a * STRIDE + k]);
  }
  for (let k = VERTEX.front; k < VERTEX.material; k++) {
    bytes[out * VERTEX_BYTES + k] += Math.round(
      t * (bytes[b * VERTEX_BYTES + k] - bytes[a * VERTEX_BYTES + k]),
    );
  }
}
