/**
 * Where to measure the light for a vertex. The vertex itself is the worst place: it lies on an edge or in a
 * corner, and often inside another object. So each triangle that uses it offers a *spot*, a little way in
 * and just off the surface.
 */
import { along, areaNormal, distance, dot, lengthOf, meanOf, minus, scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Layer } from '../layer.ts';
import type { Tracer } from '../rays.ts';
import { cosineDirections, turnTo } from './directions.ts';

/** In metres: how far off the surface a spot lies, which is more than rounding moves it; and how far in. */
export const LIFT = 0.008;
const INSET = 0.12;
/** In square metres. A fault in the light on a smaller triangle is not worth a ray. */
const SLIGHT_AREA = 0.005;
/** Openness is judged by a few rays, out to this many metres. */
const FEELERS = cosineDirections(6);
const FEELER_LENGTH = 2;

export interface Spot {
  position: Vec3;
  /** Of the triangle, on the side that is being lit. */
  normal: Vec3;
  /** Of the triangle, in square metres. */
  area: number;
  /** True when the vertex is buried, and the spot is where its triangle comes out into the open. */
  moved: boolean;
}

/** From 0 to 1. The back of a surface counts for little, since it is most often the inside of something. */
function openness({ tracer, finishOf }: Layer, position: Vec3, normal: Vec3): number {
  const turn = turnTo(normal);
  let sum = 0;
  for (const feeler of FEELERS) {
    const triangle = tracer.nearest(position, turn(feeler), FEELER_LENGTH);
    if (triangle < 0) sum += FEELER_LENGTH;
    else if (!tracer.back) sum += tracer.distance;
    else if (finishOf(triangle).material.doubleSided) sum += tracer.distance / 2;
  }
  return sum / (FEELERS.length * FEELER_LENGTH);
}

/** The spot for one corner of a triangle, on its front when `side` is 1 and its back when it is −1. */
export function findSpot(opaque: Layer, triangle: Vec3[], place: number, side: number): Spot {
  const corner = triangle[place];
  const across = areaNormal(triangle[0], triangle[1], triangle[2]);
  const area = lengthOf(across) / 2;
  const normal = scaled(across, side / (2 * area || 1));
  const middle = meanOf(triangle);
  const span = distance(corner, middle);
  const outward = scaled(minus(corner, middle), 1 / (span || 1));
  const centre = along(middle, normal, LIFT);
  const reach = span - Math.min(INSET, span / 3);
  const position = along(centre, outward, reach);
  if (area > SLIGHT_AREA && opaque.tracer.nearest(centre, outward, reach) >= 0) {
    const short = along(
      centre,
      outward,
      Math.max(opaque.tracer.distance / 2, opaque.tracer.distance - INSET),
    );
    if (openness(opaque, position, normal) < openness(opaque, short, normal) / 2) {
      return { position: short, normal, area, moved: true };
    }
  }
  return { position, normal, area, moved: false };
}

/** Whether two spots of one vertex must not share their light, since a wall stands between them. */
export function areParted(tracer: Tracer, a: Spot, b: Spot): boolean {
  // Round a bend the surface itself comes between them, and that is no wall.
  if (dot(a.normal, b.normal) < 0.999 || Math.max(a.area, b.area) < SLIGHT_AREA) return false;
  return tracer.any(a.position, minus(b.position, a.position), 1) >= 0;
}
