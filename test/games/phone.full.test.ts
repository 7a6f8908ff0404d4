/** The pages whose levels take long to bake, on a phone. The front page and the sample game are in their own tests. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { enfilade } from '../../formats/cli/vite.ts';
import { PHONE, phoneFaults } from '../support/phone.ts';
import { openSite } from './site.ts';
import { menuFaults, tapRow, touchFaults } from './thumb.ts';

/** `script` is added to the end of the page's own. */
async function visit(html: string, script = '') {
  const append = {
    name: 'append',
    transform: (code, id) => (/\/main\.ts$/.test(id) ? `${code}\n${script}` : null),
  };
  const site = await openSite(html, { levels: [enfilade(), append] });
  onTestFinished(site.close);
  return site.visit(PHONE);
}

const touchButtons = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('div')].filter((div) => div.onpointerdown).map((div) => div.textContent),
  );
const wayBack = (page) => page.evaluate(() => [...document.links].some(({ pathname }) => pathname === '/'));

describe('on a phone, either way up', () => {
  it('the court has its links and switches clear of the thumbs, and no button that does nothing', async () => {
    const { page, errors } = await visit('games/court/index.html');
    expect(await phoneFaults(page)).toEqual([]);
    await page.tap('summary');
    expect(await phoneFaults(page)).toEqual([]);
    await page.tap('#walk');
    expect(await touchFaults(page)).toEqual([]);
    expect([await touchButtons(page), await wayBack(page), errors]).toEqual([['Jump'], true, []]);
  });

  it('the dungeon has rows for a thumb, no dead button, nothing on its map, and keeps its volume', async () => {
    const { page, errors, ready } = await visit('games/dungeon/index.html');
    expect(await menuFaults(page, 'delve.screen')).toEqual([]);
    expect(await page.evaluate('delve.screen.menu.labels')).toContain('Back to Enfilade');
    await tapRow(page, 'delve.screen', 'Descend');
    expect(await touchFaults(page)).toEqual([]);
    expect(await touchButtons(page)).not.toContain('Jump');
    expect(await page.evaluate(() => document.elementFromPoint(50, 100) === game.canvas)).toBe(true);

    await page.tap('text="Bag"');
    expect(await menuFaults(page, 'delve.screen')).toEqual([]);
    await tapRow(page, 'delve.screen', 'Close');

    await page.tap('text="Menu"');
    expect(await menuFaults(page, 'delve.screen')).toEqual([]);
    await page.evaluate(() => advance(2, 17));
    for (const key of ['ArrowDown', 'ArrowLeft']) {
      await page.keyboard.press(key);
      await page.evaluate(() => advance(2, 17));
    }
    const volume = await page.evaluate('delve.audio.volume.master');
    await page.reload();
    await ready();
    expect([volume < 1, await page.evaluate('delve.audio.volume.master'), errors]).toEqual([
      true,
      volume,
      [],
    ]);
  });

  it('the starter has buttons and rows for a thumb', async () => {
    const { page, errors } = await visit('games/starter/index.html', 'Object.assign(window, { game, hud });');
    expect(await touchFaults(page)).toEqual([]);
    await page.tap('text="Menu"');
    expect([await menuFaults(page, 'hud'), errors]).toEqual([[], []]);
  });

  it("the benchmark's page has controls for a thumb, and a way back", async () => {
    const { page } = await visit(
      'test/bench/index.html',
      'window.game = {}; requestAnimationFrame(() => {});',
    );
    expect([await phoneFaults(page), await wayBack(page)]).toEqual([[], true]);
  });
});
