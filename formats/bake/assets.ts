/** A pack of only models, sounds and images, which levels share. */
import { importAssets } from '../import/asset-pack.ts';
import type { Files } from '../import/files.ts';
import { settingsStem } from '../import/settings.ts';
import { emptyPack } from '../pack/empty.ts';
import { packName } from '../pack/names.ts';
import type { Pack } from '../pack/types.ts';
import { hideInsides } from './insides.ts';
import { prepareMaterials } from './materials.ts';
import { bakeModels } from './models.ts';
import { type OnProgress, trackProgress } from './progress.ts';
import type { Baked } from './scene.ts';
import { summarise } from './summary.ts';
import { bakeTextures } from './textures/index.ts';
import type { Work } from './work.ts';

export async function bakeAssets(
  path: string,
  files: Files,
  work: Work,
  onProgress?: OnProgress,
): Promise<Baked> {
  const { scene: imported, stated } = await importAssets(path, files);
  const scene = hideInsides(imported);
  const name = stated.about?.name ?? settingsStem(path);

  const during = trackProgress(onProgress);
  const { convert, bakeMaterials, warnings } = bakeTextures(scene, prepareMaterials(scene), stated, work);
  const textures = await during('textures', convert);
  // The later pack wins for a name, and exporters give the same few names, such as "image-0", to any file's images.
  // So the models' textures go in a folder of this pack's own, where no level replaces one by accident.
  const asked = new Set(scene.images.filter((image) => image.asked).map((image) => packName(image.name)));
  const moved = (texture: string) => (asked.has(texture) ? texture : packName(`${name}/${texture}`));
  for (const bakeMaterial of bakeMaterials) {
    const { texture, frames } = bakeMaterial.material;
    if (texture !== undefined) bakeMaterial.material = { ...bakeMaterial.material, texture: moved(texture) };
    if (frames) bakeMaterial.material.frames = frames.map(moved);
  }

  const pack: Pack = {
    ...emptyPack(name),
    about: { ...stated.about, name },
    textures: new Map([...textures].map(([texture, content]) => [moved(texture), content])),
    models: await during('models', () => bakeModels(work, scene, bakeMaterials)),
    sounds: scene.sounds,
  };
  const findings = {
    roomsFound: false,
    lights: 0,
    catchAll: [],
    warnings: [...new Set([...scene.warnings, ...warnings])],
  };
  return { pack, summary: summarise(pack, findings) };
}
