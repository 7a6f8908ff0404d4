/** The west wing and the cellars, which are open from the start. */
import { beams, column, fountain, stairs, vault } from '../../art/build/architecture.ts';
import * as f from '../../art/build/furniture.ts';
import type { Room } from '../../art/build/house.ts';
import {
  CANDLE,
  candelabra,
  EMBER,
  fireplace,
  lamp,
  lantern,
  sconce,
  torchere,
  window,
} from '../../art/build/lamps.ts';
import { cobweb, fern, flowers, hanging, picture, rug } from '../../art/build/ornaments.ts';
import { bellBoard, haunt, item, note, wallSwitch } from './pieces.ts';

export function dining(room: Room): void {
  const top = f.table(room.at(-10.5, 0.5), 3.75, 1.125, 'linen');
  rug(top, 'laid_table', 3.5, 1);
  flowers(top);
  for (const x of [-1, 1]) candelabra(top.at(x, 0), 0.85, 5);
  for (const x of [-11.6, -10.5, -9.4]) f.chair(room.at(x, -0.35));
  for (const x of [-11.6, -9.4]) f.chair(room.at(x, 1.35, x < -10 ? 180 : 150));
  f.shelves(room.wall('north', -8), 2, 'crockery');
  picture(room.wall('north', -10.5), 'view_valley', 2.25, 1.75);
  picture(room.wall('west', -0.25), 'portrait_lord', 1.125);
  for (const x of [-12.5, -8.75]) window(room, 'south', x, { curtain: 'curtain_red', moon: true });
  haunt(room.at(-10.5, 3));
}

export function morning(room: Room): void {
  rug(room.at(-18.5, 1), 'rug_green', 3.5, 3);
  fireplace(room.wall('north', -18.5));
  picture(room.wall('north', -18.5), 'mirror', 1, 1.625);
  f.settee(room.at(-20.3, -0.1, 110), 'velvet_red');
  f.settee(room.at(-16.6, -0.1, -110), 'velvet_red');
  fern(room.at(-21.1, 4.1));
  flowers(f.roundTable(room.at(-18.5, 0.8)));
  sconce(room.wall('west', 1), 1);
  sconce(room.wall('east', 0.4), 0.8, 4.5);
  window(room, 'south', -18.5, { curtain: 'curtain_blue', moon: true });
}

export function passage(room: Room): void {
  beams(room, [-20, -18, -16, -14, -12, -10, -8]);
  for (const x of [-9, -19]) sconce(room.wall('south', x), 0.95, 4.5);
  sconce(room.wall('north', -14.4), 0.8, 4);
  bellBoard(room.wall('north', -8.6));
  hanging(room.wall('south', -10.8), '{coats', 1.5, 0.7);
  window(room, 'west', -3.5, { height: 1.5 });
  f.crate(f.crate(room.at(-15.5, -2.7), 0.75).at(0, 0, 20), 0.5);
  picture(room.wall('north', -16), 'view_valley', 1, 1.5);
  cobweb(room.wall('north', -21.75), room.height);
  haunt(room.at(-18, -3.6));
}

export function kitchen(room: Room): void {
  const hearth = room.wall('north', -10.5);
  hearth
    .box(2.25, [0, 1.06], [0, 0.75], { all: 'iron', front: 'range' })
    .at(-0.6, 0.4)
    .turned(
      [
        [0.2, 1.06],
        [0.24, 1.38],
      ],
      'brass',
    );
  for (const side of [-1, 1]) hearth.box([side * 1.125, side * 1.5], [0, 2], [0, 0.875], 'brick');
  hearth.moulding(
    3,
    [
      [2, 0],
      [2, 0.875],
      [2.4, 0.875],
      [room.height, 0.3],
      [room.height, 0],
    ],
    'brick',
  );
  hearth.at(0, 1.3).up(0.7).light(EMBER, 1.4, 5.5);
  hearth.at(0, 1.3).up(0.7).point('env_fire');
  const top = f.table(room.at(-10.5, -8.4), 2.75, 1.125, 'oak');
  candelabra(top.at(-0.7, 0), 0.9, 5);
  note(top.at(0.5, 0.25), 'cook');
  f.shelves(room.wall('east', -8.5), 4, 'crockery');
  for (const x of [-13.5, -7.5]) window(room, 'north', x, { height: 1.75, sill: 1.25, moon: true });
  beams(room, [-12.5, -8.5]);
  f.barrel(room.at(-7, -5.9));
  bellBoard(room.wall('south', -13.4));
  sconce(room.wall('south', -9.3), 0.7, 4.5);
  room.at(-10.5, -8.4).card(2, [2.25, 3], '{pans');
  for (const x of [-11.4, -9.6]) room.at(x, -8.4).airy.box(0.03, [2.97, room.height], 0.03, 'iron');
  haunt(room.at(-13, -8));
}

export function pantry(room: Room): void {
  f.shelves(room.wall('west', -7), 3, 'crockery');
  f.shelves(room.wall('south', -17), 2, 'bottles', 3);
  candelabra(f.barrel(room.at(-17, -8.3)), 1.1, 5);
  room.at(-17.4, -6.9, 70).card(1.375, [room.height - 1.1, room.height], '{hams');
}

