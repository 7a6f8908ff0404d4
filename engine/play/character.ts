/**
 * The character controller. Each step a character is carried by what it stands on, pushed out of whatever
 * moved into it, and then moved across and down. Every one of those moves is a sweep, so nothing can put it
 * through a wall: a thing that would crush it is reported instead.
 */

import {
  copy,
  cross,
  dot,
  normalize,
  RADIANS,
  subtract,
  toLocal,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../formats/pack/index.ts';
import { probe, sweep, type World } from './sweep.ts';
import type { Body, Character } from './types.ts';

export const STEP_SECONDS = 1 / 60;

/** The gap kept to every surface. It is wider than the 2 mm by which a pack's rounding can crease a wall. */
export const SKIN = 0.004;
/** The least upward part of a normal that can be stood on: a slope of a little over 45°, as in Quake. */
export const FLOOR = 0.7;
/** The share of the way to the wanted velocity that is made up each step. */
const GRIP = 0.25;
const AIR_GRIP = 0.06;
const TERMINAL_SPEED = 50;

export interface Walker extends Character {
  /** Where it stood on `riding`: in that thing's space, and in the world. */
  footing: Vec3;
  stood: Vec3;
  /** The height gained by walking in the last step, for a camera to smooth. */
  climbed: number;
}

export function createCharacter(settings?: Partial<Character>): Walker {
  return {
    velocity: vector(),
    walk: vector(),
    yaw: 0,
    radius: 0.3,
    height: 1.7,
    // Quake's 18 units.
    stepHeight: 0.5625,
    gravity: 20,
    flying: false,
    collides: true,
    grounded: false,
    riding: undefined,
    touching: undefined,
    thing: undefined,
    footing: vector(),
    stood: vector(),
    climbed: 0,
    ...settings,
    position: [...(settings?.position ?? vector())],
  };
}

const { from, move, normal } = probe;
const wanted = vector();
const earlier = vector();
const crease = vector();
const start = vector();
const best = vector();

/** Goes as far along `move` as it can, leaves the rest in `move`, and returns whether it was stopped. */
function advance(world: World, ignored?: Body): boolean {
  const stopped = sweep(world, ignored);
  for (let axis = 0; axis < 3; axis++) {
    from[axis] += move[axis] * probe.fraction;
    move[axis] *= 1 - probe.fraction;
  }
  return stopped;
}

type Gait = 'walk' | 'fall' | 'glide';

/** Moves along `move`, sliding on what it meets. Returns whether a wall turned a walk, or a floor ended a fall. */
function slide(world: World, character: Walker, gait: Gait, ignored?: Body): boolean {
  let turned = false;
  copy(wanted, move);
  for (let bump = 0; bump < 4 && advance(world, ignored); bump++) {
    const floor = normal[1] >= FLOOR;
    if (floor && gait === 'fall') return true;
    if (!floor) character.touching = probe.thing ?? character.touching;
    if (gait === 'walk' && !floor) {
      // To a walker a steep slope is an upright wall.
      turned = true;
      normal[1] = 0;
      if (!normalize(normal)) break;
    }
    const into = dot(move, normal);
    if (gait === 'walk' && floor) move[1] -= into / normal[1];
    else for (let axis = 0; axis < 3; axis++) move[axis] -= normal[axis] * into;
    if (bump && dot(move, earlier) < -1e-12) {
      cross(crease, earlier, normal);
      const along = normalize(crease) ? dot(crease, move) : 0;
      for (let axis = 0; axis < 3; axis++) move[axis] = crease[axis] * along;
    }
    // Turning back would make it shiver in a corner.
    if (dot(move, wanted) <= 0) break;
    copy(earlier, normal);
  }
  return turned;
}

/** Sweeps straight down to the height of a stair below the start, and returns whether a floor is there. */
function findFloor(world: World, { stepHeight }: Walker): boolean {
  move[0] = move[2] = 0;
  move[1] = Math.min(start[1] - from[1], 0) - stepHeight - SKIN;
  if (!sweep(world) || normal[1] < FLOOR) return false;
  from[1] += move[1] * probe.fraction;
  return true;
}

/** Walks for one step, or `reach` tenths of a metre if that is farther. Returns whether a wall turned it. */
function stride(world: World, character: Walker, reach = 0): boolean {
  const { velocity } = character;
  const seconds = Math.max(STEP_SECONDS, reach / 10 / Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2));
  move[0] = velocity[0] * seconds;
  move[1] = 0;
  move[2] = velocity[2] * seconds;
  return slide(world, character, 'walk');
}

/**
 * Tries the stride with the legs drawn up, then lowers them and stands. If that gets farther than `best`, it
 * becomes `best`. The head rises no more than the stair needs, so a low lintel over a threshold is no bar.
 */
