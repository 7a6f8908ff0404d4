/**
 * All of a pack's textures as one array of pages, laid out at load so that a mod may change any size. Each
 * cell's sides are powers of two and it is aligned to them, so that mipmaps never mix two textures.
 *
 * Palettes are looked up here, so a texel is RGBA. Its channels are the console's five bits times 8. Its alpha is
 * 0 for the transparent color, 255 with the STP bit and 254 without, so in a mipmap it is the share covered.
 *
 * The mipmaps are part of the page, since a sampler that must choose among GL's own is far slower on software GL.
 * The cells move down by their own height, and each mip is the one below at half the size and half as far from the
 * top left corner. So a texel's place in any mip is its place in the first, halved that many times.
 */
import type { Texture } from '../../formats/pack/types.ts';

/** With its mipmaps, the largest texture that WebGL2 guarantees. 129 such pages hold the most that a pack may have. */
const PAGE_WIDTH = 2048;
const PAGE_HEIGHT = 1024;
const STP = 0x8000;

export interface Cell {
  texture: Texture;
  x: number;
  y: number;
  page: number;
}

export interface Atlas {
  width: number;
  height: number;
  /** The rows above the cells, which hold the mipmaps: `height`, or 0 for none. */
  top: number;
  pages: number;
  cells: Cell[];
  byName: Map<string, Cell>;
  /** For materials with no texture, and for those whose texture the pack lacks. */
  plain: Cell;
  missing: Cell;
}

const tiny = (palette: number[]): Texture => ({
  width: 2,
  height: 2,
  bits: 8,
  palette: Uint16Array.from(palette),
  texels: Uint8Array.of(0, 1, 1, 0),
});

/** 16 in each channel: modulation by it gives back the vertex color exactly. */
const HALF_GRAY = STP | 0x4210;

export const powerOfTwo = (least: number): number => 2 ** Math.ceil(Math.log2(least));

export function layOutAtlas(textures: Map<string, Texture>, mipmapped: boolean): Atlas {
  const toCell = (texture: Texture): Cell => ({ texture, x: 0, y: 0, page: 0 });
  const byName = new Map([...textures].map(([name, texture]) => [name, toCell(texture)]));
  const plain = toCell(tiny([HALF_GRAY, HALF_GRAY]));
  const missing = toCell(tiny([STP | 0x7c1f, STP]));
  const across = ({ texture }: Cell) => powerOfTwo(texture.width);
  const down = ({ texture }: Cell) => powerOfTwo(texture.height);
  const cells = [...byName.values(), plain, missing].sort(
    (a, b) => down(b) - down(a) || across(b) - across(a),
  );

  const area = cells.reduce((sum, cell) => sum + across(cell) * down(cell), 0);
  const width = Math.min(PAGE_WIDTH, Math.max(256, powerOfTwo(Math.sqrt(area))));
  let [x, y, page, shelf] = [0, 0, 0, down(cells[0])];
  for (const cell of cells) {
    x = Math.ceil(x / across(cell)) * across(cell);
    if (x + across(cell) > width) [x, y, shelf] = [0, y + shelf, down(cell)];
    if (y + shelf > PAGE_HEIGHT) [y, page] = [0, page + 1];
    Object.assign(cell, { x, y, page });
    x += across(cell);
  }
  const height = page ? PAGE_HEIGHT : Math.ceil((y + shelf) / 256) * 256;
  return { width, height, top: mipmapped ? height : 0, pages: page + 1, cells, byName, plain, missing };
}

function toRgba(color: number): number {
  const alpha = color & STP ? 255 : color ? 254 : 0;
  return ((color & 31) << 3) | ((color & 0x3e0) << 6) | ((color & 0x7c00) << 9) | (alpha << 24);
}

/** One page's texels. Each texture repeats to fill its cell. */
export function paintPage({ width, height, top, cells }: Atlas, page: number): Uint8Array {
  const pixels = new Uint32Array(width * (top + height));
  for (const cell of cells) {
    if (cell.page !== page) continue;
    const { texels, palette, bits, width: across, height: down } = cell.texture;
    const colors = Uint32Array.from(palette, toRgba);
    for (let y = powerOfTwo(down); y--; ) {
      const from = (y % down) * across;
      const to = (top + cell.y + y) * width + cell.x;
      for (let x = 0; x < across; x++)
        pixels[to + x] = bits === 16 ? toRgba(texels[from + x]) : colors[texels[from + x]];
      pixels.copyWithin(to + across, to, to + powerOfTwo(across) - across);
    }
  }
  const bytes = new Uint8Array(pixels.buffer);
  paintMipmaps(bytes, width * 4, top);
  return bytes;
}

/** Fills the rows above `top`, from the bottom up. A texel is the mean of the four at twice its place. */
function paintMipmaps(bytes: Uint8Array, row: number, top: number): void {
  for (let y = top - 1; y > 0; y--) {
    for (let at = y * row; at < y * row + row / 2; at++) {
      const from = at * 2 - (at & 3);
      bytes[at] = (bytes[from] + bytes[from + 4] + bytes[from + row] + bytes[from + row + 4] + 2) >> 2;
    }
  }
}

/** Whether any texel is drawn solid even in a blended material. */
export function hasSolidTexels({ texels, palette, bits }: Texture): boolean {
  const solid = (color: number) => color > 0 && color < STP;
  return bits === 16 ? texels.some(solid) : palette.some(solid);
}
