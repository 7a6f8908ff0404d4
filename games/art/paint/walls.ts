/** Wallpapers, panelling, masonry and mouldings. */
import { clouds, hash, wrap } from '../random.ts';
import { folds, GOLD, gilt, IVORY, MAHOGANY, marble, OAK, timber } from './inks.ts';
import * as s from './shapes.ts';
import { type Ink, mix, ramp, type Sheet, shade, tiled } from './sheet.ts';

/** Half of an acanthus spray, around the origin. */
const spray = s.union(
  s.leaf([0, 2, 0, -10, 0, -23], 2.6),
  s.leaf([1, 3, 3, -12, 9, -15], 1.9),
  s.leaf([1, 5, 9, -8, 14, -3], 2.1),
  s.scroll(8, 7, 4.4, 3.4, 1.2, 0.8),
  s.leaf([0, 8, 2, 17, 8, 16], 1.5),
  s.diamond(0, 6, 2.6, 4),
  s.leaf([0, 11, 0, 18, 0, 24], 1.5),
  s.oval(4.5, -20, 1.1),
);

function damask(ground: number, figure: number) {
  return tiled([64, 64], [1, 1.25], (sheet) => {
    sheet.fill((x) => shade(ground, (x | 0) % 2 ? 1 : 0.95));
    for (const at of [0, 32]) {
      const sprays = s.repeated(s.mirrored(spray, 0), 64, 64, at, at);
      sheet.draw(sprays, figure, { raise: 0.5 });
      sheet.draw(s.repeated(s.flower(0, 0, 4, 4, 0.6), 64, 64, at, 32 - at), figure, { opacity: 0.7 });
    }
    sheet.relief().wear(0.14, 0.05);
  });
}

function stripes(pale: number, dark: number, sprig: number) {
  return tiled([64, 64], [1, 1], (sheet) => {
    sheet.fill(pale).draw(s.repeated(s.rect(-6, -99, 12, 198), 32, 64), dark);
    for (const at of [8.5, 23.5]) sheet.draw(s.repeated(s.rect(-0.5, -99, 1, 198), 32, 64, at), dark);
    const bud = s.union(s.oval(0, -3, 1.8, 2.4), s.leaf([0, 5, 1, 1, 4, 0], 0.7), s.line(0, 0, 0, 5, 0.3));
    sheet.draw(s.repeated(s.mirrored(bud, 0), 32, 32, 16, 16), sprig, { opacity: 0.8 });
    sheet.draw(s.repeated(s.diamond(0, 0, 2, 3), 32, 16), pale, { opacity: 0.4 }).wear(0.16, 0.05);
  });
}

/** A raised and fielded panel. */
export function panel(sheet: Sheet, shape: s.Shape, ink: Ink, bead?: Ink): void {
  sheet.draw(shape, shade(ink, 0.78), { raise: -2, bevel: 2 });
  if (bead) sheet.draw(s.rim(s.grow(shape, 1), 1.2), bead);
  sheet.draw(s.grow(shape, -4), shade(ink, 1.06), { raise: 1.5, bevel: 2 });
}

/** Skirting, a row of panels and the dado rail: the lowest metre of a wall. */
function wainscot(upright: Ink, level: Ink, bead?: Ink) {
  return tiled([64, 64], [1, 1], (sheet) => {
    sheet.fill(upright).draw(s.rect(-9, 0, 99, 12), level);
    for (const left of [4, 36]) panel(sheet, s.rect(left, 13, 24, 35), upright, bead);
    sheet.draw(s.rect(-9, 1, 99, 6), shade(level, 1.1), { raise: 3, bevel: 3 });
    sheet
      .draw(s.rect(-9, 53, 99, 11), shade(level, 0.75), { raise: 2, bevel: 2 })
      .relief()
      .wear(0.12, 0.04);
  });
}

function cornice(ink: Ink, ornament: Ink) {
  return tiled([64, 32], [1, 0.5], (sheet) => {
    sheet.fill(shade(ink, 0.7)).draw(s.rect(-9, 0, 99, 7), ink, { raise: 3, bevel: 3 });
    sheet.draw(s.repeated(s.rect(-2.5, -3, 5, 6), 8, 99, 0.5, 11), ink, { raise: 2 });
    sheet.draw(s.rect(-9, 15, 99, 2), ink, { raise: 1.5 });
    sheet.draw(s.repeated(s.curve([-8, -3, 0, 6, 8, -3], 1.1), 16, 99, 0, 22), ornament, { raise: 1.5 });
    sheet.draw(s.repeated(s.oval(0, 0, 2), 16, 99, 8, 20), ornament, { raise: 1.5, bevel: 2 });
    sheet
      .draw(s.rect(-9, 28, 99, 4), ink, { raise: 2, bevel: 2 })
      .relief()
      .wear(0.1, 0.03);
  });
}

/** Courses of blocks, each row shifted by `stagger` of a block. */
export function courses(sheet: Sheet, width: number, height: number, inks: Ink[], joint: Ink, stagger = 0.5) {
  const cell = (x: number, y: number) => {
    const row = Math.floor(y / height);
    const shifted = wrap(x + row * stagger * width, sheet.width);
    return { row, column: Math.floor(shifted / width), inside: shifted % width };
  };
  const block = s.rect(0.5, 0.5, width - 1, height - 1);
  const blocks: s.Shape = (x, y) =>
    block(cell(x, y).inside, y % height) + (clouds(x / sheet.width, y / sheet.height, 8) - 0.45) * 1.6;
  const ink: Ink = (x, y) => ramp(inks, hash(cell(x, y).column, cell(x, y).row, width));
  sheet.fill(joint).draw(blocks, ink, { raise: 1.6, bevel: 2 }).relief();
}

