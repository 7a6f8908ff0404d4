/**
 * All of a pack's textures as one array of pages, laid out at load so that a mod may change any size. A page
 * holds palette indices; a 16-bit texture's texels index a palette of every colour. Each cell's sides are
 * powers of two and it is aligned to them, so that mipmaps never mix two textures.
 */
import type { Texture } from '../../formats/pack/types.ts';

/** The largest texture that WebGL2 guarantees. 65 such pages hold the most that a pack may have. */
const PAGE_SIDE = 2048;
export const PALETTE_WIDTH = 1024;
const STP = 0x8000;

export interface Cell {
  texture: Texture;
  x: number;
  y: number;
  page: number;
  /** Where its palette starts. */
  palette: number;
}

export interface Atlas {
  width: number;
  height: number;
  pages: number;
  cells: Cell[];
  byName: Map<string, Cell>;
  /** For materials with no texture, and for those whose texture the pack lacks. */
  plain: Cell;
  missing: Cell;
  /** RGBA, `PALETTE_WIDTH` to a row. */
  palette: Uint32Array;
}

const tiny = (palette: number[]): Texture => ({
  width: 2,
  height: 2,
  bits: 8,
  palette: Uint16Array.from(palette),
  texels: Uint8Array.of(0, 1, 1, 0),
});

/** 16 in each channel: modulation by it gives back the vertex colour exactly. */
const HALF_GREY = STP | 0x4210;

export const powerOfTwo = (least: number): number => 2 ** Math.ceil(Math.log2(least));

export function layOutAtlas(textures: Map<string, Texture>): Atlas {
  const toCell = (texture: Texture): Cell => ({ texture, x: 0, y: 0, page: 0, palette: 0 });
  const byName = new Map([...textures].map(([name, texture]) => [name, toCell(texture)]));
  const plain = toCell(tiny([HALF_GREY, HALF_GREY]));
  const missing = toCell(tiny([STP | 0x7c1f, STP]));
  const across = ({ texture }: Cell) => powerOfTwo(texture.width);
  const down = ({ texture }: Cell) => powerOfTwo(texture.height);
  const cells = [...byName.values(), plain, missing].sort(
    (a, b) => down(b) - down(a) || across(b) - across(a),
  );

  const area = cells.reduce((sum, cell) => sum + across(cell) * down(cell), 0);
  const width = Math.min(PAGE_SIDE, Math.max(256, powerOfTwo(Math.sqrt(area))));
  const direct = cells.some(({ texture }) => texture.bits === 16);
  let entries = direct ? 0x10000 : 0;
  let [x, y, page, shelf] = [0, 0, 0, down(cells[0])];
  for (const cell of cells) {
    x = Math.ceil(x / across(cell)) * across(cell);
    if (x + across(cell) > width) [x, y, shelf] = [0, y + shelf, down(cell)];
    if (y + shelf > PAGE_SIDE) [y, page] = [0, page + 1];
    Object.assign(cell, { x, y, page });
    x += across(cell);
    if (cell.texture.bits === 16) continue;
    cell.palette = entries;
    entries += 1 << cell.texture.bits;
  }

  const palette = new Uint32Array(Math.ceil(entries / PALETTE_WIDTH) * PALETTE_WIDTH);
  if (direct) for (let colour = 0; colour < 0x10000; colour++) palette[colour] = widen(colour);
  for (const cell of cells) {
    const colours = cell.texture.palette;
    for (let i = 0; i < colours.length; i++) palette[cell.palette + i] = widen(colours[i]);
  }
  const height = page ? PAGE_SIDE : Math.ceil((y + shelf) / 256) * 256;
  return { width, height, pages: page + 1, cells, byName, plain, missing, palette };
}

/** A console colour as the shader's palette wants it. */
function widen(colour: number): number {
  const alpha = colour & STP ? 255 : colour ? 128 : 0;
  return ((colour & 31) << 3) | ((colour & 0x3e0) << 6) | ((colour & 0x7c00) << 9) | (alpha << 24);
}

/** One page's palette indices. */
export function indexPage({ width, height, cells }: Atlas, page: number): Uint16Array {
  const indices = new Uint16Array(width * height);
  for (const cell of cells) {
    if (cell.page !== page) continue;
    const { texels, width: across, height: down } = cell.texture;
    for (let y = 0; y < down; y++) {
      indices.set(texels.subarray(y * across, (y + 1) * across), (cell.y + y) * width + cell.x);
    }
  }
  return indices;
}

/** One page in RGBA, for mipmaps. Alpha is coverage, and each texture repeats to fill its cell. */
export function colourPage({ width, height, cells, palette }: Atlas, page: number): Uint8Array {
  const colours = new Uint32Array(width * height);
  for (const cell of cells) {
    if (cell.page !== page) continue;
    const { texels, width: across, height: down } = cell.texture;
    const cellWidth = powerOfTwo(across);
    for (let y = powerOfTwo(down); y--; ) {
      for (let x = 0; x < cellWidth; x++) {
        const colour = palette[cell.palette + texels[(y % down) * across + (x % across)]];
        colours[(cell.y + y) * width + cell.x + x] = colour && colour | 0xff000000;
      }
    }
  }
  return new Uint8Array(colours.buffer);
}

/** Whether any texel is drawn solid even in a blended material. */
export function hasSolidTexels({ texels, palette, bits }: Texture): boolean {
  const solid = (colour: number) => colour > 0 && colour < STP;
  return bits === 16 ? texels.some(solid) : palette.some(solid);
}
