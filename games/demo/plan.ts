/**
 * The demo level: eight state rooms whose doorways line up from the orangery to the chapel, and five more
 * upstairs. `games/art/make.ts` writes it to `demo.map`.
 */
import { beams, column, fountain, grandStair, newel, pilaster, vault } from '../art/build/architecture.ts';
import { bare, grand, NIGHT, oaken } from '../art/build/decors.ts';
import * as f from '../art/build/furniture.ts';
import { House, type Room } from '../art/build/house.ts';
import {
  CANDLE,
  candelabra,
  chandelier,
  fireplace,
  lamp,
  lantern,
  MOON,
  sconce,
  torchere,
  window,
} from '../art/build/lamps.ts';
import { armour, banner, fern, flowers, ivy, picture, rug, urn } from '../art/build/ornaments.ts';

/** The line of the doorways, and the height of the upper floor. */
const AXIS = 2;
const UPSTAIRS = 4.5;

function furnishHall(hall: Room): void {
  grandStair(hall, UPSTAIRS, 6);
  chandelier(hall.at(0, 0.5).up(hall.height), 3.25, 1.5, 11);
  for (const x of [-2, 0, 2]) window(hall, 'north', x, { sill: 5.375, height: 2.75, stained: true });
  rug(hall.at(0, 2), 'rug_red', 4, 4);
  hall.wall('south', 0).box(2.5, [0, 3], [0, 0.06], { all: 'oak' });
  for (const side of [-1, 1]) {
    const wall = side < 0 ? 'west' : 'east';
    hall
      .wall('south', 0)
      .at(0, 0.125, side < 0 ? 0 : 180)
      .box([-1.25, 0], [0, 3], 0.06, 'door_oak');
    pilaster(hall.wall('south', side * 1.6), 3.5);
    candelabra(newel(hall.at(side * 1.5, -0.75)), 1, 4.5);
    window(hall, 'south', side * 3.75, { curtain: 'curtain_red' });
    window(hall, 'south', side * 3.75, { sill: 5.25, curtain: 'curtain_red' });
    armour(hall.wall(wall, -2.5));
    sconce(hall.wall(wall, -4.25), 1, 5);
    picture(hall.wall(wall, -6), side < 0 ? 'portrait_lord' : 'portrait_lady');
    picture(hall.wall(wall, 2), side < 0 ? 'view_ship' : 'view_valley', 3.25, 5);
    sconce(hall.wall(wall, -4).up(UPSTAIRS), 1, 5);
    picture(
      hall.wall('north', side * 4.25).up(UPSTAIRS),
      side < 0 ? 'portrait_widow' : 'portrait_officer',
      1.125,
    );
    fern(hall.at(side * 5, 4.1));
    lamp(f.chest(hall.wall('north', side * 3)));
  }
  f.clock(hall.wall('east', -0.25));
  urn(hall.at(-5.3, -0.25));
}

function furnishOrangery(room: Room): void {
  fountain(room.at(-29, AXIS));
  room.at(-28.2, AXIS).up(3.2).light(MOON, 1.4, 8);
  for (const z of [-1, 5]) {
    for (const x of [-31, -26.5]) {
      column(room.at(x, z), room.height - 0.28);
      room.at(x, z, 45).star(2, 1.625, [0, 3.75], '{ivy');
    }
    for (const x of [-31.4, -28.8, -26]) ivy(room.wall(z < 0 ? 'north' : 'south', x), 3.75);
    for (const x of [-32, -29.8, -27.8, -25.2]) fern(room.at(x, z + Math.sign(z) * 0.9), 1.4 + (x % 2) * 0.3);
  }
  fern(room.at(-31.8, 0.5), 2.4);
  fern(room.at(-31.8, 3.5), 2.4);
  beams(room, [-31, -28.75, -26.5], 'ivory');
  for (const z of [0, 4])
    lantern(
      room
        .at(-26.2, z)
        .turned(
          [
            [0.16, 0],
            [0.05, 0.4],
            [0.05, 1.5],
          ],
          'iron',
        )
        .up(1.5),
      1.15,
      5.5,
    );
}

