/** What the dungeon's tiles are built from, beside the house's own furniture. */
import type { Vec3 } from 'enfilade/pack';
import { type Room, type Side, WALL } from '../../art/build/house.ts';
import { EMBER, lantern } from '../../art/build/lamps.ts';
import type { Spot } from '../../art/build/spot.ts';
import type { TextureName } from '../../art/paint/catalogue.ts';
import { TILE } from '../maze.ts';

export const HALF = TILE / 2;
const [WIDTH, HEIGHT, JAMB] = [2, 2.75, 0.375];
/** Half the width of a passage. */
export const AISLE = 1.625;

/** Half of a stone archway, in the middle of a wall. The tile that is joined there brings the other half. */
export function archway(room: Room, side: Side): void {
  const wall = room.cut(side, 0, WIDTH + 2 * JAMB, [0, HEIGHT + JAMB]);
  const { structure } = wall;
  const depth: [number, number] = [-WALL, 0.125];
  structure.box(WIDTH + 2 * JAMB, [HEIGHT, HEIGHT + JAMB], depth, 'stone');
  for (const hand of [-1, 1]) {
    const edge = (hand * WIDTH) / 2;
    structure.box([edge, edge + hand * JAMB], [0, HEIGHT], depth, 'stone');
    const shoulder = [HEIGHT - 0.875, HEIGHT - 0.3125, HEIGHT].map((y, i): [number, number] => [
      edge - hand * [0, 0.25, 0.75][i],
      y,
    ]);
    for (const i of [0, 1]) wall.slab([[edge, HEIGHT], shoulder[i], shoulder[i + 1]], depth, 'stone');
  }
  structure.entity('func_socket', { name: side }).box(WIDTH, [0, HEIGHT], [-WALL, -WALL / 2], 'brick');
}

/** Solid rock, from floor to ceiling, which narrows a tile to a passage. */
export function mass(room: Room, x: [number, number], z: [number, number], stuff: TextureName): void {
  room.middle.structure.box(x, [0, room.height], z, { sides: stuff });
}

export function pier(spot: Spot, height: number, side = 0.625): void {
  const square = (half: number, y: number) =>
    [-half, half].flatMap((x) => [-half, half].map((z): Vec3 => [x, y, z]));
  spot.box(side + 0.25, [0, 0.375], side + 0.25, 'stone').box(side, [0.375, height - 0.625], side, 'stone');
  spot.hull([...square(side / 2, height - 0.625), ...square(side, height)], 'stone');
}

export function brazier(spot: Spot, reach = 6): void {
  spot.turned(
    [
      [0.25, 0],
      [0.08, 0.625],
      [0.44, 0.94],
    ],
    { all: 'iron', top: 'flames' },
  );
  spot.star(2, 1.5, [0.5, 2], 'halo');
  spot.up(1.5).light(EMBER, 1.3, reach);
  spot.up(1.25).point('env_fire');
  spot.up(1).point('brazier');
  spot.up(1).point('ambient_sound', { sound: 'fire', range: 10, volume: 0.5 });
}

/** A lantern on a chain. `spot` is on the ceiling. */
export function hanging(spot: Spot, drop: number, strength = 1.1, reach = 6): void {
  spot.airy.box(0.03, [0.6 - drop, 0], 0.03, { sides: 'iron' });
  lantern(spot.up(-drop), strength, reach);
}

/** Lies along the spot's Z. Returns a spot on its lid. */
export function tomb(spot: Spot): Spot {
  const lid = (inset: number, y: number) =>
    [-1, 1].flatMap((x) => [-1, 1].map((z): Vec3 => [x * (0.5 - inset), y, z * (1.0625 - inset)]));
  spot.box(0.875, [0, 0.7], 2, 'stone').hull([...lid(0, 0.7), ...lid(0.125, 0.875)], 'marble');
  return spot.up(0.875);
}

/** Where the game may leave the key or other loot. */
export const niche = (spot: Spot): void => spot.point('niche');
