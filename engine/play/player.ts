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
import { createCharacter, footingOf, STEP_SECONDS } from './character.ts';
import type { Controls } from './input.ts';
import { createSweep } from './sweep.ts';
import { middleOf } from './tree.ts';
import type { Body, Input, Player } from './types.ts';
import type { World } from './world.ts';

/** The engine's side of `game.player`. It is kept apart, so that a game may add any field to that. */
export interface Avatar {
  player: Player;
  /** Whether it stays where an assigned pose put it. */
  pinned: boolean;
  /** The eye before and after the last step. It trails the feet on stairs by `lag`. */
  eyeBefore: Vec3;
  eyeAfter: Vec3;
  lag: number;
}

/** A stick at full tilt turns like a mouse moving this many pixels a second. */
const STICK_PIXELS = 1100;
const MAX_PITCH = 89;

export function createAvatar(): Avatar {
  const player: Player = {
    ...createCharacter(),
    pitch: 0,
    eyeHeight: EYE_HEIGHT,
    walkSpeed: 3.2,
    runSpeed: 6,
    jumpHeight: 0.9,
    reach: 2,
    heading: undefined,
    target: undefined,
    ray: undefined,
    teleport(position: Vec3, yaw?: number) {
      copy(player.position, position);
      player.velocity.fill(0);
      player.yaw = yaw ?? player.yaw;
      if (player.heading !== undefined) player.heading = yaw ?? player.heading;
      player.riding = undefined;
      avatar.pinned = player.grounded = false;
      avatar.lag = footingOf(player).turned = 0;
      placeEye(avatar.eyeBefore, player);
    },
  } as Player;
  const avatar: Avatar = { player, pinned: false, eyeBefore: vector(), eyeAfter: vector(), lag: 0 };
  // Accessors in the literal above would make it a dictionary, whose numbers are boxed at every write.
  Object.defineProperty(player, 'pose', {
    get: () => [...placeEye(vector(), player), player.yaw, player.pitch],
    set([x, y, z, yaw, pitch]: Pose) {
      player.teleport([x, y - player.eyeHeight, z], yaw);
      player.pitch = pitch;
      avatar.pinned = true;
    },
  });
  return avatar;
}

export function placeEye(out: Vec3, player: Player): Vec3 {
  copy(out, player.position);
  out[1] += player.eyeHeight;
  return out;
}

const ray = createSweep();
const eye = ray.from;
const gaze = vector();
const toThing = vector();

/** Turns the view by the mouse, a finger and the sticks. It runs each frame, so that it never lags a step. */
export function turnPlayer(player: Player, controls: Controls, clock: { seconds: number }): void {
  const { input } = controls;
  if (player.controlled && input.looking) {
    const stick = STICK_PIXELS * clock.seconds;
    const across = controls.lookX + (input.value('turnRight') - input.value('turnLeft')) * stick;
    const down = controls.lookY + (input.value('lookDown') - input.value('lookUp')) * stick * 0.6;
    const pitch = player.pitch + down * (input.invertY ? input.sensitivity : -input.sensitivity);
    if (player.heading !== undefined) player.heading -= across * input.sensitivity;
    else if (across) player.yaw = (player.yaw - across * input.sensitivity) % 360;
    if (down) player.pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, pitch));
  }
  controls.lookX = controls.lookY = 0;
}

/** Sets `walk` from the actions, and returns whether the player jumps. */
export function steerPlayer(avatar: Avatar, input: Input): boolean {
  const { player } = avatar;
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
  avatar.pinned = false;
  if (!player.grounded || !player.jumpHeight) return false;
  player.velocity[1] = Math.sqrt(2 * player.gravity * player.jumpHeight);
  return true;
}

/** Stands the player up where an assigned eye is so low that the feet are under the floor. */
export function unpinPlayer(world: World, avatar: Avatar): void {
  const { player } = avatar;
  avatar.pinned = false;
  subtract(ray.move, player.position, placeEye(eye, player));
  if (player.collides && world.point(ray)) player.position[1] += player.eyeHeight * (1 - ray.fraction);
}

/** Lets the eye follow the feet over stairs softly. */
export function settleEye(avatar: Avatar): void {
  const { player } = avatar;
  const lag = (avatar.lag - footingOf(player).climbed) * (1 - 14 * STEP_SECONDS);
  avatar.lag =
    Math.abs(lag) < 1e-4
      ? 0
      : Math.max(-player.stepHeight, Math.min(lag, player.height - player.eyeHeight - 0.05));
  placeEye(avatar.eyeAfter, player);
}

/**
 * The usable thing under the gaze. Failing that, the one in plain sight that is nearest to it, within a cone
 * that is `wide` when the player has no crosshair to aim.
 */
export function findTarget(world: World, player: Player, wide: boolean): Body | undefined {
  const { reach } = player;
  copy(eye, player.ray?.from ?? placeEye(eye, player));
  copy(gaze, player.ray?.direction ?? lookAlong(gaze, player));
  for (let axis = 0; axis < 3; axis++) ray.move[axis] = gaze[axis] * reach;
  if (world.point(ray) && ray.stop.thing?.use) return ray.stop.thing;
  let target: Body | undefined;
  let nearest = wide && !player.ray ? 0.3 : 0.96;
  for (let index = 0; index < world.things.length; index++) {
    const thing = world.things[index];
    if (!thing.use) continue;
    subtract(toThing, toWorld(middleOf(toThing, thing.geometry), thing), eye);
    if (dot(toThing, toThing) > reach * reach) continue;
    // A little short, since a note's middle lies in the table.
    for (let axis = 0; axis < 3; axis++) ray.move[axis] = toThing[axis] * 0.97;
    normalize(toThing);
    if (dot(toThing, gaze) < nearest || world.point(ray, thing)) continue;
    nearest = dot(toThing, gaze);
    target = thing;
  }
  return target;
}
