/** This checkout against another: the pixels that differ and the times, on the race's paths and the other's packs. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { writeWhole } from '../../formats/cli/disk.ts';
import { bundle } from '../support/browser.ts';
import { openBrowser, serveModule } from './race/browser.ts';
import { CACHE } from './race/scenes.ts';

const command = new Command('npm run bench -- against')
  .argument('<folder>', 'another checkout, with its packages installed')
  .option('--scene <names...>', 'the scenes', ['manor', 'e1m5', 'court', 'maze-100'])
  .option('--screen <names...>', 'flat or stereo', ['flat'])
  .option('--gl <name>', 'swiftshader or llvmpipe', 'swiftshader')
  .option('--rounds <count>', 'times over the route', '2')
  .option('--flashlight', 'turns on a flashlight, in this checkout alone')
  .parse();
const other = resolve(command.args[0]);
const { scene: scenes, screen: screens, gl, rounds, flashlight } = command.opts();

const site = await serveModule('test/bench/race/duel.ts');
site.files['/other.js'] = await bundle(join(other, 'test/bench/race/enfilade.ts'));
const { browser, call } = await openBrowser(gl, site.url);
try {
  console.log(
    '| Scene | Pixels that differ | Frame, ms | Ratio | Main thread, ms | Ratio |\n|---|--:|--:|--:|--:|--:|',
  );
  for (const scene of scenes) {
    const bake = `import('./test/bench/race/scenes.ts').then(({ loadScene }) => loadScene('${scene}'))`;
    execFileSync(process.execPath, ['--import', 'tsx', '--eval', bake], { cwd: other, stdio: 'inherit' });
    site.files['/level'] = readFileSync(join(other, `.cache/bench/${scene}.roompack`));
    const route = JSON.parse(readFileSync(join(other, `.cache/bench/${scene}.json`), 'utf8'));
    for (const screen of screens) {
      const found = await call('duel', { route, screen, rounds: Number(rounds), flashlight });
      const times = [found.frame, found.main].flatMap(({ ours, theirs, ratio }) => [
        `${ours.toFixed(2)} against ${theirs.toFixed(2)}`,
        ratio.toFixed(2),
      ]);
      console.log(
        `| ${[`${scene}, ${screen}`, `${found.differing} of ${found.pixels}`, ...times].join(' | ')} |`,
      );
      found.pictures.forEach((url, side) => {
        writeWhole(
          join(CACHE, 'against', `${scene}-${screen}-${side}.png`),
          Buffer.from(url.split(',')[1], 'base64'),
        );
      });
    }
  }
} finally {
  await browser.close();
  site.close();
}
