import { expect, test } from 'vitest';
import { layOutAtlas, powerOfTwo } from '../../../engine/renderer/atlas.ts';
import { LIMITS } from '../../../formats/pack/limits.ts';
import { seeded } from '../../support/random.ts';

const textures = (count, shape) =>
  new Map([...Array(count).keys()].map((i) => [`${i}`, { palette: new Uint16Array(), ...shape(i) }]));

test('cells of any size never overlap, and are aligned for mipmaps', () => {
  const random = seeded(3);
  const side = () => Math.ceil(2 ** (random() * 8));
  for (const count of [0, 1, 7, 90, 2000]) {
    const { cells, width, height, pages } = layOutAtlas(
      textures(count, () => ({ width: side(), height: side(), bits: 4 })),
    );
    const used = new Uint8Array(width * height * pages);
    for (const { x, y, page, texture } of cells) {
      const [across, down] = [texture.width, texture.height].map(powerOfTwo);
      expect([x % across, y % down, x + across <= width, y + down <= height]).toEqual([0, 0, true, true]);
      let overlaps = false;
      for (let row = page * height + y; row < page * height + y + down; row++) {
        const span = used.subarray(row * width + x, row * width + x + across);
        overlaps ||= span.includes(1);
        span.fill(1);
      }
      expect(overlaps).toBe(false);
    }
  }
});

test('the most textures that a pack may hold fit the least that WebGL2 guarantees', () => {
  const largest = (i) => ({ width: LIMITS.textureSide, height: LIMITS.textureSide, bits: i ? 8 : 16 });
  const { width, height, pages } = layOutAtlas(textures(LIMITS.textures, largest));
  expect(Math.max(width, height)).toBeLessThanOrEqual(2048);
  expect(pages).toBeLessThanOrEqual(256);
});
