/** Ways on foot through warps. They are found afresh for each search, since a game may point a warp elsewhere. */
import { addScaled, distance, vector } from '../../../formats/geometry/in-place.ts';
import { meanOf } from '../../../formats/geometry/vector.ts';
import type { Game, Vec3, Warp } from '../../core/index.ts';
import type { Lattice, Link } from './lattice.ts';

/** Estimates the way left from a point; `Infinity` if there is none. */
export type Guide = (point: Vec3) => number;

/** Metres from a warp within which a place has a link through it. */
const APPROACH = 0.9;

const upright = (game: Game): Warp[] =>
  game.warps?.filter(({ exit, normal }) => exit && Math.abs(normal[1]) < 0.5) ?? [];

/** A place for the feet, just before a warp. */
function thresholdOf({ corners, normal }: Warp): Vec3 {
  const point = addScaled(vector(), meanOf(corners), normal, 0.1);
  point[1] = Math.min(...corners.map((corner) => corner[1]));
  return point;
}

/** `guideTo` knows only of portals. The guide that this returns may go through any number of warps as well. */
export function guideThroughWarps(game: Game, goal: Vec3, guideTo: (goal: Vec3) => Guide): Guide {
  const direct = guideTo(goal);
  const gates = upright(game).map((warp) => ({
    guide: guideTo(thresholdOf(warp)),
    exit: thresholdOf(warp.exit as Warp),
    left: Infinity,
  }));
  const guide: Guide = (point) =>
    gates.reduce(
      (least, gate) => (gate.left < least ? Math.min(least, gate.left + gate.guide(point)) : least),
      direct(point),
    );
  for (let changed = true; changed; ) {
    changed = false;
    for (const gate of gates) {
      const left = guide(gate.exit);
      changed ||= left < gate.left;
      gate.left = left;
    }
  }
  return guide;
}

/** The links that go straight from a place into a warp, and a little way on. */
export function linksThroughWarps(game: Game, lattice: Lattice, from: Vec3): Link[] {
  const knees: Vec3 = [from[0], from[1] + 0.6, from[2]];
  return upright(game).flatMap((warp) => {
    const share = warp.crossing(knees, addScaled(vector(), knees, warp.normal, -APPROACH));
    const position = share === undefined ? undefined : lattice.walkThrough(from, warp, share * APPROACH);
    if (!position) return [];
    const seen = warp.carryBack([...position]);
    const near = lattice.link(from, { position: seen });
    const far = lattice.link(warp.carry([...from]), { position });
    return {
      ...far,
      warp,
      length: distance(from, seen),
      through: [...near.through, ...far.through],
      beside: [],
    };
  });
}
