import { afterAll, beforeAll, expect, test } from 'vitest';
import { seededPoses } from '../../../formats/cli/check/poses.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { buildFloor } from '../../../games/dungeon/floor.ts';
import { TILE } from '../../../games/dungeon/maze.ts';
import { openPage } from '../../support/browser.ts';
import { seeded } from '../../support/random.ts';
import { doorwayPoses, expectAllEntered, expectAllLinked, expectNoHole, holesAt } from './floors.ts';
import { dungeonTiles, tileFiles } from './tiles.ts';

let site;
let tiles;

beforeAll(async () => {
  tiles = await dungeonTiles();
  site = await openPage('test/games/dungeon/page.ts', { files: { ...(await tileFiles()) } });
  await site.page.waitForFunction(() => window.lib);
  await site.page.evaluate((urls) => lib.prepare(urls), Object.keys(await tileFiles()));
});
afterAll(() => site?.close());

test('in 30 dungeons of 200 tiles, every room is linked to the first', () => {
  for (let seed = 1; seed <= 30; seed++) expectAllLinked(buildFloor(tiles, seed, 1, 200));
});

test('an eye on a seam, or a hair off it, sees no hole through a full turn', async () => {
  await site.page.evaluate(() => lib.showFloor(11));
  const poses = [0, 0.001, -0.001, 0.03].flatMap((off) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => [0, 1.5, off - TILE / 2, eighth * 45, 0]),
  );
  const frames = await site.page.evaluate(holesAt, poses);
  expect(frames.filter(({ portal, auto }) => portal.holes || auto.holes)).toEqual([]);
  expect(frames.some(({ blind }) => blind.holes)).toBe(true);
});

test.each([11, 12, 13])('dungeon %i of 200 tiles can be walked, and has no hole', async (seed) => {
  const floor = buildFloor(tiles, seed, 1, 200);
  expectAllEntered(floor);
  const poses = [
    ...seededPoses(createSight(floor.pack.level), 25, seed),
    ...doorwayPoses(floor, 25, seeded(seed)),
  ];
  await site.page.evaluate((each) => lib.showFloor(each), seed);
  const frames = await site.page.evaluate(holesAt, poses);
  expectNoHole(frames);
  expect([frames.length, site.errors]).toEqual([50, []]);
});
