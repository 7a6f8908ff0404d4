/**
 * The cost of joining: `npx tsx test/bench/join.ts`. It builds floors of the dungeon's real tiles in Node, and
 * then times a floor of 200 from the seed to its first frame in Chromium. It exits 1 if a target is missed.
 */
import { buildFloor } from '../../games/dungeon/floor.ts';
import { dungeonTiles, tileFiles } from '../games/dungeon/tiles.ts';
import { openPage } from '../support/browser.ts';

const SEEDS = [1, 2, 3, 4, 5];
const MOST_RATIO = 12;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function milliseconds(work: () => void) {
  const before = performance.now();
  work();
  return performance.now() - before;
}

const tiles = await dungeonTiles();
// Until the code is compiled, the small floors would look dear and flatter the ratio.
for (const seed of [6, 7, 8]) buildFloor(tiles, seed, 1, 300);
const times = new Map([100, 200, 1000].map((count) => [count, []]));
for (const seed of SEEDS)
  for (const [count, list] of times) list.push(milliseconds(() => buildFloor(tiles, seed, 1, count)));

console.log('tiles  triangles  join (ms, median of 5 seeds)');
for (const [count, list] of times) {
  const triangles = buildFloor(tiles, 1, 1, count).pack.level.indices.length / 3;
  console.log(`${count}`.padStart(5), `${triangles}`.padStart(10), median(list).toFixed(0).padStart(6));
}
const ratio = median(times.get(1000)) / median(times.get(100));
console.log(`1,000 tiles take ${ratio.toFixed(1)} times as long as 100 (at most ${MOST_RATIO})`);

const files = await tileFiles();
const { page, close } = await openPage('test/games/dungeon/page.ts', { files: { ...files } });
await page.waitForFunction(() => window.lib);
const ready = await page.evaluate(
  ([urls, seeds]) => lib.timeFloors(urls, seeds),
  [Object.keys(files), SEEDS],
);
await close();
const say = ({ join, load, frame }) =>
  `${(join + load + frame).toFixed(0)} ms (join ${join.toFixed(0)}, load ${load.toFixed(0)}, first step and frame ${frame.toFixed(0)})`;
console.log(`200 tiles ready to play in Chromium, on a fresh page: ${say(ready[0])}`);
const [typical] = ready
  .slice(1)
  .sort((a, b) => a.join + a.load - b.join - b.load)
  .slice(2);
console.log(`and for a later floor: ${say(typical)}`);
process.exitCode = ratio > MOST_RATIO ? 1 : 0;
