/** Pictures that the sample game draws over the screen: a sheet of paper, and the view at its end. */
import { clouds, hash, noise } from '../random.ts';
import * as s from './shapes.ts';
import { fitted, mix, ramp, shade } from './sheet.ts';

const HORIZON = 70;
const SUN = 58;
const SILHOUETTE = 0x1c1830;

export const scenes = {
  paper: fitted([256, 128], (sheet) => {
    const edge = s.rect(4, 4, 248, 120);
    const torn: s.Shape = (x, y) => edge(x, y) + (clouds(x / 256, y / 128, 18, 9) - 0.5) * 6;
    sheet.draw(torn, (x, y) => ramp([0xeadcb4, 0xdcc898, 0xa88450], 1 + torn(x, y) / 9));
    sheet.tone((x, y) => 1 - 0.07 * (Math.exp(-Math.abs(x - 128)) + Math.exp(-Math.abs(y - 64))));
    sheet.wear(0.1, 0.03);
  }),
  daybreak: fitted(
    [256, 104],
    (sheet) => {
      const sky = (x: number, y: number) => {
        const warmth = y / 95 + 0.42 * Math.exp(-Math.hypot((x - SUN) / 70, (y - HORIZON) / 26));
        const cloud = (clouds(x / 256, y / 104, 3, 12, 5) - 0.5) * 0.55;
        return ramp([0x181c48, 0x403c78, 0x9c5c84, 0xec9464, 0xffe8a8], warmth + cloud);
      };
      sheet.fill(sky).draw(s.oval(SUN, HORIZON, 8), 0xfffce0, { soft: 3 });
      sheet.draw(s.rect(-9, HORIZON, 300, 99), (x, y) => {
        const ripple = noise(x / 256, y / 104, 34, 80, 2);
        const glitter = Math.exp(-Math.abs(x - SUN) / (y - 58)) * ripple * 1.7;
        return mix(
          shade(mix(sky(x, 2.6 * HORIZON - 1.7 * y), 0x203058, 0.55), 0.7 + ripple / 2),
          0xffe0a0,
          glitter,
        );
      });
      const headland: s.Shape = (x, y) =>
        Math.max(50 - y, (176 - x - (y - 50) * 0.75) * 0.8) + (clouds(x / 256, y / 104, 16, 8) - 0.5) * 12;
      const rocks = s.union(s.diamond(122, 96, 9, 8), s.diamond(106, 101, 6, 5), s.diamond(140, 86, 5, 7));
      const land = s.union(headland, rocks);
      sheet.draw(s.within(s.grow(land, 2.5), s.rect(0, 82, 256, 40)), (x, y) =>
        hash(x >> 1, y | 0) < 0.5 ? 0xc0a8b0 : 0x3c4468,
      );
      sheet.draw(land, (x, y) =>
        mix(SILHOUETTE, 0x84505c, clouds(x / 256, y / 104, 20, 6) * 1.2 + land(x, y) / 14),
      );
      const house = s.union(
        s.rect(198, 34, 46, 20),
        s.within(s.diamond(221, 36, 30, 9), s.rect(198, 0, 46, 40)),
        ...[194, 238].flatMap((x) => [s.rect(x, 26, 10, 28), s.diamond(x + 5, 26, 6, 12)]),
        s.rect(210, 24, 3, 9),
        s.rect(230, 24, 3, 9),
        s.rect(180, 38, 15, 18),
        s.diamond(187.5, 38, 9, 9),
      );
      sheet.draw(house, SILHOUETTE);
      sheet.draw(s.within(s.repeated(s.rect(-1, -2, 2, 4), 7, 8, 4, 39), s.rect(204, 35, 34, 16)), 0x38345c);
      sheet.draw(s.oval(187.5, 42, 9), 0xffb850, { soft: 20, opacity: 0.6 });
      sheet.draw(s.lancet(185, 37, 5, 10), 0xfff8d0);
    },
    128,
  ),
  '{ship': fitted([32, 32], (sheet) => {
    sheet.draw(
      s.union(s.within(s.oval(15, 25, 13, 6), s.rect(0, 26, 32, 4)), s.line(24, 27, 31, 23)),
      SILHOUETTE,
    );
    for (const [x, top] of [
      [8, 11],
      [15, 4],
      [22, 10],
    ]) {
      sheet.draw(s.line(x + 0.5, top - 3, x + 0.5, 26), SILHOUETTE);
      for (let y = top; y < 22; y += 6)
        sheet.draw(s.rect(x - 2, y, 6, 5), (across) => ramp([0xffd8a8, 0x886078], (across - x + 2) / 5));
    }
    sheet.draw(s.oval(3.5, 24, 1.2), 0xfff0a0);
  }),
};
