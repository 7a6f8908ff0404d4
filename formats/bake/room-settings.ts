/** Keeps the rooms that a bake found, so that the maker can tune them by hand. */
import { levelBeside } from '../import/asset-pack.ts';
import type { Files } from '../import/files.ts';
import { findFile } from '../import/files.ts';
import { SETTINGS_FILE, settingsPath } from '../import/settings.ts';
import { decodeAsSaved } from '../import/text.ts';
import { writeRooms } from '../import/write-rooms.ts';
import type { Baked } from './scene.ts';

/**
 * The level's settings file with the rooms and portals that were found in it, and all else as it was. There is none
 * for a level that marks its own rooms. `path`, `files` and `scale` are those of the bake.
 */
export async function settingsWithRooms(
  path: string,
  files: Files,
  { pack, summary }: Baked,
  scale?: number,
): Promise<{ path: string; text: string } | undefined> {
  if (!pack.level || !summary.roomsFound) return undefined;
  const level = (SETTINGS_FILE.test(path) && (await levelBeside(path, files))) || path;
  const found = await findFile(files, settingsPath(level));
  const text = writeRooms(level, found && decodeAsSaved(found.bytes), pack.level, scale);
  return { path: found?.path ?? settingsPath(level), text };
}
