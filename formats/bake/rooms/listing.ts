/**
 * Which marked rooms list a triangle: the one that holds most of its corners, and every room that it faces
 * into. Boxes are drawn by eye, so the space just outside a box is that room's too, unless another holds it.
 */
import { ROOM_TOLERANCE } from '../../../cull/locate.ts';
import { along, dot, pointsOf, unit } from '../../geometry/vector.ts';
import type { RoomShape } from '../../pack/index.ts';
import {
  areaVector,
  boundsOf,
  centreOf,
  clip,
  moved,
  outsideOf,
  type Plane,
  type Polygon,
} from './polygon.ts';
import { roomPlanes, type Shapes } from './shapes.ts';

/** How far a box may stop short of its walls, or reach through them, in metres. */
const REACH = 0.5;

/** Metres. It covers the rounding of positions to the pack's units. */
const HAIR = 0.005;

/** The distances in front of a triangle at which we look for rooms, in metres. */
const STEPS = [HAIR, REACH / 2, REACH];

/** A little more than the culler's own tolerance. */
const EDGE = ROOM_TOLERANCE + 0.01;

/** How far in front of a plane a box reaches. */
const depthInFront = ({ min, max }: RoomShape, normal: number[], point: number[]): number =>
  normal.reduce((sum, n, axis) => sum + n * (n > 0 ? max : min)[axis], 0) - dot(normal, point);

function escapes(polygon: Polygon | undefined, volumes: Plane[][]): boolean {
  let parts = polygon ? [polygon] : [];
  for (const planes of volumes) parts = parts.flatMap((part) => outsideOf(part, planes));
  return parts.length > 0;
}

export function listByShape(shapes: Shapes): (triangle: Polygon, doubleSided: boolean) => number[] {
  const { rooms } = shapes;
  const [cores, claims, edges, reaches] = [-EDGE, HAIR, EDGE, REACH].map((margin) =>
    rooms.map((room) => roomPlanes(room, margin)),
  );

  function facesInto(room: number, near: number[], triangle: Polygon, normal: number[]): boolean {
    if (depthInFront(rooms[room], normal, triangle) < HAIR) return false;
    const inner = near.filter((other) => shapes.encloses(room, other)).map((other) => cores[other]);
    if (STEPS.some((step) => escapes(clip(moved(triangle, normal, step), edges[room]), inner))) return true;
    const rivals = near.filter((other) => other !== room && !shapes.encloses(other, room));
    const claimed = rivals.map((other) => claims[other]);
    return escapes(clip(triangle, reaches[room]), claimed);
  }

  function owner(triangle: Polygon): number | undefined {
    const votes = pointsOf(triangle).flatMap((corner) => shapes.at(corner, EDGE));
    const centre = centreOf(triangle);
    const count = (room: number) => votes.filter((vote) => vote === room).length;
    const distance = (room: number) =>
      Math.hypot(...along(along(rooms[room].min, rooms[room].max, 1), centre, -2));
    return votes.toSorted((a, b) => count(b) - count(a) || distance(a) - distance(b))[0];
  }

  return (triangle, doubleSided) => {
    const front = unit(areaVector(triangle));
    const normals = doubleSided ? [front, front.map((n) => -n)] : [front];
    const swept = boundsOf(triangle);
    for (const normal of normals) boundsOf(moved(triangle, normal, REACH), swept);
    const touched = shapes.near(swept, EDGE);
    if (touched.length === 1 && !escapes(triangle, [claims[touched[0]]])) return touched;

    const near = shapes.near(boundsOf(triangle), REACH + EDGE);
    // Any room might see the part that lies far from them all.
    const reached = near.map((room) => reaches[room]);
    if (escapes(triangle, reached)) return [];
    const holder = owner(triangle);
    return near.filter((room) => room === holder || normals.some((n) => facesInto(room, near, triangle, n)));
  };
}
