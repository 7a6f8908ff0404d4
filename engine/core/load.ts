/** From a list of URLs, bytes and packs to the one pack that the game draws. It changes nothing in the game. */
import { emptyPack } from '../../formats/pack/empty.ts';
import { InputError } from '../../formats/pack/error.ts';
import { layerPacks } from '../../formats/pack/layer.ts';
import { packFromFiles } from '../../formats/pack/read.ts';
import type { Pack } from '../../formats/pack/types.ts';
import { unzipAsync } from '../../formats/pack/unzip.ts';
import type { PackSource, Plugin } from '../api/game.ts';
import { download } from '../page/download.ts';

export const isUrl = (source: PackSource): source is string | URL =>
  typeof source === 'string' || source instanceof URL;

export async function loadPacks(
  sources: PackSource[],
  plugins: Plugin[],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Pack> {
  if (!Array.isArray(sources))
    throw new InputError('game', `"packs" must be a list, such as ['level.roompack'].`);
  const fractions: number[] = sources.map((source) => (isUrl(source) ? 0 : 1));
  const files = new Map<Pack, string>();
  let packs = await Promise.all(
    sources.map(async (source, i) => {
      const file = isUrl(source) ? String(source) : `packs[${i}]`;
      const report = (fraction: number) => {
        // A second try starts again, and a progress bar should not.
        fractions[i] = Math.max(fractions[i], fraction);
        onProgress(fractions.reduce((sum, part) => sum + part) / sources.length);
      };
      const found = isUrl(source) ? await download(file, signal, report) : source;
      if (!(found instanceof ArrayBuffer || found instanceof Uint8Array)) {
        if (found?.textures instanceof Map) return found;
        throw new InputError(file, 'must be a URL, the bytes of a .roompack, or a pack from readPack.');
      }
      const bytes = found instanceof ArrayBuffer ? new Uint8Array(found) : found;
      const pack = packFromFiles(await unzipAsync(bytes, file), file);
      files.set(pack, file);
      return pack;
    }),
  );
  for (const plugin of plugins) packs = (await plugin.packs?.(packs)) ?? packs;
  if (!packs.length) return emptyPack('');

  const names = packs.map((pack) => files.get(pack) ?? pack.about.name);
  if (packs.some(({ about, pngs }) => about.attach || pngs.size))
    return (await import('./extras.ts')).mergeWithMods(packs, names);
  return layerPacks(packs, names);
}
