/** Models made from plain arrays, which may change in every frame. */
import { InputError } from '../../formats/pack/error.ts';
import { markFlatVertices } from '../../formats/pack/flat.ts';
import { TOP_LAYER, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import { LIMITS } from '../../formats/pack/limits.ts';
import type { Material } from '../../formats/pack/types.ts';
import type { Shape, ShapeModel } from '../api/drawing.ts';
import type { DrawnModel } from '../renderer/frame.ts';

const PER_VERTEX = [
  ['uvs', 2],
  ['colors', 3],
  ['normals', 3],
  ['offsets', 2],
  ['materialIndices', 1],
] as const;

const KEYS = [
  'positions',
  'indices',
  ...PER_VERTEX.map(([key]) => key),
  'materials',
  'triangles',
  'decal',
  'lit',
];

function refuse(problem: string): never {
  throw new InputError('createModel', problem);
}

/** Returns how many vertices the first `indexCount` indices reach. */
function check(shape: Shape, indexCount: number, materials: Material[]): number {
  const { positions, indices, materialIndices } = shape;
  const vertices = positions.length / 3;
  if (vertices % 1) refuse(`positions has ${positions.length} numbers. Give three for each vertex.`);
  if (!(indexCount >= 0 && indexCount <= indices.length) || indexCount % 3)
    refuse(`indices has ${indices.length} numbers. Give three for each of the ${indexCount / 3} triangles.`);
  for (let i = 0; i < PER_VERTEX.length; i++) {
    const wanted = vertices * PER_VERTEX[i][1];
    const length = shape[PER_VERTEX[i][0]]?.length ?? wanted;
    if (length !== wanted)
      refuse(`${PER_VERTEX[i][0]} has ${length} numbers, and ${vertices} vertices need ${wanted}.`);
  }
  let used = 0;
  for (let i = 0; i < indexCount; i++) {
    if (positions[indices[i] * 3] === undefined || indices[i] % 1)
      refuse(`index ${i} is ${indices[i]}, and there are ${vertices} vertices.`);
    used = Math.max(used, indices[i] + 1);
  }
  for (let i = 0; i < used * 3; i++)
    if (!(Math.abs(positions[i]) <= LIMITS.metres)) refuse(`position ${i} is ${positions[i]}. Give metres.`);
  for (let i = 0; i < used; i++) {
    const material = materialIndices ? materialIndices[i] : 0;
    if (!materials[material])
      refuse(`vertex ${i} has material ${material}, and there are ${materials.length}.`);
  }
  return used;
}

let sums = new Float32Array(0);

/** Each vertex's normal is the sum of its triangles', which weighs them by area. */
function smoothNormals({ positions, indices }: Shape, indexCount: number, vertexCount: number): Float32Array {
  if (sums.length < vertexCount * 3) sums = new Float32Array(vertexCount * 6);
  sums.fill(0, 0, vertexCount * 3);
  for (let i = 0; i < indexCount; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      const cross =
        (positions[b + y] - positions[a + y]) * (positions[c + z] - positions[a + z]) -
        (positions[b + z] - positions[a + z]) * (positions[c + y] - positions[a + y]);
      sums[a + x] += cross;
      sums[b + x] += cross;
      sums[c + x] += cross;
    }
  }
  return sums;
}

