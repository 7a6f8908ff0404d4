/** The family's portraits, its views, and a looking glass, each in a gilt frame. */
import { clouds, dice, noise } from '../random.ts';
import { folds, gilt } from './inks.ts';
import * as s from './shapes.ts';
import { fitted, mix, ramp, type Sheet, shade } from './sheet.ts';

function frame(sheet: Sheet): void {
  const edge = s.rect(0, 0, sheet.width, sheet.height);
  sheet.draw(s.rim(s.grow(edge, -5), 2), 0x2c1c0c).draw(s.rim(edge, 6), gilt, { raise: 3, bevel: 3 });
  const corners = s.repeated(s.flower(0, 0, 6, 6), sheet.width - 8, sheet.height - 8, 4, 4);
  sheet.draw(corners, gilt, { raise: 2, bevel: 3 }).relief();
}

interface Sitter {
  ground: number;
  coat: number;
  hair: number;
  skin?: number;
  gown?: boolean;
  beard?: boolean;
}

function portrait({ ground, coat, hair, skin = 0xdcb08c, gown, beard }: Sitter) {
  return fitted(
    [64, 96],
    (sheet) => {
      const lit = (ink: number) => (x: number) => shade(ink, 1.08 - Math.max(0, x - 29) * 0.045);
      sheet.fill((x, y) => shade(ground, 1.35 - Math.hypot(x - 24, y - 32) / 48)).wear(0.3);
      if (gown) sheet.draw(s.line(32, 30, 32, 44, 12.5, 13), lit(hair));
      sheet.draw(s.union(s.oval(32, 80, 23, 26), s.rect(10, 80, 44, 20)), (x) =>
        mix(folds(coat, 6), lit(coat)(x), 0.6),
      );
      sheet.draw(s.line(32, 44, 32, 55, 4.2), shade(lit(skin), 0.8));
      if (gown) {
        sheet.draw(s.oval(32, 60, 13, 8), 0xd8d0c0).draw(s.oval(32, 58.5, 11.5, 6.5), lit(skin));
        sheet.draw(s.curve([27, 53, 32, 63, 37, 53], 0.6), 0xf0ece0).draw(s.oval(32, 60, 1.6), 0xc02030);
      } else {
        sheet.draw(s.line(32, 56, 32, 74, 5.5, 1), lit(0xd8d0c0)).draw(s.diamond(32, 57, 4, 2.4), 0x241818);
        sheet.draw(s.line(17, 62, 42, 92, 2), 0x9c2c2c).draw(s.flower(42, 70, 3.4, 6), gilt);
      }
      sheet.draw(s.oval(32, 31, 11, 11.5), lit(hair));
      sheet.draw(s.union(s.oval(32, 35, 8.4, 10), s.oval(32, 41, 6, 7.5)), lit(skin));
      sheet.draw(s.mirrored(s.leaf([0, 24, 8, 24, 9.5, 35], 2), 32), lit(hair));
      if (beard)
        sheet.draw(
          s.union(s.oval(32, 48, 6.4, 6), s.mirrored(s.leaf([0, 42, 5, 41, 8, 45], 1.2), 32)),
          lit(hair),
        );
      sheet.draw(s.mirrored(s.oval(4, 35, 3, 2), 32), 0x70483c, { opacity: 0.55, soft: 2 });
      sheet.draw(
        s.mirrored(s.union(s.oval(3.6, 35.5, 1.3, 0.9), s.line(2, 32.5, 6, 32.5, 0.3)), 32),
        0x1c1210,
      );
      sheet.draw(s.union(s.line(33.5, 36, 33.8, 40, 0.4), s.line(31, 41, 33.5, 41, 0.3)), 0x8c5c44);
      frame(sheet.draw(s.oval(32, 44.5, 2.8, 0.8), 0x8c3834));
    },
    48,
  );
}

function view(seed: number, sky: number[], land: number[], afloat: boolean) {
  return fitted(
    [128, 80],
    (sheet) => {
      const roll = dice(seed);
      sheet.fill((x, y) => ramp(sky, y / 52 + (clouds(x / 128, y / 80, 3, 6, seed) - 0.5) * 0.9));
      sheet.draw(s.oval(84, 32, 5), 0xfff0c8, { soft: 3 });
      for (const [i, ink] of land.entries()) {
        const ridge: s.Shape = (x, y) =>
          46 + i * 9 + (clouds(x / 128, 0, afloat ? 9 : 3, 1, seed + i) - 0.5) * (afloat ? 5 : 26) - y;
        sheet.draw(ridge, (x, y) => shade(ink, 0.7 + 0.6 * noise(x / 128, y / 80, 14, 30, i)));
      }
      if (afloat) {
        sheet.draw(s.within(s.oval(48, 52, 21, 9), s.rect(0, 53, 128, 9)), 0x2c1c14);
        for (const [x, top] of [
          [37, 26],
          [48, 17],
          [59, 24],
        ]) {
          sheet.draw(s.line(x, top - 3, x, 54), 0x2c1c14);
          for (let y = top; y < 46; y += 9)
            sheet.draw(s.rect(x - 4, y, 9, 7), (px) => shade(0xd8c8a0, 0.8 + (px - x) / 18));
        }
      } else {
        sheet.draw(
          s.union(s.rect(88, 42, 16, 10), s.rect(92, 34, 5, 10), s.diamond(94.5, 34, 3.5, 5)),
          0x3c3840,
        );
        sheet.draw(s.curve([26, 76, 30, 55, 25, 34], 2.4, 1), 0x24180e);
        for (let i = 0; i < 36; i++) {
          sheet.draw(
            s.oval(roll(12, 42), roll(16, 42), roll(3, 6), roll(2, 4)),
            ramp([0x1c2814, 0x5c6428], (roll() * i) / 36),
          );
        }
      }
      frame(sheet);
    },
    48,
  );
}

export const pictures = {
  portrait_lord: portrait({ ground: 0x4c3c24, coat: 0x2c2c38, hair: 0xa8a49c, beard: true }),
  portrait_lady: portrait({ ground: 0x2c4038, coat: 0x842c38, hair: 0x4c2c18, gown: true }),
  portrait_officer: portrait({ ground: 0x3c4454, coat: 0x28407c, hair: 0x34241c }),
  portrait_widow: portrait({ ground: 0x3c3048, coat: 0x8c98a8, hair: 0x201c24, skin: 0xd0ccc8, gown: true }),
  view_valley: view(3, [0x48688c, 0xb0a890, 0xe8b868], [0x74808c, 0x5c6c40, 0x34401e], false),
  view_ship: view(8, [0x202c44, 0x5c6478, 0xd09c68], [0x48646c, 0x2c4c58, 0x1c343c], true),
  mirror: fitted(
    [64, 96],
    (sheet) => {
      const glint = (x: number, y: number) => noise((x + y * 0.6) / 128, 0, 9, 1) * 0.6 + (96 - y) / 240;
      sheet.fill((x, y) => ramp([0x2c3848, 0x647c8c, 0xc0d0d8], glint(x, y)));
      for (const [y, width] of [
        [44, 3],
        [55, 1],
        [104, 1.6],
      ])
        sheet.draw(s.line(0, y, 64, y - 50, width), 0xe8f4f8, { opacity: 0.5 });
      frame(sheet.wear(0.2));
    },
    32,
  ),
};
