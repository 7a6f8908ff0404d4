/**
 * Light straight from the lamps, with shadows. A point is shaded where it is, but its shadow rays start from
 * a few places beside it, which softens a shadow's edge to the scale that vertices can show.
 */
import { boxesTouching, buildBoxIndex } from '../../../cull/box-index.ts';
import { distance, dot, type Triple } from '../../geometry/vector.ts';
import type { SceneLight } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import { coneShare, LOCAL_MINIMUM, reachOf, strengthAt } from './falloff.ts';
import { filterLight, type Occluders } from './occluders.ts';

/** Without a normal, it gives the light on a small round object. */
export type DirectLight = (point: Triple, normal: Triple | undefined, origins: readonly Triple[]) => Vec3;

export interface DirectOptions {
  gain: number;
  quake: boolean;
  shadows: boolean;
}

/** A glowing surface this near a light is its bulb or its flame, and casts no shadow from it. In metres. */
const BULB_RADIUS = 0.5;
/** So that a light set exactly on a wall still shines. In metres. */
const CLEARANCE = 0.02;
/** Stands for the cosine on a round object: more than its mean, since the lit side is what the eye judges. */
const ROUND_COSINE = 0.6;
/** Quake gives half its light to a wall that it only grazes, such as any wall under a sun overhead. */
const GRAZING = 0.005;
/** A light that gives less than this is shadowed by one ray alone. */
const MINOR_LIGHT = 0.04;

export function createDirectLight(
  lights: SceneLight[],
  { opaque, filters }: Occluders,
  { gain, quake, shadows }: DirectOptions,
): DirectLight {
  const reaches = lights.map((light) => reachOf(light, gain));
  const boxes = lights.flatMap(({ position }, lamp) =>
    [-1, 1].flatMap((side) => position.map((value) => value + side * reaches[lamp])),
  );
  const index = buildBoxIndex(Float64Array.from(boxes));
  const query = new Float64Array(6);
  const nearby = new Int32Array(lights.length);
  // What last shadowed each light will often shadow the next point too, and one triangle is quick to test.
  const lastBlockers = new Int32Array(lights.length).fill(-1);
  const toward: Vec3 = [0, 0, 0];
  const passed: Vec3 = [0, 0, 0];
  const { tracer } = opaque;

  /** Sets `toward`, and returns the distance to the light. */
  function aim({ type, position, direction }: SceneLight, from: Triple): number {
    const metres = type === 'directional' ? Infinity : distance(position, from);
    for (let axis = 0; axis < 3; axis++) {
      toward[axis] = metres === Infinity ? -direction[axis] : (position[axis] - from[axis]) / (metres || 1);
    }
    return metres;
  }

  /** How far a ray runs to the light, or −1 when it is shadowed. */
  function openLength(lamp: number, from: Triple): number {
    const far = aim(lights[lamp], from) - CLEARANCE;
    if (far === Infinity) {
      const first = tracer.nearest(from, toward, far);
      if (first < 0) return far;
      return opaque.finishOf(first).material.sky ? tracer.distance : -1;
    }
    const last = lastBlockers[lamp];
    if (last >= 0 && tracer.hits(last, from, toward, far)) return -1;
    const blocker = tracer.any(from, toward, far);
    if (blocker < 0) return Math.max(0, far);
    if (opaque.finishOf(blocker).material.unlit && tracer.distance > far - BULB_RADIUS) {
      return tracer.any(from, toward, far - BULB_RADIUS) < 0 ? far : -1;
    }
    if (!opaque.finishOf(blocker).material.unlit) lastBlockers[lamp] = blocker;
    return -1;
  }

  return (point, normal, origins) => {
    const sum: Vec3 = [0, 0, 0];
    const least: Vec3 = [0, 0, 0];
    for (let side = 0; side < 6; side++) query[side] = point[side % 3];
    const count = boxesTouching(index, query, nearby);
    for (let place = 0; place < count; place++) {
      const lamp = nearby[place];
      const light = lights[lamp];
      const metres = aim(light, point);
      const cosine = normal ? dot(normal, toward) : ROUND_COSINE;
      if (cosine < (quake ? -GRAZING : 0) || (metres > reaches[lamp] && metres < Infinity)) continue;
      const isMinimum = light.quake?.delay === LOCAL_MINIMUM;
      const slant = quake ? 1 - (light.angleScale ?? 0.5) * (1 - cosine) : cosine;
      const strength =
        strengthAt(light, gain, metres) *
        coneShare(light, -dot(light.direction, toward)) *
        (isMinimum ? 1 : slant);
      if (strength <= 0) continue;

      const rays = shadows && strength > MINOR_LIGHT ? origins.length : 1;
      for (let ray = 0; ray < rays; ray++) {
        const open = shadows ? openLength(lamp, origins[ray]) : 0;
        if (open < 0) continue;
        for (let channel = 0; channel < 3; channel++) passed[channel] = light.color[channel] * strength;
        filterLight(filters, origins[ray], toward, open, passed);
        for (let channel = 0; channel < 3; channel++) {
          if (isMinimum) least[channel] = Math.max(least[channel], passed[channel]);
          else sum[channel] += (Math.sign(light.intensity) * passed[channel]) / rays;
        }
      }
    }
    for (let channel = 0; channel < 3; channel++) sum[channel] = Math.max(sum[channel], least[channel]);
    return sum;
  };
}
