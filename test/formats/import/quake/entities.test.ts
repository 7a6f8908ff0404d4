import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../../../formats/import/files.ts';
import { importLevel } from '../../../../formats/import/level.ts';
import { areaOf, box, entity, load, minus, outer, png, ROOM_AREA, room, shell, start } from './maps.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const ofClass = (scene, name) => scene.entities.find((found) => found.class === name);

function rotate([x, y, z, w], vector) {
  const twice = outer([x, y, z], vector).map((part) => part * 2);
  return outer([x, y, z], twice).map((part, axis) => vector[axis] + w * twice[axis] + part);
}

describe('the spawn', () => {
  it("is at the player's feet, facing the same way", async () => {
    const text =
      entity('worldspawn', {}, ...shell()) + entity('info_player_start', { origin: '32 64 24', angle: 180 });
    expect((await load(text)).spawn).toEqual({ position: [1, 0, -2], yaw: 90 });
    expect((await load(text, {}, { scale: 2 })).spawn.position).toEqual([2, 0, -4]);
  });

  it('falls back on a deathmatch start', async () => {
    const other = entity('info_player_deathmatch', { origin: '0 0 24', angle: 90 });
    expect((await load(entity('worldspawn', {}, ...shell()) + other)).spawn).toEqual({
      position: [0, 0, 0],
      yaw: 0,
    });
    expect((await load(other + room())).spawn.position).toEqual([-3, 0, 3]);
  });
});

it.each([
  [{}, [1, 0, 0]],
  [{ angle: 90 }, [0, 0, -1]],
  [{ angle: -1 }, [0, 1, 0]],
  [{ angle: -2 }, [0, -1, 0]],
  [{ angles: '30 180 45' }, [-Math.sqrt(3) / 2, -0.5, 0]],
])('turns a point entity with %o to face %o', async (keys, forward) => {
  const scene = await load(room([], entity('monster', { origin: '32 0 16', health: '007', ...keys })));
  const { position, rotation, properties } = ofClass(scene, 'monster');
  expect([position, properties.health, rotate(rotation, [0, 0, -1])]).toEqual([
    [1, 0.5, 0],
    '007',
    near(forward),
  ]);
});

it('gives each entity a name of its own', async () => {
  const item = (keys) => entity('item', { origin: '0 0 8', ...keys });
  const { entities } = await load(
    room([], item({}) + item({}) + item({ name: 'key' }) + item({ name: 'key' })),
  );
  const names = entities.filter((found) => found.class === 'item').map(({ name }) => name);
  expect([new Set(names).size, names[0], names[2]]).toEqual([4, 'test-item', 'key']);
});

it('makes a whole model of a door, around its centre or its origin brush', async () => {
  const leaf = box([0, -4, 0], [64, 4, 96]);
  const hinge = box([-4, -4, 0], [4, 4, 8], 'origin');
  const scene = await load(
    room([], entity('func_door', { speed: 50 }, leaf) + entity('func_door_secret', {}, leaf, hinge)),
  );
  const bounds = { min: [0, 0, -0.125], max: [2, 3, 0.125] };
  expect(ofClass(scene, 'func_door')).toMatchObject({
    door: true,
    solid: true,
    position: [1, 1.5, 0],
    bounds,
    properties: { speed: '50' },
  });
  expect(ofClass(scene, 'func_door_secret')).toMatchObject({ door: true, position: [0, 0.125, 0], bounds });
  expect(scene.models.map(({ surfaces }) => areaOf(surfaces))).toEqual(
    Array(2).fill(2 * (64 * 96 + 8 * 96 + 64 * 8)),
  );
  expect(Math.max(...scene.models[0].surfaces[0].positions)).toBe(1.5);
  expect(areaOf(scene.surfaces)).toBe(ROOM_AREA);
});

it('gives a trigger bounds and no mesh, and keeps a wall that has a name as an entity', async () => {
  const cube = box([0, 0, 0], [32, 32, 32]);
  const scene = await load(
    room([], entity('trigger_once', {}, cube) + entity('func_wall', { targetname: 'w' }, cube)),
  );
  expect(ofClass(scene, 'trigger_once').bounds).toEqual({ min: [0, 0, -1], max: [1, 1, 0] });
  expect([ofClass(scene, 'trigger_once').model, ofClass(scene, 'func_wall').model]).toEqual([undefined, 0]);
});

