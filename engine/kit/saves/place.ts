/** The part of a save that every game needs: where the player stands, how the doors and lamps are, and the flashlight. */
import type { Flashlight, Game, Player, Pose } from '../../core/index.ts';
import { clearOfSockets } from '../socket-wall.ts';
import { type LevelState, rememberLevel, restoreLevel } from './level-state.ts';

/** The player's place and the level's doors and lamps, as plain data for a save. Doors go by name, so it outlives changes to the level. */
export interface Place extends LevelState {
  pose: Pose;
  /** Null when it is off. */
  flashlight?: Flashlight | null;
}

export type PlayerState = Omit<Place, keyof LevelState>;

/** Metres. The floor may end just short of a player who stands in a warp. */
const FOOT = 0.02;

const areNumbers = (list: unknown, count: number): boolean =>
  Array.isArray(list) && list.length === count && list.every(Number.isFinite);

export const rememberPlayer = ({ player, flashlight }: Game): PlayerState => ({
  pose: [...player.pose],
  // Without the place of the hand that held it, which the next visit may not have.
  flashlight: flashlight && {
    color: [...flashlight.color],
    range: flashlight.range,
    angle: flashlight.angle,
  },
});

function standAt(player: Player, [x, y, z, yaw, pitch]: Pose): void {
  player.teleport([x, y - player.eyeHeight, z], yaw);
  player.pitch = pitch;
}

/** Returns false if there is no floor under the pose, and the player went to the spawn. */
export function restorePlayer(game: Game, state: PlayerState): boolean {
  const { pose, flashlight } = state ?? {};
  if (flashlight === null || (areNumbers(flashlight?.color, 3) && Number.isFinite(flashlight?.range)))
    game.flashlight = structuredClone(flashlight ?? null);
  const { player, pack } = game;
  if (areNumbers(pose, 5)) {
    standAt(player, pose);
    const feet = pack.level && clearOfSockets(pack.level, pack.level.sockets, player);
    if (feet) player.teleport(feet);
    if (game.raycast(player.pose, [0, -1, 0], undefined, FOOT)) return true;
  }
  if (pack.level) standAt(player, pack.level.spawn);
  return false;
}

/** Notes where the player stands, how the doors and lamps are, and whether the flashlight is on, for `restorePlace`. */
export function rememberPlace(game: Game): Place {
  return { ...rememberPlayer(game), ...rememberLevel(game) };
}

/**
 * Puts all back as `rememberPlace` found it. Doors that are gone are skipped. If the floor is gone too, as when
 * a mod's wing has been removed, the player goes to the spawn and this returns false.
 */
export function restorePlace(game: Game, place: Place): boolean {
  restoreLevel(game, place);
  return restorePlayer(game, place);
}
