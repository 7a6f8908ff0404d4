import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openPage } from '../../support/browser.ts';

let tab;
const run = (script, argument) => tab.page.evaluate(script, argument);
const frames = () => run(() => lib.frames(game));

beforeAll(async () => {
  tab = await openPage('test/engine/kit/page.ts', {
    context: { hasTouch: true, viewport: { width: 800, height: 480 } },
    // A laptop with a touch screen. A phone's taller rows are tested with the pages.
    init: (page) =>
      page.addInitScript(() => Object.assign(window, { matchMedia: () => ({ matches: false }) })),
  });
});
afterAll(async () => {
  await tab.close();
  expect(tab.errors).toEqual([]);
});

describe('menus', () => {
  async function keys(...names) {
    for (const name of names) {
      await tab.page.keyboard.press(name);
      await frames();
    }
  }
  const focus = () => run(() => screen2.menu?.focus);

  beforeAll(() =>
    run(async () => {
      window.state = { volume: 0.5, dither: true, size: 'Small', quit: 0 };
      const set = (key) => (value) => Object.assign(state, { [key]: value });
      const items = () => [
        { label: 'Resume', select: () => screen2.close() },
        { label: 'Sound' },
        { label: 'Volume', slider: state.volume, change: set('volume') },
        { label: 'Dither', toggle: state.dither, change: set('dither') },
        { label: 'Size', choice: state.size, choices: ['Small', 'Large'], change: set('size') },
        { label: 'Jump', rebind: 'jump' },
        { label: 'Quit', select: () => state.quit++ },
      ];
      window.screen2 = lib.ui({
        pauseMenu: () => ({ title: 'Paused', items }),
        draw: (paint) => window.hud?.(paint),
      });
      const pack = lib.corridor(2);
      pack.textures.set(
        'icon',
        lib.handTexture(4, 4, 16, () => lib.rgb15(31, 0, 31)),
      );
      window.game = await lib.stage(pack, {}, { use: [screen2] });
      lib.frames(game);
    }),
  );

  test('the keyboard opens a menu, works each kind of row, and closes it without jumping', async () => {
    await keys('Escape');
    expect(await run(() => [game.paused, game.player.controlled, screen2.menu.focus])).toEqual([
      true,
      false,
      'Resume',
    ]);
    await keys('ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter', 'ArrowDown', 'ArrowLeft');
    expect(await run(() => state)).toEqual({ volume: 0.7, dither: false, size: 'Large', quit: 0 });
    await keys('ArrowDown', 'ArrowDown', 'ArrowDown', 'Space');
    await frames();
    expect(
      await run(() => [screen2.menu, game.paused, game.player.controlled, game.player.velocity[1] > 0]),
    ).toEqual([undefined, false, true, false]);
  });

  test('rebinding takes the next key, and swaps with the action that had it', async () => {
    await keys('Escape', 'ArrowUp', 'ArrowUp', 'Enter', 'KeyE');
    expect(await run(() => [screen2.hint('jump'), screen2.hint('use'), screen2.menu.focus])).toEqual([
      'E',
      'Space',
      'Jump',
    ]);
    await keys('Enter', 'Escape');
    expect(await run(() => [screen2.hint('jump'), screen2.menu.focus])).toEqual(['E', 'Jump']);
  });

  // The picture is 640×480 in the middle of the page. The menu's rows are 30 pixels apart, from y = 156.
  test('the mouse and a finger work rows through the letterbox', async () => {
    await tab.page.mouse.move(400, 170 + 30 * 3);
    expect(await focus()).toBe('Dither');
    await tab.page.mouse.click(400, 170 + 30 * 6);
    await tab.page.touchscreen.tap(400, 170 + 30 * 6);
    await tab.page.touchscreen.tap(550, 170 + 30 * 2);
    await frames();
    expect(await run(() => [state.quit, state.volume])).toEqual([2, 1]);
  });

  test("a gamepad and a controller's ray work them too", async () => {
    const seen = await run(() => {
      const tap = (control) => {
        game.input.feed(control, 1);
        game.input.feed(control, 0);
        lib.frames(game);
      };
      tap('Pad13');
      const afterPad = screen2.menu.focus;
      game.overlay.panel = { position: [0, 0, -2], rotation: [0, 0, 0, 1], width: 3.2 };
      game.player.ray = { from: [0, -0.55, 0], direction: [0, 0, -1] };
      tap('XRRightTrigger');
      game.overlay.panel = null;
      tap('Pad1');
      return [afterPad, state.quit, screen2.menu];
    });
    expect(seen).toEqual(['Dither', 3, undefined]);
  });

  test('text and images reach the picture, and an unchanged one is not sent again', async () => {
    const seen = await run(() => {
      window.hud = (paint) => {
        paint.text('H', 10, 10, { color: '#0f0', scale: 2 });
        paint.image('icon', 100, 100, 8, 8);
      };
      lib.frames(game);
      const gl = game.canvas.getContext('webgl2');
      let uploads = 0;
      gl.texImage2D = () => uploads++;
      lib.frames(game, 3);
      delete gl.texImage2D;
      const picture = lib.picture(game.readPixels());
      return [picture.colour([0, 31, 0]), picture.colour([31, 0, 31]), uploads];
    });
    expect(seen).toEqual([17 * 4, 64, 0]);
  });

  test('a long menu scrolls to its focus', async () => {
    await run(() => {
      const items = Array.from({ length: 40 }, (_, i) => ({
        label: `Row ${i}`,
        select: () => Object.assign(state, { row: i }),
      }));
      screen2.open({ items });
      lib.frames(game);
    });
    await keys('ArrowUp');
    await tab.page.mouse.click(400, 430);
    expect(await run(() => state.row)).toBe(39);
  });
});

