/**
 * The baker's speed and memory, against a release's. Build first.
 *
 *   npm run bench -- bake [--release DIR] [--reuse] [WORD…]
 *
 * `DIR` is a built checkout of the release. Its times are kept, and `--reuse` takes those, which is a fair
 * comparison only on the same idle machine. Words choose among the levels (`e1m5`, `kit`), the measures (`full`,
 * `draft`, `entity`, `lamp`) and `growth`.
 */
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { moveInGlb, moveInMap } from '../support/edits.ts';
import { hasShared, shared } from '../support/shared.ts';
import { timeBake, timeSaves } from './bake/command.ts';
import { MAZES, measureMaze } from './bake/growth.ts';

const root = resolve(import.meta.dirname, '../..');
const KEPT = join(root, '.cache/bench/release-bakes.json');

const LEVELS = {
  e1m5: {
    folder: 'librequake',
    file: 'maps/e1m5.map',
    entity: moveInMap('monster_knight', 4),
    lamp: moveInMap('light', 8),
  },
  kit: {
    folder: 'kit-level',
    file: 'unmarked.glb',
    entity: moveInGlb('guard1', 0.25),
    lamp: moveInGlb('Lamp.001', -0.25),
  },
};

/** How many times quicker than the release's bake each must be. */
const LEAST_GAIN = { full: 3, draft: 8, entity: 15, lamp: 6 };
const MOST_MEMORY = 2;
const MOST_GROWTH = 12;
/** Of each kind. The median is reported. */
const SAVES = 3;

const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { release: { type: 'string' }, reuse: { type: 'boolean' } },
});

/** Those that are named, or all if none is. */
function chosen(names: string[]) {
  const named = names.filter((name) => words.includes(name));
  return named.length > 0 ? named : names;
}

function check(what: string, value: number, isMet: boolean) {
  if (isMet) return;
  console.log(`MISSED: ${what} is ${value.toFixed(1)}.`);
  process.exitCode = 1;
}

async function releaseBake(name: string, level: string, scratch: string) {
  const kept = existsSync(KEPT) ? JSON.parse(readFileSync(KEPT, 'utf8')) : {};
  if (flags.reuse && kept[name]) return kept[name];
  if (!flags.release) return undefined;
  kept[name] = await timeBake(resolve(flags.release), [level], scratch);
  mkdirSync(dirname(KEPT), { recursive: true });
  writeFileSync(KEPT, JSON.stringify(kept));
  return kept[name];
}

async function measureLevel(name: string, scratch: string) {
  const { folder, file, ...edits } = LEVELS[name];
  cpSync(shared('data', folder), join(scratch, folder), { recursive: true });
  const level = join(scratch, folder, file);
  const measures = chosen(Object.keys(LEAST_GAIN));
  const results = { release: await releaseBake(name, level, scratch) };
  if (measures.includes('full')) results.full = await timeBake(root, [level], scratch);
  if (measures.includes('draft')) results.draft = await timeBake(root, [level, '--draft'], scratch);
  const kinds = measures.filter((measure) => measure in edits);
  const saves = kinds.flatMap((kind) => Array(SAVES).fill(edits[kind]));
  const times = saves.length > 0 ? await timeSaves(root, level, saves, scratch) : [];
  for (const kind of kinds)
    results[kind] = times.splice(0, SAVES).sort((a, b) => a.seconds - b.seconds)[SAVES >> 1];
  return results;
}

async function reportSpeed(scratch: string) {
  console.log('| Level | Bake | Seconds | Times quicker | CPU seconds | Peak MB | Times the memory |');
  console.log('|---|---|--:|--:|--:|--:|--:|');
  for (const name of chosen(Object.keys(LEVELS))) {
    const results = await measureLevel(name, scratch);
    const { release } = results;
    for (const [measure, { seconds, cpu, megabytes }] of Object.entries(results).filter(
      ([, result]) => result,
    )) {
      const [gain, memory] = [release?.seconds / seconds, megabytes / release?.megabytes];
      const ratio = (value: number) => (release ? value.toFixed(1) : '');
      const cells = [
        name,
        measure,
        seconds.toFixed(2),
        ratio(gain),
        cpu.toFixed(2),
        Math.round(megabytes),
        ratio(memory),
      ];
      console.log(`| ${cells.join(' | ')} |`);
      if (!release || measure === 'release') continue;
      check(`the gain of ${measure} on ${name}`, gain, gain >= LEAST_GAIN[measure]);
      check(`the memory of ${measure} on ${name}`, memory, memory <= MOST_MEMORY);
    }
  }
}

function reportGrowth() {
  console.log('\n| Maze | Triangles | CPU seconds | Peak MB | Times the CPU | Times the added memory |');
  console.log('|---|--:|--:|--:|--:|--:|');
  for (const names of MAZES) {
    const [small, large] = names.map(measureMaze);
    const growth = ['cpu', 'added'].map((key) => large[key] / small[key]);
    [small, large].forEach(({ triangles, cpu, megabytes }, at) => {
      const ratios = growth.map((ratio) => (at ? ratio.toFixed(1) : ''));
      console.log(
        `| ${[names[at], triangles, cpu.toFixed(1), Math.round(megabytes), ...ratios].join(' | ')} |`,
      );
    });
    for (const ratio of growth) check(`the growth to ${names[1]}`, ratio, ratio <= MOST_GROWTH);
  }
}

const known = [...Object.keys(LEVELS), ...Object.keys(LEAST_GAIN), 'growth'];
const unknown = words.find((word) => !known.includes(word));
if (unknown) throw new Error(`There is no "${unknown}". Choose among ${known.join(', ')}.`);
if (words.length === 0 || words.some((word) => word !== 'growth')) {
  const scratch = mkdtempSync(join(tmpdir(), 'enfilade-bench-'));
  try {
    if (hasShared) await reportSpeed(scratch);
    else console.log('The levels to time are missing. Set ENFILADE_SHARED to their folder.');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
if (words.length === 0 || words.includes('growth')) reportGrowth();
