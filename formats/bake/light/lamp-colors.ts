/**
 * From a sum of light to a color that lamps can change while the game runs. Colors do not add up as light does,
 * but some power of them nearly does. So each record holds the color with its lamps off, the color with each one
 * alone, and the exponent that makes those add up to the color with all of them on. `LAMP_COLOR` has the layout.
 */
import { LAMP_COLOR, LAMP_COLOR_WORDS } from '../../pack/layout.ts';
import type { LightInput } from './input.ts';
import { type LightSum, STEADY } from './sum.ts';

/** Turns red, green and blue light, and how much a surface's own glow is on, into a color from 0 to 255. */
export type Colorer = (light: Float64Array) => void;

/** In steps of a color's byte: the least that a lamp must change it by to be kept, and to be missed if it is not. */
const VISIBLE = 0.75;
const MISSED = 12;
/** In the same steps: the most that a lamp's color alone gives way for the sake of other states. */
const COMPROMISE = 3;
/** Exponents are tried in eighths, since finer ones look no better and compress worse. */
const EIGHTHS = { least: 4, most: 63 };

const byte = (value: number): number => Math.max(0, Math.min(255, Math.round(value)));
const packed = (color: ArrayLike<number>): number =>
  byte(color[0]) | (byte(color[1]) << 8) | (byte(color[2]) << 16);
const widestGap = (a: Float64Array, b: Float64Array): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** The byte for the exponent at which the parts' rises over `off` add up to that of `on`. */
function fitExponent(off: Float64Array, parts: Float64Array[], on: Float64Array): number {
  const gap = widestGap(off, on);
  const channel = Math.abs(on[0] - off[0]) === gap ? 0 : Math.abs(on[1] - off[1]) === gap ? 1 : 2;
  let { least, most } = EIGHTHS;
  while (least < most) {
    const middle = (least + most) >> 1;
    const exponent = middle / 8;
    let excess = (1 - parts.length) * off[channel] ** exponent - on[channel] ** exponent;
    for (const part of parts) excess += part[channel] ** exponent;
    if (excess > 0) least = middle + 1;
    else most = middle;
  }
  return (least * LAMP_COLOR.exponentSteps) / 8;
}

/**
 * Where bright light is dimmed, a lamp adds less to the others' light than it does to the dark. So its color alone is
 * moved a little toward what would give the right color `without` it, and neither state has all the error.
 */
function compromise(
  off: Float64Array,
  alone: Float64Array,
  without: Float64Array,
  on: Float64Array,
  exponent: number,
): void {
  for (let channel = 0; channel < 3; channel++) {
    const rise = on[channel] ** exponent - without[channel] ** exponent;
    const gap = Math.max(0, off[channel] ** exponent + rise) ** (1 / exponent) - alone[channel];
    alone[channel] += Math.max(-COMPROMISE, Math.min(COMPROMISE, gap / 2));
  }
}

/** Shares out, among the colors of the lamps alone, whatever they lack of adding up to `on` in each channel. */
function balance(off: Float64Array, alone: Float64Array[], on: Float64Array, exponent: number): void {
  for (let channel = 0; channel < 3; channel++) {
    const base = off[channel] ** exponent;
    const rises = alone.map((color) => color[channel] ** exponent - base);
    const lack = rises.reduce((left, rise) => left - rise, on[channel] ** exponent - base);
    const whole = rises.reduce((sum, rise) => sum + Math.abs(rise), 0);
    rises.forEach((rise, place) => {
      const share = whole > 0 ? Math.abs(rise) / whole : 1 / rises.length;
      alone[place][channel] = Math.max(0, base + rise + lack * share) ** (1 / exponent);
    });
  }
}

export class LampColors {
  /** The records so far. */
  readonly words: number[] = [];
  /** The first target that had more lamps than a record holds, those lamps, and how many such targets there were. */
  crowded: { target: number; lamps: string[]; count: number } | undefined;

  private readonly lamps: LightInput['lamps'];
  private readonly steady = new Float64Array(4);

  constructor(lamps: LightInput['lamps']) {
    this.lamps = lamps;
  }

