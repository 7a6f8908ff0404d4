import { describe, expect, test } from 'vitest';
import { box, ground, modelOf, packOf, playOn, record } from '../../support/play.ts';

const start = () => playOn(packOf(ground(200)));
const gaps = (values) => values.slice(1).map((value, index) => value - values[index]);

describe('the loop', () => {
  test.each([24, 60, 72, 144])(
    'at %i frames a second it makes 60 steps a second, and draws even motion',
    (rate) => {
      const game = start();
      const steps = record(game, 'step');
      const thing = game.addThing(modelOf(box([0, 0, 0], [1, 1, 1])));
      const [eyes, things] = [[], []];
      game.on('step', (seconds) => {
        thing.position[0] += seconds;
      });
      game.on('drawn', () => eyes.push(game.camera.pose[2]) && things.push(thing.position[0]));
      game.input.feed('KeyW', 1);
      for (let frame = 0; frame <= rate * 2; frame++) game.tick(5000 + (frame * 1000) / rate);
      expect(Math.abs(steps.length - 120)).toBeLessThanOrEqual(1);
      for (const gap of gaps(eyes.slice(rate))) expect(gap).toBeCloseTo(-game.player.walkSpeed / rate, 5);
      for (const gap of gaps(things.slice(rate))) expect(gap).toBeCloseTo(1 / rate, 6);
      // Between frames a thing is where the game put it.
      expect(thing.position[0]).toBeCloseTo(steps.length / 60, 9);
    },
  );

  test('a teleport, and a thing placed between steps, are drawn at once', () => {
    const game = start();
    const thing = game.addThing(modelOf(box([0, 0, 0], [1, 1, 1])));
    let drawn = [];
    game.on('drawn', () => {
      drawn = [game.camera.pose[0], thing.position[0]];
    });
    game.tick(0);
    game.tick(20);
    game.player.teleport([0.5, 0, 0]);
    thing.position[0] = 0.5;
    game.tick(21);
    expect(drawn).toEqual([0.5, 0.5]);
    game.on('step', () => {
      game.player.position[0] = thing.position[0] = 50;
    });
    game.tick(37);
    expect(drawn).toEqual([50, 50]);
  });

  test('a long gap or a clock that runs backward is not caught up on', () => {
    const game = start();
    const steps = record(game, 'step');
    for (const time of [0, 3_600_000, 5]) game.tick(time);
    expect(steps.length).toBeLessThanOrEqual(6);
  });

  test('while paused it draws and reads input, but does not step', () => {
    const game = start();
    const steps = record(game, 'step');
    const presses = [];
    game.on('frame', () => presses.push(game.input.pressed('jump')));
    game.paused = true;
    game.input.feed('Space', 1);
    for (const time of [0, 50, 100]) game.tick(time);
    expect(steps).toEqual([]);
    expect(presses).toEqual([true, false, false]);
  });

  test('the first frame does not index the level', () => {
    const game = start();
    game.tick(0);
    expect(game.world.tree).toBeUndefined();
  });
});

describe('actions', () => {
  const history = (game, action) => {
    game.step();
    const { input } = game;
    return ['pressed', 'held', 'released'].filter((state) => input[state](action)).join(' ');
  };

  test('a press shorter than a step lasts one step', () => {
    const game = start();
    game.input.feed('KeyE', 1);
    game.input.feed('KeyE', 0);
    expect([0, 1, 2].map(() => history(game, 'use'))).toEqual(['pressed held', 'released', '']);
  });

  test('an action is held until the last of its controls is let go, and a repeat is no new press', () => {
    const game = start();
    const states = [
      ['KeyW', 1],
      ['KeyW', 1],
      ['Pad12', 1],
      ['KeyW', 0],
      ['Pad12', 0],
    ].map(([control, value]) => {
      game.input.feed(control, value);
      return history(game, 'forward');
    });
    expect(states).toEqual(['pressed held', 'held', 'pressed held', 'held', 'released']);
  });

  test('rebinding takes the next press, which sets off nothing', async () => {
    const game = start();
    const next = game.input.next();
    game.input.feed('KeyE', 1);
    game.input.bindings.torch = [await next];
    expect(history(game, 'torch')).toBe('');
    game.input.feed('KeyE', 0);
    game.input.feed('KeyE', 1);
    expect(history(game, 'torch')).toBe('pressed held');
  });

  test('a stick half over walks at half speed, and an uncontrolled player stops', () => {
    const game = start();
    game.input.feed('XRLeftY-', 0.5);
    game.step(60);
    expect(game.player.velocity[2]).toBeCloseTo(-game.player.walkSpeed / 2);
    game.player.controlled = false;
    game.step(60);
    expect(game.player.velocity[2]).toBe(0);
    game.player.walk[0] = 1;
    game.step(60);
    expect(game.player.velocity[0]).toBeCloseTo(1);
  });
});
