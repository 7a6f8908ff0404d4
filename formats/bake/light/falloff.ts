/**
 * How much of a light reaches a point, shadows aside, where 1 shows a surface in its own colour. Physical
 * lights follow glTF's KHR_lights_punctual; Quake's follow the `light` tool that its mappers use.
 */
import type { SceneLight } from '../../import/scene.ts';

/** Quake's tool halves the sum of its lights, and its renderer shows 128 as the plain texture. */
export const QUAKE_WHITE = 256;
/** Quake's `delay` for a light that sets a least level wherever it is seen, and adds nothing. */
export const LOCAL_MINIMUM = 4;
/** In map units: where Quake's inverse falloffs give the light's own value. */
const QUAKE_REFERENCE = 128;

/** Light fainter than this is taken off everywhere, so that a lamp has a reach and no seam at the end of it. */
const FAINT = { physical: 0.004, quake: 0.004 };
/** In metres. A real lamp has a size, so it is not infinitely bright on the wall that it hangs from. */
const LAMP_RADIUS = 0.25;

function quakeFalloff(
  value: number,
  { delay, wait, unitsPerMetre }: NonNullable<SceneLight['quake']>,
  metres: number,
) {
  const units = Math.max(1, metres * unitsPerMetre * wait);
  switch (delay) {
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

/** Never negative, even for a light that darkens. `gain` is the exposure, or one over `QUAKE_WHITE`. */
export function strengthAt(light: SceneLight, gain: number, metres: number): number {
  const value = Math.abs(light.intensity);
  if (light.type === 'directional') return value * gain;
  if (light.quake) return Math.max(0, quakeFalloff(value, light.quake, metres) * gain - FAINT.quake);
  const window = light.range ? Math.max(0, 1 - (metres / light.range) ** 4) : 1;
  return Math.max(0, (value * gain * window) / (metres * metres + LAMP_RADIUS ** 2) - FAINT.physical);
}

/** The distance past which a light gives nothing, within a hundredth. */
export function reachOf(light: SceneLight, gain: number): number {
  let near = 0;
  let far = 1;
  while (far < 1e7 && strengthAt(light, gain, far) > 0) far *= 2;
  for (let step = 0; step < 8; step++) {
    const middle = (near + far) / 2;
    if (strengthAt(light, gain, middle) > 0) near = middle;
    else far = middle;
  }
  return far;
}

/** `cosine` is of the angle between a spot's axis and the way to the point. */
export function coneShare({ type, cone = [0, Math.PI / 4], quake }: SceneLight, cosine: number): number {
  if (type !== 'spot') return 1;
  const outer = Math.cos(cone[1]);
  const share = Math.min(1, Math.max(0, (cosine - outer) / Math.max(1e-3, Math.cos(cone[0]) - outer)));
  return quake ? share : share * share;
}
