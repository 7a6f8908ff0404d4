/** The dungeon's tiles: square rooms with a socket in the middle of some walls. `games/art/make.ts` writes them. */
import { beams, column, fountain, vault } from '../../art/build/architecture.ts';
import { bare } from '../../art/build/decors.ts';
import * as f from '../../art/build/furniture.ts';
import { type Decor, House, type Room, type Side } from '../../art/build/house.ts';
import { candelabra, fireplace, MOON, sconce, torchere } from '../../art/build/lamps.ts';
import { armour, banner, cobweb, picture, rug } from '../../art/build/ornaments.ts';
import { houseSettings, json } from '../../art/build/settings.ts';
import { AISLE, archway, brazier, HALF, hanging, mass, niche, pier, tomb } from './masonry.ts';

interface Tile {
  doors: Side[];
  height: number;
  decor: Decor;
  furnish(room: Room): void;
}

const ROCK = bare('stone', 'flagstone', 'stone');
const CELLAR = bare('brick', 'flagstone', 'planks');
const NEAR: [number, number] = [AISLE, HALF];
const FAR: [number, number] = [-HALF, -AISLE];
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x, z]));

const tiles: Record<string, Tile> = {
  /** Where each floor starts, under the shaft that the player came down. */
  gate: {
    doors: ['north'],
    height: 5,
    decor: ROCK,
    furnish(room) {
      room.at(0, 2.5, 180).up(0.75).point('info_player_start');
      room.at(0, 1).box(1.5, [4.9, 5], 1.5, { all: 'iron', bottom: 'glazing' });
      room.at(0, 1).up(3).light(MOON, 1, 6);
      for (const side of [-1, 1]) {
        brazier(room.at(side * 2.125, -2.75));
        banner(room.wall('north', side * 2.75), 2.25);
        for (const z of [-0.75, 2]) pier(room.at(side * 3.375, z), room.height);
      }
      rug(room.at(0, -1), 'runner', 1.5, 5);
      room.at(-2.125, -1.25).point('pedlar');
    },
  },

  /** The way down, behind a gate that wants the floor's key. */
  stair: {
    doors: ['north'],
    height: 4.5,
    decor: bare('stone', 'chequer', 'stone'),
    furnish(room) {
      const wall = room.wall('south', 0);
      wall.box(4, [0, 0.25], [0, 2], 'marble');
      for (const side of [-1, 1]) {
        column(wall.at(side * 1.25, 0.375).up(0.25), 3.25);
        armour(room.wall(side < 0 ? 'west' : 'east', 0));
        torchere(room.at(side * 2.75, 2.5), 1.1, 5);
      }
      wall.slab(
        [
          [-1.75, 3.5],
          [1.75, 3.5],
          [0, 4.25],
        ],
        [0, 0.75],
        'marble',
      );
      wall.entity('descent').box(1.5, [0.25, 3.25], [0, 0.125], { all: 'iron', front: 'door_jade' });
      wall.at(0, 2).up(2).point('light', { light: 256, wait: 1.333, _color: '0.3 1 0.6', lamp: 'jade' });
    },
  },

  store: {
    doors: ['north'],
    height: 3.5,
    decor: CELLAR,
    furnish(room) {
      beams(room, [-2, 2]);
      for (const z of [-1, 1.5]) f.shelves(room.wall('west', z), 2, 'bottles', 4);
      f.crate(f.crate(room.at(2.9, 2.9, 8), 1.125).at(0, 0, 25), 0.7);
      f.crate(room.at(3, 1.5, -10));
      candelabra(f.barrel(room.at(2.9, -1.5)), 1.1, 5);
      niche(f.barrel(room.at(0, 2.5)));
      hanging(room.at(0, 1).up(room.height), 1.125);
      cobweb(room.wall('north', -3.75), room.height);
    },
  },

  shrine: {
    doors: ['north'],
    height: 5,
    decor: bare('stone', 'quarry', 'stone'),
    furnish(room) {
      const wall = room.wall('south', 0);
      wall.box(1.5, [1.375, 4.375], [0, 0.03], { front: 'window_stained' });
      wall.at(0, 1.5).up(3).light([0.7, 0.5, 1], 1.2, 8);
      const altar = f.table(wall.at(0, 1), 2.25, 0.875, 'linen');
      niche(altar);
      for (const side of [-1, 1]) {
        candelabra(altar.at(side * 0.8, 0), 0.9, 4);
        banner(room.wall('south', side * 2.25), 2);
        for (const z of [-1.75, 0]) f.pew(room.at(side * 2.375, z), 2.25);
      }
    },
  },

  passage: {
    doors: ['north', 'south'],
    height: 3.75,
    decor: ROCK,
    furnish(room) {
      for (const side of [-1, 1]) {
        mass(room, side < 0 ? FAR : NEAR, [-HALF, HALF], 'brick');
        const wall = room.at(side * AISLE, 0, -side * 90);
        const haunch: [number, number][] = [
          [2.75, 0],
          [3.75, 0],
          [3.75, 1],
        ];
        wall.moulding(7.5, haunch, 'brick');
        for (const along of [-1.5, 1.5]) wall.at(along, 0).box(0.44, [0, 3], [0, 0.25], 'stone');
      }
      sconce(room.at(-AISLE, 0, 90), 1.15, 5.5);
      niche(room.at(1.1, 0).up(0.5));
    },
  },

  cellar: {
    doors: ['north', 'south'],
    height: 4.75,
    decor: bare('brick'),
    furnish(room) {
      vault(room, 2.25, 'brick', 3);
      for (const side of [-1, 1]) {
        f.shelves(room.wall(side < 0 ? 'west' : 'east', 0), 2, 'bottles', 3);
        f.barrel(room.at(side * 3, side * 2.6));
      }
      niche(f.crate(room.at(-2.9, 2.6, 15)));
      hanging(room.middle.up(room.height), 2, 1.25, 7);
    },
  },

  corner: {
    doors: ['north', 'east'],
    height: 3.5,
    decor: bare('stone', 'flagstone', 'planks'),
    furnish(room) {
      mass(room, FAR, [-HALF, HALF], 'stone');
      mass(room, [-AISLE, HALF], NEAR, 'stone');
      mass(room, NEAR, FAR, 'stone');
      beams(room, [-AISLE + 0.125, 0, AISLE + 0.125]);
      brazier(room.at(-1, 1), 6.5);
      banner(room.at(0.75, AISLE, 180), 1);
      cobweb(room.at(-AISLE, -3.75), room.height);
    },
  },

  guardroom: {
    doors: ['north', 'east'],
    height: 3.75,
    decor: { ...bare('plaster', 'planks', 'planks'), wainscot: 'stone' },
    furnish(room) {
      beams(room, [-2, 2]);
      fireplace(room.wall('south', 0), 'stone');
      picture(room.wall('south', 0), 'portrait_officer', 0.875, 1.75);
      f.shelves(room.wall('west', 0), 3, 'books', 5);
      armour(room.wall('north', 2.75));
      const top = f.table(room.at(-1.5, 0.25, 90), 1.75, 0.875, 'oak');
      candelabra(top.at(0.5, 0), 1.15, 6);
      niche(top.at(-0.4, 0));
      rug(room.at(0.75, 1), 'rug_red', 2.5, 2.5);
    },
  },

  crypt: {
    doors: ['north', 'east', 'west'],
    height: 4,
    decor: bare('stone', 'slate', 'stone'),
    furnish(room) {
      for (const [x, z] of CORNERS) pier(room.at(x * 2, z * 1.75), room.height, 0.5);
      const lid = tomb(room.at(0, 2.6, 90));
      niche(lid);
      for (const side of [-1, 1]) {
        candelabra(lid.at(0, side * 0.7), 0.8, 4);
        cobweb(room.wall(side < 0 ? 'north' : 'south', side * 3.75), room.height);
      }
      picture(room.wall('south', 0), 'portrait_widow', 1, 1.75);
      room.at(0, -0.5).up(3).light(MOON, 0.9, 6);
    },
  },

  cistern: {
    doors: ['north', 'east', 'south', 'west'],
    height: 5,
    decor: ROCK,
    furnish(room) {
      fountain(room.middle, 1, false);
      room.middle.up(1.25).light([0.35, 0.85, 0.9], 1.35, 7.5);
      for (const [x, z] of CORNERS) pier(room.at(x * 2.625, z * 2.625), room.height);
      niche(room.at(1, 0).up(0.6));
    },
  },
};

