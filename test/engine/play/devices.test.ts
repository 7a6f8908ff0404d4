import { transformWithOxc } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { writePack } from '../../../formats/pack/write.ts';
import { openPage } from '../../support/browser.ts';
import { codeBlocks } from '../../support/docs.ts';
import { corridor } from '../../support/hand-pack.ts';

const { page, errors, files, close } = await openPage('test/engine/play/page.ts', {
  context: { hasTouch: true },
});
const { keyboard, mouse } = page;
const after = (steps, name = 'game') =>
  page.evaluate(([count, which]) => lib.after(window[which], count), [steps, name]);
const locked = (wanted) => page.waitForFunction((want) => !!document.pointerLockElement === want, wanted);

beforeAll(() =>
  page.evaluate(async () => {
    window.game = await lib.open(document.querySelector('canvas'));
  }),
);
beforeEach(() => page.evaluate(() => lib.reset(game)));
afterEach(() => expect(errors).toEqual([]));
afterAll(close);

describe('the keyboard', () => {
  test('walks before any click, and a tap between two steps is not lost', async () => {
    await keyboard.down('s');
    expect(await after(30)).toMatchObject({ speed: 3.2, x: 0, device: 'keyboard' });
    await keyboard.up('s');
    await keyboard.press('Space');
    expect(await after(120)).toMatchObject({ speed: 0, jumps: 1 });
  });

  test('lets go when the window loses the focus', async () => {
    await keyboard.down('d');
    expect((await after(30)).speed).toBe(3.2);
    await page.evaluate(() => {
      const frame = document.body.appendChild(document.createElement('iframe'));
      frame.style.cssText = 'position:fixed;top:0';
      frame.contentWindow.focus();
    });
    await keyboard.up('d');
    expect((await after(60)).speed).toBe(0);
    await page.evaluate(() => {
      document.querySelector('iframe').remove();
      window.focus();
    });
  });

  test('leaves a text field alone, also inside a shadow root', async () => {
    await page.evaluate(() => {
      const host = document.body.appendChild(document.createElement('p'));
      window.field = host.attachShadow({ mode: 'open' }).appendChild(document.createElement('input'));
      field.focus({ preventScroll: true });
    });
    await keyboard.type('we sad');
    expect(await after(5)).toMatchObject({ x: 0, z: 0, jumps: 0, uses: 0 });
    expect(await page.evaluate(() => field.value)).toBe('we sad');
    await page.evaluate(() => field.getRootNode().host.remove());
  });

  test('goes to one of two games, the last one focused, and back to the first when that is destroyed', async () => {
    await page.evaluate(async () => {
      window.second = await lib.open(document.body.appendChild(document.createElement('canvas')));
    });
    const speeds = async () => [(await after(40)).speed, (await after(40, 'second')).speed];
    await keyboard.down('s');
    expect(await speeds()).toEqual([3.2, 0]);
    await page.evaluate(() => second.canvas.focus({ preventScroll: true }));
    await keyboard.down('s');
    expect(await speeds()).toEqual([0, 3.2]);
    await page.evaluate(() => {
      second.destroy();
      second.canvas.remove();
    });
    await keyboard.down('s');
    expect((await after(40)).speed).toBe(3.2);
    await keyboard.up('s');
  });
});

describe('the mouse', () => {
  test('a click locks the pointer, moving then looks, and the next click uses', async () => {
    await mouse.move(320, 240);
    await mouse.down();
    await locked(true);
    await mouse.up();
    expect((await after(1)).uses).toBe(0);
    await mouse.down();
    await mouse.up();
    expect((await after(1)).uses).toBe(1);
    await page.evaluate(() => {
      window.moved = [0, 0];
      addEventListener('mousemove', (event) => {
        window.moved = [moved[0] + event.movementX, moved[1] + event.movementY];
      });
    });
    await mouse.move(420, 200);
    const [x, y] = await page.evaluate(() => moved);
    expect(Math.abs(x)).toBeGreaterThan(0);
    expect(await after(1)).toMatchObject({
      yaw: expect.closeTo(x * -0.15),
      pitch: expect.closeTo(y * -0.15),
    });
  });

  test('a menu frees the pointer', async () => {
    await page.evaluate(() => {
      game.input.looking = false;
      game.step();
    });
    await locked(false);
    await page.evaluate(() => {
      game.input.looking = true;
    });
  });

  test('where the lock is refused, as just after Escape, a drag looks; and the next click locks', async () => {
    // A browser with no window has no Escape to press, so the refusal is staged.
    await page.evaluate(() => {
      game.canvas.requestPointerLock = () =>
        Promise.reject(new DOMException('The user has exited the lock.', 'SecurityError'));
    });
    await mouse.click(300, 200);
    expect((await after(1)).uses).toBe(1);
    await mouse.down();
    await mouse.move(400, 240, { steps: 2 });
    await mouse.up();
    await mouse.move(100, 100);
    expect(await after(1)).toMatchObject({ yaw: -15, pitch: -6, uses: 1 });
    await page.evaluate(() => delete game.canvas.requestPointerLock);
    await mouse.click(100, 100);
    await locked(true);
    await page.evaluate(() => document.exitPointerLock());
    await locked(false);
  });
});

