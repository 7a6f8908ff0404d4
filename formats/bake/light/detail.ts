/**
 * Where the light needs more vertices than the texture does: under a lamp, along a shadow, and where a wall
 * stands on a floor, so that one room's light does not run under it into the next.
 */
import type { Plane } from '../../geometry/plane.ts';
import { areaNormal, distance, dot, lengthOf, triangleAt, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { type BakeMaterial, brightnessOf } from '../materials.ts';
import { CORNER, type Face } from '../mesh/faces.ts';
import { type Cutting, SLACK } from '../mesh/subdivide.ts';
import type { Lighting } from './index.ts';
import { LIFT } from './spots.ts';
import { LightSum, STEADY } from './sum.ts';
import { toneOf } from './tone.ts';

/** The finest lattice, in metres. */
export const DEFAULT_DETAIL = 0.5;
/** Even a small wall is worth a cut when the displayed colours on the piece differ by this much. */
const LEAK = 0.07;
/** In metres: the narrowest triangle that counts as a wall, and the least that a cut by one may take off. */
const WALL_WIDTH = 0.3;
const LEAST_STRIP = 0.04;
/** A wall this wide, in metres, is always worth one: the corner that it makes needs vertices to be dark. */
const PARTITION_WIDTH = 1;
/** Stands for the light that bounces, which is too costly to ask for here. */
const TYPICAL_BOUNCE = 0.05;
/** The light is tried this far from the middle of a piece to each corner. */
const NEARLY = 0.97;

/** The middle of a piece and points near its corners, all just off one side of it. */
function pointsOver({ corners }: Face, normal: Vec3): { centre: Vec3; points: Vec3[] } {
  let [x, y, z] = [0, 0, 0];
  for (const corner of corners) {
    x += corner[0] / corners.length;
    y += corner[1] / corners.length;
    z += corner[2] / corners.length;
  }
  const centre: Vec3 = [x + normal[0] * LIFT, y + normal[1] * LIFT, z + normal[2] * LIFT];
  const points = corners.map(
    (corner): Vec3 => [
      centre[0] + (corner[0] - x) * NEARLY,
      centre[1] + (corner[1] - y) * NEARLY,
      centre[2] + (corner[2] - z) * NEARLY,
    ],
  );
  return { centre, points };
}

/** The walls that stand on the piece, between its middle and a corner. */
function wallsOn(piece: Face, centre: Vec3, points: Vec3[], { occluders }: Lighting) {
  const { tracer, positions } = occluders.opaque;
  const walls: { plane: Plane; width: number }[] = [];
  for (const point of points) {
    const triangle = tracer.nearest(
      centre,
      [point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]],
      1,
    );
    if (triangle < 0) continue;
    const [a, b, c] = triangleAt(positions, triangle * 9);
    const across = areaNormal(a, b, c);
    const width = lengthOf(across) / Math.max(distance(a, b), distance(b, c), distance(c, a));
    if (width < WALL_WIDTH) continue;
    const normal = unit(across);
    const plane = { normal, distance: dot(a, normal) };
    const heights = piece.corners.map((corner) => dot(corner, normal) - plane.distance);
    if (Math.min(Math.max(...heights), -Math.min(...heights)) > LEAST_STRIP) walls.push({ plane, width });
  }
  return walls;
}

/** Pieces are in world space. `detail` is the finest lattice, in metres. Every lamp is taken to be on. */
export function refineForLight(
  lighting: Lighting,
  bakeMaterials: BakeMaterial[],
  detail: number,
): Cutting['refine'] {
  const { direct, tone, quality } = lighting;
  const brightnesses = bakeMaterials.map(brightnessOf);
  const sum = new LightSum(lighting.lamps.length);
  const bounced = new LightSum(0);
  bounced.add(STEADY, TYPICAL_BOUNCE, TYPICAL_BOUNCE, TYPICAL_BOUNCE);
  const typical = { occlusion: 0, sky: 0, bounced, undrawn: 0, buried: false };
  const least = Math.max(...tone.minimum);

  function shadeAt(point: Vec3, normal: Vec3): number {
    direct.standAt(point, [point]);
    direct.addTo(sum.clear(), point, normal, lighting.addIndirect(sum, typical, normal));
    return toneOf(tone, Math.max(least, sum.peak()));
  }

  return (piece, width) => {
    const material = piece.corners[0][CORNER.material];
    const brightness = brightnesses[material];
    if (width <= detail * SLACK + 1e-3 || brightness === 0) return undefined;
    const tolerated = quality.toleratedError / (width * brightness);
    let worst = 0;
    for (const side of bakeMaterials[material].material.doubleSided ? [1, -1] : [1]) {
      const normal: Vec3 = [piece.normal[0] * side, piece.normal[1] * side, piece.normal[2] * side];
      const { centre, points } = pointsOver(piece, normal);
      const walls = wallsOn(piece, centre, points, lighting);
      const partition = walls.find((wall) => wall.width >= PARTITION_WIDTH);
      if (partition) return partition.plane;
      if (!lighting.hasLights) continue;
      const shades = points.map((point) => shadeAt(point, normal));
      const central = shadeAt(centre, normal);
      if (
        walls.length > 0 &&
        (Math.max(central, ...shades) - Math.min(central, ...shades)) * brightness > LEAK
      )
        return walls[0].plane;
      worst = Math.max(
        worst,
        Math.abs(central - shades.reduce((total, shade) => total + shade) / shades.length),
      );
      for (let i = 0; i < points.length && worst <= tolerated; i++) {
        const next = (i + 1) % points.length;
        const [from, to] = [points[i], points[next]];
        if (distance(from, to) < width / 2) continue;
        const middle: Vec3 = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2];
        worst = Math.max(worst, Math.abs(shadeAt(middle, normal) - (shades[i] + shades[next]) / 2));
      }
      if (worst > tolerated) break;
    }
    if (worst <= tolerated) return undefined;
    return detail * SLACK * 2 ** Math.floor(Math.log2((width - 1e-3) / (detail * SLACK)));
  };
}
