/** Where an importer finds a level and what it refers to: a disk, or files dropped on a page. */
export interface Files {
  /** The bytes at a path with `/` between folders, or undefined when no such file exists. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** The names directly inside a folder, sorted, with `/` after each folder's. Empty when it does not exist. */
  list(folder: string): Promise<string[]>;
}
