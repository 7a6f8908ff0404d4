/** The way in: the forecourt, the rooms by the front door, and the hall. */
import { column, grandStair, newel, pilaster } from '../../art/build/architecture.ts';
import * as f from '../../art/build/furniture.ts';
import type { Room } from '../../art/build/house.ts';
import {
  CANDLE,
  candelabra,
  chandelier,
  fireplace,
  lamp,
  lantern,
  MOON,
  sconce,
  window,
} from '../../art/build/lamps.ts';
import { armour, banner, fern, flowers, hanging, ivy, picture, rug, urn } from '../../art/build/ornaments.ts';
import type { Spot } from '../../art/build/spot.ts';
import { lookingGlass } from './passage.ts';
import { bellBoard, haunt, item, ledger, note, wallSwitch } from './pieces.ts';

function facade(wall: Spot): void {
  const sash = (spot: Spot, x: number, y: number, lit = false) => {
    spot
      .at(x, 0)
      .box(1.375, [y - 0.19, y + 2.31], [0, 0.09], 'marble')
      .box(1.06, [y, y + 2.125], [0, 0.125], { front: lit ? 'window_lit' : 'window_night' });
    if (lit)
      spot
        .at(x, 1)
        .up(y + 1)
        .light(CANDLE, 0.9, 4);
  };
  wall
    .box(2, [3, 8], [0, 0.25], 'stone')
    .box(12, [4, 4.25], [0, 0.375], 'marble')
    .box(12, [8, 8.375], [0, 0.5], 'marble');
  wall.moulding(
    12,
    [
      [8.375, 0],
      [8.375, 0.45],
      [10.5, 0],
    ],
    'slate',
  );
  wall.slab(
    [
      [-3, 8.375],
      [3, 8.375],
      [0, 11],
    ],
    [0, 0.56],
    'stone',
  );
  wall.at(0, 0.25).box(1.375, [4.9, 7.65], [0, 0.06], { front: 'window_stained' });
  for (const side of [-1, 1]) {
    wall.box([side, side * 6], [0, 8], [0, 0.25], 'stone');
    for (const y of [1.125, 5.125])
      for (const x of [2.9, 4.8]) sash(wall.at(0, 0.25), side * x, y, side > 0 && y < 2);
    const tower = wall.at(side * 7.75, 0);
    tower.box(3.5, [0, 9.5], [0, 2], 'stone').box(3.875, [9.5, 9.875], [0, 2.19], 'marble');
    tower.hull(
      [
        [-1.9, 9.875, 0],
        [1.9, 9.875, 0],
        [-1.9, 9.875, 2.15],
        [1.9, 9.875, 2.15],
        [0, 13.5, 0.5],
      ],
      'slate',
    );
    for (const y of [1.125, 5.5]) sash(tower.at(0, 2), 0, y, side < 0 && y > 2);
    ivy(tower.at(side * 0.9, 2.06), side < 0 ? 4.5 : 7, 2.25);
    wall.at(side * 4.6, 0).box(0.75, [8.375, 11.5], [0, 0.4], 'brick');
    column(wall.at(side * 1.6, 1.9), 3.125, 0.19);
  }
  ivy(wall.at(-3.9, 0.375), 6, 3.5);
  wall.box(4, [3.125, 3.5], [0, 2.31], 'marble').slab(
    [
      [-2.1, 3.5],
      [2.1, 3.5],
      [0, 4.5],
    ],
    [0, 2.375],
    { all: 'marble', top: 'slate' },
  );
  chandelier(wall.at(0, 1.3).up(3.125), 0.8, 1.3, 6);
}

export function forecourt(room: Room): void {
  facade(room.wall('north', 0));
  room.at(0, 17).box(2.5, [0, 1 / 32], 15.5, 'flagstone');
  room.at(5.5, 17).box(8.5, [0, 1 / 32], 1.5, 'flagstone');
  room.wall('west', 18).box(13.5, [0, 2.75], [0, 0.75], 'hedge');
  const east = room.wall('east', 17);
  east.box(1.75, [2.75, 3.5], [0, 0.25], 'brick').box(15.5, [3.5, 3.625], [0, 0.375], 'marble');
  for (const x of [-1.4, 1.4]) sconce(east.at(x, 0.25), 1.1, 5);
  for (const side of [-1, 1]) {
    east.box([side * 0.875, side * 7.75], [0, 3.5], [0, 0.25], 'brick');
    for (const along of [2.4, 6]) east.at(side * along, 0).box(0.625, [0, 3.5], [0, 0.44], 'stone');
    ivy(east.at(side * 4.2, 0.16), 3.5, 3);
    fern(east.at(side * 1.45, 0.75));
    room.wall('south', side * 5.75).box(8, [0, 2.75], [0, 0.75], 'hedge');
    const pier = room.at(side * 1.75, 24.2).box(0.75, [0, 2.75], 0.75, 'stone');
    lantern(pier.up(2.75), 1, 5);
    for (const z of [13.5, 19.5]) room.at(side * 2.1, z).box(0.75, [0, 0.625], 3, 'hedge');
    room
      .at(side * 6.5, 20.5 - side * 1.2 - (side < 0 ? 5 : -2))
      .star(2, 7, [0, 7.5], '{tree')
      .box(0.4, [0, 2], 0.4, { tool: 'clip' });
    lantern(
      room
        .at(side * 2.1, 15.6)
        .turned(
          [
            [0.14, 0],
            [0.05, 0.5],
            [0.05, 1.75],
          ],
          'iron',
        )
        .up(1.75),
      1,
      4.5,
    );
    room
      .at(side * 6, 18)
      .up(8)
      .light(MOON, 0.75, 19);
  }
  room.wall('south', 0).at(0, 0.5).card(2.75, [0, 2.5], '{railing').box(2.75, [0, 3], 0.1, { tool: 'clip' });
  room.at(0, 22.5, 180).up(0.78).point('info_player_start');
}

