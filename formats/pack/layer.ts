/** Packs in load order. The later one wins for each texture, model, sound and entity, and for the level. */
import { recordCovers } from './covers.ts';
import { emptyPack } from './empty.ts';
import { InputError } from './error.ts';
import type { Pack } from './types.ts';
import { validateReferences } from './validate.ts';

/** Joins a wing to the packs so far. It is passed in, so that a game with no wings ships no joining. */
export type Attach = (base: Pack, wing: Pack, file: string) => Pack;

/** One pack from several, with a level and all that it names. `files` name the packs in messages. */
export function layerPacks(packs: readonly Pack[], files: readonly string[] = [], attach?: Attach): Pack {
  const loaded = new Set<string>();
  let merged = emptyPack('');
  packs.map(recordCovers).forEach((pack, i) => {
    const { name, needs = [], attach: socket } = pack.about;
    const file = files[i] ?? name;
    const missing = needs.find((needed) => !loaded.has(needed.toLowerCase()));
    if (missing !== undefined)
      throw new InputError(file, `needs the pack "${missing}". Load that one before it.`);
    // The first level names the whole, not the asset packs that many levels load before themselves.
    if (!merged.level) merged.about = pack.about;
    if (socket && pack.level && merged.level) {
      if (!attach) throw new InputError(file, 'is a wing. Join it with mergePacks, or add mods() to "use".');
      merged = attach(merged, pack, file);
    } else merged = overlay(merged, pack);
    loaded.add(name.toLowerCase());
    if (merged.level) validateReferences(merged, file);
  });
  if (!merged.level) {
    throw new InputError(
      files[0] ?? packs[0]?.about.name ?? 'packs',
      'has no level. Load a pack with one first.',
    );
  }
  return merged;
}

function overlay(base: Pack, mod: Pack): Pack {
  // A new level's doors and triggers come with it, and the old ones would point at portals that are gone.
  const kept = mod.level && base.level ? [] : base.entities;
  const entities = new Map([...kept, ...mod.entities].map((entity) => [entity.name, entity]));
  for (const name of mod.about.removes ?? []) entities.delete(name);
  return {
    about: base.about,
    level: mod.level ?? base.level,
    entities: [...entities.values()],
    textures: new Map([...base.textures, ...mod.textures]),
    pngs: new Map([...[...base.pngs].filter(([name]) => !mod.textures.has(name)), ...mod.pngs]),
    models: new Map([...base.models, ...mod.models]),
    sounds: new Map([...base.sounds, ...mod.sounds]),
  };
}
