import { createGame } from '../../../engine/index.ts';
import { readPack } from '../../../formats/pack/index.ts';
import { buildFloor, sortTiles } from '../../../games/dungeon/floor.ts';

async function loadTiles(urls) {
  const read = async (url) => readPack(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  return sortTiles(await Promise.all(urls.map(read)));
}

/** Leaves a floor of 200 tiles at `window.game`. */
export async function showFloor(urls, seed) {
  window.game ??= await createGame({ canvas: document.querySelector('canvas'), packs: [] });
  await game.load([buildFloor(await loadTiles(urls), seed, 1, 200).pack]);
}

/** Milliseconds from each seed to a floor of 200 tiles, to its being loaded, and to its first pixels. */
export async function timeFloors(urls, seeds) {
  const tiles = await loadTiles(urls);
  const game = await createGame({ canvas: document.querySelector('canvas'), packs: [] });
  const times = [];
  for (const seed of seeds) {
    const start = performance.now();
    const { pack } = buildFloor(tiles, seed, 1, 200);
    const joined = performance.now();
    await game.load([pack]);
    const loaded = performance.now();
    game.step();
    game.draw();
    game.readPixels();
    times.push({ join: joined - start, load: loaded - joined, frame: performance.now() - loaded });
  }
  return times;
}
