/** Cut-outs, named with Quake's `{`, that stand in for fine modelling. */
import { dice } from '../random.ts';
import { folds, gilt, ROUND, SOOT, timber } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, ramp, tiled } from './sheet.ts';

export const cutouts = {
  '{balusters': tiled([64, 64], [1, 1], (sheet) => {
    const turned = s.union(
      s.line(0, 0, 0, 64, 1.4),
      s.line(0, 18, 0, 42, 1.5, 4),
      s.oval(0, 12, 3, 2),
      s.oval(0, 51, 3.4, 2),
      s.rect(-3, 55, 6, 12),
    );
    sheet.draw(s.repeated(turned, 16, 999, 8), timber(0x84502c), { raise: 3, bevel: 4 }).relief();
  }),
  '{railing': tiled([64, 128], [1, 2.5], (sheet) => {
    const bar = s.union(
      s.line(0, 8, 0, 130, 1.1),
      s.diamond(0, 8, 3, 8),
      s.mirrored(s.scroll(4, 32, 4, 3.1, -1.1), 0),
    );
    sheet.draw(s.repeated(bar, 16, 999, 8), 0x50545e, ROUND);
    for (const y of [22, 42, 116]) sheet.draw(s.rect(-9, y, 99, 3), 0x50545e, ROUND);
    sheet.relief();
  }),
  '{chair_back': fitted([32, 64], (sheet) => {
    const frame = s.union(s.line(13, 8, 13, 64, 2), s.curve([0, 3, 9, 2, 14, 8], 2.6), s.rect(0, 34, 14, 5));
    sheet
      .draw(s.mirrored(frame, 16), timber(0x7c4426), ROUND)
      .draw(s.oval(16, 19, 9, 15), timber(0x7c4426), ROUND);
    sheet.draw(s.oval(16, 19, 6.5, 12), 0x92282c, ROUND).relief();
  }),
  '{legs': fitted([64, 32], (sheet) => {
    const leg = s.union(
      s.curve([27, 3, 31, 10, 27, 18], 4, 2.4),
      s.curve([27, 18, 25, 27, 29, 32], 2.4, 2),
      s.rect(0, -4, 32, 9),
    );
    sheet.draw(s.mirrored(leg, 32), timber(0x6c3a22), ROUND).relief();
  }),
  '{fern': fitted([64, 64], (sheet) => {
    for (const [frond, reach] of [-29, 29, -22, 23, -13, 14, -4, 5].entries()) {
      const tip = 4 + reach ** 2 / 19;
      const spine = s.leaf(
        [32, 66, 32 + reach * 0.35, tip - 22 + (30 - Math.abs(reach)), 32 + reach, tip],
        3.2,
      );
      const ink = ramp([0x2c5028, 0x6c9848], frond / 8);
      sheet.draw((x, y) => spine(x, y) + 1.1 * Math.sin((y + Math.abs(x - 32)) * 1.7), ink, {
        raise: 1,
        bevel: 3,
      });
    }
    sheet.relief();
  }),
  '{tree': fitted([128, 128], (sheet) => {
    const roll = dice(11);
    const branch = (x: number, y: number, angle: number, length: number, radius: number) => {
      const [toX, toY] = [x + Math.sin(angle) * length, y - Math.cos(angle) * length];
      sheet.draw(s.line(x, y, toX, toY, radius, radius * 0.7), timber(0x3c342c));
      if (radius < 0.8) return;
      for (const side of [-1, 1])
        branch(toX, toY, angle + side * roll(0.2, 0.7), length * roll(0.62, 0.8), radius * 0.68);
    };
    branch(64, 130, 0, 40, 5);
  }),
  '{armour': fitted([64, 128], (sheet) => {
    const plates = [
      s.line(6, 92, 6, 120, 4, 3),
      s.oval(8, 124, 6, 3.5),
      s.line(6, 66, 6, 90, 5.5, 4),
      s.oval(6, 92, 4.4),
      s.line(16, 34, 18, 52, 4),
      s.line(18, 52, 4, 62, 3.6),
      s.oval(0, 64, 12, 8),
      s.oval(0, 43, 12.5, 17),
      s.oval(14, 31, 7, 5.5),
      s.oval(0, 16, 7.5, 10),
    ];
    for (const plate of plates) {
      sheet
        .draw(s.mirrored(s.grow(plate, 0.7), 32), 0x24262c)
        .draw(s.mirrored(plate, 32), 0x8c929c, { raise: 4, bevel: 6 });
    }
    sheet
      .draw(s.rect(26, 14, 12, 2), SOOT)
      .draw(s.leaf([32, 8, 33, -2, 42, 4], 2), 0xa82c2c)
      .relief(0.3);
    sheet
      .draw(s.line(32, 68, 32, 126, 1.7, 0.6), 0xc4c8d0)
      .draw(s.union(s.line(25, 68, 39, 68, 1), s.line(32, 57, 32, 68, 1.2)), gilt);
  }),
  '{cobweb': fitted([64, 64], (sheet) => {
    for (let spoke = 0; spoke < 5; spoke++) {
      const [x, y] = [Math.cos(spoke * 0.39), Math.sin(spoke * 0.39)];
      const [nextX, nextY] = [Math.cos(spoke * 0.39 + 0.39), Math.sin(spoke * 0.39 + 0.39)];
      sheet.draw(s.line(0, 0, x * 62, y * 62, 0.5), 0x9c9c98);
      for (let r = 12; r < 60; r += 11) {
        sheet.draw(
          s.curve([x * r, y * r, (x + nextX) * r * 0.44, (y + nextY) * r * 0.44, nextX * r, nextY * r], 0.45),
          0x8c8c88,
        );
      }
    }
  }),
  '{pans': fitted([128, 48], (sheet) => {
    sheet.draw(s.rect(0, 1, 128, 3), 0x34343a);
    for (const [x, radius, drop] of [
      [13, 10, 34],
      [36, 8, 26],
      [57, 10, 31],
      [78, 6, 22],
      [116, 9, 30],
    ]) {
      sheet.draw(s.line(x, 2, x, drop, 1.2), 0x44444a).draw(s.oval(x, drop, radius), 0xc07040, ROUND);
    }
    sheet
      .draw(
        s.union(s.leaf([92, 2, 90, 20, 92, 34], 3.5), s.leaf([101, 2, 103, 14, 100, 27], 3)),
        0x5c7040,
        ROUND,
      )
      .relief()
      .wear();
  }),
  '{flowers': fitted([64, 64], (sheet) => {
    const roll = dice(6);
    for (let stem = 0; stem < 26; stem++) {
      const [angle, reach] = [roll(-1.2, 1.2), roll(16, 31)];
      const [x, y] = [32 + Math.sin(angle) * reach * 0.85, 39 - Math.cos(angle) * reach];
      sheet.draw(
        s.leaf([32, 44, 32, y + 4, x, y], stem < 14 ? 1.8 : 0.4),
        ramp([0x284824, 0x588040], roll()),
      );
      if (stem >= 14) sheet.draw(s.flower(x, y, 4.2, 5), stem % 3 ? 0xc83848 : 0xe8dcc0, ROUND);
    }
    sheet.draw(s.union(s.oval(32, 53, 8, 9), s.line(32, 42, 32, 64, 4.5)), 0xb8c0d0, { raise: 4, bevel: 6 });
    sheet.draw(s.flower(32, 53, 4, 4, 0.6), 0x38548c).relief();
  }),
  '{banner': fitted([48, 96], (sheet) => {
    const cloth: s.Shape = (x, y) => Math.max(s.rect(4, 3, 40, 99)(x, y), y - 94 + Math.abs(x - 24) * 0.7);
    const shield = s.union(s.rect(13, 26, 22, 14), s.within(s.oval(24, 40, 11, 19), s.rect(0, 39, 48, 40)));
    sheet.draw(cloth, folds(0x84242c, 4)).draw(s.rim(s.grow(cloth, -2), 1.5), gilt);
    sheet.draw(s.grow(shield, 1.5), gilt).draw(shield, 0x2c4074);
    const anchor = s.union(
      s.line(0, 30, 0, 52, 1),
      s.line(0, 35, 5, 35, 1),
      s.curve([0, 52, 6, 51, 7, 44], 1),
    );
    sheet
      .draw(s.mirrored(anchor, 24), 0xd8d0b8)
      .draw(s.line(0, 3, 48, 3, 2), gilt, ROUND)
      .relief()
      .wear();
  }),
};
