import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../formats/cli/browser.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { glFlags } from '../../support/browser.ts';
import { ensureBuilt, scratchFolder, startCommand } from '../../support/built.ts';
import { corridor } from '../../support/hand-pack.ts';

const cwd = scratchFolder();
const save = (rooms: number) => writeFileSync(join(cwd, 'row.roompack'), writePack(corridor(rooms)));

it('keeps more tabs up to date than a browser has connections, and tells them when the server stops', async () => {
  await ensureBuilt();
  save(2);
  const server = startCommand(['view', 'row.roompack', '--port', '0'], { cwd });
  onTestFinished(() => server.stop());
  const [url] = await server.until(/^http\S+(?=\n)/);
  const browser = await launchBrowser(glFlags);
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 320, height: 240 } });
  context.setDefaultTimeout(120_000);
  // No tab needs to draw.
  await context.addInitScript('window.requestAnimationFrame = () => 0');
  const tabs = [];
  while (tabs.length < 7) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(url);
  }
  const untilAll = (test: string) =>
    Promise.all(tabs.map((tab) => tab.waitForFunction(test, null, { polling: 100 })));
  await untilAll('window.game');
  save(3);
  await untilAll('game.level.rooms.length === 3');

  // The first tab held the stream for all of them.
  await tabs.shift().close();
  save(4);
  await untilAll('game.level.rooms.length === 4');

  await server.stop();
  for (const tab of tabs)
    expect(await tab.locator('[role=alert]:visible p').textContent()).toMatch(/"enfilade view" has stopped/);
});
