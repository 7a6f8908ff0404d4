/** Tests of `look.shadows`. `props.test.ts` runs them, so that all share one browser. */
import { beforeAll, expect, test } from 'vitest';

export function shadowTests(inPage) {
  beforeAll(() =>
    inPage(() => {
      window.inSun = async (walls, sun, props = {}) => {
        const options = { resolution: [160, 120], look: { shadows: true, dither: false }, props };
        const game = await restage(lib.yard(walls), options);
        game.props.sun = sun;
        return game;
      };
      /** How many pixels of the ground are each of a shadow's two greens. */
      window.shaded = (image) =>
        [7, 11].map((green) => lib.picture(image).count(([r, g, b]) => g === green && r === b && r < g));
    }),
  );

  test('a prop and a thing cast the same hard, dithered shadow, from out of view', async () => {
    const seen = await inPage(async () => {
      const game = await inSun([], [0, -1, 0]);
      const above = { position: [0, 9, -4], scale: [4, 1, 4] };
      const look = async () => shaded(await lib.drawSettled(game, 1, [0, 1.6, 0, 0, -20]));
      const bare = await look();
      const group = game.props.add('crate', [above]);
      const prop = await look();
      const drawn = game.stats.props;
      group.remove();
      game.addThing('crate', above);
      const thing = await look();
      game.setOptions({ look: { shadows: false } });
      return { bare, prop, drawn, thing, off: await look() };
    });
    expect(seen).toMatchObject({ bare: [0, 0], drawn: 0, thing: seen.prop, off: [0, 0] });
    expect(seen.prop[0]).toBeGreaterThan(300);
    expect(seen.prop[1] / seen.prop[0]).toBeCloseTo(1, 1);
  });

  test('lossless culling changes no pixel, and 8 segments cull more than 1', async () => {
    const seen = await inPage(async () => {
      const results = [];
      for (const sun of [
        [0.7, -0.35, 0.3],
        [-0.3, -0.5, -0.6],
      ]) {
        const game = await inSun(
          [
            [-20, -1.5, 0],
            [1.5, 20, 0],
          ],
          sun,
          { hzb: true, shadowOcclusion: false },
        );
        game.props.add(
          'crate',
          lib.scatter(500, (roll) => [roll(-12, 12), roll(0.3, 3.5), roll(-16, -1)]),
        );
        const whole = await lib.drawSettled(game, 2, [0, 1.6, 5, 0, 0]);
        const result = { shadow: shaded(whole)[0], dropped: [game.props.counts.castersOccluded], pixels: 0 };
        for (const shadowSegments of [1, 8]) {
          game.setOptions({ props: { shadowOcclusion: true, shadowSegments } });
          result.pixels += lib.compare(whole, await lib.drawSettled(game, 2)).pixels;
          result.dropped.push(game.props.counts.castersOccluded);
        }
        results.push(result);
      }
      return results;
    });
    if (process.env.ENFILADE_FIGURES) console.log(seen);
    for (const { shadow, dropped, pixels } of seen) {
      expect([pixels, dropped[0]]).toEqual([0, 0]);
      expect(shadow).toBeGreaterThan(20);
      expect(dropped[1]).toBeGreaterThan(0);
      expect(dropped[2]).toBeGreaterThan(dropped[1]);
    }
  });

  test('a hidden caster still casts, and with the retest its shadow is never late', async () => {
    const seen = await inPage(async () => {
      // Its shadow falls a few metres to its right, where only a screen can hide it.
      const game = await inSun([[-20, -1, -3]], [1, -0.42, 0], { hzb: true, retest: true });
      game.props.add('crate', [{ position: [-4.7, 1.8, -6], scale: [2, 2, 2] }]);
      const screen = game.addThing({ ...lib.crate(2), lit: true }, { position: [0, 1.6, -3] });
      await lib.drawSettled(game, 3, [0, 1.6, 0, 0, 0]);
      const { castersOccluded } = game.props.counts;
      screen.position[2] = 9;
      const [first] = shaded(await lib.drawSettled(game));
      const [later] = shaded(await lib.drawSettled(game, 3));
      return { castersOccluded, first, later, drawn: game.stats.props };
    });
    expect(seen).toMatchObject({ castersOccluded: 1, first: seen.later, drawn: 0 });
    expect(seen.later).toBeGreaterThan(20);
  });

  test('limits drop the casters of one group that are out of view or far away', async () => {
    const seen = await inPage(async () => {
      const game = await inSun([], [0, -1, 0]);
      const places = [
        [0, 1, -4],
        [0, 1, -15],
        [0, 1, 3],
      ].map((position) => ({ position }));
      game.props.add('crate', places);
      game.props.add(lib.crate(), places);
      return [{ frustum: true }, { distance: 10 }, { frustum: true, distance: 10 }, {}].map((limits) => {
        game.props.limitShadows(['crate'], limits);
        lib.shoot(game, [0, 1.6, 0, 0, 0]);
        return [game.props.counts.casters, game.props.counts.castersLimited];
      });
    });
    expect(seen).toEqual([
      [5, 1],
      [5, 1],
      [4, 2],
      [6, 0],
    ]);
  });
}
