/** The player: a character that the actions steer, with an eye, and a thing within reach to use. */

import {
  copy,
  dot,
  lookAlong,
  normalize,
  RADIANS,
  subtract,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Pose, Vec3 } from '../../formats/pack/index.ts';
import { EYE_HEIGHT } from '../../formats/pack/layout.ts';
import { createCharacter, STEP_SECONDS, type Walker } from './character.ts';
import type { Controls } from './input.ts';
import { probe, startRay, sweep, type World } from './sweep.ts';
import { middleOf } from './tree.ts';
import type { Body, Player } from './types.ts';

export interface Avatar extends Player, Walker {
  /** Whether it stays where an assigned pose put it. */
  held: boolean;
  /** The eye before and after the last step. It trails the feet on stairs by `lag`. */
  eyeBefore: Vec3;
  eyeAfter: Vec3;
  lag: number;
}

/** A stick at full tilt turns like a mouse moving this many pixels a second. */
const STICK_PIXELS = 1100;
const MAX_PITCH = 89;

export function createPlayer(): Avatar {
  const player = {
    ...createCharacter(),
    pitch: 0,
    eyeHeight: EYE_HEIGHT,
    walkSpeed: 3.2,
    runSpeed: 6,
    jumpHeight: 0.9,
    reach: 2,
    controlled: true,
    heading: undefined,
    target: undefined,
    ray: undefined,
    held: false,
    eyeBefore: vector(),
    eyeAfter: vector(),
    lag: 0,
    teleport(position, yaw) {
      copy(player.position, position);
      player.velocity.fill(0);
      player.yaw = yaw ?? player.yaw;
      if (player.heading !== undefined) player.heading = yaw ?? player.heading;
      player.lag = 0;
      player.riding = undefined;
      player.held = player.grounded = false;
      placeEye(player.eyeBefore, player);
    },
  } as Avatar;
  // Accessors in the literal above would make it a dictionary, whose numbers are boxed at every write.
  return Object.defineProperty(player, 'pose', {
    get: () => [...placeEye(vector(), player), player.yaw, player.pitch],
    set([x, y, z, yaw, pitch]: Pose) {
      player.teleport([x, y - player.eyeHeight, z], yaw);
      player.pitch = pitch;
      player.held = true;
    },
  });
}

export function placeEye(out: Vec3, player: Avatar): Vec3 {
  copy(out, player.position);
  out[1] += player.eyeHeight;
  return out;
}

const eye = vector();
const gaze = vector();
const toThing = vector();

/** Turns the view by the mouse, a finger and the sticks. It runs each frame, so that it never lags a step. */
export function turnPlayer(player: Avatar, input: Controls, clock: { seconds: number }): void {
  if (player.controlled && input.looking) {
    const stick = STICK_PIXELS * clock.seconds;
    const across = input.lookX + (input.value('turnRight') - input.value('turnLeft')) * stick;
    const down = input.lookY + (input.value('lookDown') - input.value('lookUp')) * stick * 0.6;
    const pitch = player.pitch + down * (input.invertY ? input.sensitivity : -input.sensitivity);
    if (player.heading !== undefined) player.heading -= across * input.sensitivity;
    else if (across) player.yaw = (player.yaw - across * input.sensitivity) % 360;
    if (down) player.pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, pitch));
  }
  input.lookX = input.lookY = 0;
}

/** Sets `walk` from the actions, and returns whether the player jumps. */
export function steerPlayer(player: Avatar, input: Controls): boolean {
  const { walk, flying } = player;
  const ahead = input.value('forward') - input.value('back');
  const aside = input.value('right') - input.value('left');
  const heading = (player.heading ?? player.yaw) * RADIANS;
  const pitch = flying ? player.pitch * RADIANS : 0;
  walk[0] = aside * Math.cos(heading) - ahead * Math.sin(heading) * Math.cos(pitch);
  walk[1] = flying ? ahead * Math.sin(pitch) + input.value('jump') - input.value('down') : 0;
  walk[2] = -aside * Math.sin(heading) - ahead * Math.cos(heading) * Math.cos(pitch);
  const speed =
    (input.held('run') ? player.runSpeed : player.walkSpeed) / Math.max(1, Math.sqrt(dot(walk, walk)));
  for (let axis = 0; axis < 3; axis++) walk[axis] *= flying ? speed * 2 : speed;
  if (!input.pressed('jump')) return false;
  player.held = false;
  if (!player.grounded || !player.jumpHeight) return false;
  player.velocity[1] = Math.sqrt(2 * player.gravity * player.jumpHeight);
  return true;
}

/** Stands the player up where an assigned eye is so low that the feet are under the floor. */
export function releasePlayer(world: World, player: Avatar): void {
  player.held = false;
  startRay(placeEye(eye, player), player.thing);
  subtract(probe.move, player.position, eye);
  if (player.collides && sweep(world)) player.position[1] += player.eyeHeight * (1 - probe.fraction);
}

/** Lets the eye follow the feet over stairs softly. */
export function settleEye(player: Avatar): void {
  const lag = (player.lag - player.climbed) * (1 - 14 * STEP_SECONDS);
  player.lag =
    Math.abs(lag) < 1e-4
      ? 0
      : Math.max(-player.stepHeight, Math.min(lag, player.height - player.eyeHeight - 0.05));
  placeEye(player.eyeAfter, player);
}

/**
 * The usable thing under the gaze. Failing that, the one in plain sight that is nearest to it, within a cone
 * that is `wide` when the player has no crosshair to aim.
 */
export function findTarget(world: World, player: Avatar, wide: boolean): Body | undefined {
  const { ray, reach } = player;
  copy(eye, ray?.from ?? placeEye(eye, player));
  copy(gaze, ray?.direction ?? lookAlong(gaze, player));
  startRay(eye, player.thing);
  for (let axis = 0; axis < 3; axis++) probe.move[axis] = gaze[axis] * reach;
  sweep(world);
  if (probe.thing?.use) return probe.thing;
  let target: Body | undefined;
  let nearest = wide && !ray ? 0.3 : 0.96;
  for (let index = 0; index < world.things.length; index++) {
    const thing = world.things[index];
    if (!thing.use) continue;
    subtract(toThing, toWorld(middleOf(toThing, thing.geometry), thing), eye);
    if (dot(toThing, toThing) > reach * reach) continue;
    // A little short, since a note's middle lies in the table.
    for (let axis = 0; axis < 3; axis++) probe.move[axis] = toThing[axis] * 0.97;
    normalize(toThing);
    if (dot(toThing, gaze) < nearest || sweep(world, thing)) continue;
    nearest = dot(toThing, gaze);
    target = thing;
  }
  return target;
}
