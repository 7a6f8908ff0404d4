/**
 * What only some levels need: PNGs decoded, wings joined, lamps, and occlusion culling. It is fetched when one of
 * them comes. They are one module because each further lazy chunk also splits the first, and so enlarges it.
 */
import { mergePacks } from '../../formats/pack/merge.ts';
import { decodePngs } from '../../formats/pack/pngs.ts';
import type { Pack } from '../../formats/pack/types.ts';

export * as occlusion from '../renderer/occlusion.ts';
export { lightLamps } from '../scene/lamp-light.ts';

export async function mergeWithMods(packs: Pack[], files: string[]): Promise<Pack> {
  return mergePacks(await Promise.all(packs.map((pack, i) => decodePngs(pack, files[i]))), files);
}
