/** Bakes a level on disk, in this process. */
import { stat } from 'node:fs/promises';
import { bakeLevelWith } from '../bake/level.ts';
import { settingsWithRooms } from '../bake/room-settings.ts';
import type { Baked } from '../bake/scene.ts';
import { summaryLines } from '../bake/summary.ts';
import { inline } from '../bake/work.ts';
import { zipPack } from '../bake/zip.ts';
import { InputError } from '../pack/error.ts';
import { refusal, slashed } from './disk.ts';
import type { BakedFile, BakeListener, LevelFlags, Outcome } from './outcome.ts';
import { diskFiles } from './sources.ts';
import { explain } from './terminal.ts';

const expectPresent = (path: string) => stat(path).catch((error) => Promise.reject(refusal(path, error)));

export async function bakeFile(
  level: string,
  { scale, textures, palette, draft, writeRooms }: LevelFlags,
  work = inline,
  { onProgress, onSources, onWarning, onDraft }: BakeListener = {},
): Promise<Outcome> {
  const files = diskFiles();
  const toFile = async ({ pack, summary }: Baked, isDraft?: boolean): Promise<BakedFile> => ({
    bytes: await zipPack(work, pack, isDraft),
    summary: summaryLines(summary),
    warnings: summary.warnings,
  });
  try {
    // Asking for a level that is missing makes it a source, so that its return is noticed.
    if (!(await stat(level).catch(() => undefined))?.isFile()) {
      await files.read(slashed(level));
      await expectPresent(level);
      throw new InputError(level, 'this is not a file. Name a .glb, .gltf, .map or .obj.');
    }
    for (const path of [textures, palette]) if (path !== undefined) await expectPresent(path);
    let isRead = false;
    const baked = await bakeLevelWith(work, slashed(level), files, {
      scale,
      textures: textures && slashed(textures),
      palette: palette && slashed(palette),
      draft,
      onWarning,
      onDraft: onDraft && (async (baked) => onDraft(await toFile(baked, true))),
      onProgress(stage, fraction) {
        if (!isRead && stage !== 'reading') onSources?.(files.sources());
        isRead ||= stage !== 'reading';
        onProgress?.(stage, fraction);
      },
    });
    const settings = writeRooms ? await settingsWithRooms(slashed(level), files, baked, scale) : undefined;
    return { sources: files.sources(), ...(await toFile(baked, draft)), settings };
  } catch (error) {
    return { sources: files.sources(), error: explain(error, level) };
  }
}
