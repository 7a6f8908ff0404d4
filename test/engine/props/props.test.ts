/** Instancing, and the tests that run on the CPU. */
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { bakeLevel, memoryFiles } from '../../../formats/baker.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { openStage } from '../open-stage.ts';
import { occlusionTests } from './occlusion.ts';
import { shadowTests } from './shadows.ts';

let site = null;
const inPage = (work, data = undefined) => site.page.evaluate(work, data);
beforeAll(async () => {
  site = await openStage();
  await inPage(async () => {
    const game = await lib.stage(lib.handPack({}));
    const groups = [];
    const { add } = game.props;
    game.props.add = (...details) => groups[groups.push(add(...details)) - 1];
    /** As `lib.stage`, but it keeps one game, since a new one compiles every shader again. */
    window.restage = async (pack, options = {}) => {
      for (const added of [...groups.splice(0), ...game.things]) added.remove();
      for (const camera of game.cameras.slice(1)) game.removeCamera(camera);
      game.camera.viewport = [0, 0, 1, 1];
      game.props.sun = lib.internalsOf(game).headset = null;
      game.setOptions(lib.DEFAULT_OPTIONS);
      game.setOptions({ look: { dither: false }, ...options });
      await game.load([pack]);
      return game;
    };
    window.HOME = [0, 0, 0, 0, 0];
    /** An empty level, and props of one model. */
    window.among = async (model, placements, props = {}, more = {}) => {
      const game = await restage(lib.handPack(more), { props });
      game.props.add(model, placements);
      return game;
    };
    window.covered = (game, pose = undefined) => {
      const picture = lib.shoot(game, pose);
      return picture.width * picture.height - picture.colour([0, 0, 0]);
    };
  });
});
afterEach(async () => {
  expect(await inPage(() => document.querySelector('canvas').getContext('webgl2').getError())).toBe(0);
  expect(site.errors).toEqual([]);
});
afterAll(() => site.close());

describe('instances', () => {
  test('are drawn to the pixel as things are, mirrored ones too, in two calls', async () => {
    const seen = await inPage(async () => {
      const placements = lib.scatter(200, (roll) => [roll(-6, 6), roll(-4, 4), roll(-14, -9)]);
      for (const [i, placement] of placements.entries()) {
        const length = Math.hypot(...placement.rotation);
        placement.rotation = placement.rotation.map((part) => part / length);
        placement.scale[0] *= i % 3 ? 1.5 : -1;
        placement.tint = undefined;
      }
      const model = lib.handGeometry(
        lib.boxFaces([0, 0, 0], [0.3, 0.5, 0.2]).map((face, i) => ({ ...face, color: [40 * i, 200, 90] })),
      );
      const game = await among(model, placements);
      const asProps = lib.shoot(game, HOME);
      const { props, triangles, drawCalls } = game.stats;
      const other = await restage(lib.handPack({}));
      for (const placement of placements) other.addThing(model, placement);
      const { pixels } = lib.compare(asProps, lib.shoot(other, HOME));
      return { props, triangles, drawCalls, pixels, shown: covered(other) > 5000 };
    });
    // The third call presents the picture.
    expect(seen).toEqual({ props: 200, triangles: 2400, drawCalls: 3, pixels: 0, shown: true });
  });

  test('take the light of the pack, or of the probes where they stand, and follow it as they move', async () => {
    const seen = await inPage(async () => {
      const probes = [
        { room: 0, at: [-1, 1.5, -3], light: [128, 0, 0] },
        { room: 0, at: [1, 1.5, -3], light: [0, 0, 128] },
      ];
      const pack = lib.corridor(1, { probes, models: { crate: lib.crate(0.2, { color: [200, 200, 200] }) } });
      const instances = Float32Array.of(0, 2.3, -3, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0);
      pack.level.props = [{ model: 'crate', instances }];
      const game = await restage(pack);
      const group = game.props.add('crate', [{ position: [-1, 1.5, -3] }], { moving: true });
      const lit = (x, y) =>
        lib
          .shoot(game)
          .at(x, y)
          .map((channel) => +(channel > 1))
          .join('');
      const before = [lit(160, 35), lit(50, 120)];
      group.place(0, { position: [1, 1.5, -3] });
      const after = lit(270, 120);
      await game.load([pack]);
      lib.shoot(game);
      const kept = game.stats.props;
      group.remove();
      lib.shoot(game);
      return [...before, after, kept, game.stats.props];
    });
    expect(seen).toEqual(['010', '100', '001', 2, 1]);
  });

  test('bad placements are refused, and change nothing', async () => {
    const seen = await inPage(async () => {
      const game = await restage(lib.yard([]));
      const at = { position: [0, 0, -3] };
      const [fixed, moving] = [false, true].map((moving) => game.props.add('crate', [at], { moving }));
      const messages = [
        () => game.props.add('crat', [at]),
        () => game.props.add('crate', [at, { position: [0, NaN, 0] }]),
        () => game.props.add('crate', [{}]),
        () => moving.place(0, { position: [0, 0, 9], rotation: [0, 0, 0, 0] }),
        () => moving.place(1, at),
        () => fixed.place(0, at),
      ].map((call) => {
        try {
          return call();
        } catch (error) {
          return error.message;
        }
      });
      lib.shoot(game, HOME);
      return [...messages, game.stats.props];
    });
    const words = [
      'Did you mean "crate"',
      'placement 1',
      'placement 0',
      'placement 0',
      'placement 1',
      'moving: true',
    ];
    expect(seen).toEqual([...words.map((word) => expect.stringContaining(word)), 2]);
  });

  test.skipIf(!hasShared)("Khronos's SimpleInstancing draws its 125 cubes", async () => {
    const path = shared('data/khronos/SimpleInstancing/glTF-Binary/SimpleInstancing.glb');
    const { pack } = await bakeLevel('cubes.glb', memoryFiles({ 'cubes.glb': readFileSync(path) }));
    const seen = await inPage(
      async (bytes) => {
        const game = await restage(Uint8Array.from(bytes));
        return [covered(game, [5, 5, 32, 0, 0]), game.stats.props];
      },
      [...writePack(pack)],
    );
    expect(seen[0]).toBeGreaterThan(5000);
    expect(seen[1]).toBe(125);
  });
});

