import { expect, test } from 'vitest';
import { chase, findPath } from '../../../engine/kit/index.ts';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { playOn } from '../../support/play.ts';
import { seeded } from '../../support/random.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { startsIn } from '../../support/walks.ts';

/** Chases between random pairs of places. Returns how many had a path, and those that then did not arrive. */
async function chaseAround(path, classes) {
  const { pack } = await bakeLevel(path, diskFiles());
  const game = playOn(pack);
  const random = seeded(4);
  const places = startsIn(game, classes).filter(
    (place) => place[1] - game.raycast(place, [0, -1, 0], 9)?.point[1] < 0.1,
  );
  const failures = [];
  let found = 0;
  for (let trial = 0; trial < 40; trial++) {
    const [from, to] = [0, 1].map(() => places[Math.floor(random() * places.length)]);
    for (const door of game.doors) Object.assign(door, { locked: false, openness: 0 });
    if (!findPath(game, from, to)) continue;
    found++;
    const character = game.addCharacter({ position: from });
    const chasing = chase(game, character, { position: to }, { speed: 3 });
    for (let step = 0; step < 9000 && chasing.state !== 'arrived'; step++) game.step();
    const miss = Math.hypot(...character.position.map((part, axis) => part - to[axis]));
    if (chasing.state !== 'arrived' || miss > 1.7)
      failures.push({ from, to, at: character.position, state: chasing.state });
    game.characters.pop();
  }
  console.log(`${game.level.rooms.length} rooms; ${found} of 40 pairs have a path`);
  return { found, failures };
}

test('wherever there is a path in the sample game, a chaser arrives', async () => {
  const { found, failures } = await chaseAround('games/manor/manor.map', /./);
  expect(failures).toEqual([]);
  expect(found).toBeGreaterThan(15);
});

test.skipIf(!hasShared)('so it does among the rooms found in a Quake map', async () => {
  const { found, failures } = await chaseAround(
    shared('data/librequake/maps/e0m1.map'),
    /^(monster|item|weapon)/,
  );
  expect(failures).toEqual([]);
  expect(found).toBeGreaterThan(5);
});
