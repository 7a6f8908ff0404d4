/** A round of the courts, for the page and for benchmarks. */
import type { Pose } from 'enfilade';

/** Corners of the way, as x and z. The last joins the first. */
const WAY = [
  [0, 51],
  [0, 42],
  [1.9, 39],
  [0, 36],
  [0, 10],
  [-10, 10],
  [-10, 0],
  [-3, 0],
  [0, -3],
  [0, -22.3],
  [22.3, -22.3],
  [22.3, 0],
  [10, 0],
  [10, 10],
  [0, 10],
  [0, 36],
  [-1.9, 39],
  [-12.3, 39],
  [-12.3, 51.3],
  [0, 51.3],
];

const METRES_A_SECOND = 2;
/** The camera stands at the mean of this much of the way, which rounds the corners. Metres. */
const ROUNDING = 2.5;
const SAMPLES = 16;

const next = (corner: number) => WAY[(corner + 1) % WAY.length];
const LEGS = WAY.map(([x, z], corner) => Math.hypot(next(corner)[0] - x, next(corner)[1] - z));
const LENGTH = LEGS.reduce((sum, leg) => sum + leg);

export const TOUR_SECONDS = LENGTH / METRES_A_SECOND;

/** One coordinate of the mean of the way, from `start` for `span` metres. */
function meanAlong(start: number, span: number, axis: number): number {
  let sum = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    let [leg, left] = [0, (start + (span * sample) / SAMPLES) % LENGTH];
    while (leg < LEGS.length - 1 && left > LEGS[leg]) left -= LEGS[leg++];
    sum += WAY[leg][axis] + ((next(leg)[axis] - WAY[leg][axis]) * left) / LEGS[leg];
  }
  return sum / SAMPLES;
}

export function tourPose(seconds: number): Pose {
  const start = seconds * METRES_A_SECOND;
  const [x, z] = [0, 1].map((axis) => meanAlong(start, ROUNDING, axis));
  const [aheadX, aheadZ] = [0, 1].map((axis) => meanAlong(start, ROUNDING * 4, axis));
  return [x, 1.7, z, (Math.atan2(x - aheadX, z - aheadZ) * 180) / Math.PI, -2];
}
