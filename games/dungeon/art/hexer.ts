/** The hexer: a hooded figure in a bird's mask, who throws green fire from a staff. */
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
import { fitted, ramp, type Sheet } from '../../art/paint/sheet.ts';
import { hash } from '../../art/random.ts';

// biome-ignore format: a table
const PATCHES = {
  hood: [0, 0, 96, 48], robe: [0, 48, 64, 56], cape: [0, 104, 64, 24], chest: [64, 48, 32, 32], sleeve: [64, 80, 32, 48],
  beak: [96, 0, 16, 32], fire: [112, 0, 16, 16], hand: [112, 16, 16, 16], staff: [96, 32, 16, 96], gold: [112, 32, 16, 16],
} satisfies Record<string, Patch>;
const area = (name: keyof typeof PATCHES) => s.rect(...PATCHES[name]);

const VIOLET = 0x6040b8;
const WINE = 0x40246c;

function skin(sheet: Sheet): void {
  const opening = s.lancet(32, 19, 32, 28);
  const ragged =
    (name: 'robe' | 'cape', hem: number): s.Shape =>
    (x, y) =>
      Math.max(area(name)(x, y), y - hem + Math.abs((x % 8) - 4) * 1.3 + hash(x >> 3) * 2);
  sheet
    .draw(s.union(area('hood'), area('chest'), area('sleeve')), folds(VIOLET, 6))
    .draw(s.grow(opening, 1.6), gilt, ROUND)
    .draw(opening, 0x0c0814)
    .draw(s.oval(48, 36, 11.5, 9.5), 0xece4cc, ROUND)
    .draw(s.mirrored(s.oval(6, 33, 4.4, 3.8), 48), 0x0c0814)
    .draw(ragged('robe', 105), folds(VIOLET, 9))
    .draw(s.rect(27, 48, 10, 48), WINE)
    .draw(s.union(s.mirrored(s.rect(4.5, 48, 1.5, 46), 32), s.rect(0, 92, 64, 3)), gilt)
    .draw(s.within(s.repeated(s.diamond(0, 0, 2.4, 3.6), 64, 11, 32, 60), s.rect(27, 54, 10, 36)), 0x80f090)
    .draw(s.rect(0, 48, 64, 4), 0xc8a868, ROUND)
    .draw(ragged('cape', 129), folds(WINE, 8))
    .draw(s.rect(0, 117, 64, 2.5), gilt)
    .draw(s.oval(32, 113, 2.6, 4), 0x80f090, ROUND)
    .draw(s.rect(64, 120, 32, 4), gilt)
    .draw(s.rect(64, 124, 32, 4), 0x140c20)
    .draw(area('beak'), (_, y) => ramp([0x786040, 0xe0d0a8, 0xf4ecd4], y / 24))
    .draw(area('hand'), (x) => (x % 3 < 1 ? 0x708068 : 0xb8c8a8))
    .draw(area('staff'), timber(0x7c5838))
    .draw(area('gold'), gilt)
    .relief(0.1)
    .draw(area('fire'), (_, y) => ramp([0xf0ffd0, 0x70ff60], y / 12));
}

// biome-ignore format: a row for each part
const SHAPES = {
  hips: [[0.06, 0.15, 0.12], [-0.1, 0.19, 0.15]],
  robe: [[0.04, 0.165, 0.135], [-0.2, 0.23, 0.2], [-0.6, 0.29, 0.27], [-0.95, 0.39, 0.38, -0.04]],
  chest: [[0.42, 0.08, 0.08], [0.32, 0.2, 0.14], [0, 0.155, 0.125]],
  cape: [[0.47, 0.09, 0.09], [0.39, 0.27, 0.17], [0.14, 0.34, 0.22]],
  head: [[0.52, 0.003, 0.003, -0.17], [0.38, 0.07, 0.08, -0.04], [0.26, 0.145, 0.15, 0.01], [0.12, 0.17, 0.165], [0, 0.14, 0.14]],
  beak: [[0.27, 0.002, 0.002, 0.09], [0.14, 0.032, 0.035, 0.02], [0, 0.06, 0.055]],
  eye: [[0.024, 0.002, 0.002], [0, 0.028, 0.02], [-0.024, 0.002, 0.002]],
  arm: [[0.04, 0.04, 0.04], [-0.04, 0.07, 0.07], [-0.32, 0.07, 0.07]],
  forearm: [[0.04, 0.06, 0.06], [-0.25, 0.1, 0.135, -0.04], [-0.24, 0.01, 0.01]],
  hand: [[0.03, 0.025, 0.025], [-0.05, 0.05, 0.04], [-0.15, 0.03, 0.01]],
  staff: [[0.66, 0.045, 0.045], [0.56, 0.025, 0.025], [-0.95, 0.02, 0.02]],
  prong: [[0.28, 0.002, 0.002, -0.03], [0.14, 0.02, 0.02, 0.1], [0, 0.025, 0.025]],
  orb: [[0.1, 0.002, 0.002], [0.04, 0.07, 0.07], [-0.04, 0.07, 0.07], [-0.1, 0.002, 0.002]],
} satisfies Record<string, Ring[]>;

