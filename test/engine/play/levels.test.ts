import { expect, test } from 'vitest';
import { playOn } from '../../support/play.ts';
import { solidsOf, startsIn, wander } from '../../support/walks.ts';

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
