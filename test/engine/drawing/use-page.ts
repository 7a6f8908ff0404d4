import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { openPage } from '../../support/browser.ts';

/** Keeps `page.ts` open for a file's tests, and fails any that leaves a GL error or an error on the page. */
export function usePage() {
  let tab;
  const run = (script, argument = undefined) => tab.page.evaluate(script, argument);
  beforeAll(async () => {
    tab = await openPage('test/engine/drawing/page.ts');
    await tab.page.waitForFunction('window.lib');
  });
  afterEach(async () => {
    expect(await run(() => game.canvas.getContext('webgl2').getError())).toBe(0);
    expect(tab.errors.splice(0)).toEqual([]);
  });
  afterAll(() => tab?.close());
  return { run, page: () => tab.page };
}
