import { describe, expect, it } from 'vitest';
import { triangleAt } from '../../../../formats/geometry/vector.ts';
import { judgeCulling } from '../../../support/culling.ts';
import { maze, rectangles } from '../../../support/maze.ts';
import { seeded } from '../../../support/random.ts';
import {
  bakeQuickly,
  blankScene,
  doorway,
  GLASS,
  layOut,
  PLASTER,
  SHEET,
  scaledBy,
  surface,
  twoRooms,
  wallWithGap,
} from './scenes.ts';

const judge = async (scene, options = {}) =>
  judgeCulling((await bakeQuickly(scene)).pack.level, { poses: 60, step: 16, ...options });
const [WEST, EAST] = [
  [3, 1.5, 3],
  [9, 1.5, 3],
];

/** Whether one can get from the west room to the east one through portals. */
function joined({ portals, roomAt }) {
  const reached = new Set([roomAt(WEST)]);
  for (const room of reached) {
    for (const { rooms } of portals) if (rooms.includes(room)) reached.add(rooms[0]).add(rooms[1]);
  }
  return reached.has(roomAt(EAST));
}

describe('finding rooms', () => {
  it('makes two rooms of two, with a portal that fits the doorway, and needs no spawn', () => {
    const { rooms, portals, found, warnings } = layOut(twoRooms());
    expect([rooms.length, portals.length, found, warnings]).toEqual([2, 1, true, []]);
    const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
    for (const corner of doorway())
      expect(Math.min(...portals[0].corners.map((own) => distance(own, corner)))).toBeLessThan(0.02);
  });

  it.each([0, 30])('finds about one room for each of a maze turned by %d°', (turn) => {
    const { rooms, warnings } = layOut(maze({ rooms: 9, triangles: 200, markers: false, turn }));
    expect([Math.abs(rooms.length - 9) <= 2, warnings]).toEqual([true, []]);
  });

  it('culls a level of double-sided walls as well as one of single-sided', async () => {
    const [single, double] = await Promise.all(
      [false, true].map((doubleSided) => judge(maze({ rooms: 9, markers: false, turn: 17, doubleSided }))),
    );
    expect(double.holes).toEqual([]);
    expect(double.mean).toBeLessThan(1.3 * single.mean);
  });

  it('sees through glass and what is not drawn, but not through plaster', () => {
    const filled = (material, drawn = true) => {
      const scene = twoRooms();
      scene.surfaces.push({
        ...surface('pane', material, (mesh) => mesh.box([5.99, 0, 2], [6.01, 2.2, 3])),
        drawn,
      });
      return joined(layOut(scene));
    };
    expect([filled(GLASS), filled(PLASTER, false), filled(PLASTER)]).toEqual([true, true, false]);
  });

  it('counts a slit as open down to the smallest gap', () => {
    const slit = (smallestGap) => joined(layOut(twoRooms([2, 2.05, 2.2]), smallestGap));
    expect([slit(undefined), slit(0.1)]).toEqual([true, false]);
  });

  it('keeps a marked portal, and parts the rooms there', () => {
    const scene = twoRooms();
    const corners = doorway(2.5, [0, 6, 3]);
    scene.portals = [
      { name: 'curtain', corners },
      { name: 'stray', corners: doorway(40) },
    ];
    const { portals, roomAt, warnings } = layOut(scene);
    const kept = portals.filter(({ name }) => name.startsWith('curtain'));
    expect(kept.map((portal) => portal.corners.toSorted())).toEqual([corners.toSorted()]);
    expect(kept[0].rooms.toSorted()).toEqual([roomAt([2, 1, 3]), roomAt([3, 1, 3])].sort());
    expect(warnings).toEqual([expect.stringContaining('"stray"')]);
  });

  it('takes the wall of a socket for a wall, and puts one room behind it', async () => {
    const scene = blankScene();
    scene.surfaces = [
      surface('shell', PLASTER, (mesh) => mesh.box([0, 0, 0], [12, 3, 6], -1, ['-x'])),
      surface('screen', SHEET, (mesh) => mesh.add([0, 0, 3], [9, 3, 3], 2, 1)),
    ];
    scene.sockets = [{ name: 'wing', corners: doorway(0, [0, 6, 3]), surfaces: [] }];
    const { pack, summary } = await bakeQuickly(scene);
    const { min, max } = pack.level.rooms[pack.level.sockets[0].room];
    expect([summary.warnings, min[2], max[2]]).toEqual([[], 0, 6]);
  });

  it('gives the same rooms each time', () => {
    const [first, second] = [0, 1].map(() => layOut(maze({ rooms: 4, markers: false, turn: 10 })));
    expect([first.rooms, first.portals]).toEqual([second.rooms, second.portals]);
  });
});

