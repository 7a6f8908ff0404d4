/** Saltmarsh House: its rooms and the doors between them. `games/art/make.ts` writes it to `manor.map`. */
import { bare, grand, NIGHT, oaken } from '../../art/build/decors.ts';
import { type Decor, type Doorway, House, type Plan, type Room } from '../../art/build/house.ts';
import { houseSettings } from '../../art/build/settings.ts';
import { sounds } from '../../art/sound/catalogue.ts';
import { ITEMS } from '../items.ts';
import * as east from './east.ts';
import * as front from './front.ts';
import { longPassage } from './passage.ts';
import * as upstairs from './upstairs.ts';
import * as west from './west.ts';

const icons = Object.keys(ITEMS).map((name) => `{${name}`);

export const manorSettings = {
  about: { name: 'manor' },
  ...houseSettings,
  exposure: 0.72,
  ambient: [0.15, 0.175, 0.29],
  materials: {
    ...houseSettings.materials,
    sky_night: { scroll: [0.006, 0.002] },
    ...Object.fromEntries(
      [...icons, 'letter', 'ledger', 'window_lit'].map((name) => [name, { unlit: true }]),
    ),
  },
  lamps: { 'cloakroom lamp': { brightness: 0 }, 'study lamp': { brightness: 0 } },
  images: Object.fromEntries(
    ['title', 'paper', 'daybreak', '{ship', 'porter_face'].map((name) => [
      name,
      `../art/textures/${name}.png`,
    ]),
  ),
  models: { widow: 'widow.glb', porter: 'porter.glb' },
  cutscenes: 'opening.gltf',
  sounds: Object.fromEntries(Object.keys(sounds).map((name) => [name, `../art/sounds/${name}.wav`])),
};

