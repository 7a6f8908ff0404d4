import { afterAll, beforeAll, expect } from 'vitest';
import { openPage } from '../../support/browser.ts';

/** Keeps `page.ts` open for some tests. `keys` presses each key, with two frames after it. */
export function usePage(options = {}) {
  let tab;
  beforeAll(async () => {
    tab = await openPage('test/engine/kit/page.ts', options);
    await tab.page.waitForFunction('window.lib');
  });
  afterAll(async () => {
    await tab.close();
    expect(tab.errors).toEqual([]);
  });
  const run = (script, argument) => tab.page.evaluate(script, argument);
  const frames = (count = 2) => run((each) => lib.framesApart(game, each), count);
  async function keys(...names) {
    for (const name of names) {
      await tab.page.keyboard.press(name);
      await frames();
    }
  }
  return { page: () => tab.page, run, frames, keys };
}
