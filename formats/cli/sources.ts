/**
 * What a bake depended on: each file that it read or looked for, and what it sought in each folder that it listed.
 * The same record tells the cache whether a pack is still good, and the watcher when to bake again.
 */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Files } from '../import/files.ts';
import { endingOf, foldName } from '../import/paths.ts';
import { readInput } from './disk.ts';

export interface SourceFile {
  path: string;
  /** For a folder: the names that matter, as `Files.list` takes them. */
  sought?: string[];
  /** Cheap to take, and changes whenever the content may have. */
  stamp: string;
  /** Of the content. Empty for a file that was missing. */
  digest: string;
}

/** Polling sees files that do not exist yet, saves by renaming and network drives, which events miss. */
const POLL_MS = 50;
/** How long a changed file must hold still, so that one that is half written is not read. */
const SETTLE_MS = 20;
/** What we and the editors leave beside a level. These matter only to a search for them by name. */
const LITTER = /^\.|^(dist|autosave|node_modules)\/$/;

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

function listingDigest(names: string[], sought: string[]): string {
  const wanted = new Set(sought.map(foldName));
  const isOfKind = (name: string) =>
    wanted.has('*') || wanted.has(name.endsWith('/') ? '*/' : `*.${endingOf(name)}`);
  return digestOf(
    names.filter((name) => wanted.has(foldName(name)) || (isOfKind(name) && !LITTER.test(name))).join(),
  );
}

/** A level asks about hundreds of paths in turn, and waiting for another thread each time costs more than the call. */
function stampOf(path: string, folder: boolean): string {
  try {
    const found = statSync(path || '.', { throwIfNoEntry: false });
    return found && (folder ? found.isDirectory() : found.isFile()) ? `${found.ctimeMs} ${found.size}` : '';
  } catch {
    return '';
  }
}

/** The disk as an importer sees it, and a record of all that was asked of it. */
export function diskFiles(): Files & { sources(): SourceFile[] } {
  const files = new Map<string, SourceFile>();
  const folders = new Map<string, { stamp: string; names: string[]; sought: Set<string> }>();
  // Each is stamped before it is read, so that a save in the middle of a bake counts as a change.
  return {
    async read(path) {
      const source = { path, stamp: stampOf(path, false), digest: '' };
      if (!files.has(path)) files.set(path, source);
      if (!source.stamp) return undefined;
      const bytes = await readInput(path);
      source.digest = digestOf(bytes);
      return bytes;
    },
    async list(path, sought = ['*']) {
      const folder = folders.get(path) ?? {
        stamp: stampOf(path, true),
        names: await listFolder(path),
        sought: new Set(),
      };
      if (!folders.has(path)) folders.set(path, folder);
      for (const name of sought) folders.get(path)?.sought.add(name);
      return folder.names;
    },
    sources: () => [
      ...files.values(),
      ...[...folders].map(([path, { stamp, names, sought }]) => ({
        path,
        sought: [...sought],
        stamp,
        digest: listingDigest(names, [...sought]),
      })),
    ],
  };
}

/** The same source as it is now. It is read again only if its stamp has moved. */
async function revisit(source: SourceFile): Promise<SourceFile> {
  const { path, sought } = source;
  const stamp = stampOf(path, sought !== undefined);
  if (stamp === source.stamp) return source;
  if (sought) return { ...source, stamp, digest: listingDigest(await listFolder(path), sought) };
  return { path, stamp, digest: stamp && (await readInput(path).then(digestOf, () => '')) };
}

async function revisitAll(sources: SourceFile[]): Promise<SourceFile[]> {
  const now: SourceFile[] = [];
  for (const source of sources) now.push(await revisit(source));
  return now;
}

const differ = (a: SourceFile[], b: SourceFile[]): boolean =>
  a.some(({ digest }, at) => digest !== b[at].digest);

export async function sourcesChanged(sources: SourceFile[]): Promise<boolean> {
  return differ(sources, await revisitAll(sources));
}

/** Settles once some content has changed and then held still, or `signal` has ended the wait. */
export async function untilSourcesChange(sources: SourceFile[], signal?: AbortSignal): Promise<void> {
  for (let last = sources; !signal?.aborted; ) {
    await setTimeout(differ(sources, last) ? SETTLE_MS : POLL_MS);
    const now = await revisitAll(last);
    if (differ(sources, now) && !differ(last, now)) return;
    last = now;
  }
}
