/**
 * What each option of props costs and gains: `npx tsx test/bench/props.ts [wall] [cards] [court] [live] [--pack FILE]`.
 * `ms` runs from `draw` until the GPU has finished the frame, and `script` is the call alone. `cpu` is the time
 * that all the browser's processes spent on it, which on software GL holds the drawing too, and which a busy
 * machine hardly changes. Settings take turns. `--pack` names the court, already baked.
 */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { writePack } from '../../formats/pack/index.ts';
import { TOUR_SECONDS, tourPose } from '../../games/court/tour.ts';
import { openStage } from '../engine/open-stage.ts';

const { values, positionals } = parseArgs({ options: { pack: { type: 'string' } }, allowPositionals: true });
const wanted = (part: string) => positionals.length === 0 || positionals.includes(part);

const hzb = (more = {}) => ({ props: { hzb: true, ...more } });
const shadows = (props = {}, limited = true) => ({ look: { shadows: true }, props, limited });

const WALL_SETTINGS = {
  'hzb off': {},
  loose: hzb({ tightness: 'loose' }),
  tight: hzb(),
  aggressive: hzb({ tightness: 'aggressive' }),
  'tight, retest': hzb({ retest: true }),
};

const COURT_SETTINGS = {
  defaults: {},
  'bakedOcclusion off': { props: { bakedOcclusion: false } },
  'fitBounds off': { props: { fitBounds: false } },
  'smallSize 0': { props: { smallSize: 0 } },
  'smallSize 2, none': { props: { smallSize: 2, fade: 'none' } },
  'smallSize 2, crossfade': { props: { smallSize: 2, fade: 'crossfade' } },
  'smallSize 2, animated': { props: { smallSize: 2 } },
  'hzb loose': hzb({ tightness: 'loose' }),
  'hzb tight': hzb(),
  'hzb aggressive': hzb({ tightness: 'aggressive' }),
  'hzb, expansion 0': hzb({ expansion: 0 }),
  'hzb, expansion 8': hzb({ expansion: 8 }),
  'hzb, retest': hzb({ retest: true }),
  'hzb, bakedOcclusion off': hzb({ bakedOcclusion: false }),
  'hzb, fitBounds off': hzb({ fitBounds: false }),
  'shadows, hzb, shadowOcclusion off': shadows({ hzb: true, shadowOcclusion: false }, false),
  'shadows, hzb, 1 segment': shadows({ hzb: true, shadowSegments: 1 }, false),
  'shadows, hzb, 8 segments': shadows({ hzb: true }, false),
  'shadows, hzb, plants limited': shadows({ hzb: true }),
};

/** Runs in the page. */
function installTools() {
  const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];
  const pixel = new Uint8Array(4);

  /** 20,000 crates, all in view. A wall with a gap hides nine in ten; behind the eye it hides none. */
  window.openWall = async (z, count = 20_000, model = lib.crate(0.12)) => {
    const game = await lib.stage(
      lib.yard(
        [
          [-40, -0.3, z],
          [0.3, 40, z],
        ],
        60,
      ),
      { look: {} },
    );
    const where = (roll) => {
      const depth = roll(12, 50);
      return [roll(-0.7, 0.7) * depth, 1.6 + roll(0, 0.5) * depth, -depth];
    };
    game.props.add(model, lib.scatter(count, where));
    game.player.pose = [0, 1.6, 0, 0, 0];
    return game;
  };

  window.choose = (game, { limited, ...options }) => {
    game.setOptions(lib.DEFAULT_OPTIONS);
    game.setOptions(options);
    if (limited === undefined) return;
    const plants = [...game.pack.models.keys()].filter((name) => /^(tulip|grass)/.test(name));
    game.props.limitShadows(plants, limited ? { frustum: true, distance: 7 } : {});
  };

  /** For each setting, the mean over the poses of the median of `frames` frames. */
  window.race = async (game, settings, poses, frames) => {
    const { gl } = lib.internalsOf(game);
    const rows = {};
    const turns = Object.entries(settings);
    for (const name in settings) rows[name] = {};
    // The first round is not counted, and each starts with another setting: whichever ran first was slower.
    for (const [round, pose] of [poses[0], ...poses].entries()) {
      turns.push(turns.shift());
      for (const [name, options] of turns) {
        choose(game, options);
        game.player.pose = pose;
        const [times, scripts] = [[], []];
        let cpu = 0;
        for (let frame = -2; frame < frames; frame++) {
          if (frame === 0) cpu = await cpuMs();
          const start = performance.now();
          // The first frames are long, so that every fade is over.
          game.draw(frame < 0 ? 1 : 1 / 60);
          const drawn = performance.now();
          gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
          if (frame >= 0) times.push(performance.now() - start);
          if (frame >= 0) scripts.push(drawn - start);
          await lib.settle(game);
        }
        const { props, triangles } = game.stats;
        const figures = {
          ms: median(times),
          cpu: ((await cpuMs()) - cpu) / frames,
          script: median(scripts),
          props,
          casters: game.props.counts.casters,
          triangles,
        };
        if (!round) continue;
        for (const [key, value] of Object.entries(figures))
          rows[name][key] = (rows[name][key] ?? 0) + value / poses.length;
      }
    }
    return rows;
  };

  /** The game's own loop, with nothing that waits for the GPU. */
  window.play = async (game, options, frames) => {
    choose(game, options);
    const marks = [];
    const cpu = await cpuMs();
    await new Promise((done) => {
      const stop = game.on('drawn', () => {
        if (marks.push([performance.now(), game.props.counts.occluded]) < frames + 10) return;
        stop();
        game.stop();
        done();
      });
      game.player.controlled = false;
      game.on('frame', () => {
        game.player.pose = [Math.sin(marks.length / 20) * 0.2, 1.6, 0, 0, 0];
      });
      game.start();
    });
    const kept = marks.slice(10);
    const ms = (kept.at(-1)[0] - kept[0][0]) / (kept.length - 1);
    const { gl } = lib.internalsOf(game);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return {
      ms,
      cpu: ((await cpuMs()) - cpu) / marks.length,
      'frames with a verdict': kept.filter(([, occluded]) => occluded).length,
      frames,
    };
  };
}

