/** Lays mods over a game's packs, one at a time, so that one that fails costs only itself. */
import { InputError } from '../../../formats/pack/error.ts';
import { mergePacks } from '../../../formats/pack/merge.ts';
import { type Effects, effectsOf } from '../../../formats/pack/mods/effects.ts';
import type { Pack } from '../../../formats/pack/types.ts';
import type { ReadMod } from './read.ts';
import type { StoredMod } from './store.ts';

export interface Mod extends StoredMod {
  /** Absent until it has been read, and if it cannot be. */
  read?: ReadMod;
  /** What it does in its place in the order, or would do if it were on. */
  effects?: Effects;
  /** Why it is skipped. */
  problem?: string;
}

/** A message that starts with the mod's file, as an `InputError` about it does already. */
export function problemOf(error: unknown, file: string): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.startsWith(`${file}: `) ? message : `${file}: ${message}`;
}

/** `loaded` holds the names of the packs in `under`, in lower case. */
function layOver(under: Pack, pack: Pack, { name, file }: Mod, loaded: Set<string>): Pack {
  const missing = pack.about.needs?.find((needed) => !loaded.has(needed.toLowerCase()));
  if (missing !== undefined) {
    const remedy = 'If that is a mod, turn it on and put it above this one. Else this is for another game';
    throw new InputError(file, `needs "${missing}". ${remedy}.`);
  }
  return mergePacks(
    [
      { ...under, about: { ...under.about, needs: [] } },
      { ...pack, about: { ...pack.about, name, needs: [] } },
    ],
    [under.about.name, file],
  );
}

/**
 * Returns the game with the mods that are `wanted`, and sets each mod's `effects` and `problem`. `names` are
 * those of the game's own packs.
 */
export function stackMods(game: Pack, names: string[], mods: Mod[], wanted: (mod: Mod) => boolean): Pack {
  const loaded = new Set(names.map((name) => name.toLowerCase()));
  let merged = game;
  /** The mods whose rooms are in the level so far. */
  let builders: Mod[] = [];
  for (const mod of mods) {
    if (!mod.read) continue;
    const { pack } = mod.read;
    const { changes, warnings } = effectsOf(pack, merged);
    mod.effects = { changes, warnings: [...mod.read.warnings, ...warnings] };
    if (!wanted(mod)) continue;
    try {
      merged = layOver(merged, pack, mod, loaded);
    } catch (error) {
      mod.problem = problemOf(error, mod.file);
      continue;
    }
    mod.problem = undefined;
    for (const name of [mod.name, pack.about.name]) loaded.add(name.toLowerCase());
    if (pack.level && !pack.about.attach) {
      for (const lost of builders)
        lost.problem = `${lost.file}: its rooms are lost, since "${mod.name}" replaces the level. Move this one below it.`;
      builders = [];
    }
    if (pack.level) builders.push(mod);
  }
  return merged;
}
