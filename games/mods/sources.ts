/** The two example mods for the sample game. `games/art/make.ts` writes their folders from this. */
import { column, fountain } from '../art/build/architecture.ts';
import { bare, oaken } from '../art/build/decors.ts';
import * as f from '../art/build/furniture.ts';
import { House } from '../art/build/house.ts';
import { chandelier, fireplace, lamp, MOON, sconce, torchere, window } from '../art/build/lamps.ts';
import { fern, picture, rug, urn } from '../art/build/ornaments.ts';
import { houseSettings, json } from '../art/build/settings.ts';
import { paintings, type TextureName } from '../art/paint/catalogue.ts';
import { toPng } from '../art/paint/png.ts';
import { colorOf, ramp, Sheet } from '../art/paint/sheet.ts';
import { clouds } from '../art/random.ts';

const credits = { author: 'Enfilade', version: '1.0', needs: ['manor'] };

const SNOW = [0x8c9cc0, 0xd0dcf0, 0xffffff];
const FROST = [0x182038, 0x6080b0, 0xf0f8ff];
const SILVER = [0x283040, 0x98acc8, 0xffffff];
const HOLLY = [0x100808, 0x981820, 0xffd890];

/** Each texture of the repaint: the colours that its shades become, and how much brighter it is. */
const WINTER: Partial<Record<TextureName, [inks: number[], gain: number]>> = {
  grass: [SNOW, 2.6],
  hedge: [[0x102018, 0x305048, 0xe0ecff, 0xffffff], 2.6],
  slate: [SNOW, 1.9],
  flagstone: [SILVER, 1.3],
  water: [SNOW, 1.4],
  '{tree': [SILVER, 3],
  '{fern': [FROST, 2],
  damask_blue: [SILVER, 1.35],
  damask_green: [FROST, 1.4],
  damask_gold: [SNOW, 0.8],
  damask_plum: [HOLLY, 1.5],
};

function wintry(name: TextureName, [inks, gain]: [number[], number]): Uint8Array {
  const { size, paint } = paintings[name];
  const sheet = new Sheet(...size);
  paint(sheet);
  sheet.colors.forEach(([red, green, blue], at) => {
    const drift = clouds((at % size[0]) / size[0], at / size[0] / size[1], 3) - 0.5;
    sheet.colors[at] = colorOf(
      ramp(inks, ((red * 0.3 + green * 0.6 + blue * 0.1) / 255) * gain + drift * 0.15),
    );
  });
  return toPng(sheet, 16);
}

/** It lies west of its socket, as it will in the house, though a join would turn it to fit. */
function wingMap(): string {
  const house = new House({ _textures: '../../art/textures', _dirt: 1 });
  const cabinet = house.room('map room', { x: [-7, 0], z: [-3, 3] }, oaken('damask_plum'));
  const dome = house.room(
    'observatory',
    { x: [-16, -7], z: [-4.5, 4.5], height: 6 },
    { ...bare('glasshouse', 'chequer', 'glazing'), wainscot: 'wainscot_white' },
  );
  house.socket(cabinet, 'east', 0, 'entrance');
  house.join(cabinet, dome, 0, { door: 'door_moon', width: 1.5, height: 2.75 });

  cabinet.at(-1.5, 0, -90).up(0.75).point('info_player_start');
  fireplace(cabinet.wall('north', -3.5));
  picture(cabinet.wall('north', -3.5), 'view_ship', 1.6, 1.75);
  window(cabinet, 'south', -3.5, { curtain: 'curtain_blue', moon: true });
  for (const x of [-5.75, -1.25]) f.shelves(cabinet.wall('north', x), 2);
  for (const z of [-1.75, 1.75]) sconce(cabinet.wall('west', z));
  rug(cabinet.middle, 'rug_blue', 4, 2.5);
  chandelier(cabinet.middle.up(cabinet.height), 1.3, 1, 6);
  const desk = f.desk(cabinet.at(-5.5, 2.1, 180));
  lamp(desk.at(0.6, 0));
  // The game gives its own classes their behaviour, wherever they come from.
  const text = 'Forty nights at the glass, and every one the same light, low in the west. It is not a star.';
  desk.entity('note', { name: 'log', title: 'An observer’s log', text }).box(0.3, [0, 0.04], 0.4, 'letter');

  const pier = dome.at(-12, 0);
  fountain(pier, 1.25, false);
  column(pier, 1.9, 0.16);
  const tube = (from: number, to: number, half: number) =>
    [from, to].flatMap((x) =>
      [-half, half].flatMap((y) =>
        [-half, half].map((z): [number, number, number] => [x, 2.1 - x * 0.6 + y, z]),
      ),
    );
  pier.hull(tube(-1.75, -0.4, 0.22), 'brass').hull(tube(-0.4, 0.6, 0.16), 'mahogany');
  pier.hull(tube(0.6, 1.1, 0.07), 'brass');
  pier.at(1.5, 1).up(4).light(MOON, 1.3, 9);
  for (const side of [-1, 1]) {
    for (const x of [-14.75, -8.25]) column(dome.at(x, side * 3.25), dome.height);
    torchere(dome.at(-9.75, side * 2));
    fern(dome.at(-13, side * 3.5));
    urn(dome.at(-15.25, side * 1.5));
  }
  return house.finish();
}

function wingSettings(): object {
  const map = wingMap();
  const used = Object.entries(houseSettings.materials).filter(([texture]) => map.includes(` ${texture} [`));
  return {
    about: { name: 'observatory', ...credits, attach: { socket: 'entrance', to: 'west-wing' } },
    ...houseSettings,
    materials: Object.fromEntries(used),
  };
}

/** By path from `games/`. */
export const modOutputs: [string, () => string | Uint8Array][] = [
  ['mods/winter/pack.json', () => json({ version: 1, about: { name: 'winter', ...credits } })],
  ...Object.entries(WINTER).map(([name, look]): [string, () => Uint8Array] => [
    `mods/winter/textures/${name}.png`,
    () => wintry(name as TextureName, look),
  ]),
  ['mods/observatory/observatory.map', wingMap],
  ['mods/observatory/observatory.bake.json', () => json(wingSettings())],
];
