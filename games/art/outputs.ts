/** Every generated file, by its path from `games/`, with the function that makes it. */
import { demoMap } from '../demo/plan.ts';
import { houseSettings } from './build/settings.ts';
import { paintings } from './paint/catalogue.ts';
import { toPng } from './paint/png.ts';
import { Sheet } from './paint/sheet.ts';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export const outputs = new Map<string, () => string | Uint8Array | Promise<Uint8Array>>([
  ['demo/demo.map', demoMap],
  ['demo/demo.bake.json', () => json({ about: { name: 'demo' }, ...houseSettings })],
]);

for (const [name, { size, colors = 16, paint }] of Object.entries(paintings)) {
  outputs.set(`art/textures/${name}.png`, () => {
    const sheet = new Sheet(...size);
    paint(sheet);
    return toPng(sheet, colors);
  });
}
