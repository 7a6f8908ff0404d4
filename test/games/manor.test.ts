import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readPack } from '../../formats/pack/read.ts';
import { newProgress, objective } from '../../games/manor/night.ts';
import { PHONE } from '../support/phone.ts';
import { guestAt, stateOf } from './guest.ts';
import { openSite } from './site.ts';
import { menuFaults, tapRow, touchFaults } from './thumb.ts';

let site;

beforeAll(async () => {
  site = await openSite('games/manor/index.html');
});
afterAll(() => site?.close());

const HALL_TO_CISTERN = [
  [0, 2],
  [-2.6, 1],
  [-2.6, -3],
  [-4.6, -3.4],
  [-7.5, -3.5],
  [-20.5, -3.6],
  [-20.5, -17],
  [-14, -17.1],
];
const HALL_TO_FOUNTAIN = [
  [0, 2],
  [20.5, 2],
  [20.5, -4.5],
  [21.6, -6.6],
];
const GALLERY_TO_CRADLE = [
  [20.75, -8],
  [20.75, -4],
  [21.8, -1.9],
];

describe('the sample game', () => {
  it('has more than 20 rooms, no stray triangles, and sockets for wings', () => {
    const { level } = readPack(site.pack, 'manor.roompack');
    expect(level.rooms.length).toBe(28);
    expect(level.sockets.map(({ name }) => name).sort()).toEqual(['garden', 'west-wing']);
    expect(level.buckets.offsets.at(-1) - level.buckets.offsets.at(-2)).toBe(0);
  });

  it('is played from title to ending by keyboard, with a save and a reload on the way', async () => {
    const { page, errors, ready } = await site.visit();
    const guest = guestAt(page);
    expect((await guest.menu()).labels).not.toContain('Continue');
    for (const label of ['Settings', 'The widow hunts', 'Controls', 'Use']) await guest.choose(label);
    guest.keys.use = 'KeyQ';
    for (const key of ['KeyQ', 'Escape']) await guest.press(key);
    await guest.choose('Done');
    await guest.newGame();

    await guest.runThrough([0, 7.2], [-1.5, 6.8]);
    await guest.use('instructions');
    expect((await guest.menu()).text).toContain('Saltmarsh House');
    await guest.choose('Put it back');
    await guest.use('torch');
    expect(await stateOf(page)).toMatchObject({ carried: ['torch'], read: ['instructions'], torch: true });

    await guest.runThrough([0, 7], [0, 2], [3, 2]);
    await expect(guest.runThrough([7, 2])).rejects.toThrow(/Stuck at 5\./);
    await guest.runThrough(...HALL_TO_CISTERN);
    await guest.use('ruby_key');
    await guest.runThrough(...HALL_TO_CISTERN.toReversed(), [0, 7], [4.4, 7], [5.9, 6.8]);
    await guest.face([7.5, 6.05]);
    await guest.wait(0.05);
    await guest.press(guest.keys.use);
    expect(await guest.listen()).toEqual([
      expect.stringContaining('Tapley, porter'),
      'Now, was there something?',
    ]);
    await guest.choose('Where should I look next?');
    expect(await guest.listen()).toEqual(['If it were me? The ruby door is in the hall.', 'Anything else?']);
    await guest.choose('Good night, Mr Tapley.');
    await guest.listen();
    await guest.runThrough([5.3, 6.6]);
    await guest.use('ledger');

    await page.reload();
    await ready();
    await guest.choose('Continue');
    expect(await stateOf(page)).toMatchObject({
      room: 'lodge',
      torch: true,
      met: true,
      carried: ['torch', 'ruby_key'],
      read: ['instructions'],
    });

    await guest.runThrough([4.4, 7], [0, 7], ...HALL_TO_FOUNTAIN);
    await guest.use('jade_key');
    await guest.runThrough(...HALL_TO_FOUNTAIN.toReversed(), [0, -8], ...GALLERY_TO_CRADLE);
    await guest.use('moon_key');
    await guest.runThrough(...GALLERY_TO_CRADLE.toReversed(), [25.5, -8], [28.7, -8.6]);
    await guest.use('oil');
    await guest.runThrough([25.5, -8], [0, -8], [0, -20.9]);
    await guest.use('beacon');
    expect(await stateOf(page)).toMatchObject({
      phase: 'ending',
      room: 'chapel',
      spent: ['ruby_key', 'jade_key', 'moon_key', 'oil'],
    });

    await guest.wait(12);
    expect(await guest.menu()).toMatchObject({
      title: 'The end',
      labels: [expect.stringContaining('1 of 12 notes'), expect.any(String)],
    });
    for (const key of ['ArrowDown', 'Enter']) await guest.press(key);
    await guest.newGame();
    await guest.wait(0.1);
    expect(
      await page.evaluate(() => [
        game.doors.filter((door) => door.locked).length,
        game.doors.every((door) => door.shut),
      ]),
    ).toEqual([3, true]);
    expect(await stateOf(page)).toMatchObject({ room: 'forecourt', carried: [], spent: [] });
    expect(errors).toEqual([]);
    await page.close();
  });

  it('opens with a film that goes through the house and ends where the player stands', async () => {
    const { page, errors } = await site.visit();
    await guestAt(page).choose('New game');
    const { rooms, widowSeen, last } = await page.evaluate(() => {
      const widow = game.things.find(({ entity }) => entity?.class === 'apparition');
      const seen = { rooms: [], widowSeen: [], last: [] };
      for (const steps of [200, 400, 300, 250, 440]) {
        game.step(steps);
        advance(1, 17);
        seen.rooms.push(game.roomAt(game.camera.pose).name);
        seen.widowSeen.push(widow.drawn);
        seen.last = [...game.camera.pose];
      }
      game.step(60);
      return seen;
    });
    expect(rooms).toEqual(['forecourt', 'chapel', 'chapel', 'hall', 'forecourt']);
    expect(widowSeen).toEqual([false, true, true, true, false]);
    const { pose, state } = await page.evaluate(() => ({
      pose: game.player.pose,
      state: [night.phase, game.player.controlled, game.fade.amount],
    }));
    expect(last).toEqual(pose.map((part) => expect.closeTo(part, 1)));
    expect([state, errors]).toEqual([['playing', true, 0], []]);
    await page.close();
  });

  it('has switches, and lights that fail where the widow is', async () => {
    const { page, errors } = await site.visit();
    const guest = guestAt(page);
    const brightness = (...names) =>
      page.evaluate((lamps) => lamps.map((name) => game.lamps.get(name)), names);
    await guest.newGame();
    await page.evaluate(() => game.player.teleport([-4.2, 0, 6.3], 0));
    await guest.wait(1);
    expect(await brightness('cloakroom lamp', 'vestibule')).toEqual([0, 1]);
    await guest.use('cloakroom switch');
    await guest.wait(0.1);
    expect(await brightness('cloakroom lamp')).toEqual([1]);

    await page.evaluate(() => {
      night.settings.hunted = false;
      night.widow.position.splice(0, 3, 18, 0, 2);
      game.player.teleport([21, 0, 2], 90);
    });
    await guest.wait(1);
    const [library, bathroom] = await brightness('library lamp', 'bathroom');
    expect(library).toBeLessThan(0.2);
    // It is on the floor above.
    expect(bathroom).toBe(1);
    expect(errors).toEqual([]);
    await page.close();
  });

  it('has a widow in the mirror, and a passage that loops until the torch is out', async () => {
    const { page, errors } = await site.visit();
    await guestAt(page).newGame();
    const seen = await page.evaluate(() => {
      const widow = game.things.find(({ mirrors }) => mirrors === 'only');
      const drawn = [0, 180].map((yaw) => {
        game.player.pose = [-5, 1.6, 6.5, yaw, 0];
        game.draw();
        return widow.drawn;
      });
      game.player.teleport([-9, 0, 7], 90);
      game.input.feed('KeyW', 1);
      const rests = [{ color: [1, 1, 1], range: 9 }, null].map((flashlight) => {
        game.flashlight = flashlight;
        game.step(600);
        return game.player.position[0] < -19;
      });
      return { drawn, rests };
    });
    expect(seen).toEqual({ drawn: [true, false], rests: [false, true] });
    expect(errors).toEqual([]);
    await page.close();
  });

  it('moves the hint on for a player who leaves the torch', () => {
    expect(objective(newProgress())).toMatch(/A torch/);
    expect(objective({ ...newProgress(), carried: ['ruby_key'] })).toBe('The ruby door is in the hall.');
  });

  it('can be worked on a phone, either way up, and leads back to the front page', async () => {
    const { page, errors } = await site.visit(PHONE);
    const faultsOf = (script) => page.evaluate(script).then(() => menuFaults(page, 'night.screen'));
    expect(await menuFaults(page, 'night.screen')).toEqual([]);
    await tapRow(page, 'night.screen', 'Settings');
    expect(await menuFaults(page, 'night.screen')).toEqual([]);
    await tapRow(page, 'night.screen', 'Controls');
    expect(await menuFaults(page, 'night.screen')).toEqual([]);
    await page.evaluate('night.screen.close(), night.screen.close()');
    await tapRow(page, 'night.screen', 'New game');
    await page.evaluate(() => game.step(30));
    await guestAt(page).press('Escape');
    expect(await touchFaults(page)).toEqual([]);

    await page.evaluate(
      "night.progress.met = true, game.things.find(({ model }) => model === 'porter').use()",
    );
    expect(
      await faultsOf('advance(), game.input.feed("Enter", 1), game.input.feed("Enter", 0), advance(2, 20)'),
    ).toEqual([]);
    expect(await page.evaluate('night.screen.menu.labels')).toHaveLength(4);
    expect(errors).toEqual([]);

    await page.reload();
    await page.waitForFunction('window.night', null, { polling: 50 });
    const leaving = page.waitForRequest((request) => new URL(request.url()).pathname === '/');
    await tapRow(page, 'night.screen', 'Back to Enfilade');
    await leaving;
    await page.close();
  });

  it('is played by touch', async () => {
    const { page, errors } = await site.visit({ hasTouch: true });
    const browser = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      browser.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    const tap = async (x, y) => {
      await page.touchscreen.tap(x, y);
      await page.evaluate(() => advance(2, 17));
    };
    const tapButton = async (name) => {
      const { x, y } = await page.locator(`text="${name}"`).boundingBox();
      await tap(x + 32, y + 32);
    };
    const push = async (from, to, seconds) => {
      await touch('touchStart', from);
      // A move reaches the page with the browser's next frame, which the test does not hold back.
      await page.evaluate(() => {
        window.moved = new Promise((done) => addEventListener('pointermove', () => done(), { once: true }));
      });
      await touch('touchMove', to);
      await page.evaluate(() => moved);
      await page.evaluate((steps) => game.step(steps), seconds * 60);
      await touch('touchEnd');
    };

    await page.evaluate(() => advance());
    const rows = (await page.evaluate(() => night.screen.menu)).labels.length;
    await tap(320, 360 - 18 - (rows - 0.5) * 40);
    expect((await stateOf(page)).phase).toBe('opening');
    // The touch controls are downloaded at the first touch, and shown by the next frame.
    await page.waitForFunction(() => advance(1, 0) ?? document.body.textContent.includes('Use'), null, {
      polling: 50,
    });
    await page.evaluate(() => game.step(30));
    await tapButton('Use');
    await push([100, 250], [100, 150], 4);
    await tapButton('Use');
    await page.evaluate(() => game.step(60));
    await push([100, 250], [100, 150], 1);
    expect((await stateOf(page)).room).toBe('vestibule');
    await push([500, 200], [400, 200], 0.1);
    expect(await page.evaluate(() => game.player.yaw)).toBeCloseTo(30, 0);
    await tapButton('Menu');
    expect((await page.evaluate(() => night.screen.menu)).title).toBe('Paused');
    expect(errors).toEqual([]);
    await page.close();
  });

  it('is played with a gamepad', async () => {
    // A browser offers no way to press a pad's buttons from outside, so the pad itself is made up.
    const plugIn = () => {
      window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
      navigator.getGamepads = () => [pad];
    };
    const { page, errors } = await site.visit({}, (page) => page.addInitScript(plugIn));
    const press = (button) =>
      page.evaluate((index) => {
        for (const value of [1, 0]) {
          pad.buttons[index].value = value;
          advance(1, 17);
        }
      }, button);
    const tilt = (axes, seconds) =>
      page.evaluate(
        ([held, steps]) => {
          pad.axes = held;
          game.step(steps);
          pad.axes = [0, 0, 0, 0];
        },
        [axes, seconds * 60],
      );
    const [A, B, START] = [0, 1, 9];

    await page.evaluate(() => advance());
    await press(A);
    await tilt([0, 0, 0, 0], 0.5);
    await press(A);
    await tilt([0, -1, 0, 0], 6);
    await press(A);
    await tilt([0, 0, 0, 0], 1);
    await tilt([0, -1, 0, 0], 1);
    expect((await stateOf(page)).room).toBe('vestibule');
    await tilt([0, 0, -1, 0], 0.5);
    expect(await page.evaluate(() => game.player.yaw)).toBeGreaterThan(60);
    await press(START);
    expect(await page.evaluate(() => [night.screen.menu.title, night.screen.hint('use')])).toEqual([
      'Paused',
      'A',
    ]);
    await press(B);
    expect(await page.evaluate(() => [night.screen.menu, game.paused])).toEqual([undefined, false]);
    expect(errors).toEqual([]);
    await page.close();
  });
});