function print(title: string, rows) {
  const [base] = Object.values(rows);
  const tidy = (row) =>
    Object.entries(row).map(([key, value]) => [
      key,
      Number(value.toFixed(/ms|cpu|script/.test(key) ? 1 : 0)),
    ]);
  const ratio = (row, key) => Number((row[key] / base[key]).toFixed(2));
  console.log(title);
  console.table(
    Object.fromEntries(
      Object.entries(rows).map(([name, row]) => [
        name,
        { ...Object.fromEntries(tidy(row)), 'ms ratio': ratio(row, 'ms'), 'cpu ratio': ratio(row, 'cpu') },
      ]),
    ),
  );
}

const files = {};
if (wanted('court')) {
  const level = resolve(import.meta.dirname, '../../games/court/court.glb');
  files['/court.roompack'] = values.pack
    ? readFileSync(values.pack)
    : writePack((await bakeLevel(level, diskFiles())).pack);
}
const { page, browser, errors, close } = await openStage(files);
try {
  // tsx wraps functions in this, to keep their names.
  await page.evaluate('window.__name = (named) => named');
  const devtools = await browser.newBrowserCDPSession();
  await page.exposeFunction('cpuMs', async () => {
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  });
  await page.evaluate(installTools);
  // Many rounds, since over five a drift in the machine's speed moved the ratios by a fifth.
  if (wanted('wall')) {
    for (const [title, ...scene] of [
      ['A wall hides 90% of 20,000 props', -4, 20_000, 3],
      ['Nothing is hidden', 9, 20_000, 3],
      ['One prop, so the pyramid alone', 9, 1, 12],
    ]) {
      const run = async ([settings, z, count, frames]) =>
        race(await openWall(z, count), settings, Array(25).fill([0, 1.6, 0, 0, 0]), frames);
      print(title, await page.evaluate(run, [WALL_SETTINGS, ...scene]));
    }
  }
  if (wanted('cards')) {
    const run = async (settings) => {
      const card = lib.handGeometry([{ corners: lib.wall(-0.12, -0.12, 0.12, 0.12, 0) }]);
      return race(await openWall(9, 20_000, card), settings, Array(25).fill([0, 1.6, 0, 0, 0]), 5);
    };
    print('Nothing is hidden, and each prop is two triangles', await page.evaluate(run, WALL_SETTINGS));
  }
  if (wanted('live')) {
    const run = async (settings) => {
      const game = await openWall(-4);
      const rows = {};
      for (const name of ['hzb off', 'tight', 'tight, retest'])
        rows[name] = await play(game, settings[name], 40);
      return rows;
    };
    print(
      'The wall again, in the loop of the game, with the camera swaying',
      await page.evaluate(run, WALL_SETTINGS),
    );
  }
  if (wanted('court')) {
    const poses = Array.from({ length: 8 }, (_, stop) => tourPose((stop * TOUR_SECONDS) / 8));
    const run = async ([settings, poses]) => race(await lib.stage('court.roompack'), settings, poses, 3);
    print('The court, from 8 poses on its tour', await page.evaluate(run, [COURT_SETTINGS, poses]));
  }
  if (errors.length > 0) throw new Error(errors.join('\n'));
} finally {
  await close();
}
