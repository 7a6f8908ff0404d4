/** What only mods need of a load: PNGs decoded, and wings joined. Few games have any, so this is fetched when one comes. */
import { mergePacks } from '../../formats/pack/merge.ts';
import { decodePngs } from '../../formats/pack/pngs.ts';
import type { Pack } from '../../formats/pack/types.ts';

export async function mergeWithMods(packs: Pack[], files: string[]): Promise<Pack> {
  return mergePacks(await Promise.all(packs.map((pack, i) => decodePngs(pack, files[i]))), files);
}
