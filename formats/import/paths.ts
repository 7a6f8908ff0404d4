/**
 * Paths as levels spell them: with either slash, in any letter case, and often from another person's
 * disk. Ours always have `/` between folders.
 */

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
