/** The bounds of a model's vertices, measured again only when they change. */
import { UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { DrawnModel } from '../renderer/frame.ts';

interface Bounds {
  /** Least x, y and z, then greatest, in metres. */
  box: Float64Array;
  /** How far a billboard's corners may lie outside it. */
  spread: number;
  revision: number;
}

const createBounds = (): Bounds => ({ box: new Float64Array(6), spread: 0, revision: -1 });
const EMPTY = createBounds();
const known = new WeakMap<DrawnModel, Bounds>();

const int16At = (bytes: Uint8Array, at: number): number => ((bytes[at] | (bytes[at + 1] << 8)) << 16) >> 16;

export function boundsOf(model: DrawnModel | undefined): Bounds {
  if (!model) return EMPTY;
  const bounds = known.get(model) ?? createBounds();
  const { vertices, vertexCount = vertices.length / VERTEX_BYTES, vertexRevision = 0 } = model;
  if (bounds.revision === vertexRevision) return bounds;
  known.set(model, bounds);
  const { box } = bounds;
  let widest = 0;
  box.fill(vertexCount ? Infinity : 0, 0, 3).fill(vertexCount ? -Infinity : 0, 3);
  for (let start = 0; start < vertexCount * VERTEX_BYTES; start += VERTEX_BYTES) {
    for (let a = 0, at = start; a < 3; a++, at += 4) {
      const metres =
        (vertices[at] | (vertices[at + 1] << 8) | (int16At(vertices, at + 2) << 16)) / UNITS_PER_METRE;
      box[a] = Math.min(box[a], metres);
      box[3 + a] = Math.max(box[3 + a], metres);
    }
    const corner = start + VERTEX.back;
    if (model.billboards)
      widest = Math.max(widest, int16At(vertices, corner) ** 2 + int16At(vertices, corner + 2) ** 2);
  }
  bounds.spread = Math.sqrt(widest) / UNITS_PER_METRE;
  bounds.revision = vertexRevision;
  return bounds;
}
