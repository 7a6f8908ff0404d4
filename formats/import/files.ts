import { normalPath } from './paths.ts';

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
