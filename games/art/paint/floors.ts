/** Floors, carpets, ceilings, and the plain stuffs that furniture is made of. */
import { clouds, hash, noise, wrap } from '../random.ts';
import { GOLD, gilt, IVORY, MAHOGANY, marble, OAK, timber } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, type Ink, ramp, type Sheet, shade, tiled } from './sheet.ts';
import { courses } from './walls.ts';

/** A woven border that follows the edge of `field`, which it leaves clear. */
function border(sheet: Sheet, field: s.Shape, ground: number, accent: number): void {
  const band = s.rim(s.grow(field, 12), 12);
  sheet.draw(band, ground);
  const blooms = s.repeated(s.flower(0, 0, 4, 4, 0.5), 12.8, 12.8, 8, 8);
  sheet.draw(s.within(blooms, s.grow(band, -2)), accent);
  for (const out of [1, 13]) sheet.draw(s.rim(s.grow(field, out), 1.4), 0xc8a868);
}

function rug(field: number, edge: number, accent: number) {
  return fitted([128, 128], (sheet) => {
    sheet.fill(field).draw(s.repeated(s.rim(s.diamond(0, 0, 8), 1.2), 16, 16), shade(field, 0.62));
    sheet.draw(s.repeated(s.flower(0, 0, 2.6, 4, 0.5), 16, 16, 8, 8), accent, { opacity: 0.7 });
    const inner = s.rect(15, 15, 98, 98);
    const corners = s.within(s.repeated(s.flower(0, 0, 24, 16, 0.14), 98, 98, 15, 15), inner);
    sheet.draw(corners, edge).draw(s.rim(corners, 1.3), 0xc8a868);
    for (const [i, ink] of [0xc8a868, edge, accent, field, 0xd0bc90, edge].entries()) {
      sheet.draw(s.flower(64, 64, [33, 31, 22, 19, 11, 5][i], i < 2 ? 16 : 8, i < 2 ? 0.16 : 0.35), ink);
    }
    border(sheet, inner, edge, accent);
    sheet.wear(0.16, 0.14);
  });
}

function coffer(frame: Ink, field: Ink, boss: Ink) {
  return tiled([64, 64], [1.5, 1.5], (sheet) => {
    sheet.fill(frame).draw(s.rect(6, 6, 52, 52), shade(frame, 0.8), { raise: -3, bevel: 2 });
    sheet
      .draw(s.rim(s.rect(10, 10, 44, 44), 1.5), boss)
      .draw(s.rect(13, 13, 38, 38), field, { raise: -3, bevel: 2 });
    sheet.draw(s.flower(32, 32, 11, 8, 0.45), boss, { raise: 2, bevel: 3 });
    sheet.draw(s.oval(32, 32, 3.5), boss, { raise: 2, bevel: 3 });
    sheet
      .draw(s.repeated(s.oval(0, 0, 3), 64, 64), boss, { raise: 2, bevel: 3 })
      .relief(0.16)
      .wear(0.12, 0.03);
  });
}

function buttoned(ink: number) {
  return tiled([32, 32], [0.4, 0.4], (sheet) => {
    sheet.fill(shade(ink, 0.7));
    for (const at of [0, 8]) {
      sheet.draw(s.repeated(s.diamond(0, 0, 8), 16, 16, at, at), ink, { raise: 2, bevel: 5 });
    }
    sheet.relief().wear(0.1, 0.06);
  });
}

/** A step's edge catches the light, and shades the riser below it. */
const underNosing = (_: number, y: number) => (y < 3 ? 1.35 : 0.4 + y / 28);

const plain = (ink: Ink, stain = 0.12) =>
  tiled([64, 64], [1, 1], (sheet) => sheet.fill(ink).wear(stain, 0.05));

