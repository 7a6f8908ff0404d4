/** The baked light at a point in open space, blended from the probes of the rooms there. */
import { PROBE_WORDS, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Level } from '../../formats/pack/types.ts';

/** In square units. Within about half a metre, probes count alike. */
const SOFTENING = (UNITS_PER_METRE / 2) ** 2;

/**
 * Writes red, green and blue to `out`, where 1 leaves a model as it is. Weights fall with the sixth power of
 * distance, so the nearest probes rule and the light never jumps. With no probes, it is 1.
 */
export function lightAt(
  level: Level | undefined,
  rooms: ArrayLike<number>,
  roomCount: number,
  point: ArrayLike<number>,
  out: Float32Array,
): void {
  let red = 0;
  let green = 0;
  let blue = 0;
  let total = 0;
  for (let i = 0; level && i < roomCount; i++) {
    const { probes, probeOffsets } = level;
    const end = probeOffsets[rooms[i] + 1] * PROBE_WORDS;
    for (let at = probeOffsets[rooms[i]] * PROBE_WORDS; at < end; at += PROBE_WORDS) {
      const x = probes[at] - point[0] * UNITS_PER_METRE;
      const y = probes[at + 1] - point[1] * UNITS_PER_METRE;
      const z = probes[at + 2] - point[2] * UNITS_PER_METRE;
      const squared = x * x + y * y + z * z + SOFTENING;
      const weight = 1 / (squared * squared * squared);
      red += weight * (probes[at + 3] & 255);
      green += weight * ((probes[at + 3] >> 8) & 255);
      blue += weight * ((probes[at + 3] >> 16) & 255);
      total += weight * 128;
    }
  }
  out[0] = total ? red / total : 1;
  out[1] = total ? green / total : 1;
  out[2] = total ? blue / total : 1;
}
