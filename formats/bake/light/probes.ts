/** The light at points in open space, on each side of a small object there. Moving things are lit from these. */
import { along, dot, meanOf, minus } from '../../geometry/vector.ts';
import type { Level, Room, Vec3 } from '../../pack/index.ts';
import { KEY_LIGHT, PROBE_SIDES, PROBE_WORDS, UNITS_PER_METRE } from '../../pack/layout.ts';
import type { Shared, Work } from '../work.ts';
import type { Lighting } from './index.ts';
import { type Colorer, LampColors } from './lamp-colors.ts';
import { LightSum } from './sum.ts';
import type { Surroundings } from './surroundings.ts';
import { applyTone, type Tone } from './tone.ts';
import { NEUTRAL } from './vertex-colors.ts';

/** In metres, unless a room would then have more probes than its share. Each moving thing reads them all. */
const SPACING = 2;
const LEVEL_PROBES = 512;
const ROOM_PROBES = 96;
const ROOMS_PER_JOB = 8;
/** A point that sees this much of surfaces' undrawn sides is inside a wall, or outside the level. */
const MOST_UNDRAWN = 0.2;
/** In metres: a small object's size, over which a shadow's edge is blurred. */
const SHADOW_SPREAD: Vec3[] = [
  [0, 0, 0],
  [0.06, 0.1, 0.03],
  [-0.06, 0.1, -0.03],
];

type Space = Pick<Room, 'min' | 'max' | 'planes'>;

interface Probe {
  point: Vec3;
  /** The light on the whole object and then on each side, as stored sums. */
  stored: number[];
  starts: number[];
}

/** Looks around a point, and readies the direct light for it. */
export function standInSpace(lighting: Lighting, point: Vec3): Surroundings {
  const around = lighting.survey([point], undefined, lighting.quality.rays.probe);
  const origins = SHADOW_SPREAD.slice(0, lighting.quality.shadowRays).map((offset) =>
    along(point, offset, 1),
  );
  lighting.direct.standAt(point, origins);
  return around;
}

/** Whether a game could put an object there. */
export const isOpen = ({ buried, undrawn }: Surroundings): boolean => !buried && undrawn <= MOST_UNDRAWN;

/** The light on one side of a small object, or on all of it, at the point of the last `standInSpace`. */
export function lightInSpace(lighting: Lighting, point: Vec3, around: Surroundings, side?: Vec3): LightSum {
  const sum = new LightSum(lighting.lamps.length);
  lighting.direct.addRound(sum, point, side, lighting.addIndirect(sum, around, side));
  // Quake's ambient light leans no way, and a figure that has no other would be a flat shape.
  if (side && lighting.tone.model === 'quake') sum.addSum(sum, dot(side, KEY_LIGHT) / 2);
  return sum;
}

/** Colors in which `NEUTRAL` is a shade of 1. */
export const shadeColorer =
  (tone: Tone): Colorer =>
  (light) => {
    applyTone(tone, light);
    for (let channel = 0; channel < 3; channel++) light[channel] = Math.min(255, light[channel] * NEUTRAL);
  };

/** The middles of a grid's cells, within the room's planes. */
function gridIn({ min, max, planes = [] }: Space, finest: number, most: number): Vec3[] {
  const size = minus(max, min);
  const countsAt = (spacing: number) => size.map((span) => Math.max(1, Math.round(span / spacing)));
  let spacing = finest;
  while (countsAt(spacing).reduce((product, count) => product * count) > most) spacing *= 1.1;
  const [across, up, deep] = countsAt(spacing);
  return Array.from({ length: across * up * deep }, (_, cell): Vec3 => {
    const [x, y, z] = [cell % across, Math.floor(cell / across) % up, Math.floor(cell / (across * up))];
    return [
      min[0] + (size[0] * (x + 0.5)) / across,
      min[1] + (size[1] * (y + 0.5)) / up,
      min[2] + (size[2] * (z + 0.5)) / deep,
    ];
  }).filter((point) => planes.every((plane) => dot(plane, point) <= plane[3]));
}

/** The probes of each room: at least one, and at most `most`. */
export function probeRooms(lighting: Lighting, { rooms, most }: { rooms: Space[]; most: number }): Probe[][] {
  function measure(point: Vec3, around: Surroundings): Probe {
    const stored: number[] = [];
    const starts = [undefined, ...PROBE_SIDES].map((side) =>
      lightInSpace(lighting, point, around, side).store(stored),
    );
    return { point, stored, starts };
  }
  function ifOpen(point: Vec3): Probe[] {
    const around = standInSpace(lighting, point);
    return isOpen(around) ? [measure(point, around)] : [];
  }
  return rooms.map((room) => {
    const probes = gridIn(room, SPACING, most).flatMap(ifOpen);
    if (probes.length > 0) return probes;
    const middle = meanOf([room.min, room.max]);
    const point =
      gridIn(room, SPACING / 4, most).find((each) => isOpen(standInSpace(lighting, each))) ?? middle;
    return [measure(point, standInSpace(lighting, point))];
  });
}

export async function placeProbes(
  rooms: Space[],
  lighting: Shared<Lighting>,
  work: Work,
): Promise<Pick<Level, 'probes' | 'probeOffsets' | 'probeSides' | 'probeLampColors'>> {
  const most = Math.max(ROOM_PROBES, LEVEL_PROBES / rooms.length);
  const items = Array.from({ length: Math.ceil(rooms.length / ROOMS_PER_JOB) }, (_, job) => ({
    rooms: rooms.slice(job * ROOMS_PER_JOB, (job + 1) * ROOMS_PER_JOB),
    most,
  }));
  const found = (await work.map(probeRooms, lighting, items)).flat();

  const { lamps, tone } = lighting.get();
  const colorer = shadeColorer(tone);
  // Only the sides follow the lamps. The color of the whole is for readers that know nothing of either.
  const [wholeColors, sideColors] = [new LampColors(lamps), new LampColors(lamps)];
  const sum = new LightSum(lamps.length);
  const words: number[] = [];
  const sides: number[] = [];
  const probeOffsets = new Uint32Array(rooms.length + 1);
  found.forEach((probes, room) => {
    for (const { point, stored, starts } of probes) {
      words.push(...point.map((metres) => Math.round(metres * UNITS_PER_METRE)));
      starts.forEach((start, place) => {
        sum.clear().addStored(stored, start, 1);
        if (place === 0) words.push(wholeColors.colorOf(0, sum, colorer));
        else sides.push(sideColors.colorOf(sides.length, sum, colorer));
      });
    }
    probeOffsets[room + 1] = words.length / PROBE_WORDS;
  });
  return {
    probes: Int32Array.from(words),
    probeOffsets,
    probeSides: Uint32Array.from(sides),
    ...(sideColors.words.length > 0 && { probeLampColors: Uint32Array.from(sideColors.words) }),
  };
}
