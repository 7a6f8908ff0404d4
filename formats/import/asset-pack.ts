/** A settings file with no level beside it: a scene of only the models, sounds and images that it names. */
import { InputError } from '../pack/error.ts';
import { rejectAccidents } from './accidents.ts';
import { applyMaterials } from './apply-settings.ts';
import { addAssets } from './assets.ts';
import type { Files } from './files.ts';
import { findPath } from './files.ts';
import { applyFrames } from './frames.ts';
import { someNames } from './names.ts';
import { folderOf, joinPath, normalPath } from './paths.ts';
import { checkNumbers, nameModels } from './review.ts';
import { emptyScene, type Scene } from './scene.ts';
import { readSettings, type SettingsFile, settingsStem } from './settings.ts';

const LEVEL_ENDINGS = ['glb', 'gltf', 'map', 'obj'];
const ASSET_KEYS = ['version', 'about', 'models', 'sounds', 'images', 'textures', 'materials'];

/** The level that a settings file belongs to, if there is one. */
export async function levelBeside(settings: string, files: Files): Promise<string | undefined> {
  for (const ending of LEVEL_ENDINGS) {
    const path = await findPath(
      files,
      joinPath(folderOf(settings), `${settingsStem(settings)}.${ending}`),
      'file',
    );
    if (path !== undefined) return path;
  }
}

export async function importAssets(
  path: string,
  files: Files,
): Promise<{ scene: Scene; stated: SettingsFile }> {
  const bytes = await files.read(normalPath(path));
  if (!bytes) throw new InputError(path, 'there is no such file.');
  rejectAccidents(bytes, path);
  const stated = readSettings(bytes, path);
  const scene = emptyScene(path);
  const folders = [folderOf(path), joinPath(folderOf(path), 'textures')];
  const warn = (warning: string) => scene.warnings.push(warning);
  const reading = { file: path, files, folders, scene, warn };
  const models = await addAssets(reading, { ...stated, shared: undefined });
  if (models.size + scene.sounds.size + scene.images.length === 0) {
    throw new InputError(
      path,
      `has no level named "${settingsStem(path)}" beside it, and names no models, sounds or images. Add some, or put it beside its level.`,
    );
  }
  const unused = Object.keys(stated).filter((key) => !ASSET_KEYS.includes(key));
  if (unused.length > 0)
    warn(`There is no level beside these settings, so nothing uses ${someNames(unused)}.`);
  applyMaterials(scene, stated);
  await applyFrames(reading, stated);
  nameModels(scene, models.values());
  checkNumbers(scene, () => path);
  return { scene, stated };
}
