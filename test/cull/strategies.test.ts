import { beforeAll, describe, expect, test } from 'vitest';
import {
  createRoomGraph,
  createVisibleRooms,
  cullAdjacent,
  cullFrustum,
  cullPortals,
  findSightlines,
  locateRooms,
} from '../../cull/index.ts';
import { seeded } from '../support/random.ts';
import { generateLevel, randomPose, viewFrom } from './levels.ts';
import { pixelOf, trulySeen } from './reference.ts';

describe('over 10,000 seeded poses, half of them within 0.3 m of a portal', () => {
  const lost = { portal: 0, rectangle: 0, auto: 0, frustum: 0 };
  const totals = { poses: 0, seen: 0, drawn: 0 };

  beforeAll(() => {
    const shapes = [
      [5, 1, 5],
      [16, 1, 16],
      [6, 3, 6],
      [12, 1, 1],
      [8, 2, 8],
    ];
    shapes.forEach((counts, seed) => {
      const level = generateLevel(seed, counts, { loops: seed === 4 ? 0.9 : 0.25 });
      const graph = createRoomGraph(level.rooms, level.portals);
      graph.sightlines = findSightlines(graph);
      const [portal, auto, frustum] = [0, 1, 2].map(() => createVisibleRooms(graph));
      const starts = new Int32Array(level.rooms.length);
      const random = seeded(100 + seed);
      for (let pose = 0; pose < 2000; pose++) {
        if (pose % 100 === 0) graph.shut.set(graph.shut.map(() => Number(pose >= 1500 && random() < 0.3)));
        const view = viewFrom(randomPose(level, random, pose % 2));
        cullPortals(graph, view, portal);
        cullFrustum(graph, view, frustum);
        cullAdjacent(graph, starts, locateRooms(graph, view.eye, starts), 'auto', auto);
        const seen = trulySeen(level, view, graph.shut);
        for (const [room, points] of seen) {
          lost.portal += 1 - portal.shown[room];
          lost.auto += 1 - auto.shown[room];
          lost.frustum += 1 - frustum.shown[room];
          const [left, bottom, right, top] = portal.rects.subarray(room * 4).slice(0, 4);
          const outside = ([x, y]) =>
            x < left - 0.01 || x > right + 0.01 || y < bottom - 0.01 || y > top + 0.01;
          lost.rectangle += Number(points.some((point) => outside(pixelOf(view, point))));
        }
        totals.poses++;
        totals.seen += seen.size;
        totals.drawn += portal.count;
      }
    });
  });

  test('no strategy loses a room, and each rectangle holds all that is seen of its room', () => {
    expect(totals.poses).toBe(10_000);
    expect(totals.seen).toBeGreaterThan(20_000);
    expect(lost).toEqual({ portal: 0, rectangle: 0, auto: 0, frustum: 0 });
  });

  test('portal culling draws at most 1.3 times the rooms truly seen', async ({ annotate }) => {
    await annotate(`${totals.drawn} drawn for ${totals.seen} seen`);
    expect(totals.drawn / totals.seen).toBeLessThanOrEqual(1.3);
  });
});
