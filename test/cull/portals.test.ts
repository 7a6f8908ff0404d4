import { Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  createRoomGraph,
  createVisibleRooms,
  cullPortals,
  locateRooms,
  roomsTouching,
} from '../../cull/index.ts';
import { seeded } from '../support/random.ts';
import { doorway, generateLevel, randomPose, shownRooms, viewFrom } from './levels.ts';
import { pixelOf, trulySeen } from './reference.ts';

const room = (x0, z0, x1, z1, more = {}) => ({ min: [x0, 0, z0], max: [x1, 3, z1], ...more });
const acrossZ = (rooms, z, x0, x1) => ({ rooms, corners: doorway(2, z, [x0, 0, 0], [x1, 2, 0]) });
const acrossX = (rooms, x, z0, z1) => ({ rooms, corners: doorway(0, x, [0, 0, z0], [0, 2, z1]) });
const row = (count) => ({
  rooms: Array.from({ length: count }, (_, i) => room(-2, -4 * i - 4, 2, -4 * i)),
  portals: Array.from({ length: count - 1 }, (_, i) => acrossZ([i, i + 1], -4 * i - 4, -0.6, 0.6)),
});

function cull({ rooms, portals }, view) {
  const graph = createRoomGraph(rooms, portals);
  const visible = createVisibleRooms(graph);
  cullPortals(graph, view, visible);
  return visible;
}

function locate(rooms, point, find = locateRooms) {
  const out = new Int32Array(rooms.length);
  return [...out.subarray(0, find(createRoomGraph(rooms, []), point, out))].sort();
}

test.each([0, 0.001, -0.001, 0.01, -0.01, 0.06, -0.06])(
  'an eye %f m off a portal loses nothing in a full turn',
  (off) => {
    const level = row(4);
    for (let yaw = 0; yaw < 360; yaw += 3) {
      const shown = shownRooms(cull(level, viewFrom([0.2, 1.5, -8 + off, yaw, 0])));
      for (const side of [1e-6, -1e-6]) {
        const seen = trulySeen(level, viewFrom([0.2, 1.5, -8 + off + side, yaw, 0]));
        expect(shown).toEqual(expect.arrayContaining([...seen.keys()]));
      }
    }
  },
);

test('a room seen through two doors gets a rectangle that covers both, in either order', () => {
  const rooms = [room(-4, 0, 4, 8), room(-4, -4, 4, 0)];
  const doors = [acrossZ([0, 1], 0, -3, -2), acrossZ([0, 1], 0, 2, 3)];
  const view = viewFrom([0, 1.5, 7, 0, 0]);
  for (const portals of [doors, doors.toReversed()]) {
    const { rects } = cull({ rooms, portals }, view);
    expect(rects[4]).toBeLessThanOrEqual(pixelOf(view, new Vector3(-3, 1, 0))[0]);
    expect(rects[6]).toBeGreaterThanOrEqual(pixelOf(view, new Vector3(3, 1, 0))[0]);
    expect(rects[6] - rects[4]).toBeLessThan(200);
  }
});

test('a ring of four rooms whose boxes overlap by 10 cm loses nothing, with bounded work', () => {
  const portals = [
    acrossX([0, 1], 4, 1, 3.9),
    acrossZ([1, 2], 4, 4.1, 7),
    acrossX([2, 3], 4, 4.1, 7),
    acrossZ([3, 0], 4, 1, 3.9),
  ];
  const exact = { rooms: [room(0, 0, 4, 4), room(4, 0, 8, 4), room(4, 4, 8, 8), room(0, 4, 4, 8)], portals };
  const rooms = exact.rooms.map(({ min, max }) => ({
    min: min.map((n) => n - 0.05),
    max: max.map((n) => n + 0.05),
  }));
  const random = seeded(7);
  for (let i = 0; i < 500; i++) {
    const view = viewFrom(randomPose(exact, random, i % 2));
    const visible = cull({ rooms, portals }, view);
    expect(shownRooms(visible)).toEqual(expect.arrayContaining([...trulySeen(exact, view).keys()]));
    expect(visible.portalVisits).toBeLessThanOrEqual(24);
  }
});

