/** The package as a maker gets it. `install.full.test.ts` goes on to git URLs, new projects and the docs. */
import { execSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { launchBrowser } from '../formats/cli/browser.ts';
import { colourAhead, writeHouse } from './formats/cli/house.ts';
import { serve } from './support/browser.ts';
import { ensureBuilt, root, scratchFolder, userEnvironment } from './support/built.ts';

const [staging, project] = [scratchFolder(), scratchFolder()];
const env = userEnvironment({
  XDG_CACHE_HOME: staging,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
});
const run = (command: string, cwd: string) => String(execSync(command, { cwd, env, stdio: 'pipe' }));

/** From a copy with no scripts, since packing would build again under the other tests' feet. */
async function packTarball() {
  await ensureBuilt();
  const manifest = { ...JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')), scripts: {} };
  for (const path of manifest.files.filter((path) => !path.startsWith('!')))
    cpSync(join(root, path), join(staging, path), { recursive: true });
  writeFileSync(join(staging, 'package.json'), JSON.stringify(manifest));
  return join(staging, run('npm pack --silent', staging).trim());
}

it('installs from its tarball, bakes a level, and draws it in a game that is bundled against it', async () => {
  writeHouse(project, {
    'package.json': '{ "type": "module" }',
    'index.html':
      '<link rel="icon" href="data:,"><canvas></canvas><script type="module" src="main.js"></script>',
    'main.js': `import { createGame } from 'enfilade';
      window.game = await createGame({ canvas: document.querySelector('canvas'), packs: ['house.roompack'] });`,
  });
  run(`npm install "${await packTarball()}"`, project);
  run('npx enfilade bake house.obj', project);
  const { output } = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { write: false },
  });
  const site = await serve({
    ...Object.fromEntries(output.map(({ fileName, code, source }) => [`/${fileName}`, code ?? source])),
    '/house.roompack': readFileSync(join(project, 'house.roompack')),
  });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.waitForFunction('window.game', null, { polling: 100, timeout: 120_000 });
    expect(await page.evaluate(colourAhead)).toBe('red');
  } finally {
    await browser.close();
    site.close();
  }
});
