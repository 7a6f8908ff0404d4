/** The sample game's title, in Roman capitals drawn with a thick stroke and a thin one. */
import { SOOT } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, ramp, type Sheet } from './sheet.ts';

/** Letters stand between y = 0 and y = 24. */
const thick = (x0: number, y0: number, x1: number, y1: number) =>
  s.within(s.line(x0, y0, x1, y1, 1.9), s.rect(-9, 0, 99, 24));
const thin = (x0: number, y0: number, x1: number, y1: number) => s.line(x0, y0, x1, y1, 0.75);
const serif = (x: number, y: number) => thin(x - 3.5, y, x + 3.5, y);
const stem = (x: number) => s.union(thick(x, 0, x, 24), serif(x, 0.7), serif(x, 23.3));

/** The right half of a ring, which is thickest at its side. */
function bowl(x: number, top: number, width: number, height: number): s.Shape {
  return s.stroke((t) => {
    const out = Math.sin(t * Math.PI);
    return [x + width * out ** 0.7, top + (height * (1 - Math.cos(t * Math.PI))) / 2, 0.7 + 1.3 * out ** 3];
  });
}

const LETTERS: Record<string, [width: number, shape: s.Shape]> = {
  T: [20, s.union(stem(10), thin(1, 0.7, 19, 0.7), thin(1, 1, 0.5, 5), thin(19, 1, 19.5, 5))],
  H: [23, s.union(stem(4), stem(19), thin(4, 12, 19, 12))],
  E: [18, s.union(stem(4), thin(4, 0.7, 16, 0.7), thin(4, 12, 14, 12), thin(4, 23.3, 17, 23.3))],
  W: [
    31,
    s.union(
      thick(3, 0, 10, 23),
      thin(10, 23, 16, 5),
      thick(15, 0, 22, 23),
      thin(22, 23, 29, 1),
      serif(3, 0.7),
      serif(28, 0.7),
    ),
  ],
  I: [8, stem(4)],
  D: [22, s.union(stem(4), bowl(6, 0.7, 14, 22.6))],
  O: [23, s.mirrored(bowl(0, 0.7, 9.5, 22.6), 11.5)],
  "'": [4, s.curve([2, 1, 3, 4, 0.5, 7], 1.7, 0.4)],
  S: [
    15,
    s.union(
      s.stroke(
        (t) => [
          7.5 - 5.5 * Math.sin((t * 2.9 - 0.45) * Math.PI),
          12 - 11.3 * Math.cos((t * 1.45 - 0.225) * Math.PI),
          0.7 + 1.4 * Math.sin(t * Math.PI) ** 4,
        ],
        24,
      ),
    ),
  ],
  L: [17, s.union(stem(4), thin(4, 23.3, 16, 23.3), thin(16, 23, 17, 18))],
  A: [
    23,
    s.union(thin(3, 23, 11, 1), thick(11.5, 1, 20, 24), thin(6, 16, 17, 16), serif(3, 23.3), serif(20, 23.3)),
  ],
  M: [
    28,
    s.union(
      thin(4, 1, 4, 23),
      thick(5, 0, 13.5, 22),
      thin(14, 23, 23, 1),
      stem(24),
      serif(4, 23.3),
      serif(3, 0.7),
    ),
  ],
  P: [18, s.union(stem(4), bowl(6, 0.7, 10, 13))],
  ' ': [7, () => 99],
};

/** Centred on the sheet. */
function letter(sheet: Sheet, text: string, top: number, scale: number): void {
  const widths = [...text].map((character) => (LETTERS[character][0] + 2.5) * scale);
  let next = (sheet.width - widths.reduce((sum, width) => sum + width)) / 2;
  for (const [i, character] of [...text].entries()) {
    const left = Math.round(next);
    const shape: s.Shape = (x, y) =>
      LETTERS[character][1]((x - left) / scale, (y - top) / scale) * scale - 0.3 * (1 - scale);
    sheet.draw((x, y) => shape(x - 0.5, y - 1) - 1.4, SOOT);
    sheet.draw(shape, (_, y) => ramp([0xfff4d0, 0xf0c868, 0xb87830], (y - top) / (24 * scale)));
    next += widths[i];
  }
}

export const title = fitted([256, 48], (sheet) => {
  letter(sheet, 'THE', 2, 0.5);
  letter(sheet, "WIDOW'S LAMP", 20, 1);
  sheet.draw(
    s.mirrored(s.union(s.line(26, 8.5, 84, 8.5, 0.9, 0.3), s.diamond(27, 8.5, 3.5, 2.5)), 127),
    0xd8a850,
  );
});
