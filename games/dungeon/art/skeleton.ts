/** The skeleton: a dead guard in a horned helmet, with a shield. The game puts an axe in its right hand. */
import {
  Figure,
  type Patch,
  type Pose,
  patchOf,
  type Ring,
  type Surface,
  turn,
} from '../../art/build/figure.ts';
import { folds, gilt, ROUND, timber } from '../../art/paint/inks.ts';
import { paintPng } from '../../art/paint/png.ts';
import * as s from '../../art/paint/shapes.ts';
import { fitted, type Ink, ramp, type Sheet } from '../../art/paint/sheet.ts';
import { clouds, hash } from '../../art/random.ts';

// biome-ignore format: a table
const PATCHES = {
  skull: [0, 0, 96, 32], jaw: [0, 32, 96, 12], ribs: [0, 44, 96, 40], kilt: [0, 84, 64, 44],
  bone: [96, 0, 16, 44], eye: [112, 0, 16, 16], horn: [112, 16, 16, 28], iron: [96, 44, 32, 24],
  boot: [96, 68, 32, 16], shield: [64, 84, 64, 44],
} satisfies Record<string, Patch>;
const area = (name: keyof typeof PATCHES) => s.rect(...PATCHES[name]);

const HOLLOW = 0x1c1014;
const bone: Ink = (x, y) => ramp([0x887850, 0xc8bc98, 0xe8e0c8], clouds(x / 64, y / 64, 5, 5, 2) * 1.3);
const iron: Ink = (x, y) => ramp([0x7c4424, 0x505864, 0x8890a0], clouds(x / 64, y / 64, 7, 7, 9) * 1.25);

function skin(sheet: Sheet): void {
  const both = (shape: s.Shape) => s.mirrored(shape, 48);
  const teeth = (top: number) =>
    s.within(s.repeated(s.rect(0, -99, 1, 198), 3, 198, 47.5), s.rect(37, top, 22, 5));
  sheet
    .draw(s.rect(0, 0, 112, 44), bone)
    .draw(both(s.union(s.oval(6.5, 15, 5, 4.6), s.line(2.5, 14, 10, 11.5, 1.4))), HOLLOW, {
      raise: -3,
      bevel: 2,
    })
    .draw(s.diamond(48, 22.5, 2.6, 3.6), HOLLOW)
    .draw(both(s.oval(15, 26, 4.5, 4)), HOLLOW, { opacity: 0.75, soft: 3 })
    .draw(s.union(teeth(27), teeth(32), s.rect(34, 31, 28, 2)), HOLLOW)
    .draw(area('ribs'), HOLLOW);
  for (const y of [48, 56, 63.5, 71, 78])
    sheet.draw(both(s.curve([2, y, 22, y + 7, 48, y - 2], 2.1)), bone, ROUND);
  sheet
    .draw(s.union(s.line(48, 45, 48, 69, 3.2, 1.8), both(s.rect(45, 44, 3, 40))), bone, ROUND)
    .draw((x, y) => Math.max(area('kilt')(x, y), y - 127 + hash(x >> 2) * 15), folds(0x2c6c74, 7))
    .draw(s.rect(0, 84, 64, 8), 0x483020, ROUND)
    .draw(s.rim(s.rect(28, 84, 8, 8), 2), gilt, ROUND)
    .draw(s.union(s.rect(96, 7, 16, 1), s.rect(96, 37, 16, 1)), 0x807050, { opacity: 0.6 })
    .draw(area('horn'), (_, y) => ramp([0xfff4d8, 0xc0a070, 0x584030], (y - 16) / 28))
    .draw(area('iron'), iron)
    .draw(s.rect(96, 62, 32, 6), gilt, ROUND)
    .draw(area('boot'), timber(0x684830))
    .draw(area('shield'), (x) => timber(Math.floor((x - 64) / 12.8) % 2 ? 0xb0a078 : 0x801c18))
    .draw(s.union(s.rect(64, 84, 64, 17), s.rect(64, 114, 64, 9)), iron, ROUND)
    .draw(s.rect(64, 123, 64, 5), timber(0x684830))
    .relief(0.1)
    .draw(area('eye'), 0xff5820);
}

