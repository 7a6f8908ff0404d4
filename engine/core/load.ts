/** From a list of URLs, bytes and packs to the one pack that the game draws. It changes nothing in the game. */
import { emptyPack } from '../../formats/pack/empty.ts';
import { InputError } from '../../formats/pack/error.ts';
import { layerPacks } from '../../formats/pack/layer.ts';
import { LIMITS } from '../../formats/pack/limits.ts';
import { packFromFiles } from '../../formats/pack/read.ts';
import { textureFromRgba } from '../../formats/pack/rgba.ts';
import type { Pack, Texture } from '../../formats/pack/types.ts';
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
  const decoded = await Promise.all(packs.map((pack, i) => decodePngs(pack, names[i])));
  // Few games have a wing, so the code that joins one is loaded when it comes.
  if (decoded.some(({ about }) => about.attach))
    return (await import('../../formats/pack/merge.ts')).mergePacks(decoded, names);
  return layerPacks(decoded, names);
}

/** The same pack, with its PNGs turned into textures. */
export async function decodePngs(pack: Pack, file: string): Promise<Pack> {
  if (!pack.pngs.size) return pack;
  const textures = new Map(pack.textures);
  // One at a time, since each may be large before it is scaled down.
  for (const [name, bytes] of pack.pngs)
    textures.set(name, await decodePng(bytes, file, `textures/${name}.png`));
  return { ...pack, textures, pngs: new Map() };
}

async function decodePng(bytes: Uint8Array, file: string, path: string): Promise<Texture> {
  const broken = () => new InputError(file, `${path} is not a readable PNG. Save it again as one.`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // The signature, then the first chunk, which holds the size.
  if (bytes.length < 24 || header.getUint32(0) !== 0x89504e47 || header.getUint32(12) !== 0x49484452)
    throw broken();
  const size = [header.getUint32(16), header.getUint32(20)];
  if (Math.max(...size) > LIMITS.imageSide) {
    throw new InputError(file, `${path} is ${size.join('×')}. Make it ${LIMITS.textureSide} pixels or less.`);
  }
  const [width, height] = size.map((side) => Math.min(side, LIMITS.textureSide));
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), {
    colorSpaceConversion: 'none',
    resizeWidth: width,
    resizeHeight: height,
    resizeQuality: 'high',
  }).catch(() => {
    throw broken();
  });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return textureFromRgba(width, height, context.getImageData(0, 0, width, height).data);
}
