import { describe, expect, test } from 'vitest';
import { quakeEntities } from '../../../engine/kit/index.ts';
import { box, ground, hold, packOf, playOn } from '../../support/play.ts';

const brush = (name, min, max, properties = {}) => {
  const shape = name.startsWith('trigger') ? undefined : box(min, max);
  return {
    class: name,
    shape,
    bounds: { min, max },
    properties,
    portals: name.startsWith('func_door') ? [] : undefined,
  };
};
const point = (name, properties, position = [15, 0, 15]) => ({ class: name, position, properties });
/** Across the player's way, 5 m ahead. */
const door = (properties) => brush('func_door', [-1, 0, -5.5], [1, 3, -5], { angle: '-1', ...properties });
const tripwire = (name, properties) => brush(name, [-1, 0, -1.1], [1, 3, -1], properties);

function start(...entities) {
  const said = [];
  const game = playOn(
    packOf(ground(), { entities }),
    quakeEntities({ onMessage: (text) => said.push(text), onExit: (map) => said.push(map) }),
  );
  game.step(2);
  return Object.assign(game, { said });
}

describe('func_door', () => {
  test('opens as the player nears, by its height less its lip at its speed, and shuts after its wait', () => {
    const game = start(door({ speed: '88', wait: '2' }));
    expect(game.doors[0]).toMatchObject({ slide: [0, 2.75, 0], seconds: 1, shut: true });
    hold(game, 'KeyW', 4);
    expect(game.player.position[2]).toBeLessThan(-9);
    expect(game.doors[0].openness).toBe(1);
    game.step(200);
    expect(game.doors[0].shut).toBe(true);
  });

  test('with a name it shows its message, and stays shut until it is fired at', () => {
    const game = start(door({ targetname: 'gate', message: 'Opens elsewhere' }));
    hold(game, 'KeyW', 3);
    expect(game.doors[0].shut).toBe(true);
    expect(game.said).toEqual(['Opens elsewhere']);
  });

  test('needs its key, and then stays open', () => {
    const game = start(
      door({ spawnflags: '8' }),
      point('item_key2', {}, [0, 0.75, 3]),
      point('item_key1', {}, [0, 0.75, -2]),
    );
    hold(game, 'KeyW', 2);
    hold(game, 'KeyS', 2.5);
    hold(game, 'KeyW', 5);
    game.step(600);
    expect(game.said).toEqual(['You got the silver key', 'You need the gold key', 'You got the gold key']);
    expect(game.doors[0].openness).toBe(1);
  });

  test('one that starts open shuts when fired at, and opens again after its wait', () => {
    const game = start(door({ targetname: 'a', spawnflags: '1' }), tripwire('trigger_once', { target: 'a' }));
    expect(game.doors[0].openness).toBe(1);
    hold(game, 'KeyW', 0.5);
    game.step(90);
    expect(game.doors[0].shut).toBe(true);
    game.step(240);
    expect(game.doors[0].openness).toBe(1);
  });

  test('linked leaves of one name toggle once a firing, and an unlinked one stays behind', () => {
    const leaf = (x, properties) => brush('func_door', [x, 0, -5.5], [x + 1, 3, -5], properties);
    const named = { targetname: 'a', spawnflags: '32' };
    const wire = tripwire('trigger_multiple', { target: 'a', wait: '1' });
    const game = start(leaf(0, named), leaf(1, named), leaf(2, {}), leaf(3, { spawnflags: '4' }), wire);
    for (const [key, wanted] of [
      ['KeyW', [1, 1, 1, 0]],
      ['KeyS', [0, 0, 0, 0]],
    ]) {
      hold(game, key, 0.7);
      game.step(300);
      expect(game.doors.map(({ openness }) => openness)).toEqual(wanted);
    }
  });

  test('a secret door opens when it is used', () => {
    const game = start(brush('func_door_secret', [-1, 0, -1.5], [1, 3, -1], { spawnflags: '1' }));
    hold(game, 'KeyE', 2);
    expect(game.things[0].position).toEqual([2, 0, 0.5]);
  });
});

