import { describe, expect, test } from 'vitest';
import { entityClass, lifts, triggers, turnByAngles } from '../../../engine/index.ts';
import { InputError } from '../../../formats/pack/index.ts';
import { box, ground, hold, packOf, playOn } from '../../support/play.ts';

const level = (entities, triangles = ground()) => ({
  ...packOf(triangles, { entities }),
  about: { name: 'house' },
});

describe('entity classes', () => {
  const defaults = { text: 'blank', count: 1, lit: false, tint: [1, 1, 1] };
  const read = (properties) => {
    let found = {};
    const lamp = entityClass('lamp', defaults, (entity) => {
      found = entity.properties;
    });
    playOn(level([{ name: 'desk', class: 'Lamp', properties }, { class: 'other' }]), lamp);
    return found;
  };

  test.each([0, 90, -135])('an entity that is turned by %d degrees, and tilted, has that yaw', (yaw) => {
    const yaws = [];
    const guards = entityClass('guard', {}, (guard) => void yaws.push(guard.yaw));
    playOn(level([{ class: 'guard', rotation: turnByAngles([0, 0, 0, 1], yaw, 20) }]), guards);
    expect(yaws).toEqual([expect.closeTo(yaw)]);
  });

  test("Blender's values and TrenchBroom's strings give the same typed properties", () => {
    const wanted = { text: '12', count: 2.5, lit: true, tint: [1, 0.5, 0] };
    expect(read({ text: 12, count: 2.5, lit: true, tint: [1, 0.5, 0] })).toEqual(wanted);
    expect(read({ text: '12', count: '2.5', lit: '1', tint: ' 1 0.5 0' })).toEqual(wanted);
    expect(read({ count: '', stray: 3 })).toEqual(defaults);
  });

  test.each([
    [{ count: 'many' }, 'count = "many". Set it to a number'],
    [{ tint: '1 2' }, 'three numbers'],
    [{ lit: 'maybe' }, 'true, false'],
  ])('a wrong value names the entity and the remedy: %j', (properties, words) => {
    expect(() => read(properties)).toThrow(InputError);
    expect(() => read(properties)).toThrow(/house: Lamp "desk"/);
    expect(() => read(properties)).toThrow(words);
  });

  test('a behaviour steps until it is removed or its level goes, and starts again with the next', () => {
    const log = [];
    const coin = entityClass('coin', {}, ({ name, remove }) => ({
      step: () => log.push(`step ${name}`),
      use: remove,
      destroy: () => log.push(`end ${name}`),
    }));
    const shape = box([-0.1, -0.1, -0.1], [0.1, 0.1, 0.1]);
    const pack = level([
      { name: 'a', class: 'coin', position: [0, 1.5, -1], shape },
      { name: 'b', class: 'coin', position: [9, 0, 0] },
    ]);
    const game = playOn(pack, coin);
    hold(game, 'KeyE', 2 / 60);
    expect(log.splice(0)).toEqual(['step a', 'step b', 'end a', 'step b']);
    game.load(pack);
    game.step();
    expect(log).toEqual(['end b', 'step a', 'step b']);
  });

  test('an entity with no model can be used, and walked into', () => {
    const log = [];
    const spot = entityClass('spot', {}, () => ({
      use: () => log.push('use'),
      enter: () => log.push('enter'),
      leave: () => log.push('leave'),
    }));
    const game = playOn(level([{ class: 'spot', position: [0, 1.4, -1.5] }]), spot);
    hold(game, 'KeyE KeyW', 2);
    expect(log).toEqual(['use', 'enter', 'leave']);
  });
});

test('a thin trigger reports each character once on the way in and once on the way out, or when it is removed', () => {
  const log = [];
  const watch = triggers(({ name }, what, who) =>
    log.push(`${who === game.player ? 'player' : 'other'} ${what} ${name}`),
  );
  const bounds = { min: [-5, 0, -2.01], max: [5, 2, -2] };
  const game = playOn(
    level([
      { name: 'line', class: 'trigger', bounds },
      { class: 'door', bounds },
    ]),
    watch,
  );
  hold(game, 'KeyW ShiftLeft', 1);
  game.addCharacter({ position: [3, 0, -2] });
  game.step(5);
  game.characters.pop();
  game.step();
  expect(log).toEqual(['player enter line', 'player leave line', 'other enter line', 'other leave line']);
});

describe('lifts', () => {
  const lift = {
    class: 'lift',
    position: [0, 0, -3],
    shape: box([-1, -0.1, -1], [1, 0.1, 1]),
    properties: { height: 4, speed: 4 },
  };
  const landing = box([-3, 3.9, -9], [3, 4.1, -4]);
  const start = (...more) => playOn(level([lift], [...ground(), ...landing, ...more]), lifts());

  test('takes a rider up, waits, and takes them down when they step on again', () => {
    const game = start();
    hold(game, 'KeyW', 0.9);
    game.step(300);
    expect(game.player.position[1]).toBeCloseTo(4.1, 1);
    hold(game, 'KeyW', 1);
    hold(game, 'KeyS', 0.9);
    game.step(300);
    expect(game.player.position[1]).toBeCloseTo(0.1, 1);
  });

  test('comes for someone at the other stop, but not down onto someone in the shaft', () => {
    const game = start();
    game.player.teleport([0, 4.1, -4.6]);
    game.step(90);
    expect(game.doors[0].openness).toBe(1);
    game.player.teleport([0, 0, -3]);
    game.step(90);
    expect(game.doors[0].openness).toBe(1);
    game.player.teleport([0, 0, -1]);
    game.step(90);
    expect(game.doors[0].openness).toBe(0);
  });

  test('stops short of crushing a rider against a ceiling', () => {
    const game = start(...box([-3, 3, -4], [3, 3.01, 0]));
    hold(game, 'KeyW', 0.9);
    game.step(300);
    expect(game.player.position[1]).toBeLessThanOrEqual(1.3);
    expect(game.player.position[1] - game.things[0].position[1]).toBeCloseTo(0.1, 1);
  });
});
