/** Materials that many textures are painted with. */
import { clouds, noise } from '../random.ts';
import { type Ink, mix, ramp, shade } from './sheet.ts';

export const OAK = 0x8a5a32;
export const MAHOGANY = 0x62301e;
export const IVORY = 0xcfc4a6;
export const GOLD = 0xc49a3e;
export const SOOT = 0x15100f;

/** The relief of something small and rounded. */
export const ROUND = { raise: 2, bevel: 3 };

/** Grain that runs down the sheet, or across it. */
export function timber(base: Ink, across = false, seed = 0): Ink {
  return (x, y) => {
    const [u, v] = across ? [y / 64, x / 64] : [x / 64, y / 64];
    const sway = noise(u, v, 3, 2, seed) * 0.12;
    return shade(base, 0.72 + 0.34 * noise(u + sway, v, 28, 2, seed) + 0.22 * noise(u, v, 6, 1, seed + 1));
  };
}

export function marble(base: Ink, vein: Ink, seed = 0): Ink {
  return (x, y) => {
    const drift = clouds(x / 64, y / 64, 2, 2, seed);
    const ridge = 1 - Math.abs(Math.sin(((x + y) / 64 + drift * 2.6) * Math.PI));
    return mix(shade(base, 0.9 + drift * 0.2), vein, ridge ** 5 * 0.6);
  };
}

export const gilt: Ink = (x, y) => ramp([0x6e4a1a, GOLD, 0xe6c66a], clouds(x / 64, y / 64, 6, 6, 4) * 1.1);

/** Cloth that hangs in `count` folds over 64 texels. */
export function folds(base: Ink, count: number): Ink {
  return (x, y) => {
    const wave = Math.sin(((x / 64) * count + noise(x / 64, y / 128, 4, 2) * 0.9) * 2 * Math.PI);
    return shade(base, 0.78 + 0.36 * wave + 0.25 * Math.max(0, wave) ** 6);
  };
}
