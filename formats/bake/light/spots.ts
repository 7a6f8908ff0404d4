/**
 * Where to measure the light for a vertex. The vertex itself is the worst place: it lies on an edge or in a
 * corner, and often inside another object. So each triangle that uses it offers a *spot*, a little way in
 * and just off the surface.
 */
import { along } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Layer } from '../layer.ts';
import type { Tracer } from '../rays.ts';
import { cosineDirections, turnTo } from './directions.ts';

/** In metres: how far off the surface a spot lies, which is more than rounding moves it; and how far in. */
export const LIFT = 0.008;
const INSET = 0.12;
/** Openness is judged by a few rays, out to this many metres. */
const FEELERS = cosineDirections(4);
const FEELER_LENGTH = 2;
/** In metres. On a thinner triangle, such as a bevel, a buried corner can borrow its light instead. */
const SLIGHT_WIDTH = 0.06;

export interface Spot {
  position: Vec3;
  /** Of the triangle, on the side that is being lit. */
  normal: Vec3;
  /** Of the triangle, in square metres. */
  area: number;
  /** Of the triangle, in metres, across its longest side. */
  width: number;
  /** True when the vertex is buried, and the spot is where its triangle comes out into the open. */
  moved: boolean;
}

/** From 0 to 1. The back of a surface counts for little, since it is most often the inside of something. */
function openness({ tracer, materialOf }: Layer, position: Vec3, normal: Vec3): number {
  const turn = turnTo(normal);
  let sum = 0;
  for (const feeler of FEELERS) {
    const triangle = tracer.nearest(position, turn(feeler), FEELER_LENGTH);
    if (triangle < 0) sum += FEELER_LENGTH;
    else if (!tracer.back) sum += tracer.distance;
    else if (materialOf(triangle).material.doubleSided) sum += tracer.distance / 2;
  }
  return sum / (FEELERS.length * FEELER_LENGTH);
}

/**
 * The spot for the corner of a triangle whose other two corners are at `at` in `others`: on its front when `side`
 * is 1, and on its back when it is −1. On a triangle no larger than `slightArea`, it may be buried.
 */
export function findSpot(
  opaque: Layer,
  corner: Vec3,
  others: Float32Array,
  at: number,
  side: number,
  slightArea: number,
): Spot {
  // This runs for every corner of the level, so its vectors are written out.
  const ax = others[at] - corner[0];
  const ay = others[at + 1] - corner[1];
  const az = others[at + 2] - corner[2];
  const bx = others[at + 3] - corner[0];
  const by = others[at + 4] - corner[1];
  const bz = others[at + 5] - corner[2];
  const nx = ay * bz - az * by;
  const ny = az * bx - ax * bz;
  const nz = ax * by - ay * bx;
  const area = Math.sqrt(nx * nx + ny * ny + nz * nz) / 2;
  const third = (ax - bx) ** 2 + (ay - by) ** 2 + (az - bz) ** 2;
  const width =
    (2 * area) / Math.sqrt(Math.max(ax * ax + ay * ay + az * az, bx * bx + by * by + bz * bz, third));
  const scale = side / (2 * area || 1);
  const normal: Vec3 = [nx * scale, ny * scale, nz * scale];
  // From the middle of the triangle to the corner.
  const x = -(ax + bx) / 3;
  const y = -(ay + by) / 3;
  const z = -(az + bz) / 3;
  const span = Math.sqrt(x * x + y * y + z * z) || 1;
  const inset = Math.min(INSET / span, 1 / 3);
  const position: Vec3 = [
    corner[0] + normal[0] * LIFT - x * inset,
    corner[1] + normal[1] * LIFT - y * inset,
    corner[2] + normal[2] * LIFT - z * inset,
  ];
  if (area > slightArea && width > SLIGHT_WIDTH) {
    const rest = 1 - inset;
    const middle: Vec3 = [position[0] - x * rest, position[1] - y * rest, position[2] - z * rest];
    const outward: Vec3 = [x, y, z];
    if (opaque.tracer.nearest(middle, outward, rest) >= 0) {
      const { distance } = opaque.tracer;
      const short = along(middle, outward, Math.max(distance / 2, distance - INSET / span));
      if (openness(opaque, position, normal) < openness(opaque, short, normal) / 2)
        return { position: short, normal, area, width, moved: true };
    }
  }
  return { position, normal, area, width, moved: false };
}

export function isBlocked(tracer: Tracer, { position: from }: Spot, { position: to }: Spot): boolean {
  return tracer.any(from, [to[0] - from[0], to[1] - from[1], to[2] - from[2]], 1) >= 0;
}

/** Whether two spots of one vertex must not share their light, since a wall stands between them. */
export function areParted(tracer: Tracer, a: Spot, b: Spot, slightArea: number): boolean {
  // Round a bend the surface itself comes between them, and that is no wall.
  const cosine = a.normal[0] * b.normal[0] + a.normal[1] * b.normal[1] + a.normal[2] * b.normal[2];
  return cosine >= 0.999 && Math.max(a.area, b.area) >= slightArea && isBlocked(tracer, a, b);
}
