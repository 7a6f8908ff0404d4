/** Finds a level and what it refers to, however their paths are spelled. */
import { endingOf, fileName, folderOf, foldName, joinPath, normalPath } from './paths.ts';

/** Where an importer finds a level and what it refers to: a disk, or files dropped on a page. */
export interface Files {
  /** The bytes at a path with `/` between folders, or undefined when no such file exists. */
  read(path: string): Promise<Uint8Array | undefined>;
  /**
   * The names directly inside a folder, sorted, with `/` after each folder's. Empty when it does not exist.
   * `sought` tells a watcher which of them matter: names in any letter case, `*.png` for an ending, and a star
   * with a slash for all folders. All names may be returned, whatever it says.
   */
  list(folder: string, sought?: string[]): Promise<string[]>;
}

/** Files held in memory, by path. Text is stored as UTF-8. */
export function memoryFiles(
  contents: Map<string, Uint8Array | string> | Record<string, Uint8Array | string>,
): Files {
  const stored = new Map<string, Uint8Array>();
  for (const [path, content] of contents instanceof Map ? contents : Object.entries(contents)) {
    stored.set(normalPath(path), typeof content === 'string' ? new TextEncoder().encode(content) : content);
  }
  return {
    read: async (path) => stored.get(normalPath(path)),
    async list(folder) {
      const prefix = normalPath(folder).replace(/[^/]$/, '$&/');
      const inside = [...stored.keys()].filter((path) => path.startsWith(prefix));
      return [...new Set(inside.map((path) => path.slice(prefix.length).replace(/\/.*/, '/')))].sort();
    },
  };
}

export interface FoundFile {
  /** As the file is really spelled. */
  path: string;
  bytes: Uint8Array;
}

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
