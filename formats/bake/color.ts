/** Between linear light, which adds up, and sRGB, which a screen shows. Both run from 0 to 1 and beyond. */
import { toLinear } from '../import/color.ts';

export const toDisplay = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;

export const LINEAR_OF_BYTE = new Float32Array(256).map((_, byte) => toLinear(byte / 255));

/** A factor on displayed colours, such as a vertex's light, is this power of the same factor on linear ones. */
export const GAMMA = 2.2;

/** The share of a ceiling up to which `easeUnder` changes nothing. */
const KNEE = 0.6;

/** Bends bright values toward a ceiling that they never reach, as film does, where a screen would clip them. */
export function easeUnder(value: number, ceiling: number): number {
  const knee = ceiling * KNEE;
  return value <= knee ? value : ceiling - (ceiling - knee) * Math.exp((knee - value) / (ceiling - knee));
}
