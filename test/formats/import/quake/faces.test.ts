import { describe, expect, it } from 'vitest';
import { seeded } from '../../../support/random.ts';
import {
  areaOf,
  box,
  entity,
  face,
  load,
  painted,
  png,
  ROOM_AREA,
  room,
  shell,
  start,
  trianglesOf,
} from './maps.ts';
import { judgeByRays } from './rays.ts';

const turned = (degrees, [dx, dy, dz] = [0, 0, 0]) => {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return ([x, y, z]) => [x * cos - y * sin + dx, x * sin + y * cos + dy, z + dz];
};
const where = (scene, wanted) =>
  scene.surfaces.filter(({ drawn, solid }) => drawn === wanted.drawn && solid === wanted.solid);
const leakOf = (scene) => scene.warnings.find((warning) => warning.includes('leaks'));

it('makes 12 triangles of a sealed room, all facing in, in metres with +Y up', async () => {
  const scene = await load(room());
  const triangles = trianglesOf(scene.surfaces);
  expect([scene.warnings, triangles.length, areaOf(scene.surfaces)]).toEqual([[], 12, ROOM_AREA]);
  for (const { normal, corners } of triangles) {
    expect(
      normal.reduce((sum, part, axis) => sum + part * ([0, 0, 64][axis] - corners[0][axis]), 0),
    ).toBeGreaterThan(0);
  }
  expect(new Set(scene.surfaces[0].positions.filter((_, at) => at % 3 === 1))).toEqual(new Set([0, 4]));
});

it('joins a floor of many tiles into one face', async () => {
  const tiles = Array.from({ length: 16 }, (_, tile) => {
    const [x, y] = [(tile % 4) * 64 - 128, (tile >> 2) * 64 - 128];
    return box([x, y, 0], [x + 64, y + 64, 8]);
  });
  expect(trianglesOf((await load(room(tiles))).surfaces)).toHaveLength(12);
});

it('keeps a seam where the texture does not run on', async () => {
  const halves = [box([-128, -128, 0], [0, 128, 8]), box([0, -128, 0], [128, 128, 8], 'wall 5 0 0 1 1')];
  expect(trianglesOf((await load(room(halves))).surfaces)).toHaveLength(14);
});

it('shows the later of two faces in one place', async () => {
  const scene = await load(room([box([0, 0, -8], [64, 64, 0], 'rug'), box([32, 0, -8], [96, 64, 0], 'mat')]));
  expect(['rug', 'mat'].map((name) => areaOf(painted(scene, name)))).toEqual([32 * 64, 64 * 64]);
  expect(areaOf(scene.surfaces)).toBe(ROOM_AREA);
});

it('drops a closed cavity, unless an entity is in it', async () => {
  const cavity = shell([0, 0, 48], [32, 32, 80]);
  const [empty, occupied] = [
    await load(room(cavity)),
    await load(room(cavity, entity('item', { origin: '16 16 48' }))),
  ];
  expect(areaOf(empty.surfaces)).toBe(ROOM_AREA + 6 * 64 * 64);
  expect(areaOf(occupied.surfaces) - areaOf(empty.surfaces)).toBe(6 * 32 * 32);
});

it('loses no face of a wedge turned 17°, off the grid and far from the origin', async () => {
  const [a, b, c, d, e, f] = [
    [0, 0, 0],
    [96, 0, 0],
    [96, 40, 0],
    [0, 40, 0],
    [0, 0, 3],
    [0, 40, 3],
  ];
  const sides = [
    [a, b, d],
    [a, e, b],
    [d, c, f],
    [a, d, e],
    [e, f, b],
  ];
  const exact = 96 * 40 + 96 * 3 + 40 * 3 + Math.hypot(96, 3) * 40;
  for (const far of [4000.37, 30_000.37, 120_000.37]) {
    const move = turned(17, [far, -far * 0.9, far / 3]);
    const wedge = `{\n${sides.map((points) => face(points.map(move), 'wedge')).join('\n')}\n}`;
    const walls = shell([-64, -64, -64], [160, 160, 64], 'wall', move);
    const spawn = entity('info_player_start', { origin: move([0, 100, 0]).join(' ') });
    const scene = await load(entity('worldspawn', {}, ...walls, wedge) + spawn, {
      'game/textures/wedge.png': png(8, 8),
    });
    expect([
      scene.warnings,
      trianglesOf(painted(scene, 'wedge')).length,
      trianglesOf(scene.surfaces).length,
    ]).toEqual([[], 8, 20]);
    expect(areaOf(painted(scene, 'wedge')) / exact).toBeCloseTo(1, 3);
  }
});

