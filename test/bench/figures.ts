/** Thirty animated Knights, in view and out of it: the script time of a frame, against three.js in the same browser. */
import { readFileSync } from 'node:fs';
import { bakeLevel } from '../../formats/baker.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { writePack } from '../../formats/pack/index.ts';
import { openPage } from '../support/browser.ts';
import { shared } from '../support/shared.ts';

const ROUNDS = 5;

const glb = readFileSync(shared('data', 'kaykit-knight/Knight.glb'));
const sources = {
  'yard.obj': 'v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n',
  'yard.bake.json': JSON.stringify({ subdivision: 60, models: { knight: 'knight.glb' } }),
  'knight.glb': glb,
};
const pack = writePack((await bakeLevel('yard.obj', memoryFiles(sources))).pack);
const { page, errors, close } = await openPage('test/bench/page/figures.ts', {
  files: { '/yard.roompack': pack, '/knight.glb': glb },
  // Isolation makes the page's clock count in microseconds.
  init: (tab) =>
    tab.route('**/', async (route) => {
      const response = await route.fetch();
      const isolation = {
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-embedder-policy': 'require-corp',
      };
      await route.fulfill({ response, headers: { ...response.headers(), ...isolation } });
    }),
});
try {
  await page.waitForFunction('window.lib');
  const rows = await page.evaluate(`lib.measure(${ROUNDS})`);
  if (errors.length > 0) throw new Error(errors.join('\n'));
  console.log('Median milliseconds of script in a frame:');
  console.table(rows);
} finally {
  await close();
}
