import { describe, expect, it } from 'vitest';
import { bakeScene } from '../../../formats/bake/scene.ts';
import { inline } from '../../../formats/bake/work.ts';
import {
  bake,
  box,
  colorAt,
  greenAt,
  image,
  lamp,
  material,
  sceneOf,
  sheet,
  sun,
  trianglesOf,
} from './scenes.ts';

const floor = sheet([-6, 0, -6], [6, 0, 6]);
const room = box([-4, 0, -4], [4, 3, 4], -1);
const white = image('white', 4, 4, () => [255, 255, 255, 255]);
const textured = (more = {}) => material({ color: [1, 1, 1, 1], image: 0, ...more });
/** Lamps alone, so that a shadow is black. */
const DIRECT = { ambient: 0, bounce: 0, ambientOcclusion: 0 };

describe('lamps', () => {
  it('fall off by the inverse square and the cosine', async () => {
    const parts = { surfaces: [floor], images: [white], materials: [textured()], lights: [lamp([0, 4, 0])] };
    const { level } = await bake(parts, { ...DIRECT, exposure: 0.08 });
    const linear = (x) => (greenAt(level, [x, 0, 0]) / 128) ** 2.2;
    expect(linear(0)).toBeCloseTo((100 * 0.08) / 16, 1);
    expect(linear(4) / linear(0)).toBeCloseTo(Math.SQRT1_2 / 2, 1);
  });

  it('keep to their cone, their range and their colour', async () => {
    const spot = lamp([0, 3, 0], { type: 'spot', cone: [0.3, 0.5], color: [1, 0, 0] });
    const short = lamp([4, 1, 4], { range: 1.8, color: [0, 0, 1] });
    const { level } = await bake({ surfaces: [floor], lights: [spot, short] }, { ...DIRECT, exposure: 0.1 });
    expect(colorAt(level, [0, 0, 0])).toEqual([expect.closeTo(180, -2), 0, 0]);
    expect(colorAt(level, [4, 0, 4])[2]).toBeGreaterThan(150);
    expect(colorAt(level, [4, 0, 0])).toEqual([0, 0, 0]);
  });

  it('get a pool of light on a large face that has no vertex near', async () => {
    const { level } = await bake(
      { surfaces: [floor], lights: [lamp([1, 0.5, 1])] },
      { ...DIRECT, exposure: 0.003 },
    );
    expect(greenAt(level, [1, 0, 1])).toBeGreaterThan(3 * greenAt(level, [2, 0, 2]));
  });

  it('light each side of a double-sided sheet by itself', async () => {
    const materials = [material({ doubleSided: true })];
    const { level } = await bake({ surfaces: [floor], materials, lights: [lamp([0, -2, 0])] }, DIRECT);
    expect(greenAt(level, [0, 0, 0], [0, -1, 0])).toBeGreaterThan(120);
    expect(greenAt(level, [0, 0, 0])).toBe(0);
  });

  it('shine out of a glowing bulb', async () => {
    const bulb = box([-0.1, 1.9, -0.1], [0.1, 2.1, 0.1], 1, { material: 1 });
    const materials = [material(), material({ emissive: [1, 1, 1] })];
    const { level } = await bake({ surfaces: [room, bulb], materials, lights: [lamp([0, 2, 0])] }, DIRECT);
    expect(greenAt(level, [0, 0, 0])).toBeGreaterThan(120);
  });
});

