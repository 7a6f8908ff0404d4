/** `npm run bench -- [NAME] [ARGUMENTS…]` runs the benchmark `test/bench/NAME.ts`, and by default the race. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const BENCHMARKS = {
  race: 'frames and loading, against three.js, Babylon.js and PlayCanvas (the default; --help lists its options)',
  report: 'writes the last race’s tables and chart into docs/performance.md',
  against: 'pixels and frame times against another checkout, such as the last release: against FOLDER',
  garbage: 'garbage collections in 10,000 frames of play',
  size: 'the gzipped script of the smallest game (build first)',
  imports: 'what each optional import adds to that (build first)',
  bake: 'the baker’s time and memory, against --release DIR (build first)',
  rooms: 'how well found rooms cull',
  props: 'what each option of props costs and gains',
  lamps: 'what the sample’s lamps cost a frame',
  mirrors: 'what a mirror costs a frame, in sight and out of it',
  join: 'joining packs',
  figures: 'thirty animated Knights, in view and out of it, against three.js',
  effects: 'the script time, draw calls and garbage of particles and other effects',
  play: 'collision and the loop',
  paths: 'chasing and finding a path in the sample game',
  limits: 'how soon a file past each limit is refused (build first)',
};

const menu = Object.entries(BENCHMARKS)
  .map(([name, about]) => `  npm run bench -- ${name.padEnd(8)} ${about}`)
  .join('\n');
const words = process.argv.slice(2);
const name = !words.length || words[0].startsWith('-') ? 'race' : words.shift();

if (name === 'list') console.log(menu);
else if (Object.hasOwn(BENCHMARKS, name)) {
  if (process.argv.length === 2) console.error(`The race takes about 25 minutes. The benchmarks:\n${menu}\n`);
  const call = [...process.execArgv, join(import.meta.dirname, `${name}.ts`), ...words];
  process.exitCode = spawnSync(process.execPath, call, { stdio: 'inherit' }).status ?? 1;
} else {
  console.error(`There is no benchmark "${name}". Choose one:\n${menu}`);
  process.exitCode = 2;
}
