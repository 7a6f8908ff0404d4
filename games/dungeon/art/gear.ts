/** Weapons and loot, cut from one skin. A weapon has its grip at the origin and points along −Z. */
import type { Vec3 } from 'enfilade/pack';
import { Figure, patchOf, type Ring, turn } from '../../art/build/figure.ts';
import { gilt, timber } from '../../art/paint/inks.ts';
import { paintPng } from '../../art/paint/png.ts';
import { rect } from '../../art/paint/shapes.ts';
import { colorOf, fitted, type Ink, ramp, type Sheet, shade } from '../../art/paint/sheet.ts';
import { clouds, noise } from '../../art/random.ts';

/** Each is a patch of 16 × 16 texels, four to a row. `x` runs round a part, and `y` down it. */
const STUFFS = {
  steel: (x, y) =>
    shade([0xf4f8ff, 0xb4c0d4, 0x74809c, 0xd8e0f0][(x >> 1) % 4], 0.82 + 0.25 * noise(x / 16, y / 16, 2, 3)),
  iron: (x, y) => ramp([0x7c4830, 0x687080, 0xb0b8c8], clouds(x / 16, y / 16, 2, 2, 3) * 1.25),
  gold: (x, y) => shade(colorOf(gilt, x * 4, y * 4), 1.3),
  wood: (x, y) => colorOf(timber(0xa06c3c), x * 2, y * 2),
  grip: (x, y) => ((y + x / 4) % 3 < 1 ? 0x381818 : 0x883028),
  leather: (x, y) => shade(0x8c6440, (y % 4 < 1 ? 0.6 : 0.9) + 0.2 * noise(x / 16, y / 16, 4)),
  cord: () => 0xe8dcb8,
  feather: (_, y) => (y % 6 < 3 ? 0xe03828 : 0xf0e8d8),
  potion: (x, y) =>
    y < 6 ? 0xb8d8e0 : x % 8 < 1.5 && y < 11 ? 0xffc0b8 : ramp([0xff4040, 0xa01028], (y - 6) / 10),
  oil: (_, y) => (y > 8 && y < 12 ? 0xf8e8b0 : ramp([0xffc040, 0xb06818], y / 16)),
  jade: (x, y) => ramp([0x20a060, 0x60f0a0, 0xd0ffe0], noise(x / 16, y / 16, 4)),
} satisfies Record<string, (x: number, y: number) => Ink>;
type Stuff = keyof typeof STUFFS;

const cornerOf = (stuff: string) => {
  const at = Object.keys(STUFFS).indexOf(stuff);
  return [(at % 4) * 16, (at >> 2) * 16];
};

function skin(sheet: Sheet): void {
  sheet.fill(0);
  for (const [stuff, ink] of Object.entries(STUFFS)) {
    const [left, top] = cornerOf(stuff);
    sheet.draw(rect(left, top, 16, 16), (x, y) => ink(x - left, y - top));
  }
}

type Piece = [name: string, stuff: Stuff, sides: number, rings: Ring[], place?: Vec3, angles?: number[]];

const TIP = 0.001;
const AHEAD = [-90];
// biome-ignore format: a row of rings
const rod = (top: number, bottom: number, radius: number): Ring[] =>
  [[top + TIP, TIP, TIP], [top, radius, radius], [bottom, radius, radius], [bottom - TIP, TIP, TIP]];

// biome-ignore format: a row for each piece
const bolt = (name: string, [x, y, z]: Vec3, angles: number[]): Piece[] => [
  [name, 'wood', 4, rod(0.16, -0.2, 0.009), [x, y, z], angles],
  [`${name} head`, 'steel', 4, [[0.24, TIP, TIP], [0.17, 0.024, 0.012], [0.15, TIP, TIP]], [x, y, z], angles],
  [`${name} flight`, 'feather', 4, [[-0.09, TIP, TIP], [-0.17, 0.028, 0.022], [-0.2, TIP, TIP]], [x, y, z], angles],
];

