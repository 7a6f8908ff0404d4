/** The picture of a hole: the culled frame, the whole frame, and the whole frame with the difference marked. */
import type { Picture } from '../session.ts';

const MARK = [255, 0, 255, 255];
/** White pixels between the three. */
const GUTTER = 4;

export function pictureOfHole(culled: Picture, whole: Picture): Picture {
  const { height } = whole;
  const width = 3 * whole.width + 2 * GUTTER;
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < whole.width * height; pixel++) {
    const [a, b] = [culled, whole].map((frame) => frame.rgba.subarray(pixel * 4, pixel * 4 + 4));
    const marked = a.every((value, channel) => value === b[channel])
      ? b.map((value, channel) => (channel < 3 ? value / 2 : 255))
      : MARK;
    const left = Math.floor(pixel / whole.width) * width + (pixel % whole.width);
    [a, b, marked].forEach((colour, panel) => {
      rgba.set(colour, (left + panel * (whole.width + GUTTER)) * 4);
    });
  }
  return { width, height, rgba };
}
