/**
 * The way that sound takes from a source to the ear: the shortest through portals, by A*. Each portal is
 * crossed where the straight line to the source meets it, or at the nearest point that the opening has.
 */
import { locateRooms, type RoomGraph, type Vec3 } from '../../../cull/index.ts';
import { listAt } from '../../../cull/lists.ts';
import { distance } from '../../../formats/geometry/in-place.ts';
import { nearestInDoorway } from '../doorway.ts';

export interface Route {
  /** Metres travelled. */
  length: number;
  /** How many shut doors it passes. */
  doors: number;
  /** Where it seems to come from: the first doorway that bends it, or the source itself. */
  from: Vec3;
}

interface Step extends Omit<Route, 'from'> {
  room: number;
  point: Vec3;
  bend?: Vec3;
  estimate: number;
}

/** An open way round is preferred to a shut door unless it is this many metres longer. */
const DOOR_METRES = 8;
/** Metres by which a doorway must turn a line aside to count as bending it. */
const BEND = 0.01;

/** Undefined when no route is shorter than `range`. Outside all rooms, sound goes straight. */
export function findRoute(graph: RoomGraph, ear: Vec3, source: Vec3, range: number): Route | undefined {
  const straight = distance(ear, source);
  if (straight > range) return undefined;
  const found = new Int32Array(graph.rooms.length);
  const [starts, goals] = [ear, source].map((point) => [
    ...found.subarray(0, locateRooms(graph, point, found)),
  ]);
  if (!starts.length || !goals.length) return { length: straight, doors: 0, from: source };

  const open = starts.map((room): Step => ({ room, point: ear, length: 0, doors: 0, estimate: straight }));
  const best = new Map<number, number>();
  while (open.length) {
    const step = open.sort((a, b) => b.estimate - a.estimate).pop() as Step;
    if (goals.includes(step.room)) {
      return {
        length: step.length + distance(step.point, source),
        doors: step.doors,
        from: step.bend ?? source,
      };
    }
    for (const exit of listAt(graph.exits, step.room)) {
      const point = crossing(graph, exit >> 1, step.point, source);
      const length = step.length + distance(step.point, point);
      const doors = step.doors + graph.shut[exit >> 1];
      const whole = length + distance(point, source);
      const estimate = whole + doors * DOOR_METRES;
      if (whole > range || estimate >= (best.get(exit) ?? Infinity) - BEND) continue;
      best.set(exit, estimate);
      const bend = step.bend ?? (whole > straight + BEND ? point : undefined);
      open.push({ room: graph.exitRooms[exit ^ 1], point, length, doors, bend, estimate });
    }
  }
  return undefined;
}

function crossing({ portals, portalPlanes }: RoomGraph, portal: number, from: Vec3, to: Vec3): Vec3 {
  const [x, y, z, offset] = portalPlanes.subarray(portal * 4, portal * 4 + 4);
  // With both ends on one side, this is where the line to the far end's mirror image meets the plane.
  const [near, far] = [from, to].map((point) =>
    Math.abs(x * point[0] + y * point[1] + z * point[2] + offset),
  );
  const share = near / (near + far || 1);
  const point = from.map((start, axis) => start + share * (to[axis] - start));
  return nearestInDoorway(portals[portal].corners, point);
}
