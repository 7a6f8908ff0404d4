/**
 * The shape of a found room: how far it reaches each way along a fixed set of directions. The hull of two
 * rooms is then the greater reach in each. A hull holds all of its room, and perhaps some of a neighbour.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { along, dot, unit } from '../../../geometry/vector.ts';
import type { RoomShape, Vec3 } from '../../../pack/index.ts';
import { type Plane, type Polygon, spanOf } from '../polygon.ts';
import { indexShapes } from '../shapes.ts';
import type { Cell } from './cells.ts';
import type { Frame } from './frame.ts';

/** For each direction the greatest offset along it, then the greatest against it. */
export type Hull = Float64Array;

const TURNS = 8;

/** The world's axes first; then level directions from the walls' own, and slopes for stairs. */
export function hullDirections({ axes: [east, up, south] }: Frame): Vec3[] {
  const directions: Vec3[] = [[1, 0, 0], up, [0, 0, 1]];
  for (let turn = 0; turn < TURNS; turn++) {
    const angle = (turn * Math.PI) / TURNS;
    const level = along(along([0, 0, 0], east, Math.cos(angle)), south, Math.sin(angle));
    if (Math.max(...level.map(Math.abs)) < 1 - 1e-9) directions.push(level);
  }
  for (const level of [east, south])
    directions.push(unit(along(up, level, 0.7)), unit(along(up, level, -0.7)));
  return directions;
}

export function hullOf(piece: Cell[], directions: Vec3[]): Hull {
  const hull = new Float64Array(directions.length * 2).fill(-Infinity);
  for (const { facets, region } of piece) {
    for (const { polygon, front, back } of facets) {
      // The farthest points are on the surface, or at the end of a thin wall, which meets the surface.
      if (front?.region === region && back.region === region) continue;
      for (let k = 0; k < directions.length; k++) {
        const [low, high] = spanOf(polygon, directions[k]);
        if (high > hull[k * 2]) hull[k * 2] = high;
        if (-low > hull[k * 2 + 1]) hull[k * 2 + 1] = -low;
      }
    }
  }
  return hull;
}

export const hullOfPoints = (points: Polygon, directions: Vec3[]): Hull =>
  Float64Array.from(
    directions.map((direction) => spanOf(points, direction)).flatMap(([low, high]) => [high, -low]),
  );

export const hullOfBoth = (a: Hull, b: Hull): Hull => a.map((reach, k) => Math.max(reach, b[k]));

function hullHolds(outer: Hull, inner: Hull, margin: number): boolean {
  for (let k = 0; k < outer.length; k++) if (inner[k] > outer[k] + margin) return false;
  return true;
}

export const hullBox = (hull: Hull): RoomShape => ({
  min: [-hull[1], -hull[3], -hull[5]],
  max: [hull[0], hull[2], hull[4]],
});

/** A box, with the planes that take more than `worth` metres off a corner of it. */
export function shapeOf(hull: Hull, directions: Vec3[], worth: number): RoomShape {
  const { min, max } = hullBox(hull);
  const planes: Plane[] = [];
  for (let k = 6; k < hull.length; k++) {
    const normal = along([0, 0, 0], directions[k >> 1], k & 1 ? -1 : 1);
    const corner = normal.map((value, axis) => (value > 0 ? max : min)[axis]);
    if (dot(normal, corner) - hull[k] > worth) planes.push([...normal, hull[k]]);
  }
  return planes.length > 0 ? { min, max, planes, nests: false } : { min, max, nests: false };
}

export interface Crowd {
  points: Vec3[];
  /** The points that a hull holds and that none of `others` does. */
  within(hull: Hull, ...others: Hull[]): Vec3[];
}

export function crowdOf(points: Vec3[], directions: Vec3[]): Crowd {
  const hulls = points.map((point) => hullOfPoints(point, directions));
  const index = indexShapes(points.map((point) => ({ min: point, max: point })));
  const holds = (hull: Hull, point: number) => hullHolds(hull, hulls[point], ROOM_TOLERANCE);
  return {
    points,
    within: (hull, ...others) =>
      index
        .near(hullBox(hull), ROOM_TOLERANCE)
        .filter((point) => !others.some((other) => holds(other, point)) && holds(hull, point))
        .map((point) => points[point]),
  };
}
