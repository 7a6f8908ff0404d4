/**
 * The asset packs that a level's settings list under `shared`. Its entities and props may name their models, which
 * stay out of the level's own pack.
 */
import { InputError } from '../pack/error.ts';
import { namedFiles } from './asset-files.ts';
import { findFile } from './files.ts';
import { addModel, MODEL_ENDINGS } from './model.ts';
import { folderOf, joinPath } from './paths.ts';
import { emptyScene } from './scene.ts';
import { readSettings, type SettingsFile, settingsStem } from './settings.ts';
import type { Reading } from './tree.ts';

async function* sharedPacks(level: Reading, { shared = [] }: SettingsFile) {
  for (const path of [shared].flat()) {
    const found = await findFile(level.files, joinPath(level.folders[0], path));
    if (!found)
      throw new InputError(
        level.file,
        `shared names "${path}", which is missing. Paths start from the level's folder.`,
      );
    const settings = readSettings(found.bytes, found.path);
    const folder = folderOf(found.path);
    const reading: Reading = {
      file: found.path,
      files: level.files,
      folders: [folder, joinPath(folder, 'textures')],
      scene: emptyScene(found.path),
      // The asset pack's own bake gives its warnings.
      warn: () => {},
    };
    const name = settings.about?.name ?? settingsStem(found.path);
    yield { name, reading, models: namedFiles(reading, 'models', settings.models, MODEL_ENDINGS) };
  }
}

/** Adds an empty model to the scene, and to `models`, for each shared one whose name the level has not taken. */
export async function declareSharedModels(
  level: Reading,
  settings: SettingsFile,
  models: Map<string, number>,
): Promise<void> {
  for await (const pack of sharedPacks(level, settings)) {
    for await (const { name } of pack.models)
      if (!models.has(name))
        models.set(name, level.scene.models.push({ name, surfaces: [], shared: true }) - 1);
  }
}

/**
 * Gives their triangles to the shared models of props and doors, which the baker needs for collision and portals.
 * Returns the settings with the shared packs among those that the level needs.
 */
export async function completeSharedModels(level: Reading, settings: SettingsFile): Promise<SettingsFile> {
  if (!settings.shared) return settings;
  const { models, materials, props, entities } = level.scene;
  const placed = new Set([...props, ...entities.filter(({ door }) => door)].map(({ model }) => model));
  const needs = new Set(settings.about?.needs);
  for await (const pack of sharedPacks(level, settings)) {
    needs.add(pack.name);
    for await (const { entry, name, ...found } of pack.models) {
      const model = models.find((other, index) => other.shared && other.name === name && placed.has(index));
      if (!model) continue;
      const index = await addModel(pack.reading, found, {
        name,
        ...(typeof entry === 'string' ? {} : entry),
      });
      const material = materials.push({ name, color: [0.5, 0.5, 0.5, 1], alpha: 'opaque' }) - 1;
      model.surfaces = pack.reading.scene.models[index].surfaces.map((surface) => ({ ...surface, material }));
    }
  }
  return { ...settings, about: { ...settings.about, needs: [...needs] } };
}
