/** Follows a line of sight through mirrors and warps, so that a hole seen in one is blamed on the rooms that it shows. */
import { createOpenings } from '../../../cull/index.ts';
import { follow } from '../../../cull/links.ts';
import { heightOver } from '../../geometry/plane.ts';
import { edgePlanes, planeOf } from '../../geometry/polygon.ts';
import { along, dot } from '../../geometry/vector.ts';
import { listOpenings, type Pack, type Pose, type Vec3 } from '../../pack/index.ts';
import { type Sight, surfacesAlong } from './sight.ts';

/** As deep as the engine looks by default. */
const DEPTH = 4;
/** Metres past an exit at which a line starts again. */
const PAST = 0.01;

/** Where the last straight part of a line of sight starts, and the way that it goes. */
export function lastLeg(
  sight: Sight,
  pack: Pack,
  pose: Pose,
  direction: Vec3,
): [from: Pose, direction: Vec3] {
  const openings = createOpenings(sight.graph, listOpenings(pack));
  let from = pose.slice(0, 3) as Vec3;
  let way = direction;
  for (let depth = 0; depth < DEPTH; depth++) {
    const reach = surfacesAlong(sight, from, way).at(-1)?.distance ?? Infinity;
    const [met] = openings
      .flatMap(({ corners, exit, link }) => {
        const plane = planeOf(corners);
        const distance = -heightOver(plane, from) / dot(plane.normal, way);
        const point = along(from, way, distance);
        const enters = exit && dot(plane.normal, way) < 0 && distance >= 0 && distance < reach;
        const within = edgePlanes(corners, plane.normal).every((edge) => heightOver(edge, point) <= 0);
        return enters && within ? { distance, link } : [];
      })
      .sort((a, b) => a.distance - b.distance);
    if (!met) break;
    from = follow(met.link, along(from, way, met.distance + PAST), 1, [0, 0, 0] as Vec3);
    way = follow(met.link, way, 0, [0, 0, 0] as Vec3);
  }
  return [[...from, pose[3], pose[4]], way];
}
