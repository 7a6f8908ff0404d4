/**
 * Makes a rig's clips small: values are rounded, and keys that their neighbors predict are dropped. Each track's
 * tolerance follows from how far it can move a vertex, so a hip is kept more finely than a toe.
 */
import { slerpToward } from '../geometry/slerp.ts';
import { transformPoint } from '../geometry/transform.ts';
import { lengthOf, scaled, tripleAt } from '../geometry/vector.ts';
import { UNITS_PER_METRE, VERTEX_BYTES } from '../pack/layout.ts';
import { MOST_FRACTION_BITS, TICKS_PER_SECOND, type Track, valuesPerKey } from '../pack/tracks.ts';
import type { Clip, Rig } from '../pack/types.ts';

/** The metres by which one track may move a vertex. The errors along a chain of bones add up. */
const TOLERANCE = 0.0008;
/** In metres. A bone with no vertices may yet hold a sword. */
const LEAST_REACH = 0.5;
/** The same for a rig with no vertices at all, whose clips move other models, or a camera that looks across a room. */
const UNKNOWN_REACH = 4;
/** The most keys in a row that are dropped, which bounds the time that a long track takes. */
const LONGEST_RUN = 120;

type Tolerances = Record<Track['path'], number>;

const largest = (values: number[]): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

function tolerancesOf({ nodes, joints, skin, clips }: Rig, vertices: Uint8Array): Tolerances[] {
  const scales = nodes.map(({ scale }) => largest(scale));
  const offsets = nodes.map(({ translation }) => lengthOf(translation));
  for (const { node, path, values } of clips.flatMap(({ tracks }) => tracks)) {
    if (path === 'scale') scales[node] = Math.max(scales[node], largest(values));
    if (path === 'translation') offsets[node] = Math.max(offsets[node], largest(values));
  }
  /** Metres to a unit of each node's own space, at its largest. */
  const metres: number[] = [];
  for (const [node, { parent }] of nodes.entries()) metres.push((metres[parent] ?? 1) * scales[node]);

  /** Metres from each node to the farthest vertex that it moves. */
  const reaches = nodes.map((): number => (vertices.length > 0 ? LEAST_REACH : UNKNOWN_REACH));
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  for (let vertex = 0; vertex < skin.length / 8; vertex++) {
    const point = scaled(tripleAt(words, (vertex * VERTEX_BYTES) / 4), 1 / UNITS_PER_METRE);
    for (let slot = vertex * 8; slot < vertex * 8 + 4; slot++) {
      if (skin[slot + 4] === 0) continue;
      const { node, inverseBind } = joints[skin[slot]];
      reaches[node] = Math.max(reaches[node], lengthOf(transformPoint(inverseBind, point)) * metres[node]);
    }
  }
  for (const [node, { parent }] of [...nodes.entries()].reverse())
    if (parent >= 0)
      reaches[parent] = Math.max(reaches[parent], reaches[node] + offsets[node] * metres[parent]);

  return nodes.map(({ parent }, node) => ({
    translation: TOLERANCE / (metres[parent] || 1),
    // A quaternion moves by half the angle.
    rotation: TOLERANCE / reaches[node] / 2,
    scale: (TOLERANCE / reaches[node]) * (scales[node] || 1),
  }));
}

function gapBetween(
  a: ArrayLike<number>,
  aAt: number,
  b: ArrayLike<number>,
  bAt: number,
  width: number,
): number {
  let squared = 0;
  for (let k = 0; k < width; k++) squared += (a[aAt + k] - b[bAt + k]) ** 2;
  return Math.sqrt(squared);
}

/** A quaternion and its negative are one rotation. This gives each key the sign nearer to the key before it. */
function withSteadySigns(quaternions: number[]): number[] {
  const steady = [...quaternions];
  for (let at = 4; at < steady.length; at += 4) {
    if (gapBetween(steady, at, steady, at - 4, 4) <= Math.SQRT2) continue;
    for (let k = at; k < at + 4; k++) steady[k] = -steady[k];
  }
  return steady;
}

