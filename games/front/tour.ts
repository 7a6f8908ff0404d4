/** The camera's round of the demo level: a smooth curve through poses, at a walking pace. */
import type { Pose } from 'enfilade/pack';

/** Yaw runs on past a whole turn, so that the curve never spins back. The last stop repeats the first. */
const STOPS: Pose[] = [
  [6.9, 1.5, 2.1, -60, 3],
  [8.6, 1.5, 2, -35, 1],
  [12.5, 1.5, 2, -82, 0],
  [16, 1.5, 2, -45, 2],
  [20, 1.5, 2, -80, 0],
  [26, 1.5, 2, -90, 3],
  [31, 1.5, 2, -90, 12],
  [33.5, 1.5, 2, -60, 14],
  [33.8, 1.5, 2, 20, 8],
  [31.5, 1.5, 2, 88, 2],
  [24, 1.5, 2, 90, 0],
  [14, 1.5, 2, 90, 0],
  [6, 1.5, 2, 85, 3],
  [1.2, 1.5, 1.8, 35, 14],
  [0, 1.7, -1, 0, 22],
  [0, 3.9, -4, 0, 16],
  [0.2, 6, -7.3, -35, 2],
  [3, 6, -7.9, -85, 0],
  [7, 6, -7.7, -88, 0],
  [10, 6, -7.3, -110, 0],
  [10.6, 6, -7.2, -195, -2],
  [8.5, 6, -7.7, -265, 0],
  [3, 6, -8, -255, -6],
  [0.2, 6, -7.4, -190, -14],
  [0, 3.9, -4, -180, -10],
  [-0.2, 1.6, -0.6, -205, 0],
  [-3, 1.5, 1.8, -262, 0],
  [-8, 1.5, 2, -270, 0],
  [-16, 1.5, 2, -275, 0],
  [-23, 1.5, 2, -270, 0],
  [-26, 1.5, 2, -280, 0],
  [-26.3, 1.5, 2, -365, 0],
  [-25, 1.5, 2, -440, 2],
  [-22.5, 1.5, 2, -446, 3],
  [-18, 1.5, 2, -448, 2],
  [-14.5, 1.5, 2, -440, 0],
  [-11.5, 1.5, 2, -395, -4],
  [-8, 1.5, 2, -440, 2],
  [-4.5, 1.5, 2, -430, 8],
  [-1.5, 1.5, 3.2, -375, 20],
  [3, 1.5, 2.3, -422, 7],
  [6.9, 1.5, 2.1, -420, 3],
];

const METRES_A_SECOND = 1.4;
const DEGREES_A_SECOND = 20;

const LEGS = STOPS.slice(1).map(([x, y, z, yaw], i) => {
  const [fromX, fromY, fromZ, fromYaw] = STOPS[i];
  return Math.hypot(
    Math.hypot(x - fromX, y - fromY, z - fromZ) / METRES_A_SECOND,
    (yaw - fromYaw) / DEGREES_A_SECOND,
  );
});

export const TOUR_SECONDS = LEGS.reduce((sum, seconds) => sum + seconds);

/** How fast one part of the pose changes as the camera passes a stop. */
function rate(stop: number, part: number): number {
  const before = (stop + LEGS.length - 1) % LEGS.length;
  const after = stop % LEGS.length;
  const change = (leg: number) => STOPS[leg + 1][part] - STOPS[leg][part];
  // A part that stands still on either side must not overshoot: the floor and the door jambs are close.
  return change(before) * change(after) <= 0
    ? 0
    : (change(before) + change(after)) / (LEGS[before] + LEGS[after]);
}

export function tourPose(seconds: number): Pose {
  let [leg, left] = [0, seconds % TOUR_SECONDS];
  while (leg < LEGS.length - 1 && left > LEGS[leg]) left -= LEGS[leg++];
  const t = left / LEGS[leg];
  return STOPS[leg].map((from, part) => {
    const bend = (rate(leg, part) * (1 - t) - rate(leg + 1, part) * t) * t * (1 - t) * LEGS[leg];
    return from + (STOPS[leg + 1][part] - from) * t * t * (3 - 2 * t) + bend;
  }) as Pose;
}
