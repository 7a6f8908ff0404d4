/**
 * WAD2, Quake's texture archive: a directory of lumps, of which we read the largest mip of each texture and the
 * palette if there is one. Half-Life's WAD3 differs only in giving each texture a palette of its own.
 */
import { InputError } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import type { SceneImage } from '../scene.ts';

export interface WadTexture {
  name: string;
  width: number;
  height: number;
  /** An index into the palette for each texel, top row first. */
  indices: Uint8Array;
  palette?: Uint8Array;
}

/** 256 colours of red, green and blue. */
export const PALETTE_BYTES = 768;
/** In a texture whose name starts with `{`, the last colour is a hole. */
export const HOLE_INDEX = 255;

const HEADER_BYTES = 12;
const ENTRY_BYTES = 32;
const NAME_BYTES = 16;
const TEXTURE_HEADER_BYTES = 40;
const LUMP = { palette: 0x40, wad3Texture: 0x43, texture: 0x44 };

function nameAt(bytes: Uint8Array, start: number, size: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + size)).split('\0')[0];
}

export function readWad(bytes: Uint8Array, file: string): WadTexture[] {
  const damaged = (problem: string) =>
    new InputError(file, `${problem}. Save the WAD again, or use a folder of PNGs.`);
  const magic = nameAt(bytes, 0, 4);
  if (bytes.length < HEADER_BYTES || (magic !== 'WAD2' && magic !== 'WAD3'))
    throw damaged('this is not a WAD2 file');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number) => view.getUint32(at, true);
  const [count, directory] = [word(4), word(8)];
  if (directory + count * ENTRY_BYTES > bytes.length) throw damaged('the list of textures is cut short');

  const textures: WadTexture[] = [];
  let shared: Uint8Array | undefined;
  for (let entry = directory; entry < directory + count * ENTRY_BYTES; entry += ENTRY_BYTES) {
    const start = word(entry);
    const type = bytes[entry + 12];
    const name = nameAt(bytes, entry + 16, NAME_BYTES);
    const part = (offset: number, size: number) => {
      if (start + offset + size > bytes.length) throw damaged(`${JSON.stringify(name)} is cut short`);
      return bytes.subarray(start + offset, start + offset + size);
    };
    if (type === LUMP.palette && word(entry + 4) >= PALETTE_BYTES) shared = part(0, PALETTE_BYTES);
    if (type !== LUMP.texture && !(type === LUMP.wad3Texture && magic === 'WAD3')) continue;
    if (bytes[entry + 13] !== 0) throw damaged(`${JSON.stringify(name)} is compressed`);
    part(0, TEXTURE_HEADER_BYTES);
    const [width, height] = [word(start + 16), word(start + 20)];
    if (Math.min(width, height) < 1 || Math.max(width, height) > LIMITS.imageSide) {
      throw damaged(
        `${JSON.stringify(name)} is ${width}×${height}, and each side must be 1 to ${LIMITS.imageSide}`,
      );
    }
    const indices = part(word(start + 24), width * height);
    // After the smallest mip come a 16-bit count of colours, and the colours.
    const paletteAt = word(start + 36) + (width >> 3) * (height >> 3) + 2;
    const palette = type === LUMP.wad3Texture ? part(paletteAt, PALETTE_BYTES) : undefined;
    textures.push({ name, width, height, indices, palette });
  }
  return textures.map((texture) => ({ ...texture, palette: texture.palette ?? shared }));
}

export function wadImage({ name, width, height, indices }: WadTexture, palette: Uint8Array): SceneImage {
  const rgba = new Uint8Array(indices.length * 4);
  const holed = name.startsWith('{');
  for (const [texel, index] of indices.entries()) {
    if (holed && index === HOLE_INDEX) continue;
    for (let channel = 0; channel < 3; channel++) rgba[texel * 4 + channel] = palette[index * 3 + channel];
    rgba[texel * 4 + 3] = 255;
  }
  return { name, width, height, rgba };
}
