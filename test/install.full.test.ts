import { execSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../formats/cli/browser.ts';
import { filesUnder } from '../formats/cli/disk.ts';
import { colourAhead, writeHouse } from './formats/cli/house.ts';
import { playTutorial, writeCode } from './games/starter/tutorial.ts';
import { serve } from './support/browser.ts';
import { root, scratchFolder, startProgram, userEnvironment } from './support/built.ts';
import { codeBlocks, docPages } from './support/docs.ts';

const scratch = scratchFolder();
const checkout = join(scratch, 'enfilade');
const env = {
  XDG_CACHE_HOME: scratch,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  NO_COLOR: '1',
};
const run = (command: string, cwd: string) =>
  String(execSync(command, { cwd, env: userEnvironment(env), stdio: 'pipe' }));
let packed;
let browser;

beforeAll(async () => {
  // A repository of the working tree as it stands, so that nothing is built in the real one.
  for (const path of run('git ls-files -z --cached --others --exclude-standard', root).split('\0')) {
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(checkout, path));
  }
  run(
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test',
    checkout,
  );
  symlinkSync(join(root, 'node_modules'), join(checkout, 'node_modules'), 'junction');
  const output = run('npm pack --json', checkout);
  [packed] = JSON.parse(output.slice(output.indexOf('[\n')));
  browser = await launchBrowser();
}, 900_000);

afterAll(() => browser?.close());

it('packs no tests, no sources and no data but the starter’s, and passes publint', () => {
  const allowed =
    /^(dist\/.*\.(js|d\.ts|html|wasm|md)|docs\/.*|games\/starter\/[^/]+|package\.json|README\.md|LICENSE)$/;
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => !allowed.test(path) || /\btests?\b|node_modules/.test(path))).toEqual([]);
  expect(run(`npx publint run ${packed.filename} --strict`, checkout)).toContain('All good');
});

const USES_EVERY_ENTRY = `
  import { createGame, type Game } from 'enfilade';
  import { createRoomGraph } from 'enfilade/cull';
  import { readPack, writePack } from 'enfilade/pack';
  import { bakeLevel, memoryFiles } from 'enfilade/bake';
  import { enfilade } from 'enfilade/vite';
  export const start = (canvas: HTMLCanvasElement): Promise<Game> => createGame({ canvas, packs: [] });
  // @ts-expect-error: the types are real, so a wrong option is caught
  export const wrong = (game: Game) => game.setOptions({ fov: 'wide' });
  const { pack } = await bakeLevel('floor.obj', memoryFiles({ 'floor.obj': 'v 0 0 0\\nv 0 0 4\\nv 4 0 0\\nf 1 2 3' }));
  const level = readPack(writePack(pack), 'floor').level!;
  console.log(enfilade().name, createRoomGraph(level.rooms, level.portals).rooms.length > 0);`;

describe.each(['a tarball', 'a git URL'])('installed from %s', (origin) => {
  const folder = join(scratch, origin);

  beforeAll(() => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    // npm cannot fetch from a git URL whose path is percent-encoded, as a space makes it.
    const source =
      origin === 'a tarball' ? join(checkout, packed.filename) : `git+${pathToFileURL(plainClone())}`;
    run(`npm install "${source}"`, folder);
  }, 1_200_000);

  it('bakes and draws a level', () => {
    writeHouse(folder);
    run('npx enfilade bake house.obj', folder);
    expect(JSON.parse(run('npx enfilade shot house.roompack -o shots', folder)).rooms).toEqual([
      'front',
      'back',
    ]);
    expect(existsSync(join(folder, 'shots/0.png'))).toBe(true);
  });

  it('has a viewer that runs from one script tag', async () => {
    const viewer = join(folder, 'node_modules/enfilade/dist/viewer');
    const site = await serve({
      ...Object.fromEntries(
        readdirSync(viewer).map((name) => [`/a/viewer/${name}`, readFileSync(join(viewer, name))]),
      ),
      '/a/house.roompack': readFileSync(join(folder, 'house.roompack')),
      '/a/index.html': '<script type="module" src="viewer/viewer.js" data-pack="house.roompack"></script>',
    });
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    await page.goto(`${site.url}a/`, { timeout: 0 });
    await page.waitForFunction('window.game', null, { polling: 200, timeout: 300_000 });
    expect(await page.evaluate(colourAhead)).toBe('red');
    await page.close();
    site.close();
  });

  it('makes a game that installs, builds and zips, and whose zip runs under a sub-path', async () => {
    run('npx enfilade new my-game', folder);
    const game = join(folder, 'my-game');
    run('npm install && npm run types && npm run zip', game);
    const zipped = Object.entries(unzipSync(readFileSync(join(game, 'my-game.zip'))));
    expect(zipped.map(([path]) => path).sort()).toEqual(filesUnder(join(game, 'dist')).sort());
    const site = await serve(Object.fromEntries(zipped.map(([path, bytes]) => [`/a/b/${path}`, bytes])));
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    page.setDefaultTimeout(300_000);
    await page.goto(`${site.url}a/b/`);
    const colours = async () => new Set(decode(await page.screenshot({ timeout: 0 })).data).size;
    await page.waitForLoadState('networkidle');
    await expect.poll(colours, { timeout: 120_000 }).toBeGreaterThan(24);
    expect(await page.evaluate('document.body.innerText')).not.toMatch(/roompack/);
    await page.close();
    site.close();
  });

  it('imports every entry point, with its types', () => {
    run('npm install typescript@6.0 vite@8 @types/node@20', folder);
    writeFileSync(join(folder, 'use.ts'), USES_EVERY_ENTRY);
    for (const how of ['--module nodenext', '--module esnext --moduleResolution bundler']) {
      run(`npx tsc use.ts --strict --target es2022 --types node ${how}`, folder);
    }
    expect(run('node use.js', folder)).toBe('enfilade true\n');
  });
});

