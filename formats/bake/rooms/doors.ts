/**
 * Which portals each door shuts. A door does so only if no line can pass the portal without meeting an opaque
 * part of it, of its other leaves or of the wall. That is tested exactly, straight on and from eight slants.
 */
import { boxesMeet } from '../../geometry/box.ts';
import { placePoint } from '../../geometry/transform.ts';
import { along, dot, pointsOf } from '../../geometry/vector.ts';
import type { Scene } from '../../import/scene.ts';
import type { Box, Portal } from '../../pack/index.ts';
import { createTracer } from '../rays.ts';
import {
  areaOf,
  axesOf,
  boundsOf,
  centreOf,
  clip,
  edgePlanes,
  flip,
  heightAt,
  type Plane,
  type Polygon,
  planeOf,
  spanOf,
  thinnessOf,
  uncovered,
} from './polygon.ts';
import { indexShapes } from './shapes.ts';
import { type BlocksSight, type Face, facesOf } from './triangles.ts';

export interface Door {
  entity: number;
  name: string;
  /** The triangles that block sight, where they are while it is shut. */
  polygons: Polygon[];
  bounds: Box;
}

/** How far from its portal a door may stand, in metres. */
const REACH = 0.6;

/** Sideways metres for each metre through the portal. */
const SLANTS = [0, 1, -1].flatMap((u) => [0, 1, -1].map((v) => [u, v]));

export function doorsOf(scene: Scene, blocksSight: BlocksSight): Door[] {
  return scene.entities.flatMap((door, entity) => {
    if (!door.door || door.model === undefined) return [];
    const faces = facesOf(scene, scene.models[door.model].surfaces, blocksSight).filter(
      (face) => face.opaque,
    );
    if (faces.length === 0) return [];
    // A single sheet that is drawn from one side only can be seen through from the other.
    const polygons = faces.flatMap(({ polygon, doubleSided }) => {
      const world = pointsOf(polygon).flatMap((corner) => placePoint(door, corner));
      return doubleSided ? [world, pointsOf(world).reverse().flat()] : [world];
    });
    return [{ entity, name: door.name, polygons, bounds: boundsOf(polygons.flat()) }];
  });
}

/**
 * The shadows that polygons near a plane cast on it along a direction; with `facing`, only those
 * turned that way, and no more than `behind` past the plane.
 */
function shadows(
  polygons: Polygon[],
  plane: Plane,
  direction: number[],
  facing: number,
  reach = REACH,
  behind = reach,
): Polygon[] {
  const shifted = ([x, y, z, offset]: Plane, by: number): Plane => [x, y, z, offset + by];
  const slab = [
    shifted(plane, facing < 0 ? behind : reach),
    shifted(flip(plane), facing > 0 ? behind : reach),
  ];
  return polygons.flatMap((polygon) => {
    const near = facing * dot(planeOf(polygon), direction) >= 0 && clip(polygon, slab);
    if (!near) return [];
    const shadow = pointsOf(near).flatMap((corner) => along(corner, direction, -heightAt(plane, corner)));
    return areaOf(shadow) > 1e-8 ? [shadow] : [];
  });
}

function seals(opening: Polygon, leaves: Polygon[], walls: Polygon[], gap: number, flush = false): boolean {
  const plane = planeOf(opening);
  const [u, v] = axesOf(plane);
  const depth = spanOf(leaves.flat(), plane).reduce(
    (most, offset) => Math.max(most, Math.abs(offset - plane[3]) + gap),
    REACH,
  );
  const reach = Math.min(depth, 3 * REACH);
  const tracer = createTracer(walls.flat());
  const centre = centreOf(opening);
  // A portal may be larger than its doorway. What lies beyond the jamb is inside the wall.
  const buried = (part: Polygon) =>
    pointsOf(part).every((corner) => {
      const inset = along(corner, along(centreOf(part), corner, -1), 0.05);
      return tracer.any(centre, along(inset, centre, -1), 1) >= 0;
    });
  return SLANTS.every(([a, b]) => {
    const direction = along(along(plane, u, a), v, b);
    const fixed = shadows(walls, plane, direction, 0, reach);
    return [1, -1].every((facing) => {
      const covers = [...fixed, ...shadows(leaves, plane, direction, facing, reach, flush ? gap : reach)];
      // Each cover is widened by half the gap, which closes slits narrower than it.
      return uncovered(opening, covers, plane, gap / 2).every(
        (part) => thinnessOf(part) < gap / 2 || buried(part),
      );
    });
  });
}

/**
 * By entity, the portals that each door shuts, alone or with the other doors that list them. With `flush`, a portal
 * must lie within its door. Found rooms end exactly at their portals, so the jambs between the two would be lost.
 */
export function portalsOfDoors(doors: Door[], portals: Portal[], faces: Face[], gap: number, flush: boolean) {
  const shut = new Map<number, number[]>();
  if (doors.length === 0) return shut;
  const doorIndex = indexShapes(doors.map(({ bounds }) => bounds));
  const surroundings = doors.map((): Polygon[] => []);
  for (const { polygon, opaque } of faces) {
    if (opaque)
      for (const door of doorIndex.near(boundsOf(polygon), 3 * REACH)) surroundings[door].push(polygon);
  }

  portals.forEach(({ corners }, portal) => {
    const opening = corners.flat();
    const bounds = boundsOf(opening);
    const plane = planeOf(opening);
    const leaves = doorIndex.near(bounds, REACH).filter((door) => {
      const edges = edgePlanes(opening, plane, -gap);
      return shadows(doors[door].polygons, plane, plane, 0).some((shadow) => clip(shadow, edges));
    });
    if (leaves.length === 0) return;
    const walls = [...new Set(leaves.flatMap((door) => surroundings[door]))].filter((wall) =>
      boxesMeet(boundsOf(wall), bounds, 3 * REACH),
    );
    const polygons = leaves.flatMap((door) => doors[door].polygons);
    // Walls alone may hide a portal, and then no door should be said to.
    if (!seals(opening, polygons, walls, gap, flush) || seals(opening, [], walls, gap)) return;
    for (const door of leaves)
      shut.set(doors[door].entity, [...(shut.get(doors[door].entity) ?? []), portal]);
  });
  return shut;
}
