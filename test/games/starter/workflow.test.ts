import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { build, createLogger, createServer, resolveConfig } from 'vite';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { launchBrowser } from '../../../formats/cli/browser.ts';
import { readPack } from '../../../formats/pack/index.ts';
import { colourAhead, paint, writeHouse } from '../../formats/cli/house.ts';
import { glFlags, serve } from '../../support/browser.ts';
import { ensureBuilt, root, runCommand, scratchFolder } from '../../support/built.ts';
import { playTutorial, writeCode } from './tutorial.ts';

const cwd = scratchFolder();
const project = join(cwd, 'Château <Noir>'.replace(/[<>]/g, process.platform === 'win32' ? '' : '$&'));
const text = (path: string) => readFileSync(join(project, path), 'utf8');
let enfilade;
let browser;

/** What an install would do, without the wait. `install.full.test.ts` does the real thing. */
function linkPackage(folder: string) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(root, join(folder, 'node_modules/enfilade'), 'junction');
}

function viteConfig(folder: string, log = []) {
  const keep = (line: string) => void log.push(line);
  const customLogger = { ...createLogger('silent'), info: keep, warn: keep, error: keep };
  return { root: folder, configFile: false, logLevel: 'warn', customLogger, plugins: [enfilade()] };
}

beforeAll(async () => {
  await ensureBuilt();
  ({ enfilade } = await import(join(root, 'dist/formats/cli/vite.js')));
  browser = await launchBrowser(glFlags);
  await runCommand(['new', project]);
});

afterAll(() => browser?.close());

