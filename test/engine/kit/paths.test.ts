import { describe, expect, test } from 'vitest';
import { chase, findPath, removeCharacter } from '../../../engine/kit/index.ts';
import { box, ground, packOf, playOn, quad } from '../../support/play.ts';

const floor = (x, z, X, Z, y = 0) => quad([x, y, z], [X, y, z], [X, y, Z], [x, y, Z]);
const lengthOf = (path) =>
  path
    .slice(1)
    .reduce(
      (sum, point, index) => sum + Math.hypot(...point.map((part, axis) => part - path[index][axis])),
      0,
    );

/** Runs a chase of the player until it ends, and returns how. */
function pursue(game, from, settings = {}) {
  const character = game.addCharacter({ position: from });
  const chasing = chase(game, character, game.player, { speed: 3, ...settings });
  for (let step = 0; step < 2400 && !/arrived|blocked/.test(chasing.state); step++) game.step();
  const gap = Math.hypot(...character.position.map((part, axis) => part - game.player.position[axis]));
  return { chasing, character, state: chasing.state, gap };
}

test('a character that is removed takes its thing and its chase, and no other, however often', () => {
  const game = playOn(packOf(ground(), { rooms: [{ name: 'cell', min: [-9, -9, -9], max: [9, 9, 9] }] }));
  const [gone, kept] = [4, -4].map((x) =>
    game.addCharacter({ position: [x, 0, 0], thing: game.addThing('') }),
  );
  const chasing = chase(game, gone, game.player);
  game.step(20);
  expect(chasing.state).toBe('walking');
  removeCharacter(game, gone);
  removeCharacter(game, gone);
  game.step();
  expect([game.characters, game.things, chasing.state]).toEqual([[game.player, kept], [kept.thing], 'idle']);
  expect(() => removeCharacter(game, game.player)).toThrow(/cannot remove the player/);
});

describe('within one room', () => {
  const rooms = [{ name: 'cell', min: [-9, -9, -9], max: [9, 9, 9] }];

  test('in the open the path is nearly straight', () => {
    const path = findPath(playOn(packOf(ground(), { rooms })), [0, 0, 0], [7, 0, 3]);
    expect(lengthOf(path)).toBeLessThan(Math.hypot(7, 3) * 1.05);
    expect(path.at(-1)).toEqual([expect.closeTo(7, 1), expect.closeTo(0, 1), expect.closeTo(3, 1)]);
  });

  test('goes round a pit by a narrow bridge, even at a run', () => {
    const ledges = [
      ...floor(-6, -1, 6, 2),
      ...floor(-6, -8, 6, -5),
      ...floor(4.2, -5, 4.8, -1),
      ...floor(-9, -9, 9, 9, -4),
    ];
    const { state, gap } = pursue(playOn(packOf(ledges, { rooms })), [0, 0, -6], { speed: 6 });
    expect([state, gap < 1]).toEqual(['arrived', true]);
  });

  test.each([0, 0.13, 0.25, 0.37])(
    'finds a gap 10 cm wider than the body, %f m off the lattice; a wider body has no way',
    (x) => {
      const wall = [...box([-9, 0, -3.2], [x + 2.65, 3, -3]), ...box([x + 3.35, 0, -3.2], [9, 3, -3])];
      const game = playOn(packOf([...ground(6), ...wall], { rooms }));
      expect(findPath(game, [0, 0, -5], [0, 0, 0], { radius: 0.4 })).toBeUndefined();
      expect(pursue(game, [0, 0, -5]).state).toBe('arrived');
    },
  );

  test('takes the stairs to a gallery straight overhead', () => {
    const stairs = Array.from({ length: 12 }, (_, index) =>
      box([5, 0, -4], [6, (index + 1) / 4, 3 - index * 0.3]),
    );
    const level = [...ground(7), ...stairs.flat(), ...box([-2, 2.8, -4], [5, 3, -1])];
    const { state, character } = pursue(playOn(packOf(level, { rooms, feet: [0, 3, -2] })), [0, 0, -2]);
    expect([state, Math.round(character.position[1])]).toEqual(['arrived', 3]);
  });

  test('a solid thing of the level is in the way until it is removed', () => {
    const game = playOn(
      packOf(ground(3), { rooms, entities: [{ class: 'crate', shape: box([-4, 0, -1.5], [4, 2, -1]) }] }),
    );
    expect(findPath(game, [0, 0, -2.5], [0, 0, 0])).toBeUndefined();
    game.things[0].remove();
    expect(lengthOf(findPath(game, [0, 0, -2.5], [0, 0, 0]))).toBeCloseTo(2.5, 1);
  });

  test('keeps after a target that moves, and ends with its character', () => {
    const game = playOn(packOf(ground(), { rooms }));
    const { chasing, character } = pursue(game, [3, 0, 3]);
    game.player.teleport([-6, 0, 2]);
    game.step(300);
    expect(Math.hypot(character.position[0] + 6, character.position[2] - 2)).toBeLessThan(1);
    game.characters.pop();
    game.step();
    expect(chasing.state).toBe('idle');
  });
});

