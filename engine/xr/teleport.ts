/** Teleporting: an arc from the hand, and a place to land if it ends on a floor with room to stand. */
import type { Vec3 } from '../../cull/index.ts';
import { copy, normalize, rotate, vector } from '../../formats/geometry/in-place.ts';
import { turnByAngles } from '../../formats/geometry/rotation.ts';
import type { Quaternion } from '../../formats/pack/types.ts';
import type { Game } from '../api/game.ts';
import { FLOOR } from '../play/character.ts';
import type { Player, Warp } from '../play/types.ts';
import type { Rods } from './rods.ts';

/** The arc is this many straight pieces, of this many metres, each bent down by this much from the last. */
const PIECES = 16;
const PIECE = 0.6;
const DROOP = 0.13;

const GOOD: Vec3 = [0.3, 1, 0.6];
const BAD: Vec3 = [1, 0.3, 0.2];
const UP: Vec3 = [0, 1, 0];
const points = Array.from({ length: PIECES + 1 }, vector);
const directions = Array.from({ length: PIECES + 1 }, vector);
const knees = vector();
const turning: Quaternion = [-0, 0, 0, 1];

/** How far the warps that the last arc went through would turn the player. */
export const landingTurn = { degrees: 0.5 };

function warpBetween({ warps }: Game, from: Vec3, to: Vec3): Warp | undefined {
  for (let i = 0; warps && i < warps.length; i++)
    if (warps[i].crossing(from, to) !== undefined) return warps[i];
  return undefined;
}

/**
 * Draws the arc, and returns where the feet would land. The next call overwrites the result. A ray that is not
 * `handheld` comes from the eyes: it goes straight to where they look, and only its end is drawn.
 */
export function aimTeleport(
  game: Game,
  ray: NonNullable<Player['ray']>,
  handheld: boolean,
  rods: Rods,
): Vec3 | undefined {
  const { radius, stepHeight, height } = game.player;
  let count = 0;
  let length = PIECE;
  let good = false;
  landingTurn.degrees = 0;
  copy(points[0], ray.from);
  copy(directions[0], ray.direction);
  while (count < PIECES && length === PIECE) {
    const hit = game.raycast(points[count], directions[count], PIECE);
    if (hit) [length, good] = [hit.distance, hit.normal[1] > FLOOR];
    for (let axis = 0; axis < 3; axis++)
      points[count + 1][axis] = points[count][axis] + directions[count][axis] * length;
    copy(directions[count + 1], directions[count]);
    const warp = warpBetween(game, points[count], points[count + 1]);
    if (warp) {
      warp.carry(points[count + 1]);
      rotate(directions[count + 1], turnByAngles(turning, warp.turn));
      landingTurn.degrees += warp.turn;
    }
    directions[++count][1] -= handheld ? DROOP : 0;
    normalize(directions[count]);
  }
  const feet = points[count];
  copy(knees, feet);
  knees[1] += 0.05;
  good &&= !game.raycast(knees, UP, height - 0.05);
  // Walls nearer than the body's radius are looked for above the stairs that it could stand on.
  knees[1] += stepHeight;
  for (let side = 0; good && side < 8; side++) {
    const across = directions[PIECES];
    across[0] = Math.sin((side * Math.PI) / 4);
    across[1] = 0;
    across[2] = Math.cos((side * Math.PI) / 4);
    good = !game.raycast(knees, across, radius * 1.1);
  }
  for (let i = 0; handheld && i < count; i++)
    rods.add(points[i], directions[i], i < count - 1 ? PIECE : length, 0.012, good ? GOOD : BAD);
  if (good || !handheld) rods.add(feet, UP, 0.03, good ? 0.4 : 0.15, good ? GOOD : BAD);
  return good ? feet : undefined;
}