export function scullery(room: Room): void {
  const sink = room.wall('north', -17);
  sink
    .box(1.75, [0, 0.6], [0, 0.55], 'brick')
    .box(1.875, [0.6, 0.875], [0, 0.66], 'linen')
    .box(1.6, [0.875, 0.89], [0.1, 0.56], 'water');
  window(room, 'north', -17, { height: 1.5, sill: 1.19 });
  room.at(-18.2, -10.5).turned(
    [
      [0.4, 0],
      [0.5, 0.75],
    ],
    { sides: 'staves', top: 'water' },
  );
  cobweb(room.wall('north', -18.75), room.height);
  room.at(-18.3, -11.7, 70).card(1, [0, 1.375], '{mangle');
  room.at(-17.75, -11, 90).card(3.5, [1.875, 3], '{washing');
  room.wall('south', -17).at(0, 0.09).card(2, [1.4, 2.15], '{pans');
  candelabra(f.barrel(room.at(-15.75, -12.25)), 1.1, 5);
}

export function cellarStair(room: Room): void {
  const landing = room.wall('south', -20.5);
  landing.box(2.5, [0, 3.5], [0, 1.75], 'stone');
  stairs(landing.at(0, 6.75), 2.5, 3.5, 5, 'stone');
  for (const z of [-8.5, -10.5, -12.5]) {
    // Timbers that step down with the stair.
    const frame = room.at(-20.5, z);
    const top = 6.2 + (z + 8.5) * 0.7;
    frame.box(2.5, [top - 0.25, top], 0.25, 'oak');
    for (const side of [-1, 1]) frame.box([side * 1.125, side * 1.25], [0, top - 0.25], 0.25, 'oak');
    cobweb(frame.at(-1.125, -0.1, 45), top - 0.25);
  }
  sconce(room.wall('west', -7.5).up(3), 1, 4.5);
  lantern(room.at(-21.25, -10.5).up(3.9), 1.15, 4.5);
  sconce(room.wall('east', -13.2), 1.1, 4);
}

export function wineCellar(room: Room): void {
  vault(room, 1.9, 'brick', 4);
  for (const x of [-27.6, -24.7, -21.3, -18.2]) f.shelves(room.wall('north', x), 2, 'bottles', 3);
  for (const [x, z] of [
    [-28.8, -15.2],
    [-28, -15],
    [-28.7, -16.1],
    [-24.6, -14.9],
  ])
    f.barrel(room.at(x, z));
  const top = f.table(room.at(-25, -17.2, 90), 1.25, 0.75, 'oak');
  candelabra(top.at(0.35, 0), 1.25, 4.5);
  note(top.at(-0.25, 0), 'butler');
  candelabra(f.barrel(room.at(-17.4, -15)), 1.05, 4.5);
  sconce(room.wall('west', -17.6).up(-0.4), 0.9, 4);
  haunt(room.at(-22, -17));
}

export function cistern(room: Room): void {
  const well = room.at(-11.5, -17.5);
  fountain(well, 1.25, false);
  room.at(-14.1, -17).box(3.25, [0, 0.0625], 1.5, 'flagstone');
  well.turned(
    [
      [2, 0],
      [2, 0.047],
    ],
    'flagstone',
  );
  well.up(1.1).light([0.35, 0.85, 0.9], 1.25, 4.5);
  sconce(room.wall('west', -15.4), 0.8, 4);
  f.crate(f.crate(room.at(-9, -20.1, 8)).at(0, 0, 25), 0.55);
  f.barrel(room.at(-8.9, -15));
  item(well.at(-1.25, 0).up(0.7), 'ruby_key');
  for (const x of [-2, 2]) for (const z of [-2, 2]) column(well.at(x, z), room.height, 0.22);
  cobweb(room.wall('north', -15.75), room.height);
  cobweb(room.wall('east', -20.75), room.height);
}

export function billiardRoom(room: Room): void {
  f.billiards(room.at(-11, -6.5));
  room.at(-11, -6.5).box(0.03, [2.5, room.height], 0.03, 'brass');
  room
    .at(-11, -6.5)
    .wired('bulb')
    .turned(
      [
        [0.4, 2.25],
        [0.1, 2.5],
      ],
      'lampshade',
    )
    .up(2)
    .light(CANDLE, 1.5, 5.5);
  wallSwitch(room, 'east', -6.85);
  fireplace(room.wall('west', -6.5), 'stone');
  picture(room.wall('west', -6.5), 'portrait_officer', 1.125, 1.625);
  for (const x of [-12.5, -8.5]) window(room, 'north', x, { height: 2.25, curtain: 'curtain_red' });
  f.settee(room.wall('south', -13).at(0, 0.55), 'velvet_red', 1.875);
  for (const z of [-8.6, -4.4]) hanging(room.wall('west', z), '{antlers', 1.125, 2);
  haunt(room.at(-8, -6));
  room.at(-8, -6).point('widow');
}

export function guestRoom(room: Room): void {
  for (const z of [-0.5, 2.25]) f.bed(room.wall('west', z), undefined, 1.125);
  const top = f.roundTable(room.at(-14.2, 0.875, 90), 0.45);
  note(top, 'guest');
  sconce(room.wall('west', 0.875), 1, 5);
  f.wardrobe(room.wall('east', 0));
  rug(room.at(-10, 1), 'rug_red', 3, 3);
  f.trunk(f.trunk(room.at(-7.6, 3.2, -115), 1.25).at(0, 0, 15), 0.75);
  f.trunk(room.at(-10.7, 3.9, 170));
  torchere(room.at(-6.9, 1.4), 0.6);
  hanging(room.wall('east', 2.9), '{coats', 1.5, 0.9);
  picture(room.wall('north', -12), 'view_valley', 1.75, 1.625);
  lamp(f.chest(room.wall('north', -12)), 0.9);
  wallSwitch(room, 'north', -7.85);
  for (const x of [-12.5, -9])
    window(room, 'south', x, { height: 2.25, curtain: 'curtain_blue', moon: true });
}
