/** A whole glTF or OBJ file as one model, with all its animations. */

import { facing, fromColumns, IDENTITY, multiply, scaling } from '../geometry/transform.ts';
import { InputError } from '../pack/error.ts';
import { rejectAccidents, startOf } from './accidents.ts';
import { readGltf } from './gltf/read.ts';
import { assemble } from './markers/assembly.ts';
import { modelMaker } from './markers/models.ts';
import { readObj } from './obj/read.ts';
import { endingOf, type FoundFile, fileName, folderOf } from './paths.ts';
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
  { name, scale = 1, yaw = 0, smallSize }: Omit<ModelSettings, 'file'> & { name: string },
): Promise<number> {
  const tree = await readTree(bytes, {
    ...level,
    file: path,
    folders: [folderOf(path), ...level.folders],
    warn: (warning) => level.warn(`${fileName(path)}: ${warning}`),
  });
  const levels = assemble(tree.roots, ORDINARY, path, true);
  if (!levels.flat().some(({ object }) => object.mesh))
    throw new InputError(path, 'has no triangles to make a model of.');
  const properties = { ...tree.roots[0].properties, ...(smallSize !== undefined && { smallSize }) };
  const root = { name, properties, children: tree.roots, local: IDENTITY, world: IDENTITY };
  const frame = multiply(fromColumns(...facing(yaw), [0, 0, 0]), scaling(scale));
  return modelMaker(tree, level.scene).make({ name, root, levels }, frame, { moves: true });
}
