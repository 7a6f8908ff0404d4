import { describe, expect, test } from 'vitest';
import { box, ground, hold, packOf, playOn, record } from '../../support/play.ts';

/** Two rooms with a doorway from x = −1 to 1 at z = −1.5. The player faces it. */
const rooms = [
  { name: 'near', min: [-5, 0, -1.5], max: [5, 3, 5] },
  { name: 'far', min: [-5, 0, -8], max: [5, 3, -1.5] },
];
const portals = [
  {
    name: 'doorway',
    rooms: [0, 1],
    corners: [
      [-1, 0, -1.5],
      [1, 0, -1.5],
      [1, 2, -1.5],
      [-1, 2, -1.5],
    ],
  },
];
const walls = [...ground(), ...box([-5, 0, -1.6], [-1, 3, -1.4]), ...box([1, 0, -1.6], [5, 3, -1.4])];
const leaf = (left, right, properties = {}, origin = (left + right) / 2) => ({
  class: 'door',
  position: [origin, 0, -1.5],
  shape: box([left - origin, 0, -0.03], [right - origin, 2, 0.03]),
  portals: [0],
  properties,
});
function start(...entities) {
  const game = playOn(packOf(walls, { rooms, portals, entities }));
  game.step(2);
  return game;
}
const press = (game) => hold(game, 'KeyE', 1 / 60);
const rounded = (vector) => vector.map((part) => +part.toFixed(2) + 0);