/** The crossbow's string, from each tip of the bow: this many degrees back from straight across. */
const DRAWN = 42;
const stringAngles = (side: number, back: number) => [0, side * back, side * 90];

// biome-ignore format: a row for each piece
const GEAR: Record<string, Piece[]> = {
  sword: [
    ['grip', 'grip', 6, rod(0.08, -0.1, 0.019), [0, 0, 0], AHEAD],
    ['blade', 'steel', 4, [[0.78, TIP, TIP], [0.67, 0.008, 0.034], [0.09, 0.011, 0.044]], [0, 0, 0], AHEAD],
    ['guard', 'gold', 4, [[0.15, TIP, TIP, 0.04], [0.12, 0.02, 0.024, 0.02], [0.05, 0.016, 0.015], [0, 0.03, 0.034], [-0.05, 0.016, 0.015], [-0.12, 0.02, 0.024, 0.02], [-0.15, TIP, TIP, 0.04]], [0, 0, -0.09]],
    ['pommel', 'gold', 6, [[-0.09, 0.012, 0.012], [-0.12, 0.032, 0.032], [-0.15, TIP, TIP]], [0, 0, 0], AHEAD],
  ],
  gauntlet: [
    ['fist', 'leather', 6, [[0.066, 0.01, 0.01], [0.05, 0.042, 0.05], [-0.04, 0.044, 0.055], [-0.06, 0.01, 0.01]], [0.008, 0.008, 0], AHEAD],
    ['cuff', 'iron', 6, [[0, 0.034, 0.04], [-0.06, 0.036, 0.04], [-0.17, 0.058, 0.06], [-0.171, 0.04, 0.04]], [0.015, 0.03, 0.01], [-125, 18]],
    ['sleeve', 'grip', 6, [[-0.16, 0.046, 0.046], [-0.42, 0.06, 0.06], [-0.421, TIP, TIP]], [0.015, 0.03, 0.01], [-125, 18]],
  ],
  crossbow: [
    ['stock', 'wood', 6, [[0.461, TIP, TIP], [0.46, 0.028, 0.026], [0.05, 0.034, 0.034], [-0.06, 0.026, 0.034, 0.015], [-0.22, 0.034, 0.06, 0.04], [-0.221, TIP, TIP, 0.04]], [0, 0, 0], AHEAD],
    ['bow', 'steel', 4, [[0.28, 0.008, 0.008, -0.1], [0.16, 0.018, 0.012, -0.03], [0, 0.026, 0.016], [-0.16, 0.018, 0.012, -0.03], [-0.28, 0.008, 0.008, -0.1]], [0, 0.025, -0.43], [0, 0, 90]],
    ['band', 'gold', 6, rod(0.45, 0.4, 0.038), [0, 0, 0], AHEAD],
    ['lock', 'gold', 6, rod(0.08, 0.055, 0.037), [0, 0, 0], AHEAD],
    ['trigger', 'iron', 4, [[0, 0.008, 0.012], [-0.1, 0.005, 0.005, -0.06]], [0, -0.02, -0.04]],
    ['stringL', 'cord', 3, rod(0.37, 0, 0.005), [-0.275, 0.036, -0.33], stringAngles(-1, DRAWN)],
    ['stringR', 'cord', 3, rod(0.37, 0, 0.005), [0.275, 0.036, -0.33], stringAngles(1, DRAWN)],
    ...bolt('bolt', [0, 0.048, -0.29], AHEAD),
  ],
  axe: [
    ['haft', 'wood', 5, rod(0.68, -0.16, 0.024), [0, 0, 0], AHEAD],
    ['blade', 'iron', 4, [[0.1, TIP, TIP], [0.02, 0.04, 0.055], [-0.08, 0.022, 0.05], [-0.2, 0.012, 0.15, -0.02]], [0, 0, -0.56]],
    ['edge', 'steel', 4, [[-0.2, 0.012, 0.15, -0.02], [-0.25, 0.006, 0.11, -0.02], [-0.27, TIP, 0.03, -0.02]], [0, 0, -0.56]],
  ],
  bolt: bolt('bolt', [0, 0, 0], AHEAD),
  bolts: [
    ['quiver', 'leather', 6, [[0.26, 0.07, 0.07], [0.02, 0.055, 0.055], [0, TIP, TIP]]],
    ...[0, 120, 240].flatMap((yaw) => bolt(`bolt ${yaw}`, [Math.sin((yaw * Math.PI) / 180) * 0.04, 0.25, Math.cos((yaw * Math.PI) / 180) * 0.04], [190, yaw])),
  ],
  potion: [
    ['flask', 'potion', 8, [[0.3, 0.045, 0.045], [0.28, 0.03, 0.03], [0.21, 0.035, 0.035], [0.16, 0.105, 0.105], [0.07, 0.12, 0.12], [0.005, 0.07, 0.07], [0, TIP, TIP]]],
    ['cork', 'wood', 5, rod(0.35, 0.29, 0.028)],
  ],
  oil: [
    ['jar', 'oil', 8, [[0.3, 0.03, 0.03], [0.25, 0.035, 0.035], [0.2, 0.1, 0.07], [0.005, 0.09, 0.065], [0, TIP, TIP]]],
    ['cap', 'iron', 6, rod(0.33, 0.29, 0.04)],
    ['handle', 'iron', 4, [[0.28, 0.012, 0.012], [0.27, 0.012, 0.012, 0.12], [0.18, 0.012, 0.012, 0.15], [0.1, 0.012, 0.012, 0.08]], [0, 0, 0], [0, 90]],
  ],
  gold: [[0, 0, 0.15], [0.11, 0.06, 0.09], [-0.09, 0.08, 0.05], [0, -0.12, 0.03]].map(([x, z, top], at): Piece => [`coins ${at}`, 'gold', 7, rod(top, 0, 0.06), [x, 0, z], [at * 4, at * 70]]),
  key: [
    ['shank', 'jade', 5, rod(0.28, 0, 0.02)],
    ...[-90, 90].map((yaw): Piece => [`bow ${yaw}`, 'jade', 4, [[0.46, 0.02, 0.02], [0.42, 0.02, 0.024, 0.08], [0.33, 0.02, 0.024, 0.08], [0.27, 0.02, 0.02]], [0, 0, 0], [0, yaw]]),
    ...[0.025, 0.095].map((y): Piece => [`tooth ${y}`, 'jade', 4, rod(0.1, 0, 0.022), [0, y, 0], [0, 0, 90]]),
    ['collar', 'gold', 6, rod(0.27, 0.23, 0.034)],
  ],
};

/** Loot gives its own light, so that it shows in a dark corner. */
const LOOT = ['bolts', 'potion', 'oil', 'gold', 'key'];

function gearModel(name: string): Promise<Uint8Array> {
  const figure = new Figure('gear', paintPng(fitted([64, 64], skin, 96)));
  const material = figure.material('gear', { glows: LOOT.includes(name) });
  const root = figure.empty('origin');
  for (const [piece, stuff, sides, rings, place = [0, 0, 0] as Vec3, angles = []] of GEAR[name])
    figure
      .part(piece, root, place, rings, [patchOf(64, [...cornerOf(stuff), 16, 16]), material, sides])
      .setRotation(turn(angles));
  if (name === 'crossbow') {
    const string = (back: number) => ({ stringL: stringAngles(-1, back), stringR: stringAngles(1, back) });
    figure.poses('reload', [
      [0, string(0)],
      [0.35, string(0)],
      [0.8, string(DRAWN)],
      [1, string(DRAWN)],
    ]);
  }
  return figure.write();
}

export const gearModels = Object.fromEntries(Object.keys(GEAR).map((name) => [name, () => gearModel(name)]));
