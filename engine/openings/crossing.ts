/**
 * Puts warps into play. The player's body crosses a warp in one step, but the camera trails it, leans ahead of it
 * or follows from behind, and a headset has two eyes. So each of those is carried over on its own, whenever the line
 * from the body to it goes into a warp.
 */
import { follow, followBack } from '../../cull/links.ts';
import { heightOver } from '../../cull/openings.ts';
import { addScaled, copy, distance, RADIANS, vector } from '../../formats/geometry/in-place.ts';
import type { Pose } from '../../formats/pack/types.ts';
import type { Game } from '../api/game.ts';
import type { Driver } from '../play/play.ts';
import { type Avatar, placeEye } from '../play/player.ts';
import type { Character, PlayHost } from '../play/types.ts';
import type { World } from '../play/world.ts';
import { type Eye, finishEye } from '../renderer/eye.ts';
import { castThroughWarps } from './rays.ts';
import { carryCharacter, middleOf, moveAmongWarps } from './walking.ts';
import { type LiveWarp, warpsOf } from './warp.ts';

/** Metres. A camera that is farther from the player than this, or has a wall between, is not following them. */
const FOLLOWING = 10;
/** A camera within this of the player's eye is in their head. */
const IN_HEAD = 0.5;

const middle = vector();
const head = vector();
const point = vector();
const way = vector();

/** Returns a function that carries the camera's pose, and a headset's eyes, to where they really are. */
export function playWarps(
  game: Game,
  { world, avatar, driver }: { world: World; avatar: Avatar; driver: Driver },
  emit: PlayHost['emit'],
): (pose: Pose, eyes?: Eye[]) => void {
  const { player } = game;
  /** The warp that the player last went into, and the one that they came out of. */
  let entrance: LiveWarp | undefined;
  let exit: LiveWarp | undefined;

  function crossed(character: Character, warp: LiveWarp): void {
    if (character === player) {
      warp.carry(avatar.eyeBefore);
      if (player.heading !== undefined) player.heading += warp.turn;
      entrance = warp;
      exit = warp.exit;
    }
    // A move that is only being tried out is no event.
    if (game.characters.includes(character)) emit('warp', character, warp);
  }

  function warpBefore(goal: ArrayLike<number>): LiveWarp | undefined {
    const warps = warpsOf(game);
    if (!warps.length) return undefined;
    middleOf(middle, player);
    placeEye(head, player);
    for (let index = 0; index < warps.length; index++) {
      const warp = warps[index];
      if (heightOver(warp.placed.plane, goal) >= 0 || distance(head, goal) > FOLLOWING) continue;
      if (warp.crossing(middle, head) === undefined && warp.crossing(head, goal) === undefined) continue;
      if (distance(head, goal) < IN_HEAD || !game.sweep(head, goal)) return warp;
    }
    return undefined;
  }

  /** Carries `point` if `w` is 1, or else a direction, from behind a warp to where that is. */
  function carry(warp: LiveWarp, w: 0 | 1, out: number[]): void {
    if (warp !== exit) follow(warp.placed.link, out, w, out);
    else if (entrance?.exit === exit) followBack(entrance.placed.link, out, w, out);
    else if (w) {
      // The way back has been pointed elsewhere, so the camera waits in the opening.
      addScaled(point, point, warp.normal, -heightOver(warp.placed.plane, point));
    }
  }

  world.move = (obstacles, character) => moveAmongWarps(warpsOf(game), obstacles, character, crossed);
  // In a headset the body also follows the head, between steps.
  const { shift } = driver;
  driver.shift = (by) => {
    const warps = warpsOf(game);
    addScaled(point, middleOf(middle, player), by);
    shift(by);
    for (let index = 0; index < warps.length; index++) {
      if (warps[index].crossing(middle, point) === undefined) continue;
      carryCharacter(warps[index], player);
      warps[index].carry(avatar.eyeAfter);
      crossed(player, warps[index]);
      break;
    }
  };
  castThroughWarps(game, world);
  Object.defineProperty(game, 'warps', { get: () => warpsOf(game), configurable: true });
  game.on('level', () => void warpsOf(game));

  return (pose, eyes) => {
    for (let e = 0; eyes && e < eyes.length; e++) {
      const { eye, axes } = eyes[e];
      const warp = warpBefore(eye);
      if (!warp) continue;
      carry(warp, 1, copy(point, eye));
      eye.set(point);
      for (let at = 0; at < 9; at += 3) {
        for (let a = 0; a < 3; a++) way[a] = axes[at + a];
        carry(warp, 0, way);
        axes.set(way, at);
      }
      finishEye(eyes[e], null);
    }
    const warp = warpBefore(pose);
    if (!warp) return;
    carry(warp, 1, copy(point, pose));
    way.fill(0)[0] = 1;
    carry(warp, 0, way);
    for (let a = 0; a < 3; a++) pose[a] = point[a];
    pose[3] += Math.atan2(-way[2], way[0]) / RADIANS;
  };
}
