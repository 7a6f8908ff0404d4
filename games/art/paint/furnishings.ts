/** The faces of doors and furniture. */
import { dice, hash } from '../random.ts';
import { GOLD, gilt, IVORY, MAHOGANY, OAK, ROUND, SOOT, timber } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, type Ink, ramp, type Sheet, shade, tiled } from './sheet.ts';
import { panel } from './walls.ts';

function door(wood: Ink, bead?: Ink, badge?: number) {
  return fitted(
    [64, 128],
    (sheet) => {
      sheet.fill(wood).draw(s.rim(s.rect(0, 0, 64, 128), 1), shade(wood, 0.5));
      for (const left of [8, 35]) {
        for (const [top, height] of [
          [8, 20],
          [34, 38],
          [86, 32],
        ])
          panel(sheet, s.rect(left, top, 21, height), wood, bead);
      }
      sheet.draw(s.rect(53, 73, 7, 13), 0x7a5a24, { raise: 1 }).draw(s.oval(56.5, 77, 3), 0xe6c66a, ROUND);
      if (badge)
        sheet.draw(s.diamond(32, 52, 13, 17), gilt, ROUND).draw(s.diamond(32, 52, 8, 11), badge, ROUND);
      sheet.relief().wear(0.14, 0.04);
    },
    32,
  );
}

/** Four shelves to the repeat; `stock` fills the one whose board is at `base`. */
function shelves(stock: (sheet: Sheet, base: number) => void) {
  const painting = tiled([128, 128], [1.75, 1.75], (sheet) => {
    sheet.fill(0x1c120e);
    for (const base of [28, 60, 92, 124]) stock(sheet, base);
    sheet.relief().tone((_, y) => Math.min(1, 0.35 + (y % 32) / 16));
    sheet.draw(s.repeated(s.rect(-99, 0, 999, 4), 999, 32, 0, 28), (_, y) =>
      shade(timber(OAK, true), y % 4 < 1 ? 1.25 : 0.85),
    );
    sheet.draw(s.repeated(s.rect(-2, -99, 4, 198), 64, 64), timber(OAK));
  });
  return { ...painting, colors: 48 };
}

function books(sheet: Sheet, base: number): void {
  const roll = dice(base);
  const bindings = [0x7c2824, 0x2c4c38, 0x6c4424, 0x2c3858, 0x9c7c4c, 0x542420];
  for (let left = 2; left < 124; ) {
    const [ink, width, height] = [
      bindings[Math.floor(roll(0, 6))],
      Math.floor(roll(3, 6.5)),
      Math.floor(roll(17, 26)),
    ];
    for (let volume = roll(0, 3.5); volume > 0; volume--, left += width) {
      sheet.draw(s.rect(left, base - height, width - 0.4, height), shade(ink, roll(0.85, 1.2)), {
        raise: 1.6,
        bevel: 2,
      });
      for (const down of [3, 6, height - 4]) {
        sheet.draw(s.rect(left + 0.4, base - height + down, width - 1.2, 1), GOLD, { opacity: 0.7 });
      }
    }
    if (roll() < 0.15) left += 4;
  }
}

function crockery(sheet: Sheet, base: number): void {
  const roll = dice(base);
  for (const x of [12, 32, 52, 76, 96, 116]) {
    if (base % 64 === 28) {
      sheet
        .draw(s.oval(x, base - 9, 9), 0xc4c8c0, { raise: 1 })
        .draw(s.rim(s.oval(x, base - 9, 8), 2), 0x4c6a98);
      sheet.draw(s.flower(x, base - 9, 3, 5), 0x4c6a98);
      continue;
    }
    const [height, ink] = [roll(9, 17), ramp([0x8c5430, 0xb8a47c, 0x4c6c4c, 0x8c3028], roll())];
    sheet.draw(s.line(x, base - 5, x, base - height + 4, 6.5, 5.5), ink, { raise: 4, bevel: 6 });
    sheet
      .draw(s.rect(x - 4, base - height - 3, 8, 3), 0xb0a080, { raise: 1 })
      .draw(s.rect(x - 3, base - 9, 6, 4), IVORY);
  }
}

function bottles(sheet: Sheet, base: number): void {
  for (let place = 0; place < 36; place++) {
    const [x, y] = [6 + (place % 12) * 10.5, base - 4.5 - Math.floor(place / 12) * 8.5];
    if (hash(place, base) < 0.2) continue;
    sheet
      .draw(s.oval(x, y, 4.6), 0x2c4c2c, { raise: 3, bevel: 4 })
      .draw(s.oval(x, y, 1.7), place % 5 ? 0xa43c30 : GOLD);
  }
}

