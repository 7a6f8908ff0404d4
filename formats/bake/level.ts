/** A level's file to a pack: import, then bake. */

import { levelBeside } from '../import/asset-pack.ts';
import type { Files } from '../import/files.ts';
import { importLevel } from '../import/level.ts';
import { SETTINGS_FILE } from '../import/settings.ts';
import { bakeAssets } from './assets.ts';
import { begin, type OnProgress } from './progress.ts';
import { type Baked, bakeScene } from './scene.ts';

export interface BakeOptions {
  /** Multiplies every length in the level, in place of the settings' `scale`. */
  scale?: number;
  /** For a .map: the folder of its textures, and the `palette.lmp` for its WADs. */
  textures?: string;
  palette?: string;
  /** Hears each stage's name, and the share of the whole bake that is done. */
  onProgress?: OnProgress;
}

/**
 * Bakes a .glb, .gltf, .map or .obj, with the `LEVEL.bake.json` beside it. A `NAME.bake.json` with no level beside it
 * gives a pack of only its models, sounds and images. Bad input throws `InputError`.
 */
export async function bakeLevel(path: string, files: Files, options: BakeOptions = {}): Promise<Baked> {
  const { onProgress, ...importing } = options;
  begin('reading', onProgress);
  const level = SETTINGS_FILE.test(path) ? await levelBeside(path, files) : path;
  if (level === undefined) return bakeAssets(path, files, onProgress);
  const { scene, settings } = await importLevel(level, files, importing);
  return bakeScene(scene, settings, { onProgress });
}
