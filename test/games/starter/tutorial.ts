import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { codeBlocks } from '../../support/docs.ts';

/** Saves each code block of a page under the name in its first line. */
export function writeCode(page: string, folder: string) {
  for (const code of codeBlocks(page, 'ts')) writeFileSync(join(folder, code.match(/^\/\/ (\S+)/)[1]), code);
}

/** Plays the tutorial's game from the spawn to the ruby with real keys, saves, and reloads. It turns by setting the yaw. */
export async function playTutorial(frame, keyboard) {
  await frame.waitForFunction('window.game', null, { polling: 50 });
  await frame.evaluate(
    'game.stop(), game.canvas.focus(), void (hud.say = (text) => { window.said = text; })',
  );
  const message = () => frame.evaluate('said');
  const walkTo = async (x: number, z: number) => {
    await keyboard.down('KeyW');
    await frame.evaluate(
      ([x, z]) => {
        const { player } = game;
        for (let step = 0; step < 600; step++) {
          const [across, along] = [x - player.position[0], z - player.position[2]];
          if (Math.hypot(across, along) < 0.15) return;
          player.yaw = (Math.atan2(-across, -along) * 180) / Math.PI;
          game.step();
        }
        throw new Error(`Stuck at ${player.position} on the way to ${x}, ${z}`);
      },
      [x, z],
    );
    await keyboard.up('KeyW');
  };
  const use = async (pitch: number) => {
    await frame.evaluate(`game.player.pitch = ${pitch}, game.step(10)`);
    await keyboard.press('KeyE');
    await frame.evaluate('game.step(70)');
  };

  await walkTo(0, -6);
  await use(0);
  expect(await message()).toMatch(/^Locked/);
  await walkTo(1.5, -4.5);
  await walkTo(4.6, -4.5);
  await use(-20);
  expect(await message()).toBe('You take the key to the chapel.');
  await walkTo(0, -4.5);
  await walkTo(0, -6);
  await use(0);
  await walkTo(0, -12.6);
  expect(await message()).toMatch(/^A cold draught/);
  expect(await frame.evaluate('game.draw(), game.flashlight.range')).toBe(8);
  await use(-10);
  expect(await message()).toBe('The ruby is yours. It is worth 100 crowns.');

  for (const key of ['Escape', 'ArrowDown', 'Enter']) {
    await keyboard.press(key);
    await frame.evaluate(
      'game.tick(performance.now()), game.tick(performance.now() + 40), game.tick(performance.now() + 80)',
    );
  }
  expect(await message()).toBe('Saved.');
  await frame.goto(frame.url(), { timeout: 0 });
  await frame.waitForFunction('window.game', null, { polling: 50 });
  expect(await frame.evaluate('game.stop(), [game.player.position[2] < -12, game.doors[0].locked]')).toEqual([
    true,
    false,
  ]);
  expect(await frame.evaluate("game.things.filter(({ entity }) => entity?.class === 'key').length")).toBe(0);
}
