/** A level's file to a pack: import, then bake. */
import type { Files } from '../import/files.ts';
import { importLevel } from '../import/level.ts';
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

/** Bakes a .glb, .gltf, .map or .obj, with the `LEVEL.bake.json` beside it. Bad input throws `InputError`. */
export async function bakeLevel(path: string, files: Files, options: BakeOptions = {}): Promise<Baked> {
  const { onProgress, ...importing } = options;
  begin('reading', onProgress);
  const { scene, settings } = await importLevel(path, files, importing);
  return bakeScene(scene, settings, { onProgress });
}
