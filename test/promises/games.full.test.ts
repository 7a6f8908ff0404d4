/** The games of a release, taken from git unchanged, against today's package. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../../formats/cli/browser.ts';
import { serve } from '../support/browser.ts';
import { ensureBuilt, root, scratchFolder } from '../support/built.ts';

const RELEASE = '803446f';
const GAMES = ['manor', 'dungeon', 'starter'];
const hasHistory = spawnSync('git', ['cat-file', '-e', RELEASE], { cwd: root }).status === 0;

describe.skipIf(!hasHistory)(`the games of ${RELEASE}`, () => {
  const folder = scratchFolder();
  let browser;

  beforeAll(async () => {
    await ensureBuilt();
    const archive = execFileSync('git', ['archive', RELEASE, 'games'], { cwd: root, maxBuffer: 2 ** 28 });
    execFileSync('tar', ['-x'], { cwd: folder, input: archive });
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(root, join(folder, 'node_modules/enfilade'), 'junction');
    symlinkSync(join(root, 'node_modules/vite'), join(folder, 'node_modules/vite'), 'junction');
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  it('type-check', () => {
    const compilerOptions = {
      target: 'ES2022',
      lib: ['ES2023', 'DOM', 'DOM.Iterable'],
      module: 'ESNext',
      moduleResolution: 'Bundler',
      types: ['enfilade/client', 'vite/client'],
      strict: true,
      allowImportingTsExtensions: true,
      noEmit: true,
      skipLibCheck: true,
    };
    const files = GAMES.map((name) => `games/${name}/main.ts`);
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
    const tsc = spawnSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], { cwd: folder });
    expect([String(tsc.stdout), tsc.status]).toEqual(['', 0]);
  });

  it.each(GAMES)('%s builds, starts and walks', async (name) => {
    const { enfilade } = await import(pathToFileURL(join(root, 'dist/formats/cli/vite.js')).href);
    // The starter does not put its game on the window.
    const expose = {
      name: 'expose',
      transform: (code, id) => (id.endsWith('starter/main.ts') ? `${code}\nwindow.game = game;` : null),
    };
    const { output } = await build({
      root: join(folder, 'games', name),
      configFile: false,
      logLevel: 'error',
      plugins: [enfilade(), expose],
      build: { write: false },
    });
    const site = await serve(
      Object.fromEntries(output.map((file) => [`/${file.fileName}`, file.code ?? file.source])),
    );
    const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
    const errors = [];
    page.setDefaultTimeout(300_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.route('**/favicon.ico', (route) => route.fulfill({ body: '' }));
    await page.goto(site.url);
    await page.waitForFunction('window.game?.stats.triangles > 0', null, { polling: 200 });
    // Enter takes the first row of a title's menu, and of any page of text after it.
    const isPlaying = () => page.evaluate('!game.paused && game.player.controlled');
    await expect
      .poll(async () => (await isPlaying()) || page.keyboard.press('Enter'), {
        timeout: 300_000,
        interval: 1000,
      })
      .toBe(true);
    await page.evaluate('window.from = [...game.player.position]');
    await page.keyboard.down('KeyW');
    await page.waitForFunction('Math.hypot(...game.player.position.map((x, a) => x - from[a])) > 0.5', null, {
      polling: 200,
    });
    expect(errors).toEqual([]);
    await page.close();
    site.close();
  });
});