function furnishMusic(room: Room): void {
  rug(room.at(-19.5, -1), 'rug_blue', 5, 3.5);
  f.piano(room.at(-20.6, -1.2, 70));
  torchere(room.at(-22.9, -2.9));
  for (const z of [-2, -1, 0]) f.chair(room.at(-17.4, z, -90));
  chandelier(room.at(-19.5, 1).up(room.height));
  for (const x of [-21.5, -17.5]) window(room, 'south', x, { curtain: 'curtain_blue', moon: true });
  picture(room.wall('north', -19.5), 'mirror', 1.25, 1.25);
  for (const x of [-21.375, -17.625]) pilaster(room.wall('north', x), 3.75);
  urn(room.at(-19.5, 4.4));
}

function furnishDining(room: Room): void {
  const top = f.table(room.at(-10.5, -1), 4.5, 1.25, 'linen');
  rug(top, 'laid_table', 4.25, 1.125);
  for (const x of [-1.2, 1.2]) candelabra(top.at(x, 0), 0.85, 6);
  for (const x of [-12, -11, -10, -9]) {
    f.chair(room.at(x, -1.9));
    f.chair(room.at(x, -0.1, 180));
  }
  flowers(top);
  f.chair(room.at(-13.1, -1, 90));
  fireplace(room.wall('north', -10.5));
  picture(room.wall('north', -10.5), 'view_valley', 2, 1.875);
  for (const x of [-13.25, -7.75]) f.shelves(room.wall('north', x), 2, 'crockery');
  for (const x of [-12.5, -8.5]) window(room, 'south', x, { curtain: 'curtain_red', moon: true });
  lamp(f.chest(room.wall('south', -10.5)));
  picture(room.wall('west', -1), 'portrait_officer', 1.125);
  picture(room.wall('east', -1), 'portrait_lady', 1.125);
}

function furnishSalon(room: Room): void {
  fireplace(room.wall('north', 10));
  picture(room.wall('north', 10), 'portrait_lady', 1.125, 1.75);
  rug(room.at(10, -1.25), 'rug_blue', 4.5, 3);
  f.settee(room.at(8.2, -1.4, 90), 'velvet_green', 1.875);
  f.settee(room.at(11.8, -2, -90), 'velvet_green');
  f.settee(room.at(11.8, -0.7, -90), 'velvet_green');
  flowers(f.roundTable(room.at(10, -1.2)));
  chandelier(room.at(10, 0.5).up(room.height), 1.6, 0.7, 6);
  for (const x of [8, 12]) window(room, 'south', x, { curtain: 'curtain_blue', moon: true });
  for (const x of [7.75, 12.25]) sconce(room.wall('north', x), 0.6, 2.5);
  lamp(f.chest(room.wall('east', -1)), 0.9, 3.5);
  picture(room.wall('east', -1), 'view_ship', 1.75, 1.875);
  picture(room.wall('west', -1), 'view_valley', 1.75, 1.875);
  urn(room.at(13.3, 4));
}

function furnishLibrary(room: Room): void {
  for (const x of [15.875, 21.125]) f.shelves(room.wall('north', x), 3, 'books', 7);
  fireplace(room.wall('north', 18.5), 'mahogany');
  picture(room.wall('north', 18.5), 'portrait_lord', 1.125, 1.75);
  for (const side of ['west', 'east'] as const) {
    f.shelves(room.wall(side, -1.5), 4, 'books', 7);
    f.shelves(room.wall(side, 4.05), 1, 'books', 7);
  }
  rug(room.at(18.5, -1), 'rug_green', 5, 3.5);
  lamp(f.desk(room.at(18.5, -0.2)).at(0.55, 0), 1.2, 6);
  f.settee(room.at(16.9, -2, 135), 'velvet_red');
  f.settee(room.at(20.1, -2, -135), 'velvet_red');
  for (const x of [16.5, 20.5]) window(room, 'south', x, { curtain: 'curtain_red', moon: true });
  sconce(room.wall('south', 18.5), 1, 5);
}

function furnishArmoury(room: Room): void {
  for (const x of [24.5, 26, 27.5]) armour(room.wall('north', x));
  for (const x of [25.25, 26.75]) sconce(room.wall('north', x).up(0.4), 0.8, 5);
  for (const side of ['west', 'east'] as const) banner(room.wall(side, -0.2), 1.5);
  chandelier(room.at(26, AXIS).up(room.height - 0.28), 1.1, 0.8, 5);
  beams(room, [24.5, 26, 27.5]);
  window(room, 'south', 26, { moon: true });
  f.barrel(room.at(28.1, 4.1));
  f.crate(room.at(24, 4.1, 12));
}