/** The keys of `rounded` that are needed to stay within the tolerance of every key of `exact`. */
function neededKeys({ times, values, interpolation }: Track, exact: number[], tolerance: number): number[] {
  const width = values.length / times.length;
  const predicted = new Float64Array(width);
  function predicts(from: number, to: number, key: number): boolean {
    const share = interpolation === 'STEP' ? 0 : (times[key] - times[from]) / (times[to] - times[from]);
    for (let k = 0; k < width; k++) predicted[k] = values[from * width + k];
    if (width === 4) slerpToward(predicted, 0, values, to * 4, share);
    else for (let k = 0; k < 3; k++) predicted[k] += share * (values[to * 3 + k] - predicted[k]);
    return gapBetween(predicted, 0, exact, key * width, width) <= tolerance;
  }
  function spans(from: number, to: number): boolean {
    for (let key = from + 1; key < to; key++) if (!predicts(from, to, key)) return false;
    return to - from <= LONGEST_RUN;
  }

  if (times.every((_, key) => gapBetween(values, 0, exact, key * width, width) <= tolerance)) return [0];
  const needed = [0];
  for (let key = 1; key < times.length; key++)
    if (key === times.length - 1 || !spans(needed[needed.length - 1], key + 1)) needed.push(key);
  return needed;
}

function compactTrack(track: Track, tolerance: number): Track {
  const isSpline = track.interpolation === 'CUBICSPLINE';
  const exact = track.path === 'rotation' && !isSpline ? withSteadySigns(track.values) : track.values;
  // A spline's tangents are multiplied by the seconds between its keys.
  const step = isSpline ? tolerance / Math.max(1, largest(track.times)) : tolerance;
  const steps = 2 ** Math.max(0, Math.min(MOST_FRACTION_BITS, Math.ceil(-Math.log2(step))));
  const times = track.times.map((time) => Math.round(time * TICKS_PER_SECOND) / TICKS_PER_SECOND + 0);
  const values = exact.map((value) => Math.round(value * steps) / steps + 0);
  const rounded = { ...track, times, values };
  if (isSpline) return rounded;
  const keys = neededKeys(rounded, exact, tolerance);
  const width = valuesPerKey(track);
  return {
    ...track,
    times: keys.map((key) => times[key]),
    values: keys.flatMap((key) => values.slice(key * width, (key + 1) * width)),
  };
}

const endOf = ({ times }: Track): number => times[times.length - 1];

/** `vertices` are the model's, which `rig.skin` binds. */
export function compactRig(rig: Rig, vertices: Uint8Array): Rig {
  const tolerances = tolerancesOf(rig, vertices);
  const clips = rig.clips.map(({ tracks }) =>
    tracks.map((track) => compactTrack(track, tolerances[track.node][track.path])),
  );

  // Exporters key every bone's place and size, and most never change. Without those keys a figure that borrows the
  // clips keeps its own proportions. Rotations stay, since it may rest in another pose.
  const channelOf = ({ node, path }: Track) => `${node} ${path}`;
  const rests = ({ node, path, values }: Track) =>
    path !== 'rotation' &&
    values.length === 3 &&
    gapBetween(values, 0, rig.nodes[node][path], 0, 3) <= tolerances[node][path];
  const moving = new Set(
    clips
      .flat()
      .filter((track) => !rests(track))
      .map(channelOf),
  );

  const compacted = rig.clips.map(({ name, tracks: source }, clip): Clip => {
    const needed = clips[clip].filter((track) => moving.has(channelOf(track)));
    const tracks = needed.length > 0 ? needed : clips[clip].slice(0, 1);
    // A clip lasts until its last key, which may have been dropped.
    const end = Math.round(largest(source.map(endOf)) * TICKS_PER_SECOND) / TICKS_PER_SECOND;
    const [first] = tracks;
    if (first && tracks.every((track) => endOf(track) < end)) tracks[0] = heldUntil(first, end);
    return { name, tracks };
  });
  return { ...rig, clips: compacted };
}

function heldUntil(track: Track, end: number): Track {
  const last = track.values.slice(-valuesPerKey(track));
  if (track.interpolation !== 'CUBICSPLINE')
    return { ...track, times: [...track.times, end], values: [...track.values, ...last] };
  const width = last.length / 3;
  const flat = new Array(width).fill(0);
  const values = [...track.values.slice(0, -width), ...flat, ...flat, ...last.slice(width, -width), ...flat];
  return { ...track, times: [...track.times, end], values };
}
