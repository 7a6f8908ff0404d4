/** What the family left about the house, each painted flat. */
import { clouds } from '../random.ts';
import { folds, gilt, ROUND, SOOT, timber } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, mix, shade } from './sheet.ts';

const PLUMP = { raise: 4, bevel: 6 };

export const belongings = {
  '{coats': fitted([96, 96], (sheet) => {
    sheet.draw(s.rect(0, 12, 96, 6), timber(0x7c4426, true), ROUND);
    for (const [x, hem, cloth] of [
      [17, 88, 0x4c5840],
      [79, 78, 0x842c34],
      [47, 92, 0x384058],
    ]) {
      const coat = s.within(s.union(s.line(x, 30, x, hem, 11, 15), s.oval(x, 20, 6)), s.rect(0, 0, 96, hem));
      sheet.draw(s.grow(coat, 1), SOOT).draw(coat, mix(folds(cloth, 7), cloth, 0.5), PLUMP);
      sheet.draw(s.mirrored(s.line(9, 30, 11, 60, 3.6), x), cloth, ROUND);
      sheet.draw(s.union(s.line(x, 34, x, hem - 1), s.mirrored(s.line(5, 19, 0, 34), x)), SOOT);
    }
    sheet.draw(s.union(s.rect(41, 1, 12, 12), s.oval(47, 14, 11, 2.4)), 0x303038, ROUND).relief();
  }),
  '{rocking_horse': fitted([64, 64], (sheet) => {
    const horse = s.union(
      s.line(20, 32, 40, 31, 7),
      s.line(42, 29, 48, 13, 6, 4),
      s.line(49, 12, 58, 20, 4, 2.6),
      s.line(47, 9, 46, 4, 1.6, 0.6),
      s.line(18, 35, 10, 54, 3.4, 1.6),
      s.line(42, 35, 52, 54, 3, 1.6),
    );
    sheet.draw(s.union(s.leaf([45, 8, 38, 14, 36, 26], 3), s.leaf([14, 28, 3, 26, 5, 44], 3)), 0x3c2c24);
    sheet.draw(horse, (x, y) => (clouds(x / 64, y / 64, 12) < 0.38 ? 0x8c8c94 : 0xd8d4c8), PLUMP);
    sheet.draw(s.union(s.oval(30, 27, 7, 5), s.line(30, 28, 30, 38, 0.8), s.line(55, 19, 37, 26)), 0xa82c2c);
    sheet.draw(s.oval(51, 12, 1.1), SOOT).draw(s.curve([2, 49, 32, 74, 62, 49], 2), timber(0x84502c), ROUND);
    sheet.relief();
  }),
  '{harp': fitted([64, 128], (sheet) => {
    const neck = (x: number) => 16 + x * 0.3 + Math.sin((x - 8) / 8) * -5;
    for (let x = 14.5; x < 54; x += 4) sheet.draw(s.line(x, neck(x), x, 138 - x * 1.8, 0.55), 0xb8b098);
    sheet.draw(s.line(17, 116, 57, 36, 7, 3), timber(0x84502c), PLUMP);
    sheet.draw(
      s.stroke((t) => [8 + t * 50, neck(8 + t * 50), 3.4]),
      gilt,
      ROUND,
    );
    sheet.draw(s.union(s.line(7, 10, 9, 122, 3), s.flower(7, 8, 6, 6), s.oval(15, 124, 13, 5)), gilt, ROUND);
    sheet.relief();
  }),
  '{antlers': fitted([64, 64], (sheet) => {
    const tines = s.union(
      s.curve([3, 33, 26, 26, 24, 2], 1.8, 0.7),
      s.curve([8, 31, 10, 24, 7, 19], 1.2, 0.6),
      s.curve([16, 26, 17, 18, 13, 11], 1.2, 0.6),
      s.curve([21, 20, 28, 17, 30, 9], 1.2, 0.6),
    );
    sheet.draw(s.union(s.oval(32, 45, 12, 13), s.diamond(32, 50, 10, 14)), timber(0x54281a), ROUND);
    sheet.draw(s.mirrored(tines, 32), 0xb8a480, ROUND).draw(s.line(32, 38, 32, 54, 6, 2.4), 0xd8d0b8, PLUMP);
    sheet.draw(s.mirrored(s.oval(3.5, 41, 1.6, 2.2), 32), SOOT).relief();
  }),
  '{hams': fitted([64, 48], (sheet) => {
    for (const [x, drop] of [
      [11, 34],
      [52, 28],
    ]) {
      sheet.draw(s.line(x, 0, x, drop, 0.6), 0xb8a480);
      sheet.draw(
        s.line(x, drop - 18, x, drop, 2, 9),
        (_, y) => mix(0xc08858, 0x8c3828, (y - drop + 20) / 20),
        PLUMP,
      );
    }
    for (let bulb = 0; bulb < 9; bulb++)
      sheet.draw(s.oval(29 + (bulb % 2) * 5, 3 + bulb * 4, 3.6), 0xc8a060, ROUND);
    sheet.relief().wear();
  }),
  laid_table: fitted([128, 48], (sheet) => {
    const places = (shape: s.Shape) => s.within(s.repeated(shape, 37, 30, 64, 9), s.rect(12, 0, 104, 48));
    sheet.fill(0xc8c0ac).draw(s.rect(-9, 19, 150, 10), (x) => shade(0x8c282c, x % 4 < 2 ? 1 : 0.85));
    sheet.draw(places(s.oval(0, 0, 5.5, 7)), 0x38548c, ROUND).draw(places(s.oval(0, 0, 4, 5.2)), 0xe8e8e0);
    sheet
      .draw(places(s.mirrored(s.line(8.5, -4, 8.5, 4, 0.6), 0)), 0x70747c)
      .relief()
      .wear(0.12);
  }),
};
