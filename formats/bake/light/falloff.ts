/**
 * How much of a light reaches a point, shadows aside, where 1 shows a surface in its own colour. Physical
 * lights follow glTF's KHR_lights_punctual; Quake's follow the `light` tool that its mappers use.
 */
import type { SceneLight } from '../../import/scene.ts';
import { termOf } from './sum.ts';

/** Quake's tool halves the sum of its lights, and its renderer shows 128 as the plain texture. */
export const QUAKE_WHITE = 256;
/** Quake's `delay` for a light that sets a least level wherever it is seen, and adds nothing. */
export const LOCAL_MINIMUM = 4;
/** In place of a `delay`. */
const PHYSICAL = -1;
/** In map units: where Quake's inverse falloffs give the light's own value. */
const QUAKE_REFERENCE = 128;

/** Light fainter than this is taken off everywhere, so that a lamp has a reach and no seam at the end of it. */
const FAINT = { physical: 0.002, quake: 0.004 };
/** In metres. A real lamp has a size, so it is not infinitely bright on the wall that it hangs from. */
const LAMP_RADIUS = 0.25;

/** A scene's light with its defaults filled in and its constants worked out. */
export class Emitter {
  readonly position: Float64Array;
  readonly direction: Float64Array;
  /** Negative for a light that darkens. */
  readonly color: Float64Array;
  readonly term: number;
  readonly isSun: boolean;
  readonly delay: number;
  /** How much the angle of incidence matters in Quake, from 0 to 1. */
  readonly angleScale: number;
  /** The distance past which it gives nothing, within a hundredth. */
  readonly reach: number;

  private readonly value: number;
  private readonly gain: number;
  private readonly range: number;
  private readonly unitsPerMetre: number;
  /** The cosines of a spot's half-angles. */
  private readonly cone: [inner: number, outer: number] | undefined;

  /** `gain` is the exposure, or one over `QUAKE_WHITE`. */
  constructor(light: SceneLight, gain: number) {
    const { quake, cone = [0, Math.PI / 4] } = light;
    this.position = Float64Array.from(light.position);
    this.direction = Float64Array.from(light.direction);
    this.color = Float64Array.from(light.color, (value) => value * Math.sign(light.intensity));
    this.term = termOf(light);
    this.isSun = light.type === 'directional';
    this.delay = quake?.delay ?? PHYSICAL;
    this.angleScale = light.angleScale ?? 0.5;
    this.value = Math.abs(light.intensity);
    this.gain = gain;
    this.range = light.range || Infinity;
    this.unitsPerMetre = quake ? quake.unitsPerMetre * quake.wait : 1;
    this.cone = light.type === 'spot' ? [Math.cos(cone[0]), Math.cos(cone[1])] : undefined;
    this.reach = this.findReach();
  }

  /** Never negative, even for a light that darkens. */
  strengthAt(metres: number): number {
    const { value, gain } = this;
    if (this.isSun) return value * gain;
    if (this.delay !== PHYSICAL) return Math.max(0, this.quakeFalloff(metres) * gain - FAINT.quake);
    const window = Math.max(0, 1 - ((metres / this.range) ** 2) ** 2);
    return Math.max(0, (value * gain * window) / (metres * metres + LAMP_RADIUS ** 2) - FAINT.physical);
  }

  /** The share that a spot sends to a point, from which the way to the light is `toward`. */
  coneShare(toward: Float64Array): number {
    const { cone, direction } = this;
    if (!cone) return 1;
    const cosine = -(direction[0] * toward[0] + direction[1] * toward[1] + direction[2] * toward[2]);
    const share = Math.min(1, Math.max(0, (cosine - cone[1]) / Math.max(1e-3, cone[0] - cone[1])));
    return this.delay === PHYSICAL ? share * share : share;
  }

  private quakeFalloff(metres: number): number {
    const { value } = this;
    const units = Math.max(1, metres * this.unitsPerMetre);
    switch (this.delay) {
      case 1:
        return (value * QUAKE_REFERENCE) / units;
      case 2:
        return value * (QUAKE_REFERENCE / units) ** 2;
      case 3:
      case LOCAL_MINIMUM:
        return value;
      case 5:
        return value * (QUAKE_REFERENCE / (units + QUAKE_REFERENCE)) ** 2;
      default:
        return Math.max(0, value - units);
    }
  }

  private findReach(): number {
    let near = 0;
    let far = 1;
    while (far < 1e7 && this.strengthAt(far) > 0) far *= 2;
    for (let step = 0; step < 8; step++) {
      const middle = (near + far) / 2;
      if (this.strengthAt(middle) > 0) near = middle;
      else far = middle;
    }
    return far;
  }
}