function climb(world: World, character: Walker): boolean {
  const { velocity, height } = character;
  const legs = Math.min(character.stepHeight + SKIN, height / 2);
  let unhindered = false;
  probe.halfHeight = (height - legs) / 2;
  // A longer stride gets over a stair whose edge is bevelled too steeply to stand on.
  for (let reach = 0; reach < 3; reach++) {
    copy(from, start);
    from[1] += legs / 2;
    const turned = stride(world, character, reach);
    if ((from[0] - best[0]) * velocity[0] + (from[2] - best[2]) * velocity[2] < 1e-6) break;
    if (!findFloor(world, character)) continue;
    move[1] = legs;
    if (from[1] - start[1] > legs / 2 + SKIN || sweep(world)) break;
    copy(best, from);
    best[1] += legs / 2;
    unhindered = !turned || reach > 0;
    break;
  }
  probe.halfHeight = height / 2;
  return unhindered;
}

function walk(world: World, character: Walker): void {
  if (!stride(world, character)) return;
  copy(best, from);
  const unhindered = character.grounded && climb(world, character);
  copy(from, best);
  if (unhindered) return;
  character.velocity[0] = (from[0] - start[0]) / STEP_SECONDS;
  character.velocity[2] = (from[2] - start[2]) / STEP_SECONDS;
}

/** Returns whether it ends on a floor. */
function fall(world: World, character: Walker): boolean {
  const { velocity } = character;
  if (character.grounded && findFloor(world, character)) {
    character.climbed = from[1] - start[1];
    return true;
  }
  const height = from[1];
  const pull = character.gravity * STEP_SECONDS;
  const drop = (velocity[1] - pull / 2) * STEP_SECONDS;
  move[0] = move[2] = 0;
  move[1] = drop;
  velocity[1] = Math.max(velocity[1] - pull, -TERMINAL_SPEED);
  if (slide(world, character, 'fall')) return true;
  if ((from[1] - height) / drop > 0.01) return false;
  // Held up: by a ceiling, or between steep slopes, which then count as a floor so that it can jump out.
  velocity[1] = 0;
  return drop < 0;
}

/** Leaves whatever it overlaps, and returns a thing that it cannot get out of. */
function getClear(world: World, character: Walker): Body | undefined {
  for (let attempt = 0; ; attempt++) {
    move[0] = move[1] = move[2] = 0;
    // Half the skin counts as overlap, so that feet placed exactly on a floor do not catch on its seams.
    probe.radius += SKIN / 2;
    probe.halfHeight += SKIN / 2;
    sweep(world);
    probe.radius = character.radius;
    probe.halfHeight = character.height / 2;
    if (probe.depth < 0 || attempt === 4) return probe.inside;
    character.touching = probe.inside;
    for (let axis = 0; axis < 3; axis++) move[axis] = probe.wayOut[axis] * (probe.depth + SKIN / 2);
    slide(world, character, 'glide', probe.inside);
  }
}

/** Readies `probe` with a character's cylinder. */
export function startBody(character: Character): void {
  copy(from, character.position);
  probe.radius = character.radius;
  probe.halfHeight = character.height / 2;
  from[1] += probe.halfHeight;
  probe.skin = SKIN;
  probe.own = character.thing;
  probe.pointing = false;
}

/** One step. Returns the thing that is crushing it, if any. */
export function moveCharacter(world: World, character: Walker): Body | undefined {
  const { position, velocity, riding, flying, footing, thing } = character;
  let crusher: Body | undefined;
  startBody(character);
  character.touching = undefined;
  character.climbed = 0;
  if (flying || velocity[1] > 0) character.grounded = false;
  const grip = flying || character.grounded ? GRIP : AIR_GRIP;
  for (let axis = 0; axis < 3; axis += flying ? 1 : 2) {
    velocity[axis] += (character.walk[axis] - velocity[axis]) * grip;
    // Comes to a full stop, and recovers from a value that is not a number.
    if (!(Math.abs(velocity[axis]) > 1e-3)) velocity[axis] = 0;
  }

  if (character.collides) {
    if (riding) {
      subtract(move, toWorld(footing, riding), character.stood);
      slide(world, character, 'glide', riding);
    }
    crusher = getClear(world, character);
    copy(start, from);
  }
  if (flying || !character.collides) {
    if (!flying) velocity[1] = 0;
    for (let axis = 0; axis < 3; axis++) move[axis] = velocity[axis] * STEP_SECONDS;
    if (character.collides) slide(world, character, 'glide');
    else for (let axis = 0; axis < 3; axis++) from[axis] += move[axis];
    character.grounded = false;
  } else {
    if (velocity[0] || velocity[2]) walk(world, character);
    character.grounded = fall(world, character);
    if (character.grounded) velocity[1] = 0;
  }

  copy(position, from);
  position[1] -= probe.halfHeight;
  character.riding = character.grounded ? probe.thing : undefined;
  if (character.riding) {
    copy(character.stood, position);
    copy(footing, position);
    toLocal(footing, character.riding);
  }
  if (thing) {
    copy(thing.position, position);
    thing.rotation[0] = thing.rotation[2] = 0;
    thing.rotation[1] = Math.sin((character.yaw * RADIANS) / 2);
    thing.rotation[3] = Math.cos((character.yaw * RADIANS) / 2);
  }
  return crusher;
}
