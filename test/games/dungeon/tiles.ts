/** The dungeon's real tiles, baked in this process: quicker than the plugin's ten. */
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { sortTiles } from '../../../games/dungeon/floor.ts';

const folder = resolve(import.meta.dirname, '../../../games/dungeon/tiles');
let baking;

async function bakeAll() {
  const files = {};
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.map'))) {
    const { pack, summary } = await bakeLevel(resolve(folder, name), diskFiles());
    if (summary.warnings.length) throw new Error(`${name}: ${summary.warnings}`);
    files[`/${name.replace('.map', '.roompack')}`] = writePack(pack);
  }
  return files;
}

/** Bytes by URL path. */
export function tileFiles() {
  baking ??= bakeAll();
  return baking;
}

export const dungeonTiles = async () =>
  sortTiles(Object.values(await tileFiles()).map((bytes) => readPack(bytes)));

/** The tiles, and the asset pack that every floor shares. */
export const gameFiles = async () => ({ ...(await tileFiles()), '/cast.roompack': await castFile() });

export async function castFile() {
  const { pack, summary } = await bakeLevel(resolve(folder, '../cast.bake.json'), diskFiles());
  if (summary.warnings.length) throw new Error(`cast.bake.json: ${summary.warnings}`);
  return writePack(pack);
}
