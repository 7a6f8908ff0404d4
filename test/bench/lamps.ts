/**
 * What lamps cost a frame of the sample game: `npm run bench -- lamps [PACK]`. Three games take turns at the same
 * poses: one with the lamps' tables taken out, one whose lamps stand still, and one that changes every lamp in every
 * frame. `ms` runs until the GPU has finished. `cpu` is the time of all the browser's processes, which on software GL
 * holds the drawing too, and which a busy machine hardly changes.
 */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { readPack, writePack } from '../../formats/pack/index.ts';
import { openStage } from '../engine/open-stage.ts';
import { routeThrough } from './race/route.ts';

const ROUNDS = 5;
const POSES = 40;
const KINDS = ['no lamps', 'still', 'changing'];

const manor = resolve(import.meta.dirname, '../../games/manor/manor.map').replaceAll('\\', '/');
const bytes = process.argv[2]
  ? readFileSync(process.argv[2])
  : writePack((await bakeLevel(manor, diskFiles())).pack);
const route = routeThrough(readPack(bytes).level).flat();
const poses = route.filter((_, at) => at % Math.ceil(route.length / POSES) === 0);

const site = await openStage({ '/manor.roompack': bytes });
await site.page.evaluate(async (kinds) => {
  window.games = {};
  for (const kind of kinds) {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const game = await lib.createGame({ canvas, packs: ['/manor.roompack'] });
    const { pack } = game;
    const models = new Map(
      [...pack.models].map(([name, model]) => [name, { ...model, lampColors: undefined }]),
    );
    const level = { ...pack.level, lamps: undefined, lampColors: undefined };
    if (kind === 'no lamps') await game.load([{ ...pack, level, models }]);
    games[kind] = game;
  }
}, KINDS);

/** Runs in the page. */
function drawAll([kind, poses]) {
  const game = games[kind];
  const { gl } = lib.internalsOf(game);
  const names = kind === 'changing' ? game.lamps.names : [];
  const start = performance.now();
  for (const pose of poses) {
    game.player.pose = pose;
    for (const name of names) game.lamps.set(name, 0.5 + Math.random() / 2);
    game.draw();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  return (performance.now() - start) / poses.length;
}

const session = await site.page.context().browser().newBrowserCDPSession();
const cpuSoFar = async () =>
  (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
    (sum, each) => sum + each.cpuTime * 1000,
    0,
  );
const runs = new Map(KINDS.map((kind) => [kind, []]));
// The first round compiles the programs, and is not counted.
for (let round = 0; round <= ROUNDS; round++) {
  for (const kind of KINDS) {
    const before = await cpuSoFar();
    const ms = await site.page.evaluate(drawAll, [kind, poses]);
    if (round > 0) runs.get(kind).push({ ms, cpu: ((await cpuSoFar()) - before) / poses.length });
  }
}
await site.close();

const median = (kind, key) =>
  runs
    .get(kind)
    .map((run) => run[key])
    .sort((a, b) => a - b)[ROUNDS >> 1];
console.table(
  Object.fromEntries(
    KINDS.map((kind) => [
      kind,
      Object.fromEntries(
        ['ms', 'cpu'].flatMap((key) => [
          [key, Number(median(kind, key).toFixed(2))],
          [`${key} ×`, Number((median(kind, key) / median(KINDS[0], key)).toFixed(2))],
        ]),
      ),
    ]),
  ),
);
