/**
 * The cost of joining: `npm run bench -- join`. It builds floors of the dungeon's real tiles in Node, and then
 * times a floor of 200 from the seed to its first frame in Chromium. CPU time is given too, since other work
 * on the machine hardly moves it. It exits 1 if joining does not scale.
 */
import { buildFloor } from '../../games/dungeon/floor.ts';
import { dungeonTiles, tileFiles } from '../games/dungeon/tiles.ts';
import { openPage } from '../support/browser.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7];
const MOST_RATIO = 12;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(cells.map((cell) => (cell.toFixed?.(0) ?? cell).padStart(10)).join(''));

function timeJoin(seed: number, count: number) {
  const [wall, before] = [performance.now(), process.cpuUsage()];
  const { pack } = buildFloor(tiles, seed, 1, count);
  const { user, system } = process.cpuUsage(before);
  return {
    ms: performance.now() - wall,
    cpu: (user + system) / 1000,
    triangles: pack.level.indices.length / 3,
  };
}

const tiles = await dungeonTiles();
// Until the code is compiled, the small floors would look dear and flatter the ratio.
for (let seed = 10; seed < 20; seed++) buildFloor(tiles, seed, 1, 200);
const runs = new Map([100, 200, 1000].map((count) => [count, []]));
for (const seed of SEEDS) for (const [count, list] of runs) list.push(timeJoin(seed, count));
const typical = (list, key) => median(list.map((run) => run[key]));

console.log(`Joining in Node, median of ${SEEDS.length} seeds`);
row('tiles', 'triangles', 'ms', 'CPU ms');
for (const [count, list] of runs) row(count, ...['triangles', 'ms', 'cpu'].map((key) => typical(list, key)));
const [wall, cpu] = ['ms', 'cpu'].map((key) => typical(runs.get(1000), key) / typical(runs.get(100), key));
console.log(
  `1,000 tiles take ${wall.toFixed(1)} times as long as 100, and ${cpu.toFixed(1)} times the CPU (at most ${MOST_RATIO})`,
);

const files = await tileFiles();
const { page, browser, close } = await openPage('test/games/dungeon/page.ts', { files: { ...files } });
const floors = [];
try {
  const session = await browser.newBrowserCDPSession();
  const cpuSoFar = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, each) => sum + each.cpuTime * 1000,
      0,
    );
  await page.waitForFunction(() => window.lib);
  await page.evaluate((urls) => lib.prepare(urls), Object.keys(files));
  for (const seed of SEEDS) {
    const before = await cpuSoFar();
    const times = await page.evaluate((each) => lib.showFloor(each), seed);
    floors.push({ ...times, all: times.join + times.load + times.frame, cpu: (await cpuSoFar()) - before });
  }
} finally {
  await close();
}
const COLUMNS = ['join', 'load', 'frame', 'all', 'cpu'];
console.log(
  "\n200 tiles from the seed to the first frame in Chromium, in ms; CPU is that of all the browser's processes",
);
row('floor', ...COLUMNS);
row('first', ...COLUMNS.map((key) => floors[0][key]));
row('later', ...COLUMNS.map((key) => typical(floors.slice(1), key)));
process.exitCode = cpu > MOST_RATIO ? 1 : 0;
