/** Planes, and how far points lie from them. */
import type { Box, RoomShape, Vec3 } from '../../cull/index.ts';
import { dot, scaled, type Triple } from './vector.ts';

/** The points where `dot(normal, point) === distance`. The normal is a unit vector, and points to the front. */
export interface Plane {
  normal: Vec3;
  distance: number;
}

export const planeThrough = (point: Triple, normal: Vec3): Plane => ({
  normal,
  distance: dot(normal, point),
});

/** Positive in front of the plane. */
export const heightOver = ({ normal, distance }: Plane, point: Triple): number =>
  normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2] - distance;

export const flipped = ({ normal, distance }: Plane): Plane => ({
  normal: scaled(normal, -1),
  distance: -distance,
});

export function axisPlane(axis: number, distance: number): Plane {
  const normal: Vec3 = [0, 0, 0];
  normal[axis] = 1;
  return { normal, distance };
}

/** The six sides of a box, facing out and moved out by `margin`. */
export const boxPlanes = ({ min, max }: Box, margin = 0): Plane[] =>
  [0, 1, 2].flatMap((axis) => [
    axisPlane(axis, max[axis] + margin),
    flipped(axisPlane(axis, min[axis] - margin)),
  ]);

/** The sides of a room's box and the planes that trim it, facing out and moved out by `margin`. */
export const roomPlanes = (room: RoomShape, margin = 0): Plane[] => [
  ...boxPlanes(room, margin),
  ...(room.planes ?? []).map(
    ([x, y, z, distance]): Plane => ({ normal: [x, y, z], distance: distance + margin }),
  ),
];
