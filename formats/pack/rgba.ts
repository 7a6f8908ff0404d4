/**
 * Textures to and from 8-bit RGBA, without loss. Alpha carries the two special cases: 0 is the texel that
 * is never drawn, and 128 is a texel with the STP bit, which blends.
 */
import type { Texture } from './types.ts';

/** The top bit of a colour, which marks a texel that blends. */
export const STP = 0x8000;

export function textureToRgba({ bits, palette, texels }: Texture): Uint8Array {
  const rgba = new Uint8Array(texels.length * 4);
  texels.forEach((texel, i) => {
    const color = bits === 16 ? texel : palette[texel];
    for (let channel = 0; channel < 3; channel++) {
      const value = (color >> (channel * 5)) & 31;
      rgba[i * 4 + channel] = (value << 3) | (value >> 2);
    }
    // STP is the console's only way to say opaque black, so black shows as solid.
    rgba[i * 4 + 3] = color === 0 ? 0 : color > STP ? 128 : 255;
  });
  return rgba;
}

/** A direct-colour texture from an image of at most 256×256. */
export function textureFromRgba(width: number, height: number, rgba: ArrayLike<number>): Texture {
  const texels = new Uint16Array(width * height).map((_, i) => {
    const color = (rgba[i * 4] >> 3) | ((rgba[i * 4 + 1] >> 3) << 5) | ((rgba[i * 4 + 2] >> 3) << 10);
    const alpha = rgba[i * 4 + 3];
    return alpha < 64 ? 0 : alpha < 224 || color === 0 ? color | STP : color;
  });
  return { width, height, bits: 16, palette: new Uint16Array(0), texels };
}
