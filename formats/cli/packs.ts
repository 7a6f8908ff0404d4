/** Packs named on the command line. Later ones are mods over earlier ones. */
import { InputError, mergePacks, type Pack, readPack } from '../pack/index.ts';
import { tidyPaths } from '../pack/read.ts';
import { parseJson } from '../pack/schema.ts';
import { unzip } from '../pack/unzip.ts';
import { readInput } from './disk.ts';
import { LEVEL_FILE } from './level-name.ts';

export async function readEachPack(paths: string[]): Promise<Pack[]> {
  const packs: Pack[] = [];
  for (const path of paths) {
    const bytes = await readInput(path);
    if (LEVEL_FILE.test(path)) {
      throw new InputError(path, `this is a level, not a pack. Bake it first: enfilade bake "${path}"`);
    }
    packs.push(readPack(bytes, path));
  }
  return packs;
}

/** The format version of a pack that has been read. In memory all versions are alike. */
export async function versionOf(path: string): Promise<number> {
  const manifest = tidyPaths(unzip(await readInput(path), path)).get('pack.json') as Uint8Array;
  return (parseJson(manifest, path, 'pack.json') as { version: number }).version;
}

/** The one pack that they make together, which has a level. */
export async function readPacks(paths: string[]): Promise<Pack> {
  return mergePacks(await readEachPack(paths), paths);
}
