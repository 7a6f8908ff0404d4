/**
 * Narrows adjacency's rooms to what one eye sees of them, at a cost that is the same wherever it looks. A room can
 * be seen only through its own portals, and through each only where the room before it is seen. So every room
 * starts with the whole view, and each sweep over them cuts the rectangles down. It is safe to stop after any.
 */
import type { RoomGraph } from './graph.ts';
import { beginWalk, grow, lookThrough, narrowed } from './portals.ts';
import type { View, VisibleRooms } from './types.ts';
import { clearVisible, showRoom } from './visible.ts';

/** Rooms come nearest first, so one sweep settles all but loops, and a second settles most of those. */
const SWEEPS = 2;

/** The first `starts` rooms of `adjacent` are those that the eye is in. */
export function narrowRooms(
  graph: RoomGraph,
  view: View,
  adjacent: VisibleRooms,
  starts: number,
  out: VisibleRooms,
): void {
  const { exits, exitRooms } = graph;
  const { rects, shown } = out;
  const walk = beginWalk(graph, out);
  clearVisible(out, 'portal');
  for (let i = 0; i < adjacent.count; i++) showRoom(out, adjacent.rooms[i]);

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    out.count = starts;
    for (let i = starts; i < adjacent.count; i++) {
      const room = adjacent.rooms[i];
      shown[room] = 0;
      out.roomVisits++;
      for (let at = exits.offsets[room]; at < exits.offsets[room + 1]; at++) {
        const entry = exits.items[at] ^ 1;
        const before = exitRooms[entry];
        // Looking comes first, so that it is done whatever is seen.
        if (!lookThrough(graph, view, walk, out, entry, rects, before * 4) || !shown[before]) continue;
        grow(rects, room * 4, !shown[room], narrowed, 0);
        shown[room] = 1;
      }
      if (shown[room]) out.rooms[out.count++] = room;
    }
  }
}