describe('doors', () => {
  test('a shut door is solid; used, it swings away from the player and lets them through', () => {
    const game = start(leaf(-1, 1));
    hold(game, 'KeyW', 1);
    expect(game.player.position[2]).toBeCloseTo(-1.17, 1);
    expect(game.player.target).toBe(game.things[0]);
    press(game);
    game.step(60);
    expect(rounded(game.things[0].position)).toEqual([-1, 0, -2.5]);
    hold(game, 'KeyW', 1.5);
    expect(game.player.position[2]).toBeLessThan(-4);
  });

  test.each([
    ['from the far side', {}, 0, [-1, 0, -0.5]],
    ['one way only', { oneWay: true }, 0, [-1, 0, -2.5]],
    ['on its right edge', { hinge: 'right' }, 0, [1, 0, -0.5]],
    ['about an origin at its edge', {}, 1, [1, 0, -1.5]],
    ['by 180°', { swing: '180' }, 0, [-2, 0, -1.5]],
    ['up', { slide: 'up' }, 0, [0, 2, -1.5]],
    ['left', { slide: 'Left' }, 0, [-2, 0, -1.5]],
    ['by a list of numbers', { slide: [1, 0.5, 0] }, 0, [1, 0.5, -1.5]],
    ['by numbers in a string', { slide: '0 -2 0' }, 0, [0, -2, -1.5]],
  ])('opens %s', (_, properties, origin, place) => {
    const game = start(leaf(-1, 1, properties, origin));
    game.player.teleport([4, 0, 4]);
    game.doors[0].open([0, 0, -4]);
    game.step(60);
    expect(rounded(game.things[0].position)).toEqual(place);
  });

  test('a leaf that was modelled lying down and stood up by its node still swings about an upright edge', () => {
    const shape = box([-1, -0.03, -2], [1, 0.03, 0]);
    const game = start({ ...leaf(-1, 1), shape, rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
    game.doors[0].openness = 1;
    expect(game.raycast([0, 1, -2.5], [-1, 0, 0]).distance).toBeCloseTo(0.97, 2);
  });

  test("a func_door slides along its angle without Quake's plugin", () => {
    const game = start({ ...leaf(-1, 1, { angle: '180', lip: '16' }), class: 'func_door' });
    press(game);
    game.step(60);
    expect(rounded(game.things[0].position)).toEqual([-1.5, 0, -1.5]);
  });

  test('the portal is open in every frame that shows the door ajar, and shut again afterwards', () => {
    const game = start(leaf(-1, 1, { slide: 'up', wait: 0.5, seconds: 0.25 }));
    const events = record(game, 'door');
    const frames = new Set();
    game.on('drawn', () =>
      frames.add(`${game.things[0].position[1] > 0 ? 'ajar' : 'home'} ${game.level.graph.shut[0]}`),
    );
    expect(game.level.graph.shut[0]).toBe(1);
    game.input.feed('KeyE', 1);
    for (let frame = 0; frame < 400; frame++) game.tick(frame * 4);
    expect(frames).toContain('ajar 0');
    expect(frames).not.toContain('ajar 1');
    expect(game.level.graph.shut[0]).toBe(1);
    expect(events.map(([, what]) => what)).toEqual(['open', 'close', 'shut']);
  });

  test('double leaves open together from their outer edges, and either one alone opens the portal', () => {
    const game = start(leaf(-1, 0), leaf(0, 1));
    game.player.yaw = 10;
    press(game);
    game.step(60);
    expect(game.things.map(({ position }) => rounded(position))).toEqual([
      [-1, 0, -2],
      [1, 0, -2],
    ]);
    for (const [openness, shut] of [
      [[0, 1], 0],
      [[0.01, 0], 0],
      [[0, 0], 1],
    ]) {
      [game.doors[0].openness, game.doors[1].openness] = openness;
      game.draw();
      expect(game.level.graph.shut[0]).toBe(shut);
    }
  });

  test('`pair` joins leaves that are apart, and parts leaves that touch', () => {
    const { doors } = start(leaf(-1, 0, { pair: 'a' }), leaf(0, 1, { pair: 'b' }), leaf(3, 4, { pair: 'a' }));
    expect(doors.map(({ leaves }) => leaves.length)).toEqual([2, 1, 2]);
  });

  test.each([
    [true, true],
    ['1', true],
    ['cellar key', true],
    ['0', false],
    ['false', false],
    ['', false],
  ])('locked = %j means %s', (locked, expected) =>
    expect(start(leaf(-1, 1, { locked })).doors[0].locked).toBe(expected),
  );

  test('a locked door says so and stays shut, until a listener to `use` unlocks it', () => {
    const game = start(leaf(-1, 1, { locked: true }));
    const events = record(game, 'door');
    press(game);
    game.step(30);
    expect(events).toEqual([[game.doors[0], 'locked']]);
    expect(game.doors[0].shut).toBe(true);
    game.on('use', () => {
      game.doors[0].locked = false;
    });
    press(game);
    expect(game.doors[0].shut).toBe(false);
  });

  test.each([
    ['from above', { slide: 'up' }, [0, 0, -1.5]],
    ['from the side', { slide: 'left' }, [0.5, 0, -1.5]],
  ])(
    'a door that closes on the player %s opens again, and never pushes them into a wall',
    (_, properties, feet) => {
      const game = start(leaf(-1, 1, { ...properties, wait: 0.2 }));
      game.doors[0].openness = 1;
      game.player.teleport(feet);
      for (let step = 0; step < 400; step++) {
        game.step();
        const [x, y, z] = game.player.position;
        expect(y).toBeGreaterThanOrEqual(0);
        if (Math.abs(z + 1.5) < 0.3) expect(x).toBeLessThan(0.71);
        if (game.doors[0].shut) expect(Math.abs(z + 1.5)).toBeGreaterThan(0.3);
      }
      expect(game.doors[0].shut).toBe(false);
    },
  );

  test('a door that is removed opens its portal', () => {
    const game = start(leaf(-1, 1));
    game.things[0].remove();
    game.draw();
    expect(game.level.graph.shut[0]).toBe(0);
  });
});

describe('using things', () => {
  const key = (position) => ({
    class: 'key',
    position,
    shape: box([-0.05, 0, -0.05], [0.05, 0.02, 0.05]),
    solid: false,
  });
  function withKeys(...places) {
    const game = start(...places.map(key));
    for (const thing of game.things) thing.use = () => thing.remove();
    return game;
  }

  test('a small thing near the gaze is the target, but not one behind a wall, behind the player or out of reach', () => {
    for (const [place, yaw, found] of [
      [[0.15, 1.4, -1], 0, true],
      [[1.2, 1.5, -1.7], -35, false],
      [[0, 1.5, 1], 0, false],
      [[0, 1.5, -2.5], 0, false],
    ]) {
      const game = withKeys(place);
      game.player.yaw = yaw;
      game.step();
      expect(!!game.player.target).toBe(found);
    }
  });

  test("a controller's ray picks the target in place of the eye, and its trigger uses it", () => {
    const game = withKeys([0, 1.5, -1], [1, 0.5, 0]);
    game.player.ray = { from: [0.2, 0.51, 0], direction: [1, 0, 0] };
    hold(game, 'XRRightTrigger', 0.1);
    expect(game.things.map(({ position }) => position)).toEqual([[0, 1.5, -1]]);
    expect(game.input.device).toBe('xr');
  });
});