describe('new', () => {
  it('makes a game of under 40 lines, with a name and an id of its own', () => {
    expect(text('main.ts').split('\n').length).toBeLessThan(40);
    expect(text('main.ts')).toMatch(/'chateau-noir-[\da-f]{8}'/);
    expect(text('index.html')).toMatch(/<title>Château (&#60;)?Noir/);
    expect(JSON.parse(text('package.json')).name).toBe('chateau-noir');
    expect(readdirSync(project)).toEqual(expect.arrayContaining(['level.blend', 'level.glb', '.gitignore']));
  });

  it('depends on a copy of the package, which needs no build', () => {
    const tarball = JSON.parse(text('package.json')).dependencies.enfilade.replace(/^file:/, '');
    const extract = (path: string) =>
      String(execFileSync('tar', ['-xOzf', tarball, `package/${path}`], { cwd: project }));
    expect(JSON.parse(extract('package.json')).scripts).toBeUndefined();
    expect(extract('dist/engine/index.js')).toBe(readFileSync(join(root, 'dist/engine/index.js'), 'utf8'));
    const listing = String(execFileSync('tar', ['-tzf', tarball], { cwd: project }));
    expect(listing).not.toContain('docs/images');
    // The writer cuts a name off at this length.
    expect(listing).not.toMatch(/.{100}/);
  });
});

it('builds the tutorial’s game, whose zip plays to the end in an iframe under a sub-path', async () => {
  linkPackage(project);
  writeCode('docs/first-game.md', project);
  const log = [];
  await build(viteConfig(project, log));
  expect(log.filter((line) => line.includes('level.glb: '))).toEqual([]);
  expect(log).toContainEqual(expect.stringMatching(/^baked .*level\.glb\ngeometry/));
  await runCommand(['zip', 'dist', '-o', 'game.zip'], { cwd: project });
  const zipped = Object.entries(unzipSync(readFileSync(join(project, 'game.zip'))));
  const { level } = readPack(zipped.find(([path]) => path.endsWith('.roompack'))[1], 'level');
  expect(level.sockets.map(({ name }) => name)).toEqual(['west']);
  expect(level.portals.length).toBeGreaterThan(0);

  const files = Object.fromEntries(zipped.map(([path, bytes]) => [`/html/123/${path}`, bytes]));
  const site = await serve({ ...files, '/index.html': '<iframe src="html/123/index.html"></iframe>' });
  const page = await browser.newPage();
  try {
    await page.goto(site.url, { timeout: 0 });
    await playTutorial(page.frames()[1], page.keyboard);
  } finally {
    await page.close();
    site.close();
  }
});

describe('the Vite plugin', () => {
  const folder = join(cwd, 'house');
  const settingsFile = join(folder, 'house.bake.json');

  beforeAll(() => {
    writeHouse(folder, {
      'index.html': '<canvas></canvas><script type="module" src="./main.js"></script>',
      'main.js': `import { createGame } from 'enfilade';
        import level from './house.obj';
        createGame({ canvas: document.querySelector('canvas'), packs: [level] }).then((game) => window.game = game);`,
    });
    linkPackage(folder);
  });

  it('ships the viewer for modders, built and served', async () => {
    const moddable = join(cwd, 'moddable');
    writeHouse(moddable, {
      'index.html': '<canvas></canvas><script type="module" src="./main.js"></script>',
      'main.js': `import { createGame, mods } from 'enfilade';
        import level from './house.obj';
        const shelf = mods({ id: 'house', editor: 'viewer/index.html' });
        createGame({ canvas: document.querySelector('canvas'), packs: [level], use: [shelf] }).then(shelf.open);`,
    });
    linkPackage(moddable);
    const config = () => ({ ...viteConfig(moddable), plugins: [enfilade({ viewer: true })] });
    const { output } = await build(config());
    const site = await serve(
      Object.fromEntries(output.map((file) => [`/html/1/${file.fileName}`, file.code ?? file.source])),
    );
    const options = {
      base: '/sub/',
      optimizeDeps: { noDiscovery: true },
      server: { host: '127.0.0.1', port: 0 },
    };
    const server = await (await createServer({ ...config(), ...options })).listen();
    const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
    page.setDefaultTimeout(120_000);
    try {
      await page.goto(`${site.url}html/1/`);
      await page.goto(await page.getByRole('link', { name: 'Make a mod' }).getAttribute('href'));
      await page.waitForFunction('window.game', null, { polling: 100 });
      expect(await page.evaluate('game.stop(), game.level.rooms.length')).toBe(2);
      const served = await fetch(`${server.resolvedUrls.local[0]}viewer/?show=`);
      expect(await served.text()).toContain('viewer.js');
    } finally {
      await page.close();
      site.close();
      await server.close();
    }
  });

  it('over HTTPS, swaps in a draft and then the full bake, keeps the place, and shows an error over the old level', async () => {
    writeFileSync(settingsFile, '{ "spawn": 1 }');
    const options = { optimizeDeps: { include: ['enfilade'] }, server: { host: '127.0.0.1', port: 0 } };
    vi.stubEnv('XDG_CACHE_HOME', cwd);
    const plugins = [enfilade({ https: true })];
    const server = await (await createServer({ ...viteConfig(folder), ...options, plugins })).listen();
    vi.unstubAllEnvs();
    expect(server.resolvedUrls.local[0]).toMatch(/^https:/);
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    page.setDefaultTimeout(120_000);
    const banner = () => page.locator('.enfilade-bake[role=alert]').textContent();
    const until = (test: string) => page.waitForFunction(test, null, { polling: 100 });
    try {
      await page.goto(server.resolvedUrls.local[0]);
      expect(await banner()).toMatch(/house\.bake\.json: spawn is 1/);
      writeHouse(folder);
      await until('window.game');
      await page.evaluate('game.player.pose = [0.5, 1.5, -2, 5, 0], window.samePage = true');

      writeFileSync(settingsFile, '{ "rooms": 3 }');
      expect(await banner()).toMatch(/rooms is 3[\s\S]*old level is still running/);
      expect(await page.evaluate(colourAhead)).toBe('red');

      await page.evaluate(() => {
        window.marks = [];
        const note = () => marks.push(document.querySelector('.enfilade-mark')?.textContent);
        new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
      });
      writeHouse(folder, { 'house.mtl': paint('0 1 0') });
      await until(`(${colourAhead})() === 'green'`);
      await until(`marks.at(-1) === 'house.obj: full bake'`);
      expect(await page.evaluate('marks')).toContainEqual(expect.stringMatching(/^house\.obj: draft/));
      expect(await page.evaluate('[samePage, ...game.player.pose]')).toEqual([true, 0.5, 1.5, -2, 5, 0]);
      expect(await page.locator('.enfilade-bake').count()).toBe(0);
    } finally {
      await page.close();
      await server.close();
    }
  });

  it('bakes again only when the content of a file that it read has changed', async () => {
    const bakes = async (colour: string) => {
      const log = [];
      writeHouse(folder, { 'house.mtl': paint(colour) });
      await build({
        ...viteConfig(folder, log),
        build: { write: false, rolldownOptions: { external: 'enfilade' } },
      });
      return log.filter((line) => line.startsWith('baking')).length;
    };
    expect(await bakes('0 0 1')).toBe(1);
    for (const name of ['notes.txt', 'game.zip']) writeFileSync(join(folder, name), 'new');
    expect(await bakes('0 0 1')).toBe(0);
  });

  it('fails a build with the baker’s message', async () => {
    writeFileSync(settingsFile, '{ "scael": 2 }');
    await expect(build(viteConfig(folder))).rejects.toThrow(/house\.bake\.json: .*Did you mean "scale"/);
  });

  it('turns on HTTPS for a server that is open to the network', async () => {
    vi.stubEnv('XDG_CACHE_HOME', cwd);
    const https = async (host) =>
      (await resolveConfig({ ...viteConfig(folder), server: { host } }, 'serve')).server.https;
    expect(await https(true)).toMatchObject({ cert: expect.stringContaining('BEGIN CERTIFICATE') });
    expect(await https('127.0.0.1')).toBeUndefined();
    vi.unstubAllEnvs();
  });
});
