/** Bakes a level on disk, in this process. A failure is a result too, since its sources must still be watched. */
import { stat } from 'node:fs/promises';
import { bakeLevel, summaryLines } from '../bake/index.ts';
import { InputError, writePack } from '../pack/index.ts';
import { refusal, slashed } from './disk.ts';
import { diskFiles, type Source } from './sources.ts';
import { explain } from './terminal.ts';

export interface LevelFlags {
  scale?: number;
  textures?: string;
  palette?: string;
}

export type Progress = (stage: string, fraction?: number) => void;

export interface Baked {
  bytes: Uint8Array;
  summary: string[];
  warnings: string[];
}

export type Outcome = { sources: Source[] } & (Baked | { error: string });

async function expectKind(path: string | undefined, kind: 'file' | 'folder'): Promise<void> {
  if (path === undefined) return;
  const found = await stat(path).catch((error) => Promise.reject(refusal(path, error)));
  if (kind === 'file' ? found.isFile() : found.isDirectory()) return;
  throw new InputError(path, `this is not a ${kind}. Check the path.`);
}

export async function bakeFile(level: string, flags: LevelFlags, onProgress?: Progress): Promise<Outcome> {
  const { scale, textures, palette } = flags;
  const files = diskFiles();
  try {
    // Asking for a level that is missing puts it among the sources, so that its return is noticed.
    await expectKind(level, 'file').catch(async (error) => {
      await files.read(slashed(level));
      throw error;
    });
    await expectKind(textures, 'folder');
    await expectKind(palette, 'file');
    const { pack, summary } = await bakeLevel(slashed(level), files, {
      scale,
      textures: textures && slashed(textures),
      palette: palette && slashed(palette),
      onProgress,
    });
    const bytes = writePack(pack);
    return { sources: files.sources(), bytes, summary: summaryLines(summary), warnings: summary.warnings };
  } catch (error) {
    return { sources: files.sources(), error: explain(error, level) };
  }
}