describe('shadows', () => {
  const grate = image('grate', 4, 4, (x) => [255, 255, 255, x % 2 ? 255 : 0]);
  async function under(cover, more = {}, settings = {}) {
    const surfaces = [floor, sheet([-3, 2, -3], [3, 2, 3], -1, { material: 1, ...more })];
    const parts = { surfaces, images: [grate], materials: [material(), material(cover)], lights: [sun()] };
    const { level } = await bake(parts, { ...DIRECT, ...settings });
    return colorAt(level, [0, 0, 0]).map((value) => value / greenAt(level, [5, 0, 5]));
  }

  it('fall from what is opaque, whichever way it faces', async () =>
    expect(await under({})).toEqual([0, 0, 0]));
  it('can be turned off', async () => expect((await under({}, {}, { shadows: false }))[1]).toBeCloseTo(1));
  it('do not fall from the sky, liquids, or what is not drawn or casts none', async () => {
    const passed = [
      await under({ sky: true }),
      await under({ liquid: true }),
      await under({}, { drawn: false }),
      await under({}, { castsShadow: false }),
    ];
    for (const [, green] of passed) expect(green).toBeCloseTo(1);
  });
  it('are partial under a grate', async () =>
    expect((await under({ image: 0, alpha: 'mask' }))[1]).toBeCloseTo(0.75, 1));
  it('take the colour of glass', async () => {
    const [red, green] = await under({ color: [1, 0, 0, 0.5], alpha: 'blend' });
    expect(red).toBeGreaterThan(0.85);
    expect(green).toBeLessThan(0.7);
  });

  it.each([0, 0.7])('keep light from running under a thin wall at x = %d', async (x) => {
    const wall = sheet([x, 0, -4], [x, 3, 4], 1, { material: 1 });
    const materials = [material(), material({ doubleSided: true })];
    const { level } = await bake({ surfaces: [room, wall], materials, lights: [lamp([2, 2, 0])] }, DIRECT);
    for (const z of [-3.9, -1, 0.3, 2]) {
      expect(greenAt(level, [x - 0.02, 0, z])).toBe(0);
      expect(greenAt(level, [x + 0.02, 0, z])).toBeGreaterThan(40);
    }
  });

  it.each([false, true])(
    'leave no blotch around a vertex under a post (double-sided: %s)',
    async (doubleSided) => {
      const surfaces = [floor, box([-0.2, -1, -0.2], [0.2, 1, 0.2])];
      const parts = { surfaces, materials: [material({ doubleSided })] };
      for (const lights of [[sun()], []]) {
        const { level } = await bake({ ...parts, lights }, { lightDetail: 2 });
        expect(greenAt(level, [0.3, 0, 0.1])).toBeGreaterThan(0.75 * greenAt(level, [4, 0, 4]));
      }
    },
  );
});

describe('exposure', () => {
  const house = (factor) => ({
    surfaces: [room],
    lights: [
      lamp([1, 2.5, 1], { intensity: 54_351 * factor }),
      lamp([-2, 1, -2], { intensity: 5435 * factor }),
    ],
  });

  it('gives the same picture for 54,351 cd and 683 times less', async () => {
    const [bright, faint] = [await bake(house(1)), await bake(house(1 / 683))];
    expect(faint.level.vertices).toEqual(bright.level.vertices);
    expect(faint.summary.exposure / bright.summary.exposure).toBeCloseTo(683);
  });

  it('leaves a lit room neither dark nor burnt out', async () => {
    const { level } = await bake({
      ...house(1),
      images: [white],
      materials: [textured({ color: [0.8, 0.8, 0.8, 1] })],
    });
    const greens = trianglesOf(level).flatMap((triangle) => triangle.map(({ front }) => front[1]));
    expect(Math.min(...greens)).toBeGreaterThan(35);
    expect(greenAt(level, [1, 0, 1])).toBeGreaterThan(100);
    expect(Math.max(...greens)).toBeLessThan(200);
  });

  it('can be set', async () => {
    const { level, summary } = await bake(house(1));
    const dim = await bake(house(1), { exposure: summary.exposure / 4 });
    expect(dim.summary.exposure).toBe(summary.exposure / 4);
    expect(greenAt(dim.level, [1, 0, 1])).toBeLessThan(0.7 * greenAt(level, [1, 0, 1]));
  });
});

