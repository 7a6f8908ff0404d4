import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { useHeadset } from './use-headset.ts';

const { run, until, enter } = useHeadset('test/engine/xr/input-page.ts');

const registry = resolve(
  import.meta.dirname,
  '../../../node_modules/@webxr-input-profiles/registry/dist/profiles',
);
const profiles = readdirSync(registry, { recursive: true })
  .filter((path) => path.endsWith('.json'))
  .map((path) => JSON.parse(readFileSync(resolve(registry, path), 'utf8')))
  // That one is a phone's screen, in augmented reality.
  .filter(({ profileId }) => profileId !== 'generic-touchscreen');
const profile = (id) => profiles.find(({ profileId }) => profileId === id);
const WHOLE_WAY = ['Title', 'Settings', 'Title', 'r0', 'r1', 'Paused', 'r1', 'jump', -30];

beforeAll(async () => {
  await run(() => lib.houseWithMenus());
  await enter();
});

describe('from the title, through a door, to the pause menu', () => {
  test("with the emulator's bare hands", async () => {
    const seen = await run(() => lib.playThrough(lib.withHands()));
    await run(() => Object.assign(headset, { primaryInputMode: 'controller' }) && lib.pass(10));
    expect(seen).toEqual(WHOLE_WAY);
  });

  describe('with stand-ins', () => {
    beforeAll(() => run(() => void Object.assign(window, { undo: lib.takeOverInput() })));
    afterAll(() => run(() => void undo()));

    test('gaze and pinch, each tap of which comes and goes between two frames', async () => {
      expect(await run(() => lib.playThrough(lib.withGaze()))).toEqual(WHOLE_WAY);
    });

    test.each(profiles)('a pair of $profileId', async (chosen) => {
      expect(await run((data) => lib.playThrough(lib.withProfile(data)), chosen)).toEqual(WHOLE_WAY);
    });

    test.each(['oculus-go', 'google-daydream', 'oculus-touch-v3'])('a lone %s', async (id) => {
      expect(await run((data) => lib.playThrough(lib.withProfile(data, true)), profile(id))).toEqual(
        WHOLE_WAY,
      );
    });

    test("a swipe is no button, and a hand's or a Quest's menu button is B", async () => {
      const menus = await run(
        (list) =>
          list.map(([data, side, id]) => {
            lib.withProfile(data).press(side, id);
            const shown = hud.menu?.title ?? null;
            hud.closeAll();
            lib.pass(3);
            return shown;
          }),
        [
          [profile('oculus-hand'), 'right', 'swipe-left'],
          [profile('oculus-hand'), 'left', 'menu'],
          [profile('meta-quest-touch-plus'), 'left', 'menu'],
          [profile('meta-quest-touch-plus'), 'left', 'thumbrest'],
          [profile('logitech-mx-ink'), 'right', 'tip-force'],
        ],
      );
      expect(menus).toEqual([null, 'Paused', 'Paused', null, null]);
    });

    test('where teleporting is off, a held pinch walks', async () => {
      const walked = await run(() => {
        game.setOptions({ xr: { move: 'stick' } });
        game.player.teleport([0, 0, -5], 0);
        const player = lib.withGaze();
        player.point([0, 0, -3]);
        player.hold(48);
        lib.pass(30);
        game.setOptions({ xr: { move: 'both' } });
        return -5 - game.player.position[2];
      });
      expect(walked).toBeCloseTo(1.6, 0);
    });
  });
});

