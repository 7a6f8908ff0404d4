/** Keeps the player on solid ground, and out of the walls, when mods change the level around them. */
import type { Game, Vec3 } from '../../core/index.ts';
import { clearOfSockets } from '../socket-wall.ts';

/** Call it before a load, and what it returns after. */
export function rememberFooting(game: Game): () => void {
  const { player } = game;
  const eye = (): Vec3 => [player.pose[0], player.pose[1], player.pose[2]];
  const room = game.roomAt(eye())?.name;
  const wereWalled = new Set(game.pack.level?.sockets.map(({ name }) => name));

  return () => {
    const { level } = game.pack;
    if (!level) return;
    const newlyWalled = level.sockets.filter(({ name }) => !wereWalled.has(name));
    const feet = clearOfSockets(level, newlyWalled, player);
    if (feet) player.teleport(feet);
    const isRoomGone = !feet && room !== undefined && level.rooms.every(({ name }) => name !== room);
    if (isRoomGone || !game.raycast(eye(), [0, -1, 0])) player.pose = [...level.spawn];
  };
}
