/** From sRGB, which a screen shows, to linear light, which adds up. Both run from 0 to 1 and beyond. */
export const toLinear = (display: number): number =>
  display <= 0.04045 ? display / 12.92 : ((display + 0.055) / 1.055) ** 2.4;

/** A channel or an opacity from a file, held between 0 and 1. */
export const fraction = (value: number): number => Math.min(Math.max(value, 0), 1);
