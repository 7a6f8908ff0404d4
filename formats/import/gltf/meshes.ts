/** glTF primitives into unindexed triangles, in the mesh's own space. */
import { InputError } from '../../pack/error.ts';
import type { MeshPart } from '../tree.ts';
import { readAccessor, readFinite, type Values } from './accessors.ts';
import { blenderVersion, damaged, entry, type Gltf } from './container.ts';
import { decodeDraco } from './draco.ts';
import type { MaterialUse } from './materials.ts';
import type { GltfPrimitive } from './schema.ts';

const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;

export const hasTriangles = (primitive: GltfPrimitive) =>
  primitive.mode >= TRIANGLES && primitive.attributes.POSITION !== undefined;

const trianglesIn = (corners: number, mode: number) =>
  mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);

/** As the JSON states it, so that the limit is checked before any data is read. */
export function statedTriangles(gltf: Gltf, primitive: GltfPrimitive): number {
  if (!hasTriangles(primitive)) return 0;
  const { count } = entry(
    gltf,
    gltf.json.accessors,
    primitive.indices ?? primitive.attributes.POSITION,
    'accessor',
  );
  return trianglesIn(count, primitive.mode);
}

async function readIndices(gltf: Gltf, { indices }: GltfPrimitive, object: string) {
  if (indices === undefined) return undefined;
  const { type, normalized } = entry(gltf, gltf.json.accessors, indices, 'accessor');
  if (type !== 'SCALAR' || normalized)
    throw damaged(gltf.file, `the indices of "${object}" are not single whole numbers`);
  return (await readAccessor(gltf, indices)).numbers;
}

/** The vertex at each corner of each triangle. */
function cornersOf(indices: ArrayLike<number> | undefined, vertices: number, mode: number): Uint32Array {
  const corners = new Uint32Array(trianglesIn(indices?.length ?? vertices, mode) * 3);
  for (let at = 0; at < corners.length; at++) {
    const triangle = Math.floor(at / 3);
    const corner = at % 3;
    let place = at;
    // Every other triangle of a strip runs backward.
    if (mode === TRIANGLE_STRIP) place = triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
    else if (mode !== TRIANGLES) place = corner === 0 ? 0 : triangle + corner;
    corners[at] = indices ? indices[place] : place;
  }
  return corners;
}

function transformUvs(
  uvs: Float32Array,
  { offset, rotation, scale }: NonNullable<MaterialUse['transform']>,
): void {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  for (let at = 0; at < uvs.length; at += 2) {
    const u = uvs[at] * scale[0];
    const v = uvs[at + 1] * scale[1];
    uvs[at] = offset[0] + cos * u + sin * v;
    uvs[at + 1] = offset[1] - sin * u + cos * v;
  }
}

/** A corner with no weight at all follows its first joint. */
function normalizeWeights(weights: Float32Array): void {
  for (let at = 0; at < weights.length; at += 4) {
    const four = weights.subarray(at, at + 4).map((weight) => Math.max(weight, 0));
    const sum = four[0] + four[1] + four[2] + four[3];
    weights.set(sum > 0 ? four.map((weight) => weight / sum) : [1, 0, 0, 0], at);
  }
}

/** A part, and the alpha of its vertex paint at each corner. */
export type Primitive = MeshPart & { alphas?: Float32Array };

/** `morphs` are the weights that the mesh's morph targets have when nothing animates them. */
export async function readPrimitive(
  gltf: Gltf,
  primitive: GltfPrimitive,
  { object, use, morphs }: { object: string; use: MaterialUse; morphs: number[] },
): Promise<Primitive> {
  const packed = primitive.extensions?.KHR_draco_mesh_compression;
  const draco = packed && (await decodeDraco(gltf, packed, primitive.attributes, object));
  const read = async (semantic: string): Promise<Values | undefined> => {
    const index = primitive.attributes[semantic];
    return draco?.attributes.get(semantic) ?? (index === undefined ? undefined : readAccessor(gltf, index));
  };
  const points = (await read('POSITION')) as Values;
  const indices = draco?.indices ?? (await readIndices(gltf, primitive, object));
  const corners = cornersOf(indices, points.count, draco ? TRIANGLES : primitive.mode);

  function spread({ numbers, width, count }: Values, wanted: number, what: string): Float32Array {
    if (width < wanted)
      throw damaged(gltf.file, `the ${what} of "${object}" have ${width} numbers each, not ${wanted}`);
    const out = new Float32Array(corners.length * wanted);
    for (let at = 0; at < corners.length; at++) {
      const vertex = corners[at];
      if (vertex >= count)
        throw damaged(gltf.file, `"${object}" uses vertex ${vertex}, but has ${count} ${what}`);
      for (let part = 0; part < wanted; part++) out[at * wanted + part] = numbers[vertex * width + part];
    }
    return out;
  }

  /** Exporters write NaN for the normals and UVs of faces with no area, which is no reason to refuse a level. */
  async function optional(semantic: string, width: number, what: string): Promise<Float32Array | undefined> {
    const values = await read(semantic);
    return values && spread(values, width, what).map((number) => (Number.isFinite(number) ? number : 0));
  }

  async function morphed(numbers: Float32Array, semantic: string, what: string): Promise<Float32Array> {
    for (const [index, { [semantic]: accessor }] of primitive.targets.entries()) {
      if (!morphs[index] || accessor === undefined) continue;
      const moves = spread(
        await readFinite(gltf, accessor, 3, `a morph target of "${object}"`),
        3,
        `morphed ${what}`,
      );
      for (let at = 0; at < numbers.length; at++) numbers[at] += moves[at] * morphs[index];
    }
    return numbers;
  }

  /** When no node of the material uses the paint, Blender 4.2 and later put a white set in front of it. */
  async function paintSemantic(): Promise<string> {
    if ((blenderVersion(gltf) ?? 0) < 4.2 || primitive.attributes.COLOR_1 === undefined) return 'COLOR_0';
    return (await read('COLOR_0'))?.numbers.every((channel) => channel === 1) ? 'COLOR_1' : 'COLOR_0';
  }

  const positions = await morphed(spread(points, 3, 'positions'), 'POSITION', 'positions');
  if (!positions.every(Number.isFinite)) {
    throw new InputError(
      gltf.file,
      `"${object}" has a vertex whose position is not finite. Delete that vertex.`,
    );
  }
  const uvs = await optional(`TEXCOORD_${use.uvSet}`, 2, 'UVs');
  if (uvs && use.transform) transformUvs(uvs, use.transform);
  const joints = await optional('JOINTS_0', 4, 'joints');
  const weights = joints && (await optional('WEIGHTS_0', 4, 'weights'));
  if (weights) normalizeWeights(weights);
  const normals = await optional('NORMAL', 3, 'normals');
  const paint = await paintSemantic();
  const hasAlpha =
    paint === 'COLOR_0' && (use.alphaMode ?? 'opaque') !== 'opaque' && (await read(paint))?.width === 4;
  return {
    material: use.material,
    bare: primitive.material === undefined,
    positions,
    normals: normals && (await morphed(normals, 'NORMAL', 'normals')),
    uvs: uvs?.every(Number.isFinite) ? uvs : undefined,
    colors: (await optional(paint, 3, 'colours'))?.map((channel) => Math.max(channel, 0)),
    alphas: hasAlpha ? (await optional(paint, 4, 'colours'))?.filter((_, at) => at % 4 === 3) : undefined,
    joints: weights && Uint16Array.from(joints),
    weights,
  };
}
