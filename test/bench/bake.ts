/**
 * The baker's time and memory, from the level's file to the pack's bytes. Each level is baked in a process of
 * its own, so that peak memory is its own too. Times are CPU seconds. `tsx test/bench/bake.ts [NAME…]`
 */
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { bakeLevel } from '../../formats/bake/index.ts';
import { bakeScene } from '../../formats/bake/scene.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { writePack } from '../../formats/pack/write.ts';
import { maze, mazeCentre } from '../support/maze.ts';
import { hasShared, shared } from '../support/shared.ts';

const TARGETS = { seconds: 60, megabytes: 2048, sightlineShare: 0.5, growth: 12 };

const MAPS = ['e0m1', 'e1m5', 'e2m2', 'lqdm2', 'lqdm7', 'lqdm12', 'old-start'];
const LEVELS = [
  ...MAPS.map((name) => `librequake/maps/${name}.map`),
  'recast-dungeon/dungeon.obj',
  'tetra3d-sectors/sectors.glb',
  'tiny3d-hall/scene.glb',
  'dream-apartment/dream-apartment.glb',
];
/** The second of each pair has ten times the triangles. */
const MAZES = [
  ['marked-30', 'marked-300'],
  ['unmarked-20', 'unmarked-200'],
];

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** 1,000 triangles and a lamp in each room. */
function litMaze(name) {
  const [kind, count] = name.split('-');
  const rooms = Number(count);
  const scene = maze({ rooms, triangles: 1000, markers: kind === 'marked' });
  scene.lights = Array.from({ length: rooms }, (_, room) => ({
    name: `lamp${room}`,
    type: 'point',
    position: mazeCentre(rooms, room).with(1, 2.4),
    direction: [0, -1, 0],
    color: [1, 1, 1],
    intensity: 100,
  }));
  return scene;
}

async function measure(name) {
  const before = process.resourceUsage().maxRSS;
  const scene = name.includes('/') ? undefined : litMaze(name);
  const stages = {};
  const start = cpuSeconds();
  let [current, since] = ['reading', start];
  const onProgress = (stage) => {
    stages[current] = (stages[current] ?? 0) + cpuSeconds() - since;
    [current, since] = [stage, cpuSeconds()];
  };
  const { pack, summary } = scene
    ? await bakeScene(scene, {}, { onProgress })
    : await bakeLevel(shared('data', name).replaceAll('\\', '/'), diskFiles(), { onProgress });
  writePack(pack);
  const peak = process.resourceUsage().maxRSS;
  const { triangles, rooms } = summary;
  return {
    triangles,
    rooms,
    seconds: cpuSeconds() - start,
    stages,
    megabytes: peak / 1024,
    added: (peak - before) / 1024,
  };
}

function expectAtMost(what, value, most) {
  if (value <= most) return;
  console.log(`MISSED: ${what} is ${value.toFixed(2)}, and the target is ${most}.`);
  process.exitCode = 1;
}

function report(name) {
  const call = [...process.execArgv, import.meta.filename, '--one', name];
  const result = JSON.parse(execFileSync(process.execPath, call, { encoding: 'utf8' }));
  const { triangles, rooms, seconds, stages, megabytes } = result;
  const times = [seconds, stages.rooms, stages.light, stages.sightlines].map((time) => time.toFixed(1));
  console.log(`| ${[basename(name), triangles, rooms, ...times, Math.round(megabytes)].join(' | ')} |`);
  expectAtMost(
    `the share that sightlines add to ${name}`,
    stages.sightlines / (seconds - stages.sightlines),
    TARGETS.sightlineShare,
  );
  return result;
}

function reportAll(words) {
  const isWanted = (name) => words.length === 0 || words.some((word) => name.includes(word));
  console.log('| Level | Triangles | Rooms | CPU s | of that, rooms | light | sightlines | Peak MB |');
  console.log('|---|--:|--:|--:|--:|--:|--:|--:|');
  for (const name of hasShared ? LEVELS.filter(isWanted) : []) {
    const { seconds, megabytes } = report(name);
    expectAtMost(`the time for ${name}`, seconds, TARGETS.seconds);
    expectAtMost(`the memory for ${name}`, megabytes, TARGETS.megabytes);
  }
  for (const pair of MAZES.filter((names) => names.some(isWanted))) {
    const [small, large] = pair.map(report);
    const [time, memory] = ['seconds', 'added'].map((key) => large[key] / small[key]);
    console.log(
      `${pair[1]} against ${pair[0]}: ${time.toFixed(1)} times the time, ${memory.toFixed(1)} times the added memory`,
    );
    expectAtMost('the growth in time', time, TARGETS.growth);
    expectAtMost('the growth in memory', memory, TARGETS.growth);
  }
}

const words = process.argv.slice(2);
if (words[0] === '--one') console.log(JSON.stringify(await measure(words[1])));
else reportAll(words);
