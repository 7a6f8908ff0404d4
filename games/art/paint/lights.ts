/** Whatever shines by itself: windows, flames and the sky, and the glows that are added over the scene. */
import { clamp, clouds, hash, noise } from '../random.ts';
import { folds, gilt, SOOT } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, type Ink, mix, ramp, type Sheet, shade, tiled } from './sheet.ts';

/** These textures take no light, so their metal is painted as it would look under its own candles. */
const BRONZE = shade(gilt, 0.68);

function candle(sheet: Sheet, x: number, base: number, height: number): void {
  sheet.draw(s.rect(x - 1.5, base - height, 3, height), (_, y) =>
    mix(0xfff0c0, 0xb09868, (y - base + height) / height),
  );
  sheet.draw(s.line(x, base - height - 3, x, base - height - 8, 2, 0.5), 0xffb040);
  sheet.draw(s.line(x, base - height - 3, x, base - height - 5, 1.1, 0.6), 0xfffce0);
  sheet.draw(s.oval(x, base + 1, 4, 1.5), BRONZE, { raise: 1 });
}

/** Branches that curve out from a stem at `foot` to candles at `base`. */
function branches(sheet: Sheet, reaches: number[], foot: number, base: number): void {
  const middle = sheet.width / 2;
  for (const reach of reaches) {
    const arm = s.curve([0, foot, reach, foot + reach * 0.55, reach, base + 2], 1.2);
    sheet.draw(s.mirrored(arm, middle), BRONZE, { raise: 1.5, bevel: 2 });
    for (const side of [-1, 1]) candle(sheet, middle + side * reach + 0.5, base, 10);
  }
}

const panes = s.within(s.repeated(s.rect(-8, -11, 16, 22), 18, 24, 32, 16), s.rect(5, 5, 54, 118));
const nightSky: Ink = (x, y) =>
  ramp([0x24386c, 0x4c70b0, 0xa8c4e8], y / 260 + (clouds(x / 64, y / 128, 2, 6) - 0.3) * 0.9);

/** Light to add: it is brightest where `strength` is 1, and clear where it is too faint to show. */
function glow(sheet: Sheet, ink: number, strength: (x: number, y: number) => number): void {
  sheet.draw(
    (x, y) => (strength(x, y) > 0.04 ? -1 : 1),
    (x, y) => shade(ink, clamp(strength(x, y))),
  );
}

