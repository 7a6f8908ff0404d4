import { createGame } from '../../../engine/index.ts';
import { readPack } from '../../../formats/pack/index.ts';
import { buildFloor, sortTiles } from '../../../games/dungeon/floor.ts';

/** Milliseconds from each seed to a floor of 200 tiles, to its being loaded, and to its first pixels. */
export async function timeFloors(urls, seeds) {
  const read = async (url) => readPack(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  const tiles = sortTiles(await Promise.all(urls.map(read)));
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
