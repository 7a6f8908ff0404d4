/** What only a renderer can show: figures skinned by the GPU, and a cutscene in a headset. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { openPage } from '../../support/browser.ts';
import { filmSet } from '../../support/film-set.ts';
import { installHeadset } from '../../support/headset.ts';
import { puppet } from '../../support/puppet.ts';

let site;

beforeAll(async () => {
  const settings = { bounce: 0, ambient: 1, models: { puppet: 'puppet.gltf' } };
  const sources = {
    'set.gltf': filmSet().text(),
    'set.bake.json': JSON.stringify(settings),
    'puppet.gltf': puppet().text(),
  };
  const files = { '/set.roompack': writePack((await bakeLevel('set.gltf', memoryFiles(sources))).pack) };
  site = await openPage('engine/index.ts', { files, init: (page) => installHeadset(page, { manual: true }) });
  await site.page.waitForFunction('window.lib', null, { polling: 50 });
  await site.page.evaluate(async () => {
    window.game = await lib.createGame({ canvas: document.querySelector('canvas'), packs: ['set.roompack'] });
  });
});
afterAll(() => site?.close());

test('a figure is drawn where it is hit, in any pose, less its hidden meshes', async () => {
  const counts = await site.page.evaluate(() => {
    const thing = game.addThing('puppet', {
      position: [-0.5, 0, 1],
      rotation: lib.turnByAngles([], 90),
      tint: [1, 0, 0],
    });
    const animator = lib.animate(game, thing);
    game.player.pose = [0, 1, 4, 0, 0];
    function compare() {
      game.draw();
      const { data, width, height } = game.readPixels();
      const focal = height / 2 / Math.tan((game.options.fov * Math.PI) / 360);
      const count = { drawn: 0, differing: 0 };
      for (let y = 0; y < height; y += 2) {
        for (let x = 0; x < width; x += 2) {
          const way = [x + 0.5 - width / 2, height / 2 - y - 0.5, -focal];
          lib.normalize(way);
          const drawn = data[(y * width + x) * 4] > 40 && data[(y * width + x) * 4 + 1] < 16;
          count.drawn += drawn;
          count.differing += drawn !== (lib.raycastFigures(game, [0, 1, 4], way, 5)?.thing === thing);
        }
      }
      return count;
    }
    const standing = compare();
    animator.play('fall');
    animator.layer('arm').play('Block', { blend: 0 });
    animator.time = 0.6;
    const falling = compare();
    lib.hideMeshes(game, thing, 'body');
    const hollow = compare();
    thing.remove();
    return [standing, falling, hollow];
  });
  for (const { drawn, differing } of counts) expect(differing).toBeLessThan(drawn * 0.1);
  expect(counts[2].drawn).toBeLessThan(counts[1].drawn * 0.85);
  expect(site.errors).toEqual([]);
});

test("a blow passes through the player's own weapon, though that is a figure", async () => {
  const met = await site.page.evaluate(() => {
    const weapon = lib.addWeapon(game, 'puppet');
    lib.animate(game, weapon.thing);
    const results = [{}, { only: () => true }].map((filter) =>
      lib.overlapFigures(game, weapon.thing.position, 5, filter).some(({ thing }) => thing === weapon.thing),
    );
    weapon.remove();
    return results;
  });
  expect(met).toEqual([false, true]);
});

test('in a headset a cutscene plays, and the head stays where it is', async () => {
  const { page } = site;
  await page.evaluate(() => {
    game.start();
    addEventListener('click', () => game.xr.enter(), { once: true });
  });
  await page.mouse.click(5, 5);
  await page.waitForFunction(() => runFrames(1) ?? game.xr.active, null, { polling: 50 });
  const { before, during, chest } = await page.evaluate(() => {
    const view = () => [...game.camera.pose, game.camera.roll ?? 0, ...game.camera.viewport];
    game.step(60);
    runFrames(3);
    const before = view();
    lib.playCutscene(game, 'Intro');
    game.step(118);
    runFrames(2);
    return {
      before,
      during: view(),
      chest: game.things.find(({ entity }) => entity?.name === 'Chest').position,
    };
  });
  expect(during).toEqual(before.map((part) => expect.closeTo(part, 3)));
  expect(chest[2]).toBeCloseTo(-1, 1);
  expect(site.errors).toEqual([]);
});
