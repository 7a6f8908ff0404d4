/**
 * Tracks as a stream of variable-length integers, the file `models/NAME.tracks`. It loses nothing, so it takes only
 * tracks whose times are whole ticks and whose values are whole steps of a power of two, as the baker leaves them.
 */
import type { Clip } from './types.ts';

export type Track = Clip['tracks'][number];

/** A frame is a whole number of ticks at 24, 25, 30, 50 and 60 frames a second. */
export const TICKS_PER_SECOND = 60_000;

/** The finest step of a value is 2 to the minus this. */
export const MOST_FRACTION_BITS = 24;

export const PATHS = ['translation', 'rotation', 'scale'] as const;
export const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'] as const;

/** A spline's key is an in-tangent, a value and an out-tangent. */
export const valuesPerKey = ({ path, interpolation }: Pick<Track, 'path' | 'interpolation'>): number =>
  (path === 'rotation' ? 4 : 3) * (interpolation === 'CUBICSPLINE' ? 3 : 1);

/** Returns a function that reads the next track. `ensure` throws unless the stream is sound so far. */
export function trackReader(bytes: Uint8Array, ensure: (sound: unknown) => void): () => Track {
  let at = 0;

  function integer(): number {
    let zigzag = 0;
    for (let weight = 1, byte = 128; byte > 127; weight *= 128) {
      ensure(at < bytes.length);
      byte = bytes[at++];
      zigzag += (byte & 127) * weight;
    }
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  /** Each is stored as its difference from the one `stride` before it. */
  function series(count: number, stride: number, divisor: number): number[] {
    const sums: number[] = [];
    for (let i = 0; i < count; i++) sums.push(integer() + (i < stride ? 0 : sums[i - stride]));
    return sums.map((sum) => sum / divisor);
  }

  return () => {
    const [node, path, interpolation, keys, fractionBits] = series(5, 5, 1);
    const kind = { path: PATHS[path], interpolation: INTERPOLATIONS[interpolation] };
    ensure(node >= 0 && kind.path && kind.interpolation);
    const width = valuesPerKey(kind);
    const times = series(keys, 1, TICKS_PER_SECOND);
    return { node, ...kind, times, values: series(keys * width, width, 2 ** fractionBits) };
  };
}

/** The integers of a track, or undefined if they would not give it back exactly. */
function integersOf(track: Track): number[] | undefined {
  const { node, path, interpolation, times, values } = track;
  const ticks = times.map((time) => Math.round(time * TICKS_PER_SECOND));
  let fractionBits = 0;
  for (const value of values)
    while (fractionBits < MOST_FRACTION_BITS && (value * 2 ** fractionBits) % 1) fractionBits++;
  const steps = values.map((value) => value * 2 ** fractionBits);
  const width = valuesPerKey(track);
  const integers = [
    node,
    PATHS.indexOf(path),
    INTERPOLATIONS.indexOf(interpolation),
    times.length,
    fractionBits,
  ].concat(
    ticks.map((tick, i) => tick - (ticks[i - 1] ?? 0)),
    steps.map((step, i) => step - (steps[i - width] ?? 0)),
  );
  const isExact =
    values.length === times.length * width &&
    ticks.every((tick, i) => tick / TICKS_PER_SECOND === times[i]) &&
    integers.every(Number.isSafeInteger);
  return isExact ? integers : undefined;
}

/** The clips as a model's JSON has them, and the stream of the tracks that were taken out of them. */
export function packTracks(clips: Clip[]): { json: object[]; stream: Uint8Array } {
  const bytes: number[] = [];
  const json = clips.map((clip) => {
    const tracks = clip.tracks.map(integersOf);
    if (tracks.length === 0 || tracks.includes(undefined)) return clip;
    for (const integer of (tracks as number[][]).flat()) {
      let zigzag = integer < 0 ? -2 * integer - 1 : 2 * integer;
      for (; zigzag > 127; zigzag = Math.floor(zigzag / 128)) bytes.push(128 + (zigzag % 128));
      bytes.push(zigzag);
    }
    return { name: clip.name, packedTracks: tracks.length };
  });
  return { json, stream: Uint8Array.from(bytes) };
}