test('a bar shows how much of the next level has come, and goes when it is there', async () => {
  const seen = await run(async () => {
    const bytes = lib.writePack(lib.corridor(3));
    const realFetch = window.fetch;
    const half = bytes.length >> 1;
    let pipe;
    const body = new ReadableStream({
      start: (controller) => {
        pipe = controller;
      },
    });
    window.fetch = async () => new Response(body, { headers: { 'content-length': bytes.length } });
    const screen = lib.ui({ colors: { focus: '#f00', border: '#00f' } });
    const game = await lib.stage(lib.corridor(2), {}, { use: [screen] });
    const look = () => {
      lib.frames(game);
      const picture = lib.picture(game.readPixels());
      const [done, left] = [picture.colour([31, 0, 0]), picture.colour([0, 0, 31])];
      return { rooms: game.level.rooms.length, share: done + left ? done / (done + left) : 'no bar' };
    };
    const halfway = new Promise((done) => game.on('progress', (fraction) => fraction > 0 && done()));
    const loading = game.load(['next.roompack']);
    pipe.enqueue(bytes.slice(0, half));
    await halfway;
    const during = look();
    pipe.enqueue(bytes.slice(half));
    pipe.close();
    await loading;
    window.fetch = realFetch;
    const after = look();
    return [during, after];
  });
  expect(seen).toEqual([
    { rooms: 2, share: expect.closeTo(0.5, 1) },
    { rooms: 3, share: 'no bar' },
  ]);
});

describe('sound', () => {
  beforeAll(async () => {
    await run(async () => {
      // Listens to what reaches the speakers, one analyser to an ear.
      window.AudioContext = class extends AudioContext {
        #splitter = this.createChannelSplitter(2);
        ears = [0, 1].map((ear) =>
          this.#splitter.connect(new AnalyserNode(this, { smoothingTimeConstant: 0 }), ear),
        );
        get destination() {
          window.context = this;
          return this.#splitter;
        }
      };
      window.audio = lib.sound();
      const pack = lib.corridor(2, { doors: [0] });
      pack.sounds.set('chord', lib.chord()).set('broken', { format: 'wav', bytes: new Uint8Array(2 ** 18) });
      window.game = await lib.stage(pack, { resolution: [16, 16] }, { use: [audio] });
      game.paused = true;
      /** Decibels of the low and the high tone in each ear, once changes have settled. */
      window.listen = async () => {
        for (let round = 0; round < 2; round++) {
          lib.frames(game, 8);
          const until = context.currentTime + 0.3;
          while (context.currentTime < until) await new Promise((done) => setTimeout(done, 20));
        }
        return context.ears.map((ear) => {
          const bins = new Float32Array(ear.frequencyBinCount);
          ear.getFloatFrequencyData(bins);
          const [low, high] = [200, 5000].map((pitch) =>
            Math.max(-150, bins[Math.round((pitch * ear.fftSize) / context.sampleRate)]),
          );
          return { low, high };
        });
      };
    });
    await tab.page.keyboard.press('KeyX');
  });

  test('it comes from the doorway, and a shut door muffles it', async () => {
    const [open, shut] = await run(async () => {
      // The source is to the left of the listener, and the doorway to the right.
      game.player.pose = [-1.2, 1.5, -3.5, 0, 0];
      game.doors[0].openness = 1;
      audio.play('chord', { at: [-1.9, 1, -5], loop: true });
      const whileOpen = await listen();
      game.doors[0].openness = 0;
      return [whileOpen, await listen()];
    });
    expect(open[1].low).toBeGreaterThan(Math.max(-50, open[0].low + 6));
    expect(shut[1].low).toBeLessThan(open[1].low - 3);
    expect(shut[1].high).toBeLessThan(open[1].high - 25);
  });

  test('music replaces music, and follows its own volume', async () => {
    const [playing, loud, muted] = await run(async () => {
      audio.voices[0].stop();
      audio.music('chord', 0);
      audio.music('chord', 0);
      const first = await listen();
      audio.volume.music = 0;
      return [audio.voices.length, first, await listen()];
    });
    expect(playing).toBe(1);
    expect(loud[0].low).toBeGreaterThan(-40);
    expect(muted[0].low).toBeLessThan(-100);
  });

  test('after an interruption whose first resume is refused, the next tap brings the sound back', async () => {
    await run(async () => {
      await context.suspend();
      Object.defineProperty(context, 'state', { value: 'interrupted', configurable: true });
      context.resume = () => Promise.reject(new DOMException('refused', 'InvalidStateError'));
    });
    await tab.page.touchscreen.tap(700, 100);
    expect(await run(() => delete context.state && delete context.resume && context.state)).toBe('suspended');
    await tab.page.touchscreen.tap(700, 100);
    await tab.page.waitForFunction(() => context.state === 'running');
  });

  test('a sound that cannot be decoded is named, and destroying the game closes the context', async () => {
    await run(() => void audio.play('broken'));
    expect(await tab.page.getByRole('alert').textContent()).toMatch(/sounds\/broken\.wav.*Save it again/);
    await run(() => game.destroy());
    await tab.page.waitForFunction(() => context.state === 'closed');
  });
});
