/**
 * Materials as a table for the vertex shader, so that one draw call serves any number of them. Each is four
 * words: its cell's x, y and page; its texture's last column and row, and its flags; its scroll across and down.
 */
import { VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Material } from '../../formats/pack/types.ts';
import type { Atlas, Cell } from './atlas.ts';

/** The flags in a material's second word. The shaders get them as #defines. */
export const MATERIAL_BITS = {
  /** Two bits for u, then two for v. */
  WRAP_SHIFT: 16,
  /** Three bits: the blend mode plus one. */
  BLEND_SHIFT: 20,
  BLEND_BITS: 7 << 20,
  DOUBLE_BIT: 1 << 23,
  UNLIT_BIT: 1 << 24,
  SKY_BIT: 1 << 25,
  /** Draws texels of 0x0000 as black, even in the masked pass. */
  SOLID_BIT: 1 << 26,
} as const;

export const TABLE_WIDTH = 256;

/** Scrolling moves in 1024ths of a width a second, so after this many seconds even a mirrored one repeats. */
export const SCROLL_PERIOD = 2048;

const WRAPS = { repeat: 0, clamp: 1, mirror: 2 };

export function materialAt(vertices: Uint8Array, vertex: number): number {
  const at = vertex * VERTEX_BYTES + VERTEX.material;
  return vertices[at] | (vertices[at + 1] << 8);
}

export const cellOf = (atlas: Atlas, { texture }: Material): Cell =>
  texture === undefined ? atlas.plain : (atlas.byName.get(texture) ?? atlas.missing);

/** A little is added, since a sum of sixtieths may fall just short of a whole frame. */
export const framesPassed = ({ frameRate = 5 }: Material, time: number): number =>
  Math.floor(time * frameRate + 1e-6);

/** A material with the texture that it shows at a time. */
export function shownAt(material: Material, time: number): Material {
  const { frames } = material;
  return frames ? { ...material, texture: frames[framesPassed(material, time) % frames.length] } : material;
}

const scrollBits = (speed: number): number =>
  Math.max(0, Math.min(0x7fff, Math.round(speed * 1024) + 0x4000));

export function materialTable(materials: Material[], atlas: Atlas): Uint32Array {
  const table = new Uint32Array(Math.ceil(materials.length / TABLE_WIDTH || 1) * TABLE_WIDTH * 4);
  materials.forEach((material, i) => {
    const { wrap = ['repeat', 'repeat'], blend = -1, scroll = [0, 0], doubleSided, unlit, sky } = material;
    const { x, y, page, texture } = cellOf(atlas, material);
    const flags =
      ((WRAPS[wrap[0]] | (WRAPS[wrap[1]] << 2)) << MATERIAL_BITS.WRAP_SHIFT) |
      ((blend + 1) << MATERIAL_BITS.BLEND_SHIFT) |
      (doubleSided ? MATERIAL_BITS.DOUBLE_BIT : 0) |
      (unlit || sky ? MATERIAL_BITS.UNLIT_BIT : 0) |
      (sky ? MATERIAL_BITS.SKY_BIT : 0) |
      (material.masked || blend >= 0 ? 0 : MATERIAL_BITS.SOLID_BIT);
    table[i * 4] = x | ((atlas.top + y) << 11) | (page << 22);
    table[i * 4 + 1] = (texture.width - 1) | ((texture.height - 1) << 8) | flags;
    table[i * 4 + 2] = scrollBits(scroll[0]);
    table[i * 4 + 3] = scrollBits(scroll[1]);
  });
  return table;
}
