/** What stands and grows in the court. Each is a list of levels of detail, finest first. */
import type { Vec3 } from 'enfilade';
import { box, type Face, lathe, painted, panel, placed } from './shapes.ts';

export const COLUMN_HEIGHT = 4.05;

const ROOT: Vec3 = [0.02, 0.08, 0.015];
const LEAF: Vec3 = [0.16, 0.36, 0.05];

const column = (slices: number): Face[] => [
  ...box('ivory', [-0.42, 0, -0.42], [0.42, 0.22, 0.42], 1),
  ...lathe(
    'fluting',
    slices,
    [
      [0.34, 0.22],
      [0.33, 1.9],
      [0.27, 3.65],
    ],
    4,
    2,
  ),
  ...lathe('ivory', slices, [
    [0.27, 3.65],
    [0.42, 3.87],
  ]),
  ...box('ivory', [-0.44, 3.87, -0.44], [0.44, COLUMN_HEIGHT, 0.44], 1, 'webns'),
];

const cypress = (slices: number): Face[] => [
  ...lathe('oak', 4, [
    [0.1, 0],
    [0.08, 0.5],
  ]),
  ...painted(
    lathe(
      'hedge',
      slices,
      [
        [0, 0.35],
        [0.5, 0.8],
        [0.62, 1.9],
        [0.42, 3.6],
        [0, 5.4],
      ],
      3,
    ),
    [0.5, 0.6, 0.55],
    [1, 1, 0.8],
    4,
  ),
];

/** Leaves that lean out from one root. */
const blades = (count: number, height: number, lean: number, width: number): Face[] =>
  Array.from({ length: count }, (_, blade) => {
    const corners: Vec3[] = [
      [-width, 0, 0.01],
      [width, 0, 0.01],
      [0, height * (1 - (blade % 3) * 0.16), lean],
    ];
    return placed([{ material: 'paint', corners }], [0, 0, 0], blade * 137.5);
  }).flat();

function tulip(petal: Vec3): Face[][] {
  const shade = petal.map((value) => value * 0.3) as Vec3;
  const head = (slices: number, profile: [number, number][]) =>
    placed(painted(lathe('paint', slices, profile), shade, petal, 0.08), [0, 0.42, 0]);
  const stem = painted(blades(1, 0.5, 0, 0.02), ROOT, LEAF, 0.4);
  return [
    [
      ...stem,
      ...painted(placed(blades(2, 0.32, 0.14, 0.035), [0, 0, 0], 70), ROOT, LEAF, 0.3),
      ...head(4, [
        [0, 0],
        [0.06, 0.04],
        [0.04, 0.13],
      ]),
    ],
    [
      ...stem,
      ...head(3, [
        [0, 0],
        [0.075, 0.13],
      ]),
    ],
  ];
}

const crossed = (material: string, half: number, height: number): Face[] =>
  [0, 90].flatMap((degrees) => {
    const corners: Vec3[] = [
      [-half, 0, 0],
      [half, 0, 0],
      [half, height, 0],
      [-half, height, 0],
    ];
    return placed([panel(material, corners)], [0, 0, 0], degrees);
  });

const urn = (slices: number): Face[] => [
  ...lathe('marble', slices, [
    [0.24, 0],
    [0.1, 0.2],
    [0.34, 0.45],
    [0.3, 0.7],
    [0.4, 0.8],
    [0, 0.75],
  ]),
  ...placed(crossed('{fern', 0.55, 0.95), [0, 0.7, 0]),
];

/** The game flaps its wings by scaling it. */
const BUTTERFLY: Face[] = painted(
  [-1, 1].map((side) => ({
    material: 'paint',
    corners: [
      [0, 0, 0.03],
      [side * 0.09, 0.05, 0.06],
      [side * 0.11, 0.06, -0.07],
      [0, 0, -0.03],
    ],
  })),
  [0.3, 0.3, 0.3],
  [1, 1, 1],
  0.04,
);

export const PROTOTYPES = {
  column: [column(10), column(5)],
  cypress: [cypress(8), cypress(5)],
  urn: [urn(8), urn(4)],
  butterfly: [BUTTERFLY],
  grass: [painted(blades(4, 0.36, 0.13, 0.028), ROOT, [0.3, 0.46, 0.08], 0.36)],
  'tulip-red': tulip([0.85, 0.03, 0.04]),
  'tulip-gold': tulip([0.95, 0.6, 0.04]),
  'tulip-white': tulip([0.9, 0.85, 0.8]),
  'tulip-plum': tulip([0.36, 0.08, 0.62]),
};

export type PrototypeName = keyof typeof PROTOTYPES;
