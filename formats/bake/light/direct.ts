/**
 * Light straight from the lights, with shadows. A point is shaded where it is, but its shadow rays start from
 * a few places beside it, which softens a shadow's edge to the scale that vertices can show. Points that lie
 * close together share those rays.
 */
import { boxesTouching, buildBoxIndex } from '../../../cull/box-index.ts';
import type { SceneLight } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import { GAMMA } from '../color.ts';
import { Emitter, LOCAL_MINIMUM } from './falloff.ts';
import { filterLight, type Occluders } from './occluders.ts';
import { type LightSum, STEADY } from './sum.ts';

export interface DirectLight {
  /** Until the next call, shadow rays start from `origins`, and points lie within a metre of `point`. */
  standAt(point: Vec3, origins: readonly Vec3[]): void;
  /** Adds the light on a surface, times `factor`. Returns whether any arrived. */
  addTo(sum: LightSum, point: Vec3, normal: Vec3, factor: number): boolean;
  /** The same for one side of a small round object, or with no side for all of it. */
  addRound(sum: LightSum, point: Vec3, side: Vec3 | undefined, factor: number): boolean;
}

export interface DirectOptions {
  gain: number;
  quake: boolean;
  shadows: boolean;
  /** No light gives more than this. */
  most?: number;
}

/** A glowing surface this near a light is its bulb or its flame, and casts no shadow from it. In metres. */
const BULB_RADIUS = 0.5;
/** So that a light set exactly on a wall still shines. In metres. */
const CLEARANCE = 0.02;
/** Stands for the cosine on a round object: more than its mean, since the lit side is what the eye judges. */
const ROUND_COSINE = 0.6;
/** As displayed, the light on the sides of a round object: its mean, and how much more the lit side gets. */
const WRAP = { mean: 0.68, lean: 0.45 };
/** Quake gives half its light to a wall that it only grazes, such as any wall under a sun overhead. */
const GRAZING = 0.005;
/** A light that gives less than this is shadowed by one ray alone. */
const MINOR_LIGHT = 0.04;
/** The lights in reach are listed for a block of this many metres, and a metre around it. */
const BLOCK = 2;

