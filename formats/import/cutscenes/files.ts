/**
 * The glTF files that the settings list under `cutscenes`, for a level in a format that has no animation. Each is in
 * the level's space. Only its cutscenes are taken, with the objects that they move; the rest is there to frame shots by.
 */
import { InputError } from '../../pack/error.ts';
import { resolveModels } from '../assets.ts';
import { findReferenced } from '../files.ts';
import { readMarkers } from '../markers/read.ts';
import { readTree } from '../model.ts';
import { uniqueNamer } from '../names.ts';
import { fileName, folderOf } from '../paths.ts';
import { emptyScene } from '../scene.ts';
import type { SettingsFile } from '../settings.ts';
import type { Reading } from '../tree.ts';
import { castCutscenes, lineOf } from './cast.ts';
import { recordCutscene } from './record.ts';

/** `level` is the reading of the settings file, and `models` are those that it names. */
export async function addCutsceneFiles(
  level: Reading,
  { cutscenes = [] }: SettingsFile,
  scale: number,
  models: Map<string, number>,
): Promise<void> {
  const { scene } = level;
  for (const path of [cutscenes].flat()) {
    const found = await findReferenced(level.files, level.folders, path);
    if (!found)
      throw new InputError(
        level.file,
        `cutscenes names "${path}", which is missing. Paths start from the level's folder.`,
      );
    const warn = (warning: string) => level.warn(`${fileName(found.path)}: ${warning}`);
    const reading = { ...level, file: found.path, folders: [folderOf(found.path), ...level.folders], warn };
    const tree = await readTree(found.bytes, reading);
    const casts = castCutscenes(tree, warn);
    if (casts.length === 0)
      throw new InputError(
        found.path,
        'has no animated camera. Tick Cameras and Animation when you export it.',
      );

    const actors = new Set(casts.flatMap((cast) => cast.actors));
    const roots = [...actors].filter((actor) => !lineOf(actor.parent).some((above) => actors.has(above)));
    const { materials, images } = scene;
    const staged = { ...emptyScene(found.path), materials, images, models: scene.models };
    readMarkers({ ...tree, roots }, staged, scale, await resolveModels(reading, models, [...actors]));
    staged.warnings.forEach(warn);
    const unique = uniqueNamer(scene.entities.map(({ name }) => name));
    for (const entity of staged.entities) scene.entities.push({ ...entity, name: unique(entity.name) });
    for (const cast of casts) recordCutscene(cast, reading, scale);
  }
}
