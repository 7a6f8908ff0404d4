/**
 * The air round a building is in no room, but a room's convex shape can take some in, beside a vault or in the
 * crook of a wall, and an eye there would start from that room alone. So those pockets are covered by a few
 * empty rooms that open to the outside on every side. An eye indoors that is in one of them only draws more.
 */

import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { boxOf } from '../../../geometry/box.ts';
import { indexBoxes } from '../../../geometry/box-tree.ts';
import { type Plane, roomPlanes } from '../../../geometry/plane.ts';
import { clipBehind, FRONT, facesOfSolid, type Polygon } from '../../../geometry/polygon.ts';
import { distance, meanOf, unit } from '../../../geometry/vector.ts';
import { concatenate } from '../../../pack/concatenate.ts';
import type { Room, Vec3 } from '../../../pack/index.ts';
import { createTracer } from '../../rays.ts';
import type { FaceRun } from '../input.ts';
import { type Cell, cellSide, sidesOf, TINY } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';
import { hullDirections, pointsWithin, type Reach, reachOf, shapeOf, toleranceAlong } from './hulls.ts';

/** Metres. No eye is nearer than this to a wall, or its near plane would cut into it. */
const CLEARANCE = 0.12;
/** Covers take in more and more eyes until there are no more than this many for each room, on average. */
const COVERS_PER_ROOM = 8;

const STEPS = [-1, 0, 1];
const AROUND = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => [x, y, z])))
  .filter((step) => step.some(Boolean))
  .map(unit);

/** The corners of the part of a cell that is within a solid. */
function overlapOf(cell: Cell, planes: Plane[], faces: Polygon[]): Vec3[] {
  if (planes.some((plane) => cellSide(cell, plane, TINY) === FRONT)) return [];
  const sides = sidesOf(cell);
  return [
    ...cell.facets.flatMap(({ polygon }) => clipBehind(polygon, planes, TINY) ?? []),
    ...faces.flatMap((face) => clipBehind(face, sides, TINY) ?? []),
  ];
}

/** For each room, the parts of the air that are in its shape and have space for an eye. */
export function findPockets(rooms: Room[], air: Cell[], runs: FaceRun[], frame: Frame): Reach[][] {
  if (air.length === 0) return [];
  const directions = hullDirections(frame);
  const tracer = createTracer(new Float32Array(concatenate(runs.map((run) => run.positions)).buffer));
  const isClear = (point: Vec3) => AROUND.every((way) => tracer.any(point, way, CLEARANCE) < 0);
  const holdsEye = (corners: Vec3[]) => {
    const center = meanOf(corners);
    return isClear(center) || corners.some((corner) => isClear(corner) || isClear(meanOf([corner, center])));
  };
  const airNear = indexBoxes(air.map(({ facets }) => boxOf(facets.flatMap((facet) => facet.polygon))));
  return rooms.map((room) => {
    const planes = roomPlanes(room).map(({ normal, distance }) => ({
      normal,
      distance: distance + toleranceAlong(normal),
    }));
    const faces = facesOfSolid(planes, room.min, 2 * distance(room.min, room.max) + 1);
    return airNear(room, ROOM_TOLERANCE)
      .map((cell) => overlapOf(air[cell], planes, faces))
      .filter((corners) => corners.length > 0 && holdsEye(corners))
      .map((corners) => reachOf(Float64Array.from(corners.flat()), directions));
  });
}

/** How many of the points are within one reach or the other, or between them. */
function countWithin(a: Reach, b: Reach, points: Reach[]): number {
  let count = 0;
  for (const point of points) {
    let at = 0;
    while (at < point.length && point[at] <= Math.max(a[at], b[at]) + ROOM_TOLERANCE) at++;
    if (at === point.length) count++;
  }
  return count;
}

/** Adds each part to the first cover that then holds no more than `allowed` new eyes. */
function gather(parts: Reach[], eyes: Reach[], allowed: number): Reach[] {
  const covers: { reach: Reach; caught: number }[] = [];
  for (const part of parts) {
    const own = countWithin(part, part, eyes);
    const host = covers.findLast(
      ({ reach, caught }) => countWithin(reach, part, eyes) <= caught + own + allowed,
    );
    if (host) {
      host.reach = host.reach.map((offset, at) => Math.max(offset, part[at]));
      host.caught = countWithin(host.reach, part, eyes);
    } else covers.push({ reach: part, caught: own });
  }
  return covers.map(({ reach }) => reach);
}

export function coverPockets(pockets: Reach[][], rooms: Room[], eyes: Vec3[], frame: Frame): Room[] {
  const directions = hullDirections(frame);
  const eyesIn = pockets.map((own, room) =>
    own.length > 0
      ? pointsWithin(rooms[room], eyes).map((eye) => reachOf(Float64Array.from(eye), directions))
      : [],
  );
  let covers = pockets;
  let allowed = 0;
  do {
    covers = covers.map((own, room) => gather(own, eyesIn[room], allowed));
    allowed = 2 * allowed + 1;
  } while (covers.flat().length > COVERS_PER_ROOM * rooms.length);
  return covers
    .flat()
    .map((reach, index) => ({ name: `air${index + 1}`, ...shapeOf(reach, directions, frame) }));
}