function furnishChapel(room: Room): void {
  vault(room, 3.75, 'plaster', 4);
  window(room, 'east', AXIS, { sill: 1.5, height: 4, stained: true });
  for (const x of [33.5, 36.5])
    for (const side of ['north', 'south'] as const)
      window(room, side, x, { height: 2.25, sill: 1.25, stained: true });
  for (const x of [32, 33.5, 35, 36.5]) for (const z of [-2.1, 2.1]) f.pew(room.at(x, AXIS + z, 90), 2);
  rug(room.at(33.75, AXIS, 90), 'runner', 1.5, 9);
  const east = room.wall('east', AXIS);
  east.at(0, 3.2).up(1.6).light(CANDLE, 0.6, 4);
  for (const side of ['north', 'south'] as const) banner(room.wall(side, 39.25), 1.5);
  east
    .box(7.5, [0, 0.25], [0, 2.5], 'marble')
    .box(2, [0.25, 1.25], [0.5, 1.4], { all: 'wainscot_white', top: 'linen', base: 0.25 });
  for (const x of [-2, 2]) torchere(east.at(x, 1.6).up(0.25), 0.95, 5);
  chandelier(room.at(33.5, AXIS).up(room.height), 2.25, 0.9, 7);
}

function furnishGallery(room: Room): void {
  rug(room.at(14, -7, 90), 'runner', 1.5, 15);
  const sitters = ['portrait_lord', 'portrait_lady', 'portrait_officer', 'portrait_widow'] as const;
  for (const [i, sitter] of sitters.entries()) {
    window(room, 'north', 8.75 + i * 3.5, { curtain: 'curtain_blue', moon: true });
    picture(room.wall('south', [7.75, 12.75, 15.25, 20.25][i]), sitter, 1.125, 1.25);
  }
  for (const x of [10.5, 14, 17.5]) urn(room.at(x, -9.3));
  for (const x of [10, 18]) chandelier(room.at(x, -7).up(room.height), 1.4, 1, 6);
  sconce(room.wall('south', 14));
  picture(room.wall('east', -7), 'view_ship', 2.5, 1.5);
  candelabra(f.chest(room.wall('east', -7)));
}

function furnishBedroom(room: Room): void {
  f.bed(room.wall('west', 0.5), 'curtain_red');
  rug(room.at(10.25, 0.5), 'rug_red', 3, 4);
  for (const z of [-1.2, 2.2]) lamp(f.roundTable(room.at(6.8, z), 0.35), 1, 4.5);
  fireplace(room.wall('east', -1));
  picture(room.wall('east', -1), 'mirror', 1, 1.625);
  f.wardrobe(room.wall('north', 7.75));
  chandelier(room.middle.up(room.height), 1.3, 0.8, 6.5);
  f.settee(room.at(12.2, 0.9, -135), 'velvet_red');
  for (const x of [8, 12]) window(room, 'south', x, { curtain: 'curtain_red', moon: true });
}

function furnishStudy(room: Room): void {
  rug(room.at(18, 0.5), 'rug_red', 4, 4);
  lamp(f.desk(room.at(18, 1.5)).at(-0.55, 0), 1.3, 6);
  f.chair(room.at(18, 2.4, 180));
  f.shelves(room.wall('east', 0.5), 6, 'books', 6);
  f.clock(room.wall('north', 20.5));
  picture(room.wall('west', -1), 'view_ship', 2);
  for (const z of [-2.75, 0.75]) sconce(room.wall('west', z), 1, 5.5);
  for (const x of [16, 20]) window(room, 'south', x, { curtain: 'curtain_blue', moon: true });
}

function furnishBilliards(room: Room): void {
  f.billiards(room.at(-10.5, -6.5));
  chandelier(room.at(-10.5, -6.5).up(room.height), 1.8);
  fireplace(room.wall('west', -6.5), 'stone');
  picture(room.wall('west', -6.5), 'portrait_officer', 1.125, 1.75);
  for (const x of [-12.5, -8.5]) window(room, 'north', x, { curtain: 'curtain_red' });
  f.settee(room.wall('south', -13).at(0, 0.55), 'velvet_red', 1.875);
}

