/** Every generated file, by its path from `games/`, with the function that makes it. */
import { courtGlb } from '../court/level/gltf.ts';
import { courtSettings } from '../court/level/plan.ts';
import { demoMap } from '../demo/plan.ts';
import { castOutputs } from '../dungeon/art/outputs.ts';
import { dungeonOutputs } from '../dungeon/level/tiles.ts';
import { openingFilm } from '../manor/level/opening-film.ts';
import { manorMap, manorSettings } from '../manor/level/plan.ts';
import { porterModel } from '../manor/level/porter-model.ts';
import { widowModel } from '../manor/level/widow-model.ts';
import { modOutputs } from '../mods/sources.ts';
import { houseSettings, json } from './build/settings.ts';
import { paintings, type TextureName } from './paint/catalogue.ts';
import { paintPng } from './paint/png.ts';
import { sounds } from './sound/catalogue.ts';

const png = (name: TextureName) => paintPng(paintings[name]);

export const outputs = new Map<string, () => string | Uint8Array | Promise<Uint8Array>>([
  ['court/court.glb', () => courtGlb((name) => png(name as TextureName))],
  ['court/court.bake.json', () => json(courtSettings)],
  ['demo/demo.map', demoMap],
  ['demo/demo.bake.json', () => json({ about: { name: 'demo' }, ...houseSettings, exposure: 0.7 })],
  ['manor/widow.glb', () => widowModel(png('widow'))],
  ['manor/porter.glb', () => porterModel(png('porter'))],
  ['manor/opening.gltf', openingFilm],
  ['manor/manor.map', manorMap],
  ['manor/manor.bake.json', () => json(manorSettings)],
  ...dungeonOutputs,
  ...castOutputs,
  ...modOutputs,
]);

for (const name of Object.keys(paintings) as TextureName[]) {
  if (name !== 'widow' && name !== 'porter') outputs.set(`art/textures/${name}.png`, () => png(name));
}
for (const [name, record] of Object.entries(sounds))
  outputs.set(`art/sounds/${name}.wav`, () => record().wav());