describe('light that is not direct', () => {
  it('shows a level with no lights, with each wall a different shade', async () => {
    const { level } = await bake({ surfaces: [room], images: [white], materials: [textured()] });
    const shades = [0, 1, 2].flatMap((axis) =>
      [1, -1].map((sign) => {
        const point = [0, 1.5, 0].with(axis, axis === 1 ? 1.5 - 1.5 * sign : -4 * sign);
        return Math.round(greenAt(level, point, [0, 0, 0].with(axis, sign)) / 4);
      }),
    );
    expect(new Set(shades).size).toBe(6);
    expect(Math.min(...shades) * 4).toBeGreaterThan(64);
  });

  it('darkens corners, by as much as is asked', async () => {
    const ratio = async (ambientOcclusion) => {
      const { level } = await bake({ surfaces: [room] }, { ambientOcclusion });
      return greenAt(level, [4, 0, 4]) / greenAt(level, [0, 0, 0]);
    };
    expect(await ratio(0)).toBe(1);
    expect(await ratio(1)).toBeLessThan(0.6);
  });

  it('darkens the floor along a partition that stands between two cuts', async () => {
    const wall = sheet([1, 0, -4], [1, 3, 4], 1, { material: 1 });
    const materials = [material(), material({ doubleSided: true })];
    const { level } = await bake({ surfaces: [room, wall], materials });
    expect(greenAt(level, [0.98, 0, 0])).toBeLessThan(0.95 * greenAt(level, [0, 0, 0]));
  });

  it('takes the colour of the ambient setting', async () => {
    const [red, green, blue] = colorAt(
      (await bake({ surfaces: [floor] }, { ambient: [1, 0.5, 0] })).level,
      [0, 0, 0],
    );
    expect([green / red, blue]).toEqual([expect.closeTo(0.5, 1), 0]);
  });

  it('bounces off a lit floor, in its colour', async () => {
    const surfaces = [sheet([-4, 0, -4], [4, 0, 4], 1, { material: 1 }), sheet([-4, 3, -4], [4, 3, 4], -1)];
    const materials = [material(), material({ color: [0.8, 0, 0, 1] })];
    const lights = [lamp([0, 2.9, 0], { type: 'spot', cone: [0.6, 0.8] })];
    const ceiling = colorAt(
      (await bake({ surfaces, materials, lights }, { ambient: 0 })).level,
      [0, 3, 0],
      [0, -1, 0],
    );
    expect(ceiling[0]).toBeGreaterThan(50);
    expect(ceiling[1]).toBe(0);
  });
});

describe('materials', () => {
  const dark = async (more, surface = {}) =>
    colorAt(
      (
        await bake(
          {
            surfaces: [{ ...floor, ...surface }],
            images: [white],
            materials: [material(more)],
            lights: [lamp([0, -1, 0])],
          },
          DIRECT,
        )
      ).level,
      [0, 0, 0],
    );

  it('show their own colour when unlit', async () => {
    expect(await dark({ unlit: true, color: [1, 0.216, 0, 1] })).toEqual([255, 128, 0]);
    expect(await dark({ unlit: true, color: [1, 1, 1, 1], image: 0 })).toEqual([128, 128, 128]);
  });

  it('glow in the dark when emissive', async () =>
    expect(await dark({ emissive: [0, 0.216, 1] })).toEqual([0, 128, 255]));

  it('are multiplied by vertex paint', async () => {
    const colors = new Float32Array(18).map((_, i) => [1, 0.216, 0][i % 3]);
    expect(await dark({ unlit: true, color: [1, 1, 1, 1] }, { colors })).toEqual([255, 128, 0]);
    const [red, green, blue] = colorAt((await bake({ surfaces: [{ ...floor, colors }] })).level, [0, 0, 0]);
    expect([green / red, blue]).toEqual([expect.closeTo(0.5, 1), 0]);
  });
});

