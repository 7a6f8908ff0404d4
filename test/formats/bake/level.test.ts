import { describe, expect, it } from 'vitest';
import { listAt } from '../../../cull/lists.ts';
import { bakeScene } from '../../../formats/bake/scene.ts';
import { summaryLines } from '../../../formats/bake/summary.ts';
import {
  CLUSTER,
  CLUSTER_WORDS,
  PROBE_WORDS,
  PROP,
  PROP_FLOATS,
  passOf,
} from '../../../formats/pack/layout.ts';
import { maze, mazeCentre } from '../../support/maze.ts';
import { bake, box, greenAt, lamp, material, openEdges, placed, sheet, sun, trianglesOf } from './scenes.ts';

const room = box([-4, 0, -4], [4, 3, 4], -1);

function trianglesIn(level, cluster) {
  const first = level.clusters[cluster * CLUSTER_WORDS + CLUSTER.firstIndex];
  const count = level.clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount];
  return trianglesOf({ ...level, indices: level.indices.subarray(first, first + count) });
}

describe('a maze', async () => {
  function litMaze() {
    const scene = maze({ rooms: 6, triangles: 300, doors: true });
    scene.lights = [lamp(mazeCentre(6, 0).with(1, 2))];
    scene.materials[1].doubleSided = true;
    scene.surfaces.push({ ...box([40, 0, 0], [41, 1, 1]), object: 'shed' });
    return scene;
  }
  const { level, pack, summary, bytes } = await bake(litMaze());

  it('bakes to the same bytes again', async () => {
    expect(Buffer.compare((await bake(litMaze())).bytes, bytes)).toBe(0);
  });

  it('has clusters of one pass, with tight bounds, of a useful size', () => {
    for (let cluster = 0; cluster < summary.clusters; cluster++) {
      const corners = trianglesIn(level, cluster).flat();
      const words = [...level.clusters.subarray(cluster * CLUSTER_WORDS, (cluster + 1) * CLUSTER_WORDS)];
      const bound = (pick) => [0, 1, 2].map((axis) => pick(...corners.map(({ units }) => units[axis])));
      expect(words.slice(0, 6)).toEqual([...bound(Math.min), ...bound(Math.max)]);
      expect(new Set(corners.map((corner) => passOf(corner.material)))).toEqual(
        new Set([words[CLUSTER.pass]]),
      );
      expect(corners.length / 3).toBeLessThanOrEqual(96);
    }
    expect(summary.triangles / summary.clusters).toBeGreaterThan(35);
  });

  it('stores vertices in the order of their first use', () => {
    expect([...new Set(level.indices)].every((vertex, place) => vertex === place)).toBe(true);
  });

  it('lists in each room all that lies in it, within its contents', () => {
    level.rooms.forEach(({ min, max, contents }, index) => {
      const inside = (box, margin) => (triangle) =>
        triangle.every(({ position }) =>
          position.every((value, a) => value >= box.min[a] - margin && value <= box.max[a] + margin),
        );
      const listed = [...listAt(level.buckets, index)].flatMap((cluster) => trianglesIn(level, cluster));
      const own = inside({ min, max }, 0);
      expect(listed.filter(own)).toHaveLength(trianglesOf(level).filter(own).length);
      expect(listed.every(inside(contents, 0))).toBe(true);
      expect(listed.length).toBeLessThan(summary.triangles / 3);
    });
  });

  it('has probes in every room, brightest by the lamp', () => {
    const greens = level.rooms.map(
      (_, index) => (level.probes[level.probeOffsets[index] * PROBE_WORDS + 3] >> 8) & 255,
    );
    expect(level.probeOffsets.every((offset, i) => i === 0 || offset > level.probeOffsets[i - 1])).toBe(true);
    expect(greens[0]).toBeGreaterThan(2 * greens[5]);
  });

  it('has doors that are lit in place and know their portals', () => {
    expect(pack.entities.flatMap(({ portals }) => portals).sort()).toEqual(level.portals.map((_, i) => i));
    const { model } = pack.entities.find(({ name }) => name.startsWith('door0to'));
    const greens = trianglesOf(pack.models.get(model)).flatMap((corners) =>
      corners.map(({ front }) => front[1]),
    );
    expect(pack.models.get(model).lit).toBe(true);
    expect(Math.max(...greens)).toBeGreaterThan(2 * Math.min(...greens));
  });

  it('is summed up, with the catch-all and the costliest room by name', () => {
    expect(summary.catchAll).toEqual([{ object: 'shed', triangles: 12 }]);
    const text = summaryLines(summary).join('\n');
    expect(text).toMatch(/6 rooms \(marked\)/);
    expect(text).toMatch(/1 light, exposure \d/);
    expect(text).toMatch(/12 triangles, always drawn: "shed"/);
    expect(text).toContain(`room "${summary.costliestRoom.name}" may see`);
    expect(summary.warnings).toEqual([]);
  });

  it('warns past the triangle budget, and tells its progress in order', async () => {
    const heard = [];
    const { warnings } = (
      await bakeScene(
        maze({ rooms: 2 }),
        { triangleBudget: 50 },
        { onProgress: (...news) => heard.push(news) },
      )
    ).summary;
    expect(warnings).toEqual([expect.stringMatching(/from room "room\d", over the budget of 50/)]);
    expect(heard.map(([stage]) => stage)).toEqual(expect.arrayContaining(['rooms', 'light', 'sightlines']));
    expect(heard.every(([, share], i) => share <= 1 && share >= (heard[i - 1]?.[1] ?? 0) - 1e-9)).toBe(true);
  });
});