function build(figure: Figure): void {
  const lit = figure.material('hexer', { thin: true });
  const glow = figure.material('fire', { glows: true });
  const on = (name: keyof typeof PATCHES, sides = 6): Surface => [
    patchOf(128, PATCHES[name]),
    name === 'fire' ? glow : lit,
    sides,
  ];

  const hips = figure.part('hips', undefined, [0, 0.97, 0], SHAPES.hips, on('chest'));
  figure.part('robe', hips, [0, 0, 0], SHAPES.robe, on('robe', 10));
  const chest = figure.part('chest', hips, [0, 0.02, 0], SHAPES.chest, on('chest', 8));
  figure.part('cape', chest, [0, 0, 0], SHAPES.cape, on('cape', 10));
  const head = figure.part('head', chest, [0, 0.42, -0.04], SHAPES.head, on('hood', 10));
  figure.part('head beak', head, [0, 0.1, -0.13], SHAPES.beak, on('beak')).setRotation(turn([-98]));
  for (const [side, name] of [
    [-1, 'L'],
    [1, 'R'],
  ] as const) {
    figure.part(`eye${name}`, head, [side * 0.064, 0.165, -0.152], SHAPES.eye, on('fire', 4));
    const arm = figure.part(`arm${name}`, chest, [side * 0.22, 0.32, 0], SHAPES.arm, on('chest'));
    const forearm = figure.part(`forearm${name}`, arm, [0, -0.29, 0], SHAPES.forearm, on('sleeve'));
    const hand = figure.part(`hand${name}`, forearm, [0, -0.27, 0], SHAPES.hand, on('hand', 4));
    if (side < 0) continue;
    const staff = figure
      .part('staff', hand, [0, -0.06, 0], SHAPES.staff, on('staff', 4))
      .setRotation(turn([-90]));
    for (const yaw of [60, 180, 300])
      figure
        .part(`prong ${yaw}`, staff, [0, 0.62, 0], SHAPES.prong, on('gold', 3))
        .setRotation(turn([0, yaw]));
    figure.part('orb', staff, [0, 0.78, 0], SHAPES.orb, on('fire'));
  }
}

// biome-ignore format: a pose reads best on few lines
const READY: Pose = { hips: [0], robe: [0], chest: [-12], head: [8], armR: [20, -26, 10], forearmR: [76], armL: [12, 10, -16], forearmL: [64], handL: [-30] };

// biome-ignore format: as above
const glide = (pace: number) => (wave: number, late: number): Pose => ({
  ...READY,
  hips: [0, wave * 6, late * 3, 0, -Math.abs(wave) * 0.04], robe: [-4 - 8 * pace + Math.abs(wave) * 5, wave * -16, late * -7],
  chest: [-14 - 10 * pace, wave * -9], head: [8 + 12 * pace, wave * 4], armR: [26 + wave * 14, -22, 10], forearmR: [72 - wave * 6], armL: [10 - wave * 18, 10, -16],
});

// biome-ignore format: as above
function animate(figure: Figure): void {
  figure.cycle('idle', 2.6, (wave, late) => ({ ...READY, robe: [0, wave * 4], chest: [-12 + wave * 2], head: [6, late * 26, wave * 8], handL: [-30 + late * 20] }));
  figure.cycle('walk', 1.4, glide(0));
  figure.cycle('run', 0.8, glide(1));

  const pointing = { ...READY, chest: [-4, -18], head: [2, 18, 14], armL: [92, 14], forearmL: [4], handL: [0] };
  figure.poses('notice', [[0, READY], [0.16, pointing], [0.5, { ...pointing, head: [2, 18, -12] }], [0.7, READY]]);

  const raised = { ...READY, hips: [0, 0, 0, 0, 0.08], chest: [10, -14], head: [10, 12], armR: [112, -34], forearmR: [22], handR: [-48], armL: [105, 55], forearmL: [36], handL: [20] };
  const thrown = { ...READY, hips: [0, 14, 0, 0, -0.05, -0.12], robe: [-10, -20], chest: [-24, 14], head: [22, -26], armR: [84, -14], forearmR: [12], handR: [-42], armL: [-34, 0, -40], forearmL: [20] };
  figure.poses('attack', [[0, READY], [0.3, raised], [0.76, { ...raised, robe: [4, 24], chest: [16, -24], armR: [126, -34] }], [0.9, thrown], [1.15, { ...thrown, chest: [-28, 16] }], [1.5, READY]]);

  const reeling = { ...READY, robe: [12], chest: [20, 16, -8], head: [24, 0, -16], armR: [20, -50, 30], armL: [50, 50, -30] };
  figure.poses('flinch', [[0, READY], [0.08, { ...reeling, hips: [4, 0, 0, 0, 0, 0.25] }], [0.26, { ...reeling, chest: [-30], head: [-10], hips: [0, 0, 0, 0, -0.04, 0.6] }], [0.5, { ...READY, hips: [0, 0, 0, 0, 0, 0.7] }]]);
  figure.poses('wince', [[0, { head: [30, -30, -14] }], [0.25, { head: [8] }]]);

  const fallen = { hips: [86, -20, 0, 0, -0.78, 0.35], robe: [2], chest: [2, 0, -8], head: [-4, 40], armR: [-4, 0, 70], forearmR: [0], handR: [0, 90], armL: [-4, 0, -110], forearmL: [0, 0, -30] };
  figure.poses('die', [
    [0, READY], [0.14, { ...reeling, hips: [6, 0, 0, 0, 0.06, 0.1], armL: [130, 30] }], [0.42, { ...reeling, hips: [30, -14, 0, 0, -0.16, 0.25], armL: [140, 50] }],
    [0.68, fallen], [0.78, { ...fallen, hips: [80, -20, 0, 0, -0.72, 0.35], head: [-24, 20] }], [0.95, fallen],
  ]);
}

export function hexerModel(): Promise<Uint8Array> {
  const figure = new Figure('hexer', paintPng(fitted([128, 128], skin, 96)));
  build(figure);
  animate(figure);
  return figure.write();
}
