/**
 * What a frame sends to GL along a fixed path, counted from outside the engine. Budgets are about a tenth
 * over today's counts. The script's size has its budget in `test/package.test.ts`.
 */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPage } from '../support/browser.ts';

let site = null;
beforeAll(async () => {
  site = await openPage('test/bench/race/budget.ts');
});
afterAll(() => site.close());

test.each([
  ['portals', { screen: 'flat' }, { drawCalls: 2, mean: 700, most: 2500 }],
  ['a headset', { screen: 'stereo' }, { drawCalls: 2, mean: 17_500, most: 35_200 }],
  ['props', { screen: 'flat', props: true }, { drawCalls: 3, mean: 1130, most: 3950 }],
])('a maze of 100 rooms stays in budget with %s', async (_, settings, budget) => {
  const counts = await site.page.evaluate((settings) => lib.countMaze(settings), settings);
  const triangles = counts.map((count) => count.triangles);
  const mean = triangles.reduce((sum, count) => sum + count) / triangles.length;
  if (process.env.ENFILADE_FIGURES) console.log(settings, mean, Math.max(...triangles));
  expect(Math.min(...triangles)).toBeGreaterThan(0);
  expect.soft(mean).toBeLessThanOrEqual(budget.mean);
  expect.soft(Math.max(...triangles)).toBeLessThanOrEqual(budget.most);
  expect(Math.max(...counts.map((count) => count.drawCalls))).toBeLessThanOrEqual(budget.drawCalls);
  expect(site.errors).toEqual([]);
});

test('a level with 60 materials, of every kind, takes at most 8 draw calls', async () => {
  const { drawCalls, triangles } = await site.page.evaluate(() => lib.countMaterials(60));
  expect(triangles).toBeGreaterThanOrEqual(120);
  expect(drawCalls).toBeLessThanOrEqual(8);
});