describe('props and models', () => {
  const crate = { name: 'crate', surfaces: [box([-0.2, 0, -0.2], [0.2, 0.4, 0.2])] };

  it('keeps a prototype unlit, and lights each instance where it stands', async () => {
    const props = [
      placed([0, 0, 0], { model: 0, solid: true }),
      placed([9, 0, 0], { model: 0, solid: false }),
    ];
    const surfaces = [room, sheet([5, 0, -4], [12, 0, 4], 1, { solid: false })];
    const { level, pack } = await bake({ surfaces, models: [crate], props, lights: [lamp([0, 2, 0])] });
    const [{ model, instances }] = level.props;
    expect(model).toBe('crate');
    expect(greenAt(pack.models.get('crate'), [0, 0.4, 0])).toBe(188);
    expect(instances[PROP.light]).toBeGreaterThan(2 * instances[PROP_FLOATS + PROP.light]);
    expect(level.collision.length / 9).toBe(24);
  });

  it('dims a plain white prop, which would otherwise burn out and lose its shape', async () => {
    const lightOn = async (grey) => {
      const materials = [material({ color: [grey, grey, grey, 1] })];
      const props = [placed([0, 1.5, 0], { model: 0, solid: false })];
      return (await bake({ surfaces: [room], materials, models: [crate], props })).level.props[0].instances[
        PROP.light
      ];
    };
    expect(await lightOn(0.1)).toBeGreaterThan(0.9);
    expect(await lightOn(1)).toBeLessThan(0.82);
  });

  it('carries levels of detail by name, and the skin of each vertex', async () => {
    const surface = crate.surfaces[0];
    const jointOf = (y) => Number(y > 0);
    const skin = Uint8Array.from(
      { length: 36 * 8 },
      (_, i) => [jointOf(surface.positions[(i >> 3) * 3 + 1]), 0, 0, 0, 255, 0, 0, 0][i & 7],
    );
    const node = {
      name: 'bone',
      parent: -1,
      translation: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
    };
    const joint = { node: 0, inverseBind: Array.from({ length: 16 }, (_, i) => Number(i % 5 === 0)) };
    const rig = { nodes: [node], joints: [joint, joint], clips: [] };
    const models = [
      { name: 'imp', surfaces: [{ ...surface, skin }], rig, lods: [{ model: 1, size: 5 }] },
      crate,
    ];
    const entities = [
      placed([0, 0, 0], { name: 'imp', class: 'monster', properties: { health: 3 }, model: 0 }),
    ];
    const { pack } = await bake({ surfaces: [room], models, entities });
    const imp = pack.models.get('imp');
    expect([imp.lit, imp.lods]).toEqual([undefined, [{ model: 'crate', size: 5 }]]);
    for (const { index, position } of trianglesOf(imp).flat()) {
      expect([...imp.rig.skin.subarray(index * 8, index * 8 + 8)]).toEqual([
        jointOf(position[1]),
        0,
        0,
        0,
        255,
        0,
        0,
        0,
      ]);
    }
    expect(pack.entities).toMatchObject([{ class: 'monster', model: 'imp', properties: { health: 3 } }]);
  });
});

