/** Rooms should match the building: detail is no room, and the stage's input ignores what does not bear on it. */
import { describe, expect, it } from 'vitest';
import { layOutRooms } from '../../../../formats/bake/rooms/index.ts';
import { judgeCulling } from '../../../support/culling.ts';
import { maze } from '../../../support/maze.ts';
import { seeded } from '../../../support/random.ts';
import {
  addDoor,
  bakeQuickly,
  blankScene,
  inputOf,
  layOut,
  marked,
  PLASTER,
  SHEET,
  surface,
  twoRooms,
} from './scenes.ts';

/** One watertight chamber with bumpy walls, drawn from both sides. */
function cave() {
  const [rings, spokes] = [11, 22];
  const random = seeded(3);
  const points = Array.from({ length: rings + 1 }, (_, ring) =>
    Array.from({ length: spokes }, (_, spoke) => {
      const [tilt, turn] = [(Math.PI * ring) / rings, (2 * Math.PI * spoke) / spokes];
      const reach = ring % rings === 0 ? 1 : 0.9 + 0.2 * random();
      const out = ring % rings === 0 ? 0 : 8 * reach * Math.sin(tilt);
      return [out * Math.cos(turn), 3 * reach * Math.cos(tilt), out * Math.sin(turn)];
    }),
  );
  const corners = points.slice(1).flatMap((row, ring) =>
    row.flatMap((_, spoke) => {
      const [above, next] = [points[ring], (spoke + 1) % spokes];
      return [above[spoke], row[spoke], row[next], above[spoke], row[next], above[next]];
    }),
  );
  const scene = blankScene();
  scene.surfaces = [
    {
      object: 'cave',
      material: SHEET,
      positions: Float32Array.from(corners.flat()),
      drawn: true,
      solid: true,
    },
  ];
  return scene;
}

describe('found rooms', () => {
  it('are one for a watertight cave, with no leak', () => {
    const { rooms, warnings } = layOut(cave());
    expect([rooms.length, warnings]).toEqual([1, []]);
  });

  it('are not made of pillars, trim and the recesses between them', () => {
    const scene = twoRooms();
    const trim = surface('trim', PLASTER, (mesh) => {
      for (const x of [1, 3, 4.5, 7.5, 9, 11]) {
        for (const z of [-0.1, 5.6]) mesh.box([x - 0.2, -0.1, z], [x + 0.2, 3.1, z + 0.5]);
      }
      for (const x of [3, 9]) mesh.box([x - 0.3, -0.1, 3.7], [x + 0.3, 3.1, 4.3]);
    });
    scene.surfaces.push(trim);
    expect(layOut(scene).rooms.filter(({ name }) => name.startsWith('room'))).toHaveLength(2);
  });

  it('end at the tops of the walls when there is no roof', () => {
    const scene = maze({ rooms: 9, markers: false, roof: false, doubleSided: true });
    scene.surfaces.push(surface('ground', 0, (mesh) => mesh.add([-5, -0.01, -5], [23, -0.01, 23], 1, 1)));
    const { rooms, roomAt } = layOut(scene);
    expect(rooms[roomAt([3, 1.5, 3])].max[1]).toBeLessThan(3.01);
    expect(rooms[roomAt([3, 4, 3])].min[1]).toBeGreaterThan(2.9);
  });

  it('are one in a draft', () => {
    expect(layOutRooms(inputOf(twoRooms(), { draft: true })).rooms).toHaveLength(1);
  });
});

it('the input of the stage stays the same when a lamp or an entity moves within the level', () => {
  const inputAt = (x) => {
    const scene = addDoor(twoRooms(), [0, 0, 0], [0.5, 1, 0.5]);
    Object.assign(scene.entities[0], { door: false, position: [x, 0, 1] });
    scene.lights.push({ name: 'lamp', type: 'point', position: [x, 2, 2] });
    return inputOf(scene);
  };
  expect(inputAt(2)).toEqual(inputAt(9));
});

it('a pillar that pokes out of the marked boxes is not in the catch-all, and leaves no hole', async () => {
  const scene = marked(twoRooms());
  scene.surfaces.push(surface('pillar', PLASTER, (mesh) => mesh.box([-0.8, 0, -0.8], [0.8, 3, 0.8])));
  const { pack, summary } = await bakeQuickly(scene);
  expect([summary.catchAll, judgeCulling(pack.level, { poses: 30, step: 16 }).holes]).toEqual([[], []]);
});
