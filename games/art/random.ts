/** Seeded chance for the generators: the same script always writes the same files. */

/** A number from 0 up to 1 that depends only on the three integers given. */
export function hash(x: number, y = 0, seed = 0): number {
  let bits =
    Math.imul(x + 0x3c6e, 0x27d4eb2d) ^ Math.imul(y + 0x9e37, 0x165667b1) ^ Math.imul(seed, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Successive numbers from `low` up to `high`. */
export function dice(seed: number): (low?: number, high?: number) => number {
  let throws = 0;
  return (low = 0, high = 1) => low + (high - low) * hash(throws++, 7, seed);
}

export const wrap = (value: number, period: number) => ((value % period) + period) % period;
export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** Smooth noise from 0 to 1 with `across` by `down` cells in the unit square. It tiles. */
export function noise(u: number, v: number, across: number, down = across, seed = 0): number {
  const ease = (t: number) => t * t * (3 - 2 * t);
  const [x, y] = [Math.floor(u * across), Math.floor(v * down)];
  const [s, t] = [ease(u * across - x), ease(v * down - y)];
  const at = (dx: number, dy: number) => hash(wrap(x + dx, across), wrap(y + dy, down), seed);
  return (at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t;
}

/** Four octaves of `noise`. */
export function clouds(u: number, v: number, across: number, down = across, seed = 0): number {
  let sum = 0;
  for (const octave of [1, 2, 4, 8])
    sum += noise(u, v, across * octave, down * octave, seed + octave) / octave;
  return sum / 1.875;
}
