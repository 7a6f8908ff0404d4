/**
 * The room that stands for the void. No eye is ever in it, so from there the frustum culls. It holds the
 * triangles that face no room. Where a level leaks, a line can leave and come back in through the back of any
 * face, so this room also lists every triangle that lies beyond a leak and is turned toward it.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { dot } from '../../../geometry/vector.ts';
import type { Box, Room, RoomShape, Vec3 } from '../../../pack/index.ts';
import {
  ABOVE,
  boundsOf,
  boxPlanes,
  centreOf,
  clip,
  flip,
  type Plane,
  type Polygon,
  planeOf,
  sideOf,
  squareOn,
} from '../polygon.ts';
import type { Face } from '../triangles.ts';
import { VOID } from './cells.ts';
import type { Frame } from './frame.ts';
import type { Hull } from './hulls.ts';
import { alike, joinOpenings, type Opening, withoutCracks } from './openings.ts';

/** Past this many leaks, testing each costs more than listing everything. */
const MOST_LEAKS_TESTED = 400;
const BOX_FACES = 6;

/** A small box under the level's corner, all of it trimmed away. */
export const outsideRoom = ({ bounds: { min } }: Frame): Room => ({
  name: 'outside',
  min: [min[0] - 1, min[1] - 1, min[2] - 1],
  max: [...min],
  planes: [[0, 1, 0, min[1] - 2]],
  nests: false,
});

export const isOutside = ({ min, planes }: RoomShape): boolean =>
  planes?.some(([, y, , offset]) => y > 0.9999 && offset < min[1]) ?? false;

/** A leak's plane, facing the void. */
const outwardOf = ({ front, plane }: Opening): Plane => (front === VOID ? plane : flip(plane));

/**
 * Draws a hull back from a leak in its side by the culler's tolerance. Otherwise an eye just past the leak would
 * still start from the room, with the way out behind its back.
 */
export function stopAtLeak(hull: Hull, directions: Vec3[], leak: Opening, { flat }: Frame): void {
  const beyond = outwardOf(leak);
  directions.forEach((direction, index) => {
    const turn = dot(direction, beyond);
    const side = 2 * index + Number(turn < 0);
    const isFlush = Math.abs(turn) > 0.9999 && Math.abs(hull[side] - beyond[3]) < 4 * flat;
    if (isFlush && hull[side] + hull[side ^ 1] > 2 * ROOM_TOLERANCE) hull[side] -= ROOM_TOLERANCE - 1e-4;
  });
}

function showsThrough(leak: Opening, polygon: Polygon, facing: Plane | undefined, frame: Frame): boolean {
  const beyond = outwardOf(leak);
  if (facing && !(sideOf(leak.outline, facing, 4 * frame.flat) & ABOVE)) return false;
  return Boolean(sideOf(polygon, beyond, 4 * frame.flat) & ABOVE);
}

/** The openings to the void, less cracks. */
export const openToVoid = (openings: Opening[], frame: Frame): Opening[] =>
  withoutCracks(
    openings.filter(({ front, back }) => front === VOID || back === VOID),
    frame,
  );

/** Those of them that show something. */
export function leaksOf(openings: Opening[], faces: Face[], frame: Frame): Opening[] {
  const all = openToVoid(openings, frame);
  if (all.length > 10 * MOST_LEAKS_TESTED) return all;
  const planes =
    all.length > 0 ? faces.map((face) => (face.doubleSided ? undefined : planeOf(face.polygon))) : [];
  return all.filter((leak) =>
    faces.some((face, index) => showsThrough(leak, face.polygon, planes[index], frame)),
  );
}

export function seenThroughLeaks(
  leaks: Opening[],
  triangle: Polygon,
  doubleSided: boolean,
  frame: Frame,
): boolean {
  if (leaks.length === 0 || leaks.length > MOST_LEAKS_TESTED) return leaks.length > 0;
  const facing = doubleSided ? undefined : planeOf(triangle);
  return leaks.some((leak) => showsThrough(leak, triangle, facing, frame));
}

/** Few openings for the leaks of each room. A line through any leak also leaves a box around them all. */
export function gatherLeaks(leaks: Opening[], frame: Frame): Opening[] {
  const byRoom = new Map<number, Opening[]>();
  for (const leak of joinOpenings(leaks, frame, alike)) {
    const room = Math.max(leak.front, leak.back);
    if (!byRoom.get(room)?.push(leak)) byRoom.set(room, [leak]);
  }
  return [...byRoom].flatMap(([room, own]) => {
    if (own.length <= 2 * BOX_FACES) return own;
    return waysOut(room, boundsOf(own.flatMap((leak) => leak.outline)), frame);
  });
}

/** Openings from a room to the void, on every side of a box, and past any eye that the culler takes to be in it. */
export function waysOut(room: number, box: Box, frame: Frame): Opening[] {
  const margin = ROOM_TOLERANCE + frame.gap;
  const planes = boxPlanes(box, margin);
  const radius = 2 * (Math.max(...box.max.map((high, axis) => high - box.min[axis])) + margin);
  return planes.map((plane) => {
    const square = squareOn(plane, centreOf([...box.min, ...box.max]), radius);
    return { front: VOID, back: room, plane, outline: clip(square, planes) ?? square, area: 0 };
  });
}
