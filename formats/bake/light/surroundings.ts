/** What a point sees around it: how shut in it is, how much sky, and what light comes back off other surfaces. */
import type { Vec3 } from '../../pack/index.ts';
import type { Layer } from '../layer.ts';
import { coneDirections, cosineDirections, turnTo } from './directions.ts';
import type { AddBounce } from './patches.ts';
import { LightSum } from './sum.ts';

export interface Surroundings {
  /** From 0 in the open to 1 in a crack. */
  occlusion: number;
  /** The share of the view that is sky. */
  sky: number;
  /** The next survey overwrites it. */
  bounced: LightSum;
  /** The share of the view that is the undrawn side of something. */
  undrawn: number;
  /** Whether the point seems to be inside something. */
  buried: boolean;
}

/** Casts `rays` rays, from each of the origins in turn. Without a normal it looks all around. */
export type Survey = (origins: readonly Vec3[], normal: Vec3 | undefined, rays: number) => Surroundings;

export interface SurveyOptions {
  occlusionDistance: number;
  /** Absent when no light bounces. */
  addBounce?: AddBounce;
  /** Whether the sky gives light. Without that or bounces, rays can be short. */
  sky: boolean;
  lamps: number;
}

/** Kit pieces are often open at the back and cross others, so from inside one only this share may be its inside. */
const INSIDE_SHARE = 0.2;
/** When this many rays in a row meet undrawn sides close by, the point is inside something, and no more are cast. */
const EARLY_RAYS = 4;
/** Double-sided surfaces have no true inside. Backs all around and this near, in metres, are taken for one. */
const CRAMPED = 1;

/** Reorders a spiral, so that its early rays come from all along it. */
function spreadFirst(spiral: Vec3[]): Vec3[] {
  const stride = Math.floor(spiral.length / EARLY_RAYS) || 1;
  return [...spiral.keys()].sort((a, b) => (a % stride) - (b % stride)).map((index) => spiral[index]);
}

export function createSurvey({ tracer, materialOf }: Layer, options: SurveyOptions): Survey {
  const { occlusionDistance, addBounce } = options;
  const far = addBounce || options.sky ? Infinity : Math.max(occlusionDistance, 2 * CRAMPED);
  const bounced = new LightSum(options.lamps);
  /** Sets of directions, by how many they have. */
  const hemispheres: Vec3[][] = [];
  const spheres: Vec3[][] = [];

  return (origins, normal, rays) => {
    hemispheres[rays] ??= spreadFirst(cosineDirections(rays));
    spheres[rays] ??= coneDirections(rays);
    const directions = (normal ? hemispheres : spheres)[rays];
    const turn = turnTo(normal ?? [0, 1, 0]);
    const share = 1 / rays;
    let [occlusion, sky, undrawn, backs, meanDistance] = [0, 0, 0, 0, 0];
    bounced.clear();
    for (let ray = 0; ray < rays; ray++) {
      const triangle = tracer.nearest(origins[ray % origins.length], turn(directions[ray]), far);
      const material = triangle < 0 ? undefined : materialOf(triangle).material;
      if (!material || material.sky) {
        sky += share;
        continue;
      }
      occlusion += share * Math.max(0, 1 - tracer.distance / occlusionDistance);
      meanDistance += share * tracer.distance;
      if (tracer.back) backs += share;
      if (tracer.back && !material.doubleSided) undrawn += share;
      else addBounce?.(bounced, triangle, share);
      if (
        normal &&
        ray === EARLY_RAYS - 1 &&
        undrawn > share * (ray + 0.5) &&
        meanDistance < undrawn * CRAMPED
      )
        return { occlusion: occlusion / undrawn, sky, bounced, undrawn: 1, buried: true };
    }
    const buried = undrawn > INSIDE_SHARE || (backs > 0.9 && meanDistance < CRAMPED);
    return { occlusion, sky, bounced, undrawn, buried };
  };
}
