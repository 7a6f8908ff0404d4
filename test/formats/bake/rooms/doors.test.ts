import { describe, expect, it } from 'vitest';
import { portalsOfDoors } from '../../../../formats/bake/rooms/doors.ts';
import { facesOf } from '../../../../formats/bake/rooms/input.ts';
import { judgeCulling } from '../../../support/culling.ts';
import { maze } from '../../../support/maze.ts';
import {
  addDoor,
  bakeQuickly,
  doorway,
  GLASS,
  inputOf,
  layOut,
  marked,
  PLASTER,
  surface,
  twoRooms,
} from './scenes.ts';

const shutBy = (scene) =>
  [...layOut(scene).doorPortals.entries()].filter(([, portals]) => portals.length > 0);
const withDoor = (z0, z1, top = 2.2, material = PLASTER, scene = marked(twoRooms())) =>
  addDoor(scene, [5.95, 0, z0], [6.05, top, z1], material);

describe('a door', () => {
  it('shuts the portal that it fills', () => {
    expect(shutBy(withDoor(2, 3))).toEqual([[0, [0]]]);
  });

  it('shuts a portal that was drawn larger than the doorway', () => {
    const scene = withDoor(2, 3);
    scene.portals[0].corners = doorway(6, [1.7, 3.3, 2.6]);
    expect(shutBy(scene)).toEqual([[0, [0]]]);
  });

  it('shuts it together with its other leaf', () => {
    expect(shutBy(withDoor(2.5, 3, 2.2, PLASTER, withDoor(2, 2.5)))).toEqual([
      [0, [0]],
      [1, [0]],
    ]);
  });

  it.each([
    ['is glass', () => withDoor(2, 3, 2.2, GLASS)],
    ['is half as high', () => withDoor(2, 3, 1.1)],
    ['leaves a slit between its leaves', () => withDoor(2.53, 3, 2.2, PLASTER, withDoor(2, 2.47))],
    ['stands clear of the wall', () => addDoor(marked(twoRooms()), [5.6, 0, 2], [5.7, 2.2, 3])],
  ])('shuts nothing when it %s', (_, build) => {
    expect(shutBy(build())).toEqual([]);
  });

  it('shuts nothing when it is one sheet that is drawn from one side', () => {
    const scene = withDoor(2, 3);
    scene.models[0].surfaces = [surface('sheet', PLASTER, (mesh) => mesh.add([6, 0, 2], [6, 2.2, 3], 0, 1))];
    expect(shutBy(scene)).toEqual([]);
  });

  it('draws both boxes up to it when it stands off its portal', () => {
    const scene = maze({ rooms: 2, doors: true });
    for (const corner of scene.portals[0].corners) corner[0] += 0.14;
    scene.rooms[1].min[0] += 0.14;
    const { rooms, doorPortals } = layOut(scene);
    expect(doorPortals).toEqual([[0]]);
    expect(rooms[1].min[0]).toBeCloseTo(6.04);
  });
});

describe('with no rooms marked', () => {
  it.each([0, 30])('every door of a maze turned by %d° comes to shut a portal', async (turn) => {
    const scene = maze({ rooms: 9, markers: false, doors: true, turn });
    const { level, entities } = (await bakeQuickly(scene)).pack;
    expect(entities.map(({ portals }) => portals.length)).toEqual(scene.entities.map(() => 1));
    const shut = entities.flatMap(({ portals }) => portals);
    expect(judgeCulling(level, { poses: 40, step: 0, nearPortals: 0, shut }).rooms).toBeLessThan(1.2);
  });

  it('a door shuts only the portal within it, and not one at the mouth of its doorway', () => {
    const scene = maze({ rooms: 2, doors: true });
    const { doors, runs } = inputOf(scene);
    const [within] = scene.portals;
    const mouth = { ...within, corners: within.corners.map(([x, y, z]) => [x + 0.14, y, z]) };
    const shut = (flush) => portalsOfDoors(doors, [within, mouth], facesOf(runs), 0.02, flush);
    expect([shut(false), shut(true)]).toEqual([[[0, 1]], [[0]]]);
  });

  it('a door that hangs against the wall shuts a portal', () => {
    expect(shutBy(addDoor(twoRooms(), [5.9, 0, 1.9], [6, 2.3, 3.1]))).toHaveLength(1);
  });
});
