/** The convex shapes that the overlays draw: a room's faces, and what a set of planes leaves of them. */
import type { RoomShape, Vec3 } from '../../cull/index.ts';

/** A normal and an offset, positive on the side that is kept. */
export type Plane = ArrayLike<number>;
export type Point = [x: number, y: number];

export const heightAbove = (plane: Plane, [x, y, z]: Vec3): number =>
  plane[0] * x + plane[1] * y + plane[2] * z + plane[3];

/** Where the line from `a` to `b` crosses zero, given the heights of its ends. */
export function crossing(a: Vec3, b: Vec3, heightA: number, heightB: number): Vec3 {
  const t = heightA / (heightA - heightB);
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

export function clipPolygon(polygon: Vec3[], planes: Plane[]): Vec3[] {
  return planes.reduce<Vec3[]>((corners, plane) => {
    const kept: Vec3[] = [];
    corners.forEach((from, at) => {
      const to = corners[(at + 1) % corners.length];
      const [heightFrom, heightTo] = [heightAbove(plane, from), heightAbove(plane, to)];
      if (heightFrom >= 0) kept.push(from);
      if (heightFrom < 0 !== heightTo < 0) kept.push(crossing(from, to, heightFrom, heightTo));
    });
    return kept;
  }, polygon);
}

export function centreOf(points: Vec3[]): Vec3 {
  const mean = (axis: number) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1), mean(2)];
}

/** A square on the plane that is wider than the room. */
function squareOn(plane: Plane, { min, max }: RoomShape): Vec3[] {
  const centre = centreOf([min, max]);
  const reach = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) * 2;
  const [x, y, z] = [plane[0], plane[1], plane[2]];
  const across = Math.abs(y) < 0.7 ? [z, 0, -x] : [y, -x, 0];
  const along = [y * across[2] - z * across[1], z * across[0] - x * across[2], x * across[1] - y * across[0]];
  const height = heightAbove(plane, centre);
  const corner = (u: number, v: number) =>
    centre.map(
      (at, axis) => at - plane[axis] * height + (across[axis] * u + along[axis] * v) * reach,
    ) as Vec3;
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/** Keeps a face whose plane is given twice from clipping itself away, in metres. */
const SLACK = 1e-4;

const faceLists = new WeakMap<RoomShape, Vec3[][]>();

/** The faces of a room's box, as trimmed by its planes. A room with no volume has none. */
export function roomFaces(room: RoomShape): Vec3[][] {
  const known = faceLists.get(room);
  if (known) return known;
  const { min, max, planes = [] } = room;
  const sides = [0, 1, 2].flatMap((axis) => {
    const unit = (sign: number) => [0, 1, 2].map((other) => (other === axis ? sign : 0));
    return [
      [...unit(1), -min[axis]],
      [...unit(-1), max[axis]],
    ];
  });
  sides.push(...planes.map(([x, y, z, offset]) => [-x, -y, -z, offset]));
  const slack = sides.map(([x, y, z, offset]) => [x, y, z, offset + SLACK]);
  const flat = min.some((low, axis) => low >= max[axis]);
  const faces = flat
    ? []
    : sides.map((side) => clipPolygon(squareOn(side, room), slack)).filter((face) => face.length > 2);
  faceLists.set(room, faces);
  return faces;
}

/** The outline of points as seen from above, as x and z, by the monotone chain. */
export function footprint(points: Vec3[]): Point[] {
  const sorted = points.map(([x, , z]): Point => [x, z]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (run: Point[]) => {
    const chain: Point[] = [];
    for (const point of run) {
      while (chain.length > 1) {
        const [a, b] = chain.slice(-2);
        if ((b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])) break;
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}
