import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installHeadset } from '../../support/headset.ts';
import { PHONE } from '../../support/phone.ts';
import { fightThrough } from './fighter.ts';
import { openDungeon } from './site.ts';
import { gameFiles } from './tiles.ts';

let site;

beforeAll(async () => {
  site = await openDungeon(await gameFiles());
});
afterAll(() => site?.close());

/** Opens dungeon 7, and leaves its title. */
async function start(context = {}, init = undefined) {
  const { page, errors } = await site.visit(
    { viewport: { width: 320, height: 240 }, ...context },
    init,
    '?seed=7',
  );
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  const frames = (count = 1) => page.evaluate((each) => advance(each, 17), count);
  const wait = (seconds) => page.evaluate((steps) => game.step(steps), Math.round(seconds * 60));
  const press = async (key) => {
    await page.keyboard.press(key);
    await frames(2);
  };
  await frames();
  await press('Enter');
  /** Stands an enemy on the carpet ahead, facing the hero or away, as `window.foe`. */
  const summon = (name, metres, yaw = 180) =>
    page.evaluate(
      ([wanted, gap, facing]) => {
        const [thing, foe] = [...delve.foes].find(([, other]) => other.name === wanted);
        const body = game.characters.find((other) => other.thing === thing);
        Object.assign(body, { position: [0, 0.05, game.player.position[2] - gap], yaw: facing });
        window.foe = foe;
        game.step(2);
      },
      [name, metres, yaw],
    );
  const read = (expression) => page.evaluate(expression);
  return { page, frames, wait, press, summon, read };
}

const LOST = 'foe.fullHealth - foe.health';
const MENU = 'delve.screen.menu?.title';

test('a keyboard fights through the first floor, and an old record and volume still count', async () => {
  const old = (slot, data) => JSON.stringify({ format: 1, id: 'enfilade-dungeon', slot, version: 1, data });
  const saves = { game: old('game', { deepest: 1 }), settings: old('settings', { volume: 0.3 }) };
  const { page, read } = await start({}, (tab) =>
    tab.addInitScript((items) => {
      for (const [slot, text] of Object.entries(items))
        localStorage.setItem(`enfilade:enfilade-dungeon:${slot}`, text);
    }, saves),
  );
  const guards = await read('[...delve.foes.values()].map(({ name }) => name)');
  const { lowest } = await fightThrough(page, 300);
  const hero = await read('delve.hero');

  expect([new Set(guards), hero.kills, await read('delve.phase')]).toEqual([
    new Set(['skeleton', 'hexer']),
    guards.length,
    'falling',
  ]);
  expect(lowest).toBeLessThan(100);
  expect(hero.bag.gold).toBeGreaterThan(0);

  await page.waitForFunction(() => advance() ?? delve.phase === 'playing', null, { polling: 20 });
  expect(
    await read('[delve.depth, delve.hero.bag.key, delve.hero.bag.gold, delve.audio.volume.master]'),
  ).toEqual([2, 0, hero.bag.gold, 0.3]);
  expect(await read('JSON.parse(localStorage["enfilade:enfilade-dungeon:game"]).data')).toEqual({
    deepest: 2,
  });
});

