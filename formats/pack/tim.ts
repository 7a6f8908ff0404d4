/** TIM, the console's texture file: a header, a palette block unless the colour is direct, and a texel block. */
import { InputError } from './error.ts';
import { LIMITS } from './limits.ts';
import type { Texture } from './types.ts';

const MAGIC = 0x10;
const HAS_PALETTE = 8;
const BLOCK_HEADER_BYTES = 12;
const DEPTHS = [4, 8, 16] as const;

/** Reads a TIM of 4, 8 or 16 bits and any size. Of several palettes, it takes the first. */
export function readTim(bytes: Uint8Array, file: string): Texture {
  const refuse = (problem: string): InputError =>
    new InputError(file, `${problem}. Save it again as a PNG, or a TIM of 4, 8 or 16 bits.`);
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 8 || data.getUint32(0, true) !== MAGIC) throw refuse('is not a TIM');
  const bits = DEPTHS[bytes[4] & 7];
  if (!bits) throw refuse('has 24-bit or mixed colour');

  let at = 8;
  // The block's own length field is often wrong in files from old tools, so its rectangle decides.
  const readBlock = (): { halfwords: number; rows: number; start: number } => {
    const start = at + BLOCK_HEADER_BYTES;
    if (start > bytes.length) throw refuse('is cut off');
    const halfwords = data.getUint16(at + 8, true);
    const rows = data.getUint16(at + 10, true);
    at = start + halfwords * rows * 2;
    if (at > bytes.length) throw refuse('is cut off');
    return { halfwords, rows, start };
  };

  const palette = new Uint16Array(bits === 16 ? 0 : 1 << bits);
  if (bytes[4] & HAS_PALETTE) {
    const { halfwords, rows, start } = readBlock();
    for (let i = 0; i < Math.min(palette.length, halfwords * rows); i++) {
      palette[i] = data.getUint16(start + i * 2, true);
    }
  } else if (bits < 16) throw refuse('has no palette');

  const { halfwords, rows: height, start } = readBlock();
  const width = (halfwords * 16) / bits;
  if (!width || !height || Math.max(width, height) > LIMITS.imageSide) throw refuse(`is ${width}×${height}`);
  const texels = new (bits === 16 ? Uint16Array : Uint8Array)(width * height);
  if (bits === 4) {
    for (let i = 0; i < texels.length; i++) texels[i] = (bytes[start + (i >> 1)] >> ((i & 1) * 4)) & 15;
  } else new Uint8Array(texels.buffer).set(bytes.subarray(start, at));
  return { width, height, bits, palette, texels };
}

export function writeTim({ width, height, bits, palette, texels }: Texture): Uint8Array {
  if ((width * bits) % 16) throw new RangeError(`A TIM of ${bits} bits cannot be ${width} texels wide.`);
  const body = new Uint16Array((width * height * bits) / 16);
  for (let i = 0; i < texels.length; i++) body[(i * bits) >> 4] |= texels[i] << ((i * bits) & 15);
  const block = (content: Uint16Array, rows: number): number[] => {
    const length = BLOCK_HEADER_BYTES + content.byteLength;
    return [length & 0xffff, length >>> 16, 0, 0, content.length / rows, rows, ...content];
  };
  const flags = DEPTHS.indexOf(bits) | (bits < 16 ? HAS_PALETTE : 0);
  const halfwords = [MAGIC, 0, flags, 0].concat(bits < 16 ? block(palette, 1) : [], block(body, height));
  return new Uint8Array(Uint16Array.from(halfwords).buffer);
}
