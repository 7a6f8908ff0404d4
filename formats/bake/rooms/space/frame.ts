/** What is known of a level as a whole: its size, the way its walls run, and its tolerances. */
import { areaVector } from '../../../geometry/polygon.ts';
import { along, cross, distance } from '../../../geometry/vector.ts';
import type { Box, Vec3 } from '../../../pack/index.ts';
import type { Face, RoomInput } from '../input.ts';

export interface Frame {
  /** All that is drawn, with space around it for an eye. */
  bounds: Box;
  /** The commonest level direction of walls, up, and the direction square to both. */
  axes: [east: Vec3, up: Vec3, south: Vec3];
  /** The length that stands for a metre: less in a miniature, more in a level of kilometres. */
  metre: number;
  /** How far from a plane a point may lie and still be in it. */
  flat: number;
  /** A crack between walls that is narrower than this is closed at once. */
  seam: number;
  /** The narrowest opening that counts as open. */
  gap: number;
}

/** Levels between these sizes, in metres, are taken to be built for people. */
const SMALLEST = 10;
const LARGEST = 2000;

const ANGLE_BINS = 180;

function commonestDirection(faces: Face[]): Vec3 {
  const weights = new Float64Array(ANGLE_BINS);
  const sums = new Float64Array(ANGLE_BINS);
  const quarter = Math.PI / 2;
  for (const { polygon, opaque } of faces) {
    const [x, y, z] = areaVector(polygon);
    const area = Math.sqrt(x * x + z * z);
    if (!opaque || Math.abs(y) > 0.1 * area) continue;
    const place = (Math.atan2(z, x) / quarter + 4) * ANGLE_BINS;
    const bin = Math.round(place);
    weights[bin % ANGLE_BINS] += area;
    sums[bin % ANGLE_BINS] += area * (place - bin);
  }
  const best = weights.indexOf(Math.max(...weights));
  const place = best + sums[best] / (weights[best] || 1);
  const angle = Math.abs(place) < 0.02 ? 0 : (place / ANGLE_BINS) * quarter;
  return [Math.cos(angle), 0, Math.sin(angle)];
}

export function frameOf({ bounds: { min, max }, gap }: RoomInput, faces: Face[]): Frame {
  const size = distance(min, max);
  const metre = Math.min(size / SMALLEST, Math.max(1, size / LARGEST));
  // Positions are 32-bit floats, good to about one part in ten million.
  const noise = 1e-6 * Math.max(...[...min, ...max].map(Math.abs));
  const east = commonestDirection(faces);
  return {
    bounds: { min: along(min, [1, 1, 1], -0.25 * metre), max: along(max, [1, 10, 1], 0.25 * metre) },
    axes: [east, [0, 1, 0], cross(east, [0, 1, 0])],
    metre,
    flat: Math.max(5e-5 * Math.min(1, metre), noise),
    seam: 2 * Math.max(0.001 * Math.min(1, metre), noise),
    gap: gap * Math.min(1, metre),
  };
}
