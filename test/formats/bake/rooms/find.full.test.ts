import { expect, it } from 'vitest';
import { judgeCulling } from '../../../support/culling.ts';
import { maze } from '../../../support/maze.ts';
import { bakeQuickly, layOut, scaledBy } from './scenes.ts';

it.each([
  { turn: 0, most: 0.025 },
  { turn: 30, most: 0.05 },
])('draws at most $most of a maze of 128 rooms turned by $turn°, with no hole', async ({ turn, most }) => {
  const { pack, summary } = await bakeQuickly(maze({ rooms: 128, triangles: 200, markers: false, turn }));
  const { holes, mean } = judgeCulling(pack.level, { poses: 200, step: 16 });
  expect([holes, summary.warnings]).toEqual([[], []]);
  expect(mean).toBeLessThan(most);
  expect(pack.level.rooms.length).toBeLessThan(150);
});

it('keeps to a bounded number of rooms in a level of 60 km', () => {
  const { rooms, portals } = layOut(scaledBy(maze({ rooms: 4, markers: false }), 5000));
  expect(portals.length).toBeGreaterThan(0);
  expect(rooms.length).toBeLessThan(1500);
});
