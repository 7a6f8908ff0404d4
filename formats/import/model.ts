/** A whole glTF or OBJ file as one model, with its animations. */

import { facing, fromColumns, IDENTITY, multiply, scaling } from '../geometry/transform.ts';
import { InputError } from '../pack/error.ts';
import { rejectAccidents, startOf } from './accidents.ts';
import type { FoundFile } from './files.ts';
import { readGltf } from './gltf/read.ts';
import { assemble } from './markers/assembly.ts';
import { modelMaker } from './markers/models.ts';
import { keepListedParts, lendersOf } from './model-parts.ts';
import { readObj } from './obj/read.ts';
import { endingOf, fileName, folderOf } from './paths.ts';
import { buildRig } from './rig.ts';
import type { ModelSettings } from './settings.ts';
import { ORDINARY } from './surfaces.ts';
import type { Reading, Tree } from './tree.ts';

export const MODEL_ENDINGS = ['glb', 'gltf', 'obj'];

/** A GLB is known by its bytes, since a download often loses its ending. */
export function readTree(bytes: Uint8Array, reading: Reading): Promise<Tree> {
  rejectAccidents(bytes, reading.file);
  const ending = startOf(bytes, 4) === 'glTF' ? 'glb' : endingOf(reading.file);
  if (ending === 'obj') return readObj(bytes, reading);
  if (ending === 'glb' || ending === 'gltf') return readGltf(bytes, reading);
  throw new InputError(
    reading.file,
    'is of a kind that Enfilade does not read. A level is a .glb, .gltf, .obj or .map file.',
  );
}

/** Adds the model to the scene of `level`, with its materials and images, and returns its index. */
export async function addModel(
  level: Reading,
  { path, bytes }: FoundFile,
  settings: Omit<ModelSettings, 'file'> & { name: string },
): Promise<number> {
  const { name, scale = 1, yaw = 0, smallSize } = settings;
  const tree = await readTree(bytes, {
    ...level,
    file: path,
    folders: [folderOf(path), ...level.folders],
    warn: (warning) => level.warn(`${fileName(path)}: ${warning}`),
  });
  keepListedParts(tree, name, settings, level.file);
  const levels = assemble(tree.roots, ORDINARY, path, true);
  const frame = multiply(fromColumns(...facing(yaw), [0, 0, 0]), scaling(scale));
  const { models } = level.scene;
  if (!levels.flat().some(({ object }) => object.mesh)) {
    // Clips alone are there for other models to borrow.
    if (tree.clips.length > 0) return models.push({ name, ...buildRig(tree, levels.flat(), frame) }) - 1;
    throw new InputError(path, 'has no triangles to make a model of.');
  }
  const properties = { ...tree.roots[0].properties, ...(smallSize !== undefined && { smallSize }) };
  const root = { name, properties, children: tree.roots, local: IDENTITY, world: IDENTITY };
  const clipsFrom = lendersOf(settings);
  const rigged = settings.rig ?? (clipsFrom && true);
  const index = modelMaker(tree, level.scene).make({ name, root, levels }, frame, { moves: true, rigged });
  const { rig } = models[index];
  if (rig && clipsFrom) rig.clipsFrom = clipsFrom;
  return index;
}
