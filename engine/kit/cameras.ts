/**
 * Cameras that look at the player from outside. Each takes over `player.heading`, so that the actions move
 * relative to the picture, turns the player to face the way they go, and centres culling on them.
 */

import { addScaled, copy, lookAlong, RADIANS, vector } from '../../formats/geometry/in-place.ts';
import type { CameraRig, Character, Game, Hit, Plugin, Thing, Vec3 } from '../core/index.ts';

/** Metres that a camera keeps from every wall, which is more than its near plane reaches. */
const CAMERA = { radius: 0.15 };
/** The share of the way round that a character turns in a step. */
const TURN = 0.2;

/** Turns a character a little toward the way that it walks. */
export function faceWalk(character: Character): void {
  const { walk } = character;
  if (!walk[0] && !walk[2]) return;
  const turn = Math.atan2(-walk[0], -walk[2]) / RADIANS - character.yaw;
  character.yaw += (turn - 360 * Math.round(turn / 360)) * TURN;
}

/** Returns a function that gives the share of a move from the eye that a camera can make. */
export function createBoom(game: Game): (eye: ArrayLike<number>, move: Vec3) => number {
  const end = vector();
  let spare: Hit | undefined;
  return (eye, move) => {
    const hit = game.sweep(eye, addScaled(end, eye, move), CAMERA, spare);
    spare ??= hit;
    return hit ? hit.distance / Math.sqrt(move[0] ** 2 + move[1] ** 2 + move[2] ** 2) : 1;
  };
}

/** Gives the player a figure and the game a rig, and returns a function that goes back to first person. */
export function takeOver(game: Game, model: string | undefined, rig: CameraRig): () => void {
  const { player } = game;
  const eye = vector();
  let figure: Thing | undefined;
  const place = () => {
    if (model === undefined) return;
    player.thing = figure ??= game.addThing(model);
    copy(figure.position, player.position);
  };
  // In `use`, this runs before there is any pack to take the model from.
  if (game.pack.level || game.pack.models.size) place();
  const stops = [
    game.on('step', () => player.heading === undefined || faceWalk(player)),
    game.on('level', place),
  ];
  // Asked for and not set by the rig, since a headset sets the rig aside.
  game.center = {
    get position() {
      copy(eye, player.position)[1] += player.eyeHeight;
      return eye;
    },
  };
  game.rig = rig;
  return () => {
    for (const stop of stops) stop();
    figure?.remove();
    if (figure) player.thing = undefined;
    game.rig = player.heading = undefined;
    game.center = null;
  };
}

/** Settings for `thirdPerson`. */
export interface ThirdPersonSettings {
  /** The player's figure: the name of a model that faces −Z. It becomes `game.player.thing`. */
  model?: string;
  /** Metres behind the eye; 3 by default. */
  distance?: number;
  /** Metres above the eye, to see past the figure; 0.6 by default. */
  height?: number;
  /** Metres to the right, for a view over the shoulder. */
  shoulder?: number;
}

/** A plugin whose camera orbits the player. It comes in at once for a wall, and eases back out. */
export function thirdPerson({
  model,
  distance = 3,
  height = 0.6,
  shoulder = 0,
}: ThirdPersonSettings = {}): Plugin {
  return (game) => {
    const { player } = game;
    const orbit = { yaw: 0, pitch: 0, share: 1 };
    const move = vector();
    const freeShare = createBoom(game);
    player.heading = player.yaw;
    // A headset steers by the head, and leaves no heading behind.
    const stopResuming = game.on('xr', () => {
      player.heading = player.yaw;
    });
    const giveBack = takeOver(game, model, (pose, seconds) => {
      orbit.yaw = pose[3] = player.heading ?? player.yaw;
      orbit.pitch = pose[4];
      lookAlong(move, orbit);
      for (let axis = 0; axis < 3; axis++) move[axis] *= -distance;
      move[0] += shoulder * Math.cos(orbit.yaw * RADIANS);
      move[1] += height;
      move[2] -= shoulder * Math.sin(orbit.yaw * RADIANS);
      orbit.share = Math.min(freeShare(pose, move), orbit.share + seconds * 1.5);
      for (let axis = 0; axis < 3; axis++) pose[axis] += move[axis] * orbit.share;
      // Backed against a wall, the camera would be inside the figure's head.
      if (player.thing) player.thing.visible = orbit.share * distance > player.radius * 1.5;
    });
    return () => {
      giveBack();
      stopResuming();
    };
  };
}
