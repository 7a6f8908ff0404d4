/** Clips as one skeleton plays them: its own, and those that it borrows, moved onto its nodes of the same names. */
import type { Box, Clip, Pack, Rig } from '../../../formats/pack/index.ts';
import type { Track } from '../../../formats/pack/tracks.ts';
import { MATRIX_FLOATS, placeNodes } from './matrices.ts';
import { sampleTracks } from './pose.ts';
import { boundPose, emptyBox, type Skeleton } from './skeleton.ts';

/** A clip's box is found from this many poses a second, up to a limit. */
const BOUND_RATE = 60;
const MOST_BOUND_POSES = 600;
/** Metres, for a limb that turns back between two of those poses. */
const BOUND_MARGIN = 0.02;

export class Motion {
  readonly skeleton: Skeleton;
  readonly tracks: Track[];
  readonly seconds: number;
  #bounds?: Box;

  constructor(skeleton: Skeleton, tracks: Track[], seconds: number) {
    this.skeleton = skeleton;
    this.tracks = tracks;
    this.seconds = seconds;
  }

  /** Overwrites all of `pose`. */
  sample(time: number, pose: Float64Array): void {
    pose.set(this.skeleton.rest);
    sampleTracks(this.tracks, time, pose);
  }

  /** A box around the whole clip. With it a figure is culled without being posed. */
  get bounds(): Box {
    this.#bounds ??= boundMotion(this);
    return this.#bounds;
  }
}

function boundMotion(motion: Motion): Box {
  const { skeleton, seconds } = motion;
  const { nodes } = skeleton.rig;
  const pose = skeleton.rest.slice();
  const matrices = new Float64Array(nodes.length * MATRIX_FLOATS);
  const intervals = Math.min(Math.ceil(seconds * BOUND_RATE), MOST_BOUND_POSES) || 1;
  const whole = emptyBox();
  let before: Box | undefined;
  for (let index = 0; index <= intervals; index++) {
    motion.sample((seconds * index) / intervals, pose);
    placeNodes(nodes, pose, matrices);
    const now = boundPose(skeleton, matrices, emptyBox());
    const { min, max } = before ?? now;
    for (let axis = 0; axis < 3; axis++) {
      // A side that moves fast may go further between two poses than at either.
      const below = Math.min(now.min[axis], min[axis]) - Math.abs(now.min[axis] - min[axis]) / 2;
      const above = Math.max(now.max[axis], max[axis]) + Math.abs(now.max[axis] - max[axis]) / 2;
      whole.min[axis] = Math.min(whole.min[axis], below - BOUND_MARGIN);
      whole.max[axis] = Math.max(whole.max[axis], above + BOUND_MARGIN);
    }
    before = now;
  }
  return whole;
}

export const clipSeconds = ({ tracks }: Clip): number =>
  tracks.reduce((longest, { times }) => Math.max(longest, times[times.length - 1]), 0);

function retarget({ tracks }: Clip, lender: Rig, { bones }: Skeleton): Track[] {
  return tracks.flatMap((track) => {
    const node = bones.get(lender.nodes[track.node].name);
    return node === undefined ? [] : { ...track, node };
  });
}

const tables = new WeakMap<Pack, WeakMap<Skeleton, Map<string, Motion>>>();

/** By name. A model's own clip wins over a borrowed one, and an earlier lender's over a later one's. */
export function motionsOf(skeleton: Skeleton, pack: Pack): Map<string, Motion> {
  const table = tables.get(pack) ?? new WeakMap<Skeleton, Map<string, Motion>>();
  const known = table.get(skeleton);
  if (known) return known;
  const motions = new Map<string, Motion>();
  const { rig } = skeleton;
  for (const owner of [rig, ...(rig.clipsFrom ?? []).flatMap((name) => pack.models.get(name)?.rig ?? [])]) {
    for (const clip of owner.clips) {
      if (motions.has(clip.name)) continue;
      const tracks = owner === rig ? clip.tracks : retarget(clip, owner, skeleton);
      motions.set(clip.name, new Motion(skeleton, tracks, clipSeconds(clip)));
    }
  }
  tables.set(pack, table.set(skeleton, motions));
  return motions;
}
