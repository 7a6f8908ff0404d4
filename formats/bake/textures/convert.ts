/**
 * One image to one texture. On the console the texel 0x0000 is never drawn and the STP bit marks texels that
 * blend, so alpha becomes those two things, and black has to be written some other way.
 */
import type { SceneImage } from '../../import/scene.ts';
import type { TextureSettings } from '../../import/settings.ts';
import { LIMITS } from '../../pack/limits.ts';
import { STP } from '../../pack/rgba.ts';
import type { Texture } from '../../pack/types.ts';
import type { AlphaRule } from '../materials.ts';
import { choosePalette, nearestEntry } from './palette.ts';
import { resize } from './resize.ts';

/** Solid black in a texture that blends, where black with STP would blend too. */
const DARKEST_BLUE = 0x0400;
const CLEAR = -1;

function fitSize({ width, height }: SceneImage, size: TextureSettings['size']): [number, number] {
  if (Array.isArray(size)) return size;
  // UVs are relative to the texture, so a side that already fits can keep all its texels.
  if (size === undefined) return [Math.min(width, LIMITS.textureSide), Math.min(height, LIMITS.textureSide)];
  const scale = Math.min(1, size / Math.max(width, height));
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}

/** A row must fill whole 16-bit words. Repeating each column keeps the picture exact, where there is room. */
function fitWidth(width: number, bits: number, exact: boolean): number {
  const multiple = 16 / bits;
  const repeated = [width, width * 2, width * 4].find((wider) => wider % multiple === 0) ?? Infinity;
  return exact && repeated <= LIMITS.textureSide ? repeated : Math.ceil(width / multiple) * multiple;
}

/** Each texel as 15 bits, with STP where it blends, or `CLEAR`. */
function toColors(rgba: Uint8Array, { clear, solid, fades }: AlphaRule): Int32Array {
  const colors = new Int32Array(rgba.length / 4);
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3];
    let color = alpha < solid ? STP : 0;
    for (let channel = 0; channel < 3; channel++)
      color |= Math.round((rgba[at + channel] * (fades ? alpha : 255) * 31) / 255 ** 2) << (5 * channel);
    colors[at >> 2] = alpha < clear ? CLEAR : color;
  }
  return colors;
}

/** By color, after one place for `CLEAR`. Each use leaves it as it found it: all zeros. */
const table = new Uint32Array(2 ** 16 + 1);

function countColors(colors: Int32Array): Map<number, number> {
  const seen: number[] = [];
  for (let texel = 0; texel < colors.length; texel++)
    if (table[colors[texel] + 1]++ === 0) seen.push(colors[texel]);
  const counts = new Map(seen.map((color) => [color, table[color + 1]]));
  table.fill(0);
  return counts;
}

/** `entryOf` is asked once for each color that is `used`. `CLEAR` is entry 0. */
function toTexels(
  colors: Int32Array,
  used: Iterable<number>,
  entryOf: (color: number) => number,
): Uint8Array {
  for (const color of used) table[color + 1] = entryOf(color);
  const texels = new Uint8Array(colors.length);
  for (let texel = 0; texel < colors.length; texel++) texels[texel] = table[colors[texel] + 1];
  table.fill(0);
  return texels;
}

function keepsItsTim(
  { texture }: SceneImage,
  rule: AlphaRule,
  { size = LIMITS.textureSide, bits }: TextureSettings,
): boolean {
  if (!texture || (bits ?? texture.bits) !== texture.bits) return false;
  const [width, height] = Array.isArray(size) ? size : [size, size];
  const colors = texture.bits === 16 ? texture.texels : texture.palette;
  const canBlend = rule.solid <= rule.clear || colors.some((color) => color >= STP);
  return canBlend && texture.width <= width && texture.height <= height;
}

interface Conversion {
  image: SceneImage;
  rule: AlphaRule;
  settings: TextureSettings;
}

export function convertImage({ image, rule, settings }: Conversion): Texture {
  if (image.texture && keepsItsTim(image, rule, settings)) return image.texture;
  const [wanted, height] = fitSize(image, settings.size);
  const colorsAt = (width: number) => toColors(resize(image, width, height, rule.solid > 0), rule);

  let colors = colorsAt(wanted);
  let counts = countColors(colors);
  const bits = settings.bits ?? (counts.size <= 16 && wanted % 4 === 0 ? 4 : 8);
  const width = fitWidth(wanted, bits, settings.size === undefined);
  if (width !== wanted) {
    colors = colorsAt(width);
    counts = countColors(colors);
  }

  const black = rule.solid > rule.clear ? DARKEST_BLUE : STP;
  const encode = (color: number) => (color === CLEAR ? 0 : color || black);
  if (bits === 16) {
    return { width, height, bits, palette: new Uint16Array(), texels: Uint16Array.from(colors, encode) };
  }

  const reserved = counts.delete(CLEAR) ? [CLEAR] : [];
  const chosen = choosePalette(counts, 2 ** bits - reserved.length);
  const palette = new Uint16Array(2 ** bits).fill(STP);
  palette.set([...reserved, ...chosen].map(encode));
  const texels = toTexels(colors, counts.keys(), (color) => reserved.length + nearestEntry(chosen, color));
  return { width, height, bits, palette, texels };
}
