/** Lays mods over a game's packs, one at a time, so that one that fails costs only itself. */
import { InputError } from '../../../formats/pack/error.ts';
import { mergePacks } from '../../../formats/pack/merge.ts';
import { decodePngs } from '../../../formats/pack/pngs.ts';
import { packFromFiles } from '../../../formats/pack/read.ts';
import type { Pack } from '../../../formats/pack/types.ts';
import { unzipAsync } from '../../../formats/pack/unzip.ts';
import { messageOf } from '../../page/messages.ts';
import type { StoredMod } from './store.ts';

export interface Mod extends StoredMod {
  /** Absent until it has been read, and if it cannot be. */
  pack?: Pack;
  /** Why it is skipped. */
  problem?: string;
  /** The names of its textures, models and sounds that the game does not have. */
  strays?: string[];
}

export const readMod = async (bytes: Uint8Array, file: string): Promise<Pack> =>
  decodePngs(packFromFiles(await unzipAsync(bytes, file), file), file);

/** A message that starts with the mod's file, as an `InputError` about it does already. */
export function problemOf(error: unknown, file: string): string {
  const message = messageOf(error);
  return message.startsWith(`${file}: `) ? message : `${file}: ${message}`;
}

function straysOf(mod: Pack, under: Pack): string[] {
  // With a level or entities of its own, a mod may well be the user of its new files.
  if (mod.level || mod.entities.length || mod.models.size) return [];
  return (['textures', 'sounds'] as const).flatMap((kind) =>
    [...mod[kind].keys()].filter((name) => !under[kind].has(name)),
  );
}

/** Returns the game's packs and its mods as one, and sets or clears each mod's `problem`. */
export function stackMods(packs: Pack[], mods: Mod[]): Pack {
  const loaded = new Set(packs.map(({ about }) => about.name));
  let merged = mergePacks(packs);
  for (const mod of mods) {
    const { pack, file } = mod;
    if (!pack) continue;
    try {
      const missing = pack.about.needs?.find((name) => !loaded.has(name));
      if (missing !== undefined) {
        const remedy =
          'If that is a mod, turn it on and put it above this one. Else this is for another game';
        throw new InputError(file, `needs "${missing}". ${remedy}.`);
      }
      const under = merged;
      const standalone = [under, pack].map((each) => ({ ...each, about: { ...each.about, needs: [] } }));
      merged = mergePacks(standalone, [under.about.name, file]);
      loaded.add(mod.name);
      mod.strays = straysOf(pack, under);
      mod.problem = undefined;
    } catch (error) {
      mod.problem = problemOf(error, file);
    }
  }
  return merged;
}