// biome-ignore format: a row for each part
const SHAPES = {
  hips: [[0.2, 0.03, 0.03], [0.08, 0.035, 0.035], [0.07, 0.16, 0.11], [-0.06, 0.13, 0.1]],
  kilt: [[0.06, 0.175, 0.125], [-0.04, 0.2, 0.15], [-0.4, 0.27, 0.23]],
  chest: [[0.44, 0.04, 0.04], [0.39, 0.2, 0.1], [0.24, 0.21, 0.15, 0.02], [0.06, 0.15, 0.11, 0.01], [0.05, 0.02, 0.02]],
  neck: [[0.1, 0.03, 0.03], [0, 0.035, 0.035]],
  head: [[0.26, 0.11, 0.12], [0.18, 0.138, 0.145], [0.09, 0.13, 0.14, 0.005], [0.02, 0.085, 0.105, 0.035]],
  jaw: [[0, 0.088, 0.1, 0.07], [-0.05, 0.08, 0.095, 0.075], [-0.07, 0.03, 0.04, 0.1]],
  helmet: [[0.17, 0.004, 0.004], [0.11, 0.09, 0.1], [0.04, 0.145, 0.155], [0, 0.155, 0.165]],
  horn: [[0.27, 0.002, 0.002, 0.13], [0.2, 0.025, 0.025, 0.04], [0.1, 0.04, 0.04], [0, 0.045, 0.045]],
  eye: [[0.026, 0.002, 0.002], [0, 0.028, 0.02], [-0.026, 0.002, 0.002]],
  pauldron: [[0.1, 0.01, 0.01], [0.06, 0.09, 0.09], [-0.06, 0.115, 0.115]],
  hand: [[0.02, 0.02, 0.02], [-0.03, 0.05, 0.06], [-0.09, 0.03, 0.045]],
  foot: [[0.16, 0.065, 0.065], [0.03, 0.05, 0.06], [-0.01, 0.06, 0.12, 0.06], [-0.06, 0.065, 0.14, 0.07]],
  shield: [[0.1, 0.002, 0.002], [0.085, 0.055, 0.055], [0.05, 0.08, 0.08], [0.012, 0.26, 0.26], [-0.012, 0.3, 0.3], [-0.025, 0.002, 0.002]],
} satisfies Record<string, Ring[]>;

// biome-ignore format: a row of rings
const longBone = (length: number): Ring[] =>
  [[0.03, 0.02, 0.02], [-0.02, 0.055, 0.055], [-0.09, 0.032, 0.032], [0.08 - length, 0.03, 0.03], [-length, 0.052, 0.052]];

function build(figure: Figure): void {
  const lit = figure.material('skeleton', { thin: true });
  const glow = figure.material('eyes', { glows: true });
  const on = (name: keyof typeof PATCHES, sides = 5, material = lit): Surface => [
    patchOf(128, PATCHES[name]),
    material,
    sides,
  ];

  const hips = figure.part('hips', undefined, [0, 0.94, 0], SHAPES.hips, on('bone', 6));
  figure.part('kilt', hips, [0, 0, 0], SHAPES.kilt, on('kilt', 8));
  const chest = figure.part('chest', hips, [0, 0.12, 0], SHAPES.chest, on('ribs', 8));
  figure.part('neck', chest, [0, 0.42, -0.01], SHAPES.neck, on('bone'));
  const head = figure.part('head', chest, [0, 0.5, -0.03], SHAPES.head, on('skull', 10));
  figure.part('jaw', head, [0, 0.025, 0.035], SHAPES.jaw, on('jaw', 10));
  figure.part('head helmet', head, [0, 0.2, 0], SHAPES.helmet, on('iron', 8));
  for (const [side, name] of [
    [-1, 'L'],
    [1, 'R'],
  ] as const) {
    figure
      .part(`horn${name}`, head, [side * 0.11, 0.26, 0], SHAPES.horn, on('horn'))
      .setRotation(turn([75, side * 90]));
    figure.part(`eye${name}`, head, [side * 0.055, 0.145, -0.125], SHAPES.eye, on('eye', 4, glow));
    const arm = figure.part(`arm${name}`, chest, [side * 0.25, 0.36, 0], longBone(0.3), on('bone'));
    figure
      .part(`pauldron${name}`, chest, [side * 0.24, 0.39, 0], SHAPES.pauldron, on('iron', 6))
      .setRotation(turn([0, 0, side * -28]));
    const forearm = figure.part(`forearm${name}`, arm, [0, -0.31, 0], longBone(0.27), on('bone'));
    const hand = figure.part(`hand${name}`, forearm, [0, -0.29, 0], SHAPES.hand, on('bone'));
    if (side < 0)
      figure.part('shield', hand, [0, -0.1, 0], SHAPES.shield, on('shield', 10)).setRotation(turn([180]));
    const thigh = figure.part(`thigh${name}`, hips, [side * 0.11, -0.04, 0], longBone(0.42), on('bone'));
    const shin = figure.part(`shin${name}`, thigh, [0, -0.43, 0], longBone(0.38), on('bone'));
    figure.part(`foot${name}`, shin, [0, -0.41, 0], SHAPES.foot, on('boot', 6));
  }
}

// biome-ignore format: a pose reads best on few lines
const READY: Pose = {
  hips: [0, -10, 0, 0, -0.05], chest: [-10, 4], head: [8, 6], jaw: [-4],
  armR: [12, -8, 8], forearmR: [78], handR: [-18], armL: [22, 0, -10], forearmL: [72, -6],
  thighL: [26, 0, -7], shinL: [-30], footL: [4], thighR: [2, 0, 8], shinR: [-28], footR: [24],
};

