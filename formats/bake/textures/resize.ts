/**
 * Scales an image with a box filter, in linear light. Each new texel is the mean of the area that it
 * covers, so a whole-number enlargement is exact.
 */
import type { SceneImage } from '../../import/scene.ts';
import { LINEAR_OF_BYTE, toDisplay } from '../color.ts';

/** With `useAlpha`, transparent texels lend no colour to their neighbours. */
export function resize(image: SceneImage, width: number, height: number, useAlpha: boolean): Uint8Array {
  if (width === image.width && height === image.height) return image.rgba;
  const { rgba } = image;
  const out = new Uint8Array(width * height * 4);
  const stepX = image.width / width;
  const stepY = image.height / height;
  const sum = new Float64Array(4);
  for (let y = 0; y < height; y++) {
    const top = y * stepY;
    const bottom = Math.min(image.height, top + stepY);
    for (let x = 0; x < width; x++) {
      const left = x * stepX;
      const right = Math.min(image.width, left + stepX);
      sum.fill(0);
      for (let row = Math.floor(top); row < bottom; row++) {
        const rowShare = Math.min(bottom, row + 1) - Math.max(top, row);
        for (let column = Math.floor(left); column < right; column++) {
          const at = (row * image.width + column) * 4;
          const share = rowShare * (Math.min(right, column + 1) - Math.max(left, column));
          const weight = share * (useAlpha ? rgba[at + 3] : 255);
          for (let channel = 0; channel < 3; channel++)
            sum[channel] += LINEAR_OF_BYTE[rgba[at + channel]] * weight;
          sum[3] += weight;
        }
      }
      const to = (y * width + x) * 4;
      for (let channel = 0; channel < 3; channel++) {
        out[to + channel] = Math.round(255 * toDisplay(sum[channel] / (sum[3] || 1)));
      }
      out[to + 3] = Math.round(sum[3] / (stepX * stepY));
    }
  }
  return out;
}
