/**
 * Seeded poses where a player could be: the spawn, then by turns standing on a floor and close to a portal,
 * where culling is hardest. An eye must be in a room, clear of all surfaces, and see mostly their fronts.
 */
import { polygonPlane } from '../../../cull/graph.ts';
import { locateRooms } from '../../../cull/index.ts';
import { halton, weighted } from '../../bake/rooms/sampling.ts';
import { WALKABLE } from '../../bake/rooms/space/cells.ts';
import { along, areaNormal, lengthOf, minus, triangleAt, unit } from '../../geometry/vector.ts';
import type { Pose, Vec3 } from '../../pack/index.ts';
import { EYE_HEIGHT, PASS, UNITS_PER_METRE } from '../../pack/layout.ts';
import { passAt, type Sight } from './sight.ts';

/** Metres. Nearer than this, the near plane would cut into a wall. */
const CLEARANCE = 0.15;
/** An eye this close to surfaces on every side is shut in a wall or a pillar. */
const CRAMPED = 1;
const NEAR_PORTAL = 0.3;
const TRIES = 200;

/** Toward the faces, edges and corners of a cube, a little askew so that none runs along a seam. */
const AROUND = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])))
  .filter((step) => lengthOf(step) > 0)
  .map((step) => unit(along(step, [0.013, 0.007, 0.021], 1)));

/** Numbers from 0 up to 1, by dimension. */
type Draw = (dimension: number) => number;

function isOpenSpace(sight: Sight, eye: Vec3): boolean {
  const { tracer } = sight;
  let backs = 0;
  let farthest = 0;
  for (const direction of AROUND) {
    const triangle = tracer.nearest(eye, direction, Infinity);
    farthest = Math.max(farthest, triangle < 0 ? Infinity : tracer.distance);
    if (triangle < 0) continue;
    if (tracer.distance < CLEARANCE) return false;
    if (tracer.back && passAt(sight, triangle) === PASS.opaque) backs++;
  }
  return backs <= AROUND.length / 8 && farthest > CRAMPED;
}

function pointOn([a, b, c]: Vec3[], draw: Draw): Vec3 {
  const reach = Math.sqrt(draw(1));
  return along(along(a, minus(b, a), reach), minus(c, b), reach * draw(2));
}

/** `nearPortals` is the share of poses that are close to one, or to the front of one of `openings`. */
export function seededPoses(
  sight: Sight,
  count: number,
  seed: number,
  nearPortals = 0.5,
  openings: Vec3[][] = [],
): Pose[] {
  const { level, graph } = sight;
  const solid = Float32Array.from(level.collision, (units) => units / UNITS_PER_METRE);
  const floors: Vec3[][] = [];
  for (let at = 0; at < solid.length; at += 9) {
    const corners = triangleAt(solid, at);
    if (Math.abs(unit(areaNormal(...corners))[1]) > WALKABLE) floors.push(corners);
  }
  const pickFloor = weighted(floors.map(([a, b, c]) => lengthOf(areaNormal(a, b, c))));
  const pick = <T>(items: readonly T[], share: number) => items[Math.floor(share * items.length)];
  const looking = (eye: Vec3, draw: Draw): Pose => [...eye, 360 * draw(3) - 180, 60 * draw(4) - 30];

  const standing = (draw: Draw): Pose | undefined => {
    if (floors.length === 0) return undefined;
    const feet = along(pointOn(floors[pickFloor(draw(0))], draw), [0, 1, 0], 0.01);
    if (sight.tracer.any(feet, [0, 1, 0], EYE_HEIGHT) >= 0) return undefined;
    return looking(along(feet, [0, 1, 0], EYE_HEIGHT - 0.01), draw);
  };
  const polygons = [...level.portals.map(({ corners }) => corners), ...openings];
  const atPortal = (draw: Draw): Pose | undefined => {
    if (polygons.length === 0) return undefined;
    const corners = pick(polygons, draw(0));
    const { centre, normal } = polygonPlane(corners);
    const edge = Math.floor(draw(5) * corners.length);
    const point = pointOn([centre, corners[edge], corners[(edge + 1) % corners.length]], draw);
    // Cubed, so that many lie within a hair of it.
    const height = NEAR_PORTAL * (2 * draw(6) - 1) ** 3;
    return looking(along(point, normal, openings.includes(corners) ? NEAR_PORTAL + height : height), draw);
  };
  const floating = (draw: Draw): Pose => {
    const { min, max } = pick(level.rooms, draw(0));
    return looking(min.map((low, axis) => low + (max[axis] - low) * draw([1, 2, 5][axis])) as Vec3, draw);
  };

  const rooms = new Int32Array(level.rooms.length);
  const poses: Pose[] = [level.spawn];
  const drawn = [0, 0, 0].map(() => seed * 7919);
  for (let turn = 1; turn < count; turn++) {
    const kinds = (turn * nearPortals) % 1 < nearPortals ? [1, 0, 2] : [0, 2];
    let pose: Pose | undefined;
    for (let attempt = 0; attempt < TRIES * kinds.length && !pose; attempt++) {
      const kind = kinds[Math.floor(attempt / TRIES)];
      const index = drawn[kind]++;
      const offer = [standing, atPortal, floating][kind]((dimension) => halton(index, dimension));
      // Rounded, so that the pose that is printed is the pose that was drawn.
      const rounded = offer?.map((value, k) => Number(value.toFixed(k < 3 ? 3 : 1))) as Pose | undefined;
      if (
        rounded &&
        locateRooms(graph, rounded, rooms) > 0 &&
        isOpenSpace(sight, rounded.slice(0, 3) as Vec3)
      )
        pose = rounded;
    }
    if (!pose) break;
    poses.push(pose);
  }
  return poses;
}
