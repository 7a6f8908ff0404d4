/** The baked light at a point in open space, blended from the probes of the rooms there. */
import { KEY_LIGHT, PROBE_WORDS, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Game } from '../api/game.ts';

/** The probes of a level that has lamps. */
export interface LiveProbes {
  /** Goes up when a lamp changes. */
  revision: number;
  /** Returns the level's `probeSides`, with those of this probe as they are now. */
  sidesOf(probe: number): Uint32Array;
}

/** By `game.level`. */
export const liveProbes = new WeakMap<object, LiveProbes>();

/** Red, green and blue; then for each axis, by what share each is brighter on a face that looks along it. */
export const LIGHT_FLOATS = 12;

/** In square units. Within about half a metre, probes count alike. */
const SOFTENING = (UNITS_PER_METRE / 2) ** 2;
/** This share of the greatest weight is taken off every weight, so that the sides of far probes need no reading. */
const FAINT_WEIGHT = 0.002;

/** Red, green and blue for each side. */
const sums = new Float64Array(18);

/**
 * Writes as many of the `LIGHT_FLOATS` as `out` holds. A color of 1 leaves a model as it is. Weights fall with the
 * sixth power of distance, so the nearest probes rule and the light never jumps. With no probes, it is 1.
 */
export function lightAt(
  game: Pick<Game, 'pack'> & Partial<Pick<Game, 'level'>>,
  rooms: ArrayLike<number>,
  roomCount: number,
  point: ArrayLike<number>,
  out: Float32Array,
): void {
  const { level } = game.pack;
  const live = game.level && liveProbes.get(game.level);
  let faint = 0;
  let total = 0;
  sums.fill(0);
  // The first pass only finds the greatest weight.
  for (let pass = level?.probeSides ? 0 : 1; level && pass < 2; pass++) {
    const { probes, probeOffsets, probeSides } = level;
    for (let i = 0; i < roomCount; i++) {
      for (let probe = probeOffsets[rooms[i]]; probe < probeOffsets[rooms[i] + 1]; probe++) {
        const at = probe * PROBE_WORDS;
        let squared = SOFTENING;
        for (let a = 0; a < 3; a++) squared += (probes[at + a] - point[a] * UNITS_PER_METRE) ** 2;
        const weight = 1 / (squared * squared * squared);
        if (!pass) faint = Math.max(faint, weight * FAINT_WEIGHT);
        if (!pass || weight <= faint) continue;
        const sides = live?.sidesOf(probe) ?? probeSides;
        for (let side = 0; side < (sides ? 6 : 1); side++) {
          const color = sides ? sides[probe * 6 + side] : probes[at + 3];
          for (let c = 0; c < 3; c++) sums[side * 3 + c] += (weight - faint) * ((color >> (8 * c)) & 255);
        }
        total += (weight - faint) * 128;
      }
    }
  }
  const sided = total > 0 && level?.probeSides;
  for (let c = 0; c < 3; c++) {
    let sum = 0;
    for (let side = 0; side < 6; side++) sum += sums[side * 3 + c];
    const mean = sided ? sum / 6 : sum;
    out[c] = total ? mean / total : 1;
    for (let a = 0; a < 3 && out.length > 3; a++)
      out[3 + a * 3 + c] = sided ? (sums[a * 6 + c] - sums[a * 6 + 3 + c]) / (2 * mean || 1) : KEY_LIGHT[a];
  }
}
