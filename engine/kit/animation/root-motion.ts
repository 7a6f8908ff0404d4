/** Root motion: the level travel of a clip's root bone is taken out of the pose, and moves the thing instead. */
import { copy, rotate, subtract, vector } from '../../../formats/geometry/in-place.ts';
import type { Track } from '../../../formats/pack/tracks.ts';
import type { Character, Game, Thing, Vec3 } from '../../core/index.ts';
import { invert, MATRIX_FLOATS, placeNodes, transform } from './matrices.ts';
import { Motion } from './motion.ts';
import { NODE_FLOATS, sampleTrack } from './pose.ts';
import { nodesUnder } from './skeleton.ts';

/** A bone that ends nearer than this to where it began, in metres, goes nowhere. */
const LEAST_TRAVEL = 0.01;

const sampled = new Float64Array(3);
const travel = vector();
const earlier = vector();

/** A clip played on the spot. */
export class InPlace extends Motion {
  readonly #track: Track;
  /** From the space of the root bone's parent to the model's, and back. */
  readonly #toModel: Float64Array;
  readonly #toParent = new Float64Array(MATRIX_FLOATS);
  readonly #start = vector();

  constructor({ skeleton, tracks, seconds }: Motion, track: Track, toModel: Float64Array) {
    super(skeleton, tracks, seconds);
    this.#track = track;
    this.#toModel = toModel;
    invert(toModel, 0, this.#toParent);
    sampleTrack(track, 0, sampled, 0);
    copy(this.#start, sampled);
  }

  /** How far the root has gone by a time, in the model's space. */
  travelAt(time: number, out: Vec3): Vec3 {
    sampleTrack(this.#track, time, sampled, 0);
    transform(subtract(out, sampled, this.#start), this.#toModel, 0, 0)[1] = 0;
    return out;
  }

  override sample(time: number, pose: Float64Array): void {
    super.sample(time, pose);
    transform(this.travelAt(time, travel), this.#toParent, 0, 0);
    for (let axis = 0; axis < 3; axis++) pose[this.#track.node * NODE_FLOATS + axis] -= travel[axis];
  }
}

/** The root is the highest bone that goes somewhere and takes most of the model along. */
function findRoot(motion: Motion): Motion {
  const { rig, rest, joints } = motion.skeleton;
  const matrices = new Float64Array(rig.nodes.length * MATRIX_FLOATS);
  placeNodes(rig.nodes, rest, matrices);
  for (const track of motion.tracks
    .filter(({ path }) => path === 'translation')
    .sort((a, b) => a.node - b.node)) {
    const carried = nodesUnder(rig, track.node);
    if (joints.filter(({ node }) => carried.includes(node)).length * 2 <= joints.length) continue;
    const at = rig.nodes[track.node].parent * MATRIX_FLOATS;
    const toModel =
      at < 0 ? Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0) : matrices.slice(at, at + MATRIX_FLOATS);
    const inPlace = new InPlace(motion, track, toModel);
    if (Math.hypot(...inPlace.travelAt(motion.seconds, travel)) >= LEAST_TRAVEL) return inPlace;
  }
  return motion;
}

const known = new WeakMap<Motion, Motion>();

/** A clip that goes nowhere is returned as it is. */
export function inPlace(motion: Motion): Motion {
  if (!known.has(motion)) known.set(motion, findRoot(motion));
  return known.get(motion) as Motion;
}

/** Moves a thing by the root's travel between two times of one step. Its character, if it has one, meets walls. */
export function carry(
  game: Game,
  thing: Thing,
  motion: InPlace,
  from: number,
  to: number,
  seconds: number,
): void {
  subtract(travel, motion.travelAt(to, travel), motion.travelAt(from, earlier));
  for (let axis = 0; axis < 3; axis++) travel[axis] *= thing.scale[axis];
  rotate(travel, thing.rotation);
  const character = game.characters.find((other) => other.thing === thing);
  if (!character) {
    for (let axis = 0; axis < 3; axis++) thing.position[axis] += travel[axis];
    return;
  }
  // A double shares the character's `position` array, and makes the move without changing its speed or its fall.
  const velocity = travel.map((part) => part / seconds) as Vec3;
  const double: Character = { ...character, velocity, walk: [...velocity], gravity: 0, riding: undefined };
  game.moveCharacter(double);
}
