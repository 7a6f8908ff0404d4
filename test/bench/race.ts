/** Enfilade against three.js, Babylon.js and PlayCanvas, on software GL. `docs/performance.md` has the method. */
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, relative } from 'node:path';
import { Command, Option } from 'commander';
import { writeWhole } from '../../formats/cli/disk.ts';
import { readPack } from '../../formats/pack/index.ts';
import { GLS, openBrowser, serveModule } from './race/browser.ts';
import { chunker, USUAL_CHUNK_SIZE } from './race/chunks.ts';
import { raceLoads } from './race/clock.ts';
import { writeGlb } from './race/glb.ts';
import { CACHE, loadScene, SCENES } from './race/scenes.ts';
import { describeHeat, describeLoad, ENGINES, judge, LEAST_LIKENESS, markdown } from './race/tables.ts';

const PARTS = ['flat', 'stereo', 'load', 'growth'];
const [, ...PEERS] = Object.keys(ENGINES);
const GROWTH = ['light-100', 'light-10000'];
/** Software GL takes up to a second for a frame in stereo, so that gets fewer scenes and frames. */
const STEREO = { scenes: ['manor', 'e1m5', 'maze-1024', 'court'], frames: 4, rounds: 2 };
const LOADS = 5;

const some = (flag: string, text: string, all: string[]) =>
  new Option(flag, text).choices(all).default(all, 'all');
const wanted = new Command('npm run bench --')
  .description(
    'Races the engines. For another benchmark, name its file in test/bench/: npm run bench -- bake',
  )
  .addOption(some('--scene <names...>', 'the scenes', SCENES))
  .addOption(some('--engine <names...>', 'the engines, of which Enfilade always runs', Object.keys(ENGINES)))
  .addOption(some('--gl <names...>', 'the software GLs', Object.keys(GLS)))
  .addOption(some('--part <names...>', 'what to measure', PARTS))
  .addOption(new Option('--rounds <count>', 'times over the route').choices([...'123456789']).default('2'))
  .option('--fresh', 'bake the scenes and try the chunk sizes again')
  .parse()
  .opts();
const peers = PEERS.filter((peer) => wanted.engine.includes(peer));
const rounds = Number(wanted.rounds);
const runs = (part: string) => wanted.part.includes(part);

const scenes = {};
for (const name of wanted.scene) scenes[name] = await loadScene(name, wanted.fresh);
const site = await serveModule('test/bench/race/driven.ts');
for (const [name, { bytes }] of Object.entries(scenes)) site.files[`/${name}.roompack`] = bytes;

/** The sizes that trials have found on one GL, by scene and peer. */
function chunkMemory(gl: string) {
  const path = join(CACHE, gl, 'chunks.json');
  const sizes = !wanted.fresh && existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  const keep = ({ scene, lanes }) => {
    for (const { engine, chunkSize } of lanes.slice(1))
      sizes[scene] = { ...sizes[scene], [engine]: chunkSize };
    writeWhole(path, JSON.stringify(sizes));
  };
  return { sizes, keep };
}

async function raceHeats(gl: string, call, memory) {
  const outcomes = [];
  for (const screen of ['flat', 'stereo'].filter(runs)) {
    for (const [scene, { route }] of Object.entries(scenes)) {
      if (screen === 'stereo' && !STEREO.scenes.includes(scene)) continue;
      const heat = { scene, screen, route, peers, rounds, chunkSizes: memory.sizes[scene] };
      if (screen === 'stereo') {
        const legs = route.filter((_, leg) => leg % Math.ceil(route.length / STEREO.frames) === 0);
        Object.assign(heat, { route: legs.map((leg) => leg.slice(0, 1)), rounds: STEREO.rounds });
      }
      const outcome = await call('heat', heat);
      if (screen === 'flat') memory.keep(outcome);
      for (const lane of outcome.lanes) {
        const picture = Buffer.from(lane.picture.split(',')[1], 'base64');
        writeWhole(join(CACHE, gl, `${scene}-${screen}-${lane.engine}.png`), picture);
        lane.picture = undefined;
        if (!(lane.likeness < LEAST_LIKENESS)) continue;
        console.log(`WRONG: ${lane.engine} does not draw the same picture of ${scene}.`);
        process.exitCode = 1;
      }
      console.log(describeHeat(outcome));
      outcomes.push(outcome);
    }
  }
  return outcomes;
}

async function raceLoad(scene: string, call, chunkSizes = {}) {
  const { bytes, route } = scenes[scene];
  const chunksOf = chunker(readPack(bytes));
  const files = { enfilade: bytes };
  for (const peer of peers) files[peer] = await writeGlb(chunksOf(chunkSizes[peer] ?? USUAL_CHUNK_SIZE));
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
    if (!renderer.includes(GLS[gl].name)) throw new Error(`Asked for ${gl}, and got ${renderer}.`);
    const machine = `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`;
    console.log(`## ${renderer}\n\n${machine}\n`);
    const memory = chunkMemory(gl);
    const outcomes = await raceHeats(gl, call, memory);
    const loaded = ['e1m5', 'manor'].find((scene) => scene in scenes);
    const loadings = runs('load') && loaded ? [await raceLoad(loaded, call, memory.sizes[loaded])] : [];
    const mazes = GROWTH.filter((name) => name in scenes).map((name) => ({
      name,
      route: scenes[name].route,
    }));
    const growth =
      runs('growth') && mazes.length === 2 ? await call('growth', { scenes: mazes, rounds }) : undefined;

    const rows = judge(outcomes, loadings, growth).map((row) => row.with(3, row[3] ? 'holds' : 'MISSED'));
    if (rows.length) console.log(`### Targets\n\n${markdown(['Measure', 'Target', 'Found', ''], rows)}\n`);
    const results = { renderer, machine, outcomes, loadings, growth };
    writeWhole(join(CACHE, gl, 'results.json'), JSON.stringify(results, null, 1));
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
