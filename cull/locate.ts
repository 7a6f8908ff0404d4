/**
 * Which rooms hold a point or touch a box. Rooms may overlap, so there can be several. Where boxes nest,
 * the outer room counts only near the inner one's faces.
 */
import { boxesTouching } from './box-index.ts';
import type { RoomGraph } from './graph.ts';

/** How far outside a room an eye still counts as in it, in metres. It covers a camera's near plane. */
export const ROOM_TOLERANCE = 0.05;

const query = new Float64Array(6);

/** Writes the rooms that hold `point` to `out`, which has space for every room, and returns how many. */
export function locateRooms(graph: RoomGraph, point: ArrayLike<number>, out: Int32Array): number {
  for (let a = 0; a < 3; a++) {
    query[a] = point[a] - ROOM_TOLERANCE;
    query[a + 3] = point[a] + ROOM_TOLERANCE;
  }
  return roomsTouchingQuery(graph, out);
}

/** As `locateRooms`, for a box given as min x, y, z, max x, y, z. */
export function roomsTouching(graph: RoomGraph, box: ArrayLike<number>, out: Int32Array): number {
  for (let a = 0; a < 6; a++) query[a] = box[a] + (a < 3 ? -ROOM_TOLERANCE : ROOM_TOLERANCE);
  return roomsTouchingQuery(graph, out);
}

function roomsTouchingQuery(graph: RoomGraph, out: Int32Array): number {
  const { boxes, rooms } = graph;
  const touched = boxesTouching(graph.boxIndex, query, out);
  let count = 0;
  for (let i = 0; i < touched; i++) if (withinPlanes(graph, out[i])) out[count++] = out[i];

  for (let i = 0; i < count; i++) {
    const inner = out[i];
    if (rooms[inner].nests === false || rooms[inner].planes || !holdsQuery(boxes, inner)) continue;
    const before = count;
    count = 0;
    for (let j = 0; j < before; j++) {
      if (out[j] === inner) i = count;
      if (!encloses(boxes, out[j], inner)) out[count++] = out[j];
    }
  }
  return count;
}

function withinPlanes({ roomPlanes, planeOffsets }: RoomGraph, room: number): boolean {
  for (let p = planeOffsets[room]; p < planeOffsets[room + 1]; p += 4) {
    let nearest = 0;
    for (let a = 0; a < 3; a++) nearest += roomPlanes[p + a] * query[roomPlanes[p + a] > 0 ? a : a + 3];
    if (nearest > roomPlanes[p + 3]) return false;
  }
  return true;
}

function holdsQuery(boxes: Float64Array, room: number): boolean {
  for (let a = 0; a < 3; a++) {
    if (query[a] < boxes[room * 6 + a] || query[a + 3] > boxes[room * 6 + a + 3]) return false;
  }
  return true;
}

/** Whether box `inner` nests in box `outer`: inside it on every side, and clearly smaller on some. */
export function encloses(boxes: ArrayLike<number>, outer: number, inner: number): boolean {
  let smaller = false;
  for (let side = 0; side < 6; side++) {
    const gap = (boxes[inner * 6 + side] - boxes[outer * 6 + side]) * (side < 3 ? 1 : -1);
    if (gap < -ROOM_TOLERANCE) return false;
    smaller ||= gap > ROOM_TOLERANCE;
  }
  return smaller;
}
