/**
 * What a bake depended on: each file that it read or looked for, and each folder that it listed.
 * The same record tells the cache whether a pack is still good, and the watcher when to bake again.
 */
import { createHash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Files } from '../import/files.ts';
import { readInput } from './disk.ts';

export interface Source {
  path: string;
  folder: boolean;
  /** Cheap to take, and changes whenever the content may have. */
  stamp: string;
  /** Of the content. Empty for a file that was missing. */
  digest: string;
}

/** Polling sees files that do not exist yet, saves by renaming and network drives, which events miss. */
const POLL_MS = 200;
/** What we and the editors leave beside a level. Their coming and going changes no bake. */
const LITTER = /^\.|^(dist|autosave|node_modules)\/$|(\.(roompack|blend\d*|blend@|tmp|bak|log)|~)$/i;

export function digestOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

async function listFolder(folder: string): Promise<string[]> {
  const entries = await readdir(folder || '.', { withFileTypes: true }).catch(() => []);
  const names = entries.map(async (entry) => {
    const target = entry.isSymbolicLink() ? await stat(join(folder, entry.name)).catch(() => entry) : entry;
    return target.isDirectory() ? `${entry.name}/` : entry.name;
  });
  return (await Promise.all(names)).sort();
}

const listingDigest = (names: string[]): string =>
  digestOf(names.filter((name) => !LITTER.test(name)).join());

async function stampOf(path: string, folder: boolean): Promise<string> {
  const found = await stat(path || '.').catch(() => undefined);
  return found && (folder ? found.isDirectory() : found.isFile()) ? `${found.ctimeMs} ${found.size}` : '';
}

/** The disk as an importer sees it, and a record of all that was asked of it. */
export function diskFiles(): Files & { sources(): Source[] } {
  const seen = new Map<string, Source>();
  // Stamped before it is read, so that a save in the middle of a bake counts as a change.
  const record = async (path: string, folder: boolean) => {
    const source = { path, folder, stamp: await stampOf(path, folder), digest: '' };
    const key = `${folder} ${path}`;
    if (!seen.has(key)) seen.set(key, source);
    return source;
  };
  return {
    async read(path) {
      const source = await record(path, false);
      if (!source.stamp) return undefined;
      const bytes = await readInput(path);
      source.digest = digestOf(bytes);
      return bytes;
    },
    async list(folder) {
      const source = await record(folder, true);
      const names = await listFolder(folder);
      source.digest = listingDigest(names);
      return names;
    },
    sources: () => [...seen.values()],
  };
}

/** The same sources as they are now. Only those whose stamp has moved are read again. */
async function revisit(sources: Source[]): Promise<Source[]> {
  const now: Source[] = [];
  for (const source of sources) {
    const { path, folder } = source;
    const stamp = await stampOf(path, folder);
    let { digest } = source;
    if (stamp !== source.stamp) {
      if (folder) digest = listingDigest(await listFolder(path));
      else digest = stamp && (await readInput(path).then(digestOf, () => ''));
    }
    now.push({ path, folder, stamp, digest });
  }
  return now;
}

const differ = (a: Source[], b: Source[]): boolean => a.some(({ digest }, at) => digest !== b[at].digest);

export async function sourcesChanged(sources: Source[]): Promise<boolean> {
  return differ(sources, await revisit(sources));
}

/** Settles once some content has changed and then held still, so that a file half written is not read. */
export async function untilSourcesChange(sources: Source[], signal?: AbortSignal): Promise<void> {
  for (let last = sources; !signal?.aborted; ) {
    await setTimeout(POLL_MS);
    const now = await revisit(last);
    if (differ(sources, now) && !differ(last, now)) return;
    last = now;
  }
}
