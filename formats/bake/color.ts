/** Between linear light, which adds up, and sRGB, which a screen shows. Both run from 0 to 1 and beyond. */

export const toDisplay = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;

export const toLinear = (display: number): number =>
  display <= 0.04045 ? display / 12.92 : ((display + 0.055) / 1.055) ** 2.4;

export const LINEAR_OF_BYTE = new Float32Array(256).map((_, byte) => toLinear(byte / 255));

/** A factor on displayed colours, such as a vertex's light, is this power of the same factor on linear ones. */
export const GAMMA = 2.2;
