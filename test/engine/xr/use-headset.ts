import { afterAll, beforeAll, expect } from 'vitest';
import { openPage } from '../../support/browser.ts';
import { installHeadset } from '../../support/headset.ts';

/** Keeps a page with an emulated headset open for a file's tests. */
export function useHeadset(entry = 'test/engine/xr/page.ts') {
  let tab;
  const run = (script, argument) => tab.page.evaluate(script, argument);
  const until = (script) => tab.page.waitForFunction(script, null, { polling: 10 });

  async function enter() {
    await tab.page.getByRole('button', { name: 'Enter VR' }).click();
    await until(() => game.xr.active);
    await run(() => lib.pass(3));
  }

  async function fresh(options = {}) {
    await run((chosen) => lib.house(chosen), options);
    await enter();
  }

  beforeAll(async () => {
    const context = { viewport: { width: 640, height: 240 } };
    tab = await openPage(entry, {
      context,
      init: (page) => installHeadset(page, { manual: true }),
    });
  });
  afterAll(async () => {
    await tab.close();
    expect(tab.errors).toEqual([]);
  });

  return { page: () => tab.page, run, until, enter, fresh };
}
