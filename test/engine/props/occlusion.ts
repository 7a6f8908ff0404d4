/** Tests of `props.hzb`. `props.test.ts` runs them, so that all share one browser. */
import { beforeAll, expect, test } from 'vitest';

const TIGHTNESS = ['loose', 'tight', 'aggressive'];
/** `props.full.test.ts` sets this. */
const FULL = process.env.ENFILADE_PROPS === 'full';

export function occlusionTests(inPage) {
  beforeAll(() =>
    inPage((full) => {
      window.STILL = [0, 1.6, 6, 0, 0];
      /** Props among three walls, and a screen that can slide across the gap between two of them. */
      window.openYard = async (props, options = {}) => {
        const walls = [
          [-20, -1, 0],
          [1, 20, 0],
          [-6, 3, -12],
        ];
        const resolution = full ? [320, 240] : [160, 120];
        const game = await restage(lib.yard(walls), {
          resolution,
          props: { smallSize: 0, ...props },
          ...options,
        });
        game.props.add(
          'crate',
          lib.scatter(full ? 5000 : 600, (roll) => [roll(-14, 14), roll(0.3, 3), roll(-24, -1)]),
        );
        const screen = lib.handGeometry(lib.boxFaces([-1.5, 0, 0], [1.5, 4, 0.1], { color: [60, 60, 200] }));
        return { game, screen: game.addThing(screen, { position: [-9, 0, 1] }) };
      };
    }, FULL),
  );

  test('with the retest, turns, cuts and a moving occluder make no hole at any tightness', async () => {
    const seen = await inPage(
      async ([tightnesses, full]) => {
        const legs = [
          // A still camera, a sidestep past the gap, a fast turn, and cuts behind and over the walls.
          () => STILL,
          (t) => [t * 3 - 1.5, 1.6, 3, 0, 0],
          (t) => [0, 1.6, -0.5, 50 - t * 130, 0],
          (t) =>
            [
              [0, 1.6, -14, 180, 0],
              [8, 1.6, 2, 0, 0],
              [8, 7, 2, 0, -25],
            ][Math.floor(t * 3)],
        ];
        const steps = full ? 60 : 7;
        const run = async (props, look) => {
          const { game, screen } = await openYard(props, { look });
          const bird = game.props.add('crate', [{ position: [0, 0, 0] }], { moving: true });
          const frames = [];
          for (let frame = 0; frame < legs.length * steps; frame++) {
            const t = (frame % steps) / steps;
            screen.position[0] = [0, 0, 2, 4, 0, -1.5, -3][frame % 7];
            bird.place(0, { position: [4 - (frame % 5), 2, -1] });
            const image = await lib.drawSettled(game, 1, legs[Math.floor(frame / steps)](t));
            frames.push({ image, props: game.stats.props });
          }
          return frames;
        };
        const results = [];
        for (const look of full ? [{}, { snap: false }, { shadows: true }] : [{}]) {
          const whole = await run({}, look);
          const sum = (frames, of) => frames.reduce((total, frame, i) => total + of(frame, i), 0);
          for (const props of [...tightnesses.map((tightness) => ({ tightness, retest: true })), {}]) {
            const frames = await run({ hzb: true, ...props }, look);
            const holes = sum(frames, ({ image }, i) => lib.compare(image, whole[i].image).holes);
            results.push({
              ...look,
              ...props,
              holes,
              share: sum(frames, (f) => f.props) / sum(whole, (f) => f.props),
            });
          }
        }
        return results;
      },
      [TIGHTNESS, FULL],
    );
    if (process.env.ENFILADE_FIGURES) console.log(seen);
    for (const { retest, holes, share } of seen) {
      // Without the retest the same path does make holes, so it is hard enough.
      if (retest) expect(holes).toBe(0);
      else expect(holes).toBeGreaterThan(0);
      expect(share).toBeLessThan(0.8);
    }
  }, 600_000);

  test('with a still camera, loose and tight change no pixel, and each tightness hides more than the last', async () => {
    const [loose, tight, aggressive, expanded] = await inPage(async (tightnesses) => {
      const { game } = await openYard({});
      const whole = await lib.drawSettled(game, 1, STILL);
      const results = [];
      for (const props of [
        ...tightnesses.map((tightness) => ({ tightness })),
        { tightness: 'tight', expansion: 12 },
      ]) {
        game.setOptions({ props: { hzb: true, ...props } });
        const { pixels } = lib.compare(whole, await lib.drawSettled(game, 3));
        results.push({ pixels, hidden: game.props.counts.occluded });
      }
      return results;
    }, TIGHTNESS);
    if (process.env.ENFILADE_FIGURES) console.log({ loose, tight, aggressive, expanded });
    expect([loose.pixels, tight.pixels, expanded.pixels]).toEqual([0, 0, 0]);
    expect(loose.hidden).toBeGreaterThan(100);
    expect(tight.hidden).toBeGreaterThan(loose.hidden);
    expect(aggressive.hidden).toBeGreaterThan(tight.hidden);
    expect(expanded.hidden).toBeLessThan(tight.hidden);
  });

  test('a verdict lasts three frames at most, a cut ends it, and no frame waits for the next', async () => {
    const seen = await inPage(async () => {
      const { game, screen } = await openYard({ hzb: true });
      const hides = () => game.props.counts.occluded > 0;
      screen.position[0] = 0;
      await lib.drawSettled(game, 2, STILL);
      const behindScreen = game.stats.props;
      screen.visible = false;
      await lib.drawSettled(game, 2);
      const returned = game.stats.props > behindScreen;

      // No fence signals within one task, so these readbacks are all overdue.
      const { gl } = lib.internalsOf(game);
      const waits = [];
      for (const name of ['getBufferSubData', 'clientWaitSync', 'finish', 'getError'])
        gl[name] = () => waits.push(name);
      const overdue = [0, 1, 2, 3, 4].map(() => game.draw() ?? hides());
      for (const name of ['getBufferSubData', 'clientWaitSync', 'finish', 'getError']) delete gl[name];

      const afterCuts = [];
      for (const pose of [
        [0, 1.6, 7, 0, 0],
        [0, 1.6, 7, 30, 0],
      ]) {
        await lib.drawSettled(game, 3);
        afterCuts.push(hides());
        await lib.drawSettled(game, 1, pose);
        afterCuts.push(hides());
      }
      return { returned, overdue, waits, afterCuts };
    });
    expect(seen).toEqual({
      returned: true,
      overdue: [true, true, true, false, false],
      waits: [],
      afterCuts: [true, false, true, false],
    });
  });

  test('a prop behind a slit one pixel wide is never culled while seen (godot#53288)', async () => {
    const seen = await inPage(async () => {
      const results = [];
      for (const [tightness, retest] of [
        ['loose', false],
        ['tight', false],
        ['aggressive', true],
      ]) {
        for (const column of [150, 159, 160, 163]) {
          // At 208 pixels to the eye and 3.25 m, a pixel is 1/64 m.
          const [left, right] = [column - 160, column - 159].map((pixel) => pixel / 64);
          const faces = [lib.wall(-9, -9, left, 9, -3.25), lib.wall(right, -9, 9, 9, -3.25)].map(
            (corners) => ({ corners }),
          );
          const red = lib.crate(1, { color: [255, 0, 0], material: { unlit: true } });
          const props = { hzb: true, tightness, retest, expansion: 0 };
          const game = await among(red, [{ position: [0, 0, -15] }, { position: [15, 0, -30] }], props, {
            faces,
          });
          const picture = lib.picture(await lib.drawSettled(game, 3, HOME));
          const across = picture.count(([r, g], _, y) => y === 120 && r > 25 && g === 0);
          results.push(`${across} pixel, ${game.stats.props} prop`);
        }
      }
      return results;
    });
    expect(seen).toEqual(Array(12).fill('1 pixel, 1 prop'));
  });

  test.each([
    [320, 240],
    [321, 241],
  ])(
    'at %i×%i every mip keeps one far pixel in the last row (bevy#14062, #22603, #14042)',
    async (width, height) => {
      const seen = await inPage(
        async ([width, height]) => {
          const results = [];
          for (const column of [0, 101, width - 1]) {
            const game = await restage(lib.handPack({}), {
              resolution: [width, height],
              look: { snap: false },
              props: { hzb: true },
            });
            const pixel = 4 / Math.round(height / 2 / Math.tan(Math.PI / 6));
            const [left, right] = [column, column + 1].map((x) => (x - width / 2) * pixel);
            const top = (1 - height / 2) * pixel;
            const pieces = [
              [-9, top, 9, 9],
              [-9, -9, left, 9],
              [right, -9, 9, 9],
            ];
            game.addThing(lib.handGeometry(pieces.map((piece) => ({ corners: lib.wall(...piece, -4) }))));
            game.props.add(lib.crate(), [{ position: [0, 0, -9] }]);
            const open = lib.picture(await lib.drawSettled(game, 1, HOME)).colour([0, 0, 0]);
            const mips = await lib.readPyramid(game);
            const kept = mips.filter(({ metres, width: across }, mip) => {
              const far = [...metres.keys()].filter((at) => metres[at] > 4.1);
              return `${far}` === `${((height - 1) >> (mip + 1)) * across + (column >> (mip + 1))}`;
            });
            results.push([open, mips.length, kept.length]);
          }
          return results;
        },
        [width, height],
      );
      expect(seen).toEqual(Array(3).fill([1, 9, 9]));
    },
  );

  test('each camera keeps its own history, and a lost context loses nothing', async () => {
    const seen = await inPage(async () => {
      const { game } = await openYard({}, { cull: { perCamera: true } });
      game.camera.viewport = [0, 0, 0.5, 1];
      game.addCamera({ pose: [0, 1.6, -15, 180, 0], viewport: [0.5, 0.2, 0.5, 0.8] });
      const whole = await lib.drawSettled(game, 1, [8, 1.6, 3, 0, 0]);
      game.setOptions({ props: { hzb: true } });
      const look = async () => [
        lib.compare(whole, await lib.drawSettled(game, 3)).pixels,
        game.props.counts.occluded,
      ];
      const before = await look();
      const loser = lib.internalsOf(game).gl.getExtension('WEBGL_lose_context');
      game.draw();
      await new Promise((done) => game.on('contextLost', () => setTimeout(done)) && loser.loseContext());
      await new Promise((done) => game.on('contextRestored', done) && loser.restoreContext());
      return { before, after: await look() };
    });
    expect(seen.before[0]).toBe(0);
    expect(seen.before[1]).toBeGreaterThan(150);
    expect(seen.after).toEqual(seen.before);
  });

  test('in a headset it is off, with one notice, and either eye keeps its props', async () => {
    const seen = await inPage(async () => {
      const game = await among(
        lib.crate(),
        [-20, 0, 20].map((x) => ({ position: [x, 0, -5] })),
        { hzb: true },
      );
      const state = lib.internalsOf(game);
      const eyes = [-20, 20].map((x, i) => {
        const eye = lib.createEye();
        const toWorld = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
        const projection = [1, 0, 0, 0, 0, 1, 0, 0, 0.2, 0, -1, -1, 0, 0, -0.1, 0];
        lib.aimHeadsetEye(
          eye,
          toWorld,
          projection,
          { x: i * 100, y: 0, width: 100, height: 100 },
          state.headsetOptions,
        );
        return eye;
      });
      const { warn } = console;
      const notices = [];
      console.warn = (text) => notices.push(text);
      state.headset = { eyes, framebuffer: null, fade: 0, vignette: 0 };
      for (let frame = 0; frame < 3; frame++) game.draw();
      console.warn = warn;
      const row = new Uint8Array(200 * 4);
      state.gl.readPixels(0, 50, 200, 1, state.gl.RGBA, state.gl.UNSIGNED_BYTE, row);
      return { notices, props: game.stats.props, shown: [40, 70, 140].map((x) => row[x * 4] > 0) };
    });
    expect(seen).toEqual({
      notices: [expect.stringContaining('off in a headset')],
      props: 2,
      shown: [true, false, true],
    });
  });
}
