/**
 * Which marked rooms list a triangle: the one that holds most of its corners, and every room that it faces
 * into. Boxes are drawn by eye, so the space just outside a box is that room's too, unless another holds it.
 */
import { ROOM_TOLERANCE } from '../../../cull/locate.ts';
import { boxOf, centerOfBox, growBox } from '../../geometry/box.ts';
import { type Plane, roomPlanes } from '../../geometry/plane.ts';
import { areaVector, clipBehind, moved, outsideOf, type Polygon } from '../../geometry/polygon.ts';
import { along, distance, dot, meanOf, scaled, unit } from '../../geometry/vector.ts';
import type { RoomShape, Vec3 } from '../../pack/index.ts';
import type { Shapes } from './shapes.ts';

/** How far a box may stop short of its walls, or reach through them, in metres. */
const REACH = 0.5;
/** How far a pillar or a buttress may poke out of a box and still be part of its room, in metres. */
const OVERHANG = 2;
/** Metres. It covers the rounding of positions to the pack's units. */
const HAIR = 0.005;
/** The distances in front of a triangle at which we look for rooms, in metres. */
const STEPS = [HAIR, REACH / 2, REACH];
/** A little more than the culler's own tolerance. */
const EDGE = ROOM_TOLERANCE + 0.01;
const EXACT = 1e-9;

type List = (triangle: Polygon, doubleSided: boolean) => number[];

/** How far in front of a plane a box reaches. */
const depthInFront = ({ min, max }: RoomShape, normal: Vec3, point: Vec3): number =>
  normal.reduce((sum, n, axis) => sum + n * (n > 0 ? max : min)[axis], 0) - dot(normal, point);

/** Whether some of a polygon is outside all the volumes. */
function escapes(polygon: Polygon | undefined, volumes: Plane[][]): boolean {
  let parts = polygon ? [polygon] : [];
  for (const planes of volumes) parts = parts.flatMap((part) => outsideOf(part, planes, EXACT));
  return parts.length > 0;
}

/** Returns a test of whether some of a triangle is farther than `reach` from every room. */
function testReach(shapes: Shapes, reach: number): (triangle: Polygon) => boolean {
  const volumes = shapes.rooms.map((room) => roomPlanes(room, reach));
  return (triangle) =>
    escapes(
      triangle,
      shapes.near(boxOf(triangle), reach).map((room) => volumes[room]),
    );
}

/** Returns a test of whether a triangle is near the boxes, and yet their shapes cannot say who sees it. */
export function testOverhang(shapes: Shapes): (triangle: Polygon, doubleSided: boolean) => boolean {
  const [list, isFar] = [listByShape(shapes), testReach(shapes, OVERHANG)];
  return (triangle, doubleSided) => list(triangle, doubleSided).length === 0 && !isFar(triangle);
}

/** `seenFrom` gives the rooms that look out on a triangle which overhangs. Without it, that goes to the catch-all. */
export function listByShape(shapes: Shapes, seenFrom?: List): List {
  const { rooms } = shapes;
  const [cores, claims, edges, reaches] = [-EDGE, HAIR, EDGE, REACH].map((margin) =>
    rooms.map((room) => roomPlanes(room, margin)),
  );
  const [isOut, isFar] = [REACH, OVERHANG].map((reach) => testReach(shapes, reach));

  function facesInto(room: number, near: number[], triangle: Polygon, normal: Vec3): boolean {
    if (depthInFront(rooms[room], normal, triangle[0]) < HAIR) return false;
    const inner = near.filter((other) => shapes.encloses(room, other)).map((other) => cores[other]);
    const isAhead = (step: number) =>
      escapes(clipBehind(moved(triangle, normal, step), edges[room], EXACT), inner);
    if (STEPS.some(isAhead)) return true;
    const rivals = near.filter((other) => other !== room && !shapes.encloses(other, room));
    return escapes(
      clipBehind(triangle, reaches[room], EXACT),
      rivals.map((other) => claims[other]),
    );
  }

  const nearestFirst = (triangle: Polygon) => {
    const center = meanOf(triangle);
    return (a: number, b: number) =>
      distance(centerOfBox(rooms[a]), center) - distance(centerOfBox(rooms[b]), center);
  };

  function owner(triangle: Polygon): number | undefined {
    const votes = triangle.flatMap((corner) => shapes.at(corner, EDGE));
    const count = (room: number) => votes.filter((vote) => vote === room).length;
    return votes.toSorted((a, b) => count(b) - count(a) || nearestFirst(triangle)(a, b))[0];
  }

  return (triangle, doubleSided) => {
    const front = unit(areaVector(triangle));
    const normals = doubleSided ? [front, scaled(front, -1)] : [front];
    const swept = boxOf(triangle);
    for (const normal of normals) for (const corner of triangle) growBox(swept, along(corner, normal, REACH));
    const touched = shapes.near(swept, EDGE);
    if (touched.length === 1 && !escapes(triangle, [claims[touched[0]]])) return touched;

    const near = shapes.near(boxOf(triangle), REACH + EDGE);
    const holder = owner(triangle);
    const own = near.filter(
      (room) => room === holder || normals.some((n) => facesInto(room, near, triangle, n)),
    );
    if (own.length > 0 && !isOut(triangle)) return own;
    // Any room might see the part that lies far from them all.
    if (!seenFrom || isFar(triangle)) return [];
    const seers = [...own, ...seenFrom(triangle, doubleSided)];
    return seers.length > 0
      ? seers
      : shapes.near(boxOf(triangle), OVERHANG).sort(nearestFirst(triangle)).slice(0, 1);
  };
}
