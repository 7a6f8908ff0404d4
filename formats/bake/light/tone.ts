/**
 * From light, which adds up, to a *shade*: a factor on displayed color, by channel, where 1 shows a surface as it
 * is and 2 is the most that the console can do. Bright light is dimmed as a whole, so that it keeps its hue.
 */
import type { Vec3 } from '../../pack/index.ts';
import { easeUnder, GAMMA } from '../color.ts';

export interface Tone {
  model: 'physical' | 'quake' | 'unlit';
  exposure: number;
  /** The least light anywhere. */
  minimum: Vec3;
}

const BRIGHTEST_SHADE = 2;

/** The shade of a light's brightest channel. */
export function toneOf({ model, exposure }: Tone, light: number): number {
  if (model === 'physical') return easeUnder(light ** (1 / GAMMA), BRIGHTEST_SHADE);
  if (model === 'unlit') return light;
  // Quake's exposure multiplies dim light by itself, and bright light by less.
  return BRIGHTEST_SHADE * (1 - Math.max(0, 1 - light / BRIGHTEST_SHADE) ** exposure);
}

/** Turns the first three numbers of `light` into its shade. */
export function applyTone(tone: Tone, light: Float64Array): void {
  for (let channel = 0; channel < 3; channel++)
    light[channel] = Math.max(light[channel], tone.minimum[channel]);
  const peak = Math.max(light[0], light[1], light[2]);
  if (peak <= 0) return;
  const shade = toneOf(tone, peak);
  for (let channel = 0; channel < 3; channel++) {
    const share = light[channel] / peak;
    light[channel] = shade * (tone.model === 'physical' && share < 1 ? share ** (1 / GAMMA) : share);
  }
}
