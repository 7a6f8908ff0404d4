/** The porter's model: a stout old man in a long coat, with a lantern. He has a clip for standing and one for talking. */
import { Figure, patchOf, type Ring, type Track, tilt } from '../../art/build/figure.ts';

const patch = (...texels: number[]) => patchOf(128, texels);

const HEAD = patch(0, 0, 128, 48);
const NOSE = patch(62, 21, 4, 7);
const COAT = patch(0, 48, 80, 80);
const SLEEVE = patch(80, 48, 16, 30);
const CUFF = patch(80, 60, 16, 36);
const LEG = patch(96, 48, 16, 48);
const CAP = patch(80, 96, 48, 16);
const MUFFLER = patch(80, 112, 16, 16);
const HAND = patch(96, 112, 16, 16);
const LEATHER = patch(112, 112, 16, 16);
const LANTERN = patch(112, 48, 16, 32);

// biome-ignore format: a row for each part
const SHAPES = {
  coat: [[0.52, 0.06, 0.06, 0.03], [0.46, 0.21, 0.12, 0.01], [0.3, 0.22, 0.17, 0.01], [0.05, 0.235, 0.21, 0.04], [-0.15, 0.235, 0.19, 0.02], [-0.52, 0.27, 0.21]],
  leg: [[0.5, 0.085, 0.09], [0.25, 0.07, 0.075], [0.05, 0.06, 0.065]],
  boot: [[0.1, 0.05, 0.06], [0.06, 0.062, 0.12, 0.05], [0, 0.066, 0.14, 0.06]],
  muffler: [[0.07, 0.09, 0.09], [0.03, 0.125, 0.125, 0.01], [-0.03, 0.11, 0.115, 0.01]],
  fringe: [[0, 0.035, 0.015], [-0.12, 0.045, 0.015, 0.04], [-0.27, 0.045, 0.01, 0.075]],
  head: [[0.27, 0.09, 0.1], [0.2, 0.108, 0.115], [0.11, 0.12, 0.118], [0.04, 0.108, 0.11, 0.01], [0, 0.04, 0.06, 0.03]],
  nose: [[0.045, 0.004, 0.004], [0, 0.02, 0.024, 0.01], [-0.014, 0.008, 0.008]],
  cap: [[0.095, 0.002, 0.002], [0.075, 0.138, 0.148, 0.012], [0.035, 0.11, 0.118], [0, 0.11, 0.118]],
  peak: [[0.012, 0.09, 0.08], [-0.012, 0.1, 0.115, 0.015], [-0.014, 0.01, 0.01]],
  sleeve: [[0.06, 0.02, 0.02], [0.02, 0.07, 0.075], [-0.29, 0.06, 0.065], [-0.33, 0.02, 0.02]],
  cuff: [[0.02, 0.055, 0.06], [-0.23, 0.056, 0.058], [-0.235, 0.02, 0.02]],
  hand: [[0, 0.028, 0.03], [-0.06, 0.036, 0.046], [-0.11, 0.015, 0.03]],
  lantern: [[0, 0.006, 0.006], [-0.05, 0.012, 0.012], [-0.1, 0.07, 0.07], [-0.25, 0.056, 0.056], [-0.28, 0.07, 0.07], [-0.281, 0.002, 0.002]],
} satisfies Record<string, Ring[]>;

export function porterModel(png: Uint8Array): Promise<Uint8Array> {
  const figure = new Figure('porter', png);
  const lit = figure.material('porter');
  const flame = figure.material('lantern', { glows: true });

  const leg = figure.part('leg', undefined, [-0.11, 0, 0], SHAPES.leg, [LEG, lit]);
  const otherLeg = figure.part('other leg', leg, [0.22, 0, 0], SHAPES.leg, [LEG, lit]);
  figure.part('boot', leg, [0, 0, 0], SHAPES.boot, [LEATHER, lit]);
  figure.part('other boot', otherLeg, [0, 0, 0], SHAPES.boot, [LEATHER, lit]);
  const coat = figure.part('coat', leg, [0.11, 0.9, 0], SHAPES.coat, [COAT, lit]);
  figure.part('muffler', coat, [0, 0.48, -0.025], SHAPES.muffler, [MUFFLER, lit]);
  figure.part('fringe', coat, [0.07, 0.47, -0.14], SHAPES.fringe, [MUFFLER, lit]);
  const head = figure.part('head', coat, [0, 0.5, -0.045], SHAPES.head, [HEAD, lit]);
  figure.part('nose', head, [0, 0.122, -0.116], SHAPES.nose, [NOSE, lit]);
  const cap = figure.part('cap', head, [0, 0.222, 0], SHAPES.cap, [CAP, lit]);
  figure.part('peak', cap, [0, 0.004, -0.055], SHAPES.peak, [LEATHER, lit]);
  const [left, right] = [-1, 1].map((side) => {
    const arm = figure.part(`arm ${side}`, coat, [side * 0.225, 0.41, -0.01], SHAPES.sleeve, [SLEEVE, lit]);
    const forearm = figure.part(`forearm ${side}`, arm, [0, -0.28, 0], SHAPES.cuff, [CUFF, lit]);
    const hand = figure.part(`hand ${side}`, forearm, [0, -0.22, 0], SHAPES.hand, [HAND, lit]);
    return { arm, forearm, hand };
  });
  const lantern = figure.part('lantern', left.hand, [0, -0.07, 0], SHAPES.lantern, [LANTERN, flame]);

  /** He always holds the lantern up. `warmth` runs from 0, at ease, to 1, in full flow. */
  const standing = (warmth: number): Track[] => [
    [coat, 'rotation', (wave, late) => tilt(-3 + wave * 0.8, late * warmth)],
    [head, 'rotation', (wave, late) => tilt(3 + wave * (1.5 + 3 * warmth), late * 2.5)],
    [left.arm, 'rotation', (wave) => tilt(20 + wave, -6)],
    [left.forearm, 'rotation', () => tilt(88, 0)],
    [lantern, 'rotation', (wave, late) => tilt(-105 + late * 3, wave * 3)],
    [right.arm, 'rotation', (wave) => tilt(warmth * (12 + wave * 4), 12)],
    [right.forearm, 'rotation', (_, late) => tilt(14 + warmth * (55 + late * 14), warmth * 12 - 4)],
  ];
  figure.clip('stand', 4, standing(0));
  figure.clip('talk', 1.3, standing(1));
  return figure.write();
}