export const furnishings = {
  door_oak: door(timber(OAK)),
  door_white: door(IVORY, GOLD),
  door_ruby: door(timber(MAHOGANY), GOLD, 0xe02838),
  door_jade: door(timber(MAHOGANY), GOLD, 0x30c070),
  door_moon: door(timber(0x3c3440), 0xa0a8b8, 0xa8c8ff),
  door_plank: fitted([64, 128], (sheet) => {
    sheet
      .fill(SOOT)
      .draw(s.repeated(s.rect(-6, -999, 12, 1998), 12.8, 999, 6.4), timber(0x6c5034), { raise: 1 });
    for (const y of [22, 102]) sheet.draw(s.line(-4, y, 54, y, 4, 2), 0x34343a, ROUND);
    sheet.draw(s.repeated(s.oval(0, 0, 1.2), 12.8, 80, 6.4, 22), 0x84848c);
    sheet
      .draw(s.rim(s.oval(52, 72, 6), 2), 0x55555c, ROUND)
      .relief()
      .wear();
  }),
  architrave: fitted([16, 64], (sheet) => {
    sheet.fill(timber(0x74482a)).tone((x) => [0.6, 1.25, 1, 0.7, 1, 1.1, 0.9, 0.6][x >> 1]);
  }),
  architrave_white: fitted([16, 64], (sheet) => {
    sheet
      .fill((x) => (x >> 1 === 3 ? GOLD : IVORY))
      .tone((x) => [0.7, 1.12, 0.95, 0.9, 1, 1.05, 0.9, 0.7][x >> 1]);
  }),
  books: shelves(books),
  crockery: shelves(crockery),
  bottles: shelves(bottles),
  drawers: fitted([64, 64], (sheet) => {
    sheet.fill(timber(0x4c2618));
    for (const top of [4, 23, 42]) {
      sheet.draw(s.rect(4, top, 56, 16), timber(0x7c4426, true, top), { raise: 2, bevel: 2 });
      sheet.draw(s.mirrored(s.curve([10, top + 7, 14, top + 13, 18, top + 7], 1), 32), 0xe6c66a, {
        raise: 1,
      });
    }
    sheet.relief();
  }),
  cupboard: fitted([64, 128], (sheet) => {
    sheet.fill(timber(MAHOGANY)).draw(s.rect(31.5, 0, 1, 128), SOOT);
    for (const left of [5, 36]) {
      panel(sheet, s.lancet(left, 8, 23, 72), timber(0x7c4426));
      panel(sheet, s.rect(left, 90, 23, 30), timber(0x7c4426));
    }
    sheet.draw(s.mirrored(s.oval(3, 84, 1.6), 32), 0xe6c66a).relief();
  }),
  clock: fitted([32, 128], (sheet) => {
    sheet
      .fill(timber(MAHOGANY))
      .draw(s.oval(16, 17, 13), gilt, ROUND)
      .draw(s.oval(16, 17, 10.5), 0xe0d8bc);
    for (let hour = 0; hour < 12; hour++) {
      sheet.draw(s.oval(16 + 8.4 * Math.sin(hour * 0.5236), 17 + 8.4 * Math.cos(hour * 0.5236), 0.8), SOOT);
    }
    sheet.draw(s.union(s.line(16, 17, 13, 10), s.line(16, 17, 16, 11.5, 0.7)), SOOT);
    sheet
      .draw(s.rect(-9, 33, 99, 4), timber(OAK, true), ROUND)
      .draw(s.lancet(7, 42, 18, 52), SOOT, { raise: -2 });
    sheet.draw(s.union(s.line(16, 46, 16, 80), s.oval(16, 83, 5)), gilt, ROUND);
    panel(sheet, s.rect(5, 101, 22, 21), timber(MAHOGANY));
    sheet.relief();
  }),
  keyboard: tiled([64, 16], [0.5, 0.25], (sheet) => {
    sheet.fill((x, y) =>
      y < 9 && (x + 1) % 4 < 2 && (x >> 2) % 4 !== 0 ? SOOT : x % 4 < 1 ? 0x8c8878 : 0xe0dac4,
    );
  }),
  crate: fitted([64, 64], (sheet) => {
    sheet.fill(SOOT).draw(s.repeated(s.rect(-99, -5, 198, 10), 999, 10.7), timber(0x84683f, true));
    sheet.draw(s.line(4, 60, 60, 4, 4), timber(0x9c7c4c), { raise: 2 });
    sheet
      .draw(s.rim(s.rect(0, 0, 64, 64), 7), timber(0x9c7c4c, true), { raise: 2 })
      .relief()
      .wear();
  }),
  staves: tiled([64, 64], [1, 1], (sheet) => {
    sheet.fill(SOOT).draw(s.repeated(s.rect(-3.7, -99, 7.4, 198), 8, 99), timber(OAK), { raise: 1 });
    sheet
      .draw(s.repeated(s.rect(-99, -2, 198, 4), 999, 32, 0, 16), 0x44464c, ROUND)
      .relief()
      .wear();
  }),
  range: fitted([128, 64], (sheet) => {
    sheet.fill(0x34343a);
    for (const left of [6, 88]) panel(sheet, s.rect(left, 14, 34, 42), 0x44464e, 0x8c7440);
    sheet.draw(s.rect(48, 20, 32, 26), (x, y) =>
      ramp([0x601408, 0xff9428], (y - 20) / 30 + hash(x | 0, y >> 1) * 0.4),
    );
    sheet.draw(s.repeated(s.rect(-1, -14, 2, 28), 5, 999, 0, 33), 0x34343a, { opacity: 0.6 });
    sheet
      .draw(s.line(3, 6, 125, 6, 1.4), gilt, ROUND)
      .relief()
      .wear();
  }),
  letter: fitted([32, 32], (sheet) => {
    sheet.fill((x, y) =>
      y % 3 < 1 && y > 4 && y < 25 && x > 3 && x < 28 && hash(x >> 1, y | 0) < 0.8 ? 0x6c5c50 : 0xeee2c0,
    );
    sheet.draw(s.oval(24, 27, 3), 0xb02420);
  }),
};
