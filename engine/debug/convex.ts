/** The convex shapes that the overlays draw: a room's faces, and what a set of planes leaves of them. */
import type { RoomShape, Vec3 } from '../../cull/index.ts';
import { type Plane, roomPlanes } from '../../formats/geometry/plane.ts';
import { clipBehind, facesOfSolid, hullOf, type Polygon } from '../../formats/geometry/polygon.ts';
import { distance, lengthOf, scaled } from '../../formats/geometry/vector.ts';

export type Point = [x: number, y: number];

/** The plane that has behind it the points where a matrix's row, `x, y, z, offset`, is positive. */
export function planeOfRow(row: ArrayLike<number>): Plane {
  const length = lengthOf(row);
  return { normal: scaled(row, -1 / length), distance: row[3] / length };
}

export const clipPolygon = (polygon: Polygon, planes: Plane[]): Polygon =>
  clipBehind(polygon, planes, 0) ?? [];

const faceLists = new WeakMap<RoomShape, Polygon[]>();

/** The faces of a room's box, as trimmed by its planes. A room with no volume has none. */
export function roomFaces(room: RoomShape): Polygon[] {
  const { min, max } = room;
  if (min.some((low, axis) => low >= max[axis])) return [];
  const faces = faceLists.get(room) ?? facesOfSolid(roomPlanes(room), min, 2 * distance(min, max));
  faceLists.set(room, faces);
  return faces;
}

/** The outline of points as seen from above, as x and z. Of an upright polygon it is a line. */
export function footprint(points: Vec3[]): Point[] {
  const flat = points.map(([x, , z]): Vec3 => [x, 0, z]);
  return hullOf(flat, [0, -1, 0]).map(([x, , z]) => [x, z]);
}
