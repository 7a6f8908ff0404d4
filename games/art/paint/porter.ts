/** Mr Tapley, the porter: the skin of his model, and his portrait for the dialogue box. One face serves both. */
import { noise } from '../random.ts';
import { folds, gilt, ROUND } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, type Ink, mix, ramp, type Sheet, shade } from './sheet.ts';

const SKIN = 0xe0a880;
const RUDDY = 0xcc6450;
const CREASE = 0x8c5440;
const COAT = 0x34648c;
const PIPING = 0xa83030;
const LEATHER = 0x282028;

const hair: Ink = (x, y) => ramp([0x888890, 0xd8d8d4, 0xfcf8ec], noise(x / 64, y / 64, 44, 7, 3) * 1.25);
const wool: Ink = (x, y) => shade(0xc03c30, 0.8 + 0.3 * noise(x / 64, y / 64, 40, 12));

/** Features and whiskers over bare skin. `eyeX` and `eyeY` are the point between the eyes. */
function face(sheet: Sheet, eyeX: number, eyeY: number): void {
  const one =
    (shape: s.Shape): s.Shape =>
    (x, y) =>
      shape(x - eyeX, y - eyeY);
  const both = (shape: s.Shape) => one(s.mirrored(shape, 0));
  sheet
    .draw(both(s.oval(9, 7, 4, 3)), RUDDY, { opacity: 0.6, soft: 4, raise: 1.5, bevel: 4 })
    .draw(both(s.oval(6.5, -0.5, 5, 3.2)), CREASE, { opacity: 0.55, soft: 3 })
    .draw(both(s.curve([3.5, 3, 7, 5, 10.5, 2.5], 0.3)), CREASE, { opacity: 0.8 })
    .draw(both(s.union(s.line(11, 0, 13.5, -1, 0.2), s.line(11, 1, 13.5, 2.5, 0.2))), CREASE)
    .draw(both(s.oval(6.5, 0.5, 3.2, 1.7)), 0xf0e8d8)
    .draw(both(s.oval(6, 0.4, 1.6)), 0x284460)
    .draw(both(s.rect(5, -1, 2, 2)), 0x101420)
    .draw(both(s.curve([3, 0, 6.5, -2.6, 10.2, 0.2], 0.5)), 0x482820)
    .draw(both(s.leaf([2, -4.5, 7, -7.5, 13, -2.5], 1.7)), hair, ROUND)
    .draw(one(s.oval(0, 21, 5, 3)), RUDDY, { opacity: 0.3, soft: 3, raise: 1.5, bevel: 3 })
    .draw(one(s.oval(0, 16, 4, 1.7)), 0xa84c44)
    .draw(both(s.union(s.line(16.5, -8, 16.5, 8, 2, 3.4), s.line(16, 9, 11.5, 17, 4, 4.2))), hair, ROUND)
    .draw(one(s.oval(0, 9, 5, 2.4)), CREASE, { soft: 2 })
    .draw(both(s.leaf([0, 10.5, 7, 10.5, 11, 18], 2.9)), hair, { raise: 3, bevel: 2 })
    .draw(one(s.line(0, -1, 0, 6, 1.3, 2.4)), shade(SKIN, 1.04), { raise: 2, bevel: 2 })
    .draw(one(s.union(s.oval(0, 7, 3.2), s.oval(0, 8, 4.6, 1.9))), mix(SKIN, RUDDY, 0.55), ROUND);
}

