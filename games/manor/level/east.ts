/** The east wing, behind the ruby door. Its rooms make a ring, so there is always a way round the widow. */
import { beams, column, fountain, pilaster } from '../../art/build/architecture.ts';
import * as f from '../../art/build/furniture.ts';
import type { Room } from '../../art/build/house.ts';
import {
  candelabra,
  chandelier,
  fireplace,
  lamp,
  lantern,
  MOON,
  sconce,
  torchere,
  window,
} from '../../art/build/lamps.ts';
import { fern, ivy, picture, rug, urn } from '../../art/build/ornaments.ts';
import { haunt, item, note, wallSwitch } from './pieces.ts';

export function drawingRoom(room: Room): void {
  fireplace(room.wall('north', 11.5));
  picture(room.wall('north', 11.5), 'portrait_lady', 1.125, 1.75);
  rug(room.at(11.5, -0.5), 'rug_blue', 3.5, 2.5);
  f.settee(room.at(13, -0.5, -90), 'velvet_green', 1.875);
  f.settee(room.at(9.9, -0.7, 90), 'velvet_green');
  note(f.roundTable(room.at(11.5, 0)), 'doctor');
  chandelier(room.at(10, 1.5).up(room.height), 1.6, 0.8, 6.5);
  for (const x of [8.25, 12]) window(room, 'south', x, { curtain: 'curtain_blue', moon: true });
  picture(room.wall('east', -0.5), 'view_ship', 1.75, 1.75);
  urn(room.at(13.3, 4));
  haunt(room.at(9, 2));
}

export function library(room: Room): void {
  f.shelves(room.wall('north', 16.6), 4, 'books', 7);
  for (const side of ['west', 'east'] as const) {
    f.shelves(room.wall(side, -0.75), 3, 'books', 7);
    f.shelves(room.wall(side, 4), 1, 'books', 7);
  }
  rug(room.at(18, 0), 'rug_red', 4, 3);
  lamp(f.table(room.at(17.5, -0.2), 2, 1, 'baize'), 1.25, 6.5);
  wallSwitch(room, 'west', 3.25);
  f.chair(room.at(17.1, -1));
  f.settee(room.at(15.7, 0.2, 100), 'velvet_red');
  for (const x of [16.5, 20.5]) window(room, 'south', x, { curtain: 'curtain_red', moon: true });
  sconce(room.wall('south', 18.5), 0.8, 5);
  torchere(room.at(21.8, -1.9), 0.9, 5);
  haunt(room.at(20, 2));
}

export function study(room: Room): void {
  rug(room.middle, 'rug_green', 3.5, 3.5);
  const top = f.desk(room.at(26.6, 2, -90));
  lamp(top.at(-0.6, 0), 1.2, 5);
  wallSwitch(room, 'west', 3.15);
  note(top.at(0.2, 0.15), 'confession');
  f.chair(room.at(27.5, 2, -90));
  window(room, 'east', 2, { curtain: 'curtain_red' });
  f.clock(room.wall('north', 27.5));
  picture(room.wall('north', 25.25), 'view_ship', 2);
  f.shelves(room.wall('south', 26), 4, 'books', 5);
  sconce(room.wall('west', 0.3), 0.6, 4.5);
}

export function musicRoom(room: Room): void {
  rug(room.at(11, -8), 'rug_red', 5, 3.5);
  note(f.piano(room.at(12.2, -8.6, -60)), 'song');
  torchere(room.at(10.6, -9.3), 1.15, 6);
  room.at(9.8, -10.1, 15).card(0.94, [0, 1.875], '{harp');
  for (const z of [-9.3, -8.3, -7.3]) f.chair(room.at(7.4, z, 90 + z * 4 + 33));
  for (const x of [8.5, 13.5]) window(room, 'north', x, { curtain: 'curtain_blue', moon: true });
  picture(room.wall('south', 12), 'mirror', 1.25, 1.25);
  for (const x of [10.625, 13.375]) pilaster(room.wall('south', x), 3.75);
  sconce(room.wall('south', 14.6), 0.8, 5);
  picture(room.wall('east', -9), 'portrait_lady', 1.125, 1.375);
  urn(room.at(15.2, -10.2));
  haunt(room.at(11, -5.5));
}

export function conservatory(room: Room): void {
  const pool = room.at(22, -9);
  fountain(pool);
  pool.at(0, 1).up(3.2).light(MOON, 1.4, 8.5);
  item(pool.at(0, 1.25).up(0.7), 'jade_key');
  for (const x of [-2.5, 2.5])
    for (const z of [-2.5, 2.5]) {
      column(pool.at(x, z), room.height - 0.28, 0.19);
      pool.at(x, z, 45).star(2, 1.5, [0, 3.5 + z / 5], '{ivy');
    }
  for (const x of [19.6, 23.8]) ivy(room.wall('north', x), 3.5);
  ivy(room.wall('east', -6.2), 4);
  lantern(f.roundTable(room.at(18.2, -8.3), 0.38), 1.25, 5.5);
  f.chair(room.at(17.9, -9.2, 20));
  const pots = [
    [17, -12],
    [18.4, -12.1],
    [21, -12.1],
    [23, -12],
    [25, -12],
    [25.1, -10],
    [25, -8],
    [25, -4],
    [23.4, -3.9],
    [16.9, -10.2],
  ];
  for (const [i, [x, z]] of pots.entries()) fern(room.at(x, z, i * 20), 1.4 + (i % 3) * 0.35);
  beams(room, [19.5, 22, 24.5], 'ivory');
  candelabra(f.roundTable(room.at(17.2, -4)), 0.8);
  torchere(room.at(24.4, -5.2), 1.1, 6);
  haunt(room.at(20, -5.5));
}
