import { describe, expect, test } from 'vitest';
import { quakeEntities } from '../../../engine/kit/index.ts';
import { playOn } from '../../support/play.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { solidsOf, startsIn, walkTo, wander } from '../../support/walks.ts';

test('random movement never leaves the sample game or sticks in it', async () => {
  const game = playOn(await solidsOf('games/manor/manor.map'));
  const { faults, visited } = wander(game, { steps: 10_000, seed: 1, starts: startsIn(game, /./) });
  expect(faults).toEqual([]);
  expect(visited).toBeGreaterThan(150);
});

test('the judge of a random walk notices a player who passes through walls, or cannot move', async () => {
  const game = playOn(await solidsOf('games/demo/demo.map'));
  const starts = [[...game.player.position]];
  game.player.collides = false;
  expect(wander(game, { steps: 1000, seed: 1, starts }).faults.join()).toMatch(
    /in a wall.*passed through a wall/,
  );
  game.player.collides = true;
  game.on('step', () => {
    for (const character of game.characters) character.position = [...starts[0]];
  });
  expect(wander(game, { steps: 400, seed: 1, starts }).faults.join()).toContain('stuck');
});

describe.skipIf(!hasShared)("other people's levels", () => {
  test.each([
    // The level, the goal, the least rise in metres, and the least number of stairs. The others have ramps.
    ['panda3d-portals/level.glb', [-4.2, 8.02, -2], 8, 0],
    ['librequake/maps/e1m5.map', [90, -4, 34], 1.9, 4],
    ['librequake/maps/lqdm2.map', [19, 12.25, -5], 6, 5],
    ['librequake/maps/e2m2.map', [6, 7, 7.5], 6.5, 10],
    ['librequake/maps/e0m1.map', [32, -1, -64], 2, 0],
    ['recast-dungeon/dungeon.obj', [24.35, 15.09, -64.35], 5, 0],
  ])('the player walks up from the spawn of %s, without a jump', async (path, goal, rise, leastStairs) => {
    const game = playOn(await solidsOf(shared('data', path)), quakeEntities());
    game.step(120);
    const [, bottom] = game.player.position;
    let stairs = 0;
    game.on('step', () => {
      if (game.player.climbed > 0.1) stairs++;
    });
    expect(walkTo(game, goal)).toBeLessThan(0.3);
    expect(game.player.position[1] - bottom).toBeGreaterThan(rise);
    expect(stairs).toBeGreaterThanOrEqual(leastStairs);
  });
});
