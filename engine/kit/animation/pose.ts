/** A rig's pose: a translation, a rotation and a scale for each node, sampled from clips as glTF defines. */
import type { Clip, Rig } from '../../../formats/pack/types.ts';

export const NODE_FLOATS = 10;
const OFFSETS = { translation: 0, rotation: 3, scale: 7 };

export const restPose = ({ nodes }: Rig): Float64Array =>
  Float64Array.from(nodes.flatMap((node) => [...node.translation, ...node.rotation, ...node.scale]));

export const clipSeconds = ({ tracks }: Clip): number =>
  tracks.reduce((longest, { times }) => Math.max(longest, times[times.length - 1]), 0);

/** Turns the quaternion at `pose[at]` a share of the shorter way to the one at `goal[goalAt]`. */
function turnToward(
  pose: Float64Array,
  at: number,
  goal: ArrayLike<number>,
  goalAt: number,
  share: number,
): void {
  let cosine = 0;
  for (let k = 0; k < 4; k++) cosine += pose[at + k] * goal[goalAt + k];
  const angle = Math.acos(Math.min(1, Math.abs(cosine)));
  const sine = Math.sin(angle);
  const kept = sine < 1e-4 ? 1 - share : Math.sin((1 - share) * angle) / sine;
  const taken = (sine < 1e-4 ? share : Math.sin(share * angle) / sine) * (cosine < 0 ? -1 : 1);
  for (let k = 0; k < 4; k++) pose[at + k] = kept * pose[at + k] + taken * goal[goalAt + k];
}

/** Overwrites the parts of `pose` that the clip moves. Rotations may be left not quite of unit length. */
export function sampleClip({ tracks }: Clip, time: number, pose: Float64Array): void {
  for (let index = 0; index < tracks.length; index++) {
    const { node, path, interpolation, times, values } = tracks[index];
    const at = node * NODE_FLOATS + OFFSETS[path];
    const size = path === 'rotation' ? 4 : 3;
    let key = 0;
    while (key + 1 < times.length && times[key + 1] <= time) key++;
    const next = Math.min(key + 1, times.length - 1);
    const span = times[next] - times[key];
    const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, (time - times[key]) / span) : 0;

    if (interpolation === 'CUBICSPLINE') {
      // Each key is an in-tangent, a value and an out-tangent; the curve is Hermite's.
      for (let k = 0, from = key * 3 * size, to = next * 3 * size; k < size; k++, from++, to++) {
        const eased = t * t * (3 - 2 * t);
        const tangents = t * (1 - t) * ((1 - t) * values[from + 2 * size] - t * values[to]);
        pose[at + k] = values[from + size] * (1 - eased) + values[to + size] * eased + span * tangents;
      }
      continue;
    }
    for (let k = 0; k < size; k++) pose[at + k] = values[key * size + k];
    if (size === 4) turnToward(pose, at, values, next * 4, t);
    else for (let k = 0; k < 3; k++) pose[at + k] += t * (values[next * 3 + k] - pose[at + k]);
  }
}

/** Moves `pose` a share of the way to `goal`. */
export function mixPoses(pose: Float64Array, goal: Float64Array, share: number): void {
  for (let at = 0; at < pose.length; at += NODE_FLOATS) {
    turnToward(pose, at + OFFSETS.rotation, goal, at + OFFSETS.rotation, share);
    for (let k = at; k < at + 3; k++) {
      pose[k] += share * (goal[k] - pose[k]);
      pose[k + OFFSETS.scale] += share * (goal[k + OFFSETS.scale] - pose[k + OFFSETS.scale]);
    }
  }
}