describe('touch', () => {
  const session = page.context().newCDPSession(page);
  async function touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await (await session).send('Input.dispatchTouchEvent', { type, touchPoints });
    // Moves are delivered with the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }

  test('one thumb walks and then runs while another looks, and lifting them stops', async () => {
    await touch('touchStart', [100, 300], [500, 200]);
    await touch('touchMove', [100, 352], [450, 200]);
    expect(await after(40)).toMatchObject({ speed: 3.2, yaw: 15, device: 'touch' });
    await touch('touchMove', [100, 420], [450, 200]);
    expect((await after(40)).speed).toBe(6);
    await touch('touchEnd');
    expect(await after(60)).toMatchObject({ speed: 0, uses: 0 });
  });

  test('the buttons and a tap act, and the controls go when a key is pressed', async () => {
    await page.touchscreen.tap(400, 200);
    expect((await after(2)).uses).toBe(1);
    await page.getByText('Jump').tap();
    expect((await after(2)).jumps).toBe(1);
    await keyboard.press('x');
    await after(1);
    expect(await page.getByText('Jump').count()).toBe(0);
  });
});

test('a gamepad walks, looks and jumps, has a dead zone, and lets go when it is unplugged', async () => {
  // No browser lets a test plug a pad in, so `getGamepads` is staged.
  const plug = (axes, pressed) =>
    page.evaluate(
      ([tilts, button]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({
          value: +(index === button),
          pressed: index === button,
        }));
        navigator.getGamepads = () => [null, tilts && { axes: tilts, buttons }];
        dispatchEvent(new Event(tilts ? 'gamepadconnected' : 'gamepaddisconnected'));
      },
      [axes, pressed],
    );
  await plug([0.15, -0.1, 0.15, 0]);
  expect(await after(30)).toMatchObject({ x: 0, z: 0, yaw: 0 });
  await plug([0, 0.6, 0, 0], 0);
  expect(await after(90)).toMatchObject({ speed: 1.6, jumps: 1, device: 'gamepad' });
  await plug([0, 1, 1, 0]);
  expect((await after(30)).yaw).toBeCloseTo(-82.5);
  await plug(null);
  expect((await after(60)).speed).toBe(0);
});

test('a gamepad with no standard mapping does nothing at rest, and its controls can be bound', async () => {
  const plug = (axes) =>
    page.evaluate((tilts) => {
      const gamepad = { index: 2, mapping: '', axes: tilts, buttons: [{ value: 0, pressed: false }] };
      const first = !navigator.getGamepads()[2];
      navigator.getGamepads = () => [null, null, tilts && gamepad];
      if (first) dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
    }, axes);
  await keyboard.press('x');
  await plug([0, 0, -1, 0, 0, -1]);
  await page.evaluate(() => {
    game.input.next().then((control) => game.input.bindings.jump.push(control));
  });
  expect(await after(30)).toMatchObject({ x: 0, z: 0, yaw: 0, pitch: 0, device: 'keyboard' });
  // A trigger is pulled from one end of its axis to the other, let go, and pulled again.
  for (const trigger of [-0.9, 1, -1, 1]) {
    await plug([0, 0, trigger, 0, 0, -1]);
    await after(2);
  }
  expect(await page.evaluate(() => game.input.bindings.jump.pop())).toBe('PadAxis2+');
  await plug([0, 1, -1, 0, 0, -1]);
  expect(await after(90)).toMatchObject({ speed: 3.2, yaw: 0, jumps: 1, device: 'gamepad' });
  await plug(null);
});