export const floors = {
  parquet: tiled([64, 64], [1.5, 1.5], (sheet) => {
    // Herringbone: blocks of four cells by one, each row a cell further along than the last.
    sheet.fill((x, y) => {
      const [column, row] = [x >> 3, y >> 3];
      const step = wrap(column - row, 8);
      const across = step < 4;
      const block = across ? hash(wrap(column - step, 8), row) : hash(column, wrap(row + step - 7, 8), 3);
      const [side, end] = across ? [y % 8, step === 0 ? x % 8 : 9] : [x % 8, step === 7 ? y % 8 : 9];
      const edge = side < 1 || end < 1 ? 0.66 : side < 2 ? 1.08 : 1;
      return shade(timber(0x966236, across), edge * (0.8 + block * 0.25 + (across ? 0.1 : 0)));
    });
  }),
  planks: tiled([64, 64], [1.5, 2], (sheet) => {
    sheet.fill((x, y) => {
      const board = x >> 3;
      const along = wrap(y - Math.floor(hash(board, 5) * 64), 64);
      const edge = x % 8 < 1 || along < 1 ? 0.55 : 1;
      return shade(timber(0x7c5c3c, false, board), edge * (0.82 + hash(board) * 0.3));
    });
  }),
  chequer: tiled([128, 128], [2, 2], (sheet) => {
    sheet.fill(0x4a463e);
    for (const [x, y] of [
      [0, 0],
      [32, 32],
    ]) {
      const ink = x ? marble(0x343c3c, 0x74807a, 2) : marble(0xcac2ac, 0x8a8274);
      sheet.draw(s.repeated(s.diamond(0, 0, 31.6), 64, 64, x, y), ink, { raise: 0.5 });
    }
    sheet.relief().wear(0.12, 0.03);
  }),
  flagstone: tiled([128, 128], [3, 3], (sheet) => {
    courses(sheet, 32, 32, [0x66645e, 0x7e786a, 0x727470], 0x38342e, 0.25);
    sheet.wear(0.3, 0.14, 3);
  }),
  quarry: tiled([64, 64], [1.25, 1.25], (sheet) => {
    courses(sheet, 16, 16, [0x8a4c34, 0xa46844], 0x44362c, 0);
    sheet.draw(s.repeated(s.diamond(0, 0, 4), 32, 32), 0xbcae90).wear(0.22, 0.08);
  }),
  grass: tiled([64, 64], [2, 2], (sheet) => {
    sheet.fill((x, y) => ramp([0x24381e, 0x4e6c38], noise(x / 64, y / 64, 32, 16))).wear(0.35, 0.25);
  }),
  rug_red: rug(0x842428, 0x242c48, 0xb87c48),
  rug_blue: rug(0x2c406a, 0x6c2428, 0xb09868),
  rug_green: rug(0x3a583e, 0x4a3024, 0xb89858),
  runner: tiled([64, 64], [1.5, 1.5], (sheet) => {
    sheet.fill(0x8a2228).draw(s.repeated(s.rim(s.diamond(0, 0, 16), 1.4), 64, 32, 32), 0xb87c48);
    sheet.draw(s.repeated(s.flower(0, 0, 7, 8), 64, 32, 32), 0x2a2c48);
    sheet.draw(s.repeated(s.oval(0, 0, 2.4), 64, 32, 32), 0xc8a868);
    const edges = s.repeated(s.rect(-10, -99, 20, 198), 64, 64);
    sheet.draw(edges, 0x2a2c48).draw(s.rim(edges, 1.4), 0xc8a868);
    for (const x of [5, 59]) sheet.draw(s.repeated(s.diamond(0, 0, 2.6, 3.4), 64, 8, x), 0xb87c48);
    sheet.wear(0.14, 0.14);
  }),
  riser_carpet: fitted([64, 16], (sheet) => {
    sheet.fill(0x94242a).draw(s.repeated(s.rect(-10, -99, 20, 198), 64, 64), 0x2a2c48);
    sheet
      .draw(s.mirrored(s.rect(22, 0, 1.4, 16), 32), 0xc8a868)
      .tone(underNosing)
      .draw(s.rect(0, 14, 64, 2), GOLD);
  }),
  riser_oak: fitted([64, 16], (sheet) => sheet.fill(timber(OAK, true)).tone(underNosing)),
  coffer_oak: coffer(timber(0x74482a), 0x40281c, 0xa47c3c),
  coffer_white: coffer(IVORY, 0xaaa890, 0xd8cca8),
  coffer_blue: coffer(IVORY, 0x384e78, gilt),
  oak: plain(timber(OAK, true)),
  mahogany: plain(timber(MAHOGANY, true)),
  ebony: plain(timber(0x2c2426, true)),
  ivory: plain(IVORY),
  marble: plain(marble(0xc8c2b2, 0x7c786e)),
  brass: plain(gilt),
  iron: plain(0x3c3e44, 0.35),
  linen: plain(0xd2ccbc),
  baize: plain(0x246c40),
  velvet_red: buttoned(0x92282c),
  velvet_green: buttoned(0x3c6444),
  quilt: tiled([64, 64], [1, 1], (sheet) => {
    courses(sheet, 16, 16, [0x8c3c40, 0xc0b08c, 0x4c6484, 0xa88448], 0x4c3c38, 0);
    sheet.draw(s.repeated(s.diamond(0, 0, 4), 16, 16, 8, 8), GOLD, { opacity: 0.5 });
  }),
  water: tiled([64, 64], [1.5, 1.5], (sheet) => {
    const ripple = (x: number, y: number) => (1 - Math.abs(clouds(x / 64, y / 64, 3, 5) - 0.5) * 5) ** 3;
    sheet.fill((x, y) => ramp([0x1c3450, 0x2c5474, 0x7ca4c0], ripple(x, y)));
  }),
};
