/**
 * What effects cost in each frame: `npm run bench -- effects [WORD…] [--sites]`, where `--sites` lists who allocates.
 */
import { openBrowser, serveModule } from './race/browser.ts';

const FRAMES = 1500;
const words = process.argv.slice(2).filter((word) => !word.startsWith('-'));

/** Bytes a frame, by the function that allocated them. */
async function allocations(page) {
  const session = await page.context().newCDPSession(page);
  const keepAll = { includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };
  await session.send('HeapProfiler.startSampling', { samplingInterval: 256, ...keepAll });
  await page.evaluate(`lib.play(${FRAMES})`);
  const sites = new Map();
  const visit = ({ callFrame: { functionName }, selfSize, children }, caller = '', inFrame = false) => {
    const name = `${functionName} in ${caller}`;
    const counted = inFrame || functionName === 'play';
    if (counted) sites.set(name, (sites.get(name) ?? 0) + selfSize / FRAMES);
    for (const child of children) visit(child, functionName, counted);
  };
  visit((await session.send('HeapProfiler.stopSampling')).profile.head);
  return [...sites].sort((a, b) => b[1] - a[1]);
}

async function printCosts() {
  const site = await serveModule('test/bench/page/effects.ts');
  const { browser, call } = await openBrowser(process.env.ENFILADE_GL ?? 'swiftshader', site.url);
  try {
    console.log('| Scene | Script, ms | Draw calls | Triangles | Bytes a frame |\n|---|--:|--:|--:|--:|');
    for (const name of await call('names')) {
      if (words.length && !words.some((word) => name.includes(word))) continue;
      const page = await browser.newPage();
      await page.goto(site.url);
      await page.evaluate((scene) => lib.start(scene), name);
      const { milliseconds, drawCalls, triangles } = await page.evaluate(`lib.play(${FRAMES * 2})`);
      const sites = await allocations(page);
      const bytes = Math.round(sites.reduce((sum, [, each]) => sum + each, 0));
      console.log(`| ${name} | ${milliseconds.toFixed(3)} | ${drawCalls} | ${triangles} | ${bytes} |`);
      if (process.argv.includes('--sites'))
        for (const [where, each] of sites.slice(0, 6)) console.log(`  ${each.toFixed(1)} ${where}`);
      await page.close();
    }
  } finally {
    await browser.close();
    site.close();
  }
}

await printCosts();
