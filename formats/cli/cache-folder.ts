/**
 * The cache on disk: one file for each entry, named by its key. A file starts with a checksum, so one that is
 * damaged or half written counts as missing. No failure here is an error, since it only costs time.
 */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Deserializer, Serializer } from 'node:v8';

const CHECKSUM_BYTES = 32;
const MOST_BYTES = 256 * 2 ** 20;
const MOST_ENTRIES = 4096;
const ENTRY_NAME = /^[\da-f]{64}$/;

/** Enfilade's own part of the user's cache folder. */
export function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'enfilade');
}

/** Unlike `v8.serialize`, the plain serializer gives each typed array its own buffer again, as a message does. */
export function encode(value: unknown): Uint8Array {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function decode(bytes: Uint8Array): unknown {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

const checksumOf = (key: string, bytes: Uint8Array): Buffer =>
  createHash('sha256').update(key).update(bytes).digest();

export function readEntry(folder: string, key: string): Uint8Array | undefined {
  try {
    const file = readFileSync(join(folder, key));
    const bytes = file.subarray(CHECKSUM_BYTES);
    if (!checksumOf(key, bytes).equals(file.subarray(0, CHECKSUM_BYTES))) return undefined;
    // Its time tells `trimCache` that it is still in use.
    utimesSync(join(folder, key), new Date(), new Date());
    return bytes;
  } catch {
    return undefined;
  }
}

export function writeEntry(folder: string, key: string, bytes: Uint8Array): void {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, key), Buffer.concat([checksumOf(key, bytes), bytes]));
  } catch {
    // The stage will run again.
  }
}

/** Deletes the entries that were used longest ago, until the rest are within the limits. */
export async function trimCache(folder: string, mostBytes = MOST_BYTES): Promise<void> {
  try {
    const paths = (await readdir(folder))
      .filter((name) => ENTRY_NAME.test(name))
      .map((name) => join(folder, name));
    const entries = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
    let bytes = 0;
    for (const [index, { path, stats }] of entries
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
      .entries()) {
      bytes += stats.size;
      if (bytes > mostBytes || index >= MOST_ENTRIES) await rm(path, { force: true });
    }
  } catch {
    // There is no cache yet, or another bake is trimming it.
  }
}