function portrait(sheet: Sheet): void {
  // The fire is to his left, and the night at his back.
  sheet.fill((x, y) => ramp([0xb86428, 0x582c24, 0x181828], Math.hypot(x + 4, y - 52) / 62)).wear(0.2);
  sheet
    .draw(s.oval(32, 74, 36, 21), folds(COAT, 5), { raise: 3, bevel: 6 })
    .draw(s.mirrored(s.line(18, 57, 29, 61, 1.6), 32), gilt, ROUND)
    .draw(s.union(s.oval(32, 55, 17, 7), s.line(40, 58, 42, 66, 5)), wool, { raise: 3, bevel: 3 })
    .draw(s.mirrored(s.oval(19, 32, 2.8, 5), 32), mix(SKIN, RUDDY, 0.5), ROUND)
    .draw(s.union(s.oval(32, 30, 17, 17), s.oval(32, 41, 14, 13)), SKIN, { raise: 5, bevel: 8 });
  face(sheet, 32, 30);
  sheet
    .draw(s.within(s.oval(32, 19, 17, 7), s.rect(0, 18, 64, 9)), 0x40241c, { opacity: 0.4, soft: 3 })
    .draw(s.union(s.oval(32, 8, 22, 6), s.rect(15, 8, 34, 8)), folds(COAT, 3), { raise: 8, bevel: 4 })
    .draw(s.within(s.oval(32, 17, 19, 5), s.rect(0, 16, 64, 9)), LEATHER, { raise: 5, bevel: 2 })
    .draw(s.curve([19, 19, 25, 21, 31, 20.5], 0.4), 0x908898)
    .draw(s.rect(14.5, 13, 35, 4), PIPING)
    .draw(s.line(15, 17.5, 49, 17.5, 0.4), gilt)
    .draw(s.flower(32, 10.5, 4, 6), gilt, ROUND)
    .relief(0.09)
    .tone((x) => 1.12 - Math.max(0, x - 30) * 0.017);
  sheet.draw(s.rim(s.rect(0, 0, 64, 64), 1), 0x7a6440);
}

/** The patches are those of `games/manor/level/porter-model.ts`. */
function skin(sheet: Sheet): void {
  sheet.fill(LEATHER).draw(s.rect(0, 0, 128, 48), SKIN);
  sheet.draw(s.mirrored(s.union(s.rect(27, 0, 40, 31), s.rect(17, 0, 20, 14)), 64), hair);
  sheet.draw(s.mirrored(s.oval(24, 22, 3, 5.5), 64), mix(SKIN, RUDDY, 0.6), ROUND);
  sheet.draw(s.mirrored(s.oval(24, 22, 1.2, 2.6), 64), CREASE);
  face(sheet, 64, 19);

  const cloth: Ink = (_, y) => mix(COAT, folds(COAT, 11), y < 86 ? 0.25 : 0.7);
  sheet
    .draw(s.rect(0, 48, 96, 80), cloth)
    .draw(s.mirrored(s.line(9, 50, 1, 66, 2.4, 0.6), 40), shade(COAT, 1.25), ROUND)
    .draw(s.line(41.5, 64, 41.5, 128, 0.4), PIPING)
    .draw(s.rect(0, 125, 80, 1.5), PIPING)
    .draw(s.mirrored(s.rect(8, 94, 8, 3.5), 40), shade(COAT, 1.2), ROUND)
    .draw(s.within(s.repeated(s.oval(0, 0, 1, 1.3), 9, 7, 35.5, 66), s.rect(33, 62, 14, 30)), 0xf8d870, ROUND)
    .draw(s.curve([44.5, 80, 49, 88, 53, 78], 0.4), 0xf8d870)
    .draw(s.rect(80, 86, 16, 10), PIPING)
    .draw(s.rect(80, 85, 16, 1.5), gilt)
    .draw(s.rect(96, 48, 16, 38), folds(0x4c4854, 10))
    .draw(s.rect(80, 96, 48, 16), COAT)
    .draw(s.rect(80, 107, 48, 4), PIPING)
    .draw(s.rect(80, 111, 48, 1), gilt)
    .draw(s.oval(104, 105, 1.6, 3), 0xf8d870)
    .draw(s.rect(80, 112, 16, 16), wool)
    .draw(s.rect(96, 112, 16, 16), (x, y) => shade(SKIN, y > 121 && x % 2 < 1 ? 0.8 : 1))
    .relief(0.08);
  sheet
    .draw(s.rect(112, 48, 16, 32), 0x584020)
    .draw(s.rect(112, 59, 16, 17), (_, y) => ramp([0xfff8d0, 0xffb040], Math.abs(y - 69) / 10))
    .draw(s.within(s.repeated(s.rect(0, -99, 1, 198), 4, 198, 112), s.rect(112, 59, 16, 17)), 0x584020);
}

export const porter = {
  porter: fitted([128, 128], skin, 96),
  porter_face: fitted([64, 64], portrait, 96),
};
