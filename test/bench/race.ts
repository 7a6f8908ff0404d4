/** Enfilade against three.js, Babylon.js and PlayCanvas, on software GL. `docs/performance.md` has the method. */
import { cpus } from 'node:os';
import { join, relative } from 'node:path';
import { Command, Option } from 'commander';
import { writeWhole } from '../../formats/cli/disk.ts';
import { readPack } from '../../formats/pack/index.ts';
import { GLS, openBrowser, serveModule } from './race/browser.ts';
import { chunker } from './race/chunks.ts';
import { raceLoads } from './race/figures.ts';
import { WHOLE_LEVEL, writeGlb } from './race/glb.ts';
import { keepOutcome, readResults, saveResults } from './race/results.ts';
import { CACHE, loadScene, SCENES } from './race/scenes.ts';
import { describeHeat, describeLoad, ENGINES, headlines, LEAST_LIKENESS, markdown } from './race/tables.ts';

const PARTS = ['flat', 'stereo', 'load', 'growth'];
const [, ...PEERS] = Object.keys(ENGINES);
const GROWTH = ['light-100', 'light-10000'];
/** Software GL takes up to a second for a frame in stereo, so that gets fewer scenes, and the two ends of some legs. */
const STEREO = { legs: 12, rounds: 2 };
const RACED = {
  flat: ['manor', 'e1m5', 'kit', 'court', 'maze-1024'],
  stereo: ['manor', 'e1m5', 'kit', 'court'],
};
const LOADS = 7;

const some = (flag: string, text: string, all: string[]) =>
  new Option(flag, text).choices(all).default(all, 'all');
const wanted = new Command('npm run bench --')
  .description('Races the engines. For another benchmark, give its name: npm run bench -- list')
  .addOption(some('--scene <names...>', 'the scenes', SCENES))
  .addOption(some('--engine <names...>', 'the engines, of which Enfilade always runs', Object.keys(ENGINES)))
  .addOption(some('--gl <names...>', 'the software GLs', Object.keys(GLS)))
  .addOption(some('--part <names...>', 'what to measure', PARTS))
  .addOption(new Option('--rounds <count>', 'times over the route').choices([...'123456789']).default('2'))
  .option('--instanced', 'always instance the peers’ props, even where merging them is quicker')
  .option('--fresh', 'bake the scenes and try the chunk sizes again')
  .parse()
  .opts();
const peers = PEERS.filter((peer) => wanted.engine.includes(peer));
const rounds = Number(wanted.rounds);
const instanced = !!wanted.instanced;
const runs = (part: string) => wanted.part.includes(part);

const scenes = {};
for (const name of wanted.scene) scenes[name] = await loadScene(name, wanted.fresh);
const site = await serveModule('test/bench/race/driven.ts');
for (const [name, { bytes }] of Object.entries(scenes)) site.files[`/${name}.roompack`] = bytes;

/** What earlier trials on a flat screen found, by peer. */
function cutsOf({ outcomes }, scene: string) {
  const earlier = outcomes.find(
    (outcome) => outcome.scene === scene && outcome.screen === 'flat' && outcome.instanced === instanced,
  );
  return Object.fromEntries((earlier?.lanes ?? []).map(({ engine, cut }) => [engine, cut]));
}

async function raceHeat(gl: string, call, results, scene: string, screen: string) {
  const { route } = scenes[scene];
  const heat = { scene, screen, route, peers, rounds, instanced, cuts: cutsOf(results, scene) };
  if (screen === 'stereo') {
    const legs = route.filter((_, leg) => leg % Math.ceil(route.length / STEREO.legs) === 0);
    Object.assign(heat, {
      route: [0, -1].flatMap((end) => legs.map((leg) => [leg.at(end)])),
      rounds: STEREO.rounds,
    });
  }
  console.error(`Racing on ${scene}, ${screen}…`);
  const outcome = await call('heat', heat);
  for (const lane of outcome.lanes) {
    const picture = Buffer.from(lane.picture.split(',')[1], 'base64');
    await writeWhole(join(CACHE, gl, `${scene}-${screen}-${lane.engine}.png`), picture);
    lane.picture = undefined;
    if (!(lane.likeness < LEAST_LIKENESS)) continue;
    console.log(`WRONG: ${lane.engine} does not draw the same picture of ${scene}.`);
    process.exitCode = 1;
  }
  console.log(describeHeat(outcome));
  return outcome;
}

async function raceLoad(scene: string, call) {
  const { bytes, route } = scenes[scene];
  const glb = await writeGlb(chunker(readPack(bytes))(WHOLE_LEVEL));
  const files = { enfilade: bytes, ...Object.fromEntries(peers.map((peer) => [peer, glb])) };
  const loading = await raceLoads(scene, files, LOADS, (engine) => {
    site.files['/level'] = files[engine];
    return call('load', { engine, file: 'level', pose: route[0][0] });
  });
  console.log(describeLoad(loading));
  return loading;
}

async function raceOn(gl: string) {
  const { browser, call } = await openBrowser(gl, site.url);
  try {
    const renderer = await call('renderer');
    if (!renderer.includes(GLS[gl].name))
      throw new Error(`Asked for ${gl}, and got ${renderer}. Install it, or choose another with --gl.`);
    const machine = `Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}`;
    console.log(`## ${renderer}\n\n${machine}\n`);
    // A run replaces the results that it measures and keeps the rest, so the race can be run in parts.
    const results = { outcomes: [], ...(wanted.fresh ? {} : readResults(gl)), renderer, machine };
    const measured = { outcomes: [], loading: undefined, growth: undefined };
    for (const screen of ['flat', 'stereo'].filter(runs)) {
      for (const scene of Object.keys(scenes).filter((name) => RACED[screen].includes(name))) {
        const outcome = await raceHeat(gl, call, results, scene, screen);
        measured.outcomes.push(outcome);
        keepOutcome(results, outcome);
        await saveResults(gl, results);
      }
    }
    const loaded = ['e1m5', 'manor'].find((scene) => scene in scenes);
    if (runs('load') && loaded) results.loading = measured.loading = await raceLoad(loaded, call);
    if (runs('growth') && GROWTH.every((name) => name in scenes)) {
      const mazes = GROWTH.map((name) => ({ name, route: scenes[name].route }));
      results.growth = measured.growth = await call('growth', { scenes: mazes, rounds: rounds * 3 });
    }
    await saveResults(gl, results);

    const rows = headlines(measured);
    if (rows.length) console.log(`### Leads\n\n${markdown(['Measure', 'Found'], rows)}\n`);
    console.log(`Pictures and figures are in ${relative('', join(CACHE, gl))}.\n`);
  } finally {
    await browser.close();
  }
}

try {
  for (const gl of wanted.gl) await raceOn(gl);
} finally {
  site.close();
}
