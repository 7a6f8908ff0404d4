/**
 * All of a pack's textures as one array of pages, laid out at load so that a mod may change any size. Palettes
 * are looked up here and not in the shader, where a second fetch would cost a quarter of the frame. Each cell's sides are
 * powers of two and it is aligned to them, so that mipmaps never mix two textures.
 */
import type { Texture } from '../../formats/pack/types.ts';

/** The largest texture that WebGL2 guarantees. 65 such pages hold the most that a pack may have. */
const PAGE_SIDE = 2048;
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

/** 16 in each channel: modulation by it gives back the vertex colour exactly. */
const HALF_GREY = STP | 0x4210;

export const powerOfTwo = (least: number): number => 2 ** Math.ceil(Math.log2(least));

export function layOutAtlas(textures: Map<string, Texture>): Atlas {
  const toCell = (texture: Texture): Cell => ({ texture, x: 0, y: 0, page: 0 });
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
  let [x, y, page, shelf] = [0, 0, 0, down(cells[0])];
  for (const cell of cells) {
    x = Math.ceil(x / across(cell)) * across(cell);
    if (x + across(cell) > width) [x, y, shelf] = [0, y + shelf, down(cell)];
    if (y + shelf > PAGE_SIDE) [y, page] = [0, page + 1];
    Object.assign(cell, { x, y, page });
    x += across(cell);
  }

  const height = page ? PAGE_SIDE : Math.ceil((y + shelf) / 256) * 256;
  return { width, height, pages: page + 1, cells, byName, plain, missing };
}

/**
 * One page in RGBA. Channels are five-bit values times 8. Alpha is 0 for the transparent colour, full with the
 * STP bit, and else a half; for mipmaps it is coverage. Each texture repeats to fill its cell.
 */
export function colourPage({ width, height, cells }: Atlas, page: number, mipmapped?: boolean): Uint8Array {
  const colours = new Int32Array(width * height);
  const widen = (colour: number): number => {
    const alpha = colour & STP || mipmapped ? 255 : 128;
    return (
      colour && ((colour & 31) << 3) | ((colour & 0x3e0) << 6) | ((colour & 0x7c00) << 9) | (alpha << 24)
    );
  };
  for (const cell of cells) {
    if (cell.page !== page) continue;
    const { texels, palette, bits, width: across, height: down } = cell.texture;
    const table = new Int32Array(bits === 16 ? texels : palette).map(widen);
    const cellWidth = powerOfTwo(across);
    for (let y = powerOfTwo(down); y--; ) {
      const to = (cell.y + y) * width + cell.x;
      const from = (y % down) * across;
      if (bits === 16) colours.set(table.subarray(from, from + across), to);
      else lookUp(table, texels, from, from + across, colours, to);
      if (across < cellWidth) colours.copyWithin(to + across, to, to + cellWidth - across);
    }
  }
  return new Uint8Array(colours.buffer);
}

/** Apart from its caller, so that it is compiled early in a load. */
function lookUp(
  table: Int32Array,
  texels: Texture['texels'],
  from: number,
  end: number,
  out: Int32Array,
  to: number,
): void {
  while (from < end) out[to++] = table[texels[from++]];
}

/** Whether any texel is drawn solid even in a blended material. */
export function hasSolidTexels({ texels, palette, bits }: Texture): boolean {
  const solid = (colour: number) => colour > 0 && colour < STP;
  return bits === 16 ? texels.some(solid) : palette.some(solid);
}