test('there is no limit on depth: a row of 5,000 aligned doorways is seen to its end', () => {
  expect(cull(row(5000), viewFrom([0, 1, -1, 0, 0])).count).toBe(5000);
});

test('portals behind the eye lead nowhere', () => {
  expect(shownRooms(cull(row(5), viewFrom([0, 1, -10, 180, 0])))).toEqual([0, 1, 2]);
});

test('an eye in no room falls back to the frustum, which uses what is drawn with a room', () => {
  const level = row(3);
  level.rooms[2].contents = { min: [-2, 0, -12], max: [40, 3, -8] };
  const visible = cull(level, viewFrom([30, 1.5, -1, 0, 0]));
  expect([visible.strategy, shownRooms(visible)]).toEqual(['frustum', [2]]);
});

test('off-centre projections lose nothing', () => {
  const level = generateLevel(3, [6, 1, 6]);
  const projection = new Matrix4().makePerspective(-0.01, 0.035, 0.012, -0.03, 0.02, 100);
  const random = seeded(3);
  for (let i = 0; i < 300; i++) {
    const view = viewFrom(randomPose(level, random, i % 2), projection);
    expect(shownRooms(cull(level, view))).toEqual(expect.arrayContaining([...trulySeen(level, view).keys()]));
  }
});

test('the margin for snapping grows as a portal nears', () => {
  const excess = (distance) => {
    const view = viewFrom([0.6, 1, -4 + distance, 0, 0]);
    return cull(row(2), view).rects[6] - 160;
  };
  expect(excess(3)).toBeLessThanOrEqual(3);
  expect(excess(0.06)).toBeGreaterThanOrEqual(8);
});

test('a nested box owns its inside, and shares its faces with the room around it', () => {
  const rooms = [{ min: [-9, -1, -9], max: [9, 9, 9] }, room(0, 0, 4, 4), room(1, 1, 2, 2)];
  expect(locate(rooms, [-3, 1, 0])).toEqual([0]);
  expect(locate(rooms, [3, 1, 3])).toEqual([1]);
  expect(locate(rooms, [1.5, 1, 1.5])).toEqual([2]);
  expect(locate(rooms, [3.98, 1, 3])).toEqual([0, 1]);
  expect(locate(rooms, [2.5, 1, 2.5, 3, 2, 3], roomsTouching)).toEqual([1]);
  expect(locate(rooms, [2.5, 1, 2.5, 5, 2, 3], roomsTouching)).toEqual([0, 1]);
  expect(locate([rooms[0], { ...rooms[1], nests: false }], [3, 1, 3])).toEqual([0, 1]);
});

test('planes trim a box', () => {
  const half = Math.SQRT1_2;
  const rooms = [
    room(0, 0, 4, 4, { planes: [[half, 0, -half, 0]] }),
    room(0, 0, 4, 4, { planes: [[-half, 0, half, 0]] }),
  ];
  expect([1, 2, 3].map((x) => locate(rooms, [x, 1, 2]))).toEqual([[0], [0, 1], [1]]);
});

test('a corridor with 200 doors, seen through many of them, loses nothing and costs a few tests for each', () => {
  const doors = (rooms, z) =>
    Array.from({ length: 100 }, (_, i) => acrossZ(rooms(i), z, i - 50 + 0.1, i - 50 + 0.9));
  const cells = Array.from({ length: 100 }, (_, i) => room(i - 50, -4, i - 49, -2));
  const level = {
    rooms: [room(-50, 0, 50, 60), room(-50, -2, 50, 0), ...cells],
    portals: [...doors(() => [0, 1], 0), ...doors((i) => [1, i + 2], -2)],
  };
  const view = viewFrom([0.3, 1.5, 30, 5, 0]);
  const visible = cull(level, view);
  const seen = [...trulySeen(level, view).keys()];
  expect(seen.length).toBeGreaterThan(40);
  expect(shownRooms(visible)).toEqual(expect.arrayContaining(seen));
  expect(visible.portalVisits).toBeLessThanOrEqual(400);
});
