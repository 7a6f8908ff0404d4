import { crc32, deflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { expect, test } from 'vitest';
import { decodeImage } from '../../../formats/import/image.ts';
import { addImage } from '../../../formats/import/images.ts';
import { emptyScene } from '../../../formats/import/scene.ts';
import { writeTim } from '../../../formats/pack/tim.ts';
import { seeded } from '../../support/random.ts';
import { png } from './build.ts';

/** The pass of each pixel in an 8×8 tile, as the PNG specification draws it. */
const ADAM7 = [
  '16462646',
  '77777777',
  '56565656',
  '77777777',
  '36463646',
  '77777777',
  '56565656',
  '77777777',
];

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(body), whole.length - 4);
  return whole;
}

function pngOf({ width, height, depth = 8, kind = 6, interlaced = 0 }, data, ...chunks) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, kind, 0, 0, interlaced]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const packed = deflateSync(Buffer.from(data));
  const parts = [packed.subarray(0, 5), packed.subarray(5)].map((part) => chunk('IDAT', part));
  return Buffer.concat([png().subarray(0, 8), chunk('IHDR', header), ...chunks, ...parts, chunk('IEND', [])]);
}

function rowOf(pixels, depth) {
  const bits = pixels
    .flat()
    .map((sample) => sample.toString(2).padStart(depth, '0'))
    .join('');
  return pixels.length === 0
    ? []
    : [0, ...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2))];
}

const KINDS = [
  [0, 1, [1, 2, 4, 8, 16]],
  [2, 3, [8, 16]],
  [3, 1, [1, 2, 4, 8]],
  [4, 2, [8, 16]],
  [6, 4, [8, 16]],
];

test.each(KINDS.flatMap(([kind, samples, depths]) => depths.map((depth) => [kind, depth, samples])))(
  'PNG of colour type %i at %i bits, plain and interlaced, with transparency',
  (kind, depth, samples) => {
    const random = seeded(kind * 20 + depth);
    const numbers = (count, top) => Array.from({ length: count }, () => Math.floor(random() * top));
    for (const [width, height, interlaced] of [
      [11, 9, 0],
      [11, 9, 1],
      [1, 1, 1],
      [3, 2, 1],
    ]) {
      const rows = Array.from({ length: height }, () =>
        Array.from({ length: width }, () => numbers(samples, 2 ** depth)),
      );
      const passes = interlaced
        ? [...'1234567'].flatMap((pass) =>
            rows.map((row, y) => row.filter((_, x) => ADAM7[y % 8][x % 8] === pass)),
          )
        : rows;
      const palette = numbers(3 * 2 ** Math.min(depth, 8), 256);
      const key = rows[0][0];
      const extra =
        kind === 3
          ? [chunk('PLTE', palette), chunk('tRNS', [7])]
          : kind < 3
            ? [
                chunk(
                  'tRNS',
                  key.flatMap((n) => [n >> 8, n & 255]),
                ),
              ]
            : [];
      const wanted = rows.flat().flatMap((pixel) => {
        if (kind === 3) return [...palette.slice(pixel[0] * 3, pixel[0] * 3 + 3), pixel[0] === 0 ? 7 : 255];
        const bytes = pixel.map((sample) => Math.round((sample * 255) / (2 ** depth - 1)));
        const alpha = kind > 3 ? bytes.at(-1) : String(pixel) === String(key) ? 0 : 255;
        return samples < 3 ? [bytes[0], bytes[0], bytes[0], alpha] : [...bytes.slice(0, 3), alpha];
      });
      const bytes = pngOf(
        { width, height, depth, kind, interlaced },
        passes.flatMap((row) => rowOf(row, depth)),
        ...extra,
      );
      expect([...decodeImage(bytes, 'a').rgba]).toEqual(wanted);
    }
  },
);

test('every PNG filter is undone as another decoder does', () => {
  const random = seeded(1);
  const data = Array.from({ length: 20 * 33 }, (_, at) =>
    at % 33 === 0 ? (at / 33 + 4) % 5 : random() * 256,
  );
  const bytes = pngOf({ width: 8, height: 20 }, data);
  expect([...decodeImage(bytes, 'a').rgba]).toEqual([...decode(bytes).data]);
});

const JPEG = jpeg.encode(
  { width: 9, height: 5, data: new Uint8Array(180).map((_, at) => [200, 100, 50, 255][at % 4]) },
  100,
).data;

test('JPEG and TIM are known by their bytes', () => {
  const { width, height, rgba } = decodeImage(JPEG, 'a.png');
  expect([width, height, ...rgba.slice(0, 4)].map((n, at) => (at < 2 ? n : Math.round(n / 5) * 5))).toEqual([
    9, 5, 200, 100, 50, 255,
  ]);
  const texture = {
    width: 2,
    height: 1,
    bits: 16,
    palette: new Uint16Array(),
    texels: new Uint16Array([0x001f, 0]),
  };
  expect(decodeImage(writeTim(texture), 'a.png')).toMatchObject({
    texture,
    rgba: new Uint8Array([255, 0, 0, 255, 0, 0, 0, 0]),
  });
});

test.each([
  ['a PNG that is cut off', png([1, 2, 3, 4], 64).subarray(0, 50), 'cannot be read as a PNG: it is cut off'],
  ['a JPEG that is cut off', JPEG.subarray(0, 300), 'cannot be read as a JPEG'],
  ['a vast PNG', pngOf({ width: 60_000, height: 60_000 }, [0]), 'is 60000×60000'],
  [
    'a vast JPEG',
    Buffer.from([0xff, 0xd8, 0xff, 0xc0, 0, 17, 8, 0xff, 0xff, 0xff, 0xff, 3]),
    'is 65535×65535',
  ],
  ['a WebP', Buffer.from('RIFF1234WEBPVP8 '), 'is a WebP image. Save it as PNG'],
  ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), 'is a Git LFS pointer'],
])('%s is refused', (_, bytes, message) =>
  expect(() => decodeImage(bytes, 'wall', 'art/wall.png')).toThrow(`art/wall.png: ${message}`),
);

test('a scene holds each picture once, each name once, and nothing huge', () => {
  const scene = emptyScene('a');
  const add = (color) => addImage(scene, decodeImage(png(color), 'wall.png'));
  expect([add([1, 1, 1, 255]), add([2, 2, 2, 255]), add([2, 2, 2, 255])]).toEqual([0, 1, 1]);
  expect(scene.images.map(({ name }) => name)).toEqual(['wall', 'wall.001']);
  const rgba = new Uint8Array(2048 * 4).map((_, at) => [200, 0, 0, 254, 0, 0, 200, 0][at % 8]);
  const shrunk = scene.images[addImage(scene, { name: 'long', width: 2048, height: 1, rgba })];
  expect([shrunk.width, ...shrunk.rgba.slice(-4)]).toEqual([1024, 200, 0, 0, 127]);
});
