/** The set of visible rooms, and the two strategies that need no portals. */
import { boxesInPlanes } from './box-index.ts';
import type { RoomGraph } from './graph.ts';
import { createPlanes, setViewPlanes, WHOLE_VIEW } from './planes.ts';
import type { View, VisibleRooms } from './types.ts';

/** Makes the result that the culling functions fill. Keep one for each camera. */
export function createVisibleRooms({ rooms }: RoomGraph): VisibleRooms {
  return {
    count: 0,
    rooms: new Int32Array(rooms.length),
    shown: new Uint8Array(rooms.length),
    rects: new Int32Array(rooms.length * 4),
    strategy: 'none',
    roomVisits: 0,
    portalVisits: 0,
  };
}

/** Empties the set, at the cost of its size and not the level's. */
export function clearVisible(out: VisibleRooms, strategy: VisibleRooms['strategy']): void {
  for (let i = 0; i < out.count; i++) out.shown[out.rooms[i]] = 0;
  out.count = out.roomVisits = out.portalVisits = 0;
  out.strategy = strategy;
}

/** Adds a room, seen through the whole view. */
export function showRoom(out: VisibleRooms, room: number): void {
  if (!out.shown[room]) out.rooms[out.count++] = room;
  out.shown[room] = 1;
  out.rects[room * 4] = out.rects[room * 4 + 1] = 0;
  out.rects[room * 4 + 2] = out.rects[room * 4 + 3] = WHOLE_VIEW;
}

export function showAllRooms(graph: RoomGraph, out: VisibleRooms): void {
  clearVisible(out, 'none');
  for (let room = 0; room < graph.rooms.length; room++) showRoom(out, room);
}

const planes = createPlanes();

/** Frustum culling of whole rooms, for cameras above or outside the level. Doors make no difference. */
export function cullFrustum(graph: RoomGraph, view: View, out: VisibleRooms): void {
  clearVisible(out, 'frustum');
  setViewPlanes(view, planes);
  out.roomVisits = boxesInPlanes(graph.contentsIndex, planes, out.rooms);
  for (let i = 0; i < out.roomVisits; i++) showRoom(out, out.rooms[i]);
}
