/** Three colonnaded courts in a row, and the 20,000 props in them. North is −Z. */
import type { Vec3 } from 'enfilade';
import { dice } from '../../art/random.ts';
import { COLUMN_HEIGHT, type PrototypeName } from './prototypes.ts';
import { box, type Face, lathe, panel, placed } from './shapes.ts';

const PROP_COUNT = 20_000;

/** Nothing rises above the walls, so the gates are the only way that one court sees another. */
const WALL = 6.5;
const WALK = 3.5;
const STEP = 0.15;
const EAVES = STEP + COLUMN_HEIGHT;
const GATE = { half: 1.5, height: 3.6 };
/** From one bed's middle to the next, and from a middle to the outside of its hedge. */
const BED_PITCH = 10;
const BED = 3.5;
const HEDGE = 0.5;

/** `half` reaches to the walls, which are a metre thick. `gates` are the sides that have one, in degrees. */
const COURTS = [
  { name: 'south court', z: 39, half: 14, beds: 2, gates: [0] },
  { name: 'great court', z: 0, half: 24, beds: 4, gates: [0, 180] },
  { name: 'north court', z: -39, half: 14, beds: 2, gates: [180] },
];

const TULIPS: PrototypeName[] = ['tulip-red', 'tulip-gold', 'tulip-plum', 'tulip-white'];

export interface Planting {
  name: PrototypeName;
  position: Vec3;
  /** Degrees. */
  yaw: number;
}

const upright = (left: number, low: number, right: number, high: number, z: number): Vec3[] => [
  [left, low, z],
  [right, low, z],
  [right, high, z],
  [left, high, z],
];

/** The north side of a court: its wall, and the covered walk before it. The four sides meet in mitres. */
function side(half: number, gate: boolean): Face[] {
  const inner = half - WALK;
  const mitred = (material: string, reach: number, low: number, high: number, tile: number): Face => {
    const corners: Vec3[] = [
      [-reach, low, -reach],
      [reach, low, -reach],
      [half, high, -half],
      [-half, high, -half],
    ];
    return { material, corners, uvs: corners.map(([x, , z]) => [x / tile, z / tile]) };
  };
  const ceiling = mitred('coffer_white', inner, EAVES, EAVES, 1.75);
  const wall = (left: number, right: number, low: number) => [
    ...(low < 1 ? box('stone', [left, low, 0], [right, 1.2, -half], 2, 's') : []),
    ...box('plaster', [left, Math.max(low, 1.2), 0], [right, EAVES, -half], 3, 's'),
  ];
  const faces = [
    mitred('chequer', inner, STEP, STEP, 1.75),
    ...box('marble', [-inner, 0, 0], [inner, STEP, -inner], 1, 's'),
    { ...ceiling, corners: ceiling.corners.reverse(), uvs: ceiling.uvs?.reverse() },
    panel('cornice_white', upright(-inner, EAVES, inner, EAVES + 0.7, -inner), Math.round(inner * 1.4)),
    mitred('quarry', inner, EAVES + 0.7, WALL, 1.5),
  ];
  for (let x = 6; x < inner; x += 6) {
    for (const at of [-x, x]) {
      const material = x % 12 ? 'window_stained' : '{banner';
      faces.push(panel(material, upright(at - 0.55, 1.5, at + 0.55, 3.7, 0.06 - half)));
    }
  }
  if (!gate) return [...faces, ...wall(-half, half, STEP)];
  // Half of the passage, seen from inside.
  const passage = box('stone', [GATE.half, GATE.height, -half], [-GATE.half, STEP, -half - 0.5], 2, 'weba');
  for (const face of passage) for (const list of [face.corners, face.uvs]) list?.reverse();
  return [
    ...faces,
    ...wall(-half, -GATE.half, STEP),
    ...wall(-GATE.half, GATE.half, GATE.height),
    ...wall(GATE.half, half, STEP),
    ...passage,
  ];
}

/** A raised bed in a hedge. A tall hedge has a way in on two sides. */
function bed(tall: boolean): Face[] {
  const [inside, height] = [BED - HEDGE, tall ? 2.6 : 0.4];
  const hedge = (left: number, right: number) => box('hedge', [left, 0, -BED], [right, height, -inside], 1.2);
  return [
    ...box('grass', [-inside, 0, -inside], [inside, 0.08, inside], 1.5),
    ...[0, 90, 180, 270].flatMap((degrees) => {
      const open = tall && degrees % 180 === 0;
      return placed(
        open ? [...hedge(-BED, -0.7), ...hedge(0.7, inside)] : hedge(-BED, inside),
        [0, 0, 0],
        degrees,
      );
    }),
  ];
}

