import { describe, expect, it } from 'vitest';
import { box, entity, load, painted, png, room, trianglesOf, wad } from './maps.ts';

const cube = (paint) => box([0, 0, 32], [64, 64, 96], paint);
const imageOf = (scene, name) => scene.images.find((image) => image.name === name);
const materialOf = (scene, name) => scene.materials.find((material) => material.name === name);
const firstTexel = (scene, name) => [...imageOf(scene, name).rgba.subarray(0, 4)];
const grey = (level) => png(8, 8, () => [level, level, level, 255]);

describe('a letter F on a cube, rotated 30° and scaled −1', () => {
  const letter = png(32, 16, (x, y) =>
    x < 4 || y < 3 || (y >= 7 && y < 10 && x < 20) ? [0, 0, 0, 255] : [255, 255, 255, 255],
  );
  const [sin, cos] = [0.5, Math.sqrt(3) / 2];
  /** The editor's axes for X, Y and Z faces at 30°, before the scale. */
  const axes = [
    [
      [0, cos, sin],
      [0, sin, -cos],
    ],
    [
      [cos, 0, sin],
      [sin, 0, -cos],
    ],
    [
      [cos, sin, 0],
      [sin, -cos, 0],
    ],
  ];
  const valve = axes.flatMap(([u, v]) =>
    Array(2).fill(`f [ ${u.join(' ')} 5 ] [ ${v.join(' ')} 3 ] 30 -1 2`),
  );

  it.each([
    ['standard', 'f 5 3 30 -1 2'],
    ['Valve 220', valve],
  ])('has the UVs of the editor in %s format', async (_, paint) => {
    const triangles = trianglesOf(
      painted(await load(room([cube(paint)]), { 'game/textures/f.png': letter }), 'f'),
    );
    expect(triangles).toHaveLength(12);
    for (const { corners, uvs, normal } of triangles) {
      const along = (axis, corner) =>
        axes[normal.findIndex(Boolean)][axis].reduce((sum, part, index) => sum + part * corner[index], 0);
      const wanted = corners.map((corner) => [
        (along(0, corner) / -1 + 5) / 32,
        (along(1, corner) / 2 + 3) / 16,
      ]);
      // Whole repeats may differ, by the same count at each corner.
      const repeats = [0, 1].map((axis) => Math.round(uvs[0][axis] - wanted[0][axis]));
      expect(uvs).toEqual(
        wanted.map((uv) => uv.map((value, axis) => expect.closeTo(value + repeats[axis], 5))),
      );
    }
  });

  it('stands upright and reads left to right on a south wall with no rotation', async () => {
    const scene = await load(room([box([0, 0, 16], [32, 32, 32], 'f')]), { 'game/textures/f.png': letter });
    const south = trianglesOf(painted(scene, 'f')).filter(({ normal }) => normal[1] === -1);
    const corners = south.flatMap(({ corners, uvs }) =>
      corners.map(([x, , z], index) => `${x},${z}: ${uvs[index]}`),
    );
    expect(new Set(corners)).toEqual(new Set(['0,32: 0,0', '32,32: 1,0', '0,16: 0,1', '32,16: 1,1']));
  });
});

describe('a folder of textures', () => {
  it.each([
    ['STONE', 'game/textures/deep/er/Stone.PNG', 'stone'],
    ['*water', 'game/maps/Textures/star_water.png', 'star_water'],
    ['*water', 'textures/#water.png', 'star_water'],
    ['star_water', 'game/textures/star_water.png', 'star_water'],
    ['+0button', 'game/textures/plus_0button_fbr.png', 'plus_0button'],
    ['base\\stone', 'game/textures/base/stone.png', 'base/stone'],
    ['elsewhere/stone', 'game/textures/stone.png', 'elsewhere/stone'],
    ['stone.png', 'game/textures/stone.png', 'stone'],
    ['"old stone" 0 0 0 1 1', 'game/textures/old stone.png', 'old stone'],
  ])('has %s as %s', async (name, path, asset) => {
    const scene = await load(room([cube(name)]), { [path]: grey(7) });
    expect([scene.warnings, firstTexel(scene, asset)]).toEqual([[], [7, 7, 7, 255]]);
  });

  it('tells two of one name apart by their folders, or by the WADs that the map lists', async () => {
    const files = { 'game/textures/a/stone.png': grey(1), 'game/textures/b/stone.png': grey(2) };
    expect(firstTexel(await load(room([cube('b/stone')]), files), 'b/stone')[0]).toBe(2);
    expect(firstTexel(await load(room([cube('stone')], '', { wad: 'gone/b.wad' }), files), 'stone')[0]).toBe(
      2,
    );
  });

  it('prefers the folder that the maker names, and refuses one that is not there', async () => {
    const files = { 'art/wall.png': grey(1), 'game/own/wall.png': grey(2) };
    const text = room([], '', { _textures: '..\\own' });
    expect(firstTexel(await load(text, files), 'wall')[0]).toBe(2);
    expect(firstTexel(await load(text, files, { textures: 'art' }), 'wall')[0]).toBe(1);
    await expect(load(text, files, { textures: 'nowhere' })).rejects.toThrow(
      'nowhere: there is no such folder',
    );
  });

  it('gives a missing texture a checker and one warning, and none when it is never seen', async () => {
    const scene = await load(
      room([cube('lost'), box([0, -64, 0], [8, -8, 8], 'LOST'), box([0, 0, -12], [8, 8, -4], 'buried')]),
    );
    expect(scene.warnings).toEqual([expect.stringContaining('"lost" was not found')]);
    expect(new Set(new Uint32Array(imageOf(scene, 'lost').rgba.buffer)).size).toBe(2);
  });
});

