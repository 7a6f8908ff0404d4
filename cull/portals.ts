/**
 * Portal culling. Each portal narrows the screen rectangle through which the next room is seen. Every exit
 * keeps the rectangle that has come through it, and is followed again only when that grows, so loops end
 * with no depth limit and a room is found through each of its doors.
 */
import type { RoomGraph } from './graph.ts';
import { locateRooms, ROOM_TOLERANCE } from './locate.ts';
import { projectPortal } from './project.ts';
import type { View, VisibleRooms } from './types.ts';
import { clearVisible, cullFrustum, showRoom } from './visible.ts';

/** The working memory of a traversal. Entries count only where their stamp is this frame's. */
export interface Traversal {
  frame: number;
  projectedAt: Int32Array;
  portalRects: Int32Array;
  enteredAt: Int32Array;
  exitRects: Int32Array;
  /** A ring of the exits whose rectangles have grown. */
  queue: Int32Array;
  queued: Uint8Array;
  tail: number;
}

const traversals = new WeakMap<VisibleRooms, Traversal>();

/** What the last `cullPortals` into `out` did at each portal, for drawing it. */
export const lastTraversal = (out: VisibleRooms): Traversal | undefined => traversals.get(out);

function createTraversal(portals: number): Traversal {
  return {
    frame: 0,
    projectedAt: new Int32Array(portals),
    portalRects: new Int32Array(portals * 4),
    enteredAt: new Int32Array(portals * 2),
    exitRects: new Int32Array(portals * 8),
    queue: new Int32Array(portals * 2 + 1),
    queued: new Uint8Array(portals * 2),
    tail: 0,
  };
}

/** The scratch space that belongs to `out`, with no portal yet projected. */
export function beginWalk(graph: RoomGraph, out: VisibleRooms): Traversal {
  let walk = traversals.get(out);
  if (!walk) {
    walk = createTraversal(graph.portals.length);
    traversals.set(out, walk);
  }
  walk.frame = (walk.frame % 0x3fffffff) + 1;
  walk.tail = 0;
  return walk;
}

/** Finds the rooms that `view` sees through open portals. With the eye in no room, it culls by frustum. */
export function cullPortals(graph: RoomGraph, view: View, out: VisibleRooms): void {
  clearVisible(out, 'portal');
  const starts = locateRooms(graph, view.eye, out.rooms);
  for (let i = 0; i < starts; i++) showRoom(out, out.rooms[i]);
  if (starts) walkPortals(graph, view, out);
  else cullFrustum(graph, view, out);
}

/** Adds all that is seen from the rooms that `out` holds, each through its rectangle. */
export function walkPortals(graph: RoomGraph, view: View, out: VisibleRooms): void {
  const starts = out.count;
  const walk = beginWalk(graph, out);
  for (let i = 0; i < starts; i++) lookAround(graph, view, walk, out, out.rooms[i], -1);
  const { queue, queued, exitRects } = walk;
  for (let head = 0; head !== walk.tail; head = (head + 1) % queue.length) {
    const exit = queue[head];
    const room = graph.exitRooms[exit ^ 1];
    queued[exit] = 0;
    if (!out.shown[room]) out.rooms[out.count++] = room;
    grow(out.rects, room * 4, !out.shown[room], exitRects, exit * 4);
    out.shown[room] = 1;
    lookAround(graph, view, walk, out, room, isHub(graph, room) ? -1 : exit);
  }
}

/**
 * A room with more exits than this, such as the open air around a building, would cost their square. So all
 * ways into it share the rectangle of its first.
 */
const HUB_EXITS = 32;

const isHub = ({ exits: { offsets } }: RoomGraph, room: number): boolean =>
  offsets[room + 1] - offsets[room] > HUB_EXITS;

/** What `lookThrough` last found. */
export const narrowed = new Int32Array(4);

/** Returns whether any of an exit shows in the rectangle at `parent[parentAt]`, and puts that part in `narrowed`. */
export function lookThrough(
  graph: RoomGraph,
  view: View,
  { frame, projectedAt, portalRects }: Traversal,
  out: VisibleRooms,
  exit: number,
  parent: Int32Array,
  parentAt: number,
): boolean {
  const { portalPlanes: planes } = graph;
  const { eye } = view;
  const portal = exit >> 1;
  const p = portal * 4;
  if (graph.shut[portal]) return false;
  // A line leaves through this exit only from an eye on the near side of it.
  const side = planes[p] * eye[0] + planes[p + 1] * eye[1] + planes[p + 2] * eye[2] + planes[p + 3];
  if ((exit & 1 ? -side : side) < -ROOM_TOLERANCE && !graph.twoWay[portal]) return false;

  out.portalVisits++;
  if (projectedAt[portal] !== frame) projectPortal(graph, portal, view, portalRects, p);
  projectedAt[portal] = frame;
  for (let k = 0; k < 2; k++) {
    narrowed[k] = Math.max(portalRects[p + k], parent[parentAt + k]);
    narrowed[k + 2] = Math.min(portalRects[p + k + 2], parent[parentAt + k + 2]);
  }
  return narrowed[0] < narrowed[2] && narrowed[1] < narrowed[3];
}

/** Tries each exit of a room, which is seen through `entry`, or through the room's own rectangle when that is −1. */
function lookAround(
  graph: RoomGraph,
  view: View,
  walk: Traversal,
  out: VisibleRooms,
  room: number,
  entry: number,
): void {
  const { exits } = graph;
  const { frame, exitRects } = walk;
  const parent = entry < 0 ? out.rects : exitRects;
  const parentAt = (entry < 0 ? room : entry) * 4;
  out.roomVisits++;

  for (let i = exits.offsets[room]; i < exits.offsets[room + 1]; i++) {
    const exit = exits.items[i];
    // A straight line crosses a flat portal once.
    if (exit >> 1 === entry >> 1 || !lookThrough(graph, view, walk, out, exit, parent, parentAt)) continue;

    const beyond = graph.exitRooms[exit ^ 1];
    const way = isHub(graph, beyond) ? exits.items[exits.offsets[beyond]] ^ 1 : exit;
    const grew = grow(exitRects, way * 4, walk.enteredAt[way] !== frame, narrowed, 0);
    walk.enteredAt[way] = frame;
    if (!grew || walk.queued[way]) continue;
    walk.queued[way] = 1;
    walk.queue[walk.tail] = way;
    walk.tail = (walk.tail + 1) % walk.queue.length;
  }
}

/** Widens a rectangle to hold another, or replaces a stale one. Returns whether it changed. */
export function grow(
  rects: Int32Array,
  at: number,
  stale: boolean,
  other: Int32Array,
  otherAt: number,
): boolean {
  let grew = false;
  for (let k = 0; k < 4; k++) {
    const side = other[otherAt + k];
    if (stale || (k < 2 ? side < rects[at + k] : side > rects[at + k])) {
      rects[at + k] = side;
      grew = true;
    }
  }
  return grew;
}
