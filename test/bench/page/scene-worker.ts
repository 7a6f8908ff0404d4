/** Makes a maze, or reads a pack, and finds its route, away from the page. */
import { readPack } from '../../../formats/pack/index.ts';
import { MAZES, mazePack } from '../race/mazes.ts';
import { courtRoute, mazeRoute, routeThrough } from '../race/route.ts';

function prepare(name: string, bytes?: Uint8Array) {
  if (!bytes) return { pack: mazePack(MAZES[name]), route: mazeRoute(MAZES[name].rooms) };
  const pack = readPack(bytes, name);
  if (!pack.level) throw new Error(`${name} has no level. Choose a pack that has one.`);
  return { pack, route: name === 'court' ? courtRoute() : routeThrough(pack.level) };
}

self.onmessage = ({ data: { name, bytes } }) => {
  try {
    postMessage(prepare(name, bytes));
  } catch (error) {
    postMessage({ error: error.message });
  }
};
