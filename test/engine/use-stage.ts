import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { openStage } from './open-stage.ts';

/**
 * Keeps a stage open for a file's tests, and fails any that leaves a GL error or an error on the page. `setUp`
 * runs there first. Returns the function that runs work there.
 */
export function useStage(setUp = () => {}) {
  let site = null;
  const inPage = (work, data = undefined) => site.page.evaluate(work, data);
  beforeAll(async () => {
    site = await openStage();
    await inPage(setUp);
  });
  afterEach(async () => {
    expect(await inPage(() => document.querySelector('canvas').getContext('webgl2').getError())).toBe(0);
    expect(site.errors).toEqual([]);
  });
  afterAll(() => site?.close());
  return inPage;
}
