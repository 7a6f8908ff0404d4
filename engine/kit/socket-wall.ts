/** A socket's wall comes back when its wing goes, and may then stand where the player does. */
import { polygonPlane } from '../../cull/graph.ts';
import { along, dot, minus, pointsOf, scaled } from '../../formats/geometry/vector.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Level, Socket } from '../../formats/pack/types.ts';
import type { Player, Vec3 } from '../core/index.ts';

/** Left between the player and the wall, in meters. */
const GAP = 0.05;

/** Where the feet go if the socket's wall is where the player stands, or undefined if it is not. */
function clearOf(
  { collision }: Level,
  socket: Socket,
  { position, radius, height }: Player,
): Vec3 | undefined {
  const [first, count] = socket.collision;
  const triangles = pointsOf(collision.subarray(first * 9, (first + count) * 9));
  const wall = [...socket.corners, ...triangles.map((point) => scaled(point, 1 / UNITS_PER_METRE))];
  const low = minus(position, [radius, 0, radius]);
  const high = minus(position, [-radius, -height, -radius]);
  const touches = [0, 1, 2].every(
    (axis) => wall.some((point) => point[axis] < high[axis]) && wall.some((point) => point[axis] > low[axis]),
  );
  if (!touches) return undefined;
  const outward = polygonPlane(socket.corners).normal;
  const depth = wall.reduce((most, point) => Math.max(most, dot(minus(position, point), outward)), -radius);
  if (depth <= -radius) return undefined;
  // Below a hatch in the ceiling, the whole body must clear it.
  return along(position, outward, -depth - GAP - (outward[1] > 0.7 ? height : radius));
}

/** Where the feet go to be clear of these sockets' walls, or undefined if none is in the way. */
export const clearOfSockets = (level: Level, sockets: Socket[], player: Player): Vec3 | undefined =>
  sockets.map((socket) => clearOf(level, socket, player)).find(Boolean);
