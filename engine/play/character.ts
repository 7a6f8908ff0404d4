/**
 * The character controller. Each step a character is carried by what it stands on, pushed out of whatever
 * moved into it, and then moved across and down. Every one of those moves is a sweep, so nothing can put it
 * through a wall: a thing that would crush it is reported instead.
 */

import {
  addScaled,
  copy,
  cross,
  dot,
  normalize,
  RADIANS,
  rotate,
  subtract,
  toLocal,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Quaternion, Vec3 } from '../../formats/pack/index.ts';
import type { Obstacles } from './obstacles.ts';
import { createSweep, RAY_RADIUS } from './sweep.ts';
import type { Body, Character } from './types.ts';

export const STEP_SECONDS = 1 / 60;

/** The gap kept to every surface. It is wider than the 2 mm by which a pack's rounding can crease a wall. */
const SKIN = 0.004;
/** The least upward part of a normal that can be stood on: a slope of a little over 45°, as in Quake. */
export const FLOOR = 0.7;
/** The same for a stair's tread, as against its bevel. */
const LEVEL = 0.9;
/** The share of the way to the wanted velocity that is made up each step. */
const GRIP = 0.25;
const AIR_GRIP = 0.06;
const TERMINAL_SPEED = 50;

/**
 * A ledge is climbed only if it is deep enough for the body's middle to get over it, which a skirting board is not.
 * Of a wide body no more is asked than this many step heights, or it could not climb steep stairs.
 */
const FOOTHOLD = 0.55;
/** Metres. Anything lower is stepped onto, however narrow. */
const LOW_STEP = 0.05;

/** What the controller remembers of a character. It is kept apart, so that a game may add any field to one. */
export interface Footing {
  /** Where it stood on `riding`: in that thing's space, and in the world. And how the thing was turned. */
  local: Vec3;
  world: Vec3;
  rotation: Quaternion;
  /** In the last step: the height gained by walking, and the degrees that `riding` turned it. */
  climbed: number;
  turned: number;
}

const footings = new WeakMap<Character, Footing>();

export function footingOf(character: Character): Footing {
  let footing = footings.get(character);
  if (!footing) {
    footing = { local: vector(), world: vector(), rotation: [-0, 0, 0, 1], climbed: -0, turned: -0 };
    footings.set(character, footing);
  }
  return footing;
}

export function createCharacter(settings?: Partial<Character>): Character {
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
    ...settings,
    position: [...(settings?.position ?? vector())],
  };
}

const body = createSweep();
const { from, move } = body;
const { normal } = body.stop;
body.skin = SKIN;
const wanted = vector();
const earlier = vector();
const crease = vector();
const start = vector();
const best = vector();
const pace = vector();
const landing = vector();
const riser = vector();

/** Goes as far along `move` as it can, leaves the rest in `move`, and returns whether it was stopped. */
function advance(obstacles: Obstacles, ignored?: Body): boolean {
  const stopped = obstacles.stop(body, ignored);
  for (let axis = 0; axis < 3; axis++) {
    from[axis] += move[axis] * body.fraction;
    move[axis] *= 1 - body.fraction;
  }
  return stopped;
}

type Gait = 'walk' | 'fall' | 'glide';