export const walls = {
  damask_red: damask(0x74202a, 0xa03c38),
  damask_green: damask(0x2c4c3c, 0x55764c),
  damask_blue: damask(0x2e4068, 0x566c96),
  damask_gold: damask(0x9a7838, 0xc4a45c),
  damask_plum: damask(0x4c3050, 0x7a5674),
  stripe_green: stripes(0xa8ac84, 0x56704e, 0x8a5648),
  stripe_rose: stripes(0xc8b098, 0x9c5c5c, 0x6a7c54),
  stripe_blue: stripes(0xb8bcb4, 0x62809c, 0xb08a48),
  wainscot_oak: wainscot(timber(OAK), timber(OAK, true)),
  wainscot_dark: wainscot(timber(MAHOGANY), timber(MAHOGANY, true)),
  wainscot_white: wainscot(IVORY, IVORY, GOLD),
  cornice_white: cornice(IVORY, gilt),
  cornice_oak: cornice(timber(0x74482a, true), 0x9a7040),
  panel_oak: tiled([64, 64], [1, 1.25], (sheet) => {
    sheet.fill(timber(OAK));
    for (const left of [3, 35]) panel(sheet, s.rect(left, 4, 26, 56), timber(OAK, false, left));
    sheet.relief().wear(0.15, 0.04);
  }),
  panel_white: tiled([64, 128], [1.25, 2.5], (sheet) => {
    sheet.fill(IVORY);
    panel(sheet, s.rect(8, 8, 48, 112), 0xb4bcae, GOLD);
    for (const y of [30, 98]) {
      const flourish: s.Shape = (px, py) => spray(Math.abs(px - 32) * 1.25, (py - y) * (y < 64 ? -1.4 : 1.4));
      sheet.draw(flourish, gilt, { raise: 1 });
    }
    sheet.relief().wear(0.1, 0.03);
  }),
  plaster: tiled([128, 128], [3, 3], (sheet) => {
    const flaked: s.Shape = (x, y) => (0.68 - clouds(x / 128, y / 128, 5, 5, 2)) * 40;
    const crack = (x: number, y: number) => Math.abs(clouds(x / 128, y / 128, 3, 3, 7) - 0.5) * 90 - 0.1;
    sheet.fill(0xb8ac90).draw(flaked, 0xa09478, { raise: -1 });
    sheet
      .draw(s.within(crack, s.grow(flaked, 7)), 0x7c7058, { raise: -0.6 })
      .relief()
      .wear(0.2, 0.07, 5);
  }),
  stone: tiled([128, 128], [2.5, 2.5], (sheet) => {
    courses(sheet, 32, 16, [0x7a766c, 0x968e7c, 0x868480, 0xa29a86], 0x48423a);
    sheet.wear(0.25, 0.14);
  }),
  brick: tiled([64, 64], [1.25, 1.25], (sheet) => {
    courses(sheet, 16, 8, [0x5e3428, 0x8a4a34, 0x9a6044, 0x74463a], 0x5a5044);
    sheet.wear(0.25, 0.14);
  }),
  tile_white: tiled([64, 64], [1, 1], (sheet) => {
    courses(sheet, 16, 16, [0xb8bcac, 0xccd0c0], 0x6c7064, 0);
    sheet.draw(s.repeated(s.flower(0, 0, 5, 4, 0.7), 32, 32, 8, 8), 0x4c6a90);
    sheet.draw(s.repeated(s.flower(0, 0, 5, 4, 0.7), 32, 32, 24, 24), 0x4c6a90).wear(0.16, 0.03);
  }),
  tile_green: tiled([64, 64], [1, 1], (sheet) => {
    courses(sheet, 16, 8, [0x2c5c50, 0x447a64], 0x8c9480);
    sheet.draw(s.rect(-9, 0, 99, 8), 0x1e3834).draw(s.repeated(s.diamond(0, 0, 3), 8, 999, 4, 4), IVORY);
  }),
  slate: tiled([64, 64], [2, 2], (sheet) => {
    courses(sheet, 8, 8, [0x3c4454, 0x586074], 0x20242c);
  }),
  hedge: tiled([64, 64], [1.5, 1.5], (sheet) => {
    sheet.fill(0x101c12);
    for (let i = 0; i < 260; i++) {
      const blade = s.repeated(s.oval(0, 0, 2.8, 1.9), 64, 64, hash(i, 1) * 64, hash(i, 2) * 64);
      sheet.draw(blade, ramp([0x1c3420, 0x3c6030, 0x62844a], (i / 260) * 0.7 + hash(i) * 0.3), {
        raise: 0.6,
      });
    }
    sheet.relief();
  }),
  fluting: tiled([32, 64], [0.25, 2], (sheet) => {
    sheet.fill(marble(IVORY, 0x9a907c)).tone((x) => 0.86 + 0.2 * Math.sin((x / 16) * 2 * Math.PI));
  }),
  curtain_red: tiled([64, 64], [1, 3], (sheet) => sheet.fill(folds(0x8c2028, 5)).wear(0.1, 0.05)),
  curtain_blue: tiled([64, 64], [1, 3], (sheet) => sheet.fill(folds(0x34487c, 5)).wear(0.1, 0.05)),
  dust_sheet: tiled([64, 64], [1.5, 2], (sheet) => sheet.fill(mix(folds(0xc0bcb0, 4), 0xb0aca4, 0.45))),
};
