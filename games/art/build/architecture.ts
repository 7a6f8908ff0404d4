/** Stairs, galleries, columns, beams and vaults. */
import type { Vec3 } from 'enfilade/pack';
import type { TextureName } from '../paint/catalogue.ts';
import { type Room, WALL } from './house.ts';
import type { Spot } from './spot.ts';

const RISER = 0.25;

export function column(spot: Spot, height: number, radius = 0.25): void {
  const block = radius * 2.75;
  spot.box(block, [0, 0.3125], block, 'marble').turned(
    [
      [radius, 0.3125],
      [radius, height - 0.375],
    ],
    'fluting',
  );
  const square = (half: number, y: number) =>
    [-half, half].flatMap((x) => [-half, half].map((z): Vec3 => [x, y, z]));
  spot.hull([...square(radius, height - 0.375), ...square(block / 2 + 0.03, height)], 'brass');
}

export function pilaster(wall: Spot, height: number): void {
  wall.box(0.625, [0, 1], [0, 0.19], 'marble').box(0.5, [1, height - 0.31], [0, 0.125], 'fluting');
  wall.moulding(
    0.625,
    [
      [height - 0.31, 0],
      [height - 0.31, 0.125],
      [height, 0.31],
      [height, 0],
    ],
    'brass',
  );
}

export function newel(spot: Spot): Spot {
  return spot
    .box(0.22, [0, 1.16], 0.22, { sides: 'architrave' })
    .box(0.28, [1.16, 1.25], 0.28, 'mahogany')
    .up(1.25);
}

/** Runs along the spot's X for `length`, climbing by `rise`. */
function balustrade(spot: Spot, length: number, rise = 0): void {
  const band = (low: number, high: number): [number, number][] => [
    [0, low],
    [0, high],
    [length, rise + high],
    [length, rise + low],
  ];
  spot.airy.slab(band(0, 1), 1 / 64, { front: '{balusters', back: '{balusters', shear: rise / length });
  spot.slab(band(0.94, 1.03), 0.125, 'mahogany').slab(band(0, 1.6), 0.125, { tool: 'clip' });
}

/** Climbs away from the spot, along its −Z. */
export function stairs(
  spot: Spot,
  width: number,
  rise: number,
  run: number,
  stuff: 'oak' | 'stone',
  rails: number[] = [],
): void {
  const count = rise / RISER;
  const carpet = stuff === 'stone' ? 0 : 0.75;
  for (let step = 0; step < count; step++) {
    const tread = spot.at(-carpet, (-step * run) / count).up(step * RISER);
    const depth: [number, number] = [-run / count, 0];
    const flank = stuff === 'stone' ? stuff : 'riser_oak';
    tread.box([carpet - width / 2, carpet + width / 2], [0, RISER], depth, { top: stuff, front: flank });
    if (carpet)
      tread.box([0, 1.5], [0, RISER + 0.016], [depth[0], 0.016], { top: 'runner', front: 'riser_carpet' });
  }
  for (const side of [-1, 1]) {
    const string = spot.at((side * width) / 2, 0, 90);
    string.slab(
      [
        [0, 0],
        [0, 0.3],
        [run, rise + 0.3],
        [run, 0],
      ],
      0.16,
      { all: stuff === 'stone' ? stuff : 'panel_oak', top: stuff },
    );
    if (!rails.includes(side)) continue;
    balustrade(string.up(0.25), run, rise);
    newel(string.at(run, 0).up(rise + 0.1));
  }
  spot.at(0, -run).box(width, [0, rise], [0, 0.06], { back: stuff === 'stone' ? stuff : 'panel_oak' });
}

/** A floor in the air, whose top is at the spot. */
function balcony(spot: Spot, width: [number, number], depth: [number, number]): void {
  spot.box(width, [-0.5, 0], depth, { top: 'parquet', bottom: 'coffer_white', sides: 'cornice_white' });
}

/** Beams under the ceiling, running north to south. */
export function beams(room: Room, places: number[], stuff: TextureName = 'mahogany'): void {
  const { height, z } = room;
  for (const x of places) room.at(x, 0).box(0.25, [height - 0.28, height], [z[0] + WALL, z[1] - WALL], stuff);
}

/** Turns the top of a room into a barrel vault along its length, in `bays` with ribs between them. */
export function vault(room: Room, spring: number, stuff: TextureName, bays: number): void {
  const [across, down] = [room.x, room.z].map(([from, to]) => to - from - 2 * WALL);
  const spot = room.middle.at(0, 0, across > down ? 0 : 90);
  const [length, half] = [Math.max(across, down), Math.min(across, down) / 2];
  const ribs = Array.from({ length: bays - 1 }, (_, rib) => spot.at(((rib + 1) / bays - 0.5) * length, 0));
  for (const side of [-1, 1]) {
    const arc = (step: number, inset: number): [number, number] => {
      const angle = (step * Math.PI) / 8;
      return [
        spring + (room.height - spring - inset) * Math.sin(angle),
        side * (half - inset) * Math.cos(angle),
      ];
    };
    for (const step of [0, 1, 2, 3]) {
      const [from, to] = [arc(step, 0), arc(step + 1, 0)];
      spot.moulding(length, [[room.height, side * half], from, to], stuff);
      for (const rib of ribs) rib.moulding(0.31, [from, to, arc(step, 0.25), arc(step + 1, 0.25)], 'stone');
    }
    for (const rib of ribs) rib.box(0.31, [0, spring], [side * half, side * (half - 0.25)], 'stone');
  }
}

export function fountain(spot: Spot, radius = 1.25, spout = true): void {
  spot.turned(
    [
      [radius, 0],
      [radius, 0.4],
    ],
    { sides: 'marble', top: 'water' },
  );
  const edge = radius * 0.414;
  for (let eighth = 0; eighth < 8; eighth++)
    spot.at(0, 0, eighth * 45).box(edge * 2 + 0.1, [0, 0.56], [radius - 0.1, radius + 0.12], 'marble');
  if (!spout) return;
  spot
    .turned(
      [
        [0.25, 0.4],
        [0.11, 1.1],
        [0.6, 1.38],
      ],
      { all: 'marble', top: 'water' },
    )
    .turned(
      [
        [0.08, 1.38],
        [0.16, 1.75],
        [0.03, 2.05],
      ],
      'marble',
    );
}

/**
 * The staircase of a hall twelve metres wide: one flight from `foot`, up to a gallery along the north
 * wall, with arms that come `arms` metres forward along each side.
 */
export function grandStair(hall: Room, rise: number, arms: number): void {
  const north = hall.wall('north', (hall.x[0] + hall.x[1]) / 2);
  const [half, landing, run] = [5.75, 2.75, 6.1875];
  const edge = half - 2.25;
  const above = north.up(rise);
  stairs(north.at(0, landing + run), 3, rise, run, 'oak', [-1, 1]);
  balcony(above, [-half, half], [0, landing]);
  for (const side of [-1, 1]) {
    balcony(above, [side * edge, side * half], [landing, landing + arms]);
    balustrade(above.at(side * 1.5, landing - 0.06, side > 0 ? 0 : 180), edge - 1.5);
    balustrade(above.at(side * (edge + 0.06), landing, -90), arms);
    balustrade(above.at(side * edge, landing + arms - 0.06, side > 0 ? 0 : 180), half - edge);
    for (const z of [landing - 0.06, landing + arms - 0.06]) newel(above.at(side * (edge + 0.06), z));
    for (const share of [0, 0.5, 1])
      column(north.at(side * (edge + 0.375), landing - 0.375 + arms * share), rise - 0.5);
  }
}