describe('rooms and the frustum', () => {
  test('rooms hide whole chunks, and never change the picture', async () => {
    const seen = await inPage(async () => {
      const game = await restage(lib.corridor(4, { doors: [2] }), { resolution: [160, 120] });
      game.props.add(
        lib.crate(0.06),
        lib.scatter(800, (roll) => [roll(-1.8, 1.8), roll(0.2, 2.8), roll(-15.8, -0.2)]),
      );
      const random = lib.seeded(3);
      const result = { holes: 0, baked: {}, sums: new Set() };
      for (let i = 0; i < 8; i++) {
        const pose = [random() * 3 - 1.5, 1.5, -0.2 - random() * 11, i * 47, 0];
        game.setOptions({ props: { bakedOcclusion: false } });
        const whole = lib.shoot(game, pose);
        result.baked.off = (result.baked.off ?? 0) + game.props.counts.baked;
        for (const strategy of ['portal', 'adjacency', 'none']) {
          game.setOptions({ cull: { strategy }, props: { bakedOcclusion: true } });
          result.holes += lib.compare(whole, lib.shoot(game)).holes;
          const { baked, frustum, small, occluded } = game.props.counts;
          result.baked[strategy] = (result.baked[strategy] ?? 0) + baked;
          result.sums.add(baked + frustum + small + occluded + game.stats.props);
        }
      }
      return { ...result, sums: [...result.sums] };
    });
    expect(seen).toMatchObject({ holes: 0, sums: [800], baked: { off: 0, none: 0 } });
    expect(seen.baked.adjacency).toBeGreaterThan(1000);
    expect(seen.baked.portal).toBe(seen.baked.adjacency);
  });

  test('a fitted sphere drops a prop that the corner of its box would keep', async () => {
    const seen = await inPage(async () => {
      const corners = [
        [0, -1, 0],
        [1, 0, 0],
        [0, 1, 0],
        [-1, 0, 0],
      ];
      // The top of the view is 5.77 m up, and this is 1.2 m outside it.
      const game = await among(lib.handGeometry([{ corners }]), [{ position: [0, 7.16, -10] }]);
      return [true, false].map((fitBounds) => {
        game.setOptions({ props: { fitBounds } });
        return [covered(game, HOME), game.stats.props];
      });
    });
    expect(seen).toEqual([
      [0, 0],
      [0, 1],
    ]);
  });
});

describe('size', () => {
  test('smallSize drops only plain prototypes; a size of their own and levels of detail do their own work', async () => {
    const seen = await inPage(async () => {
      const card = lib.handGeometry([{ corners: lib.wall(-0.25, -0.25, 0.25, 0.25, 0) }]);
      const kinds = [{}, { meshes: 2 }, { smallSize: 2 }, { lods: [{ model: 'card', size: 5 }] }];
      const results = [];
      for (const kind of kinds) {
        const props = { smallSize: 5, fade: 'none' };
        const game = await among({ ...lib.crate(), ...kind }, [{ position: [0, 0, 0] }], props, {
          models: { card },
        });
        // It is 75% of the screen's height at one metre.
        results.push([14, 16, 40].map((z) => lib.shoot(game, [0, 0, z, 0, 0]) && game.stats.triangles));
      }
      return results;
    });
    expect(seen).toEqual([
      [12, 0, 0],
      [12, 12, 12],
      [12, 12, 0],
      [12, 2, 2],
    ]);
  });

  test('none pops, crossfade dithers by size alone, and animated dithers over time', async () => {
    const seen = await inPage(async () => {
      const result = {};
      for (const fade of ['none', 'crossfade', 'animated']) {
        const game = await among(lib.crate(), [{ position: [0, 0, -3] }], { fade, smallSize: 0 });
        const whole = covered(game, HOME);
        const shares = (smallSize, frames) => {
          game.setOptions({ props: { smallSize } });
          return Array.from({ length: frames }, () => Math.round((covered(game) / whole) * 10) / 10);
        };
        // It is 25% of the screen's height.
        result[fade] = [shares(20.1, 2), shares(26, 16).filter((_, frame) => frame % 7 === 0), shares(10, 1)];
      }
      return result;
    });
    expect(seen).toEqual({
      none: [[1, 1], [0, 0, 0], [1]],
      crossfade: [[0.5, 0.5], [0, 0, 0], [1]],
      animated: [[1, 1], [0.9, 0.5, expect.closeTo(0, 0)], [0.1]],
    });
  });
});

describe('the depth pyramid', () => occlusionTests(inPage));
describe('shadows', () => shadowTests(inPage));
