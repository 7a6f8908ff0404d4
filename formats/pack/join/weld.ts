/**
 * Closes the rim of a seam. The baker ties every vertex on a socket's rim to the socket's corners, with
 * triangles of no area, so two sides are watertight as soon as their corners are the same integers.
 */
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE, VERTEX_BYTES } from '../layout.ts';
import { SEAM_TOLERANCE, type Seam } from './plan.ts';

/** Moves the later side's corners onto the earlier's, where rounding left them apart. */
export function weldCorners([earlier, later]: Seam): void {
  const inUnits = (corner: number[]): number[] =>
    corner.map((metres) => Math.round(metres * UNITS_PER_METRE));
  const goals = earlier.socket.corners.map(inUnits);
  const near = Math.ceil(SEAM_TOLERANCE * UNITS_PER_METRE) + 1;
  const { vertices, indices, clusters } = later.piece.level;
  const words = new Int32Array(vertices.buffer);

  const own = new Set(later.socket.corners.map((corner) => String(inUnits(corner))));

  for (const goal of goals.filter((corner) => !own.has(String(corner)))) {
    for (let at = 0; at < clusters.length; at += CLUSTER_WORDS) {
      if (goal.some((value, a) => value < clusters[at + a] - near || value > clusters[at + a + 3] + near))
        continue;
      const first = clusters[at + CLUSTER.firstIndex];
      for (const vertex of indices.subarray(first, first + clusters[at + CLUSTER.indexCount])) {
        const position = (vertex * VERTEX_BYTES) / 4;
        if (goal.some((value, a) => Math.abs(value - words[position + a]) > near)) continue;
        words.set(goal, position);
        goal.forEach((value, a) => {
          clusters[at + a] = Math.min(clusters[at + a], value);
          clusters[at + a + 3] = Math.max(clusters[at + a + 3], value);
        });
      }
    }
  }
}