export function manorMap(): string {
  const house = new House({ message: 'Saltmarsh House', ...NIGHT });
  const room = (name: string, plan: Plan, decor: Decor, furnish: (room: Room) => void) => {
    const made = house.room(name, plan, decor);
    house.map.circuit = name;
    furnish(made);
    return made;
  };
  const up = { y: 4.5, height: 4 };
  const down = { y: -3.5, height: 3.25 };
  const low = { height: 3.25 };
  const service: Decor = { ...bare('plaster', 'quarry'), wainscot: 'tile_green' };

  const forecourt = room(
    'forecourt',
    { x: [-10, 10], z: [9, 25], height: 14 },
    bare('sky_night', 'grass', 'sky_night'),
    front.forecourt,
  );
  const vestibule = room(
    'vestibule',
    { x: [-3, 3], z: [5, 9], height: 3.75 },
    oaken('damask_red', 'chequer'),
    front.vestibule,
  );
  const lodge = room(
    'lodge',
    { x: [3, 9], z: [5, 9], height: 3.5 },
    oaken('stripe_green', 'planks', 'wainscot_oak'),
    front.lodge,
  );
  const cloakroom = room(
    'cloakroom',
    { x: [-8, -3], z: [5, 9], height: 3.5 },
    oaken('stripe_blue', 'quarry'),
    front.cloakroom,
  );
  const longWay = room(
    'long passage',
    { x: [-22, -8], z: [5.5, 8.5], ...low },
    { ...oaken('damask_plum', 'planks'), cornice: undefined },
    longPassage,
  );
  const hall = room(
    'hall',
    { x: [-6, 6], z: [-10, 5], height: 8.75 },
    oaken('damask_blue', 'chequer'),
    front.hall,
  );

  const dining = room('dining room', { x: [-15, -6], z: [-2, 5] }, oaken('damask_green'), west.dining);
  const morning = room('morning room', { x: [-22, -15], z: [-2, 5] }, grand('damask_gold'), west.morning);
  const passage = room(
    'back passage',
    { x: [-22, -6], z: [-5, -2], ...low },
    { ...service, floor: 'flagstone' },
    west.passage,
  );
  const kitchen = room(
    'kitchen',
    { x: [-15, -6], z: [-12, -5], height: 3.75 },
    { ...service, wainscot: 'tile_white' },
    west.kitchen,
  );
  const pantry = room(
    'pantry',
    { x: [-19, -15], z: [-9, -5], ...low },
    bare('plaster', 'planks', 'planks'),
    west.pantry,
  );
  const scullery = room(
    'scullery',
    { x: [-19, -15], z: [-13, -9], ...low },
    bare('tile_white'),
    west.scullery,
  );
  const cellarStair = room(
    'cellar stair',
    { x: [-22, -19], z: [-14, -5], y: -3.5, height: 6.75 },
    bare('brick'),
    west.cellarStair,
  );
  const wineCellar = room(
    'wine cellar',
    { x: [-30, -16], z: [-20, -14], y: -3.5, height: 3.75 },
    bare('brick'),
    west.wineCellar,
  );
  const cistern = room(
    'cistern',
    { x: [-16, -8], z: [-21, -14], ...down },
    bare('stone', 'water', 'stone'),
    west.cistern,
  );
  const billiards = room(
    'billiard room',
    { x: [-15, -6], z: [-10, -3], ...up },
    oaken('damask_red', 'planks'),
    west.billiardRoom,
  );
  const guest = room(
    'guest room',
    { x: [-15, -6], z: [-3, 5], ...up },
    grand('stripe_green', 'planks'),
    west.guestRoom,
  );

  const drawing = room('drawing room', { x: [6, 14], z: [-3, 5] }, grand('damask_red'), east.drawingRoom);
  const library = room(
    'library',
    { x: [14, 23], z: [-3, 5] },
    oaken('panel_oak', 'planks', 'wainscot_oak'),
    east.library,
  );
  const study = room('study', { x: [23, 29], z: [-1, 5] }, oaken('damask_green', 'planks'), east.study);
  const music = room(
    'music room',
    { x: [6, 16], z: [-11, -3] },
    grand('panel_white', 'parquet', 'coffer_blue'),
    east.musicRoom,
  );
  const glass = { ...bare('glasshouse', 'quarry', 'glazing'), wainscot: 'brick' } as const;
  const conservatory = room('conservatory', { x: [16, 26], z: [-13, -3] }, glass, east.conservatory);

  const gallery = room(
    'gallery',
    { x: [6, 24], z: [-10, -6], ...up },
    grand('damask_plum'),
    upstairs.gallery,
  );
  const bedroom = room('bedroom', { x: [6, 14], z: [-6, 2], ...up }, grand('stripe_rose'), upstairs.bedroom);
  const bathroom = room(
    'bathroom',
    { x: [14, 18], z: [-6, -1], ...up },
    { ...service, wall: 'tile_white', floor: 'chequer' },
    upstairs.bathroom,
  );
  const nursery = room(
    'nursery',
    { x: [18, 24], z: [-6, 1], ...up },
    grand('stripe_blue', 'planks'),
    upstairs.nursery,
  );
  const lumber = room(
    'lumber room',
    { x: [24, 31], z: [-12, -4], ...up },
    bare('brick', 'planks', 'planks'),
    upstairs.lumberRoom,
  );
  const chapel = room(
    'chapel',
    { x: [-4, 4], z: [-24, -10], y: 4.5, height: 7 },
    bare('stone', 'chequer'),
    upstairs.chapel,
  );

  const oak: Doorway = { door: 'door_oak' };
  const white: Doorway = { door: 'door_white', frame: 'ivory' };
  const plank: Doorway = { door: 'door_plank', height: 2.25 };
  const wide: Doorway = { width: 1.5, height: 2.75 };
  const locked = (stone: 'ruby' | 'jade' | 'moon'): Doorway => ({
    ...wide,
    door: `door_${stone}`,
    keys: { locked: `${stone}_key` },
  });
  house.join(forecourt, vestibule, 0, { ...oak, ...wide });
  house.join(vestibule, lodge, 7, { height: 2.25 });
  house.join(vestibule, cloakroom, 7, { ...oak, height: 2.25 });
  house.join(cloakroom, longWay, 7, { ...oak, height: 2.25 });
  house.join(vestibule, hall, 0, wide);
  house.join(hall, dining, 2, { ...oak, ...wide });
  house.join(dining, morning, 2.5, wide);
  house.join(hall, passage, -3.5, plank);
  house.join(dining, passage, -13.5, plank);
  house.join(passage, kitchen, -11, { height: 2.25 });
  house.join(kitchen, pantry, -7.5, plank);
  house.join(kitchen, scullery, -10.5, { height: 2.25 });
  house.join(passage, cellarStair, -20.5, plank);
  house.join(cellarStair, wineCellar, -20.5, { frame: 'stone', height: 2.125 });
  house.join(wineCellar, cistern, -17, { frame: 'stone' });
  house.join(hall, billiards, -8, oak);
  house.join(billiards, guest, -9, white);
  house.join(hall, drawing, 2, locked('ruby'));
  house.join(drawing, library, 2, wide);
  house.join(library, study, 2, oak);
  house.join(drawing, music, 8, white);
  house.join(music, conservatory, -6, { ...wide, frame: 'marble' });
  house.join(library, conservatory, 20.5, oak);
  house.join(hall, gallery, -8, locked('jade'));
  house.join(gallery, bedroom, 10, white);
  house.join(bedroom, bathroom, -3.75, { frame: 'ivory' });
  house.join(bathroom, nursery, -3.25, white);
  house.join(gallery, nursery, 20.75, white);
  house.join(gallery, lumber, -8, plank);
  house.join(hall, chapel, 0, locked('moon'));
  house.socket(forecourt, 'east', 17, 'garden');
  house.socket(morning, 'west', 2.5, 'west-wing');
  return house.finish();
}