describe("Quake's lights", () => {
  /** On a floor 64 map units under the light. */
  async function quake(lights, lighting = {}) {
    const placedLights = lights.map(([intensity, delay = 0, wait = 1]) =>
      lamp([0, 2, 0], { intensity, quake: { delay, wait, unitsPerMetre: 32 } }),
    );
    const parts = { surfaces: [floor], images: [white], materials: [textured()], lights: placedLights };
    return greenAt((await bake({ ...parts, lighting: { model: 'quake', ...lighting } })).level, [0, 0, 0]);
  }

  it.each([
    ['linear', [[320]], 128],
    ['linear, with a wait', [[384, 0, 2]], 128],
    ['inverse', [[128, 1]], 128],
    ['inverse square', [[64, 2]], 128],
    ['constant', [[256, 3]], 128],
    ['offset inverse square', [[576, 5]], 128],
    ['two that add', [[192], [192]], 128],
    ['one that darkens', [[420], [-164]], 128],
    ['a local minimum', [[256, 4], [200]], 128],
    ['too bright', [[2000]], 255],
  ])('fall off as the mapper expects: %s', async (_, lights, expected) => {
    expect(Math.abs((await quake(lights)) - expected)).toBeLessThanOrEqual(2);
  });

  it('are turned up for dark textures, as a player would turn up the gamma', async () => {
    const exposureFor = async (grey) => {
      const images = [image('stone', 4, 4, () => [grey, grey, grey, 255])];
      const lighting = { model: 'quake', minimum: [32, 32, 32] };
      const { level, summary } = await bake({ surfaces: [floor], images, materials: [textured()], lighting });
      return [summary.exposure, greenAt(level, [0, 0, 0])];
    };
    expect(await exposureFor(160)).toEqual([1, 16]);
    expect(await exposureFor(42)).toEqual([3, 45]);
  });

  it('take a minimum, and light from the sky', async () => {
    expect(await quake([[10]], { minimum: [256, 256, 256] })).toBe(128);
    expect(await quake([], { skylight: [256, 256, 256] })).toBe(128);
  });
});

describe('color', () => {
  it.each([
    ['physical', {}, { exposure: 1 }, 0.25 ** (1 / 2.2)],
    ['quake', { intensity: 2000, quake: { delay: 0, wait: 1, unitsPerMetre: 32 } }, { exposure: 3 }, 0.25],
  ])('keeps its hue under a %s lamp that is far too bright', async (model, kind, settings, share) => {
    const lights = [lamp([0, 1, 0], { color: [1, 0.5, 0.25], ...kind })];
    const parts = {
      surfaces: [floor],
      images: [white],
      materials: [textured()],
      lights,
      lighting: { model },
    };
    const [red, , blue] = colorAt((await bake(parts, { ...DIRECT, ...settings })).level, [0, 0, 0]);
    expect(red).toBeGreaterThan(150);
    expect(blue / red).toBeCloseTo(share, 1);
  });

  it('is brighter on the side of a probe that a lamp is on', async () => {
    const lights = [lamp([30, 1.5, 0], { color: [1, 0, 0] }), lamp([-30, 1.5, 0], { color: [0, 0, 1] })];
    const rooms = [{ name: 'all', min: [-1, 0, -1], max: [1, 2, 1] }];
    const { level } = await bake({ surfaces: [floor], lights, rooms }, { ...DIRECT, exposure: 5 });
    const [east, west] = [...level.probeSides].map((color) => [color & 255, color >> 16]);
    expect(east[0]).toBeGreaterThan(3 * east[1]);
    expect(west[1]).toBeGreaterThan(3 * west[0]);
  });
});

it('gives each batch of vertices the same light, whichever was traced before it', async () => {
  const bulb = box([0.9, 1.9, 0.9], [1.1, 2.1, 1.1], 1, { material: 1 });
  const scene = sceneOf({
    surfaces: [room, bulb, box([-1, 0, -1], [0, 2, 0])],
    materials: [material(), material({ emissive: [1, 1, 1] })],
    lights: [lamp([1, 2, 1]), lamp([-3, 1, -3])],
  });
  let most = 0;
  const backward = {
    ...inline,
    async map(job, shared, items) {
      if (job.name === 'lightBatch') most = items.length;
      return (await inline.map(job, shared, items.toReversed())).reverse();
    },
  };
  const [first, second] = await Promise.all(
    [inline, backward].map((work) => bakeScene(scene, { subdivision: 0.3 }, { work })),
  );
  expect(most).toBeGreaterThan(1);
  expect(Buffer.compare(second.pack.level.vertices, first.pack.level.vertices)).toBe(0);
});
