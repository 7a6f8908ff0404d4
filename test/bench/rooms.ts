/**
 * How well found rooms cull: each level is baked with no markers, and the real culler is run from seeded poses
 * on its floors. All figures are counts, so they are the same on any machine. `tsx test/bench/rooms.ts [NAME…]`
 */
import { bakeScene } from '../../formats/bake/scene.ts';
import { judgeCulling } from '../support/culling.ts';
import { bakeShared, SHARED_LEVELS } from '../support/levels.ts';
import { maze } from '../support/maze.ts';
import { hasShared } from '../support/shared.ts';

const POSES = 1000;
const MOST_TESTS = 300;

const SINGLE_PLAYER = { leastGain: 6, median: 0.045 };
const TARGETS = {
  e0m1: SINGLE_PLAYER,
  e1m5: SINGLE_PLAYER,
  e2m2: SINGLE_PLAYER,
  'kit-level': { roomCount: 24 },
  'maze-128': { mean: 0.025 },
  'maze-128-turned': { mean: 0.05 },
};

const bakeMaze = (turn) => bakeScene(maze({ rooms: 128, triangles: 200, markers: false, turn }));
const LEVELS = [
  ...(hasShared ? SHARED_LEVELS : []).map(({ name, path }) => ({ name, bake: () => bakeShared(path) })),
  { name: 'maze-128', bake: () => bakeMaze(0) },
  { name: 'maze-128-turned', bake: () => bakeMaze(30) },
];

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function missesOf(result, { leastGain = 0, ...most } = {}) {
  const over = Object.keys(most).filter((key) => result[key] > most[key]);
  return [
    ...(result.gain < leastGain ? [['gain', result.gain, leastGain]] : []),
    ...over.map((key) => [key, result[key], most[key]]),
  ];
}

const words = process.argv.slice(2);
console.log('| Level | Triangles | Rooms | Portals | Mean frame | Median frame | Gain | Portal tests |');
console.log('|---|--:|--:|--:|--:|--:|--:|--:|');
for (const { name, bake } of LEVELS) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  const { level } = (await bake()).pack;
  const result = judgeCulling(level, { poses: POSES, step: 0, nearPortals: 0 });
  const sizes = [level.indices.length / 3, level.rooms.length, level.portals.length];
  const figures = [
    percent(result.mean),
    percent(result.median),
    result.gain.toFixed(1),
    Math.round(result.tests),
  ];
  console.log(`| ${[name, ...sizes, ...figures].join(' | ')} |`);
  for (const [key, value, target] of missesOf(
    { ...result, roomCount: level.rooms.length },
    { tests: MOST_TESTS, ...TARGETS[name] },
  )) {
    console.log(`MISSED: ${key} on ${name} is ${value.toPrecision(3)}, and the target is ${target}.`);
    process.exitCode = 1;
  }
}
