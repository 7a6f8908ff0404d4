import { createGame } from '../../../engine/index.ts';
import { readPack } from '../../../formats/pack/index.ts';
import { buildFloor, sortTiles } from '../../../games/dungeon/floor.ts';

let tiles;

/** Loads the tiles, and leaves a game with no level at `window.game`. */
export async function prepare(urls) {
  const read = async (url) => readPack(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  tiles = sortTiles(await Promise.all(urls.map(read)));
  window.game = await createGame({ canvas: document.querySelector('canvas'), packs: [] });
}

/** Plays the first frame of a floor of 200 tiles. Returns the milliseconds to join it, to load it, and to its pixels. */
export async function showFloor(seed) {
  const start = performance.now();
  const { pack } = buildFloor(tiles, seed, 1, 200);
  const joined = performance.now();
  await game.load([pack]);
  const loaded = performance.now();
  game.step();
  game.draw();
  game.readPixels();
  return { join: joined - start, load: loaded - joined, frame: performance.now() - loaded };
}