export function vestibule(room: Room): void {
  rug(room.middle, 'rug_red', 2.5, 2.5);
  chandelier(room.middle.up(room.height), 1, 1, 5);
  const top = f.table(room.wall('north', -1.9).at(0, 0.3), 1.375, 0.5);
  item(top.at(0.35, 0), 'torch');
  note(top.at(-0.3, 0), 'instructions');
  picture(room.wall('north', -1.9), 'mirror', 0.75, 1.375);
  fern(room.at(2.1, 5.8));
  sconce(room.wall('west', 5.7), 0.9, 3.5);
}

export function lodge(room: Room): void {
  fireplace(room.wall('east', 7), 'stone');
  picture(room.wall('east', 7), 'view_valley', 1.25, 1.75);
  rug(room.at(6.5, 7), 'rug_green', 2.25, 2);
  f.settee(room.at(7.2, 8.1, 145), 'velvet_green');
  ledger(room.at(5.5, 5.6));
  sconce(room.wall('north', 5.5), 0.9, 4);
  bellBoard(room.wall('north', 7.2));
  picture(room.wall('south', 6.6), 'view_ship', 1.375);
  note(f.roundTable(room.at(5.4, 8.3, 180), 0.38), 'porter');
  room.at(7.5, 6.05).point('porter');
  room.at(6, 7, -90).point('refuge');
}

export function cloakroom(room: Room): void {
  f.wardrobe(room.wall('north', -6.9));
  lookingGlass(room.wall('north', -5), 'cloakroom');
  room.at(-5.4, 8.1).point('reflection');
  hanging(room.wall('east', 8.25), '{coats', 0.875, 0.9);
  hanging(room.wall('south', -7.1), '{antlers', 1, 1.875);
  rug(room.at(-5.5, 7.1), 'rug_green', 2.25, 1.5);
  lamp(f.chest(room.wall('south', -7.1)), 1.1, 5);
  wallSwitch(room, 'east', 5.85);
  window(room, 'south', -5.5, { height: 1.75 });
  f.trunk(room.at(-4.1, 8.35, 175), 0.875);
}

export function hall(room: Room): void {
  grandStair(room, 4.5, 6);
  chandelier(room.at(0, 0.5).up(room.height), 3.25, 1.25, 11);
  rug(room.at(0, 2), 'rug_blue', 4, 4);
  note(room.at(-1.5, -0.64).up(0.75), 'lord', true);
  for (const side of [-1, 1]) {
    const wall = side < 0 ? 'west' : 'east';
    window(room, 'north', side * 2.5, { sill: 5.375, height: 2.75, stained: true });
    pilaster(room.wall('south', side * 1.6), 3.5);
    candelabra(newel(room.at(side * 1.5, -0.75)), 0.9, 4);
    window(room, 'south', side * 3.75, { sill: 5.25, curtain: 'curtain_red' });
    picture(room.wall('south', side * 3.75), side < 0 ? 'portrait_lord' : 'portrait_officer', 1.25, 1.375);
    armour(room.wall(wall, -0.25));
    sconce(room.wall(wall, 3.75), 0.8, 4);
    picture(room.wall(wall, 2), side < 0 ? 'view_ship' : 'view_valley', 3.25, 5);
    sconce(room.wall(wall, -5.75).up(4.5), 0.9, 4.5);
    urn(room.at(side * 5.2, -9.2));
    sconce(room.wall(wall, -6.5), 0.85, 5);
    sconce(room.wall('north', side * 1.4).up(4.25), 0.7, 3.5);
    banner(room.wall('north', side * 4.6), 5.9);
  }
  f.clock(room.wall('east', -4.25));
  const chest = f.chest(room.wall('north', 0));
  lamp(chest.at(-0.3, 0), 0.9, 6);
  flowers(chest.at(0.3, 0));
  picture(room.wall('north', 0), 'portrait_widow', 1, 1.75);
  haunt(room.at(0, 2));
}