const FOUNTAIN = [
  ...lathe(
    'marble',
    8,
    [
      [1.25, 0],
      [1.35, 0.55],
      [1.15, 0.55],
      [1.15, 0.4],
    ],
    6,
  ),
  ...lathe('water', 8, [
    [1.15, 0.4],
    [0.25, 0.4],
  ]),
  ...lathe('marble', 8, [
    [0.25, 0.4],
    [0.12, 1.2],
    [0.65, 1.5],
    [0.1, 1.45],
    [0.16, 1.9],
    [0, 2.3],
  ]),
];

/** The fixed geometry, and where each prop stands. */
export function courtPlan(): { faces: Face[]; plantings: Planting[] } {
  const roll = dice(5);
  const faces: Face[] = [];
  const plantings: Planting[] = [];
  const beds: [x: number, z: number][] = [];
  for (const { z, half, beds: across, gates } of COURTS) {
    const inner = half - WALK;
    faces.push(...box('flagstone', [-inner, -1, z - inner], [inner, 0, z + inner], 2.5, 'a'));
    faces.push(...placed(FOUNTAIN, [0, 0, z]));
    plantings.push({ name: 'butterfly', position: [0.3, 0.55, z + 1.15], yaw: 40 });
    for (const degrees of [0, 90, 180, 270]) {
      faces.push(...placed(side(half, gates.includes(degrees)), [0, 0, z], degrees));
      const stand = (name: PrototypeName, at: Vec3) => {
        const [position] = placed([{ material: '', corners: [at] }], [0, 0, z], degrees)[0].corners;
        plantings.push({ name, position, yaw: 0 });
      };
      // An odd number of bays, so that one is on the axis.
      const [line, bays] = [inner + 0.45, Math.round(inner / 3) * 2 + 1];
      for (let bay = 0; bay < bays; bay++) stand('column', [line * ((2 * bay) / bays - 1), STEP, -line]);
      for (let x = 3; x < inner; x += 6) for (const at of [-x, x]) stand('urn', [at, STEP, 0.6 - half]);
      for (let along = 5; along < inner; along += BED_PITCH) {
        for (const x of along > 5 ? [-2.3, 2.3] : []) stand('cypress', [x, 0, -along + 2.3]);
      }
      stand('cypress', [7.3, 0, -7.3]);
    }
    for (let cell = 0; cell < across ** 2; cell++) {
      const [dx, dz] = [cell % across, Math.floor(cell / across)].map(
        (i) => (i - (across - 1) / 2) * BED_PITCH,
      );
      faces.push(...placed(bed(Math.max(Math.abs(dx), Math.abs(dz)) > BED_PITCH), [dx, 0, z + dz]));
      beds.push([dx, z + dz]);
    }
  }
  for (let plant = 0; plantings.length < PROP_COUNT; plant++) {
    const [x, z] = beds[plant % beds.length];
    const [dx, dz] = [roll(-2.9, 2.9), roll(-2.9, 2.9)];
    // Diamonds of one colour, with grass between them.
    const ring = (Math.abs(dx) + Math.abs(dz)) / 1.5;
    const tulip = TULIPS[((plant % beds.length) + Math.floor(ring)) % TULIPS.length];
    const name = ring % 1 < 0.7 ? tulip : 'grass';
    plantings.push({ name, position: [x + dx, 0.08 - roll(0, 0.08), z + dz], yaw: roll(0, 360) });
  }
  return { faces, plantings };
}

export const courtSettings = {
  about: { name: 'court' },
  spawn: { position: [0, STEP, 51], yaw: 0 },
  rooms: COURTS.map(({ name, z, half }) => ({
    name,
    position: [0, WALL / 2, z],
    size: [half * 2 + 1, WALL + 1, half * 2 + 1],
  })),
  portals: [24.5, -24.5].map((z) => ({
    name: z > 0 ? 'south gate' : 'north gate',
    position: [0, (GATE.height + STEP) / 2, z],
    size: [GATE.half * 2, GATE.height - STEP],
  })),
  exposure: 2.6,
  ambient: [0.6, 0.6, 0.7],
  lightDetail: 1,
  materials: { water: { scroll: [0.03, 0.05] }, window_stained: { unlit: true } },
};
