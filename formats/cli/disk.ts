/** Reading and writing files, with the system's refusals put into words. A write is whole or not at all. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { Readable } from 'node:stream';
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { LEVEL_FILE } from './level-name.ts';

const REFUSALS: Record<string, string> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'part of this path is a file, not a folder. Check the path.',
  EEXIST: 'part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  EACCES: 'permission denied. Check who owns it.',
  EPERM: 'permission denied. Close any program that has it open.',
  EBUSY: 'another program has it open. Close that, and try again.',
  EROFS: 'the disk is read-only. Choose another place.',
  ENOSPC: 'the disk is full. Free some space, and try again.',
  EDQUOT: 'the disk quota is used up. Free some space, and try again.',
  EFBIG: 'the file is larger than this system allows. Choose another place.',
  ENAMETOOLONG: 'the name is too long. Shorten it.',
  ELOOP: 'its links go round in a circle. Mend them.',
};

/** An `InputError` for a failed system call; any other error as it is. */
export function refusal(path: string, error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  return new InputError(path, REFUSALS[code] ?? `the system refused to ${syscall} it (${code}).`);
}

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    const found = statSync(path);
    if (found.isDirectory()) throw new InputError(path, REFUSALS.EISDIR);
    const most = /\.(obj|mtl|map|gltf)$/i.test(path) ? LIMITS.textBytes : LIMITS.fileBytes;
    if (found.size > most) {
      throw new InputError(path, `it has ${found.size} bytes, and the limit is ${most}. Split it up.`);
    }
    // A device may never end. A pipe does, and lets a script pass poses without a file.
    if (!found.isFile() && !found.isFIFO()) throw new InputError(path, 'this is a device. Name a file.');
    const { buffer, byteOffset, length } = readFileSync(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw refusal(path, error);
  }
}

export const slashed = (path: string): string => path.replaceAll(sep, '/');

/** The paths of all files under a folder, from there, sorted and with `/` between folders. */
export function filesUnder(folder: string): string[] {
  try {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map(slashed)
      .sort();
  } catch (error) {
    throw refusal(folder, error);
  }
}

/** How long a step is tried again. On Windows, a scanner may hold a new file for a moment. */
const RETRY_MS = 2000;

const hiddenBeside = (path: string) =>
  join(dirname(path), `.${basename(path).slice(0, 64)}.${process.pid}.tmp`);

/** Writes beside `path` and then renames, so that a kill or a full disk leaves the earlier file whole. */
export async function writeWhole(path: string, content: Uint8Array | string): Promise<void> {
  // Loading it takes over the process's signals, which a process that only reads must keep.
  const { writeFile } = await import('atomically');
  try {
    // Only from a stream does it notice a write that the system cuts short.
    await writeFile(path, Readable.from([content]), { timeout: RETRY_MS, tmpCreate: hiddenBeside });
  } catch (error) {
    throw refusal(path, error);
  }
}

export function expectZipName(path: string): void {
  if (LEVEL_FILE.test(path))
    throw new InputError(
      path,
      'this is the name of a level or its settings. Give -o another, such as NAME.roompack.',
    );
}

/** Whether it has content, and that is not a zip's. */
async function holdsOtherWork(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile() || found.size === 0) return false;
  const file = await open(path).catch((error) => Promise.reject(refusal(path, error)));
  const { buffer } = await file.read(Buffer.alloc(2)).finally(() => file.close());
  return String(buffer) !== 'PK';
}

/** Writes a pack or another zip, but not over a file of another kind, which a slip in `-o` would destroy. */
export async function writeZip(path: string, bytes: Uint8Array): Promise<void> {
  expectZipName(path);
  if (!/\.(roompack|zip)$/i.test(path) && (await holdsOtherWork(path)))
    throw new InputError(path, 'this file is not a pack or a zip, and would be lost. Give -o another name.');
  await writeWhole(path, bytes);
}
