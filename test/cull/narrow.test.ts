import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  createRoomGraph,
  createVisibleRooms,
  cullAdjacent,
  findSightlines,
  locateRooms,
} from '../../cull/index.ts';
import { narrowRooms } from '../../cull/narrow.ts';
import { seeded } from '../support/random.ts';
import { generateLevel, randomPose, viewFrom } from './levels.ts';
import { pixelOf, trulySeen } from './reference.ts';

/** A maze with loops and some shut doors, and a function that culls it for a pose as a headset does. */
function maze(seed) {
  const random = seeded(seed);
  const level = generateLevel(seed, [5, 2, 5], { loops: 0.5 });
  const graph = createRoomGraph(level.rooms, level.portals);
  graph.sightlines = findSightlines(graph);
  graph.shut.set(level.portals.map(() => Number(random() < 0.1)));
  const [adjacent, seen] = [createVisibleRooms(graph), createVisibleRooms(graph)];
  const starts = new Int32Array(level.rooms.length);
  function cull(pose) {
    const view = viewFrom(pose);
    const count = locateRooms(graph, view.eye, starts);
    cullAdjacent(graph, starts, count, 'auto', adjacent);
    narrowRooms(graph, view, adjacent, count, seen);
    return { view, adjacent, seen };
  }
  return { level, graph, random, cull };
}

test('every opening that truly shows a room is within its rectangle, and most rooms are dropped', () => {
  const rooms = { adjacent: 0, kept: 0, seen: 0 };
  const lost = [];
  for (let seed = 1; seed <= 6; seed++) {
    const { level, graph, random, cull } = maze(seed);
    for (let i = 0; i < 100; i++) {
      const pose = randomPose(level, random, i % 2);
      const { view, adjacent, seen } = cull(pose);
      const truth = trulySeen(level, view, graph.shut);
      for (const [room, points] of truth) {
        const [left, bottom, right, top] = seen.rects.subarray(room * 4);
        const within = ([x, y]) => x > left - 0.01 && x < right + 0.01 && y > bottom - 0.01 && y < top + 0.01;
        const ahead = points.filter((point) => point.distanceTo(new Vector3(...view.eye)) > 1e-6);
        if (!seen.shown[room] || !ahead.every((point) => within(pixelOf(view, point))))
          lost.push({ seed, pose, room });
      }
      rooms.adjacent += adjacent.count;
      rooms.kept += seen.count;
      rooms.seen += truth.size;
    }
  }
  expect(lost).toEqual([]);
  expect(rooms.kept).toBeLessThan(rooms.adjacent / 3);
  expect(rooms.kept).toBeLessThan(rooms.seen * 1.5);
});

test('the room and portal visits are the same in every direction', () => {
  const { level, random, cull } = maze(7);
  for (let i = 0; i < 20; i++) {
    const eye = randomPose(level, random, i % 2).slice(0, 3);
    const visits = new Set();
    const counts = new Set();
    for (let yaw = 0; yaw < 360; yaw += 20) {
      const { seen } = cull([...eye, yaw, random() * 120 - 60]);
      visits.add(`${seen.roomVisits} ${seen.portalVisits}`);
      counts.add(seen.count);
    }
    expect(visits.size).toBe(1);
    if (i === 1) expect(counts.size).toBeGreaterThan(1);
  }
});