/** `pace` is 0 for a stroll with the arms hanging, and 1 for a charge. */
// biome-ignore format: as above
const stride = (pace: number) => (wave: number, late: number): Pose => {
  const [swing, lift] = [24 + 14 * pace, 42 + 36 * pace];
  return {
    hips: [0, wave * -7, late * 3, 0, -0.02 - Math.abs(wave) * (0.05 + 0.04 * pace)],
    chest: [-8 - 10 * pace, wave * 13, late * -4], head: [4 + 14 * pace, wave * -6, late * 5], jaw: [-8 - pace * 14 + late * 8],
    armR: [22 * pace - wave * 16, -6 * pace, 8], forearmR: [28 + 58 * pace], handR: [-20],
    armL: [32 * pace + wave * 8, 0, -12], forearmL: [30 + 42 * pace, 50 - 62 * pace],
    thighL: [10 + wave * swing], shinL: [-12 - Math.max(0, -late) * lift],
    thighR: [10 - wave * swing], shinR: [-12 - Math.max(0, late) * lift],
  };
};

// biome-ignore format: as above
function animate(figure: Figure): void {
  figure.cycle('idle', 2.2, (wave, late) => ({ ...READY, chest: [-10 + wave * 2, 4], head: [6, late * 24, wave * 5], jaw: [-8 + wave * 6] }));
  figure.cycle('walk', 1.25, stride(0));
  figure.cycle('run', 0.66, stride(1));

  const roar = { ...READY, chest: [12], head: [14], jaw: [-36], armR: [30, -50, 55], armL: [30, 50, -55] };
  figure.poses('notice', [[0, READY], [0.15, roar], [0.32, { ...roar, head: [10, 0, 12] }], [0.5, { ...roar, head: [12, 0, -10] }], [0.7, READY]]);

  const raised = { ...READY, chest: [4, -14], head: [-4, 22], jaw: [-28], armR: [92, -12], forearmR: [62], handR: [-40], armL: [30, 40, -30] };
  const lunge = { ...READY, hips: [0, 12, 0, 0, -0.16, -0.22], thighR: [52], shinR: [-52], footR: [0], thighL: [-14], shinL: [-34], footL: [30], armL: [-10, 30, -30] };
  const struck = { ...lunge, chest: [-26, 20], head: [22, -28], jaw: [-24], armR: [80, -14], forearmR: [10], handR: [-52] };
  figure.poses('attack', [
    [0, READY], [0.26, raised], [0.48, { ...raised, chest: [9, -20], armR: [104, -12], forearmR: [72] }],
    [0.6, struck], [0.68, { ...struck, chest: [-36, 30], armR: [52, 4] }], [0.9, { ...struck, chest: [-32, 26], armR: [48, 4] }], [1.25, READY],
  ]);

  const reeling = { ...READY, chest: [22, -14, 8], head: [24, 0, 16], jaw: [-34], armR: [10, -40, 52], armL: [10, 50, -48], thighL: [38], shinL: [-24] };
  figure.poses('flinch', [[0, READY], [0.08, { ...reeling, hips: [6, 0, 0, 0, -0.03, 0.2] }], [0.24, { ...reeling, chest: [10], hips: [4, 0, 0, 0, -0.08, 0.42] }], [0.45, { ...READY, hips: [0, -10, 0, 0, -0.05, 0.5] }]]);
  figure.poses('wince', [[0, { head: [34, 30, 14], jaw: [-36] }], [0.25, { head: [8] }]]);

  // The knees go, the rest falls back, and the skull rolls away.
  const kneeling = { ...reeling, hips: [8, 0, 0, 0, -0.46, 0.15], chest: [-14, 0, 12], head: [10, 30, 20, 0.05, 0.3, 0.1], thighL: [48, 0, -16], shinL: [-130], thighR: [40, 0, 16], shinR: [-124] };
  const heap = { hips: [84, 0, 0, 0, -0.8, 0.3], chest: [4, 0, 10], jaw: [-30], armR: [-4, 0, 66], forearmR: [0, 0, 40], handR: [0, 80], armL: [-4, 0, -48], handL: [84], thighL: [16, 0, -24], shinL: [-20, 0, 30], thighR: [42, 0, 14], shinR: [-76] };
  figure.poses('die', [
    [0, READY], [0.1, { ...reeling, head: [30, 10, 10, 0, 0.14, 0.06] }], [0.36, kneeling],
    [0.62, { ...heap, head: [-30, 30, 30, 0.25, 0.15, -0.1] }], [0.72, { ...heap, hips: [78, 0, 0, 0, -0.75, 0.3], head: [-60, 10, 50, 0.4, 0.1, -0.08] }],
    [0.95, { ...heap, head: [-80, 0, 20, 0.6, -0.05, 0.08] }],
  ]);
}

export function skeletonModel(): Promise<Uint8Array> {
  const figure = new Figure('skeleton', paintPng(fitted([128, 128], skin, 96)));
  build(figure);
  animate(figure);
  return figure.write();
}
