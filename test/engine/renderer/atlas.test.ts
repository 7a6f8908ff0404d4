import { expect, test } from 'vitest';
import { layOutAtlas, paintPage, powerOfTwo } from '../../../engine/renderer/atlas.ts';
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
      true,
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
  const { width, height, top, pages } = layOutAtlas(textures(LIMITS.textures, largest), true);
  expect(Math.max(width, top + height)).toBeLessThanOrEqual(2048);
  expect(pages).toBeLessThanOrEqual(256);
});

test("a texel's place, halved, holds the mean of its square in each mip, and nothing of another texture", () => {
  const random = seeded(4);
  const noise = () => {
    const [width, height] = [0, 1].map(() => 2 ** Math.floor(random() * 9));
    const texels = Uint16Array.from({ length: width * height }, () => 1 + random() * 0x7ffe);
    return { width, height, bits: 16, texels };
  };
  const atlas = layOutAtlas(textures(30, noise), true);
  const bytes = paintPage(atlas, 0);
  let worst = 0;
  for (const { x, y, texture } of atlas.byName.values()) {
    const { width, height, texels } = texture;
    for (let side = 1; side <= Math.min(width, height); side *= 2) {
      // The square at the texture's last corner.
      let sum = 0;
      for (let row = height - side; row < height; row++)
        for (let column = width - side; column < width; column++)
          sum += (texels[row * width + column] & 31) * 8;
      const [across, down] = [x + width - 1, atlas.top + y + height - 1].map((at) => Math.floor(at / side));
      worst = Math.max(worst, Math.abs(bytes[(down * atlas.width + across) * 4] - sum / side ** 2));
    }
  }
  // Each halving rounds.
  expect(worst).toBeLessThan(2);
});
