import { expect, test } from 'vitest';
import { createRoomGraph, createVisibleRooms, cullAdjacent, findSightlines } from '../../cull/index.ts';
import { listAt } from '../../cull/lists.ts';
import { seeded } from '../support/random.ts';
import { doorway, generateLevel, shownRooms } from './levels.ts';

function sightedGraph({ rooms, portals }) {
  const graph = createRoomGraph(rooms, portals);
  graph.sightlines = findSightlines(graph);
  return graph;
}

test('a fixed depth equals a plain breadth-first search, on random graphs with shut doors', () => {
  const random = seeded(1);
  const below = (limit) => Math.floor(random() * limit);
  for (let round = 0; round < 300; round++) {
    const count = 2 + below(40);
    const rooms = Array.from({ length: count }, () => ({ min: [0, 0, 0], max: [1, 1, 1] }));
    const corners = doorway(0, 1, [0, 0, 0], [1, 1, 1]);
    const portals = Array.from({ length: below(count * 2) }, () => ({
      rooms: [below(count), below(count)],
      corners,
    }));
    const graph = createRoomGraph(rooms, portals);
    graph.shut.set(portals.map(() => Number(random() < 0.25)));
    const visible = createVisibleRooms(graph);
    const starts = [below(count), below(count)].slice(below(2));
    let reached = new Set(starts);
    for (let depth = 0; depth < 6; depth++) {
      cullAdjacent(graph, starts, starts.length, depth, visible);
      expect(shownRooms(visible)).toEqual([...reached].sort((a, b) => a - b));
      const touching = portals.filter(
        (portal, i) => !graph.shut[i] && portal.rooms.some((room) => reached.has(room)),
      );
      reached = new Set([...reached, ...touching.flatMap((portal) => portal.rooms)]);
    }
  }
});

test("in a maze of 128 rooms, 'auto' draws at most a quarter of them from any room", async ({ annotate }) => {
  const graph = sightedGraph(generateLevel(5, [16, 1, 8], { loops: 0.15, uneven: 0 }));
  const visible = createVisibleRooms(graph);
  const counts = graph.rooms.map((_, room) => {
    cullAdjacent(graph, [room], 1, 'auto', visible);
    return visible.count;
  });
  await annotate(`mean ${counts.reduce((a, b) => a + b) / 128}, most ${Math.max(...counts)}`);
  expect(Math.max(...counts)).toBeLessThanOrEqual(32);
});

test('the visits do not grow from 100 to 10,000 rooms', async ({ annotate }) => {
  // The same 100 rooms are the corner of the large maze, so that like is compared with like.
  const tile = generateLevel(9, [10, 1, 10], { loops: 0.15, uneven: 0 });
  const moved = (point, copy) => [
    point[0] + 50 * (copy % 10),
    point[1],
    point[2] + 50 * Math.floor(copy / 10),
  ];
  const visits = [1, 100].map((copies) => {
    const each = (make) => Array.from({ length: copies }, (_, copy) => make(copy)).flat();
    const rooms = each((copy) =>
      tile.rooms.map(({ min, max }) => ({ min: moved(min, copy), max: moved(max, copy) })),
    );
    const inside = each((copy) =>
      tile.portals.map((portal) => ({
        rooms: portal.rooms.map((room) => room + copy * 100),
        corners: portal.corners.map((corner) => moved(corner, copy)),
      })),
    );
    const between = each((copy) => [
      {
        rooms: [copy * 100 + 9, copy * 100 + 100],
        corners: doorway(0, 50, [0, 0, 2], [0, 2, 3]),
        copy,
        wanted: copy % 10 < 9,
      },
      {
        rooms: [copy * 100 + 90, copy * 100 + 1000],
        corners: doorway(2, 50, [2, 0, 0], [3, 2, 0]),
        copy,
        wanted: true,
      },
    ])
      .filter((link) => link.wanted && link.rooms[1] < rooms.length)
      .map(({ rooms: joined, corners, copy }) => ({
        rooms: joined,
        corners: corners.map((corner) => moved(corner, copy)),
      }));
    const graph = sightedGraph({ rooms, portals: [...inside, ...between] });
    const visible = createVisibleRooms(graph);
    cullAdjacent(graph, [55], 1, 'auto', visible);
    return [visible.roomVisits, visible.portalVisits];
  });
  await annotate(`room and portal visits: ${visits.join(' and ')}`);
  expect(visits[0][0]).toBeGreaterThan(3);
  expect(visits[1]).toEqual(visits[0]);
});

test('sightlines stop at a corner that no straight line can pass', () => {
  const room = (x, z) => ({ min: [x, 0, z], max: [x + 4, 3, z + 4] });
  const rooms = [room(0, 0), room(4, 0), room(8, 0), room(12, 0)];
  const doors = (offsets) =>
    offsets.map((z, i) => ({ rooms: [i, i + 1], corners: doorway(0, 4 * i + 4, [0, 0, z], [0, 2, z + 1]) }));
  const fromFirst = (offsets) => [...listAt(sightedGraph({ rooms, portals: doors(offsets) }).sightlines, 0)];
  expect(fromFirst([0, 1.5, 3])).toEqual([0, 1, 2, 3]);
  expect(fromFirst([0, 3, 0])).toEqual([0, 1, 2]);
});

test('in open country every room sees every other', () => {
  const size = 9;
  const rooms = Array.from({ length: size * size }, (_, i) => {
    const [x, z] = [(i % size) * 4, Math.floor(i / size) * 4];
    return { min: [x, 0, z], max: [x + 4, 3, z + 4] };
  });
  const portals = rooms.flatMap(({ min, max }, i) => [
    ...(max[0] < size * 4 ? [{ rooms: [i, i + 1], corners: doorway(0, max[0], min, max) }] : []),
    ...(max[2] < size * 4 ? [{ rooms: [i, i + size], corners: doorway(2, max[2], min, max) }] : []),
  ]);
  expect(sightedGraph({ rooms, portals }).sightlines.items).toHaveLength(size ** 4);
});
