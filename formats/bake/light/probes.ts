/** The light at points in open space, for whatever is not lit by its own vertices: props and moving things. */
import { along, dot, meanOf, minus } from '../../geometry/vector.ts';
import type { Level, Room, Vec3 } from '../../pack/index.ts';
import { PROBE_WORDS, UNITS_PER_METRE } from '../../pack/layout.ts';
import { NEUTRAL } from '../geometry.ts';
import type { Lighting } from './index.ts';

/** In metres, unless a room would then have more probes than its share. Each moving thing reads them all. */
const SPACING = 2;
const LEVEL_PROBES = 512;
const ROOM_PROBES = 96;
/** A point that sees this much of surfaces' undrawn sides is inside a wall, or outside the level. */
const MOST_UNDRAWN = 0.2;
/** In metres: a small object's size, over which a shadow's edge is blurred. */
const SHADOW_SPREAD: Vec3[] = [
  [0, 0, 0],
  [0.06, 0.1, 0.03],
  [-0.06, 0.1, -0.03],
];

/** The shade of a small object, and whether a game could put one there. */
export function shadeInSpace(lighting: Lighting, point: Vec3): { shade: Vec3; open: boolean } {
  const around = lighting.survey([point], undefined);
  const origins = SHADOW_SPREAD.map((offset) => along(point, offset, 1));
  return {
    shade: lighting.shade(lighting.direct(point, undefined, origins), around, undefined),
    open: !around.buried && around.undrawn <= MOST_UNDRAWN,
  };
}

/** The middles of a grid's cells, within the room's planes. */
function gridIn({ min, max, planes = [] }: Room, finest: number, most: number): Vec3[] {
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

/** Every room gets at least one. */
export function placeProbes(rooms: Room[], lighting: Lighting): Pick<Level, 'probes' | 'probeOffsets'> {
  const most = Math.max(ROOM_PROBES, LEVEL_PROBES / rooms.length);
  const words: number[] = [];
  const probeOffsets = new Uint32Array(rooms.length + 1);
  const measure = (point: Vec3) => ({ point, ...shadeInSpace(lighting, point) });
  rooms.forEach((room, index) => {
    const openAt = (spacing: number) =>
      gridIn(room, spacing, most)
        .map(measure)
        .filter(({ open }) => open);
    let probes = openAt(SPACING);
    if (probes.length === 0) probes = openAt(SPACING / 4).slice(0, 1);
    if (probes.length === 0) probes = [measure(meanOf([room.min, room.max]))];
    for (const { point, shade } of probes) {
      const [red, green, blue] = shade.map((value) => Math.min(255, Math.round(value * NEUTRAL)));
      words.push(
        ...point.map((metres) => Math.round(metres * UNITS_PER_METRE)),
        red | (green << 8) | (blue << 16),
      );
    }
    probeOffsets[index + 1] = words.length / PROBE_WORDS;
  });
  return { probes: Int32Array.from(words), probeOffsets };
}
