/** Bakes a level on disk, in this process. A failure is a result too, since its sources must still be watched. */
import { stat } from 'node:fs/promises';
import { bakeLevel, summaryLines } from '../bake/index.ts';
import { levelBeside } from '../import/asset-pack.ts';
import type { Files } from '../import/files.ts';
import { findFile } from '../import/paths.ts';
import { SETTINGS_FILE, settingsPath } from '../import/settings.ts';
import { decodeAsSaved } from '../import/text.ts';
import { writeRooms } from '../import/write-rooms.ts';
import { InputError, type Level, writePack } from '../pack/index.ts';
import { refusal, slashed } from './disk.ts';
import { diskFiles, type Source } from './sources.ts';
import { explain } from './terminal.ts';

export interface LevelFlags {
  scale?: number;
  textures?: string;
  palette?: string;
  writeRooms?: boolean;
}

export type Progress = (stage: string, fraction?: number) => void;

interface BakedFile {
  bytes: Uint8Array;
  summary: string[];
  warnings: string[];
  /** With `writeRooms`, unless the level marks its own. */
  settings?: { path: string; text: string };
}

export type Outcome = { sources: Source[] } & (BakedFile | { error: string });

const expectPresent = (path: string) => stat(path).catch((error) => Promise.reject(refusal(path, error)));

/** The settings file with the level's rooms and portals in it, and all else as it was. */
async function settingsWithRooms(level: string, files: Files, rooms: Level, scale?: number) {
  const found = await findFile(files, settingsPath(level));
  const text = writeRooms(level, found && decodeAsSaved(found.bytes), rooms, scale);
  return { path: found?.path ?? settingsPath(level), text };
}

export async function bakeFile(level: string, flags: LevelFlags, onProgress?: Progress): Promise<Outcome> {
  const { scale, textures, palette } = flags;
  const files = diskFiles();
  try {
    // Asking for a level that is missing makes it a source, so that its return is noticed.
    if (!(await stat(level).catch(() => undefined))?.isFile()) {
      await files.read(slashed(level));
      await expectPresent(level);
      throw new InputError(level, 'this is not a file. Name a .glb, .gltf, .map or .obj.');
    }
    for (const path of [textures, palette]) if (path !== undefined) await expectPresent(path);
    const { pack, summary } = await bakeLevel(slashed(level), files, {
      scale,
      textures: textures && slashed(textures),
      palette: palette && slashed(palette),
      onProgress,
    });
    const baked: BakedFile = {
      bytes: writePack(pack),
      summary: summaryLines(summary),
      warnings: summary.warnings,
    };
    if (flags.writeRooms && pack.level && summary.roomsFound) {
      const source =
        (SETTINGS_FILE.test(level) && (await levelBeside(slashed(level), files))) || slashed(level);
      baked.settings = await settingsWithRooms(source, files, pack.level, scale);
    }
    return { sources: files.sources(), ...baked };
  } catch (error) {
    return { sources: files.sources(), error: explain(error, level) };
  }
}
