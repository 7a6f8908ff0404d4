/** The scenes that the engines race on. Each is baked once, and kept with its route in `.cache/bench/`. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../../formats/cli/disk.ts';
import { bakeFile } from '../../../formats/cli/level-file.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { MAZES, mazePack } from './mazes.ts';
import { courtRoute, mazeRoute, routeThrough } from './route.ts';

export const ROOT = join(import.meta.dirname, '../../..');
export const CACHE = join(ROOT, '.cache/bench');

const LEVELS = {
  manor: join(ROOT, 'games/manor/manor.map'),
  court: join(ROOT, 'games/court/court.glb'),
  ...(hasShared && {
    e1m5: shared('data/librequake/maps/e1m5.map'),
    kit: shared('data/kit-level/unmarked.glb'),
  }),
};

export const SCENES = [...Object.keys(LEVELS), ...Object.keys(MAZES)];

async function bake(name: string) {
  if (name in MAZES) return { bytes: writePack(mazePack(MAZES[name])), route: mazeRoute(MAZES[name].rooms) };
  const { bytes, error } = await bakeFile(LEVELS[name], {});
  if (error) throw new Error(error);
  return { bytes, route: name === 'court' ? courtRoute() : routeThrough(readPack(bytes).level) };
}

export async function loadScene(name: string, rebake = false) {
  const [packPath, routePath] = ['roompack', 'json'].map((ending) => join(CACHE, `${name}.${ending}`));
  if (rebake || !existsSync(packPath) || !existsSync(routePath)) {
    console.error(`Baking ${name}…`);
    const { bytes, route } = await bake(name);
    await writeWhole(packPath, bytes);
    await writeWhole(routePath, JSON.stringify(route));
  }
  return { bytes: readFileSync(packPath), route: JSON.parse(readFileSync(routePath, 'utf8')) };
}
