/** Sources of light: each is something to look at, a baked light, and a halo. */
import type { Vec3 } from 'enfilade/pack';
import { type Room, type Side, WALL } from './house.ts';
import type { Spot } from './spot.ts';

export const CANDLE: Vec3 = [1, 0.78, 0.5];
export const EMBER: Vec3 = [1, 0.55, 0.24];
export const MOON: Vec3 = [0.45, 0.62, 1];

/** Cards that cross at `spot`, and add their light to whatever is behind them. */
const halo = (spot: Spot, size: number, cards = 1) =>
  spot.at(0, 0, cards > 1 ? 30 : 0).star(cards, size, [-size / 2, size / 2], 'halo');

export function candelabra(place: Spot, strength = 1, reach = 4): void {
  const spot = place.wired('flame');
  spot.star(2, 0.625, [0, 0.625], '{candelabra');
  spot.up(0.75).light(CANDLE, strength, reach);
  halo(spot.up(0.5), 0.9, 2);
}

/** A candelabra on a stand. */
export function torchere(spot: Spot, strength = 1.1, reach = 4.5): void {
  spot.turned(
    [
      [0.22, 0],
      [0.05, 0.2],
      [0.04, 1.15],
      [0.16, 1.25],
    ],
    'brass',
  );
  candelabra(spot.up(1.25), strength, reach);
}

export function sconce(place: Spot, strength = 1, reach = 4): void {
  const wall = place.wired('flame');
  wall.at(0, 0.09).card(0.75, [1.75, 2.5], '{sconce');
  wall.at(0, 0.55).up(2.3).light(CANDLE, strength, reach);
  halo(wall.at(0, 0.19).up(2.3), 1.1);
}

/** `place` is on the ceiling. */
export function chandelier(place: Spot, size = 1.6, strength = 1.25, reach = 7.5): void {
  const spot = place.wired('flame');
  spot.star(3, size, [-size, 0], '{chandelier');
  spot.up(-size * 1.05).light(CANDLE, strength, reach);
  halo(spot.up(-size * 0.62), size * 1.2, 3);
}

export function lamp(place: Spot, strength = 1.1, reach = 4): void {
  const spot = place.wired('bulb');
  spot.airy
    .turned(
      [
        [0.1, 0],
        [0.02, 0.32],
      ],
      'brass',
    )
    .turned(
      [
        [0.2, 0.32],
        [0.1, 0.54],
      ],
      'lampshade',
    );
  // Well forward, so that it reaches the front of whatever the lamp stands on.
  spot.at(0, 0.6).up(0.7).light(CANDLE, strength, reach);
  halo(spot.up(0.45), 0.9, 2);
}

/** A four-sided lantern, `size` metres tall, with no light of its own. */
export function lanternCase(spot: Spot, size: number, metal: 'iron' | 'brass'): void {
  const square = (half: number, y: number) =>
    [-half, half].flatMap((x) => [-half, half].map((z): Vec3 => [x * size, y * size, z * size]));
  spot.airy.hull([...square(0.19, 0), ...square(0.3, 0.7)], { sides: 'lantern', bottom: metal });
  spot.airy.hull([...square(0.38, 0.7), [0, size, 0]], metal);
}

export function lantern(place: Spot, strength = 1, reach = 5): void {
  const spot = place.wired('flame');
  lanternCase(spot, 0.625, 'iron');
  spot.up(0.25).light(CANDLE, strength, reach);
  halo(spot.up(0.25), 1.3, 2);
}

export function fireplace(wall: Spot, stuff: 'marble' | 'stone' | 'mahogany' = 'marble'): void {
  for (const side of [-1, 1]) {
    wall.box([side * 0.56, side * 0.94], [0, 1.06], [0, 0.375], {
      all: stuff,
      front: stuff === 'marble' ? 'fluting' : stuff,
    });
  }
  wall.box(1.875, [1.06, 1.34], [0, 0.375], stuff).box(2.19, [1.34, 1.44], [0, 0.5], stuff);
  wall.airy.box(1.125, [0, 1.06], [0.125, 0.19], { front: '{hearth' });
  wall.box(1.125, [0, 1.06], [0, 0.0625], { front: 'flames' }).box(2.19, [0, 0.047], [0, 0.875], 'iron');
  wall.at(0, 1.5).up(0.9).light(EMBER, 1.1, 5.5);
  const hearth = wall.at(0, 0.9).up(0.7);
  hearth.point('env_fire');
  hearth.point('ambient_sound', { sound: 'fire', range: 8, volume: 0.5 });
}

export interface Casement {
  sill?: number;
  height?: number;
  curtain?: 'curtain_red' | 'curtain_blue';
  stained?: boolean;
  /** Whether the moon shines in, and lays the panes on the floor. */
  moon?: boolean;
}

export function window(
  room: Room,
  side: Side,
  along: number,
  { sill = 1, height = 2.5, curtain, stained, moon }: Casement = {},
): void {
  const [width, top] = [height / 2, sill + height];
  const wall = room.cut(side, along, width + 0.25, [sill - 0.125, top + 0.125]);
  const frame = stained ? 'stone' : 'ivory';
  const { structure } = wall;
  if (stained) structure.box(width, [sill, top], [-WALL, -0.22], { front: 'stone' });
  structure.box(width, [sill, top], [-WALL, -0.1875], { front: stained ? 'window_stained' : 'window_night' });
  structure
    .box(width + 0.25, [sill - 0.125, sill], [-WALL, 0.094], frame)
    .box(width + 0.25, [top, top + 0.125], [-WALL, 0.031], frame);
  for (const hand of [-1, 1]) {
    const edge = (hand * width) / 2;
    structure.box([edge, edge + hand * 0.125], [sill, top], [-WALL, 0.031], frame);
    if (!curtain) continue;
    const [outer, tie] = [edge + hand * 0.44, sill + 0.25];
    wall.airy.slab(
      [
        [outer, top],
        [edge - hand * 0.31, top],
        [edge + hand * 0.19, tie],
        [outer, tie],
      ],
      [0, 0.16],
      curtain,
    );
    wall.airy.slab(
      [
        [outer, tie],
        [edge + hand * 0.19, tie],
        [edge + hand * 0.06, sill - 1],
        [outer, sill - 1],
      ],
      [0, 0.16],
      curtain,
    );
  }
  if (curtain) wall.airy.box(width + 1, [top - 0.125, top + 0.22], [0, 0.22], { all: curtain });
  wall
    .at(0, 1)
    .up(sill + height * 0.4)
    .light(stained ? [0.75, 0.6, 1] : MOON, 0.8, 2 + height);
  if (!moon) return;
  const [near, far, lean] = [sill * 0.9, top * 0.9, width * 0.3];
  const patch = [near, far].flatMap((z) => [-0.5, 0.5].map((x) => [x * width, z]));
  wall.airy.hull(
    patch.flatMap(([x, z]) => [0.047, 0.0625].map((y): Vec3 => [x, y, z])),
    { top: 'moon_patch' },
  );
  for (const x of [-lean, lean]) {
    wall.at(x, 0, -90).airy.slab(
      [
        [0, top],
        [0, sill],
        [near, 0.1],
        [far, 0.1],
      ],
      1 / 64,
      { front: 'moonbeam', back: 'moonbeam', shear: -top / far },
    );
  }
}
