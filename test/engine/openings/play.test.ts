/** Walking, rays, sound, paths and saves through warps, with no page. */
import { beforeAll, expect, test } from 'vitest';
import {
  canSee,
  chase,
  findPath,
  findSoundPath,
  findWarp,
  rememberPlace,
  restorePlace,
  thirdPerson,
} from '../../../engine/index.ts';
import { playWarps } from '../../../engine/openings/crossing.ts';
import { distance } from '../../../formats/geometry/in-place.ts';
import { hold, playOn, record } from '../../support/play.ts';
import { seeded } from '../../support/random.ts';
import { builder, PANE, placeAt, sides, twoWings, wing } from './levels.ts';

/** The baker moves the warps of `backed` 1 cm off their walls, so the way through is 2 cm shorter. */
const FAR = placeAt([40, 5, 10], 37);
const packs = {};

beforeAll(async () => {
  packs.whole = await twoWings();
  packs.warped = await twoWings(FAR);
  packs.backed = await twoWings(FAR, (level) => {
    for (const place of [{}, FAR]) level.add(sides([-2, -1, -0.5], [2, 3, 0]), 9, place);
  });
  packs.doored = await twoWings(FAR, (level) =>
    level.add([sides([-1, 0, -0.05], [1, 2.5, 0.05]).flat()], 5, {}, 'gate-door'),
  );
  packs.three = await twoWings(FAR, (level) => {
    level.add(wing(), 4, placeAt([-40, 0, 0], 90));
    level.pane('third-warp', placeAt([-40, 0, 0], 90), 'near');
    for (const [name, x, to] of [
      ['small', -2, 'tiny'],
      ['tiny', 2, 'small'],
    ])
      level.pane(
        `${name}-warp`,
        placeAt([x, 2, 7.9], 180),
        to,
        PANE.map((part) => part / 4),
      );
  });
});

function open(name, ...plugins) {
  let carryCamera = (_) => {};
  const game = playOn(
    packs[name],
    (own) => {
      carryCamera = playWarps(own, own, own.emit);
    },
    ...plugins,
  );
  game.on('drawn', () => carryCamera(game.camera.pose));
  return game;
}

const beyond = (game, point) => findWarp(game, 'near').carry(point);
const closeTo = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));

test.each(['warped', 'backed'])('the player runs through a warp as through a doorway: %s', (name) => {
  const [plain, game] = [open('whole'), open(name)];
  const crossings = record(game, 'warp');
  for (const each of [plain, game]) {
    each.player.teleport([0.3, 0, 1.5], 10);
    hold(each, 'KeyW ShiftLeft', 0.8);
  }
  expect(crossings).toEqual([[game.player, findWarp(game, 'near')]]);
  expect(game.player.position).toEqual(closeTo(beyond(game, plain.player.position), 1));
  expect(Math.hypot(...game.player.velocity)).toBeCloseTo(Math.hypot(...plain.player.velocity));
  expect((game.player.yaw + 360) % 360).toBeCloseTo(10 + 37 + 180);
});

test('a camera that follows from behind goes through after the player', () => {
  const [plain, game] = ['whole', 'warped'].map((name) =>
    open(name, thirdPerson({ distance: 1.5, height: 0.2 })),
  );
  for (const each of [plain, game]) {
    each.player.teleport([0, 0, 1]);
    each.input.feed('KeyW', 1);
  }
  for (let frame = 0; frame < 150; frame++) {
    for (const each of [plain, game]) each.tick(frame * 11);
    const wanted = plain.camera.pose.slice(0, 3);
    expect(game.camera.pose.slice(0, 3)).toEqual(closeTo(wanted[2] < 0 ? beyond(game, wanted) : wanted, 1));
  }
  expect(plain.camera.pose[2]).toBeLessThan(-1);
});

test('100,000 seeded steps near and through warps never stick or leave the level', () => {
  const random = seeded(7);
  let crossings = 0;
  for (const name of ['warped', 'backed']) {
    const game = open(name);
    const { player } = game;
    const [near, far] = ['near', 'far'].map((warp) => findWarp(game, warp));
    /** In the space of the wing that the player is in. */
    const local = () => {
      if (player.position[0] < 20) return [...player.position];
      const [x, y, z] = far.carry([...player.position]);
      return [-x, y, -z];
    };
    game.on('warp', () => crossings++);
    player.controlled = false;
    game.step();
    for (let round = 0; round < 1250; round++) {
      const turn = player.position[0] < 20 ? 0 : near.turn + 180;
      const walk = (degrees, speed) => {
        const angle = ((degrees + turn) * Math.PI) / 180;
        player.walk = [-Math.sin(angle) * speed, 0, -Math.cos(angle) * speed];
      };
      const [x, , z] = local();
      // Every tenth round goes straight across the passage, toward its middle, which must be possible.
      const proving = round % 10 === 9 && z < 1.5;
      if (proving) walk(x > 0 ? 90 : -90, 1);
      else if (z > 1.5) walk((Math.atan2(x, z) * 180) / Math.PI, 6);
      else walk((random() - 0.5) * 220, random() ** 2 * 12);
      if (player.grounded && !proving && random() < 0.2) player.velocity[1] = 6;
      const start = [...player.position];
      for (let step = 0; step < 40; step++) {
        game.step();
        const [x, y, z] = local();
        const inside =
          Math.abs(x) < (z < 2 ? 0.71 + Math.max(0, z - 1.7) : 2.71) &&
          y > -0.01 &&
          y < 1.31 &&
          z > -0.014 &&
          z < 7.71;
        if (!inside) throw new Error(`Left ${name} at ${[x, y, z]}.`);
      }
      if (proving) expect(distance(start, player.position)).toBeGreaterThan(0.05);
    }
  }
  expect(crossings).toBeGreaterThan(500);
});

