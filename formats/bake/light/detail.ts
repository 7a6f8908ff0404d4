/**
 * Where the light needs more vertices than the texture does: under a lamp, along a shadow, and where a wall
 * stands on a floor, so that one room's light does not run under it into the next.
 */

import type { Plane } from '../../geometry/plane.ts';
import {
  along,
  areaNormal,
  distance,
  dot,
  lengthOf,
  meanOf,
  minus,
  scaled,
  triangleAt,
  unit,
} from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { brightnessOf, type Finish } from '../materials.ts';
import { CORNER, type Face } from '../mesh/faces.ts';
import { type Cutting, SLACK } from '../mesh/subdivide.ts';
import type { Lighting } from './index.ts';
import { LIFT } from './spots.ts';
import type { Surroundings } from './surroundings.ts';

/** The finest lattice, in metres. */
export const DEFAULT_DETAIL = 0.5;
/** A piece is cut when its error in displayed colour, times its width in metres, is more than this. */
const TOLERATED_ERROR = 0.15;
/** Even a small wall is worth a cut when the displayed colours on the piece differ by this much. */
const LEAK = 0.07;
/** In metres: the narrowest triangle that counts as a wall, and the least that a cut by one may take off. */
const WALL_WIDTH = 0.3;
const LEAST_STRIP = 0.04;
/** A wall this wide, in metres, is always worth one: the corner that it makes needs vertices to be dark. */
const PARTITION_WIDTH = 1;
/** Stands for the light that is not direct, which is too costly to ask for here. */
const TYPICAL: Surroundings = {
  occlusion: 0,
  sky: 0,
  bounced: [0.05, 0.05, 0.05],
  undrawn: 0,
  buried: false,
};

/** The plane of a wall that stands on the piece, between two of the points. */
function wallOn(
  piece: Face,
  centre: Vec3,
  points: Vec3[],
  narrowest: number,
  { occluders }: Lighting,
): Plane | undefined {
  const { tracer, positions } = occluders.opaque;
  for (const point of points) {
    const triangle = tracer.nearest(centre, minus(point, centre), 1);
    if (triangle < 0) continue;
    const [a, b, c] = triangleAt(positions, triangle * 9);
    const across = areaNormal(a, b, c);
    if (lengthOf(across) / Math.max(distance(a, b), distance(b, c), distance(c, a)) < narrowest) continue;
    const normal = unit(across);
    const heights = piece.corners.map((corner) => dot(minus(corner, a), normal));
    if (Math.min(Math.max(...heights), -Math.min(...heights)) > LEAST_STRIP)
      return { normal, distance: dot(a, normal) };
  }
  return undefined;
}

/** Pieces are in world space. `detail` is the finest lattice, in metres. */
export function refineForLight(lighting: Lighting, finishes: Finish[], detail: number): Cutting['refine'] {
  return (piece, width) => {
    const finish = finishes[piece.corners[0][CORNER.material]];
    const brightness = brightnessOf(finish);
    if (width <= detail * SLACK + 1e-3 || brightness === 0) return undefined;
    const middle = meanOf(piece.corners);
    let worst = 0;
    for (const side of finish.material.doubleSided ? [1, -1] : [1]) {
      const normal = scaled(piece.normal, side);
      const shadeAt = (point: Vec3) =>
        brightness * Math.max(...lighting.shade(lighting.direct(point, normal, [point]), TYPICAL, normal));
      const centre = along(middle, normal, LIFT);
      const points = piece.corners.map((corner) => along(centre, minus(corner, middle), 0.97));
      const partition = wallOn(piece, centre, points, PARTITION_WIDTH, lighting);
      if (partition) return partition;
      if (!lighting.hasLamps) continue;
      const shades = points.map(shadeAt);
      const central = shadeAt(centre);
      if (Math.max(central, ...shades) - Math.min(central, ...shades) > LEAK) {
        const wall = wallOn(piece, centre, points, WALL_WIDTH, lighting);
        if (wall) return wall;
      }
      let error = Math.abs(central - shades.reduce((sum, shade) => sum + shade) / shades.length);
      points.forEach((point, i) => {
        const next = (i + 1) % points.length;
        if (error * width > TOLERATED_ERROR || distance(point, points[next]) < width / 2) return;
        error = Math.max(
          error,
          Math.abs(shadeAt(meanOf([point, points[next]])) - (shades[i] + shades[next]) / 2),
        );
      });
      worst = Math.max(worst, error);
    }
    if (worst * width <= TOLERATED_ERROR) return undefined;
    return detail * SLACK * 2 ** Math.floor(Math.log2((width - 1e-3) / (detail * SLACK)));
  };
}
