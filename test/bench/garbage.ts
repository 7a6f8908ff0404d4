/**
 * Garbage in steady play: the collections that Chromium's trace shows in 10,000 frames of walking, after as
 * many to warm up. `npm run bench -- garbage [SCENE…] [--sites]`; `--sites` lists who allocates.
 */
import { openBrowser, serveModule } from './race/browser.ts';
import { loadScene, SCENES } from './race/scenes.ts';

const FRAMES = 10_000;
const CASES = [
  { name: 'manor', scene: 'manor' },
  { name: 'e1m5', scene: 'e1m5' },
  { name: 'court', scene: 'court' },
  { name: 'court-hzb', scene: 'court', options: { props: { hzb: true } } },
];
const FLAGS = ['--disable-frame-rate-limit', '--disable-gpu-vsync', '--enable-precise-memory-info'];

/** Between the two marks that `play` leaves, on its own thread. */
function collectionsIn(events): number {
  const [from, to] = events
    .filter(({ args }) => args?.data?.message === 'steady')
    .sort((a, b) => a.ts - b.ts);
  const within = ({ pid, tid, ts }) => pid === from.pid && tid === from.tid && ts > from.ts && ts < to.ts;
  return events.filter((event) => /^(Minor|Major)GC$/.test(event.name) && within(event)).length;
}

async function listSites(page, session) {
  const keepAll = { includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };
  await session.send('HeapProfiler.startSampling', { samplingInterval: 64, ...keepAll });
  await page.evaluate('lib.play(2000)');
  const sites = new Map();
  const visit = ({ callFrame: { functionName }, selfSize, children }, caller = '') => {
    const name = `${functionName} in ${caller}`;
    sites.set(name, (sites.get(name) ?? 0) + selfSize / 2000);
    for (const child of children) visit(child, functionName);
  };
  visit((await session.send('HeapProfiler.stopSampling')).profile.head);
  for (const [name, bytes] of [...sites].sort((a, b) => b[1] - a[1]).slice(0, 12))
    console.log(`  ${bytes.toFixed(1)} ${name}`);
}

const words = process.argv.slice(2);
const named = CASES.filter(({ name }) => words.includes(name));
const site = await serveModule('test/bench/race/steady.ts');
const { browser } = await openBrowser(process.env.ENFILADE_GL ?? 'swiftshader', site.url, FLAGS);
try {
  console.log('| Scene | Collections | Bytes a frame | Rooms entered |\n|---|--:|--:|--:|');
  for (const { name, scene, options } of named.length ? named : CASES) {
    if (!SCENES.includes(scene)) continue;
    site.files[`/${scene}.roompack`] = (await loadScene(scene)).bytes;
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await page.goto(site.url);
    await page.evaluate((settings) => lib.start(settings), { scene, options });
    await page.evaluate(`lib.play(${FRAMES})`);
    // Loading's garbage would otherwise be collected at some point of the walk.
    await session.send('HeapProfiler.collectGarbage');
    await browser.startTracing(page, { categories: ['devtools.timeline'] });
    const { entered, bytes } = await page.evaluate(`lib.play(${FRAMES})`);
    const collections = collectionsIn(JSON.parse(await browser.stopTracing()).traceEvents);
    // After a collection, the heap's growth says nothing.
    console.log(
      `| ${name} | ${collections} | ${collections ? '' : Math.round(bytes / FRAMES)} | ${entered} |`,
    );
    if (words.includes('--sites')) await listSites(page, session);
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