describe('a level that is not closed', () => {
  /** Two rooms of inward faces, 4 m apart. A window of the first looks at the back of the second's wall. */
  function overlooked() {
    const scene = blankScene();
    scene.surfaces = [
      surface('near', PLASTER, (mesh) => {
        mesh.box([0, 0, 0], [6, 3, 6], -1, ['+x']);
        wallWithGap(mesh, 6, -1, [2, 3, 2.2]);
      }),
      surface('far', PLASTER, (mesh) => mesh.box([10, 0, 0], [16, 3, 6], -1)),
    ];
    scene.spawn = { position: [3, 0, 2.5], yaw: -90 };
    return scene;
  }

  it('gets a warning that says where it leaks', () => {
    const [warning, ...others] = layOut(overlooked()).warnings;
    const [x, y, z] = warning
      .match(/leaks at \((.*?)\)/)[1]
      .split(',')
      .map(Number);
    expect([others, Math.hypot(x - 6, y - 1.1, z - 2.5) < 0.7]).toEqual([[], true]);
  });

  it('still draws what is seen out of the leak and through the back of a wall', async () => {
    expect((await judge(overlooked())).holes).toEqual([]);
  });

  it.each([false, true])('culls with no roof and no hole (double-sided: %s)', async (doubleSided) => {
    const { level } = (await bakeQuickly(maze({ rooms: 16, markers: false, roof: false, doubleSided }))).pack;
    expect(judgeCulling(level, { poses: 60, step: 16 }).holes).toEqual([]);
    // From the floor. Poses near portals are mostly above the walls, where all of it is in sight.
    expect(judgeCulling(level, { poses: 60, step: 0, nearPortals: 0 }).gain).toBeGreaterThan(1.5);
  });

  it('splits open ground into rooms, and keeps a house on it apart', async () => {
    const scene = twoRooms();
    scene.surfaces[0] = surface('house', SHEET, (mesh) => {
      mesh.box([0, 0, 0], [12, 3, 6], -1, ['-x', '-y']);
      wallWithGap(mesh, 0, 1, [4, 5, 2.2]);
    });
    scene.surfaces.push(surface('ground', PLASTER, (mesh) => mesh.add([-50, 0, -50], [50, 0, 50], 1, 1)));
    const { level } = (await bakeQuickly(scene, { subdivision: 8 })).pack;
    expect(Math.max(...level.rooms.map(({ min, max }) => max[0] - min[0]))).toBeLessThan(33);
    expect(judgeCulling(level, { poses: 100, step: 16 }).holes).toEqual([]);
    expect(judgeCulling(level, { poses: [[9, 1.5, 3, -90, 0]], step: 0 }).rooms).toBe(1);
  });
});

describe('an eye in the air beside a leaning wall', () => {
  it('sees the building across the way, and an eye indoors does not', async () => {
    const scene = blankScene();
    const hut = surface('hut', SHEET, (mesh) => mesh.box([0, 0, 0], [6, 3, 6], -1));
    hut.positions = hut.positions.map((value, at, all) => (at % 3 === 0 ? value + 0.3 * all[at + 1] : value));
    scene.surfaces = [hut, surface('barn', SHEET, (mesh) => mesh.box([-12, 0, 0], [-6, 3, 6], -1))];
    const { level } = (await bakeQuickly(scene)).pack;
    const within = ({ name, min, max }) => /^room/.test(name) && min[0] < 0.2 && max[0] > 0.2;
    expect(level.rooms.some(within)).toBe(true);
    expect(judgeCulling(level, { poses: [[0.2, 1.8, 3, 90, 0]] }).holes).toEqual([]);
    expect(judgeCulling(level, { poses: [[4, 1.5, 3, 90, 0]] })).toMatchObject({ holes: [], rooms: 1 });
  });
});

describe('odd levels', () => {
  it.each([1, 2, 3, 4])('lose nothing in seeded clutter at every angle (seed %d)', async (seed) => {
    const random = seeded(seed);
    const scene = maze({ rooms: 4, markers: false, seed, turn: 7 * seed, doubleSided: seed > 2 });
    scene.materials.push({ ...scene.materials[0], name: 'other', doubleSided: seed <= 2 });
    for (let item = 0; item < 12; item++) {
      const mesh = rectangles(Infinity, 30 * random());
      const min = [10 * random(), 2 * random() - 0.5, 10 * random()];
      mesh.box(
        min,
        min.map((low) => low + 0.05 + 2 * random()),
        1,
        [['-y'], ['+x', '+z'], []][item % 3],
      );
      const part = mesh.surface(`crate${item}`, item % 2 ? 0 : scene.materials.length - 1);
      const lean = random() - 0.5;
      part.positions = part.positions.map((value, at, all) =>
        at % 3 === 0 ? value + lean * all[at + 1] : value,
      );
      scene.surfaces.push(part);
    }
    expect((await judge(scene)).holes).toEqual([]);
  });

  it('are one room when they are a miniature, even a hollow one', () => {
    const { rooms, portals } = layOut(scaledBy(maze({ rooms: 4, markers: false }), 0.1));
    expect([rooms.length, portals]).toEqual([1, []]);
  });

  it('are one room when they are a lone model, or nothing', () => {
    const scene = blankScene();
    expect(layOut(scene).rooms).toHaveLength(1);
    scene.surfaces = [surface('crate', PLASTER, (mesh) => mesh.box([0, 0, 0], [1, 1, 1]))];
    const { rooms, warnings, roomsOf } = layOut(scene);
    expect([rooms.length, warnings, roomsOf(triangleAt(scene.surfaces[0].positions, 0), false)]).toEqual([
      1,
      [],
      [0],
    ]);
  });
});