describe("with the emulator's controllers", () => {
  afterEach(() => run(() => game.setOptions({ xr: { hand: 'right', turnSpeed: 0, haptics: true } })));
  const moved = (hand, x, y) =>
    run(
      (tilt) => {
        game.player.teleport([0, 0, -5], 0);
        lib.pass(10);
        lib.tilt(...tilt, 30);
        return { x: Math.round(game.player.position[0]) + 0, yaw: Math.round(game.player.yaw) + 0 };
      },
      [hand, x, y],
    );

  test('a smooth turn goes at its speed, and a left-handed player has the sticks swapped', async () => {
    await run(() => game.setOptions({ xr: { turnSpeed: 90 } }));
    expect([await moved('right', 1, 0), await moved('left', 0.8, 0)]).toEqual([
      { x: 0, yaw: -45 },
      { x: 1, yaw: 0 },
    ]);
    await run(() => game.setOptions({ xr: { hand: 'left' } }));
    expect([await moved('left', -1, 0), await moved('right', 0.8, 0)]).toEqual([
      { x: 0, yaw: 45 },
      { x: 1, yaw: 0 },
    ]);
    expect(await run(() => game.xr.hands.main === game.xr.hands.left)).toBe(true);
  });

  test("a hand's pose is in the level, and a thing that it holds goes with it while it is tracked", async () => {
    const seen = await run(() => {
      const { right } = game.xr.hands;
      const thing = game.addThing('leaf');
      right.thing = thing;
      game.player.teleport([1, 0, -6], 90);
      headset.controllers.right.position.set(0.2, 1.2, -0.5);
      headset.controllers.right.quaternion.set(0, 0, 0, 1);
      lib.pass(10);
      const held = structuredClone([
        thing.position,
        thing.rotation,
        right.direction,
        right.position,
        thing.visible,
      ]);
      headset.controllers.right.connected = false;
      lib.pass(2);
      const lost = [right.tracked, thing.visible, game.xr.hands.left.tracked];
      headset.controllers.right.connected = true;
      right.thing = undefined;
      thing.remove();
      lib.pass(10);
      return { held, lost };
    });
    const near = (numbers) => numbers.map((part) => expect.closeTo(part, 0.7));
    const fist = near([0.5, 1.2, -6.2]);
    expect(seen.held).toEqual([fist, near([0, Math.SQRT1_2, 0, Math.SQRT1_2]), near([-1, 0, 0]), fist, true]);
    expect(seen.lost).toEqual([false, false, true]);
  });

  test('a rumble reaches the chosen hand, a teleport ticks, and the option silences both', async () => {
    const felt = await run(() => {
      const pulses = [];
      for (const side of ['left', 'right'])
        game.xr.hands[side].gamepad.hapticActuators[0].pulse = async (...pulse) =>
          pulses.push([side, ...pulse]);
      for (const haptics of [true, false]) {
        game.setOptions({ xr: { haptics } });
        game.player.teleport([0, 0, -5], 0);
        lib.rumble(game, { hand: game.xr.hands.left, strength: 3, seconds: 0.5 });
        lib.rumble(game);
        lib.tilt('right', 0, -1, 4);
      }
      return pulses;
    });
    expect(felt).toEqual([
      ['left', 1, 500],
      ['left', 1, 150],
      ['right', 1, 150],
      ['right', 0.5, 20],
    ]);
  });
});

describe('the session', () => {
  test('stands still from `stop` to `start`, while the view follows the head', async () => {
    const seen = await run(() => {
      let steps = 0;
      const off = game.on('step', () => steps++);
      game.stop();
      headset.position.y = 1.2;
      lib.pass(10);
      const stopped = [steps, game.camera.pose[1]];
      headset.position.y = 1.6;
      game.start();
      lib.pass(10);
      off();
      return [...stopped, steps > 5];
    });
    expect(seen).toEqual([0, expect.closeTo(1.2, 1), true]);
  });

  test('declares the near plane that it draws with', async () => {
    const [declared, used] = await run(() => [
      headset.activeSession.renderState.depthNear,
      lib.internalsOf(game).headset.eyes[0].near,
    ]);
    expect(declared).toBeCloseTo(used, 3);
    expect(declared).toBeLessThan(0.05);
  });

  test("takes a new layer when the picture's scale changes", async () => {
    await run(() => {
      window.XRWebGLLayer = class extends XRWebGLLayer {
        constructor(session, gl, settings) {
          super(session, gl, settings);
          this.scale = settings.framebufferScaleFactor;
        }
      };
      game.setOptions({ xr: { scale: 0.5 } });
    });
    await until(() => lib.pass(1) ?? headset.activeSession.renderState.baseLayer.scale === 0.5);
    expect(await run(() => lib.eyes().colour([0, 0, 0]))).toBeLessThan(1000);
  });

  test('keeps its sound while the page is hidden, until it ends', async () => {
    await run(() => {
      window.calls = [];
      AudioContext.prototype.suspend = async () => calls.push('suspend');
      lib.sound()(game);
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    expect(await run(() => calls)).toEqual([]);
    await run(() => headset.activeSession.end());
    await until(() => !game.xr.active);
    expect(await run(() => calls)).toEqual(['suspend']);
  });
});
