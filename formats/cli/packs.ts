/** Packs named on the command line, as the one pack that they make together. */
import { InputError, mergePacks, type Pack, readPack } from '../pack/index.ts';
import { readInput } from './disk.ts';
import { LEVEL_FILE } from './level-name.ts';

/** Later packs are mods over earlier ones. */
export async function readPacks(paths: string[]): Promise<Pack> {
  const packs: Pack[] = [];
  for (const path of paths) {
    const bytes = await readInput(path);
    if (LEVEL_FILE.test(path)) {
      throw new InputError(path, `this is a level, not a pack. Bake it first: enfilade bake "${path}"`);
    }
    packs.push(readPack(bytes, path));
  }
  return packs.length === 1 ? packs[0] : mergePacks(packs);
}

/** The same, for a command that draws. */
export async function readLevelPacks(paths: string[]): Promise<Pack> {
  const pack = await readPacks(paths);
  if (!pack.level)
    throw new InputError(paths[0], 'this pack holds no level. Name the pack that it mods first.');
  return pack;
}
