/** The models that `model` keys name: one of the settings' by its name, or a file by its path. */
import { InputError } from '../../pack/index.ts';
import { packName } from '../../pack/names.ts';
import type { Files } from '../files.ts';
import { type FoundFile, findReferenced } from '../files.ts';
import { addImage } from '../images.ts';
import { MODEL_ENDINGS } from '../model.ts';
import { endingOf, stemOf } from '../paths.ts';
import type { Scene } from '../scene.ts';
import { foldersAround } from './textures.ts';

export interface ModelSources {
  /** Models that the scene has already, by their names in the pack. */
  models?: Map<string, number>;
  /** Adds a file to the scene as one model, and gives its index. */
  addModel?(found: FoundFile): Promise<number>;
}

export const isModelFile = (reference: string) => [...MODEL_ENDINGS, 'map'].includes(endingOf(reference));

/** Adds the fixed geometry of another map to `scene` as one model, and gives its index. */
export function addMapModel(scene: Scene, source: Scene): number {
  if (source.surfaces.length === 0) {
    throw new InputError(source.file, 'has no brushes to make a model of. Build it in the worldspawn.');
  }
  for (const warning of source.warnings) scene.warnings.push(`${source.file}: ${warning}`);
  const surfaces = source.surfaces.map((surface) => {
    const { lamp, ...material } = source.materials[surface.material];
    material.frames &&= material.frames.map((frame) => addImage(scene, source.images[frame]));
    if (material.image !== undefined) material.image = addImage(scene, source.images[material.image]);
    return { ...surface, material: scene.materials.push(material) - 1 };
  });
  return scene.models.push({ name: stemOf(source.file), surfaces }) - 1;
}

/** Gives a model's index, reading each file once. Undefined when there is no such model. */
export function modelFinder(path: string, files: Files, { models, addModel }: ModelSources) {
  const byReference = new Map<string, number | undefined>();
  const byPath = new Map<string, number>();
  return async (reference: string): Promise<number | undefined> => {
    const known = models?.get(packName(reference)) ?? byReference.get(reference);
    if (known !== undefined || byReference.has(reference) || !addModel || !isModelFile(reference))
      return known;
    const found = await findReferenced(files, foldersAround(path), reference);
    if (found && !byPath.has(found.path)) byPath.set(found.path, await addModel(found));
    byReference.set(reference, found && byPath.get(found.path));
    return byReference.get(reference);
  };
}
