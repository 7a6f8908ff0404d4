import { describe, expect, it } from 'vitest';
import { placePoint } from '../../../formats/geometry/transform.ts';
import { pointsOf } from '../../../formats/geometry/vector.ts';
import { reversed } from '../../../formats/import/surfaces.ts';
import { VERTEX, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import { bake, box, greenAt, image, lamp, material, placed, sheet, sun, trianglesOf } from './scenes.ts';

const floor = sheet([-6, 0, -6], [6, 0, 6]);
const blender = [material(), material({ name: 'default', doubleSided: true })];
const spawn = { position: [4, 0, 4], yaw: 0 };

describe('a double-sided mesh', () => {
  const cube = (half, skip) => box([-half, 0, -half], [half, 2 * half, half], 1, { material: 1 }, skip);
  async function sidesOf(surface, more = {}) {
    const { level } = await bake({ surfaces: [floor, surface], materials: blender, rooms: [], ...more });
    const own = trianglesOf(level).filter(([corner]) => corner.material.name === 'default');
    return { level, sides: [...new Set(own.map(([corner]) => (corner.material.doubleSided ? 2 : 1)))] };
  }

  it('has one side when it is closed, whichever way its normals point', async () => {
    for (const surface of [cube(0.3), cube(1), reversed(cube(1))]) {
      const { level, sides } = await sidesOf(surface, { lights: [sun()], spawn });
      expect(sides).toEqual([1]);
      expect(greenAt(level, [0, Math.max(...surface.positions), 0])).toBeGreaterThan(100);
    }
    expect((await sidesOf(cube(2), { spawn })).sides).toEqual([1]);
  });

  it('keeps both when it is open, or see-through', async () => {
    expect((await sidesOf(cube(0.3, ['+y']))).sides).toEqual([2]);
    const materials = [material(), { ...blender[1], color: [1, 1, 1, 0.5], alpha: 'blend' }];
    expect((await sidesOf(cube(0.3), { materials })).sides).toEqual([2]);
  });

  it.each([
    ['the spawn', { spawn: { position: [0, 0, 0], yaw: 0 } }],
    ['a light', { spawn, lights: [lamp([0, 2, 0])] }],
    ['an entity', { spawn, entities: [placed([0, 0, 0], { name: 'exit', class: 'exit', properties: {} })] }],
    ['nothing, in a level with no spawn', {}],
  ])('keeps both when it is a room that holds %s', async (_, more) => {
    expect((await sidesOf(cube(2), more)).sides).toEqual([2]);
  });

  it('has one side as a prop', async () => {
    const models = [{ name: 'crate', surfaces: [cube(0.3)] }];
    const props = [placed([0, 0, 0], { model: 0, solid: false })];
    const { pack } = await bake({ surfaces: [floor], materials: blender, models, props });
    expect(pack.models.get('crate').materials).toEqual([{ name: 'default' }]);
  });
});

describe('faces in one plane', () => {
  const names = ['floor', 'rug', 'stain'];
  const holes = image('holes', 4, 4, (x) => [255, 255, 255, x % 2 ? 255 : 0]);
  const flat = (name, min, max, y = 0, sign = 1) =>
    sheet([min[0], y, min[1]], [max[0], y, max[1]], sign, {
      material: names.indexOf(name),
      object: `${name} ${min}`,
    });
  const layersIn = (geometry) =>
    names.map((name) => [
      ...new Set(
        trianglesOf(geometry)
          .flat()
          .filter((corner) => corner.material.name === name)
          .map(({ index }) => geometry.vertices[index * VERTEX_BYTES + VERTEX.layer] & 15),
      ),
    ]);
  async function layersOf(surfaces, more = []) {
    const materials = names.map((name, at) => material({ name, ...more[at] }));
    return layersIn((await bake({ surfaces, materials, images: [holes], spawn })).level);
  }
  const ground = flat('floor', [-6, -6], [6, 6]);
  const rug = flat('rug', [-4, -4], [4, 4]);

  it('are stacked with the smaller on top, in any order', async () => {
    const stain = flat('stain', [3.5, 0], [4.5, 1]);
    expect(await layersOf([stain, rug, ground])).toEqual([[0], [1], [2]]);
    expect(await layersOf([ground, rug, stain])).toEqual([[0], [1], [2]]);
  });

  it('count a floor of small tiles as one face', async () => {
    const tiles = Array.from({ length: 36 }, (_, at) => {
      const [x, z] = [(at % 6) * 2 - 6, Math.floor(at / 6) * 2 - 6];
      const tile = flat('floor', [x, z], [x + 2, z + 2]);
      return { ...tile, uvs: new Float32Array(12).fill(at) };
    });
    expect(await layersOf([rug, ...tiles])).toEqual([[0], [1], []]);
  });

  it('are found on a slope, where rounding parts them', async () => {
    const slope = placed([0.123, 1, 0], { rotation: [0.2, 0.3, 0.1, Math.sqrt(0.86)] });
    const tilt = (surface) => ({
      ...surface,
      positions: Float32Array.from(pointsOf(surface.positions).flatMap((point) => placePoint(slope, point))),
    });
    expect(await layersOf([flat('rug', [-1, -1], [1, 0.5]), ground].map(tilt))).toEqual([[0], [1], []]);
  });

  it('put what has holes on top, and a double-sided face whichever way it points', async () => {
    const masked = { image: 0, alpha: 'mask' };
    expect(await layersOf([flat('stain', [-7, -7], [7, 7]), ground], [{}, {}, masked])).toEqual([
      [0],
      [],
      [1],
    ]);
    const flipped = flat('rug', [-1, -1], [1, 1], 0, -1);
    expect(await layersOf([flipped, ground], [{}, { doubleSided: true }])).toEqual([[0], [1], []]);
  });

  it('need no layer when they only meet, face apart, or have a gap', async () => {
    const others = [
      flat('rug', [6, -6], [7, 6]),
      flat('rug', [0, 0], [1, 1], 0, -1),
      flat('stain', [2, 2], [3, 3], -0.002),
    ];
    expect(await layersOf([ground, ...others])).toEqual([[0], [0], [0]]);
  });

  it('include a flat prop, wherever it is laid', async () => {
    const models = [{ name: 'rug', surfaces: [flat('rug', [-1, -1], [1, 1])] }];
    const materials = names.map((name) => material({ name }));
    const { pack } = await bake({
      surfaces: [ground],
      materials,
      models,
      props: [placed([0, 0, 0], { model: 0 })],
    });
    expect(layersIn(pack.models.get('rug'))[1][0]).toBeGreaterThan(0);
  });
});
