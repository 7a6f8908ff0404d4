/** What maps for other compilers and games say: ericw-tools, Half-Life, Quake 2 and Quake 3. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bakeLevel } from '../../../../formats/baker.ts';
import { memoryFiles } from '../../../../formats/import/files.ts';
import { importLevel } from '../../../../formats/import/level.ts';
import { trenchBroomFiles } from '../../../../formats/import/quake/trenchbroom/folder.ts';
import { classesOf, unnamedWarning } from '../../../../formats/modding/classes.ts';
import { playOn } from '../../../support/play.ts';
import {
  areaOf,
  box,
  boxSides,
  entity,
  load,
  painted,
  png,
  ROOM_AREA,
  room,
  shell,
  trianglesOf,
} from './maps.ts';

const fixture = (name) => readFileSync(new URL(`../../../fixtures/imports/${name}`, import.meta.url), 'utf8');
const near = (values) => values.map((value) => expect.closeTo(value, 4));
const degrees = (...values) => near(values.map((value) => (value * Math.PI) / 180));
const cube = (paint = 'wall') => box([0, 0, 32], [32, 32, 64], paint);
const textures = {
  'game/textures/wood.png': png(32, 16),
  'game/textures/lamp.png': png(8, 8, () => [255, 0, 0, 255]),
};
const withEntity = (name, keys, ...brushes) => load(room([], entity(name, keys, ...brushes)), textures);

describe("Half-Life's lights", () => {
  const origin = '0 0 100';

  it('are as bright as qrad makes them, at a fixed exposure', async () => {
    const { scene, settings } = await importLevel(
      'lamp.map',
      memoryFiles({ 'lamp.map': fixture('lamp.map') }),
    );
    expect([scene.lighting.model, settings.exposure, settings.ambient]).toEqual(['physical', 1, 0]);
    const stored = 256 * Math.sqrt((2 * 160 ** 3) / 10 / 200 ** 2 / 256);
    expect(Math.sqrt(scene.lights[0].intensity / (200 / 32) ** 2)).toBeCloseTo(stored / 128);
  });

  it("give way to the settings' exposure", async () => {
    const files = memoryFiles({ 'lamp.map': fixture('lamp.map'), 'lamp.bake.json': '{ "exposure": 3 }' });
    expect((await importLevel('lamp.map', files)).settings.exposure).toBe(3);
  });

  it.each([
    [{ pitch: -90, angles: '0 0 0' }, [0, -1, 0]],
    [{ angles: '-30 90 0' }, [0, -0.5, -Math.sqrt(3) / 2]],
    [{ angle: -1 }, [0, 1, 0]],
  ])('aim a spot by %o', async (keys, direction) => {
    const { lights } = await withEntity('light_spot', {
      origin,
      _light: '255 0 0 300',
      _cone: 15,
      _cone2: 20,
      ...keys,
    });
    expect(lights).toMatchObject([
      { type: 'spot', color: [1, 0, 0], direction: near(direction), cone: degrees(15, 20) },
    ]);
  });

  it('make a sun and its sky of light_environment', async () => {
    const { lights, lighting } = await withEntity('light_environment', {
      origin,
      _light: '64 32 0',
      pitch: -90,
    });
    expect(lights).toMatchObject([{ type: 'directional', direction: near([0, -1, 0]), intensity: 2 }]);
    expect(lighting.skylight).toEqual([0.25, 0.125, 0]);
  });

  it("keep their kind among Quake's lights", async () => {
    const lamps = entity('light', { origin }).repeat(2) + entity('light_spot', { origin, pitch: -90 });
    const { lights, lighting } = await load(room([], lamps));
    expect([lighting.model, lights[2].type, lights[2].quake.delay]).toEqual(['quake', 'spot', 0]);
  });

  it.each([
    ['info_texlights', entity('info_texlights', { origin: '999 0 0', LAMP: '0 255 0 1000' }), {}],
    ['lights.rad', '', { 'game/lights.rad': '// mine\r\nLAMP\t0 255 0 1000\r\n' }],
    ["the map's own list", '', { 'game/lights.rad': 'lamp 5', 'game/maps/test.rad': 'lamp 0 1000 0' }],
  ])('shine from the textures in %s', async (_, more, files) => {
    const scene = await load(
      room([box([0, 0, 127], [32, 32, 128], ['wall', 'wall', 'wall', 'wall', 'lamp', 'wall'])], more),
      { ...textures, ...files },
    );
    expect(scene.lights).toMatchObject([
      { color: [0, 1, 0], direction: near([0, -1, 0]), intensity: expect.closeTo(150 / 32) },
    ]);
    expect([scene.materials.find(({ name }) => name === 'lamp').unlit, scene.warnings]).toEqual([true, []]);
  });
});

describe("ericw-tools' keys", () => {
  const origin = '0 0 100';

  it('light from below, by _anglescale, and not at all with _nostaticlight', async () => {
    const { lights } = await load(
      room([], entity('light', { origin, _nostaticlight: 1 }), { _sunlight3: 80, _anglescale: 1 }),
    );
    expect(
      lights.map(({ intensity, direction, angleScale }) => [intensity, direction[1] > 0, angleScale]),
    ).toEqual(Array(4).fill([20, true, 1]));
  });

  it('set the strength of bounced light and of dirt', async () => {
    const { lighting } = await load(
      room([], '', { _bounce: 1, _bouncescale: 2, _dirt: 1, _dirtscale: 0.5, _dirtdepth: 64 }),
    );
    expect(lighting.settings).toEqual({ bounce: 2, ambientOcclusion: 0.4, occlusionDistance: 2 });
  });

  it('smooth a concave joint by its own angle', async () => {
    const isBent = async (keys) => {
      const walls = entity('func_group', { _phong_angle: 100, ...keys }, ...shell());
      const { surfaces } = await load(entity('worldspawn') + walls + entity('light', { origin }));
      return surfaces[0].normals.some((part) => Math.abs(part) > 0.1 && Math.abs(part) < 0.9);
    };
    expect([await isBent({}), await isBent({ _phong_angle_concave: 1 })]).toEqual([true, false]);
  });

  it('let light through func_detail_illusionary, and show its inside with _mirrorinside', async () => {
    const scene = await withEntity('func_detail_illusionary', { _mirrorinside: 1 }, cube('wood'));
    const [{ castsShadow, material }] = painted(scene, 'wood');
    expect([castsShadow, scene.materials[material].doubleSided]).toEqual([false, true]);
  });

  it('bring in a misc_external_map with its textures in place', async () => {
    const part = entity('worldspawn', {}, box([0, 0, 0], [32, 16, 8], 'wood'));
    const keys = {
      origin: '8 8 32',
      _external_map: 'part.map',
      _external_map_angle: 90,
      _external_map_scale: 2,
    };
    const scene = await load(room([], entity('misc_external_map', keys)), {
      ...textures,
      'game/maps/part.map': part,
    });
    const top = trianglesOf(painted(scene, 'wood')).filter(({ normal }) => normal[2] > 0.9);
    const corners = top.flatMap(({ corners, uvs }) => corners.map((corner, at) => [...corner, ...uvs[at]]));
    expect(corners).toContainEqual(near([8, 8, 48, 0, 1]));
    expect(corners).toContainEqual(near([-24, 72, 48, 1, 0]));
    expect((await withEntity('misc_external_map', keys)).warnings).toEqual([
      expect.stringContaining('"part.map"'),
    ]);
  });

  it.each([
    ['worldspawn', '_gamma', 'exposure'],
    ['worldspawn', '_sunlight_penumbra', 'lightDetail'],
    ['worldspawn', 'skyname', 'setSky'],
    ['light', '_project_texture', 'spotlights'],
    ['light', '_light_channel_mask', '_shadow'],
    ['func_detail', '_minlight', 'unlit'],
    ['func_wall', '_switchableshadow', 'func_detail'],
  ])('warn once of what %s cannot do with %s', async (name, key, remedy) => {
    const owner = name === 'light' ? entity(name, { origin, [key]: 2 }) : entity(name, { [key]: 2 }, cube());
    const { warnings } = await load(
      name === 'worldspawn' ? room([], '', { [key]: 2 }) : room([], owner + owner),
    );
    expect(warnings).toEqual([expect.stringMatching(new RegExp(`"${key}" on ${name} .*${remedy}`))]);
  });
});

it("lights a map from Quake 2's glowing faces, in their colour", async () => {
  const { lights } = await load(room([cube('lamp 0 0 0 1 1 0 1 500')]), textures);
  expect(lights).toMatchObject(Array(6).fill({ type: 'spot', color: near([1, 0, 0]), intensity: 25 }));
});

describe("Half-Life's brush entities", () => {
  it.each([
    [
      { rendermode: 2, renderamt: 102 },
      { alpha: 'blend', color: [1, 1, 1, 0.4], unlit: true },
    ],
    [
      { rendermode: 5, renderamt: 255 },
      { blend: 1, unlit: true },
    ],
    [
      { rendermode: 1, renderamt: 255, rendercolor: '255 0 0' },
      { color: [1, 0, 0, 1], image: undefined },
    ],
    [
      { rendermode: 4, renderamt: 255 },
      { alpha: 'opaque', color: [1, 1, 1, 1] },
    ],
    [
      { rendermode: 0, renderamt: 0 },
      { alpha: 'opaque', color: [1, 1, 1, 1] },
    ],
  ])('are drawn by %o', async (keys, material) => {
    const { materials } = await withEntity('func_wall', keys, cube('wood'));
    expect(materials.find(({ name }) => name.startsWith('wood'))).toMatchObject(material);
  });

  it.each([
    ['func_wall', { rendermode: 2, renderamt: 0 }, 'wood'],
    ['func_wall', { zhlt_invisible: 1 }, 'wood'],
    ['func_wall', {}, 'AAATRIGGER'],
    ['func_ladder', {}, 'wood'],
  ])('hide nothing and show nothing as %s with %o in %s', async (name, keys, paint) => {
    const scene = await withEntity(name, keys, box([0, 0, 0], [32, 32, 32], paint));
    const drawn = [scene, ...scene.models].flatMap(({ surfaces }) =>
      surfaces.filter((surface) => surface.drawn),
    );
    expect([areaOf(drawn), scene.warnings]).toEqual([ROOM_AREA, []]);
  });
});

describe("Quake 3's shapes", () => {
  const rows = [
    [-32, 64],
    [0, 96],
    [32, 64],
  ].map(
    ([x, y], row) =>
      `( ${[0, 1, 2].map((at) => `( ${x} ${y} ${at * 32} ${row / 2} ${at / 2} )`).join(' ')} )`,
  );
  const patch = `{\npatchDef2\n{\nwood\n( 3 3 0 0 0 )\n(\n${rows.join('\n')}\n)\n}\n}`;

  it('draws a patch as a smooth, solid curve with its own UVs', async () => {
    const scene = await load(room([patch]), textures);
    const [surface] = painted(scene, 'wood');
    const triangles = trianglesOf([surface]);
    expect([scene.warnings, surface.solid, triangles.length]).toEqual([[], true, 8]);
    for (const { corners, uvs, normal } of triangles) {
      expect(normal[1]).toBeLessThan(-0.5);
      for (const [at, [x, y, z]] of corners.entries())
        expect([y, ...uvs[at]]).toEqual(near([80 - x ** 2 / 64, x / 64 + 0.5, z / 64]));
    }
    expect(new Set(surface.normals.filter((_, at) => at % 3 === 0)).size).toBeGreaterThan(4);
  });

  it("makes an entity's model of its patches", async () => {
    const { entities, models } = await withEntity('func_door', {}, patch);
    expect([entities.at(-1).position, models[0].surfaces.length]).toEqual([[0, 1, -2.25], 1]);
  });

  it('refuses a patch with a row missing, by its line', async () => {
    await expect(load(room([patch.replace(rows[1], '')]))).rejects.toThrow(/line 51\) needs an odd number/);
  });

  it('reads brush primitives', async () => {
    const faces = boxSides([0, 0, 32], [32, 32, 64]).map(
      (points) =>
        `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ( ( 0.0625 0 0 ) ( 0 0.03125 0 ) ) wood 0 0 0`,
    );
    const scene = await load(room([`{\nbrushDef\n{\n${faces.join('\n')}\n}\n}`]), textures);
    const east = trianglesOf(painted(scene, 'wood')).filter(({ normal }) => normal[0] > 0.9);
    expect(east).toHaveLength(2);
    for (const { corners, uvs } of east)
      expect(uvs).toEqual(corners.map(([, y, z]) => near([y / 16, (64 - z) / 32])));
  });

  it('skips a shape of any other kind, with a warning', async () => {
    const scene = await load(room(['{\nterrainDef\n{\n( 1 2 ) { "a" }\n}\n}']));
    expect([areaOf(scene.surfaces), scene.warnings]).toEqual([
      ROOM_AREA,
      [expect.stringContaining('terrainDef')],
    ]);
  });
});

it.each(['one\n\\"two\\"\nthree', 'say\n\\"a\\"\n\\"b\\"', 'a\nb \\"c\\"\n', 'a \\"b\\"\nc \\"d\\" e\nf'])(
  'reads the value %j',
  async (text) => {
    const { entities } = await withEntity('note', { origin: '0 0 8', text, folder: 'C:\\', more: 'x' });
    expect(entities.at(-1).properties).toMatchObject({
      text: text.replaceAll('\\', ''),
      folder: 'C:\\',
      more: 'x',
    });
  },
);

it.each([0, 90, 180, 270, -1])(
  'opens a socket outward when the editor has left its angle at %i',
  async (angle) => {
    const { sockets } = await load(
      fixture('socket-turned.map').replace('"angle" "90"', `"angle" "${angle}"`),
    );
    expect(sockets[0].corners.map(([x]) => x)).toEqual(Array(4).fill(-3.5));
  },
);

it('turns each func_door_rotating on its origin brush, by its distance', async () => {
  const files = memoryFiles({
    'a.map': fixture('rotating.map'),
    'a.bake.json': '{ "bounce": 0, "shadows": false }',
  });
  const game = playOn((await bakeLevel('a.map', files)).pack);
  game.step(1);
  const pivots = game.doors.map(({ thing }) => near(thing.position));
  for (const door of game.doors) door.openness = 1;
  const turns = game.doors.map(({ thing }) => (Math.asin(thing.rotation[1]) * 360) / Math.PI);
  expect([game.doors.map(({ thing }) => thing.position), turns]).toEqual([pivots, near([90, 90, 30])]);
  expect(game.doors[2].seconds).toBeCloseTo(0.3);
});

it('gives the editor names in any script, and warns of those that it cannot list', async () => {
  const pack = { ...(await load(fixture('names.map'))), about: { name: 'names' } };
  const fgd = new TextDecoder().decode(trenchBroomFiles({ classes: classesOf(pack) }).get('Enfilade.fgd'));
  for (const name of ['= épée :', '= ключ :', '= нота :', 'clé(', 'clè(', 'текст('])
    expect(fgd).toContain(name);
  expect([/my.key/.test(fgd), unnamedWarning(pack)]).toEqual([false, expect.stringContaining('"my key"')]);
});
