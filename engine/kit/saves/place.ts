/** The part of a save that every game needs: where the player stands, and how the doors are. */
import type { Pose } from '../../../formats/pack/types.ts';
import type { Game } from '../../api/game.ts';

/** Where the player and the doors are, as plain data for a save. Doors go by name, so it outlives changes to the level. */
export interface Place {
  pose: Pose;
  doors: Record<string, { open: boolean; locked: boolean }>;
}

/** Notes where the player stands and how the doors are, for `restorePlace`. */
export function rememberPlace({ player, doors }: Game): Place {
  return {
    pose: [...player.pose],
    doors: Object.fromEntries(doors.map(({ name, opening, locked }) => [name, { open: opening, locked }])),
  };
}

/**
 * Puts the player and the doors back as `rememberPlace` found them. Doors that are gone are skipped. If the
 * floor is gone too, as when a mod's wing has been removed, the player goes to the spawn and this returns false.
 */
export function restorePlace(game: Game, place: Place): boolean {
  for (const door of game.doors) {
    const saved = place?.doors?.[door.name];
    if (typeof saved?.open !== 'boolean') continue;
    Object.assign(door, { locked: saved.locked === true, opening: saved.open, openness: Number(saved.open) });
  }
  const pose = place?.pose;
  const whole = Array.isArray(pose) && pose.length === 5 && pose.every(Number.isFinite);
  const stands = whole && game.raycast(pose, [0, -1, 0]) !== undefined;
  const goal = stands ? pose : game.pack.level?.spawn;
  if (goal) {
    game.player.teleport([goal[0], goal[1] - game.player.eyeHeight, goal[2]], goal[3]);
    game.player.pitch = goal[4];
  }
  return stands;
}
