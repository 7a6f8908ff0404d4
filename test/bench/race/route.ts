/** Camera paths. A route is a list of legs, and a leg is the poses of consecutive frames, 1/60 s apart. */
import { seededPoses } from '../../../formats/cli/check/poses.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { along } from '../../../formats/geometry/vector.ts';
import type { Level, Pose } from '../../../formats/pack/index.ts';
import { EYE_HEIGHT } from '../../../formats/pack/layout.ts';
import { TOUR_SECONDS, tourPose } from '../../../games/court/tour.ts';
import { mazeCentre } from '../../support/maze.ts';
import { seeded } from '../../support/random.ts';

export type Route = Pose[][];

const LEGS = 32;
const LEG_FRAMES = 3;
/** In a frame: a run, and a quarter turn a second. A leg ends within the clearance of a seeded pose. */
const STRIDE = 0.05;
const TURN = 1.5;

function legFrom([x, y, z, yaw, pitch]: Pose): Pose[] {
  const forward = [-Math.sin((yaw * Math.PI) / 180), 0, -Math.cos((yaw * Math.PI) / 180)];
  return Array.from(
    { length: LEG_FRAMES },
    (_, frame) => [...along([x, y, z], forward, STRIDE * frame), yaw + TURN * frame, pitch / 3] as Pose,
  );
}

/** From the spawn, and from seeded places where a player could stand. */
export const routeThrough = (level: Level): Route => seededPoses(createSight(level), LEGS, 1, 0).map(legFrom);

/** Longer legs, since occlusion culling works from the frames before. The first of each is a cut. */
export const courtRoute = (): Route =>
  Array.from({ length: 12 }, (_, leg) =>
    Array.from({ length: 8 }, (_, frame) => tourPose((TOUR_SECONDS * (leg + 0.5)) / 12 + frame / 60)),
  );

/** The same places within a room and the same headings in a maze of any size, in rooms from all over it. */
export function mazeRoute(rooms: number): Route {
  const random = seeded(8);
  return Array.from({ length: LEGS }, () => {
    const [x, , z] = mazeCentre(rooms, Math.floor(random() * rooms));
    return legFrom([
      x + 4 * random() - 2,
      EYE_HEIGHT,
      z + 4 * random() - 2,
      360 * random(),
      60 * random() - 30,
    ]);
  });
}
