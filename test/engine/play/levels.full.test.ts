import { describe, expect, test } from 'vitest';
import { quakeEntities } from '../../../engine/kit/index.ts';
import { footingOf } from '../../../engine/play/character.ts';
import { hold, playOn, record } from '../../support/play.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { solidsOf, startsIn, walkTo, wander } from '../../support/walks.ts';

function expectSound(game, classes) {
  const starts = startsIn(game, classes);
  const { faults, visited } = wander(game, { steps: 100_000, seed: 2, starts });
  console.log(`${starts.length} starts, ${visited} m³ visited`);
  expect(faults).toEqual([]);
  expect(visited).toBeGreaterThan(1000);
}

test('100,000 random steps never leave the sample game or stick in it', async () => {
  const game = playOn(await solidsOf('games/manor/manor.map'));
  for (const door of game.doors) door.locked = false;
  expectSound(game, /./);
});

describe.skipIf(!hasShared).each(['e0m1', 'e1m5', 'e2m2'])('%s', (name) => {
  const load = async (settings) =>
    playOn(await solidsOf(shared(`data/librequake/maps/${name}.map`)), quakeEntities(settings));

  test('100,000 random steps never leave it or stick in it', async () => {
    expectSound(await load(), /^(item|weapon|info_player)/);
  });

  test('every door opens for a player who visits each trigger, button, item and monster', async () => {
    const game = await load();
    const events = record(game, 'door');
    const doors = game.doors.filter(
      ({ thing }) => thing.visible && /^func_(door|plat)/.test(thing.entity.class),
    );
    const stops = game.pack.entities.filter((entity) =>
      /^(trigger|func|item|weapon|monster)_/.test(entity.class),
    );
    game.player.collides = false;
    for (const entity of [...stops, ...stops]) {
      const yaw = Number(entity.properties.angle ?? 0) - 90;
      game.player.teleport(entity.position.with(1, (entity.bounds?.max[1] ?? entity.position[1]) - 0.2), yaw);
      // A trigger with health has to be shot, so the eye goes to it, and not the feet.
      if (!entity.model && entity.properties.health) game.player.pose = [...entity.position, yaw, 0];
      game.use(game.things.find((thing) => thing.entity === entity));
      hold(game, 'KeyE', 1 / 3);
    }
    game.step(600);
    const moved = new Set(events.filter(([, what]) => what !== 'locked').map(([door]) => door));
    expect(doors.length).toBeGreaterThan(3);
    expect(doors.filter((door) => !moved.has(door)).map(({ thing }) => thing.entity.properties)).toEqual([]);
  });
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
      if (footingOf(game.player).climbed > 0.1) stairs++;
    });
    expect(walkTo(game, goal)).toBeLessThan(0.3);
    expect(game.player.position[1] - bottom).toBeGreaterThan(rise);
    expect(stairs).toBeGreaterThanOrEqual(leastStairs);
  });
});
