/** The models, sounds and images that a level's settings bring into its pack, each by a name. */
import { InputError } from '../pack/error.ts';
import type { SoundFile } from '../pack/index.ts';
import { packName } from '../pack/names.ts';
import { rejectAccidents, startOf } from './accidents.ts';
import { namedFiles } from './asset-files.ts';
import { type FoundFile, findReferenced } from './files.ts';
import { IMAGE_ENDINGS, readImage } from './image.ts';
import { addImage } from './images.ts';
import { addModel, MODEL_ENDINGS } from './model.ts';
import { checkLenders } from './model-parts.ts';
import { didYouMean } from './names.ts';
import { endingOf, stemOf } from './paths.ts';
import type { SettingsFile } from './settings.ts';
import { declareSharedModels } from './shared-assets.ts';
import type { Reading } from './tree.ts';

const SOUND_STARTS: [SoundFile['format'], RegExp][] = [
  ['wav', /^RIFF.{4}WAVE/s],
  ['ogg', /^OggS/],
  ['mp3', /^(ID3|\xff[\xe0-\xff])/],
];

function soundOf({ path, bytes }: FoundFile): SoundFile {
  rejectAccidents(bytes, path);
  const format = SOUND_STARTS.find(([, start]) => start.test(startOf(bytes, 12)))?.[0];
  if (!format) throw new InputError(path, 'is not a WAV, Ogg or MP3 sound. Save it as one of those.');
  return { format, bytes };
}

/** `reading` is that of the settings file. Returns the index of each model, by name. */
export async function addAssets(reading: Reading, settings: SettingsFile): Promise<Map<string, number>> {
  const { scene } = reading;
  for await (const { name, path, bytes } of namedFiles(reading, 'images', settings.images, IMAGE_ENDINGS)) {
    // A level's own texture may have the name already. Game code asks for this one by name, so the other yields.
    const rival = scene.images.find((image) => packName(image.name) === name);
    const added = scene.images[addImage(scene, await readImage(bytes, name, path, reading.warn))];
    if (rival && rival !== added) [rival.name, added.name] = [added.name, name];
    added.asked = true;
  }
  const formats = SOUND_STARTS.map(([format]) => format);
  for await (const found of namedFiles(reading, 'sounds', settings.sounds, formats))
    scene.sounds.set(found.name, soundOf(found));
  const models = new Map<string, number>();
  for await (const { entry, name, ...found } of namedFiles(
    reading,
    'models',
    settings.models,
    MODEL_ENDINGS,
  )) {
    models.set(name, await addModel(reading, found, { name, ...(typeof entry === 'string' ? {} : entry) }));
  }
  await declareSharedModels(reading, settings, models);
  checkLenders(reading, models);
  return models;
}

/**
 * The model for each value of a `model` property: one of `models` by name, else a file by its path from the level.
 * Any other name is left to the game, with a warning.
 */
export async function resolveModels(
  reading: Reading,
  models: Map<string, number>,
  owners: { name: string; properties: Record<string, unknown> }[],
): Promise<Map<string, number>> {
  const resolved = new Map<string, number>();
  const byPath = new Map<string, number>();
  const seen = new Set<string>();
  for (const { name: owner, properties } of owners) {
    const { model } = properties;
    if (typeof model !== 'string' || model === '' || seen.has(model)) continue;
    seen.add(model);
    let index = models.get(packName(model));
    if (index === undefined && MODEL_ENDINGS.includes(endingOf(model))) {
      const found = await findReferenced(reading.files, reading.folders, model);
      if (!found)
        throw new InputError(
          reading.file,
          `the model "${model}" of "${owner}" is missing. Paths start from the level's folder.`,
        );
      index = byPath.get(found.path) ?? (await addModel(reading, found, { name: stemOf(found.path) }));
      byPath.set(found.path, index);
    }
    if (index !== undefined) resolved.set(model, index);
    // Quake's own maps name brush models and .mdl files, which mean nothing here.
    else if (!/^\*|\.(mdl|md2|bsp|spr)$/i.test(model)) {
      reading.warn(
        `The model "${model}" of "${owner}" is not among the settings' "models".${didYouMean(model, [...models.keys()])}`,
      );
    }
  }
  return resolved;
}