describe('markers', () => {
  const slant = ([x, y, z]) => [x * 0.8 - y * 0.6, x * 0.6 + y * 0.8, z];

  it('makes rooms of func_room, with planes for slanted sides', async () => {
    const marked = (name, move) => entity('func_room', { name }, box([0, 0, 0], [64, 32, 96], 'wall', move));
    const scene = await load(room([], marked('hall') + marked('bay', slant)));
    expect(scene.rooms[0]).toEqual({ name: 'hall', min: [0, 0, -1], max: [2, 3, 0] });
    expect(scene.rooms[1].planes).toHaveLength(4);
    expect(scene.rooms[1].planes).toContainEqual(near([0.8, 0, -0.6, 2]));
    expect([areaOf(scene.surfaces), scene.models]).toEqual([ROOM_AREA, []]);
  });

  it('makes a portal through the middle of a thin brush at any angle', async () => {
    const { portals } = await load(
      room(
        [],
        entity('func_portal', { name: 'arch', RoomA: 'hall' }, box([-4, 0, 0], [4, 64, 96], 'wall', slant)),
      ),
    );
    expect(portals).toEqual([{ name: 'arch', roomA: 'hall', corners: Array(4).fill(expect.anything()) }]);
    for (const corner of [
      [0, 0, 0],
      [0, 3, 0],
      [-1.2, 0, -1.6],
      [-1.2, 3, -1.6],
    ])
      expect(portals[0].corners).toContainEqual(near(corner));
  });

  it.each([
    ['a sealed map', {}],
    ['a map that is not filled', { _nofill: 1 }],
  ])("puts a socket on its wall's outer side and keeps its jambs, in %s", async (_, keys) => {
    const around = [
      box([128, -144, -16], [144, 0, 144]),
      box([128, 64, -16], [144, 144, 144]),
      box([128, 0, 96], [144, 64, 144]),
    ];
    const plug = entity(
      'func_socket',
      { name: 'east' },
      box([128, 0, 0], [144, 64, 32]),
      box([128, 0, 32], [144, 64, 96]),
    );
    const scene = await load(
      entity('worldspawn', keys, ...shell().toSpliced(1, 1, ...around)) + start + plug,
    );
    const [{ name, corners, surfaces }] = scene.sockets;
    expect([scene.warnings, name, corners.map(([x]) => x)]).toEqual([[], 'east', Array(4).fill(4.5)]);
    expect(outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]))).toEqual(near([6, 0, 0]));
    const outside = keys._nofill ? 2 * 288 * 288 + 4 * 288 * 160 - 64 * 96 : 0;
    expect(areaOf(surfaces)).toBe(64 * 96 * (keys._nofill ? 2 : 1));
    expect(areaOf(scene.surfaces)).toBe(ROOM_AREA - 64 * 96 + 2 * 16 * (64 + 96) + outside);
  });
});

describe('props', () => {
  const crate = (x) => box([x, 0, 0], [x + 32, 32, 32]);

  it('shares one model among a func_prop, its copies and the misc_props that name it', async () => {
    const copy = entity('misc_prop', {
      origin: '0 -64 0',
      model: 'Crate',
      angle: 90,
      scale: '1 2 3',
      solid: 0,
    });
    const scene = await load(
      room([], copy + entity('func_prop', { name: 'crate' }, crate(0)) + entity('func_prop', {}, crate(64))),
    );
    expect(scene.models.map(({ name }) => name)).toEqual(['crate']);
    expect(scene.props.map(({ model, position, solid }) => [model, position, solid])).toEqual([
      [0, [0, 0, 2], false],
      [0, [0.5, 0, -0.5], true],
      [0, [2.5, 0, -0.5], true],
    ]);
    expect([rotate(scene.props[0].rotation, [1, 0, 0]), scene.props[0].scale]).toEqual([
      near([0, 0, -1]),
      [1, 3, 2],
    ]);
    expect((await load(room([], entity('func_prop', { hidden: 1 }, crate(0))))).props).toEqual([]);
  });

  it('takes models from files and from the settings, each once, and warns once of one that is missing', async () => {
    const names = [
      'models\\Urn.obj',
      '../models/urn.obj',
      'Vase',
      'models/crate.map',
      'lost.glb',
      'lost.glb',
    ];
    const triangle = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3';
    const files = memoryFiles({
      'maps/a.map': room([], names.map((model) => entity('misc_prop', { origin: '0 0 0', model })).join('')),
      'maps/a.bake.json': '{ "version": 2, "models": { "vase": "../models/other.obj" } }',
      'models/urn.obj': triangle,
      'models/other.obj': triangle,
      'models/crate.map': entity('worldspawn', {}, crate(0)),
      'textures/wall.png': png(8, 8),
    });
    const { scene } = await importLevel('maps/a.map', files);
    expect(scene.props.map(({ model }) => scene.models[model].name)).toEqual(['urn', 'urn', 'vase', 'crate']);
    expect([scene.models.length, scene.images.length]).toEqual([3, 1]);
    expect(scene.materials[scene.models[2].surfaces[0].material].image).toBe(0);
    expect(scene.warnings).toEqual([expect.stringContaining('"lost.glb"')]);
  });

  it('refuses a map that is its own model', async () => {
    const files = memoryFiles({
      'a.map': room([], entity('misc_prop', { origin: '0 0 0', model: 'a.map' })),
    });
    await expect(importLevel('a.map', files)).rejects.toThrow('inside itself');
  });
});

