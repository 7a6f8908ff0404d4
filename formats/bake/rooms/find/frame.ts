/** What room finding knows of a level as a whole: its size, the way its walls run, and its tolerances. */

import { along, cross } from '../../../geometry/vector.ts';
import type { Scene } from '../../../import/scene.ts';
import type { Box, Vec3 } from '../../../pack/index.ts';
import { boxOfThings } from '../../things.ts';
import { areaVector, boundsOf } from '../polygon.ts';
import type { Face } from '../triangles.ts';

export interface Frame {
  /** All that is drawn, with space around it for an eye. */
  bounds: Box;
  /** The commonest level direction of walls, up, and the direction square to both. */
  axes: [east: Vec3, up: Vec3, south: Vec3];
  /** The length that stands for a metre: less in a miniature, more in a level of kilometres. */
  metre: number;
  /** How far from a plane a wall may lie and still be in it. */
  flat: number;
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

export function frameOf(scene: Scene, faces: Face[], gap: number): Frame {
  // Props and entities are drawn with the rooms that they touch, so rooms must reach as far as they do.
  const drawn = boxOfThings(scene);
  for (const { polygon } of faces) boundsOf(polygon, drawn);
  if (faces.length === 0) boundsOf([-1, 0, -1, 1, 1, 1], drawn);
  const size = Math.hypot(...along(drawn.max, drawn.min, -1));
  const metre = Math.min(size / SMALLEST, Math.max(1, size / LARGEST));
  const farthest = Math.max(...[...drawn.min, ...drawn.max].map(Math.abs));
  const east = commonestDirection(faces);
  return {
    bounds: {
      min: along(drawn.min, [1, 1, 1], -0.25 * metre),
      max: along(drawn.max, [1, 10, 1], 0.25 * metre),
    },
    axes: [east, [0, 1, 0], cross(east, [0, 1, 0])],
    metre,
    // Positions are 32-bit floats, good to about one part in ten million.
    flat: Math.max(0.001 * Math.min(1, metre), farthest * 1e-6),
    gap: gap * Math.min(1, metre),
  };
}