function writeVertices(
  out: DataView,
  floats: Float32Array,
  shape: Shape,
  materials: Material[],
  indexCount: number,
  vertexCount: number,
): void {
  const { positions, uvs, colors, offsets, materialIndices } = shape;
  const normals = offsets ? undefined : (shape.normals ?? smoothNormals(shape, indexCount, vertexCount));
  for (let i = 0, at = 0; i < vertexCount; i++, at += VERTEX_BYTES) {
    const material = materialIndices?.[i] ?? 0;
    const full = materials[material].texture === undefined ? 255 : 128;
    for (let a = 0; a < 3; a++) {
      const byte = Math.max(0, Math.min(255, Math.round((colors ? colors[i * 3 + a] : 1) * full)));
      out.setInt32(at + VERTEX.position + a * 4, Math.round(positions[i * 3 + a] * UNITS_PER_METRE), true);
      out.setUint8(at + VERTEX.front + a, byte);
      out.setUint8(at + VERTEX.back + a, byte);
    }
    for (let a = 0; a < 2; a++) {
      // A `DataView` would box each fraction, which is garbage.
      floats[((at + VERTEX.uv) >> 2) + a] = 0;
      if (uvs) floats[((at + VERTEX.uv) >> 2) + a] = uvs[i * 2 + a];
      if (offsets)
        out.setInt16(at + VERTEX.back + a * 2, Math.round(offsets[i * 2 + a] * UNITS_PER_METRE), true);
    }
    out.setUint8(at + VERTEX.layer, shape.decal ? TOP_LAYER : 0);
    out.setUint16(at + VERTEX.material, material, true);
    if (!normals) continue;
    // As `encodeNormal`, whose arguments and result would be garbage.
    const x = normals[i * 3];
    const y = normals[i * 3 + 1];
    const z = normals[i * 3 + 2];
    const scale = 127 / (Math.abs(x) + Math.abs(y) + Math.abs(z) || 1);
    const u = Math.round(x * scale) | 0;
    const v = Math.round(y * scale) | 0;
    out.setInt8(at + VERTEX.normal, z < 0 ? (127 - Math.abs(v)) * (u < 0 ? -1 : 1) : u);
    out.setInt8(at + VERTEX.normal + 1, z < 0 ? (127 - Math.abs(u)) * (v < 0 ? -1 : 1) : v);
  }
}

/** Makes a model from plain arrays, for `game.addThing`, `thing.show` or `game.props.add`. */
export function createModel(given: Shape): ShapeModel {
  if (!given?.positions || !given.indices)
    refuse('needs arrays of numbers: createModel({ positions, indices }).');
  const stray = Object.keys(given).find((key) => !KEYS.includes(key));
  if (stray) refuse(`takes no "${stray}". Its keys are ${KEYS.join(', ')}.`);
  if (given.materials?.some(({ blend = 0 }) => ![0, 1, 2, 3].includes(blend)))
    refuse('a blend mode must be 0, 1, 2 or 3.');
  const shape = { ...given };
  const billboards = !!shape.offsets;
  // A mirror turns a billboard's front away.
  const materials = (shape.materials ?? [{}]).map((each) => ({
    name: '',
    ...each,
    doubleSided: billboards || each.doubleSided,
  }));
  let bytes: DataView = new DataView(new ArrayBuffer(0));
  let floats: Float32Array = new Float32Array(0);
  const model: ShapeModel & DrawnModel = {
    vertices: new Uint8Array(),
    indices: new Uint32Array(),
    materials,
    lit: shape.lit,
    billboards,
    update(changes) {
      if (changes) Object.assign(shape, changes);
      const { positions, indices, triangles } = shape;
      if (billboards === !shape.offsets) refuse('offsets cannot come or go. Make another model.');
      const indexCount = triangles === undefined ? indices.length : triangles * 3;
      const vertexCount = check(shape, indexCount, materials);
      if (model.vertices.length !== (positions.length / 3) * VERTEX_BYTES) {
        model.vertices = new Uint8Array((positions.length / 3) * VERTEX_BYTES);
        bytes = new DataView(model.vertices.buffer);
        floats = new Float32Array(model.vertices.buffer);
      }
      if (model.indices.length !== indices.length) model.indices = new Uint32Array(indices.length);
      for (let i = 0; i < indexCount; i++) model.indices[i] = indices[i];
      model.indices.fill(0, indexCount);
      writeVertices(bytes, floats, shape, materials, indexCount, vertexCount);
      if (!billboards) markFlatVertices(bytes, model.indices, indexCount);
      model.decal = shape.decal;
      model.vertexCount = vertexCount;
      model.indexCount = indexCount;
      model.vertexRevision = model.indexRevision = (model.vertexRevision ?? -1) + 1;
    },
  };
  model.update();
  return model;
}
