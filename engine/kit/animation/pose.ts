/** A rig's pose: a translation, a rotation and a scale for each node, sampled from clips as glTF defines. */
import { slerpToward } from '../../../formats/geometry/slerp.ts';
import type { Track } from '../../../formats/pack/tracks.ts';
import type { Rig } from '../../../formats/pack/types.ts';

export const NODE_FLOATS = 10;
export const OFFSETS = { translation: 0, rotation: 3, scale: 7 };

export const restPose = ({ nodes }: Rig): Float64Array =>
  Float64Array.from(nodes.flatMap((node) => [...node.translation, ...node.rotation, ...node.scale]));

/** The last key at or before a time, or else the first. */
function keyAt(times: number[], time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes a track's value at `out[at]`. A rotation may be left not quite of unit length. */
export function sampleTrack(
  { path, interpolation, times, values }: Track,
  time: number,
  out: Float64Array,
  at: number,
): void {
  const size = path === 'rotation' ? 4 : 3;
  const key = keyAt(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, (time - times[key]) / span) : 0;

  if (interpolation === 'CUBICSPLINE') {
    // Each key is an in-tangent, a value and an out-tangent; the curve is Hermite's.
    const eased = t * t * (3 - 2 * t);
    for (let k = 0, from = key * 3 * size, to = next * 3 * size; k < size; k++, from++, to++) {
      const tangents = t * (1 - t) * ((1 - t) * values[from + 2 * size] - t * values[to]);
      out[at + k] = values[from + size] * (1 - eased) + values[to + size] * eased + span * tangents;
    }
    return;
  }
  for (let k = 0; k < size; k++) out[at + k] = values[key * size + k];
  if (t === 0) return;
  if (size === 4) slerpToward(out, at, values, next * 4, t);
  else for (let k = 0; k < 3; k++) out[at + k] += t * (values[next * 3 + k] - out[at + k]);
}

/** Overwrites the parts of `pose` that the tracks move. */
export function sampleTracks(tracks: Track[], time: number, pose: Float64Array): void {
  for (let index = 0; index < tracks.length; index++) {
    const track = tracks[index];
    const offset = track.path === 'rotation' ? OFFSETS.rotation : track.path === 'scale' ? OFFSETS.scale : 0;
    sampleTrack(track, time, pose, track.node * NODE_FLOATS + offset);
  }
}

/** Moves some nodes of `pose` a share of the way to `goal`. */
export function mixPoses(pose: Float64Array, goal: Float64Array, share: number, nodes: number[]): void {
  for (let index = 0; index < nodes.length; index++) {
    const at = nodes[index] * NODE_FLOATS;
    if (share === 1) {
      for (let k = at; k < at + NODE_FLOATS; k++) pose[k] = goal[k];
      continue;
    }
    slerpToward(pose, at + OFFSETS.rotation, goal, at + OFFSETS.rotation, share);
    for (let k = at; k < at + 3; k++) {
      pose[k] += share * (goal[k] - pose[k]);
      pose[k + OFFSETS.scale] += share * (goal[k + OFFSETS.scale] - pose[k + OFFSETS.scale]);
    }
  }
}
