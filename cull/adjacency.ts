/**
 * Adjacency culling: breadth-first through open portals, wherever the player looks. The result holds until
 * the start rooms change or a door moves.
 */
import type { RoomGraph } from './graph.ts';
import type { VisibleRooms } from './types.ts';
import { clearVisible, showRoom } from './visible.ts';

/** While an `'auto'` walk runs, `shown` holds this for rooms in sight that it has not yet reached. */
const IN_SIGHT = 2;

/**
 * Shows the first `startCount` rooms of `starts` (from `locateRooms`), and those up to `depth` portals away.
 * With `'auto'` it walks any distance, but only among the start rooms' sightlines, and loses no room.
 */
export function cullAdjacent(
  graph: RoomGraph,
  starts: ArrayLike<number>,
  startCount: number,
  depth: number | 'auto',
  out: VisibleRooms,
): void {
  const { exits, exitRooms, shut } = graph;
  const { shown, rooms } = out;
  // With no sightlines, 'auto' can only be safe by walking everywhere.
  const sighted = depth === 'auto' && graph.sightlines !== undefined;
  clearVisible(out, 'adjacency');
  for (let i = 0; i < startCount; i++) showRoom(out, starts[i]);
  const startRooms = out.count;
  if (sighted) relabelSightlines(graph, out, startRooms, 0, IN_SIGHT);

  let next = 0;
  for (let ring = 0; next < out.count && (depth === 'auto' || ring < depth); ring++) {
    for (const ringEnd = out.count; next < ringEnd; next++) {
      for (let i = exits.offsets[rooms[next]]; i < exits.offsets[rooms[next] + 1]; i++) {
        const exit = exits.items[i];
        const beyond = exitRooms[exit ^ 1];
        out.portalVisits++;
        if (shut[exit >> 1] || shown[beyond] !== (sighted ? IN_SIGHT : 0)) continue;
        shown[beyond] = 0;
        showRoom(out, beyond);
      }
    }
  }
  if (sighted) relabelSightlines(graph, out, startRooms, IN_SIGHT, 0);
  out.roomVisits = out.count;
}

function relabelSightlines(
  graph: RoomGraph,
  out: VisibleRooms,
  starts: number,
  from: number,
  to: number,
): void {
  if (!graph.sightlines) return;
  const { offsets, items } = graph.sightlines;
  for (let s = 0; s < starts; s++) {
    for (let i = offsets[out.rooms[s]]; i < offsets[out.rooms[s] + 1]; i++) {
      if (out.shown[items[i]] === from) out.shown[items[i]] = to;
    }
  }
}
