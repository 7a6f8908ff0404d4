/**
 * Paths as levels spell them: with either slash, in any letter case, and often from another person's
 * disk. Ours always have `/` between folders.
 */
import type { Files } from './files.ts';

export interface FoundFile {
  /** As the file is really spelled. */
  path: string;
  bytes: Uint8Array;
}

/** Uses `/` throughout, and folds `.` and `..` away. */
export function normalPath(path: string): string {
  const slashed = path.replaceAll('\\', '/');
  const root = /^\/\/(?=[^/])|^\//.exec(slashed)?.[0] ?? '';
  const parts: string[] = [];
  for (const part of slashed.split('/')) {
    if (part === '' || part === '.') continue;
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '..' || !root) parts.push(part);
  }
  return root + parts.join('/');
}

const isAbsolute = (path: string) => /^([\\/]|[a-z]:[\\/])/i.test(path);

/** `path` as seen from `folder`. */
export function joinPath(folder: string, path: string): string {
  if (isAbsolute(path) || folder === '') return normalPath(path);
  return normalPath(folder.endsWith('/') ? folder + path : `${folder}/${path}`);
}

/** Empty for a bare file name. */
export function folderOf(path: string): string {
  const normal = normalPath(path);
  const slash = normal.lastIndexOf('/');
  return slash === 0 ? '/' : normal.slice(0, Math.max(slash, 0));
}

export const fileName = (path: string) =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

/** The file's name without its ending. */
export const stemOf = (path: string) => fileName(path).replace(/(?<=.)\.[^.]*$/, '');

/** In lower case, without the dot. */
export const endingOf = (path: string) =>
  fileName(path)
    .slice(stemOf(path).length + 1)
    .toLowerCase();

/** Equal for names that Windows or macOS would take for the same. */
export const foldName = (name: string) => name.normalize('NFC').toLowerCase();

/** The real spelling of a file's or folder's path, where one matches in any letter case. */
export async function findPath(
  files: Files,
  path: string,
  kind: 'file' | 'folder',
): Promise<string | undefined> {
  const normal = normalPath(path);
  const name = fileName(normal);
  if (name === '' || name === '..' || /^[a-z]:$/i.test(normal)) return kind === 'folder' ? normal : undefined;
  let folder: string | undefined = folderOf(normal);
  const wanted = kind === 'folder' ? `${name}/` : name;
  let names = await files.list(folder, [wanted]);
  if (names.length === 0) {
    folder = await findPath(files, folder, 'folder');
    if (folder === undefined) return undefined;
    names = await files.list(folder, [wanted]);
  }
  const folded = foldName(wanted);
  const match = names.includes(wanted) ? wanted : names.find((other) => foldName(other) === folded);
  return match === undefined ? undefined : joinPath(folder, match);
}

/** The longest path that common systems open. */
const PATH_LENGTH = 4096;

/** Reads a file whose path may be in another letter case. */
export async function findFile(files: Files, path: string): Promise<FoundFile | undefined> {
  if (path.length > PATH_LENGTH || path.includes('\0')) return undefined;
  const normal = normalPath(path);
  const exact = await files.read(normal);
  if (exact) return { path: normal, bytes: exact };
  const real = await findPath(files, normal, 'file');
  const bytes = real === undefined ? undefined : await files.read(real);
  return bytes && real !== undefined ? { path: real, bytes } : undefined;
}

/**
 * Reads a file that a level in `folders[0]` refers to. Where the path leads nowhere, as one from the maker's
 * own disk does, ever shorter tails of it are tried in each folder. A network share is never opened.
 */
export async function findReferenced(
  files: Files,
  folders: string[],
  reference: string,
): Promise<FoundFile | undefined> {
  if (reference.length > PATH_LENGTH) return undefined;
  const normal = normalPath(reference);
  const parts = normal.split('/').filter((part) => part !== '' && part !== '..' && !part.endsWith(':'));
  const tails = parts.map((_, first) => parts.slice(first).join('/'));
  const paths = folders.flatMap((folder) => tails.map((tail) => joinPath(folder, tail)));
  if (!normal.startsWith('//')) paths.unshift(joinPath(folders[0], normal));
  for (const path of new Set(paths)) {
    const found = await findFile(files, path);
    if (found) return found;
  }
  return undefined;
}

/** Links can make a folder endless, so a search stops this far down. */
const FOLDER_DEPTH = 12;

/** The paths of the files with these endings under a folder, shallow ones first. Hidden folders and installed packages are left out. */
export async function listTree(files: Files, folder: string, endings: string[]): Promise<string[]> {
  const sought = ['*/', ...endings.map((ending) => `*.${ending}`)];
  const paths: string[] = [];
  let folders = [folder];
  for (let depth = 0; depth < FOLDER_DEPTH; depth++) {
    const deeper: string[] = [];
    for (const parent of folders) {
      for (const name of await files.list(parent, sought)) {
        if (!name.endsWith('/')) paths.push(joinPath(parent, name));
        else if (!name.startsWith('.') && name !== 'node_modules/') deeper.push(joinPath(parent, name));
      }
    }
    folders = deeper;
  }
  return paths.filter((path) => endings.includes(endingOf(path)));
}
