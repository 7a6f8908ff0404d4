/** Several parts of a game share the loop and the objects that it hands out. None may undo another's work. */
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { box, ground, hold, modelOf, packOf, playOn, record } from '../../support/play.ts';

const start = () =>
  playOn(
    packOf(ground(), {
      entities: [{ class: 'door', position: [0, 0, -1.5], shape: box([-0.5, 0, 0], [0.5, 2, 0.1]) }],
    }),
  );
const flags = (game) => [game.paused, game.player.controlled, game.input.looking];

describe('holds', () => {
  test('a part comes back with its last holder, in either order, and letting go twice is harmless', () => {
    for (const first of [0, 1]) {
      const game = start();
      const steps = record(game, 'step');
      const releases = [game.hold('time', 'pointer'), game.hold('time', 'control')];
      expect(flags(game)).toEqual([true, false, false]);
      releases[first]();
      releases[first]();
      for (const time of [0, 50]) game.tick(time);
      expect([...flags(game), steps.length]).toEqual([true, !!first, !first, 0]);
      releases[1 - first]();
      game.tick(100);
      expect([...flags(game), steps.length > 0]).toEqual([false, true, true, true]);
    }
  });

  test('what a game assigns during a hold outlasts it, and does not break it', () => {
    const game = start();
    const release = game.hold('time', 'control');
    game.paused = game.player.controlled = false;
    expect(game.paused).toBe(true);
    release();
    expect(flags(game)).toEqual([false, false, true]);
  });

  test('a player whose control is held does not walk', () => {
    const game = start();
    game.hold('control');
    hold(game, 'KeyS', 1);
    expect(game.player.position[2]).toBe(0);
  });

  test.each([[[]], [['pause']]])('holding %j is refused, with the choices', (parts) => {
    expect(() => start().hold(...parts)).toThrow(/"time", "control" and "pointer"/);
  });
});

test('a thing that a listener moves during the draw stays moved', () => {
  const game = start();
  const [placed, replaced] = [0, 1].map(() => game.addThing(modelOf(box([0, 0, 0], [1, 1, 1]))));
  const steps = record(game, 'step');
  game.on('step', () => placed.position[1]++);
  for (const time of [0, 20]) game.tick(time);
  game.on('drawn', () => {
    placed.position[0] = 7;
    replaced.position = [1, 2, 3];
    replaced.rotation = [0, 1, 0, 0];
  });
  game.tick(40);
  expect([placed.position, replaced.position, replaced.rotation]).toEqual([
    [7, steps.length, 0],
    [1, 2, 3],
    [0, 1, 0, 0],
  ]);
});

test('the player, characters, doors and input have no field but those in their types, and take any other', () => {
  const game = start();
  const walker = game.addCharacter({ position: [3, 0, 0], walk: [1, 0, 0] });
  const fieldsOf = (value) =>
    [
      ...Object.getOwnPropertyNames(value),
      ...(value.constructor === Object ? [] : Object.getOwnPropertyNames(Object.getPrototypeOf(value))),
    ].filter((key) => key !== 'constructor');
  const types = readFileSync('engine/play/types.ts', 'utf8');
  for (const handed of [game.player, walker, game.doors[0], game.input]) {
    expect(
      fieldsOf(handed).filter((key) => !new RegExp(`^  (readonly )?${key}[?:(]`, 'm').test(types)),
    ).toEqual([]);
    for (const key of 'state held lag footing stood climbed now size middle step place advance lookX'.split(
      ' ',
    ))
      if (!(key in handed)) handed[key] = 'idle';
  }
  hold(game, 'KeyE', 1);
  hold(game, 'KeyW', 1);
  expect([game.doors[0].openness, game.player.position[2] < -2, walker.position[0] > 4]).toEqual([
    1,
    true,
    true,
  ]);
  expect([game.player.held, walker.climbed, game.doors[0].now, game.input.lookX]).toEqual(
    Array(4).fill('idle'),
  );
});

test('a misspelt action is reported once, with the nearest; an unbound one of the engine is not', () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const game = start();
  game.input.bindings = { torch: ['KeyF'] };
  game.step();
  expect([game.input.pressed('troch'), game.input.held('troch'), game.input.value('troch')]).toEqual([
    false,
    false,
    0,
  ]);
  expect(logged.mock.calls).toEqual([[expect.stringMatching(/no action "troch". Did you mean "torch"/)]]);
  logged.mockRestore();
});