describe('a socket', () => {
  const outward = [
    [-2.5, 0, 4],
    [2.5, 0, 4],
    [2.5, 3, 4],
    [-2.5, 3, 4],
  ];
  const tunnel = box([-2.5, 0, -4], [2.5, 3, 4], -1, {}, ['+z']);
  const rooms = [{ name: 'tunnel', min: [-2.5, 0, -4], max: [2.5, 3, 4] }];
  const bakeSocket = async (corners, surfaces = []) =>
    (await bake({ surfaces: [tunnel], rooms, sockets: [{ name: 'end', corners, surfaces }] })).level;

  it('is turned to face out, and gets a wall that is drawn and solid', async () => {
    const level = await bakeSocket(outward.toReversed());
    const [{ corners, clusters, collision }] = level.sockets;
    expect(corners).toEqual(outward);
    expect(greenAt(level, [0, 1, 4], [0, 0, -1])).toBeGreaterThan(80);
    const wall = clusters.flatMap((cluster) => trianglesIn(level, cluster)).flat();
    expect(wall.every(({ position }) => position[2] === 4)).toBe(true);
    const us = wall.map(({ uv }) => uv[0]);
    expect(Math.max(...us) - Math.min(...us)).toBeCloseTo(2.5);
    expect(collision).toEqual([10, level.collision.length / 9 - 10]);
  });

  it('leaves only its own corners on the rim once the wall is gone, so that any pack meets it exactly', async () => {
    const level = await bakeSocket(outward, [sheet([-2.5, 0, 4], [2.5, 3, 4], -1)]);
    const all = Array.from({ length: level.clusters.length / CLUSTER_WORDS }, (_, cluster) => cluster);
    const kept = all.filter((cluster) => !level.sockets[0].clusters.includes(cluster));
    const rim = openEdges(kept.flatMap((cluster) => trianglesIn(level, cluster)));
    expect(rim.map(([from]) => from.map((units) => units / 512)).sort()).toEqual(outward.toSorted());
  });

  it('is refused by name when it is nowhere near the level', async () => {
    await expect(bakeSocket(outward.map(([x, y]) => [x + 90, y, 4]))).rejects.toThrow(
      /test.glb: socket "end"/,
    );
  });
});

describe('the spawn', () => {
  const spawnOf = async (parts) => (await bake({ rooms: [], ...parts })).level.spawn;

  it('is the marked one, at eye height', async () => {
    expect(await spawnOf({ surfaces: [room], spawn: { position: [1, 0, 2], yaw: 30 } })).toEqual([
      1, 1.5, 2, 30, 0,
    ]);
  });

  it('stands on the floor of a house, not on its roof, its ground or its furniture', async () => {
    const surfaces = [
      box([20, 0.25, 20], [26, 3, 26]),
      sheet([-15, 0, -15], [30, 0, 30]),
      box([22, 0.25, 22], [24, 1.5, 24]),
    ];
    const [x, y, z] = await spawnOf({ surfaces, materials: [material({ doubleSided: true })] });
    expect(y).toBe(1.75);
    const fromMiddle = Math.max(Math.abs(x - 23), Math.abs(z - 23));
    expect(fromMiddle).toBeGreaterThan(1.3);
    expect(fromMiddle).toBeLessThan(2.7);
  });

  it.each([20, 300])('stands in a building that hangs in a sky box of %d m each way', async (reach) => {
    const surfaces = [box([-reach, -10, -reach], [reach, 12, reach]), box([-6, 0, -4], [6, 3, 4])];
    const [x, y, z] = await spawnOf({ surfaces, materials: [material({ doubleSided: true })] });
    expect([Math.abs(x) < 5.7, y, Math.abs(z) < 3.7]).toEqual([true, 1.5, true]);
  });

  it('looks at a solid model from a corner', async () => {
    const [x, y, z, yaw, pitch] = await spawnOf({ surfaces: [box([-1, -1, -1], [1, 1, 1])] });
    const degrees = (radians) => (radians * 180) / Math.PI;
    expect(Math.min(x, y, z)).toBeGreaterThan(1);
    expect([yaw, pitch]).toEqual(
      [Math.atan2(x, z), Math.atan2(-y, Math.hypot(x, z))].map((angle) => expect.closeTo(degrees(angle))),
    );
  });

  it('looks at a lone model from the front, and sees all of it', async () => {
    const [x, y, z, yaw, pitch] = await spawnOf({ surfaces: [box([4, 0, 1.5], [6, 2, 2])] });
    expect([x, y, yaw, pitch]).toEqual([5, 1, 0, 0]);
    expect(1 / (z - 2)).toBeLessThan(Math.tan(Math.PI / 6));
    expect(1 / (z - 2)).toBeGreaterThan(0.3);
  });
});

it('records the strongest sun, and what the settings say about the pack', async () => {
  const lights = [sun({ intensity: 1 }), sun({ direction: [0.6, -0.8, 0] })];
  const { level, pack } = await bake({ surfaces: [room], lights }, { about: { author: 'Ada' } });
  expect([level.sun, pack.about]).toEqual([[0.6, -0.8, 0], { name: 'test', author: 'Ada' }]);
});

it('warns of walls that are inside out', async () => {
  const parts = {
    surfaces: [{ ...box([-4, 0, -4], [4, 3, 4]), object: 'Cube' }],
    spawn: { position: [0, 0, 0], yaw: 0 },
  };
  expect((await bake(parts)).summary.warnings).toEqual([
    expect.stringMatching(/"Cube" look inside out.*Flip/),
  ]);
  expect((await bake({ ...parts, materials: [material({ doubleSided: true })] })).summary.warnings).toEqual(
    [],
  );
});
