import { describe, expect, it } from 'vitest';
import { textureToRgba } from '../../../formats/pack/rgba.ts';
import { seeded } from '../../support/random.ts';
import { bake, image, material, sheet } from './scenes.ts';

/** It looks at a sheet of 1 m at the origin. */
const spawn = { position: [0.5, 0, 4], yaw: 0 };

async function bakeImage(source, settings = undefined, more = {}) {
  const { pack, level } = await bake(
    {
      images: [source],
      materials: [material({ color: [1, 1, 1, 1], image: 0, ...more })],
      surfaces: [sheet([0, 0, 0], [1, 0, 1])],
    },
    { textures: { '*': settings ?? {} } },
  );
  const [texture] = pack.textures.values();
  const colors = [...texture.texels].map((texel) => (texture.bits === 16 ? texel : texture.palette[texel]));
  return { ...texture, texture, colors, material: level.materials[0] };
}

const greys = (count, width = 16) =>
  image('greys', width, 4, (x, y) => [((y * width + x) % count) * 8, 99, 0, 255]);

describe('size and depth', () => {
  it('fits a 300×17 image', async () => {
    const { width, height, colors } = await bakeImage(
      image('odd', 300, 17, (x) => [x < 150 ? 255 : 0, 0, 255, 255]),
    );
    expect([width, height]).toEqual([256, 17]);
    expect([colors[127], colors[128]]).toEqual([0x7c1f, 0x7c00]);
  });

  it.each([
    [3, 4, 16],
    [16, 4, 16],
    [17, 8, 256],
  ])('keeps %i colours exactly, at %i bits', async (count, depth, entries) => {
    const { bits, palette, colors } = await bakeImage(greys(count));
    expect([bits, palette.length, new Set(colors).size]).toEqual([depth, entries, count]);
  });

  it('repeats the columns of an odd width, and so blurs nothing', async () => {
    const { width, colors } = await bakeImage(image('three', 3, 1, (x) => [x * 120, 255, 0, 255]));
    expect(width).toBe(6);
    expect(colors.map((color) => color & 31)).toEqual([0, 0, 15, 15, 29, 29]);
  });

  it.each([
    [{ size: 8 }, [8, 2]],
    [{ size: [12, 5], bits: 4 }, [12, 5, 4]],
    [{ size: [5, 5], bits: 4 }, [8, 5, 4]],
    [{ bits: 16 }, [16, 4, 16]],
  ])('follows the settings %j', async (settings, expected) => {
    const { width, height, bits } = await bakeImage(greys(30), settings);
    expect([width, height, bits].slice(0, expected.length)).toEqual(expected);
  });

  it('averages in linear light, so that a fine checker keeps its brightness', async () => {
    const checker = image('checker', 8, 8, (x, y) => [(x + y) % 2 ? 255 : 0, 0, 0, 255]);
    expect((await bakeImage(checker, { size: 4 })).colors[0]).toBe(23);
  });

  it.each([8, 4])('finds a %i-bit palette within a tenth of the error of the ideal one', async (bits) => {
    // The ideal tiles red and green evenly. An even spread over a span has a variance of span² / 12.
    const [tile, blue, fiveBits] = [256 / 2 ** (bits / 2), 24, 8];
    const levels = 1.1 * Math.sqrt((2 * tile ** 2 + blue ** 2 + 3 * fiveBits ** 2) / 12 / 3);
    const random = seeded(bits);
    const source = image('rich', 64, 64, (x, y) => [x * 4, y * 4, 100 + random() * 24, 255]);
    const rgba = textureToRgba((await bakeImage(source, { bits })).texture);
    const squares = source.rgba.reduce((sum, value, i) => sum + (value - rgba[i]) ** 2, 0);
    expect(Math.sqrt(squares / (64 * 64 * 3))).toBeLessThan(levels);
  });

  it('keeps a TIM as it is, unless the settings ask for another depth', async () => {
    const palette = Uint16Array.from({ length: 16 }, (_, i) => 0x8000 | (i * 3));
    const texture = { width: 4, height: 1, bits: 4, palette, texels: Uint8Array.of(9, 2, 2, 15) };
    const source = { name: 'tim', width: 4, height: 1, rgba: textureToRgba(texture), texture };
    expect((await bakeImage(source)).texture).toEqual(texture);
    expect((await bakeImage(source, { bits: 16 })).bits).toBe(16);
  });

  it("scales down a TIM that fills the console's screen", async () => {
    const texels = new Uint16Array(320 * 240).fill(31);
    const texture = { width: 320, height: 240, bits: 16, palette: new Uint16Array(), texels };
    const baked = await bakeImage({
      name: 'title',
      width: 320,
      height: 240,
      rgba: textureToRgba(texture),
      texture,
    });
    expect([baked.width, baked.height, baked.colors[0]]).toEqual([256, 240, 31]);
  });
});