test('a rumble shakes the gamepad only while it is in use, and a refusal is no error', async () => {
  const effects = await page.evaluate(() => {
    const played = [];
    const playEffect = (...effect) =>
      Promise.reject(new DOMException('', 'InvalidStateError'), played.push(effect));
    const gamepad = {
      index: 0,
      mapping: 'standard',
      axes: [],
      buttons: [{ value: 1 }],
      vibrationActuator: { playEffect },
    };
    navigator.getGamepads = () => [gamepad, null, { ...gamepad, vibrationActuator: null }];
    dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyX', key: 'x' }));
    lib.rumble(game);
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
    game.step();
    lib.rumble(game, { strength: 0.5, seconds: 0.2 });
    navigator.getGamepads = () => [];
    return played;
  });
  expect(effects).toEqual([['dual-rumble', { duration: 200, strongMagnitude: 0.5, weakMagnitude: 0.5 }]]);
});

test('one stray movement of the mouse is ignored, and a true flick is not', async () => {
  await mouse.click(100, 100);
  await locked(true);
  const turn = (movements) =>
    page.evaluate((list) => {
      game.step();
      const before = game.player.yaw;
      const events = list.map((movementX) => new MouseEvent('mousemove', { movementX }));
      for (const event of events) dispatchEvent(event);
      game.step();
      return Math.round((before - game.player.yaw) / game.input.sensitivity);
    }, movements);
  expect(await turn([4, 4, -900, 4, 4])).toBe(16);
  expect(await turn([4, 400, 500, 300, 4])).toBe(1208);
  await page.evaluate(() => document.exitPointerLock());
  await locked(false);
});

test('a right click opens no context menu, unless the game has freed the pointer', async () => {
  const shown = await page.evaluate(() => {
    const click = () => game.canvas.dispatchEvent(new MouseEvent('contextmenu', { cancelable: true }));
    const during = click();
    const release = game.hold('pointer');
    return [during, click(), release()].slice(0, 2);
  });
  expect(shown).toEqual([false, true]);
});

test("keys are labeled as on the player's keyboard: by its map, or else once they are pressed", async () => {
  const labels = await page.evaluate(async () => {
    const seen = [];
    for (const getLayoutMap of [
      async () => new Map([['KeyW', 'z']]),
      undefined,
      () => Promise.reject(new DOMException('', 'SecurityError')),
    ]) {
      Object.defineProperty(navigator, 'keyboard', {
        value: getLayoutMap && { getLayoutMap },
        configurable: true,
      });
      const french = await lib.open(document.body.appendChild(document.createElement('canvas')));
      french.canvas.focus({ preventScroll: true });
      const before = french.input.keyLabel('KeyW');
      for (const type of ['keydown', 'keyup'])
        dispatchEvent(new KeyboardEvent(type, { code: 'KeyW', key: 'z' }));
      seen.push([before ?? null, french.input.keyLabel('KeyW')]);
      french.destroy();
      french.canvas.remove();
    }
    return seen;
  });
  expect(labels).toEqual([
    ['Z', 'Z'],
    [null, 'Z'],
    [null, 'Z'],
  ]);
});

test('the loop runs from `start` to `stop`, and stands still while the page is hidden', async () => {
  const counts = await page.evaluate(async () => {
    const stepsIn = async (frames) => {
      game.steps.length = 0;
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
      return game.steps.length > 0;
    };
    game.start();
    const running = await stepsIn(8);
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    const hidden = await stepsIn(4);
    delete document.hidden;
    const shown = await stepsIn(4);
    game.stop();
    return [running, hidden, shown, await stepsIn(4)];
  });
  expect(counts).toEqual([true, false, true, false]);
});

test.each(codeBlocks('docs/kit.md', 'ts').map((code, index) => [index + 1, code]))(
  'sample %i of docs/kit.md runs',
  async (number, code) => {
    const source = `${code.replace("'enfilade'", "'/lib.js'")} export { game };`;
    files['/level.roompack'] = writePack(corridor(2));
    files[`/sample${number}.js`] = (await transformWithOxc(source, 'sample.ts')).code;
    await page.evaluate(`import('/sample${number}.js').then(({ game }) => {
    game.input.feed('KeyF', 1);
    game.step(30);
    game.draw();
    game.destroy();
  })`);
    expect(errors).toEqual([]);
  },
);
