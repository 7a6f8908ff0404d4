/** The widow's own rooms, behind the jade door, and the chapel where the lamp stands. */
import { beams, vault } from '../../art/build/architecture.ts';
import * as f from '../../art/build/furniture.ts';
import type { Room } from '../../art/build/house.ts';
import {
  candelabra,
  chandelier,
  lamp,
  lanternCase,
  MOON,
  sconce,
  torchere,
  window,
} from '../../art/build/lamps.ts';
import { banner, cobweb, flowers, picture, rug, urn } from '../../art/build/ornaments.ts';
import { haunt, item, note, wallSwitch } from './pieces.ts';

export function gallery(room: Room): void {
  rug(room.at(15, -8, 90), 'runner', 1.5, 17);
  for (const x of [9, 13, 17, 21])
    window(room, 'north', x, { height: 2.25, curtain: 'curtain_blue', moon: true });
  const sitters = ['portrait_lord', 'portrait_lady', 'portrait_officer', 'portrait_widow'] as const;
  for (const [i, x] of [7.75, 13, 18.5, 22.9].entries()) picture(room.wall('south', x), sitters[i], 1, 1.375);
  for (const x of [11, 19]) sconce(room.wall('north', x), 0.9, 5);
  urn(room.at(15, -9.4));
  haunt(room.at(19, -8));
}

export function bedroom(room: Room): void {
  f.bed(room.wall('west', -2), 'curtain_red');
  rug(room.at(10.5, -2), 'rug_red', 3, 4);
  lamp(f.roundTable(room.at(6.8, -3.7), 0.35), 1.1, 5);
  wallSwitch(room, 'north', 8.85);
  const top = f.table(room.wall('east', 0).at(0, 0.35), 1.5, 0.6);
  candelabra(top.at(0.5, 0), 1, 5);
  note(top.at(-0.2, 0), 'diary');
  picture(room.wall('east', 0), 'mirror', 0.875, 1.125);
  f.wardrobe(room.wall('north', 12.5));
  for (const x of [8.25, 11.5])
    window(room, 'south', x, { height: 2.25, curtain: 'curtain_red', moon: true });
  haunt(room.at(10.5, -2));
}

export function bathroom(room: Room): void {
  const tub = room.wall('south', 16);
  tub.moulding(
    1.875,
    [
      [0.1, 0.2],
      [0.1, 0.7],
      [0.66, 0.875],
      [0.66, 0.03],
    ],
    'linen',
  );
  tub.box(1.625, [0.66, 0.675], [0.14, 0.76], 'water').box(1.6, [0, 0.16], [0.2, 0.7], { sides: '{legs' });
  window(room, 'south', 16, { height: 1.75, sill: 1.25, moon: true });
  sconce(room.wall('east', -1.9), 0.9, 5);
  rug(room.at(16, -3.2), 'rug_blue', 1.75, 1.25);
  const stand = f.chest(room.wall('north', 16.2), 1.375);
  flowers(stand.at(-0.4, 0));
  stand.at(0.2, 0).turned(
    [
      [0.1, 0],
      [0.22, 0.14],
    ],
    { sides: 'tile_white', top: 'water' },
  );
  picture(room.wall('north', 16.2), 'mirror', 0.75, 1.25);
  picture(room.wall('west', -2.1), 'mirror', 0.625, 1.25);
}

export function nursery(room: Room): void {
  rug(room.at(21, -2), 'rug_blue', 3, 3);
  const cradle = room
    .at(21, -0.6)
    .box(1.125, [0, 0.4], 0.6, { sides: '{legs' })
    .box(1.125, [0.4, 0.5], 0.6, 'quilt');
  cradle.box(1.19, [0.4, 1], 0.66, { sides: '{balusters', base: 0.1 });
  item(f.roundTable(room.at(22.4, -0.6), 0.3), 'moon_key');
  f.chair(room.at(19.6, -0.5, 110));
  room.at(23, -2.2, -150).card(1.25, [0, 1.25], '{rocking_horse');
  lamp(f.chest(room.wall('east', -3.5)), 1.15, 6);
  wallSwitch(room, 'north', 21.9);
  picture(room.wall('east', -3.5), 'view_ship', 1.125, 1.875);
  for (const [x, z, turn] of [
    [19.4, -1.7, 10],
    [19.7, -1.9, 50],
    [22.9, -1.3, 30],
  ])
    room.at(x, z, turn).box(0.19, [0, 0.19], 0.19, 'quilt');
  const dolls = f.table(room.wall('west', -0.9).at(0, 0.35), 1.25, 0.6).airy;
  dolls.box(1, [0, 0.875], 0.44, { sides: 'brick', front: 'dolls_house' }).moulding(
    1.125,
    [
      [0.875, -0.28],
      [0.875, 0.28],
      [1.19, 0],
    ],
    'slate',
  );
  sconce(room.wall('west', -2.1), 0.7, 4);
  picture(room.wall('south', 19.1), 'portrait_officer', 0.625, 1.75);
  window(room, 'south', 21, { height: 2.25, curtain: 'curtain_blue', moon: true });
}

