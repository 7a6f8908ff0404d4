/** What the sample game's player picks up, each also an icon, and the lady who walks its house. */
import { clouds } from '../random.ts';
import { folds, gilt, SOOT } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, type Ink, mix, ramp, type Sheet, shade } from './sheet.ts';

/** Outlined, so that it reads against any wall. */
function piece(sheet: Sheet, shape: s.Shape, ink: Ink): Sheet {
  return sheet.draw(s.grow(shape, 1), SOOT).draw(shape, ink, { raise: 2, bevel: 2.5 });
}

function key(metal: Ink, stone: number) {
  return fitted([32, 32], (sheet) => {
    const bit = s.union(s.rect(16, 22, 8, 2.6), s.rect(16, 27, 7, 2.6));
    piece(
      sheet,
      s.union(s.flower(16, 8.5, 7.5, 4), s.line(16, 12, 16, 29, 1.7), s.oval(16, 17, 3.4, 1.3), bit),
      metal,
    );
    piece(sheet, s.diamond(16, 8.5, 4, 4.6), stone).relief();
  });
}

export const keepsakes = {
  '{ruby_key': key(0xe0b850, 0xf02838),
  '{jade_key': key(0xe0b850, 0x30d078),
  '{moon_key': key(0xc0c8d8, 0x88b8ff),
  '{torch': fitted([32, 32], (sheet) => {
    piece(sheet, s.line(7, 25, 18, 14, 3.4), 0x8c94a4);
    piece(sheet, s.line(18, 14, 22, 10, 3.6, 6), gilt);
    sheet.relief().draw(s.line(21, 6.5, 25.5, 11, 2), 0xfff8d8);
  }),
  '{oil': fitted([32, 32], (sheet) => {
    piece(sheet, s.rim(s.oval(8, 18, 6), 1.8), 0xc07838);
    piece(
      sheet,
      s.union(s.line(19, 24, 29, 8, 2, 0.8), s.line(15, 22, 15, 11, 7, 2.5), s.rect(8, 22, 14, 7)),
      0xd08844,
    );
    sheet.relief();
  }),
  ledger: fitted([64, 32], (sheet) => {
    const written = (x: number, y: number) => y % 4 < 1 && y > 4 && y < 27 && x % 32 > 5 && x % 32 < 27;
    sheet
      .fill(0x6c2420)
      .draw(s.rect(2, 2, 60, 28), (x, y) => (written(x, y) && (x < 32 || y < 14) ? 0x6c5c50 : 0xeee2c0));
    sheet.tone((x) => Math.min(1, 0.55 + Math.abs(x - 32) / 9)).draw(s.line(33, 0, 37, 32, 0.8), 0xb02420);
  }),
  // The left half is her face and veil, all the way round; the right half is her gown.
  widow: fitted([128, 64], (sheet) => {
    const ragged: s.Shape = (x, y) => y - 52 - 16 * clouds(x / 64, 0, 10, 1) - (x < 64 ? 64 : 0);
    sheet.draw(ragged, (_, y) => shade(mix(folds(0xb0c4dc, 8), 0x98b0d0, 0.4), 1.1 - y / 130));
    sheet.draw(
      s.within(s.repeated(s.flower(0, 0, 3, 4, 0.6), 8, 999, 4, 46), s.rect(64, 0, 64, 64)),
      0xd8e4f0,
    );
    sheet.draw(s.oval(32, 36, 11, 27), 0x141824);
    sheet.draw(s.oval(32, 37, 8, 22), (x) => ramp([0xf0f4f4, 0x8ca0b0], Math.abs(x - 31) / 10));
    sheet.draw(s.mirrored(s.line(3.8, 34, 3.8, 48, 1, 0.2), 32), 0x586880);
    sheet.draw(s.union(s.mirrored(s.oval(3.8, 32, 2.5, 4), 32), s.oval(32, 51, 1.8, 2.6)), 0x080810);
  }),
};
