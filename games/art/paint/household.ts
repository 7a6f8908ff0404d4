/** What the servants worked with, what the guests left, and what has grown over the walls since. */
import { clouds, dice } from '../random.ts';
import { folds, GOLD, gilt, IVORY, MAHOGANY, ROUND, SOOT, timber } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, mix, ramp } from './sheet.ts';

const IRON = 0x4c5058;

export const household = {
  '{ivy': fitted([96, 128], (sheet) => {
    const roll = dice(3);
    const leaves: [x: number, y: number][] = [];
    const climb = (x: number, y: number, lean: number, steps: number) => {
      for (let step = 0; step < steps && y > 8 && Math.abs(x - 48) < 41; step++) {
        const [toX, toY] = [x + lean * 4 + roll(-2.5, 2.5), y - roll(3.5, 6)];
        sheet.draw(s.line(x, y, toX, toY, 0.6), 0x3c3020);
        for (const side of [-1, 1]) leaves.push([toX + side * roll(0, 4.5), toY + roll(-2, 2)]);
        if (steps > 12 && step % 4 === 3) climb(toX, toY, roll(-1.3, 1.3), 6);
        [x, y] = [toX, toY];
      }
    };
    for (const lean of [-0.4, -0.15, 0.05, 0.3]) climb(48 + lean * 50, 129, lean, 26 - Math.abs(lean) * 22);
    for (const [x, y] of leaves)
      sheet.draw(s.diamond(x, y, 3.4, 3), ramp([0x203c20, 0x44703c, 0x7c9c50], roll()), { raise: 0.6 });
    sheet.relief();
  }),
  trunk: fitted([64, 48], (sheet) => {
    sheet
      .fill((x, y) => mix(0x6c4028, 0x9c6c40, clouds(x / 64, y / 48, 5)))
      .draw(s.rect(-9, 13, 99, 1.5), SOOT);
    sheet.draw(s.mirrored(s.rect(15, -9, 5, 99), 32), 0x3c281c, { raise: 1 });
    sheet.draw(s.rim(s.rect(0, 0, 64, 48), 2.5), 0x34302c, { raise: 1 });
    sheet.draw(
      s.mirrored(s.union(s.oval(32, 0, 7), s.oval(32, 48, 7), s.rect(-3, 10, 6, 9)), 32),
      gilt,
      ROUND,
    );
    sheet
      .draw(s.rect(21, 27, 11, 8), IVORY)
      .draw(s.oval(38, 35, 4.5), 0x983430)
      .relief()
      .wear();
  }),
  bells: fitted([96, 32], (sheet) => {
    const each = (shape: s.Shape) => s.within(s.repeated(shape, 17, 999, 48), s.rect(5, 0, 86, 32));
    sheet.fill(timber(0x4c2618, true)).draw(s.rim(s.rect(0, 0, 96, 32), 2.5), timber(0x84502c, true), ROUND);
    sheet.draw(each(s.rim(s.oval(0, 7.5, 3.5), 1)), 0x9098a0);
    sheet.draw(each(s.union(s.line(0, 14, 0, 18, 2.6, 3.6), s.oval(0, 20.5, 5.5, 1.8))), 0xe0b450, ROUND);
    sheet.draw(each(s.rect(-5, 25, 10, 3)), IVORY).relief();
  }),
  dolls_house: fitted([64, 64], (sheet) => {
    const windows = s.repeated(s.rect(-4.5, -6.5, 9, 13), 20, 28, 32, 17);
    sheet.fill((x, y) => (y % 4 < 1 || (x + (y >> 2) * 4) % 8 < 1 ? 0xb89c88 : 0xa85440));
    sheet
      .draw(s.rim(s.rect(0, 0, 64, 64), 2.5), IVORY, ROUND)
      .draw(s.grow(windows, 1.5), IVORY, { raise: 1 });
    sheet.draw(windows, (x, y) => (Math.abs(x - 32) < 6 && y < 30 ? 0xffd070 : 0x283454));
    sheet.draw(s.repeated(s.union(s.rect(-0.5, -7, 1, 14), s.rect(-5, -0.5, 10, 1)), 20, 28, 32, 17), IVORY);
    sheet
      .draw(s.rect(27, 39, 10, 23), 0x2c5c50, ROUND)
      .draw(s.oval(34.5, 51, 1), GOLD)
      .relief();
  }),
  '{mangle': fitted([48, 64], (sheet) => {
    const frame = s.union(
      s.line(13, 8, 13, 36, 1.8),
      s.curve([13, 36, 11, 54, 18, 64], 1.8),
      s.rect(0, 46, 13, 2),
    );
    for (const y of [20, 28]) sheet.draw(s.rect(8, y - 3.5, 26, 7), timber(0xb89868, true), ROUND);
    sheet.draw(s.rect(14, 24, 14, 19), folds(0xd2ccbc, 9));
    sheet.draw(s.mirrored(s.union(frame, s.curve([0, 4, 9, 4, 13, 10], 1.6)), 21), 0x3c6454, ROUND);
    sheet.draw(s.union(s.rim(s.oval(40, 24, 7, 12), 1.8), s.line(34, 24, 47, 24, 0.9)), IRON, ROUND).relief();
  }),
  '{washing': fitted([128, 48], (sheet) => {
    const sag = (x: number) => 8 - (x - 64) ** 2 / 600;
    sheet.draw((x, y) => Math.abs(y - sag(x)) - 0.5, 0xa89878);
    for (const [left, width, drop, cloth] of [
      [8, 34, 38, 0xd2ccbc],
      [48, 16, 24, 0x8898b0],
      [70, 28, 36, 0xc8c0ac],
      [104, 14, 20, 0xb88878],
    ]) {
      const hung: s.Shape = (x, y) => s.rect(left, sag(x), width, drop + Math.sin(x / 3))(x, y);
      sheet.draw(hung, mix(folds(cloth, 7), cloth, 0.45));
    }
  }),
  '{dummy': fitted([48, 96], (sheet) => {
    const stand = s.union(s.line(0, 50, 0, 88, 1.4), s.curve([0, 84, 8, 86, 12, 95], 1.3), s.oval(0, 6, 3));
    const body = s.union(s.line(0, 12, 0, 18, 3), s.line(0, 21, 9, 21, 4), s.line(0, 26, 0, 40, 10, 6));
    const skirt = s.within(s.line(0, 46, 0, 76, 7, 18), s.rect(-99, 0, 198, 78));
    sheet.draw(s.mirrored(stand, 24), timber(MAHOGANY), ROUND);
    sheet.draw(s.mirrored(skirt, 24), mix(folds(0xc8c0b0, 10), 0xc8c0b0, 0.4));
    sheet.draw(s.mirrored(body, 24), 0xc8c0b0, { raise: 4, bevel: 6 }).draw(s.rect(17, 41, 14, 3), 0x7888a8);
    sheet.relief().wear();
  }),
};