function furnishBoudoir(room: Room): void {
  rug(room.middle, 'rug_green', 4.5, 4.5);
  candelabra(f.roundTable(room.middle, 0.6), 1.2, 6);
  f.settee(room.at(-12, 1, 90), 'velvet_red', 1.625);
  for (const z of [0.4, 1.6]) f.chair(room.at(-9.3, z, -90));
  lamp(f.chest(room.wall('east', 1)));
  picture(room.wall('east', 1), 'mirror');
  picture(room.wall('west', 1), 'portrait_widow', 1.125);
  fern(room.at(-14, -2));
  for (const x of [-12.5, -8.5]) window(room, 'south', x, { curtain: 'curtain_blue', moon: true });
}

export function demoMap(): string {
  const house = new House({ message: 'The state rooms', ...NIGHT });
  const z: [number, number] = [-4, 5];
  const y = UPSTAIRS;
  const orangery = house.room(
    'orangery',
    { x: [-33, -24], z: [-3, 7] },
    { ...bare('glasshouse', 'quarry', 'glazing'), wainscot: 'brick' },
  );
  const music = house.room(
    'music room',
    { x: [-24, -15], z },
    grand('panel_white', 'parquet', 'coffer_blue'),
  );
  const dining = house.room('dining room', { x: [-15, -6], z }, oaken('damask_gold'));
  const hall = house.room(
    'hall',
    { x: [-6, 6], z: [-10, 5], height: 8.75 },
    grand('damask_green', 'chequer', 'coffer_blue'),
  );
  const salon = house.room('salon', { x: [6, 14], z }, grand('damask_red'));
  const library = house.room('library', { x: [14, 23], z }, oaken('panel_oak', 'planks', 'wainscot_oak'));
  const armoury = house.room('armoury', { x: [23, 29], z: [-1.5, 5] }, bare('stone', 'flagstone', 'planks'));
  const chapel = house.room('chapel', { x: [29, 41], z: [-2, 6], height: 7 }, bare('stone', 'chequer'));
  const gallery = house.room('gallery', { x: [6, 22], z: [-10, -4], y }, grand('damask_plum'));
  const bedroom = house.room('bedroom', { x: [6, 14], z, y }, oaken('damask_blue'));
  const study = house.room('study', { x: [14, 22], z, y }, oaken('stripe_green', 'planks'));
  const billiards = house.room(
    'billiard room',
    { x: [-15, -6], z: [-10, -3], y },
    oaken('damask_red', 'planks'),
  );
  const boudoir = house.room('boudoir', { x: [-15, -6], z: [-3, 5], y }, grand('stripe_rose'));

  const row = [orangery, music, dining, hall, salon, library, armoury, chapel];
  const frames = ['marble', 'ivory', 'ivory', 'ivory', 'oak', 'oak', 'stone'] as const;
  for (const [i, frame] of frames.entries())
    house.join(row[i], row[i + 1], AXIS, { width: 1.75, height: 3, frame });
  house.join(hall, gallery, -7.75, { width: 1.5, height: 2.75, frame: 'ivory' });
  house.join(hall, billiards, -7.75, { width: 1.5, height: 2.75, frame: 'ivory' });
  house.join(gallery, bedroom, 10.25, { frame: 'ivory' });
  house.join(gallery, study, 17.75, { frame: 'ivory' });
  house.join(bedroom, study, 3, { door: 'door_oak' });
  house.join(billiards, boudoir, -9, { door: 'door_white', frame: 'ivory' });

  furnishOrangery(orangery);
  furnishMusic(music);
  furnishDining(dining);
  furnishHall(hall);
  furnishSalon(salon);
  furnishLibrary(library);
  furnishArmoury(armoury);
  furnishChapel(chapel);
  furnishGallery(gallery);
  furnishBedroom(bedroom);
  furnishStudy(study);
  furnishBilliards(billiards);
  furnishBoudoir(boudoir);
  music.at(-22, AXIS, 90).up(0.75).point('info_player_start');
  return house.finish();
}
