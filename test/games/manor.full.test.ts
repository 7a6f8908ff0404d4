import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { installHeadset } from '../support/headset.ts';
import { guestAt, stateOf } from './guest.ts';
import { openSite } from './site.ts';

let site;

beforeAll(async () => {
  site = await openSite('games/manor/index.html');
});
afterAll(() => site?.close());

describe('the sample game', () => {
  it('has a widow who is heard before she is seen, hunts a light, and takes a key back', async () => {
    const { page, errors } = await site.visit();
    const guest = guestAt(page);
    await guest.newGame();
    await page.evaluate(() => night.progress.carried.push('torch'));
    await guest.runThrough([0, 2]);
    await guest.press('KeyF');
    const heard = await page.evaluate(() => {
      advance(2);
      const { heard } = night.audio.voices.find(({ name }) => name === 'humming');
      return { heard, drawn: game.characters[1].thing.drawn };
    });
    expect(heard.heard).toBeGreaterThan(0.02);
    expect(heard.drawn).toBe(false);

    await page.evaluate(() => {
      night.progress.carried.push('ruby_key');
      for (let seconds = 0; seconds < 90 && !night.progress.faints; seconds++) game.step(60);
    });
    expect(await stateOf(page)).toMatchObject({ faints: 1, room: 'lodge', carried: ['torch'] });
    await guest.wait(1.5);
    expect(
      await page.evaluate(() => game.things.find(({ entity }) => entity?.name === 'ruby_key').visible),
    ).toBe(true);
    expect(errors).toEqual([]);
    await page.close();
  });

  it('is played in a headset', async () => {
    const { page, errors } = await site.visit({ viewport: { width: 640, height: 240 } }, installHeadset);
    const run = (script) => page.evaluate(script);
    await page.getByRole('button', { name: 'Enter VR' }).click();
    await page.waitForFunction(() => game.xr.active, null, { polling: 20 });
    await run(() => {
      const { left, right } = headset.controllers;
      right.quaternion.set(0, 0, 0, 1);
      // The emulator shows its input a frame late.
      window.click = (button) => {
        for (const value of [1, 0]) {
          right.updateButtonValue(button, value);
          advance(2, 17);
        }
      };
      window.walk = (seconds) => {
        for (const tilt of [-1, 0]) {
          left.updateAxes('thumbstick', 0, tilt);
          advance(2, 17);
          game.step(-tilt * seconds * 60);
        }
      };
      advance(2, 17);
    });
    expect(await run(() => [game.stats.strategy, !!game.overlay.panel, night.screen.menu.focus])).toEqual([
      'adjacency',
      true,
      'New game',
    ]);

    await run(() => {
      const { right } = headset.controllers;
      click('trigger');
      walk(6);
      click('trigger');
      game.step(60);
      walk(1.25);
      // Holds the hand out toward the torch on its table.
      right.position.set(-0.2, 1.3, -0.3);
      advance(2, 17);
      const { from } = game.player.ray;
      const [x, y, z] = game.pack.entities
        .find(({ name }) => name === 'torch')
        .position.map((part, axis) => part - from[axis]);
      right.quaternion.set(y, -x, 0, Math.hypot(x, y, z) - z).normalize();
      advance(2, 17);
      click('trigger');
    });
    expect(await stateOf(page)).toMatchObject({ room: 'vestibule', carried: ['torch'], torch: true });
    const beam = await run(() => {
      const { thing, position, direction } = game.xr.hands.right;
      return [thing.drawn, game.flashlight.position === position, game.flashlight.direction === direction];
    });
    expect(beam).toEqual([true, true, true]);
    await run(() => click('a-button'));
    expect((await stateOf(page)).torch).toBe(false);

    // The porter: the trigger starts the talk, and reads on as far as the choices.
    const said = async (button) => {
      await page.evaluate((name) => click(name), button);
      return run(() => advance(2, 17) ?? night.screen.menu);
    };
    await run(() => {
      game.player.teleport([6.3, 0, 6.05], -90);
      headset.controllers.right.quaternion.set(0, 0, 0, 1);
      headset.controllers.right.position.set(0, 1.2, -0.3);
      advance(4, 17);
    });
    expect(await said('trigger')).toMatchObject({ title: 'Mr Tapley', labels: [] });
    for (let press = 0; press < 4; press++) await said('trigger');
    expect((await said('trigger')).labels).toHaveLength(4);
    await run(() => night.screen.closeAll() ?? advance(2, 17));
    await run(() => click('b-button'));
    expect(await run(() => night.screen.menu.title)).toBe('Paused');
    expect(errors).toEqual([]);
    await page.close();
  });
});
