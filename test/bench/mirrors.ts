/**
 * What mirrors cost a frame of the sample's house: one that fills a quarter of the screen, against its plain wall,
 * and 100 in the cellar, against none. `--sites` lists who allocates while a mirror and a warp are in sight.
 */
import { createModel } from '../../engine/scene/shape-model.ts';
import { readPack, writePack } from '../../formats/pack/index.ts';
import { openBrowser, serveModule } from './race/browser.ts';
import { loadScene } from './race/scenes.ts';

const ROUNDS = 7;

const house = readPack((await loadScene('manor')).bytes);
const corners = [
  [-1, -1, 0],
  [1, -1, 0],
  [1, 1, 0],
  [-1, 1, 0],
];
const { vertices, indices, materials } = createModel({
  positions: corners.flat(),
  indices: [0, 1, 2, 0, 2, 3],
});
const pane = (_, index) => ({
  name: `pane${index}`,
  class: 'mirror',
  model: 'pane',
  position: [-29 + index * 0.1, -2, -19.5],
  rotation: [0, 0, 0, 1],
  scale: [0.04, 0.5, 1],
  properties: {},
  openings: [{ name: `pane${index}`, corners, wall: true }],
});
const withPanes = (length) =>
  writePack({
    ...house,
    models: new Map([...house.models, ['pane', { vertices, indices, materials, lit: true }]]),
    entities: [...house.entities.filter(({ openings }) => !openings), ...Array.from({ length }, pane)],
  });

const site = await serveModule('test/bench/page/mirrors.ts');
for (const count of [0, 1, 100]) site.files[`/${count}.roompack`] = withPanes(count);
site.files['/house.roompack'] = writePack(house);
const { browser } = await openBrowser(process.env.ENFILADE_GL ?? 'swiftshader', site.url);
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction('window.lib');
  console.table(await page.evaluate(`lib.measure(${ROUNDS})`));
  if (process.argv.includes('--sites')) {
    const session = await page.context().newCDPSession(page);
    await page.evaluate('lib.walk(4000)');
    await session.send('HeapProfiler.startSampling', {
      samplingInterval: 64,
      includeObjectsCollectedByMinorGC: true,
    });
    await page.evaluate('lib.walk(500)');
    const visit = ({ callFrame, selfSize, children }, caller = '') => {
      if (selfSize > 4000)
        console.log(`${Math.round(selfSize / 500)} bytes a frame: ${callFrame.functionName} in ${caller}`);
      for (const child of children) visit(child, callFrame.functionName);
    };
    visit((await session.send('HeapProfiler.stopSampling')).profile.head);
  }
} finally {
  await browser.close();
  site.close();
}