export const lights = {
  window_night: fitted([64, 128], (sheet) => {
    sheet.fill(nightSky).draw((x, y) => 84 + clouds(x / 64, y / 128, 4, 6, 2) * 30 - y, 0x141e38);
    const bough = s.union(
      s.curve([66, 100, 44, 70, 46, 26], 2.4, 0.5),
      s.curve([50, 72, 34, 60, 20, 58], 1.2, 0.4),
      s.curve([47, 50, 40, 40, 30, 37], 0.8, 0.3),
    );
    sheet
      .draw(bough, 0x101830)
      .draw((x, y) => -panes(x, y), 0x30303c, { raise: 2 })
      .relief(0.25);
  }),
  window_lit: fitted([64, 128], (sheet) => {
    sheet.fill((x, y) => ramp([0xffd888, 0xd88830, 0x7c3c14], Math.hypot(x - 32, y - 96) / 100));
    sheet.draw(s.mirrored(s.oval(34, 10, 30, 90), 32), folds(0x7c2418, 8));
    sheet.draw((x, y) => -panes(x, y), 0x281c18);
  }),
  window_stained: fitted(
    [64, 128],
    (sheet) => {
      const light = s.lancet(4, 3, 56, 121);
      const quarry = (x: number, y: number) => hash(Math.floor((x + y) / 10), Math.floor((x - y + 200) / 10));
      sheet
        .draw(s.grow(light, 4), 0x34302c)
        .draw(light, (x, y) => ramp([0x1c3494, 0x3c6cd0, 0x4c48a8], quarry(x, y)));
      sheet.draw(s.within(light, s.repeated(s.rim(s.diamond(0, 0, 5.4), 0.9), 10, 10, 5, 0)), SOOT);
      const leaded = (shape: s.Shape, ink: Ink) => sheet.draw(s.grow(shape, 1), SOOT).draw(shape, ink);
      leaded(s.rim(light, 5), (x, y) => ((y >> 3) % 2 ? 0xc83434 : ramp([0xd89c30, 0xf0d070], quarry(x, y))));
      for (const [y, radius] of [
        [46, 19],
        [96, 17],
      ]) {
        leaded(s.oval(32, y, radius), y < 64 ? 0xb82838 : 0x2c8c54);
        leaded(s.flower(32, y, radius - 3, 8, 0.5), 0xf0c050);
        leaded(s.flower(32, y, 7, 4), 0xf4ecd0);
      }
      leaded(s.diamond(32, 19, 4, 6), 0xf4ecd0).wear(0.3, 0.12);
    },
    32,
  ),
  glazing: tiled([64, 64], [1, 1.5], (sheet) => {
    sheet.fill((x, y) => ramp([0x141e44, 0x38528c], clouds(x / 64, y / 64, 2)));
    sheet.draw(s.repeated(s.union(s.rect(-1.5, -99, 3, 198), s.rect(-99, -1, 198, 2)), 32, 32), 0x182028);
  }),
  glasshouse: tiled([128, 128], [3, 3.25], (sheet) => {
    const trees =
      (top: number, seed: number): s.Shape =>
      (x, y) =>
        top + clouds(x / 128, y / 128, 5, 7, seed) * 60 - y;
    sheet.fill((x, y) =>
      ramp([0x182450, 0x34508c, 0x7c9cc8], y / 150 + (clouds(x / 128, y / 128, 2, 5) - 0.5) * 0.8),
    );
    sheet.draw(trees(48, 1), 0x24385c).draw(trees(70, 4), 0x101c30);
    const arches = s.repeated(s.lancet(-14, 0, 28, 140), 32, 999, 16, 22);
    sheet.draw(
      s.union(s.rim(s.grow(arches, 2), 2.4), s.repeated(s.rect(-99, 0, 999, 1.4), 999, 36, 0, 18)),
      0x0c1018,
    );
    sheet.draw(s.repeated(s.rim(s.oval(0, 0, 7), 1.4), 16, 999, 8, 10), 0x0c1018);
  }),
  // The tips of its flames are holes, through which `flames` is seen to rise.
  '{hearth': fitted([64, 64], (sheet) => {
    const heat = (x: number, y: number) =>
      y / 50 - Math.abs(x - 32) ** 2 / 900 + (clouds(x / 64, y / 64, 8, 2) - 0.66) * 1.5;
    const bricks: Ink = (x, y) =>
      shade(0x5c2410, ((y % 8 < 1 || (x + (y >> 3) * 8) % 16 < 1 ? 0.3 : 1) * y) / 70);
    sheet.draw((x, y) => heat(x, y) * 99, bricks);
    sheet.draw(
      (x, y) => (0.62 - heat(x, y)) * 99,
      (x, y) => ramp([0xf06c14, 0xffc040, 0xfff4b8], heat(x, y) * 2 - 1.2),
    );
    sheet.draw(s.union(s.line(12, 58, 44, 53, 3), s.line(28, 55, 53, 59, 3)), (x, y) =>
      hash(x >> 1, y | 0) < 0.15 ? 0xe05818 : 0x28140c,
    );
    sheet.draw(s.union(s.rect(4, 61, 56, 3), s.repeated(s.rect(-1, 0, 2, 14), 8, 999, 0, 52)), SOOT);
  }),
  flames: fitted([64, 64], (sheet) => {
    sheet.fill((x, y) =>
      ramp([0x2c1008, 0x9c2008, 0xf06c14, 0xffc040], clouds(x / 64, y / 64, 9, 3) * 2.6 - 0.7),
    );
  }),
  '{candelabra': fitted([64, 64], (sheet) => {
    sheet.draw(s.union(s.line(32, 24, 32, 60, 1.3), s.oval(32, 48, 3, 4), s.oval(32, 63, 9, 4)), gilt, {
      raise: 2,
      bevel: 3,
    });
    branches(sheet, [17], 38, 26);
    candle(sheet, 32.5, 22, 11);
    sheet.relief(0.15);
  }),
  '{chandelier': fitted([128, 128], (sheet) => {
    const stem = s.union(
      s.line(64, 0, 64, 110, 1.2),
      s.repeated(s.oval(0, 0, 2.6, 3), 999, 8, 64),
      s.oval(64, 72, 5, 8),
      s.oval(64, 102, 9, 7),
    );
    sheet.draw(s.within(stem, s.rect(0, 0, 128, 118)), BRONZE, { raise: 3, bevel: 4 });
    branches(sheet, [14, 30], 68, 58);
    branches(sheet, [22, 40, 57], 98, 86);
    for (const reach of [10, 22, 34, 46])
      sheet.draw(s.mirrored(s.diamond(reach, 120 - reach / 6, 1.8, 4), 64), 0xe0e8f0);
    sheet.relief(0.15);
  }),
  '{sconce': fitted([64, 64], (sheet) => {
    const plate = s.union(s.oval(32, 44, 5, 9), s.line(32, 48, 32, 62, 3, 0.6), s.flower(32, 33, 4, 4));
    // A dark edge, or it is lost against a pale wall.
    const arms = s.union(s.curve([0, 44, 15, 52.25, 15, 30], 2.4), s.oval(15, 29, 5, 2.6));
    sheet.draw(s.union(s.grow(plate, 1.4), s.mirrored(arms, 32)), 0x38200c);
    branches(sheet.draw(plate, BRONZE, { raise: 3, bevel: 4 }), [15], 44, 28);
    sheet.relief(0.15);
  }),
  lampshade: fitted([32, 32], (sheet) => {
    sheet
      .fill((x, y) => shade(mix(0xd88c38, 0xffe8a8, y / 28), x % 8 < 1 ? 0.85 : 1))
      .draw(s.rect(-9, 29, 99, 4), 0x9c5424);
  }),
  lantern: fitted([32, 32], (sheet) => {
    sheet.fill((x, y) => ramp([0xfff4c8, 0xf0a848, 0x9c5420], Math.hypot(x - 16, y - 19) / 20));
    sheet.draw(s.union(s.rim(s.rect(0, 0, 32, 32), 3), s.rect(0, 8, 32, 1.5)), 0x281c14);
  }),
  halo: fitted([64, 64], (sheet) =>
    glow(sheet, 0xffb060, (x, y) => clamp(1 - Math.hypot(x - 32, y - 32) / 34) ** 2),
  ),
  moon_patch: fitted([64, 128], (sheet) => {
    glow(sheet, 0x90b8ff, (x, y) => clamp(0.3 - panes(x, y) / 2.5) * (0.45 + y / 230));
  }),
  moonbeam: fitted([64, 64], (sheet) => {
    const streak = (y: number) => Math.sin((y / 64) * Math.PI) * (0.35 + 0.65 * noise(0, y / 64, 1, 9));
    // In whole steps of the console's colour, since so faint a light would otherwise break into rainbows.
    const steps = (x: number, y: number) => Math.round(streak(y) * clamp(x / 5) * clamp(1 - x / 56) * 3.4);
    sheet.draw(
      (x, y) => (steps(x, y) > 0 ? -1 : 1),
      (x, y) => [0, 0x080810, 0x081420, 0x102030][steps(x, y)],
    );
  }),
  sky_night: tiled([128, 128], [8, 8], (sheet) => {
    const cloud = (x: number, y: number) => clouds(x / 128, y / 128, 3, 5, 9);
    sheet.fill((x, y) =>
      cloud(x, y) < 0.45 && hash(x | 0, y | 0) < 0.004
        ? 0x98a8d0
        : ramp([0x0c1028, 0x141c40, 0x3c4c78], (cloud(x, y) - 0.3) * 2),
    );
  }),
};