export function createDirectLight(
  lights: SceneLight[],
  { opaque, filters }: Occluders,
  { gain, quake, shadows, most = Infinity }: DirectOptions,
): DirectLight {
  const { tracer } = opaque;
  const emitters = lights.map((light) => new Emitter(light, gain));
  const boxes = emitters.flatMap(({ position, reach }) =>
    [-1, 1].flatMap((side) => [...position].map((value) => value + side * reach)),
  );
  const index = buildBoxIndex(Float64Array.from(boxes));
  const block = new Float64Array(6).fill(Number.NaN);
  const nearby = new Int32Array(lights.length);
  let nearbyCount = 0;
  let origins: readonly Vec3[] = [];
  /** For each light, the share of it that reaches the origins, by channel, and the stand at which that was found. */
  const passed = new Float64Array(lights.length * 3);
  const foundAt = new Int32Array(lights.length);
  let stand = 0;
  // What last shadowed each light will often shadow the next point too, and one triangle is quick to test.
  const lastBlockers = new Int32Array(lights.length).fill(-1);
  const toward = new Float64Array(3);
  const filtered = new Float64Array(3);
  const total = new Float64Array(3);
  const least = new Float64Array(3);

  /** Sets `toward`, and returns the distance to the light. */
  function aim({ isSun, position, direction }: Emitter, from: Vec3): number {
    if (isSun) {
      for (let axis = 0; axis < 3; axis++) toward[axis] = -direction[axis];
      return Infinity;
    }
    const x = position[0] - from[0];
    const y = position[1] - from[1];
    const z = position[2] - from[2];
    const metres = Math.sqrt(x * x + y * y + z * z);
    const scale = 1 / (metres || 1);
    toward[0] = x * scale;
    toward[1] = y * scale;
    toward[2] = z * scale;
    return metres;
  }

  /** How far a ray runs to the light, or −1 when it is shadowed. */
  function openLength(light: number, from: Vec3): number {
    const far = aim(emitters[light], from) - CLEARANCE;
    const last = lastBlockers[light];
    // It stops short of any bulb, so that the answer does not depend on which ray came before.
    if (last >= 0 && tracer.hits(last, from, toward, far - BULB_RADIUS)) return -1;
    const blocker = tracer.nearest(from, toward, far);
    if (blocker < 0) return Math.max(0, far);
    const { sky, unlit } = opaque.materialOf(blocker).material;
    if (far === Infinity) return sky ? tracer.distance : -1;
    if (unlit && tracer.distance > far - BULB_RADIUS) return far;
    lastBlockers[light] = blocker;
    return -1;
  }

  function castShadows(light: number, rays: number): void {
    foundAt[light] = stand;
    passed[light * 3] = passed[light * 3 + 1] = passed[light * 3 + 2] = 0;
    let [cast, reached] = [0, 0];
    // When the first two agree, the point is seldom on a shadow's edge.
    for (; cast < rays && (cast !== 2 || reached === 1); cast++) {
      const open = shadows ? openLength(light, origins[cast]) : 0;
      if (open < 0) continue;
      reached++;
      filtered[0] = filtered[1] = filtered[2] = 1;
      filterLight(filters, origins[cast], toward, open, filtered);
      for (let channel = 0; channel < 3; channel++) passed[light * 3 + channel] += filtered[channel];
    }
    for (let channel = 0; channel < 3; channel++) passed[light * 3 + channel] /= cast;
  }

  function slantOf({ delay, angleScale }: Emitter, normal: Vec3 | undefined, isRound: boolean): number {
    const cosine = normal
      ? normal[0] * toward[0] + normal[1] * toward[1] + normal[2] * toward[2]
      : ROUND_COSINE;
    if (!isRound && cosine < (quake ? -GRAZING : 0)) return 0;
    if (delay === LOCAL_MINIMUM) return 1;
    if (isRound && normal) return (WRAP.mean + WRAP.lean * cosine) ** (quake ? 1 : GAMMA);
    return quake ? 1 - angleScale * (1 - cosine) : cosine;
  }

  function add(
    sum: LightSum,
    point: Vec3,
    normal: Vec3 | undefined,
    isRound: boolean,
    factor: number,
  ): boolean {
    for (let channel = 0; channel < 3; channel++) total[channel] = least[channel] = 0;
    /** Whose term it is to bring the sum up to `least`: a light that sets a minimum, or one that darkens. */
    let raiser = -1;
    for (let place = 0; place < nearbyCount; place++) {
      const light = nearby[place];
      const emitter = emitters[light];
      const metres = aim(emitter, point);
      if (metres > emitter.reach && !emitter.isSun) continue;
      const slant = slantOf(emitter, normal, isRound);
      if (slant <= 0) continue;
      const strength = Math.min(most, emitter.strengthAt(metres) * emitter.coneShare(toward) * slant);
      if (strength <= 0) continue;
      if (foundAt[light] !== stand) castShadows(light, strength > MINOR_LIGHT ? origins.length : 1);

      const { color, term, delay } = emitter;
      const red = color[0] * passed[light * 3] * strength * factor;
      const green = color[1] * passed[light * 3 + 1] * strength * factor;
      const blue = color[2] * passed[light * 3 + 2] * strength * factor;
      if (red + green + blue === 0) continue;
      if (delay === LOCAL_MINIMUM || red + green + blue < 0) raiser = term;
      if (delay === LOCAL_MINIMUM) {
        least.set([red, green, blue].map((value, channel) => Math.max(least[channel], value)));
        continue;
      }
      sum.add(term, red, green, blue);
      total[0] += red;
      total[1] += green;
      total[2] += blue;
    }
    if (raiser >= STEADY) {
      const [red, green, blue] = least.map((value, channel) => Math.max(0, value - total[channel]));
      sum.add(raiser, red, green, blue);
    }
    return raiser >= STEADY || total[0] + total[1] + total[2] > 0;
  }

  return {
    standAt(point, from) {
      origins = from;
      stand = (stand + 1) | 0;
      let moved = false;
      for (let axis = 0; axis < 3; axis++) {
        const low = Math.floor(point[axis] / BLOCK) * BLOCK - 1;
        moved ||= low !== block[axis];
        block[axis] = low;
        block[axis + 3] = low + BLOCK + 2;
      }
      if (moved) nearbyCount = boxesTouching(index, block, nearby);
    },
    addTo: (sum, point, normal, factor) => add(sum, point, normal, false, factor),
    addRound: (sum, point, side, factor) => add(sum, point, side, true, factor),
  };
}
