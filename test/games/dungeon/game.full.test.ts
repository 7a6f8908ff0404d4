import { afterAll, beforeAll, expect, test } from 'vitest';
import { seeded } from '../../support/random.ts';
import { doorwayPoses, expectNoHole, holesAt } from './floors.ts';
import { openDungeon } from './site.ts';
import { gameFiles } from './tiles.ts';

let site;

beforeAll(async () => {
  site = await openDungeon(await gameFiles());
});
afterAll(() => site?.close());

test('the key opens the way down, to a floor of 200 tiles that has no hole', async () => {
  const { page, errors } = await site.visit(
    { viewport: { width: 320, height: 240 } },
    undefined,
    '?seed=7&floor=32',
  );
  const press = async (key) => {
    await page.keyboard.press(key);
    await page.evaluate(() => advance(1, 17));
  };
  /** Stands a metre from an entity, on the side of its room's middle, and faces it. */
  const approach = (kind) =>
    page.evaluate((wanted) => {
      const [x, , z] = game.pack.entities.find(
        (entity) => entity.class === wanted || entity.name === wanted,
      ).position;
      const yaw = Math.atan2(Math.round(x / 8) * 8 - x, Math.round(z / 8) * 8 - z);
      game.player.pose = [x + Math.sin(yaw), 1.5, z + Math.cos(yaw), (yaw * 180) / Math.PI, 0];
      game.step(40);
    }, kind);
  const state = () =>
    page.evaluate(() => [delve.phase, delve.depth, delve.hero.bag.key > 0, game.level.rooms.length]);

  await page.evaluate(() => advance(1, 17));
  expect(await page.locator('.enfilade-mods a').getAttribute('href')).toContain('viewer/?pack=blob');
  await press('Enter');
  await page.evaluate(() => {
    delve.hero.health = 10_000;
  });
  await approach('descent');
  await press('KeyE');
  expect(await state()).toEqual(['playing', 32, false, 198]);
  await approach('key');
  await approach('descent');
  await press('KeyE');
  await page.evaluate(() => advance(9));
  await page.waitForFunction(() => delve.phase === 'playing', null, { polling: 50 });
  expect(await state()).toEqual(['playing', 33, false, 200]);

  // The new floor fades in.
  await page.evaluate(() => advance(6));
  const cells = await page.evaluate(() => delve.floor.cells);
  expectNoHole(await page.evaluate(holesAt, doorwayPoses({ cells }, 4, seeded(1))));
  await page.evaluate(() => {
    delve.hero.health = 0;
    game.step();
  });
  expect([(await state())[0], errors]).toEqual(['over', []]);
});
