/** The models that `model` keys name: a `func_prop` of this map, or a file that another importer reads. */
import { InputError } from '../../pack/index.ts';
import type { Files } from '../files.ts';
import { endingOf, findReferenced, stemOf } from '../paths.ts';
import type { Scene, SceneModel, Surface } from '../scene.ts';
import { foldersAround } from './textures.ts';

export type ModelLoader = (path: string) => Promise<Scene>;

const MODEL_ENDINGS = ['glb', 'gltf', 'obj', 'map'];

export const isModelFile = (reference: string) => MODEL_ENDINGS.includes(endingOf(reference));

/** Copies a file's geometry into `scene` as one model, with the materials and images that it uses. */
function adopt(scene: Scene, source: Scene, name: string): number {
  const whole: SceneModel | undefined =
    source.surfaces.length > 0 ? { name, surfaces: source.surfaces } : source.models[0];
  if (!whole)
    throw new InputError(source.file, 'there is no mesh in it to use as a model. Export it with its mesh.');
  const [firstImage, firstMaterial] = [scene.images.length, scene.materials.length];
  for (const image of source.images) scene.images.push(image);
  for (const material of source.materials) {
    scene.materials.push(
      material.image === undefined ? material : { ...material, image: material.image + firstImage },
    );
  }
  for (const warning of source.warnings) scene.warnings.push(`In the model ${source.file}: ${warning}`);
  const moved = (surface: Surface) => ({ ...surface, material: surface.material + firstMaterial });
  const copy = (model: SceneModel) => ({ ...model, lods: undefined, surfaces: model.surfaces.map(moved) });
  const lods = whole.lods?.map(({ model, size }) => ({
    model: scene.models.push(copy(source.models[model])) - 1,
    size,
  }));
  return scene.models.push({ ...copy(whole), name, lods }) - 1;
}

/** Gives the index of a file's model, reading each file once. Undefined when there is no such file. */
export function modelFiles(scene: Scene, files: Files, load: ModelLoader | undefined) {
  const byReference = new Map<string, number | undefined>();
  const byPath = new Map<string, number>();
  return async (reference: string): Promise<number | undefined> => {
    if (byReference.has(reference) || !load) return byReference.get(reference);
    const found = await findReferenced(files, foldersAround(scene.file), reference);
    if (found && !byPath.has(found.path))
      byPath.set(found.path, adopt(scene, await load(found.path), stemOf(found.path)));
    byReference.set(reference, found && byPath.get(found.path));
    return byReference.get(reference);
  };
}
