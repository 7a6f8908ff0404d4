/**
 * What a point sees around it: how shut in it is, how much sky, and what light comes back off other surfaces.
 * The light that bounces is worked out once for each cell of space and way of facing.
 */
import { along, longestAxis, scaled, type Triple } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { Rows } from '../rows.ts';
import type { DirectLight } from './direct.ts';
import { coneDirections, cosineDirections, turnTo } from './directions.ts';
import type { Occluders } from './occluders.ts';

export interface Surroundings {
  /** From 0 in the open to 1 in a crack. */
  occlusion: number;
  /** The share of the view that is sky. */
  sky: number;
  bounced: Vec3;
  /** The share of the view that is the undrawn side of something. */
  undrawn: number;
  /** Whether the point seems to be inside something. */
  buried: boolean;
}

/** Without a normal it looks all around. `quick` uses few rays. */
export type Survey = (
  origins: readonly Triple[],
  normal: Triple | undefined,
  quick?: boolean,
) => Surroundings;

export interface SurveyOptions {
  occlusionDistance: number;
  /** Absent when no light bounces. */
  direct?: DirectLight;
  /** In Quake every surface bounces light as a mid grey does, and none glows. */
  quake: boolean;
  /** Whether the sky gives light. Without that or bounces, rays can be short. */
  sky: boolean;
}

const HEMISPHERE = { far: cosineDirections(32), near: cosineDirections(20), quick: cosineDirections(12) };
const SPHERE = coneDirections(32);
/** In metres. */
const BOUNCE_CELL = 1;
/** One ray that finds a hot spot must not make a blotch. */
const BRIGHTEST_BOUNCE = 2;
/** Double-sided surfaces have no true inside. Backs all around and this near, in metres, are taken for one. */
const CRAMPED = 1;

export function createSurvey({ opaque }: Occluders, options: SurveyOptions): Survey {
  const { tracer, positions, normalOf } = opaque;
  const { occlusionDistance, direct, quake } = options;
  const far = direct || options.sky ? Infinity : Math.max(occlusionDistance, 2 * CRAMPED);
  const hemisphere = far === Infinity ? HEMISPHERE.far : HEMISPHERE.near;
  const cells = new Rows(4);
  const cellLights: Vec3[] = [];
  const key = [0, 0, 0, 0];
  // For each triangle, which of six ways its front faces most nearly.
  const facings = new Uint8Array(direct ? positions.length / 9 : 0).map((_, triangle) => {
    const normal = normalOf(triangle);
    const axis = longestAxis(normal);
    return axis * 2 + Number(normal[axis] < 0);
  });

  function lightAtHit(lamps: DirectLight, triangle: number, origin: Triple, direction: Triple): Vec3 {
    const { back, distance } = tracer;
    // Cells are set off the round numbers where walls stand.
    for (let a = 0; a < 3; a++)
      key[a] = Math.floor((origin[a] + direction[a] * distance) / BOUNCE_CELL + 0.013);
    key[3] = facings[triangle] ^ Number(back);
    const cell = cells.add(key);
    if (cell === cellLights.length) {
      const normal = scaled(normalOf(triangle), back ? -1 : 1);
      const point = along(origin, direction, Math.max(0, distance - 0.02));
      const light = lamps(point, normal, [point]);
      cellLights.push(scaled(light, Math.min(1, BRIGHTEST_BOUNCE / Math.max(...light))));
    }
    return cellLights[cell];
  }

  return (origins, normal, quick = false) => {
    const directions = normal ? (quick ? HEMISPHERE.quick : hemisphere) : SPHERE;
    const turn = turnTo(normal ?? [0, 1, 0]);
    const share = 1 / directions.length;
    const found: Surroundings = { occlusion: 0, sky: 0, bounced: [0, 0, 0], undrawn: 0, buried: false };
    let backs = 0;
    let meanDistance = 0;
    for (let ray = 0; ray < directions.length; ray++) {
      const origin = origins[ray % origins.length];
      const direction = turn(directions[ray]);
      const triangle = tracer.nearest(origin, direction, far);
      const finish = triangle < 0 ? undefined : opaque.finishOf(triangle);
      if (!finish || finish.material.sky) {
        found.sky += share;
        continue;
      }
      found.occlusion += share * Math.max(0, 1 - tracer.distance / occlusionDistance);
      meanDistance += share * tracer.distance;
      if (tracer.back) backs += share;
      if (tracer.back && !finish.material.doubleSided) found.undrawn += share;
      else if (direct) {
        const light = lightAtHit(direct, triangle, origin, direction);
        for (let channel = 0; channel < 3; channel++) {
          const glow = Math.min(BRIGHTEST_BOUNCE, finish.emissive[channel]);
          const layered = Math.min(BRIGHTEST_BOUNCE, finish.glow?.[channel] ?? 0);
          const given = finish.tint[channel] * (finish.color[channel] * light[channel] + glow) + layered;
          found.bounced[channel] += share * (quake ? light[channel] / 2 : given);
        }
      }
    }
    found.buried = found.undrawn > 0.7 || (backs > 0.9 && meanDistance < CRAMPED);
    return found;
  };
}
