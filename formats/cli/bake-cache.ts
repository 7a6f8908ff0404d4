/** Keeps the last pack of each level. It serves again while all that the bake read, and the baker, are the same. */
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bakeApart } from './bake-apart.ts';
import { filesUnder, writeWhole } from './disk.ts';
import { packagePath } from './home.ts';
import type { Outcome, Progress } from './level-file.ts';
import { digestOf, sourcesChanged } from './sources.ts';

/** From this file's folder, in the source and in the built package alike. */
const BAKER_FOLDERS = ['../../cull', '../pack', '../import', '../bake'];

function bakerDigest(): string {
  const here = dirname(fileURLToPath(import.meta.url));
  const code = BAKER_FOLDERS.flatMap((folder) =>
    filesUnder(join(here, folder))
      .filter((name) => /\.[jt]s$/.test(name))
      .map((name) => join(here, folder, name)),
  );
  return digestOf(Buffer.concat([...code, packagePath('package.json')].map((path) => readFileSync(path))));
}

async function recall(entry: string, baker: string): Promise<Outcome | undefined> {
  try {
    const { key, ...kept } = JSON.parse(readFileSync(`${entry}.json`, 'utf8'));
    const bytes = readFileSync(`${entry}.roompack`);
    const good = key === baker + digestOf(bytes) && !(await sourcesChanged(kept.sources));
    return good ? { ...kept, bytes } : undefined;
  } catch {
    // Missing or damaged: either way, bake again.
    return undefined;
  }
}

export async function bakeCached(
  level: string,
  folder: string,
  onProgress?: Progress,
  signal?: AbortSignal,
): Promise<Outcome> {
  // The sources' paths are relative, so the entry belongs to the working folder too.
  const entry = join(folder, digestOf(`${resolve()}\n${level}`).slice(0, 24));
  const baker = bakerDigest();
  const kept = await recall(entry, baker);
  if (kept) return kept;

  const outcome = await bakeApart(level, {}, onProgress, signal);
  if ('error' in outcome) return outcome;
  const { bytes, ...rest } = outcome;
  try {
    await writeWhole(`${entry}.roompack`, bytes);
    await writeWhole(`${entry}.json`, JSON.stringify({ key: baker + digestOf(bytes), ...rest }));
  } catch {
    // A cache that cannot be written only costs time.
  }
  return outcome;
}
