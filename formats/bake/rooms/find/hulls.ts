/**
 * The shape of a found room: how far it reaches each way along a few directions (a k-DOP). It holds all of its
 * room, and perhaps some of a neighbor.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { heightOver, type Plane, roomPlanes } from '../../../geometry/plane.ts';
import { along, dot, scaled, unit } from '../../../geometry/vector.ts';
import type { RoomShape, Vec3 } from '../../../pack/index.ts';
import type { Frame } from '../space/frame.ts';

const TURNS = 8;
/** Shapes are rounded to so many parts of a metre, which takes off the noise of cutting. */
const PER_METRE = 1e6;
/** A plane is kept when it takes more than this off a corner of the box, in metres. */
const WORTH_A_PLANE = 0.05;

/** The world's axes first; then a room's own directions, level ones from the walls' own, and slopes for stairs. */
export function hullDirections({ axes: [east, up, south] }: Frame, own: Vec3[] = []): Vec3[] {
  const all: Vec3[] = [[1, 0, 0], up, [0, 0, 1], ...own];
  for (let turn = 0; turn < TURNS; turn++) {
    const angle = (turn * Math.PI) / TURNS;
    all.push(along(scaled(east, Math.cos(angle)), south, Math.sin(angle)));
  }
  for (const level of [east, south]) all.push(unit(along(up, level, 0.7)), unit(along(up, level, -0.7)));
  return all.filter((a, index) => !all.slice(0, index).some((b) => Math.abs(dot(a, b)) > 1 - 1e-9));
}

/** For each direction, the greatest offset of some points along it, and then against it. */
export type Reach = Float64Array;

/** `points` has three numbers for each. */
export function reachOf(points: Float64Array, directions: Vec3[]): Reach {
  const reach = new Float64Array(directions.length * 2);
  directions.forEach(([x, y, z], at) => {
    let low = Infinity;
    let high = -Infinity;
    for (let point = 0; point < points.length; point += 3) {
      const offset = x * points[point] + y * points[point + 1] + z * points[point + 2];
      if (offset < low) low = offset;
      if (offset > high) high = offset;
    }
    reach[at * 2] = Math.round(high * PER_METRE) / PER_METRE;
    reach[at * 2 + 1] = Math.round(-low * PER_METRE) / PER_METRE;
  });
  return reach;
}

/**
 * A box, trimmed by planes. A side that lies in one of `leaks` is drawn back by the culler's tolerance.
 * Otherwise an eye just past the leak would still start from the room, with the way out behind it.
 */
export function shapeOf(reach: Reach, directions: Vec3[], frame: Frame, leaks: Plane[] = []): RoomShape {
  const sides = Array.from(reach, (distance, at): Plane => {
    const normal = scaled(directions[at >> 1], at & 1 ? -1 : 1);
    const isFlush = (leak: Plane) =>
      dot(leak.normal, normal) > 0.9999 && Math.abs(leak.distance - distance) < 2 * frame.seam;
    const drawnBack = distance + reach[at ^ 1] > 2 * ROOM_TOLERANCE && leaks.some(isFlush);
    return { normal, distance: drawnBack ? distance - toleranceAlong(normal) + 1e-4 : distance };
  });
  const max: Vec3 = [sides[0].distance, sides[2].distance, sides[4].distance];
  const min: Vec3 = [0 - sides[1].distance, 0 - sides[3].distance, 0 - sides[5].distance];
  const planes = sides
    .slice(6)
    .filter(({ normal, distance }) => {
      const corner = normal.map((value, axis) => (value > 0 ? max : min)[axis]);
      return dot(normal, corner) - distance > WORTH_A_PLANE * frame.metre;
    })
    .map(({ normal, distance }): [...Vec3, number] => [...normal, distance]);
  return planes.length > 0 ? { min, max, planes, nests: false } : { min, max, nests: false };
}

export function hullOf(points: Float64Array, own: Vec3[], frame: Frame, leaks?: Plane[]): RoomShape {
  const directions = hullDirections(frame, own);
  return shapeOf(reachOf(points, directions), directions, frame, leaks);
}

/** The points from which the culler would start in a shape. */
export function pointsWithin(shape: RoomShape, points: Vec3[]): Vec3[] {
  const planes = roomPlanes(shape, ROOM_TOLERANCE);
  return points.filter((point) => planes.every((plane) => heightOver(plane, point) <= 0));
}

/** The culler's tolerance is a cube, which reaches farther toward a slanted plane. */
export const toleranceAlong = ([x, y, z]: Vec3): number =>
  ROOM_TOLERANCE * (Math.abs(x) + Math.abs(y) + Math.abs(z));