const plain = scratchFolder('enfilade-');
function plainClone() {
  run(`git clone -q "${checkout}" .`, plain);
  return plain;
}

describe('the docs', () => {
  const project = join(scratch, 'my-game');

  /** Runs a command that serves, and hands over a page that is open on it. */
  async function visit(line: string, cwd: string, look) {
    const server = startProgram('sh', ['-c', line], { cwd, env, group: true });
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    page.setDefaultTimeout(300_000);
    try {
      await page.goto((await server.until(/https?:\/\/(localhost|127\.0\.0\.1):\d+\//))[0]);
      await look(page);
    } finally {
      await page.close();
      await server.stop();
    }
  }

  const hasGame = (page) => page.waitForFunction('window.game?.level.rooms.length', null, { polling: 200 });

  async function follow(doc: string, start: string) {
    let cwd = start;
    for (const line of codeBlocks(doc, 'sh').flatMap((block) => block.trim().split('\n'))) {
      if (line.startsWith('cd ')) cwd = join(cwd, line.slice(3));
      else if (line.includes(' view ')) await visit(line, cwd, hasGame);
      else if (line !== 'npm start') run(line, cwd);
      else {
        writeCode(doc, cwd);
        await visit(line, cwd, (page) => playTutorial(page, page.keyboard));
      }
    }
  }

  it('first-game.md leads from a checkout to a zip', async () => {
    await follow('docs/first-game.md', checkout);
    expect(existsSync(join(project, 'my-game.zip'))).toBe(true);
  });

  it('cli.md has commands that run', async () => {
    writeCode('docs/cli.md', project);
    await follow('docs/cli.md', project);
    expect(readdirSync(project)).toEqual(expect.arrayContaining(['level.roompack', 'shots', 'game.zip']));
  });

  it('the other pages have commands that run', async () => {
    const pages = docPages.filter((page) => !/README|first-game|cli/.test(page));
    for (const page of pages) await follow(page, project);
    expect(existsSync(join(project, 'Enfilade/GameConfig.cfg'))).toBe(true);
  });

  it.skipIf(spawnSync('blender', ['--version']).error)(
    'an export from level.blend swaps in over HTTPS',
    async () => {
      writeFileSync(
        join(project, 'vite.config.ts'),
        readFileSync(join(project, 'vite.config.ts'), 'utf8').replace(
          'enfilade()',
          'enfilade({ https: true })',
        ),
      );
      // As the export dialogue does it: with the settings that the file remembers.
      const script = `import bpy
bpy.data.objects['ruby']['worth'] = 7
bpy.ops.export_scene.gltf(filepath='level.glb', **bpy.context.scene['glTF2ExportSettings'].to_dict())`;
      writeFileSync(join(project, 'export.py'), script);
      await visit('npm start', project, async (page) => {
        await hasGame(page);
        expect(page.url()).toMatch(/^https:/);
        await page.evaluate('game.stop(), game.player.pose = [5, 1.5, -3, 20, 0]');
        const before = await page.evaluate('game.pack.level.vertices.join()');
        run('PATH=/usr/bin:$PATH blender -b level.blend -P export.py', project);
        await page.waitForFunction(
          'game.pack.entities.some((entity) => entity.properties.worth === 7)',
          null,
          { polling: 200 },
        );
        expect(await page.evaluate('game.player.pose')).toEqual([5, 1.5, -3, 20, 0]);
        expect((await page.evaluate('game.pack.level.vertices.join()')) === before).toBe(true);
      });
    },
  );
});