describe('targets', () => {
  test('two buttons, a counter and a delayed relay open a door, and remove a wall', () => {
    const button = (z) =>
      brush('func_button', [-0.5, 1, z - 0.25], [0.5, 2, z], { angle: '90', target: 'count', wait: '-1' });
    const game = start(
      door({ targetname: 'gate', wait: '-1' }),
      button(-1.5),
      button(2),
      brush('func_wall', [5, 0, 5], [6, 1, 6], { targetname: 'wall' }),
      point('trigger_counter', { targetname: 'count', target: 'relay' }),
      point('trigger_relay', { targetname: 'relay', target: 'gate', killtarget: 'wall', delay: '2' }),
    );
    hold(game, 'KeyE', 1);
    expect(game.said).toEqual(['1 more to go...']);
    hold(game, 'KeyS', 1.5);
    expect(game.doors[0].shut).toBe(true);
    game.step(200);
    expect(game.doors[0].openness).toBe(1);
    expect(game.things).toHaveLength(3);
  });

  test('trigger_once fires once, trigger_multiple after each wait, and one with an angle only when faced', () => {
    const game = start(
      tripwire('trigger_once', { message: 'once\\nonly' }),
      tripwire('trigger_multiple', { message: 'again', wait: '1' }),
      tripwire('trigger_once', { message: 'behind', angle: '270' }),
      tripwire('trigger_once', { message: 'untouchable', spawnflags: '1' }),
      tripwire('trigger_once', { message: 'not in the normal game', spawnflags: '512' }),
      tripwire('trigger_changelevel', { map: 'e1m2' }),
    );
    game.player.teleport([0, 0, -1]);
    game.step(90);
    expect(game.said.sort()).toEqual(['again', 'again', 'e1m2', 'once\nonly']);
  });

  test('what has health is used from afar, but not through a wall, and not by touch', () => {
    const game = start(
      brush('func_button', [-0.5, 1, -9.25], [0.5, 2, -9], { health: '1', angle: '90', message: 'button' }),
      brush('trigger_once', [-1, 1, -7], [1, 2, -6], { health: '1', message: 'trigger' }),
      brush('trigger_once', [-1, 1, -13], [1, 2, -12], { health: '1', message: 'behind the button' }),
      brush('trigger_once', [0.1, 0, -1], [1, 2, 1], { health: '1', message: 'beside the player' }),
    );
    hold(game, 'KeyE', 1);
    expect(game.said).toEqual(['trigger', 'button']);
  });

  test('relays wired in a widening ring do not hang the game', () => {
    const relay = point('trigger_relay', { targetname: 'ring', target: 'ring' });
    const game = start(relay, relay, tripwire('trigger_once', { target: 'ring' }));
    hold(game, 'KeyW', 1);
    expect(game.player.position[2]).toBeLessThan(-2);
  });
});

test('func_plat rests at the bottom, lifts a rider, waits for them, and returns', () => {
  const game = start(
    brush('func_plat', [-1, 2.75, -3], [1, 3, -1], { height: '88' }),
    brush('func_wall', [-1, 0, -9], [1, 3, -3]),
  );
  expect(game.things[0].position[1]).toBe(-2.75);
  hold(game, 'KeyW', 0.65);
  game.step(400);
  expect(game.player.position[1]).toBeCloseTo(3, 1);
  hold(game, 'KeyW', 1);
  game.step(300);
  expect(game.things[0].position[1]).toBe(-2.75);
});

test('trigger_teleport moves and turns the player; one with a name works only when fired at', () => {
  const destination = point('info_teleport_destination', { targetname: 'there', angle: '180' }, [10, 0, 10]);
  const game = start(destination, tripwire('trigger_teleport', { target: 'there' }));
  hold(game, 'KeyW', 0.3);
  expect(game.player.pose).toEqual([expect.closeTo(10, 0), expect.closeTo(1.5, 0), 10, 90, 0]);
  const named = start(destination, tripwire('trigger_teleport', { target: 'there', targetname: 'gate' }));
  hold(named, 'KeyW', 1);
  expect(named.player.position[0]).toBeCloseTo(0);
});

test('a lamp is toggled by whatever targets it, once however many lights it has', () => {
  const lights = [0, 1].map(() => point('light', { targetname: 'bulb' }));
  const pack = packOf(ground(), {
    entities: [...lights, tripwire('trigger_multiple', { target: 'bulb', wait: '1.5' })],
  });
  pack.level.lamps = [{ name: 'bulb', brightness: 0 }, { name: 'other' }];
  const game = playOn(pack, quakeEntities());
  const seen = ['KeyW', 'KeyS'].map((key) => {
    hold(game, key, 1.5);
    return game.lamps.names.map((name) => game.lamps.get(name));
  });
  expect(seen).toEqual([
    [1, 1],
    [0, 1],
  ]);
});