function tileMap(name: string): string {
  const { doors, height, decor, furnish } = tiles[name];
  const house = new House({ _textures: '../../art/textures', _dirt: 1 });
  const room = house.room(name, { x: [-HALF, HALF], z: [-HALF, HALF], height }, decor);
  for (const side of doors) archway(room, side);
  furnish(room);
  // A floor starts at the gate's spawn. The other tiles need one only so that the baker knows their inside.
  if (name !== 'gate') room.at(0, -3, 0).up(0.75).point('info_player_start');
  return house.finish();
}

function tileSettings(name: string, map: string): object {
  const used = Object.entries(houseSettings.materials).filter(([texture]) => map.includes(` ${texture} [`));
  return {
    about: { name: name === 'gate' ? 'dungeon' : name },
    subdivision: 64,
    lightDetail: 48,
    exposure: 1.15,
    ambient: [0.16, 0.17, 0.24],
    ambientOcclusion: 0.6,
    materials: Object.fromEntries(used),
  };
}

/** By path from `games/`. */
export const dungeonOutputs = Object.keys(tiles).flatMap((name): [string, () => string][] => [
  [`dungeon/tiles/${name}.map`, () => tileMap(name)],
  [`dungeon/tiles/${name}.bake.json`, () => json(tileSettings(name, tileMap(name)))],
]);
