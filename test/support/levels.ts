/** The third-party levels that mark no rooms. */
import { basename, dirname, extname } from 'node:path';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { shared } from './shared.ts';

const mapsIn = (folder, names) => names.map((name) => `${folder}/maps/${name}.map`);

export const SHARED_LEVELS = [
  ...mapsIn('librequake', ['e0m1', 'e1m5', 'e2m2', 'lqdm2', 'lqdm7', 'lqdm12', 'old-start']),
  ...mapsIn('qodot-maps', ['0-trenchbroom-group-hierarchy', '2-worldspawn-layers', '4-special-textures']),
  'recast-dungeon/dungeon.obj',
  'tetra3d-sectors/sectors.glb',
  'tiny3d-hall/scene.glb',
  'dream-apartment/dream-apartment.glb',
  'kit-level/unmarked.glb',
].map((path) => ({ path, name: extname(path) === '.map' ? basename(path, '.map') : dirname(path) }));

export const bakeShared = (path) => bakeLevel(shared('data', path).replaceAll('\\', '/'), diskFiles());
