import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readImage } from '../../../formats/import/image.ts';
import { decodeText } from '../../../formats/import/text.ts';
import { readLevel } from './build.ts';
import { box, load, painted, png, room } from './quake/maps.ts';

const webp = readFileSync(new URL('../../fixtures/imports/poster.webp', import.meta.url));
const read = (bytes, warnings = []) => readImage(bytes, 'a', 'a.img', (warning) => warnings.push(warning));

/** One pixel wide and two high. */
const tga = (type, depth, flags, data, palette = []) =>
  Uint8Array.of(
    0,
    Math.sign(palette.length),
    type,
    0,
    0,
    palette.length / 3,
    0,
    palette.length && 24,
    0,
    0,
    0,
    0,
    1,
    0,
    2,
    0,
    depth,
    flags,
    ...palette,
    ...data,
  );

it.each([
  ['bottom row first', tga(2, 24, 0, [3, 2, 1, 6, 5, 4]), [4, 5, 6, 255, 1, 2, 3, 255]],
  ['top row first, with alpha', tga(2, 32, 0x28, [3, 2, 1, 0, 6, 5, 4, 9]), [1, 2, 3, 0, 4, 5, 6, 9]],
  [
    'run-length encoded, with an empty fourth channel',
    tga(10, 32, 0, [0x81, 3, 2, 1, 0]),
    [1, 2, 3, 255, 1, 2, 3, 255],
  ],
  ['indexed', tga(1, 8, 0x20, [1, 0], [3, 2, 1, 6, 5, 4]), [4, 5, 6, 255, 1, 2, 3, 255]],
  ['grey', tga(3, 8, 0x20, [7, 8]), [7, 7, 7, 255, 8, 8, 8, 255]],
])('reads a TGA that is %s', async (_, bytes, rgba) => {
  expect([...(await read(bytes)).rgba]).toEqual(rgba);
});

it("finds a map's textures as TGA and WebP", async () => {
  const files = { 'game/textures/a.TGA': tga(3, 8, 0, [7, 8]), 'game/textures/b.webp': webp };
  const scene = await load(room([box([0, 0, 0], [8, 8, 8], 'a'), box([16, 0, 0], [24, 8, 8], 'b')]), files);
  expect([scene.warnings, painted(scene, 'a').length, painted(scene, 'b').length]).toEqual([[], 1, 1]);
});

it('takes the PNG from a folder of images that has its TGA too', async () => {
  const { images } = await readLevel({
    'a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3',
    'a.bake.json': '{ "images": "art" }',
    'art/title.png': png(4, 4),
    'art/title.tga': tga(3, 8, 0, [7, 8]),
    'art/icon.tga': tga(3, 8, 0, [7, 8]),
  });
  expect(images.map(({ name, width }) => `${name} ${width}`)).toEqual(['icon 1', 'title 4']);
});

it.each([
  ['16-bit', tga(2, 16, 0, [0, 0, 0, 0])],
  ['GIF', Buffer.from('GIF89a')],
])('puts a checker in place of a %s image', async (format, bytes) => {
  const warnings = [];
  expect([(await read(bytes, warnings)).width, warnings]).toEqual([64, [expect.stringContaining(format)]]);
});

it.each([
  ['TGA', tga(2, 24, 0, [3, 2, 1])],
  ['WebP', webp.subarray(0, 32)],
])('refuses a %s that is cut off', async (format, bytes) => {
  await expect(read(bytes)).rejects.toThrow(`a.img: cannot be read as a ${format}`);
});

it("reads the punctuation of Windows' code page", () => {
  expect(decodeText(Uint8Array.of(0x93, 0x80, 0xe9, 0x94, 0x96))).toBe('“€é”–');
});