test('a save made while crossing loads, and keeps where each warp leads', () => {
  const game = open('three');
  findWarp(game, 'near').to = 'third';
  game.player.teleport([0, 0, 0.1]);
  game.input.feed('KeyW', 0.1);
  const loaded = open('three');
  for (let step = 0; step < 40; step++) {
    game.step();
    expect(restorePlace(loaded, JSON.parse(JSON.stringify(rememberPlace(game))))).toBe(true);
    loaded.step(3);
    expect(loaded.player.position).toEqual(closeTo(game.player.position, 1));
  }
  expect([game.player.position[0] < -39, findWarp(loaded, 'near').to]).toEqual([true, 'third']);
});

test('a warp that is pointed nowhere is a wall, and one that does not fit is refused', () => {
  const game = open('three');
  const near = findWarp(game, 'near');
  expect(() => Object.assign(near, { to: 'small' })).toThrow(/"near" does not fit "small"/);
  expect(() => Object.assign(near, { to: 'thrid' })).toThrow(/Did you mean "third"/);
  expect(near.to).toBe('far');
  near.to = null;
  game.player.teleport([0, 0, 1]);
  hold(game, 'KeyW', 1);
  expect(game.player.position[2]).toBeCloseTo(0.3, 1);
});

test.each(['warped', 'backed'])('rays and sweeps go through: %s', (name) => {
  const [plain, game] = [open('whole'), open(name)];
  const way = [0.08, -0.06, -Math.sqrt(0.99)];
  for (const ask of [
    (each) => each.raycast([0, 1.5, 1], way),
    (each) => each.raycast([0, 1.5, 1], way, 20, 0.2),
    (each) => each.sweep([0, 1.5, 1], [0.2, 1.5, -20], { radius: 0.3, height: 1 }),
  ]) {
    const { distance, point } = ask(plain);
    expect(ask(game)).toMatchObject({
      distance: expect.closeTo(distance, 1),
      point: closeTo(beyond(game, point), 1),
    });
  }
  expect(game.raycast([0, 1.5, 1], [0, 0, -1], 0.9, 0.3)).toBeUndefined();
});

test('sound and sight come through a warp, from where the source seems to be', () => {
  const game = open('warped');
  const source = beyond(game, [0.2, 1, -3]);
  expect(findSoundPath(game, [0, 1, 1], source)).toMatchObject({
    length: expect.closeTo(4.005),
    from: closeTo([0.2, 1, -3]),
    doors: 0,
  });
  game.player.teleport([0, 0, 1]);
  expect([
    canSee(game, game.player, source),
    canSee(game, game.player, beyond(game, [2.8, 1, -2.3])),
    canSee(game, game.player, [0, 1, -3]),
  ]).toEqual([true, false, false]);
});

test('a door closes a warp from both ends, and opens from the far one', () => {
  const game = open('doored');
  const [door] = game.doors;
  expect(findSoundPath(game, [0, 1, 1], beyond(game, [0, 1, -3])).doors).toBe(1);
  game.player.teleport(beyond(game, [0.3, 0, -1]), 37);
  hold(game, 'KeyW', 1);
  expect([game.player.position[0] > 20, game.player.target]).toEqual([true, door.thing]);
  door.openness = 1;
  hold(game, 'KeyW', 1);
  expect(game.player.position[0]).toBeLessThan(20);
});

test('a path leads through a warp, and a chaser follows it', () => {
  const game = open('backed');
  const goal = beyond(game, [-2, 0, -5]);
  const path = findPath(game, [2, 0, 6], goal);
  const jump = path.findIndex(([x]) => x > 20);
  expect(path[jump]).toEqual(closeTo(beyond(game, [...path[jump - 1]])));
  expect(path[jump - 1][2]).toBeCloseTo(0.01);
  const walker = game.addCharacter({ position: [2, 0, 6] });
  const legs = chase(game, walker, { position: goal });
  game.step(60 * 9);
  expect([legs.state, distance(walker.position, goal) < 1]).toEqual(['arrived', true]);
  findWarp(game, 'near').to = null;
  expect(findPath(game, [2, 0, 6], goal)).toBeUndefined();
});

test('a hole in the floor that leads to the ceiling is fallen through for ever', async () => {
  const level = builder();
  level.add(sides([-1, 0, -1], [1, 6, 1], -1, ['-y', '+y']), 1);
  const [floor, ceiling] = sides([-1, 0, -1], [1, 6, 1], -1).slice(2, 4);
  level.pane('down-warp', {}, 'up', floor);
  level.pane('up-warp', {}, 'down', ceiling);
  packs.shaft = await level.bake();
  const game = open('shaft');
  game.step();
  Object.assign(game.player, { flying: false }).teleport([0, 3, 0]);
  const crossings = record(game, 'warp');
  game.step(300);
  expect([
    crossings.length > 20,
    game.player.velocity[1],
    Math.abs(game.player.position[1] - 2.15) <= 3,
  ]).toEqual([true, -50, true]);
});