describe('lights', () => {
  const lit = async (keys, more = '', world = {}) =>
    (await load(room([], entity('light', { origin: '32 0 64', ...keys }) + more, world))).lights;

  it("have Quake's defaults, and read either scale of colour", async () => {
    const quake = { delay: 0, wait: 1, unitsPerMetre: 32 };
    expect(await lit({ wait: 0, delay: 90 })).toMatchObject([
      { type: 'point', position: [1, 2, 0], color: [1, 1, 1], intensity: 300, quake },
    ]);
    expect(await lit({ light: -80, _color: '255 51 0', delay: 2, wait: '.5' })).toMatchObject([
      { intensity: -80, color: near([1, 0.2, 0]), quake: { delay: 2, wait: 0.5 } },
    ]);
    expect(await lit({ _color: '1 .5 0', _falloff: 150 })).toMatchObject([
      { color: [1, 0.5, 0], quake: { wait: 2 } },
    ]);
  });

  it.each(['255,51,0', '255, 51, 0', '1 0,2 0'])('read the colour %s', async (color) => {
    expect((await lit({ _color: color }))[0].color).toEqual(near([1, 0.2, 0]));
  });

  it('become spots by mangle or target', async () => {
    expect(await lit({ mangle: '90 -30 0', angle: 90, _softangle: 60 })).toMatchObject([
      { type: 'spot', direction: near([0, -0.5, -Math.sqrt(3) / 2]), cone: near([Math.PI / 6, Math.PI / 4]) },
    ]);
    const target = entity('info_null', { origin: '32 0 8', targetname: 't' });
    expect(await lit({ target: 't' }, target)).toMatchObject([
      { direction: near([0, -1, 0]), cone: near([Math.PI / 9, Math.PI / 9]) },
    ]);
  });

  it('are copied over a _surface texture, one to a tile', async () => {
    const lights = await lit(
      { _surface: 'LAMP', _surface_spotlight: 1 },
      entity('func_group', {}, box([-128, 0, 128], [128, 32, 136], 'lamp')),
    );
    expect(lights.map(({ position }) => position).sort()).toEqual([
      [-2, 126 / 32, -0.5],
      [2, 126 / 32, -0.5],
    ]);
    expect(lights[0]).toMatchObject({ type: 'spot', direction: near([0, -1, 0]) });
  });

  it('take the sun, the sky and the least light from the worldspawn', async () => {
    const keys = {
      _sunlight: 200,
      _sunlight_mangle: '0 -45 0',
      _sunlight2: 50,
      light: 20,
      _minlight_color: '1 0 0',
      _bounce: 1,
      _dirt: -1,
    };
    const { lights, lighting } = await load(room([], '', keys));
    expect(lights).toMatchObject([
      { type: 'directional', intensity: 200, direction: near([Math.SQRT1_2, -Math.SQRT1_2, 0]) },
    ]);
    expect(lighting).toEqual({
      model: 'quake',
      minimum: [20, 0, 0],
      skylight: [50, 50, 50],
      bounce: true,
      dirt: false,
    });
  });
});