describe('a WAD', () => {
  const palette = Uint8Array.from({ length: 768 }, (_, at) => (at % 3 === 0 ? at / 3 : at % 3));
  const textures = [
    { name: 'STONE', width: 16, height: 8, texel: (x, y) => x + y * 16 },
    { name: '{bars', width: 8, height: 8, texel: (x) => (x === 0 ? 255 : 3) },
    { name: 'lamp', width: 8, height: 8, texel: () => 250 },
  ];
  const text = (wads = '../wads/a.wad') =>
    room([cube(['stone', '{bars', 'lamp', 'wall', 'wall', 'wall'])], '', { wad: wads });

  it.each([
    ['beside it', text(), { 'game/wads/palette.lmp': palette }, {}],
    ["in the game's gfx folder", text(), { 'game/gfx/PALETTE.LMP': palette }, {}],
    ['named', text(), { 'x.lmp': palette }, { palette: 'x.lmp' }],
    ['inside it', text(), { 'game/wads/a.wad': wad(textures, palette) }, {}],
    [
      "nearby, and a path from the maker's disk",
      text('gone.wad;C:\\Quake\\WADS\\A.WAD;'),
      { 'game/palette.lmp': palette },
      {},
    ],
    [
      'nearby, and the WAD named in place of a folder',
      text(''),
      { 'game/palette.lmp': palette },
      { textures: 'game/wads/a.wad' },
    ],
    [
      'nearby, and the WAD in the named folder',
      text(''),
      { 'game/palette.lmp': palette },
      { textures: 'game/wads' },
    ],
  ])('is read with a palette %s', async (_, map, files, options) => {
    const scene = await load(map, { 'game/wads/a.wad': wad(textures), ...files }, options);
    expect(scene.warnings).toEqual([]);
    const { width, height, rgba } = imageOf(scene, 'stone');
    expect([width, height, ...rgba.subarray(17 * 4, 18 * 4)]).toEqual([16, 8, 17, 1, 2, 255]);
    expect([...imageOf(scene, '{bars').rgba.subarray(0, 8)]).toEqual([0, 0, 0, 0, 3, 1, 2, 255]);
    expect([
      materialOf(scene, '{bars').alpha,
      materialOf(scene, 'lamp').unlit,
      materialOf(scene, 'stone').unlit,
    ]).toEqual(['mask', true, undefined]);
  });

  it('says what is wrong when it has no palette, is cut short or is absent', async () => {
    await expect(load(text(), { 'game/wads/a.wad': wad(textures) })).rejects.toThrow(
      /a\.wad: .*palette\.lmp/,
    );
    await expect(load(text(), { 'game/wads/a.wad': wad(textures).subarray(0, 200) })).rejects.toThrow(
      /a\.wad: .*cut short/,
    );
    expect((await load(text())).warnings.filter((warning) => warning.includes('a.wad'))).toHaveLength(1);
  });
});

it("lays a two-layer sky's clouds over its background, as one unlit square", async () => {
  const layers = png(16, 8, (x) =>
    x >= 8 ? [0, 0, 200, 255] : x === 0 ? [0, 0, 0, 255] : [90, 90, 90, 255],
  );
  const scene = await load(room([cube('sky1')]), { 'game/textures/sky1.png': layers });
  const { width, height, rgba } = imageOf(scene, 'sky1');
  expect([width, height, ...rgba.subarray(0, 8)]).toEqual([8, 8, 0, 0, 200, 255, 90, 90, 90, 255]);
  expect(materialOf(scene, 'sky1')).toMatchObject({ sky: true, unlit: true, alpha: 'opaque' });
});

it('shows liquids from both sides, with the opacity that the worldspawn gives', async () => {
  const pools = [cube('*water'), box([-64, 0, 0], [-32, 32, 8], '*lava1')];
  const scene = await load(room(pools, '', { _wateralpha: 0.4 }));
  expect(materialOf(scene, 'star_water')).toMatchObject({
    liquid: true,
    doubleSided: true,
    alpha: 'blend',
    color: [1, 1, 1, 0.4],
  });
  expect(materialOf(scene, 'star_lava1')).toMatchObject({ liquid: true, unlit: true, alpha: 'opaque' });
  expect(materialOf(await load(room(pools, '', { _litwater: 1 })), 'star_water').unlit).toBe(false);
});

it('blends glass, whether its image or its entity says so', async () => {
  const glass = { 'game/textures/glass.png': png(8, 8, () => [9, 9, 9, 100]) };
  expect(materialOf(await load(room([cube('glass')]), glass), 'glass').alpha).toBe('blend');
  const scene = await load(room([], entity('func_wall', { alpha: 0.25 }, cube('wall'))));
  expect(scene.materials.map(({ alpha, color }) => [alpha, color[3]])).toEqual([
    ['opaque', 1],
    ['blend', 0.25],
  ]);
});