  /**
   * Returns the color at the start of a game, as `red | green << 8 | blue << 16`, and adds a record for `target`
   * if lamps change it. `glow` is the term that the surface's own glow belongs to.
   */
  colorOf(target: number, light: LightSum, colorer: Colorer, glow = STEADY): number {
    light.add(glow, 0, 0, 0);
    if (light.count > 1) return this.record(target, light, colorer, glow);
    const { steady } = this;
    for (let channel = 0; channel < 3; channel++) steady[channel] = light.values[channel];
    steady[3] = 1;
    colorer(steady);
    return packed(steady);
  }

  private record(target: number, { terms, count, values }: LightSum, colorer: Colorer, glow: number): number {
    const atStart = (term: number) => this.lamps[term - 1].brightness ?? 1;
    function colorWith(brightnessOf: (term: number) => number): Float64Array {
      const color = nextScratch();
      for (let place = 0; place < count; place++) {
        const term = terms[place];
        const brightness = term === STEADY ? 1 : brightnessOf(term);
        for (let channel = 0; channel < 3; channel++)
          color[channel] += values[term * 3 + channel] * brightness;
        if (term === glow) color[3] = brightness;
      }
      colorer(color);
      return color;
    }

    scratchUsed = 0;
    const start = packed(colorWith(atStart));
    const off = colorWith(() => 0);
    const visible: { term: number; alone: Float64Array; change: number }[] = [];
    for (let place = 1; place < count; place++) {
      const alone = colorWith((term) => Number(term === terms[place]));
      const change = widestGap(alone, off);
      if (change >= VISIBLE) visible.push({ term: terms[place], alone, change });
    }
    if (visible.length === 0) return start;
    visible.sort((a, b) => b.change - a.change || a.term - b.term);
    if (visible.length > LAMP_COLOR.lamps && visible[LAMP_COLOR.lamps].change >= MISSED) {
      const missed = visible.filter(({ change }) => change >= MISSED);
      this.crowded ??= { target, lamps: missed.map(({ term }) => this.lamps[term - 1].name), count: 0 };
      this.crowded.count++;
    }

    const kept = visible.slice(0, LAMP_COLOR.lamps);
    const isKept = (term: number) => kept.some((lamp) => lamp.term === term);
    const alone = kept.map((lamp) => lamp.alone);
    const on = colorWith((term) => Number(isKept(term)));
    // One lamp adds up with itself: two halves of it must make the whole.
    const half = kept.length === 1 && colorWith((term) => Number(isKept(term)) / 2);
    const exponent = fitExponent(off, half ? [half, half] : alone, on);
    for (const lamp of kept.length > 2 ? kept : []) {
      const without = colorWith((term) => Number(isKept(term) && term !== lamp.term));
      compromise(off, lamp.alone, without, on, exponent / LAMP_COLOR.exponentSteps);
    }
    // The light of the lamps that were not kept goes on and off with those that were.
    const all = kept.length === count - 1 ? on : colorWith((term) => (isKept(term) ? 1 : atStart(term)));
    if (all !== on || !half) balance(off, alone, all, exponent / LAMP_COLOR.exponentSteps);

    const at = this.words.length;
    for (let word = 0; word < LAMP_COLOR_WORDS; word++) this.words.push(0);
    this.words[at + LAMP_COLOR.target] = target;
    this.words[at + LAMP_COLOR.off] = packed(off) | (exponent << 24);
    kept.forEach(({ term }, place) => {
      this.words[at + LAMP_COLOR.numbers + (place >> 1)] |= term << (16 * (place & 1));
      this.words[at + LAMP_COLOR.alone + place] = packed(alone[place]);
    });
    return start;
  }
}

/** Colors for one record. A new typed array for each would cost more than the arithmetic. */
const scratch: Float64Array[] = [];
let scratchUsed = 0;

function nextScratch(): Float64Array {
  scratch[scratchUsed] ??= new Float64Array(4);
  const color = scratch[scratchUsed++];
  color[0] = color[1] = color[2] = color[3] = 0;
  return color;
}