describe('a fight', () => {
  test('enemies patrol, a flinch cancels a blow, and the next one kills a hero who may try again', async () => {
    const { page, wait, press, summon, read } = await start();
    const places = () => read('game.characters.slice(1).map(({ position }) => position)');
    const before = await places();
    await wait(1.5);
    const walkers = (await places()).filter(
      ([x, , z], at) => Math.hypot(x - before[at][0], z - before[at][2]) > 0.5,
    );
    expect(walkers.length).toBeGreaterThan(0);

    // It roars for 0.7 s, and its axe would land 0.6 s later.
    await summon('skeleton', 1.6);
    await wait(0.85);
    await press('Space');
    await wait(0.6);
    expect(await read(`[${LOST}, delve.hero.health]`)).toEqual([10, 100]);
    await wait(1.5);
    expect(await read('delve.hero.health')).toBe(86);

    await wait(13);
    await page.waitForFunction(() => advance() ?? delve.screen.menu, null, { polling: 20 });
    expect(await read(MENU)).toBe('You have fallen');
    await read('advance()');
    await press('Enter');
    await page.waitForFunction(() => advance() ?? delve.phase === 'playing', null, { polling: 20 });
    expect(await read('[delve.hero.health, delve.foes.size]')).toEqual([100, before.length]);
  });

  test('a shield turns a bolt, fire hurts from afar, a potion heals, and gold buys another', async () => {
    const { page, wait, press, summon, read } = await start();
    await summon('hexer', 5);
    await wait(2.6);
    expect(await read('delve.hero.health')).toBe(88);
    await read('foe.wound(99, [0, 1, 0], [0, 0, -1])');
    for (const key of ['KeyI', 'ArrowDown', 'ArrowDown', 'Enter', 'KeyI', 'KeyQ']) await press(key);
    expect(await read(`[delve.hero.health, delve.hero.bag.potion, ${MENU}]`)).toEqual([100, 0, undefined]);

    await summon('skeleton', 1.8);
    await wait(0.7);
    await page.evaluate(() => Object.assign(game.player, { yaw: -9, pitch: -17 }) && null);
    await press('Space');
    await wait(0.1);
    expect(await read(`[delve.struck.foe === foe, ${LOST}, delve.hero.bag.bolts]`)).toEqual([true, 0, 7]);
    await read('foe.wound(99, [0, 1, 0], [0, 0, -1])');

    await read('delve.hero.bag.gold = 20; game.player.pose = [-1, 1.5, 0, 42, 0]; game.step(2)');
    for (const key of ['KeyE', 'Enter', 'ArrowDown', 'ArrowDown']) await press(key);
    const { gold, potion } = await read('delve.hero.bag');
    await press('Enter');
    expect(await read('delve.hero.bag')).toMatchObject({ gold: gold - 20, potion: potion + 1 });
  });
});

describe('attacks with both weapons and opens the inventory', () => {
  /** Each of the three is a function that presses that control. */
  async function tryOut({ wait, summon, read }, attack, swap, inventory) {
    await summon('skeleton', 1.6);
    await attack();
    await wait(0.3);
    const lost = await read(LOST);
    await swap();
    await attack();
    await inventory();
    expect([lost, await read('delve.hero.bag.bolts'), await read(MENU)]).toEqual([10, 7, 'Inventory']);
  }

  test('by gamepad', async () => {
    // A browser offers no way to press a pad's buttons from outside, so the pad itself is made up.
    const play = await start({}, (tab) =>
      tab.addInitScript(() => {
        window.pad = {
          mapping: 'standard',
          axes: [0, 0, 0, 0],
          buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
        };
        navigator.getGamepads = () => [pad];
      }),
    );
    const button = (index) => () =>
      play.read(`for (const value of [1, 0]) { pad.buttons[${index}].value = value; advance(2, 17); }`);
    await tryOut(play, button(7), button(5), button(3));
  });

  test('by touch', async () => {
    const play = await start(PHONE);
    await play.page.touchscreen.tap(250, 300);
    await play.page.waitForFunction(
      () => advance(1, 17) ?? document.body.textContent.includes('Attack'),
      null,
      { polling: 50 },
    );
    await play.wait(1);
    const button = (label) => async () => {
      await play.page.tap(`text="${label}"`);
      await play.frames(2);
    };
    // The first two lie under the thumb.
    expect(await play.read('document.body.textContent')).toContain('AttackSwapBagMenu');
    await tryOut(play, button('Attack'), button('Swap'), button('Bag'));
  });

  test('in a headset, where a real swing cuts too', async () => {
    const play = await start({ viewport: { width: 320, height: 120 } }, installHeadset);
    await play.page.click('text="Enter VR"');
    await play.page.waitForFunction(() => advance(1, 17) ?? game.xr.hands.main.tracked, null, {
      polling: 50,
    });
    await play.frames(3);
    const button = (hand, name) => () =>
      play.read(
        `for (const value of [1, 0]) { headset.controllers.${hand}.updateButtonValue('${name}', value); advance(2, 17); }`,
      );
    await tryOut(play, button('right', 'trigger'), button('right', 'a-button'), button('left', 'x-button'));

    await button('left', 'x-button')();
    await button('right', 'a-button')();
    await play.wait(0.4);
    await play.summon('skeleton', 1.3);
    const before = await play.read(LOST);
    await play.read(
      'for (let frame = 0; frame < 7; frame++) { headset.controllers.right.position.x -= 0.06; advance(1, 17); }',
    );
    expect((await play.read(LOST)) - before).toBe(10);
  });
});
