import { layerPacks } from './layer.ts';
import type { Pack } from './types.ts';

/** One pack from several in load order: later ones are mods. `files` name the packs in messages. */
export function mergePacks(packs: readonly Pack[], files: readonly string[] = []): Pack {
  return layerPacks(packs, files);
}
