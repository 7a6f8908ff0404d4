/** Textures that move: the frames that the settings list for a material. */
import { InputError } from '../pack/error.ts';
import { findReferenced } from './files.ts';
import { IMAGE_ENDINGS, readImage } from './image.ts';
import { addImage } from './images.ts';
import { didYouMean } from './names.ts';
import { stemOf } from './paths.ts';
import { namesMatch, ownEntry, type SettingsFile } from './settings.ts';
import type { Reading } from './tree.ts';

/** Quake's. */
export const DEFAULT_FRAME_RATE = 5;

/** One of the level's images, or else a file, whose ending may be left out. */
async function findFrame({ scene, files, folders, file, warn }: Reading, name: string, material: string) {
  const own = scene.images.findIndex((image) => namesMatch(name, image.name));
  if (own >= 0) return own;
  for (const reference of [name, ...IMAGE_ENDINGS.map((ending) => `${name}.${ending}`)]) {
    const found = await findReferenced(files, folders, reference);
    if (found) return addImage(scene, await readImage(found.bytes, stemOf(found.path), found.path, warn));
  }
  const hint = didYouMean(
    name,
    scene.images.map((image) => image.name),
  );
  throw new InputError(
    file,
    `the frame "${name}" of the material "${material}" is missing.${hint} Put the image beside the level, or in its "textures" folder.`,
  );
}

/** `reading` is of the settings file. */
export async function applyFrames(reading: Reading, { materials }: SettingsFile): Promise<void> {
  for (const material of reading.scene.materials) {
    const { frames: names, frameRate } = ownEntry(materials, material.name) ?? {};
    if (names) {
      material.frames = [];
      for (const name of names) material.frames.push(await findFrame(reading, name, material.name));
      material.image = material.frames[0];
    }
    if (material.frames) material.frameRate = frameRate ?? materials?.['*']?.frameRate ?? DEFAULT_FRAME_RATE;
  }
}
