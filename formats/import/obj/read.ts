/**
 * An OBJ file with its MTL libraries, as a tree of objects. OBJ has no origins, so each object stands on the
 * middle of its base, and props of the same shape are found by comparing them.
 */

import { boxOfSurfaces, centerOfBox } from '../../geometry/box.ts';
import { IDENTITY } from '../../geometry/transform.ts';
import { InputError } from '../../pack/error.ts';
import type { Vec3 } from '../../pack/index.ts';
import { rejectAccidents } from '../accidents.ts';
import { fraction, toLinear } from '../color.ts';
import { checkCount } from '../counts.ts';
import { findReferenced } from '../files.ts';
import { parseName } from '../markers/suffix.ts';
import { someNames } from '../names.ts';
import { fileName, foldName, stemOf } from '../paths.ts';
import type { Mesh, MeshPart, Reading, Tree, TreeObject } from '../tree.ts';
import { type ObjFile, readFaces } from './faces.ts';
import { unquoted } from './lines.ts';
import { type ImageMap, type MtlMaterial, materialAdder, readMtl } from './mtl.ts';

/** What Blender writes for a face with no material. */
const NO_MATERIAL = /^(|none|\(null\))$/i;

const looseName = (name: string) => foldName(name).replace(/\s+/g, ' ');

async function readLibraries(obj: ObjFile, reading: Reading): Promise<MtlMaterial[]> {
  const { files, folders, file, warn } = reading;
  const materials: MtlMaterial[][] = [];
  const tried = new Set<string>();
  const read = async (path: string) => {
    const found = await findReferenced(files, folders, unquoted(path));
    if (found?.bytes.length === 0) warn(`The material library "${found.path}" is empty. Export it again.`);
    else if (found && !tried.has(found.path)) {
      tried.add(found.path);
      rejectAccidents(found.bytes, found.path);
      materials.push(readMtl(found));
    }
    return found !== undefined;
  };
  for (const { rest, words } of new Map(obj.libraries.map((library) => [library.rest, library])).values()) {
    // The line is one name with spaces in it, or several names. A renamed pair of files still finds each other.
    let found = await read(rest);
    if (!found) for (const word of words) found = (await read(word)) || found;
    if (!found && !(await read(`${stemOf(file)}.mtl`))) {
      warn(
        `The material library "${rest}" is missing, so its materials are plain white. Put it beside the file.`,
      );
    }
  }
  return materials.flat();
}

/** One of a corner's three indices, spread to its numbers. Undefined when no corner has one, or with `every`, when any lacks it. */
function gather(
  corners: number[],
  slot: number,
  numbers: number[],
  width: number,
  every: boolean,
): Float32Array | undefined {
  const out = new Float32Array((corners.length / 3) * width);
  let found = 0;
  for (let corner = 0; corner < corners.length / 3; corner++) {
    const index = corners[corner * 3 + slot];
    if (index < 0) continue;
    found++;
    for (let part = 0; part < width; part++) out[corner * width + part] = numbers[index * width + part];
  }
  return found >= (every ? corners.length / 3 : 1) ? out : undefined;
}

/** `white` is 255 in a file whose vertex colours are bytes. */
function partOf(
  obj: ObjFile,
  corners: number[],
  white: number,
  map?: ImageMap,
): Omit<MeshPart, 'material' | 'bare'> {
  const { scale = [1, 1], offset = [0, 0] } = map ?? {};
  const colors = gather(corners, 0, obj.colors, 3, false);
  return {
    positions: gather(corners, 0, obj.positions, 3, true) as Float32Array,
    normals: gather(corners, 2, obj.normals, 3, true),
    // OBJ's V runs up from the bottom of the image.
    uvs: gather(corners, 1, obj.uvs, 2, false)
      ?.map((part, at) => (at % 2 === 0 ? part * scale[0] + offset[0] : 1 - (part * scale[1] + offset[1])))
      .map((part) => (Number.isFinite(part) ? part : 0)),
    colors: colors?.every(Number.isNaN)
      ? undefined
      : colors?.map((channel) => (Number.isNaN(channel) ? 1 : toLinear(fraction(channel / white)))),
  };
}

/** Moves a mesh so that the middle of its base is at the origin, and returns where that was. */
function rebase(mesh: Mesh): Vec3 {
  const bounds = boxOfSurfaces(mesh);
  const origin = centerOfBox(bounds).with(1, bounds.min[1]) as Vec3;
  for (const part of mesh) part.positions = part.positions.map((number, at) => number - origin[at % 3]);
  return origin;
}

/** The same for meshes that agree to a thousandth. */
const shapeKey = (mesh: Mesh) =>
  mesh
    .map(({ material, positions, normals, uvs, colors }) =>
      [
        material,
        ...[positions, normals, uvs, colors].map((numbers) =>
          numbers?.map((number) => Math.round(number * 1000)),
        ),
      ].join(';'),
    )
    .join('|');

export async function readObj(bytes: Uint8Array, reading: Reading): Promise<Tree> {
  const { file, warn } = reading;
  const obj = readFaces(bytes, file, fileName(file));
  if (obj.objects.size === 0)
    throw new InputError(file, 'has no faces. Is it an OBJ file, and was anything selected for export?');
  for (const kind of obj.skipped) warn(`Its ${kind} are skipped. Only faces are drawn.`);
  const library = await readLibraries(obj, reading);
  checkCount(file, 'textures', new Set(library.flatMap(({ map }) => map?.path ?? [])).size);
  const exact = new Map(library.map((material) => [material.name, material]));
  const folded = new Map(library.map((material) => [looseName(material.name), material]));
  const addMaterial = materialAdder(reading);
  const indices = new Map<string, number>();
  const undefinedNames: string[] = [];
  const white = obj.colors.some((channel) => channel > 2) ? 255 : 1;
  const shapes = new Map<string, Mesh>();
  const roots: TreeObject[] = [];

  for (const [name, parts] of obj.objects) {
    let mesh: Mesh = [];
    for (const [used, corners] of parts) {
      if (corners.length === 0) continue;
      const bare = NO_MATERIAL.test(used);
      const stated = exact.get(used) ?? folded.get(looseName(used));
      if (!stated && !bare && library.length > 0) undefinedNames.push(used);
      const material =
        indices.get(used) ?? (await addMaterial(stated ?? { name: bare ? 'default' : used, folder: '' }));
      indices.set(used, material);
      mesh.push({ material, bare, ...partOf(obj, corners, white, stated?.map) });
    }
    if (mesh.length === 0) continue;
    const { kind } = parseName(name);
    // Fixed geometry stays where it is, so that vertices which two objects share stay equal to the last bit.
    const world =
      kind === 'prop' || kind === 'door' || kind === 'spawn' || kind === 'trigger'
        ? IDENTITY.toSpliced(12, 3, ...rebase(mesh))
        : IDENTITY;
    if (kind === 'prop') {
      const key = shapeKey(mesh);
      mesh = shapes.get(key) ?? mesh;
      shapes.set(key, mesh);
    }
    roots.push({ name, properties: {}, children: [], local: world, world, mesh });
  }
  if (undefinedNames.length > 0)
    warn(`No material library defines ${someNames(undefinedNames)}, so plain white stands in.`);
  return { file, roots, clips: [] };
}
