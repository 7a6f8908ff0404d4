/** Bad input in a browser: accidents dropped on the viewer, and damaged packs through the real renderer. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../../formats/cli/browser.ts';
import { mergePacks, writePack } from '../../formats/pack/index.ts';
import { openStage } from '../engine/open-stage.ts';
import { glFlags, serve } from '../support/browser.ts';
import { ensureBuilt, root } from '../support/built.ts';
import { REFUSED, WARNED } from './accidents.ts';
import { makeCase } from './cases.ts';
import { TARGETS } from './targets.ts';

describe('the viewer', () => {
  const errors = [];
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  let site: Awaited<ReturnType<typeof serve>>;
  let page: Awaited<ReturnType<typeof browser.newPage>>;

  beforeAll(async () => {
    await ensureBuilt();
    const built = join(root, 'dist/viewer');
    site = await serve(
      Object.fromEntries(readdirSync(built).map((name) => [`/${name}`, readFileSync(join(built, name))])),
    );
    browser = await launchBrowser(glFlags);
    page = await browser.newPage({ viewport: { width: 900, height: 560 } });
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(error.message));
    await page.addInitScript(() => {
      window.requestAnimationFrame = (tick) => setTimeout(() => tick(performance.now()), 1000);
    });
    await page.goto(site.url);
  });

  afterAll(async () => {
    await browser?.close();
    site?.close();
    expect(errors).toEqual([]);
  });

  test.each(Object.entries({ ...REFUSED, ...WARNED }))(
    'says what to do about %s',
    async (name, [files, message, inViewer = message]) => {
      const chosen = Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: '',
        buffer: Buffer.from(content),
      }));
      await page.locator('.enfilade-viewer > [type=file]:not([webkitdirectory])').setInputFiles(chosen);
      await page.getByText(inViewer).filter({ visible: true }).waitFor();
      expect(await page.locator('[role=alert]:visible').count()).toBe(Number(name in REFUSED));
      if (process.env.ENFILADE_FIGURES)
        await page.screenshot({ path: join(root, `.cache/accidents/${name}.png`) });
    },
  );
});

/** The first damaged packs that the reader accepts and that stand alone. */
function acceptedPacks(target, count) {
  const packs = [];
  for (let number = 0; packs.length < count; number++) {
    try {
      const pack = mergePacks([target.read(makeCase(target, number))]);
      packs.push([number, Buffer.from(writePack(pack)).toString('base64')]);
    } catch (error) {
      if (error.name !== 'InputError') throw error;
    }
  }
  return packs;
}

test('400 damaged packs that are accepted load and draw with no GL error', async () => {
  const { page, errors, close } = await openStage();
  try {
    const packs = ['pack entries', 'baked pack entries'].flatMap((name) => acceptedPacks(TARGETS[name], 200));
    const { faults, triangles } = await page.evaluate(async (packs) => {
      const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const game = await lib.stage(bytesOf(packs[0][1]), { resolution: [32, 24] });
      const gl = game.canvas.getContext('webgl2');
      const found = { faults: [], triangles: 0 };
      for (const [number, text] of packs) {
        try {
          await game.load([bytesOf(text)]);
          for (const [at, strategy] of ['portal', 'adjacency', 'none'].entries()) {
            game.setOptions({ cull: { strategy }, props: { hzb: at === 1 }, look: { shadows: at === 2 } });
            game.step();
            game.draw();
            found.triangles += game.stats.triangles;
          }
          game.readPixels();
          const code = gl.getError();
          if (code || gl.isContextLost()) throw new Error(`GL error ${code}`);
        } catch (error) {
          found.faults.push(`case ${number}: ${error.stack.slice(0, 300)}`);
        }
      }
      return found;
    }, packs);
    expect([faults, errors]).toEqual([[], []]);
    expect(triangles).toBeGreaterThan(packs.length);
  } finally {
    await close();
  }
});
