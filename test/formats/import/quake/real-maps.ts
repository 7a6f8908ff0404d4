/** The third-party maps, imported from disk. */
import { readdirSync, readFileSync } from 'node:fs';
import { memoryFiles } from '../../../../formats/import/files.ts';
import { importMap } from '../../../../formats/import/quake/map.ts';
import { shared } from '../../../support/shared.ts';

export const SMALL_MAPS = [
  ...['e0m1', 'lqdm2', 'lqdm12', 'old-start'].map((name) => ['librequake', name]),
  ...['0-trenchbroom-group-hierarchy', '2-worldspawn-layers', '4-special-textures'].map((name) => [
    'qodot-maps',
    name,
  ]),
];
export const LARGE_MAPS = ['e1m5', 'e2m2', 'lqdm7'].map((name) => ['librequake', name]);

export function filesOf(folder) {
  const paths = readdirSync(shared('data', folder), { recursive: true }).filter((path) =>
    /\.(png|lmp|wad)$/.test(path),
  );
  return memoryFiles(new Map(paths.map((path) => [path, readFileSync(shared('data', folder, path))])));
}

export async function importReal(folder, name) {
  const bytes = readFileSync(shared('data', folder, 'maps', `${name}.map`));
  return { text: bytes.toString(), scene: await importMap(`maps/${name}.map`, bytes, filesOf(folder)) };
}
