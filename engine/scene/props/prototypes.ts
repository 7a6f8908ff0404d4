/**
 * What all instances of a model share: a bounding sphere, levels of detail and the size below which they are
 * dropped. Each level is drawn as a batch.
 */
import { UNITS_PER_METRE, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import type { Model } from '../../../formats/pack/types.ts';
import type { ShadowLimits } from '../../api/props.ts';
import type { Batch } from '../../renderer/prop-list.ts';
import { boundsOf } from '../bounds.ts';

/** A batch is at least this many vertices. */
const BATCH_VERTICES = 2048;

export interface Prototype {
  /** Its place in the table's batches. Its coarser levels follow. */
  firstBatch: number;
  /** The percentages of the screen's height below which each coarser level is used, and last a zero. */
  sizes: Float64Array;
  /** The center and the radius, in metres. */
  sphere: number[];
  /** −1 follows the option. */
  smallSize: number;
  blends: boolean;
  /** From `ShadowLimits`. */
  castsOutside: boolean;
  castsWithin: number;
}

const knownBatches = new WeakMap<Model, Batch>();

function batchOf(model: Model): Batch {
  const { vertices, indices } = model;
  const vertexCount = vertices.length / VERTEX_BYTES || 1;
  const copies = Math.ceil(BATCH_VERTICES / vertexCount);
  const batch = knownBatches.get(model) ?? {
    materials: model.materials,
    lit: model.lit,
    lampColors: model.lampColors,
    vertices: new Uint8Array(vertices.length * copies).map((_, i) => vertices[i % vertices.length]),
    indices: new Uint32Array(indices.length * copies).map(
      (_, i) => indices[i % indices.length] + Math.floor(i / indices.length) * vertexCount,
    ),
    copies,
    copyVertices: vertexCount,
    copyTriangles: indices.length / 3,
  };
  knownBatches.set(model, batch);
  return batch;
}

/** About the middle of the first mesh's box, and around every mesh. */
function sphereOf(meshes: Model[], fitBounds: boolean): number[] {
  const box = boundsOf(meshes[0]).box;
  const center = [0, 1, 2].map((a) => (box[a] + box[3 + a]) / 2);
  let radius = fitBounds ? 0 : Math.hypot(...center.map((middle, a) => middle - box[a]));
  for (const { vertices } of meshes) {
    const words = new Int32Array(vertices.slice().buffer);
    for (let at = 0; at < words.length; at += VERTEX_BYTES / 4) {
      const offset = center.map((middle, a) => middle - words[at + a] / UNITS_PER_METRE);
      radius = Math.max(radius, Math.hypot(...offset));
    }
  }
  return [...center, radius];
}

/** Adds the model's levels to `batches`. */
export function createPrototype(
  model: Model,
  models: Map<string, Model>,
  batches: Batch[],
  fitBounds: boolean,
  { frustum, distance = Infinity }: ShadowLimits = {},
): Prototype {
  const { lods = [], meshes = 1 } = model;
  const levels = [model, ...lods.map((lod) => models.get(lod.model) ?? model)];
  return {
    firstBatch: batches.push(...levels.map(batchOf)) - levels.length,
    sizes: Float64Array.of(...lods.map((lod) => lod.size), 0),
    sphere: sphereOf(levels, fitBounds),
    smallSize: model.smallSize ?? (lods.length || meshes > 1 ? 0 : -1),
    blends: levels.some((level) => level.materials.some(({ blend }) => blend !== undefined)),
    castsOutside: !frustum,
    castsWithin: distance,
  };
}