/** Moves along `move`, sliding on what it meets. Returns whether a wall turned a walk, or a floor ended a fall. */
function slide(obstacles: Obstacles, character: Character, gait: Gait, ignored?: Body): boolean {
  let turned = false;
  copy(wanted, move);
  for (let bump = 0; bump < 4 && advance(obstacles, ignored); bump++) {
    const floor = normal[1] >= FLOOR;
    if (floor && gait === 'fall') return true;
    if (!floor) character.touching = body.stop.thing ?? character.touching;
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
function findFloor(obstacles: Obstacles, { stepHeight }: Character): boolean {
  move[0] = move[2] = 0;
  move[1] = Math.min(start[1] - from[1], 0) - stepHeight - SKIN;
  if (!obstacles.stop(body) || normal[1] < FLOOR) return false;
  from[1] += move[1] * body.fraction;
  return true;
}

/** Walks at `pace` for one step, or `reach` tenths of a metre if that is farther. Returns whether a wall turned it. */
function stride(obstacles: Obstacles, character: Character, reach = 0): boolean {
  const seconds = Math.max(STEP_SECONDS, reach / 10 / Math.sqrt(dot(pace, pace)));
  for (let axis = 0; axis < 3; axis++) move[axis] = pace[axis] * seconds;
  return slide(obstacles, character, 'walk');
}

/** Goes in across the `riser` for some way, and returns whether it was stopped. */
function goInward(obstacles: Obstacles, length: number): boolean {
  for (let axis = 0; axis < 3; axis++) move[axis] = -riser[axis] * length;
  return advance(obstacles);
}

/** Takes the way that the surface just met faces as the `riser`. Returns false for a level one. */
function takeRiser(): boolean {
  copy(riser, normal)[1] = 0;
  return normalize(riser);
}

/**
 * Whether the stair that the body has been lowered onto, at `landing`, goes on far enough to stand on. If not,
 * `riser` is the way that its edge faces. The legs are still drawn up, so further stairs are no bar.
 */
function hasFoothold(obstacles: Obstacles, { radius, height, stepHeight }: Character): boolean {
  const { halfHeight } = body;
  const legs = height - 2 * halfHeight;
  const rise = landing[1] + legs / 2 - start[1];
  if (rise < LOW_STEP) return true;
  // Where it has landed on a bevel, the level part is yet to come.
  const onBevel = normal[1] < LEVEL;
  const depth = Math.min(radius, stepHeight * FOOTHOLD) * (onBevel ? 1.5 : 1);

  // The edge is found by sweeping just the part of the body that was lower than the stair.
  const shin = landing[1] - halfHeight - rise / 2 - SKIN;
  subtract(move, landing, copy(from, start))[1] = 0;
  from[1] = shin;
  body.halfHeight = rise / 2 - 2 * SKIN;
  const found = advance(obstacles) && takeRiser();
  body.halfHeight = halfHeight;
  const lacking = depth + dot(move, riser);
  if (!found || lacking <= 0) return true;

  // A doorstep counts too, so that the door can be touched.
  copy(from, landing)[1] += legs;
  if (goInward(obstacles, lacking) ? body.stop.thing : !onBevel) return true;

  // A jamb or a side wall may only have brushed the shoulder. So the edge straight ahead of the middle decides.
  copy(from, landing)[1] = shin;
  body.radius = body.halfHeight = RAY_RADIUS;
  const ahead = goInward(obstacles, radius * 2) && takeRiser();
  from[1] = landing[1] + legs;
  body.halfHeight = halfHeight;
  const deep = ahead && !goInward(obstacles, depth);
  body.radius = radius;
  return deep;
}

/**
 * Tries the stride with the legs drawn up, then lowers them and stands. If that gets farther than `best`, it
 * becomes `best`. The head rises no more than the stair needs, so a low lintel over a threshold is no bar.
 */
function climb(obstacles: Obstacles, character: Character): boolean {
  const { height } = character;
  const legs = Math.min(character.stepHeight + SKIN, height / 2);
  let unhindered = false;
  let besideLedge = false;
  body.halfHeight = (height - legs) / 2;
  // A longer stride gets over a stair whose edge is bevelled too steeply to stand on.
  for (let reach = 0; reach < 3; reach++) {
    copy(from, start);
    from[1] += legs / 2;
    const turned = stride(obstacles, character, reach);
    if ((from[0] - best[0]) * pace[0] + (from[2] - best[2]) * pace[2] < 1e-6) break;
    if (!findFloor(obstacles, character)) continue;
    move[1] = legs;
    if (from[1] - start[1] > legs / 2 + SKIN || obstacles.stop(body)) break;
    copy(landing, from);
    if (hasFoothold(obstacles, character)) {
      copy(best, landing)[1] += legs / 2;
      unhindered = !besideLedge && (!turned || reach > 0);
      break;
    }
    // The ledge is as good as a wall. Along it there may be a true stair, so the stride is tried once more.
    addScaled(pace, pace, riser, -dot(pace, riser));
    if (besideLedge || dot(pace, pace) < 1e-6) break;
    besideLedge = true;
    reach = -1;
  }
  body.halfHeight = height / 2;
  return unhindered;
}

function walk(obstacles: Obstacles, character: Character): void {
  copy(pace, character.velocity)[1] = 0;
  if (!stride(obstacles, character)) return;
  copy(best, from);
  const unhindered = character.grounded && climb(obstacles, character);
  copy(from, best);
  if (unhindered) return;
  character.velocity[0] = (from[0] - start[0]) / STEP_SECONDS;
  character.velocity[2] = (from[2] - start[2]) / STEP_SECONDS;
}

/** Returns whether it ends on a floor. */
function fall(obstacles: Obstacles, character: Character): boolean {
  const { velocity } = character;
  if (character.grounded && findFloor(obstacles, character)) {
    footingOf(character).climbed = from[1] - start[1];
    return true;
  }
  const height = from[1];
  const pull = character.gravity * STEP_SECONDS;
  const drop = (velocity[1] - pull / 2) * STEP_SECONDS;
  move[0] = move[2] = 0;
  move[1] = drop;
  velocity[1] = Math.max(velocity[1] - pull, -TERMINAL_SPEED);
  if (slide(obstacles, character, 'fall')) return true;
  if ((from[1] - height) / drop > 0.01) return false;
  // Held up: by a ceiling, or between steep slopes, which then count as a floor so that it can jump out.
  velocity[1] = 0;
  return drop < 0;
}

/** Leaves whatever it overlaps, and returns a thing that it cannot get out of. */
function getClear(obstacles: Obstacles, character: Character): Body | undefined {
  for (let attempt = 0; ; attempt++) {
    move[0] = move[1] = move[2] = 0;
    // Half the skin counts as overlap, so that feet placed exactly on a floor do not catch on its seams.
    body.radius += SKIN / 2;
    body.halfHeight += SKIN / 2;
    obstacles.stop(body);
    body.radius = character.radius;
    body.halfHeight = character.height / 2;
    if (body.depth < 0 || attempt === 4) return body.overlap.thing;
    character.touching = body.overlap.thing;
    for (let axis = 0; axis < 3; axis++) move[axis] = body.overlap.normal[axis] * (body.depth + SKIN / 2);
    slide(obstacles, character, 'glide', body.overlap.thing);
  }
}

/** Moves and turns a character as the thing under it has moved and turned since the last step. */
function ride(obstacles: Obstacles, character: Character, footing: Footing, thing: Body): void {
  // Whatever part of the thing pointed along +X then: which way does it point now?
  move.fill(0)[0] = 1;
  rotate(rotate(move, footing.rotation, -1), thing.rotation);
  footing.turned = Math.abs(move[2]) < 1e-9 ? 0 : Math.atan2(-move[2], move[0]) / RADIANS;
  character.yaw += footing.turned;
  subtract(move, toWorld(footing.local, thing), footing.world);
  slide(obstacles, character, 'glide', thing);
}

/** Puts a character's thing at its feet, facing its way. */
export function placeThing({ thing, position, yaw }: Character): void {
  if (!thing) return;
  copy(thing.position, position);
  thing.rotation[0] = thing.rotation[2] = 0;
  thing.rotation[1] = Math.sin((yaw * RADIANS) / 2);
  thing.rotation[3] = Math.cos((yaw * RADIANS) / 2);
}

/** One step. Returns the thing that is crushing it, if any. */
export function moveCharacter(obstacles: Obstacles, character: Character): Body | undefined {
  const { position, velocity, riding, flying, thing } = character;
  const footing = footingOf(character);
  let crusher: Body | undefined;
  obstacles.begin(thing);
  body.radius = character.radius;
  body.halfHeight = character.height / 2;
  copy(from, position)[1] += body.halfHeight;
  character.touching = undefined;
  footing.climbed = footing.turned = 0;
  if (flying || velocity[1] > 0) character.grounded = false;
  const grip = flying || character.grounded ? GRIP : AIR_GRIP;
  for (let axis = 0; axis < 3; axis += flying ? 1 : 2) {
    velocity[axis] += (character.walk[axis] - velocity[axis]) * grip;
    // Comes to a full stop, and recovers from a value that is not a number.
    if (!(Math.abs(velocity[axis]) > 1e-3)) velocity[axis] = 0;
  }

  if (character.collides) {
    if (riding) ride(obstacles, character, footing, riding);
    crusher = getClear(obstacles, character);
    copy(start, from);
  }
  if (flying || !character.collides) {
    if (!flying) velocity[1] = 0;
    for (let axis = 0; axis < 3; axis++) move[axis] = velocity[axis] * STEP_SECONDS;
    if (character.collides) slide(obstacles, character, 'glide');
    else for (let axis = 0; axis < 3; axis++) from[axis] += move[axis];
    character.grounded = false;
  } else {
    if (velocity[0] || velocity[2]) walk(obstacles, character);
    character.grounded = fall(obstacles, character);
    if (character.grounded) velocity[1] = 0;
  }

  copy(position, from);
  position[1] -= body.halfHeight;
  character.riding = character.grounded ? body.stop.thing : undefined;
  if (character.riding) {
    copy(footing.world, position);
    toLocal(copy(footing.local, position), character.riding);
    copy(footing.rotation, character.riding.rotation);
  }
  placeThing(character);
  return crusher;
}