export function lumberRoom(room: Room): void {
  const { height } = room;
  room.wall('north', 27.5).moulding(
    6.5,
    [
      [1.5, 0],
      [height, 0],
      [height, 2.5],
    ],
    'planks',
  );
  beams(room, [26, 29]);
  for (const [x, z, turn] of [
    [25, -11, 5],
    [26, -10.9, -8],
    [25.1, -4.9, 12],
  ])
    f.crate(room.at(x, z, turn));
  const sheeted = (x: number, z: number, turn: number, tall: number) =>
    room.at(x, z, turn).moulding(
      1.4,
      [
        [0, -0.5],
        [0, 0.55],
        [tall * 0.6, 0.42],
        [tall, -0.15],
        [tall, -0.4],
      ],
      'dust_sheet',
    );
  sheeted(28.2, -10.6, 10, 1);
  sheeted(27.4, -5, 170, 2);
  picture(room.wall('south', 29.6), 'portrait_lady', 1, 0);
  f.trunk(f.trunk(room.at(28.6, -5.9, -100), 1.25).at(0, 0, 20), 0.75);
  f.trunk(room.at(25.4, -9.5, 80));
  room.at(30.1, -8.4, -80).card(0.875, [0, 1.75], '{dummy');
  room.at(28.4, -9.9, -70).card(1.125, [0, 1.125], '{rocking_horse');
  cobweb(room.at(29, -6.5, -45), height - 0.28);
  item(f.barrel(room.at(29.9, -9.3)), 'oil');
  window(room, 'east', -7.75, { height: 1.75, moon: true });
  room.middle.up(2.2).light(MOON, 0.6, 6);
  candelabra(f.crate(room.at(29.9, -6.2, 15)), 1, 5);
  f.chair(room.at(29.4, -10.3, -40));
  picture(room.at(26.2, -9.9, 25), 'portrait_widow', 0.8, 0);
  cobweb(room.wall('east', -11.75).up(-1.6), height);
  cobweb(room.wall('south', 30.75), height);
}

export function chapel(room: Room): void {
  vault(room, 3.75, 'plaster', 4);
  window(room, 'north', 0, { sill: 1.75, height: 4, stained: true });
  for (const z of [-15.3, -18.7])
    for (const side of ['west', 'east'] as const)
      window(room, side, z, { height: 2.25, sill: 1.25, stained: true });
  for (const z of [-13.5, -15, -16.5, -18]) for (const x of [-2.1, 2.1]) f.pew(room.at(x, z, 180), 2);
  rug(room.at(0, -15.75), 'runner', 1.5, 11);
  const sanctuary = room.wall('north', 0).box(7.5, [0, 0.25], [0, 2.5], 'marble').up(0.25);
  sanctuary.box(2, [0, 0.875], [0.75, 1.6], { all: 'wainscot_white', top: 'linen' });
  const beacon = sanctuary.at(0, 1.2).up(0.875).entity('beacon', { name: 'beacon' });
  lanternCase(
    beacon
      .turned(
        [
          [0.3, 0],
          [0.08, 0.16],
          [0.2, 0.25],
        ],
        'brass',
      )
      .up(0.25),
    0.875,
    'brass',
  );
  const glow = sanctuary.at(0, 1.55).up(1.45).entity('beacon_glow');
  for (const z of [0, 0.06]) glow.at(0, z).card(2.5, [-1.25, 1.25], 'halo');
  for (const side of [-1, 1]) {
    torchere(sanctuary.at(side * 2, 2.1), 0.95, 5);
    banner(sanctuary.at(side * 1.9, 0), 2.1);
    flowers(sanctuary.at(side * 0.72, 1.2).up(0.875));
  }
  chandelier(room.at(0, -14).up(room.height), 2.25, 0.7, 7);
}
