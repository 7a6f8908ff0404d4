/** Reduces a sheet to a few of the console's 15-bit colours, and saves it as a PNG with a palette. */
import { encode } from 'fast-png';
import { applyPaletteSync, buildPaletteSync, utils } from 'image-q';
import { clamp } from '../random.ts';
import { type Painting, Sheet } from './sheet.ts';

export function toPng(sheet: Sheet, colors: number): Uint8Array {
  const { width, height } = sheet;
  const isClear = (texel: number) => sheet.cover[texel] < 0.5;
  const painted = sheet.colors.filter((_, texel) => !isClear(texel));
  const hasClear = painted.length < sheet.colors.length;
  const bytes = painted.flatMap((color) => [
    ...color.map((channel) => clamp(Math.round(channel), 0, 255)),
    255,
  ]);
  const points = utils.PointContainer.fromUint8Array(Uint8Array.from(bytes), painted.length, 1);
  const chosen = buildPaletteSync([points], {
    colors: colors - Number(hasClear),
    colorDistanceFormula: 'euclidean',
  });
  const reduced = applyPaletteSync(points, chosen, { imageQuantization: 'nearest' }).getPointArray();

  const palette = hasClear ? [[0, 0, 0, 0]] : [];
  const fiveBits = (channel: number) => (channel & 0xf8) | (channel >> 5);
  let next = 0;
  const data = Uint8Array.from(sheet.colors, (_, texel) => {
    if (isClear(texel)) return 0;
    const { r, g, b } = reduced[next++];
    const color = [...[r, g, b].map(fiveBits), ...(hasClear ? [255] : [])];
    const known = palette.findIndex((entry) => entry.every((channel, i) => channel === color[i]));
    return known >= 0 ? known : palette.push(color) - 1;
  });
  return encode({ width, height, data, palette, channels: 1, depth: 8 }, { zlib: { level: 9 } });
}

export function paintPng({ size, colors = 16, paint }: Painting): Uint8Array {
  const sheet = new Sheet(...size);
  paint(sheet);
  return toPng(sheet, colors);
}