describe('special brushes, as a cube of 32 on the floor', () => {
  const cube = (paint) => box([0, 0, 0], [32, 32, 32], paint);
  const side = 32 * 32;
  it.each([
    // Name, brushes, entities, then the areas beyond the room's: drawn and solid, only drawn, only solid.
    ['detail', [], entity('func_detail', {}, cube('wall')), 4, 0, 0],
    ['func_wall', [], entity('func_wall', {}, cube('wall')), 4, 0, 0],
    ['illusionary', [], entity('func_illusionary', {}, cube('wall')), 0, 5, 0],
    ['illusionary detail', [], entity('func_detail_illusionary', {}, cube('wall')), 0, 5, 0],
    ['glass', [], entity('func_detail', { _alpha: 0.5 }, cube('wall')), 5, 0, 0],
    ['clip', [cube('tools/CLIP')], '', 0, 0, 5],
    ['skip', [cube('skip')], '', 0, 0, 5],
    ['a card with skip sides', [cube(['wall', ...Array(5).fill('skip')])], '', 1, 0, 4],
    ['skip only underneath', [cube(['wall', 'wall', 'wall', 'wall', 'skip', 'wall'])], '', 4, 0, 0],
    ['hint', [cube(['hint', ...Array(5).fill('skip')])], '', 0, 0, 0],
    ['trigger', [cube('trigger')], '', 0, 0, 0],
    ['a fence', [cube('{bars')], '', 5, 0, 0],
    ['an image with holes', [cube('lace')], '', 5, 0, 0],
    ['a texture that the settings blend', [cube('halo')], '', 5, 0, 0],
    ['water', [cube('*water')], '', 0, 5, 0],
    ['water with unseen sides', [cube([...Array(5).fill('*waterskip'), '*water'])], '', 0, 1, 0],
    [
      'two pools that touch',
      [box([0, 0, 0], [16, 32, 32], '*water'), box([16, 0, 0], [32, 32, 32], '*slime')],
      '',
      0,
      5,
      0,
    ],
    ["Quake 2's water", [cube('wall 0 0 0 1 1 32 8 0')], '', 0, 5, 0],
    ["Quake 2's player clip", [cube('wall 0 0 0 1 1 65536 128 0')], '', 0, 0, 5],
    ["Quake 2's mist", [cube('wall 0 0 0 1 1 64 0 0')], '', 0, 5, 0],
  ])('%s', async (_, brushes, entities, both, drawn, solid) => {
    const files = {
      'game/textures/lace.png': png(8, 8, (x) => [9, 9, 9, x % 2 ? 255 : 0]),
      'game/textures/halo.png': png(8, 8),
    };
    const scene = await load(room(brushes, entities), files, { isBlended: (name) => name === 'halo' });
    const area = (isDrawn, isSolid) => areaOf(where(scene, { drawn: isDrawn, solid: isSolid })) / side;
    expect([area(true, true) - ROOM_AREA / side, area(true, false), area(false, true)]).toEqual([
      both,
      drawn,
      solid,
    ]);
    expect(scene.models).toEqual([]);
  });

  it('lets light through func_illusionary, and not through detail', async () => {
    const shadows = async (name, keys = {}) =>
      painted(await load(room([], entity(name, keys, cube('lamp')))), 'lamp')[0].castsShadow;
    expect([await shadows('func_illusionary'), await shadows('func_detail', { _shadow: -1 })]).toEqual([
      false,
      false,
    ]);
    expect([await shadows('func_illusionary', { _shadow: 1 }), await shadows('func_detail')]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

describe('a leak', () => {
  /** The room, with a square hole in its east wall. */
  const holed = (y, z, size, entities = '', keys = {}) => {
    const parts = [
      box([128, -144, -16], [144, y, 144]),
      box([128, y + size, -16], [144, 144, 144]),
      box([128, y, -16], [144, y + size, z]),
      box([128, y, z + size], [144, y + size, 144]),
    ];
    return entity('worldspawn', keys, ...shell().toSpliced(1, 1, ...parts)) + start + entities;
  };

  it.each([
    [40, 70, 1],
    [-100, 20, 8],
    [0, 16, 64],
    [-120, 8, 48],
  ])('is placed at the hole at %i, %i of size %i, and keeps the outside', async (y, z, size) => {
    const scene = await load(holed(y, z, size));
    const [, ...point] = /\((-?\d+) (-?\d+) (-?\d+)\)/.exec(leakOf(scene)).map(Number);
    expect(Math.hypot(point[0] - 136, point[1] - y - size / 2, point[2] - z - size / 2)).toBeLessThan(12);
    expect(areaOf(scene.surfaces)).toBeGreaterThan(ROOM_AREA * 2);
  });

  it('is closed by sky, but not by a door, water or clip', async () => {
    const plug = (name, paint) =>
      load(holed(0, 16, 64, entity(name, {}, box([128, 0, 16], [144, 64, 80], paint))));
    const scenes = await Promise.all([
      plug('func_group', 'sky1'),
      plug('func_door', 'wall'),
      plug('func_group', '*water'),
      plug('func_group', 'clip'),
    ]);
    expect(scenes.map((scene) => leakOf(scene) !== undefined)).toEqual([false, true, true, true]);
  });

  it('names an entity that stands outside', async () => {
    expect(leakOf(await load(room([], entity('light', { origin: '900 0 0' }))))).toMatch(
      /light \(entity 2.*\(900 0 0\)/,
    );
  });

  it('is not reported with _nofill', async () => {
    expect((await load(holed(0, 16, 64, '', { _nofill: 1 }))).warnings).toEqual([]);
  });

  it('keeps every face when nothing tells inside from out', async () => {
    const outside = 2 * 288 * 288 + 4 * 288 * 160;
    const walls = entity('worldspawn', {}, ...shell());
    const buried = await load(walls + entity('info_player_start', { origin: '0 0 -8' }));
    expect([areaOf((await load(walls)).surfaces), areaOf(buried.surfaces)]).toEqual([
      ROOM_AREA + outside,
      ROOM_AREA + outside,
    ]);
    expect(buried.warnings).toEqual([expect.stringContaining('inside a brush')]);
  });
});

it('smooths the sides of a _phong column, and not its top', async () => {
  const ring = Array.from({ length: 8 }, (_, step) => turned(step * 45));
  const sides = ring.map((move) =>
    face(
      [
        [32, 0, 0],
        [32, 0, 8],
        [32, 8, 0],
      ].map(move),
      'column',
    ),
  );
  const caps = box([-64, -64, 0], [64, 64, 64], 'column').split('\n').slice(5, 7);
  const scene = await load(
    room([], entity('func_detail', { _phong: 1 }, `{\n${[...sides, ...caps].join('\n')}\n}`)),
  );
  const [{ positions, normals }] = painted(scene, 'column');
  expect(positions).toHaveLength((8 * 2 + 6) * 9);
  for (let at = 0; at < positions.length; at += 3) {
    const radius = Math.hypot(positions[at], positions[at + 2]);
    const wanted =
      normals[at + 1] > 0.5 ? [0, 1, 0] : [positions[at] / radius, 0, positions[at + 2] / radius];
    expect([...normals.subarray(at, at + 3)]).toEqual(wanted.map((part) => expect.closeTo(part, 4)));
  }
  expect(painted(scene, 'wall')[0].normals).toBeUndefined();
});

describe('rays against the raw brushes', () => {
  /** Brushes of every kind that overlap, many of them flush, some off the grid by a hair. */
  function clutter(seed) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const brush = () => {
      const min = [0, 1, 2].map(
        (axis) => Math.floor(random() * 6) * 32 - (axis < 2 ? 64 : 32) + pick([0, 0, 0, 0, 0.013, 0.3]),
      );
      const paint = pick(['a', 'b', 'c', '{bars', '*water', 'clip', ['a', 'skip', 'b', 'b', 'skip', 'c']]);
      return box(
        min,
        min.map((value) => value + pick([1, 32, 32, 64])),
        paint,
        turned(pick([0, 0, 0, 0.01, 17, 45])),
      );
    };
    return room(
      Array.from({ length: 40 }, brush),
      entity('func_illusionary', {}, box([0, 0, 0], [64, 32, 64], 'd')),
    );
  }

  it.each([1, 2, 3, 4])('find nothing missing, doubled or open in clutter %i', async (seed) => {
    const text = clutter(seed);
    const { faults, seen } = judgeByRays(text, await load(text), 2000, seed);
    expect(faults).toEqual([]);
    expect(seen).toBeGreaterThan(0.5);
  });

  it('find a triangle that is taken away, doubled or made passable', async () => {
    const scene = await load(room());
    const [whole] = scene.surfaces;
    const first = { ...whole, positions: whole.positions.subarray(0, 9) };
    const rest = { ...whole, positions: whole.positions.subarray(9) };
    const kinds = (...surfaces) => [
      ...new Set(judgeByRays(room(), { ...scene, surfaces }, 300).faults.map((fault) => fault.split(':')[0])),
    ];
    expect(kinds(first, rest)).toEqual([]);
    expect(kinds(rest)).toEqual(['missing', 'not solid']);
    expect(kinds(first, whole)).toEqual(['z-fighting']);
    expect(kinds({ ...first, solid: false }, rest)).toEqual(['not solid']);
  });
});
