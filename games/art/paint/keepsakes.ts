/** What the sample game's player picks up, each also an icon, and the lady who walks its house. */
import { clouds, noise } from '../random.ts';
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
  // Her head is at the top left and her bodice under it, each all the way round. The right half is her skirt.
  widow: fitted(
    [128, 128],
    (sheet) => {
      const ragged: s.Shape = (x, y) => y - 92 - 56 * clouds(x / 64, 0, 9, 1) - (x < 64 ? 128 : 0);
      const silk = (x: number, y: number) =>
        mix(folds(0xb8d0e8, 7), ramp([0xc8e0f0, 0x4870b0], x < 64 ? 0.3 : y / 130), 0.62);
      sheet.draw(ragged, silk);
      const lace = s.repeated(s.flower(0, 0, 4, 6, 0.5), 8, 30, 4, 52);
      sheet.draw(s.within(lace, s.rect(64, 40, 64, 50)), 0xe0f0fc, { opacity: 0.55 });

      sheet.draw(s.rect(0, 64, 64, 64), (x, y) => shade(silk(x, y), 0.9 - (y - 64) / 260));
      sheet.draw(s.mirrored(s.line(13, 82, 1, 126, 0.7), 32), 0x48608c);
      sheet.draw(s.union(s.flower(32, 70, 19, 14, 0.15), s.rect(0, 64, 64, 9)), 0xd8e8f4);
      sheet.draw(s.within(s.repeated(s.oval(0, 0, 0.9, 1.4), 99, 6, 32), s.rect(0, 90, 64, 30)), 0x182038);
      sheet.draw(s.oval(32, 77, 2, 3), 0x182038);

      sheet.draw(s.rect(0, 0, 64, 64), (x, y) => shade(0x283450, 0.5 + noise(x / 64, y / 64, 28, 2)));
      const face = s.union(
        s.oval(32, 35, 14.5, 17),
        s.line(32, 38, 32, 62, 14, 16),
        s.diamond(32, 26, 12, 14),
      );
      const shadow = (shape: s.Shape, opacity: number) =>
        sheet.draw(s.mirrored(shape, 32), 0x38486c, { opacity, soft: 4 });
      sheet.draw(face, (x, y) => ramp([0xecf4f8, 0x90a8c4], Math.hypot((x - 31) / 19, (y - 30) / 50)));
      shadow(s.oval(6.5, 33, 5.5, 5), 0.85);
      shadow(s.line(13, 41, 8, 54, 2), 0.55);
      sheet.draw(s.mirrored(s.curve([2, 25.5, 6, 28, 11.5, 29], 0.5), 32), 0x283450);
      sheet.draw(s.mirrored(s.line(6.5, 35, 7, 47, 0.7, 0.2), 32), 0x485c88, { opacity: 0.7 });
      sheet.draw(s.mirrored(s.oval(6.5, 33.5, 3.6, 2.4), 32), 0x080c18);
      sheet.draw(s.mirrored(s.oval(6.5, 33.5, 0.8), 32), 0xd0ffff);
      sheet.draw(s.union(s.line(33.5, 35, 34, 43, 0.4), s.line(30.5, 44.5, 33.5, 44.5, 0.5)), 0x60789c);
      sheet
        .draw(s.oval(32, 52, 4.4, 2.4), 0x607098)
        .draw(s.curve([28.5, 53, 32, 50.5, 35.5, 53], 0.7), 0x101424);
    },
    48,
  ),
};