describe('through doors', () => {
  /** A wall at z = −3 with a doorway straight ahead, and another far to the right. */
  const rooms = [
    { name: 'near', min: [-2, 0, -3], max: [9, 3, 2] },
    { name: 'far', min: [-2, 0, -7], max: [9, 3, -3] },
  ];
  const walls = [
    floor(-2, -7, 9, 2),
    ...[
      [-2, -0.5],
      [0.5, 6.5],
      [7.5, 9],
    ].map(([x, X]) => box([x, 0, -3.1], [X, 3, -2.9])),
  ].flat();
  const portals = [0, 7].map((x) => ({
    rooms: [0, 1],
    corners: [
      [x - 0.5, 0, -3],
      [x + 0.5, 0, -3],
      [x + 0.5, 2, -3],
      [x - 0.5, 2, -3],
    ],
  }));
  const entities = [0, 7].map((x, portal) => ({
    class: 'door',
    position: [x, 0, -3],
    shape: box([-0.5, 0, -0.03], [0.5, 2, 0.03]),
    portals: [portal],
  }));
  const start = (layout = { rooms, portals }) => playOn(packOf(walls, { ...layout, entities }));

  test('opens the nearest door, or goes round by another when that is locked', () => {
    for (const locked of [false, true]) {
      const game = start();
      game.doors[0].locked = locked;
      expect(pursue(game, [0, 0, -6]).state).toBe('arrived');
      expect(game.doors.map(({ shut }) => shut)).toEqual([locked, !locked]);
    }
  });

  test.each([
    ['with portals', { rooms, portals }],
    ['with none', {}],
  ])('one that cannot open doors is blocked until one opens, %s', (_, layout) => {
    const game = start(layout);
    const { chasing, state } = pursue(game, [0, 0, -6], { opensDoors: false });
    expect(state).toBe('blocked');
    game.doors[1].open();
    game.step(600);
    expect(chasing.state).toBe('arrived');
    expect(game.doors[0].shut).toBe(true);
  });

  test('minds the new doors after the same pack is loaded again', () => {
    const game = start({});
    expect(findPath(game, [0, 0, -6], [0, 0, 0])).toBeDefined();
    game.load(game.pack);
    for (const door of game.doors) door.locked = true;
    expect(findPath(game, [0, 0, -6], [0, 0, 0])).toBeUndefined();
  });

  test('walks round the leaf that it has just swung into its own way', () => {
    const game = start();
    game.player.teleport([-1.5, 0, -2.5]);
    const { state, gap } = pursue(game, [0, 0, -6], { within: 0.3 });
    expect([state, gap < 0.5]).toEqual(['arrived', true]);
  });
});

describe('a chase that is given another target', () => {
  test.each([
    ['a new one', (chasing, position) => Object.assign(chasing, { target: { position } })],
    ['the old one, moved', (chasing, position) => Object.assign(chasing.target, { position })],
  ])('%s: has not arrived until it is there, so a patrol skips nothing', (_, send) => {
    const game = playOn(packOf(ground()));
    const guard = game.addCharacter();
    const chasing = chase(game, guard, { position: [0, 0, 0] }, { speed: 3 });
    const posts = [
      [5, 0, 0],
      [5, 0, 5],
      [5, 0, 6.2],
      [0, 0, 0],
    ];
    const misses = [];
    for (let step = 0; step < 1200 && misses.length <= posts.length; step++) {
      game.step();
      if (chasing.state !== 'arrived') continue;
      misses.push(lengthOf([guard.position, chasing.target.position]));
      send(chasing, posts[misses.length - 1] ?? [9, 0, 9]);
      expect(chasing.state).toBe('searching');
    }
    expect(misses.map((miss) => miss <= chasing.within + 0.01)).toEqual(Array(5).fill(true));
  });

  test('is no longer blocked', () => {
    const game = playOn(packOf([...floor(-2, -2, 2, 2), ...floor(6, -2, 9, 2)]));
    const { chasing, state } = pursue(game, [7, 0, 0]);
    chasing.target = { position: [8.5, 0, 1.5] };
    expect([state, chasing.state]).toEqual(['blocked', 'searching']);
    game.step(90);
    expect(chasing.state).toBe('arrived');
  });
});
