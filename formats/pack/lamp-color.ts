/** What a record of `LAMP_COLOR` comes to. The renderer's `lamps.glsl` does the same for vertices and props. */
import { LAMP_COLOR } from './layout.ts';

/** From a record's `off` word. */
export const exponentOf = (off: number): number => Math.max(1, off >>> 24) / LAMP_COLOR.exponentSteps;

/**
 * The color of the record that starts at `at`, as `red | green << 8 | blue << 16`. `levels` has the brightness of
 * each of the level's lamps.
 */
export function mixLampColor(records: Uint32Array, at: number, levels: ArrayLike<number>): number {
  const off = records[at + LAMP_COLOR.off];
  const exponent = exponentOf(off);
  let color = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const base = ((off >> shift) & 255) ** exponent;
    let sum = base;
    for (let place = 0; place < LAMP_COLOR.lamps; place++) {
      const number = (records[at + LAMP_COLOR.numbers + (place >> 1)] >>> (16 * (place & 1))) & 0xffff;
      if (number === 0) break;
      const alone = ((records[at + LAMP_COLOR.alone + place] >> shift) & 255) ** exponent;
      sum += (number <= levels.length ? levels[number - 1] : 1) * (alone - base);
    }
    color |= Math.min(255, Math.round(Math.max(0, sum) ** (1 / exponent))) << shift;
  }
  return color;
}
