import { beforeAll, expect, test } from 'vitest';
import { createVisibleRooms, cullAdjacent, cullPortals, locateRooms } from '../../../cull/index.ts';
import { listAt } from '../../../cull/lists.ts';
import { createSight, rayThrough, surfacesAlong } from '../../../formats/cli/check/sight.ts';
import { viewOf } from '../../../formats/cli/check/views.ts';
import { buildFloor } from '../../../games/dungeon/floor.ts';
import { seeded } from '../../support/random.ts';
import { doorwayPoses, expectAllEntered, expectAllLinked } from './floors.ts';
import { dungeonTiles } from './tiles.ts';

let tiles;

beforeAll(async () => {
  tiles = await dungeonTiles();
});

test('a seed always gives the same floor, and another seed another', () => {
  const [first, again, other] = [5, 5, 6].map((seed) => buildFloor(tiles, seed, 2).pack);
  expect([again.level.rooms, again.entities]).toEqual([first.level.rooms, first.entities]);
  expect(other.level.rooms).not.toEqual(first.level.rooms);
});

test('every room of 200 tiles can be reached', () => {
  const floors = [1, 2, 3].map((seed) => buildFloor(tiles, seed, 1, 200));
  floors.forEach(expectAllLinked);
  expectAllEntered(floors[0]);
});

// The long tests judge the same by the renderer's pixels.
test("in 200 tiles, portal and 'auto' culling keep every room that a ray meets", () => {
  const floor = buildFloor(tiles, 4, 1, 200);
  const { level } = floor.pack;
  const sight = createSight(level);
  const visible = createVisibleRooms(sight.graph);
  const starts = new Int32Array(200);
  const random = seeded(1);
  const adjacent = (depth) => (pose) =>
    cullAdjacent(sight.graph, starts, locateRooms(sight.graph, pose, starts), depth, visible);
  const culls = {
    portal: (pose) => cullPortals(sight.graph, viewOf(pose), visible),
    auto: adjacent('auto'),
    one: adjacent(1),
  };
  const losses = { portal: 0, auto: 0, one: 0 };
  for (const pose of doorwayPoses(floor, 100, random)) {
    const rays = Array.from({ length: 160 }, (_, x) =>
      rayThrough(pose, x * 2, 120 + pose[4] * 3.6 + random() * 8),
    );
    const hits = rays.flatMap((ray) => surfacesAlong(sight, pose, ray));
    for (const [name, cull] of Object.entries(culls)) {
      cull(pose);
      const buckets = [...visible.rooms.subarray(0, visible.count), level.rooms.length];
      const drawn = new Set(buckets.flatMap((room) => [...listAt(level.buckets, room)]));
      losses[name] += Number(hits.some(({ cluster }) => !drawn.has(cluster)));
    }
  }
  expect([losses.portal, losses.auto]).toEqual([0, 0]);
  // A fixed depth does lose rooms here, so the rays can tell.
  expect(losses.one).toBeGreaterThan(5);
});
