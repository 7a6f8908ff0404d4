/**
 * Which portals each door shuts. A door does so only if no line can pass the portal without meeting an opaque
 * part of it, of its other leaves or of the wall. That is tested exactly, straight on and from eight slants.
 */

import { boxesMeet, boxOf } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-tree.ts';
import { flipped, heightOver, type Plane } from '../../geometry/plane.ts';
import {
  areaOf,
  areaVector,
  clipBehind,
  edgePlanes,
  type Polygon,
  planeOf,
  spanOf,
  widthOf,
} from '../../geometry/polygon.ts';
import { uncovered } from '../../geometry/tiles.ts';
import { across, along, cross, dot, meanOf, minus } from '../../geometry/vector.ts';
import type { Portal, Vec3 } from '../../pack/index.ts';
import { createTracer } from '../rays.ts';
import type { Door, Face } from './input.ts';

/** How far from its portal a door may stand, in metres. */
const REACH = 0.6;
const EXACT = 1e-9;

/** Sideways metres for each metre through the portal. */
const SLANTS = [0, 1, -1].flatMap((u) => [0, 1, -1].map((v) => [u, v]));

/** The parts of polygons that are no more than `ahead` in front of a plane, nor `behind` behind it. */
function nearPlane(polygons: Polygon[], plane: Plane, ahead: number, behind = ahead): Polygon[] {
  const slab = [
    { normal: plane.normal, distance: plane.distance + ahead },
    flipped({ normal: plane.normal, distance: plane.distance - behind }),
  ];
  return polygons.map((polygon) => clipBehind(polygon, slab, EXACT)).filter((part) => part !== undefined);
}

/** The shadows that polygons cast on an opening's plane along a direction, where they fall within `edges`. */
const shadowsOn = (plane: Plane, edges: Plane[], polygons: Polygon[], direction: Vec3): Polygon[] =>
  polygons
    .map((polygon) => polygon.map((corner) => along(corner, direction, -heightOver(plane, corner))))
    .filter((shadow) => areaOf(shadow) > 1e-8 && clipBehind(shadow, edges, EXACT));

function seals(opening: Polygon, leaves: Polygon[], walls: Polygon[], gap: number, flush = false): boolean {
  const plane = planeOf(opening);
  const { normal } = plane;
  const edges = edgePlanes(opening, normal, gap);
  const depths = leaves.length > 0 ? spanOf(leaves.flat(), normal) : [];
  const depth = Math.max(REACH, ...depths.map((offset) => Math.abs(offset - plane.distance) + gap));
  const reach = Math.min(depth, 3 * REACH);
  const behind = flush ? gap : reach;
  const nearWalls = nearPlane(walls, plane, reach);
  const nearLeaves = [nearPlane(leaves, plane, reach, behind), nearPlane(leaves, plane, behind, reach)];

  const tracer = createTracer(walls.flat(2));
  const center = meanOf(opening);
  // A portal may be larger than its doorway. What lies beyond the jamb is inside the wall.
  const isBuried = (part: Polygon) =>
    part.every((corner) => {
      const inset = along(corner, minus(meanOf(part), corner), 0.05);
      return tracer.any(center, minus(inset, center), 1) >= 0;
    });
  return SLANTS.every(([a, b]) => {
    const direction = along(along(normal, across(normal), a), cross(normal, across(normal)), b);
    const fixed = shadowsOn(plane, edges, nearWalls, direction);
    return [1, -1].every((facing, side) => {
      const turned = nearLeaves[side].filter((leaf) => facing * dot(areaVector(leaf), direction) >= 0);
      const covers = [...fixed, ...shadowsOn(plane, edges, turned, direction)];
      return uncovered(opening, covers, normal, gap).every(
        (part) => widthOf(part) < gap / 2 || isBuried(part),
      );
    });
  });
}

/**
 * For each door, the portals that it shuts, alone or with the other doors that list them. With `flush`, a portal
 * must lie within its door. Found rooms end exactly at their portals, so the jambs between the two would be lost.
 */
export function portalsOfDoors(all: Door[], portals: Portal[], faces: Face[], gap: number, flush: boolean) {
  const shut = new Map(all.map((door): [Door, number[]] => [door, []]));
  const doors = all.filter(({ polygons }) => polygons.length > 0);
  if (doors.length === 0 || portals.length === 0) return [...shut.values()];
  const doorsNear = indexBoxes(doors.map(({ bounds }) => bounds));
  const surroundings = doors.map((): Polygon[] => []);
  for (const { polygon, opaque } of faces) {
    if (opaque) for (const door of doorsNear(boxOf(polygon), 3 * REACH)) surroundings[door].push(polygon);
  }

  portals.forEach(({ corners }, portal) => {
    const bounds = boxOf(corners);
    const plane = planeOf(corners);
    const leaves = doorsNear(bounds, REACH).filter((door) => {
      const near = nearPlane(doors[door].polygons, plane, REACH);
      return shadowsOn(plane, edgePlanes(corners, plane.normal, -gap), near, plane.normal).length > 0;
    });
    if (leaves.length === 0) return;
    const walls = [...new Set(leaves.flatMap((door) => surroundings[door]))].filter((wall) =>
      boxesMeet(boxOf(wall), bounds, 3 * REACH),
    );
    const polygons = leaves.flatMap((door) => doors[door].polygons);
    // Walls alone may hide a portal, and then no door should be said to.
    if (!seals(corners, polygons, walls, gap, flush) || seals(corners, [], walls, gap)) return;
    for (const door of leaves) shut.get(doors[door])?.push(portal);
  });
  return [...shut.values()];
}
