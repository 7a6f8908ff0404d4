/** Refuses a join in which the rooms of two pieces would share space. */
import { boxesTouching, buildBoxIndex } from '../../../cull/box-index.ts';
import { listAt } from '../../../cull/lists.ts';
import { InputError } from '../error.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE, VERTEX_BYTES } from '../layout.ts';
import type { Piece } from './plan.ts';

/** Each room gives up this much on every side, in metres, since boxes often reach into their walls. */
const ALLOWANCE = 0.1;

export function refuseOverlaps(pieces: readonly Piece[]): void {
  const rooms = pieces.flatMap((piece) => piece.level.rooms.map((room, index) => ({ piece, room, index })));
  const boxes = Float64Array.from(
    rooms.flatMap(({ room }) => [
      ...room.min.map((n) => n + ALLOWANCE),
      ...room.max.map((n) => n - ALLOWANCE),
    ]),
  );
  const index = buildBoxIndex(boxes);
  const touched = new Int32Array(rooms.length);
  const boxOf = (room: number): Float64Array => boxes.subarray(room * 6, room * 6 + 6);

  rooms.forEach((later, i) => {
    if (later.piece === pieces[0]) return;
    for (const j of touched.subarray(0, boxesTouching(index, boxOf(i), touched))) {
      const earlier = rooms[j];
      if (j > i || earlier.piece === later.piece) continue;
      const shared = boxOf(i).map((side, a) => (a < 3 ? Math.max : Math.min)(side, boxOf(j)[a]));
      if ([0, 1, 2].some((a) => shared[a] >= shared[a + 3])) continue;
      if (![later, earlier].every(({ piece, index }) => occupies(piece, index, shared))) continue;
      throw new InputError(
        later.piece.file,
        `room "${later.room.name}" would cut into room "${earlier.piece.prefix}${earlier.room.name}" of ` +
          `${earlier.piece.file}. Attach it at another socket, or make it smaller.`,
      );
    }
  });
}

/**
 * A marked room occupies all of its box. A found room's box may take in solid ground or the void outside,
 * so it counts only where it has triangles.
 */
function occupies({ level }: Piece, room: number, box: Float64Array): boolean {
  if (level.rooms[room].nests !== false) return true;
  const words = new Int32Array(level.vertices.buffer);
  // Reach up and down to the ceiling and floor, which lie on the faces of a box that has been shrunk.
  const reach = box.map(
    (side, a) => (side + (a < 3 ? -ALLOWANCE : ALLOWANCE) * (a % 3 === 1 ? 2 : 0)) * UNITS_PER_METRE,
  );
  return listAt(level.buckets, room).some((cluster) => {
    const first = level.clusters[cluster * CLUSTER_WORDS + CLUSTER.firstIndex];
    const end = first + level.clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount];
    for (let i = first; i < end; i += 3) {
      const touches = [0, 1, 2].every((a) => {
        const places = [0, 1, 2].map((k) => words[(level.indices[i + k] * VERTEX_BYTES) / 4 + a]);
        return Math.min(...places) < reach[a + 3] && Math.max(...places) > reach[a];
      });
      if (touches) return true;
    }
    return false;
  });
}