describe('alpha', () => {
  const alphas = [0, 100, 160, 255];
  const ramp = (red) => image('ramp', 4, 1, (x) => [red, 0, 0, alphas[x]]);

  it.each([4, 8, 16])('keeps opaque black opaque at %i bits', async (bits) => {
    expect((await bakeImage(ramp(0), { bits })).colors).toEqual([0x8000, 0x8000, 0x8000, 0x8000]);
    expect((await bakeImage(ramp(0), { bits }, { alpha: 'mask' })).colors).toEqual([0, 0, 0x8000, 0x8000]);
    expect((await bakeImage(ramp(0), { bits }, { alpha: 'blend' })).colors).toEqual([
      0, 0x8000, 0x8000, 0x0400,
    ]);
  });

  it('cuts a masked image at its cutoff', async () => {
    const { colors, material } = await bakeImage(ramp(255), {}, { alpha: 'mask', alphaCutoff: 0.25 });
    expect(colors).toEqual([0, 31, 31, 31]);
    expect(material.masked).toBe(true);
  });

  it('blends only the texels that are partly clear', async () => {
    const { colors, material } = await bakeImage(ramp(255), {}, { alpha: 'blend' });
    expect(colors).toEqual([0, 0x801f, 0x801f, 31]);
    expect(material.blend).toBe(0);
  });

  it('blends every texel in the mode that the settings ask for', async () => {
    const { colors, material } = await bakeImage(greys(3), {}, { blend: 1 });
    expect(colors.every((color) => color >= 0x8000)).toBe(true);
    expect(material.blend).toBe(1);
  });

  it('fades added light by its alpha, for a soft halo', async () => {
    const { colors } = await bakeImage(ramp(255), {}, { alpha: 'blend', blend: 1 });
    expect(colors).toEqual([0, 0x8000 | 12, 0x8000 | 19, 0x8000 | 31]);
  });

  it('treats a claim of transparency by what the image holds', async () => {
    expect((await bakeImage(greys(3), {}, { alpha: 'blend' })).material).toEqual({
      name: 'plain',
      texture: 'greys',
    });
    const cutout = image('cutout', 4, 1, (x) => [9, 9, 9, x ? 255 : 0]);
    expect((await bakeImage(cutout, {}, { alpha: 'blend' })).material).toEqual({
      name: 'plain',
      texture: 'cutout',
      masked: true,
    });
  });

  it('draws a textured material whose alpha an exporter left at 0, and drops a plain one', async () => {
    const clear = { alpha: 'blend', color: [1, 1, 1, 0] };
    const { level, summary } = await bake({
      images: [greys(3)],
      materials: [material({ ...clear, name: 'floor', image: 0 }), material(clear)],
      surfaces: [sheet([0, 0, 0], [1, 0, 1]), sheet([0, 1, 0], [1, 1, 1], 1, { material: 1 })],
      spawn,
    });
    expect(level.materials).toEqual([{ name: 'floor', texture: 'greys' }]);
    expect(summary.warnings).toEqual([expect.stringMatching(/alpha of 0.*"floor"/)]);
  });

  it('keeps clear, blended and solid texels apart when colours must be dropped', async () => {
    const source = image('mixed', 48, 32, (x, y) => [x * 5, y * 8, 50, [0, 128, 255][x % 3]]);
    const { colors } = await bakeImage(source, { bits: 4 }, { alpha: 'blend' });
    expect(colors.map((color) => (color ? 2 - (color >> 15) : 0))).toEqual(colors.map((_, i) => i % 3));
  });

  it('makes a second texture of an image that two materials cut differently', async () => {
    const { pack, level } = await bake({
      images: [{ ...ramp(255), name: 'Walls/Ivy' }],
      materials: [material({ image: 0 }), material({ image: 0, alpha: 'mask' })],
      surfaces: [sheet([0, 0, 0], [1, 0, 1]), sheet([0, 1, 0], [1, 1, 1], 1, { material: 1 })],
    });
    expect([...pack.textures.keys()].sort()).toEqual(['walls/ivy', 'walls/ivy.001']);
    expect(level.materials.map(({ texture }) => texture)).toEqual(['walls/ivy', 'walls/ivy.001']);
  });
});

it('warns of a setting for a texture that is not there', async () => {
  const parts = { images: [greys(3)], surfaces: [sheet([0, 0, 0], [1, 0, 1])] };
  const { summary } = await bake({ ...parts, spawn }, { textures: { grays: { bits: 4 } } });
  expect(summary.warnings).toEqual([expect.stringMatching(/"grays".*Did you mean "greys"/)]);
});
