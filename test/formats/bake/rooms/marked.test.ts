import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { polygonPlane } from '../../../../cull/graph.ts';
import { bakeLevel } from '../../../../formats/baker.ts';
import { diskFiles } from '../../../../formats/cli/sources.ts';
import { pointsOf } from '../../../../formats/geometry/vector.ts';
import { judgeCulling } from '../../../support/culling.ts';
import { maze } from '../../../support/maze.ts';
import { hasShared, shared } from '../../../support/shared.ts';
import { bakeQuickly, blankScene, doorway, layOut, marked, twoRooms } from './scenes.ts';

describe('marked portals', () => {
  it.each([0, 0.2, -0.1])('join the rooms on their two sides, with boxes inset by %d m', (inset) => {
    const { portals, warnings } = layOut(marked(twoRooms(), { inset }));
    expect(warnings).toEqual([]);
    const [{ rooms, corners, oriented }] = portals;
    expect([portals.length, oriented]).toEqual([1, true]);
    expect(rooms).toEqual(polygonPlane(corners).normal[0] > 0 ? [1, 0] : [0, 1]);
  });

  it('grow the boxes that stop short of them, and only toward them', () => {
    const { rooms } = layOut(marked(twoRooms(), { inset: 0.25 }));
    expect(rooms).toMatchObject([
      { min: [0.25, 0.25, 0.25], max: [6, 2.75, 5.75] },
      { min: [6, 0.25, 0.25], max: [11.75, 2.75, 5.75] },
    ]);
  });

  it('pass over a room that holds both of their own', () => {
    const scene = marked(twoRooms(), { inset: 0.15 });
    scene.rooms.push({ name: 'garden', min: [-9, -1, -9], max: [20, 9, 20] });
    const { portals, warnings } = layOut(scene);
    expect(portals.map(({ rooms }) => rooms.toSorted())).toEqual([[0, 1]]);
    expect(warnings).toEqual([expect.stringContaining('no portal reaches room "garden"')]);
  });

  it.each([
    ['west', [0, 1]],
    ['east', [1, 0]],
  ])('find the other room when %s is named, and keep that one first', (name, expected) => {
    const scene = marked(twoRooms());
    scene.portals[0].roomA = name;
    expect(layOut(scene).portals.map(({ rooms }) => rooms)).toEqual([expected]);
  });

  it('are refused when they name a room that does not exist', () => {
    const scene = marked(twoRooms());
    scene.portals[0].roomB = 'eats';
    expect(() => layOut(scene)).toThrow(
      /level\.glb: portal "arch" names the room "eats".*Did you mean "east"/,
    );
  });

  it('are named in a warning when they have one room, none or three', () => {
    const scene = marked(twoRooms());
    scene.rooms[1].max[2] = 2.5;
    scene.rooms.push({ name: 'pantry', min: [6, 0, 2.5], max: [12, 3, 6] });
    scene.portals.push({ name: 'porch', corners: doorway(0) }, { name: 'stray', corners: doorway(40) });
    const { portals, warnings } = layOut(scene);
    expect(portals.map(({ rooms }) => rooms.toSorted()).sort()).toEqual([
      [0, 1],
      [0, 2],
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/"arch".*touches 3 rooms/),
      expect.stringMatching(/"porch" at \(0, 1.1, 2.5\) has a room on one side only \("west"\)/),
      expect.stringMatching(/"stray".*touches no room/),
    ]);
  });
});

describe('the rooms that list a triangle', () => {
  const row = blankScene();
  row.rooms = [0, 4, 8].map((x) => ({ name: `at${x}`, min: [x, 0, 0], max: [x + 4, 3, 4] }));
  const { roomsOf } = layOut(row);
  /** It faces +x. */
  const wallAt = (x) => pointsOf([x, 1, 1, x, 2, 1, x, 1, 2]);

  it('include the middle room of three that a floor spans', () => {
    expect(roomsOf(pointsOf([0, 0, 0, 0, 0, 4, 12, 0, 2]), false)).toEqual([0, 1, 2]);
  });

  it('are the one that a wall faces, and both when it is double-sided', () => {
    expect(roomsOf(wallAt(4.15), false)).toEqual([1]);
    expect(roomsOf(wallAt(4.15), true)).toEqual([0, 1]);
  });

  it('are none for a triangle that is far from every room, even in part', () => {
    expect(roomsOf(wallAt(30), false)).toEqual([]);
    expect(roomsOf(pointsOf([1, 0, 1, 1, 0, 2, 40, 0, 30]), false)).toEqual([]);
  });

  it('leave out the room around a nested one, except for what faces out', () => {
    const scene = blankScene();
    scene.rooms = [row.rooms[1], { name: 'garden', min: [-9, 0, -9], max: [20, 9, 20] }];
    const nested = layOut(scene);
    expect(nested.roomsOf(wallAt(4.1), false)).toEqual([0]);
    expect(nested.roomsOf(wallAt(8), false)).toEqual([0, 1]);
    expect(nested.roomsOf(wallAt(12), false)).toEqual([1]);
  });
});

describe('a marked level', () => {
  it.each([
    { name: 'on the centre lines of its walls', inset: 0 },
    { name: 'inside its walls', inset: 0.35 },
    { name: 'overlapping, and turned', inset: -0.2, turn: 30 },
    { name: 'round double-sided walls', inset: 0.15, doubleSided: true },
  ])('has no hole and no catch-all with boxes $name', async (options) => {
    const { pack, summary } = await bakeQuickly(maze({ rooms: 9, triangles: 200, loops: 0.5, ...options }));
    const { holes, mean } = judgeCulling(pack.level, { poses: 60, step: 16 });
    expect([holes, summary.catchAll, summary.warnings]).toEqual([[], [], []]);
    expect(mean).toBeLessThan(0.3);
  });

  it('has holes when a portal is missing, which shows that the oracle can fail', async () => {
    const scene = maze({ rooms: 4 });
    scene.portals.pop();
    expect(judgeCulling((await bakeQuickly(scene)).pack.level, { poses: 60, step: 16 }).holes).not.toEqual(
      [],
    );
  });

  it('has no hole when made in Blender of single planes', async () => {
    const { pack } = await bakeLevel(
      resolve(import.meta.dirname, '../../../fixtures/house.glb'),
      diskFiles(),
    );
    expect(judgeCulling(pack.level, { poses: 100, step: 16 })).toMatchObject({ holes: [], poses: 100 });
  });
});

describe.skipIf(!hasShared)('the Panda3D building', () => {
  it('has no hole, and its mean frame draws under 40% of it', async () => {
    const { pack } = await bakeLevel(shared('data/panda3d-portals/level.glb'), diskFiles());
    const { holes, mean } = judgeCulling(pack.level, { poses: 200, step: 16 });
    expect(holes).toEqual([]);
    expect(mean).toBeLessThan(0.4);
  });
});
