/** Whether the player's place still means something in the level that has just been opened. */
import type { Game } from 'enfilade';
import type { Level, Vec3 } from 'enfilade/pack';

/** The least share of its solid triangles that a level has in common with an earlier save of itself. */
const SHARED = 0.1;

function trianglesOf({ collision }: Level): Set<string> {
  const triangles = new Set<string>();
  for (let at = 0; at < collision.length; at += 9) triangles.add(collision.subarray(at, at + 9).join());
  return triangles;
}

/** Tells a level that was edited from another one of the same name, such as the next `level.glb`. */
export function isRevision(before?: Level, after?: Level): boolean {
  if (!before || !after) return false;
  if (before.collision === after.collision) return true;
  const [old, now] = [before, after].map(trianglesOf);
  const shared = [...now].filter((triangle) => old.has(triangle)).length;
  return shared >= SHARED * Math.min(old.size, now.size);
}

export const isInRoom = (game: Game): boolean =>
  game.roomAt(game.player.pose.slice(0, 3) as Vec3) !== undefined;

export function respawn({ pack, player }: Game): void {
  if (pack.level) player.pose = [...pack.level.spawn];
}
