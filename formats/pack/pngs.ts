/** A pack's PNGs as textures, by the browser's own decoder. It needs a page. */
import { InputError } from './error.ts';
import { LIMITS } from './limits.ts';
import { textureFromRgba } from './rgba.ts';
import type { Pack, Texture } from './types.ts';

/** The same pack, with its PNGs turned into textures. */
export async function decodePngs(pack: Pack, file: string): Promise<Pack> {
  if (!pack.pngs.size) return pack;
  const textures = new Map(pack.textures);
  // One at a time, since each may be large before it is scaled down.
  for (const [name, bytes] of pack.pngs)
    textures.set(name, await decodePng(bytes, file, `textures/${name}.png`));
  return { ...pack, textures, pngs: new Map() };
}

export async function decodePng(bytes: Uint8Array, file: string, path: string): Promise<Texture> {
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
