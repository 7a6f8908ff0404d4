/** The few untextured models that the engine itself needs. `createModel` is for games, and stays out of the core. */
import { UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Material, Model } from '../../formats/pack/types.ts';

/** Three numbers of metres to a vertex, and one gray from 0 to 255, which is white by default. */
export function grayModel(
  positions: number[],
  indices: number[],
  material: Partial<Material>,
  grays: number[] = [],
): Model {
  const vertices = new Uint8Array((positions.length / 3) * VERTEX_BYTES);
  const words = new Int32Array(vertices.buffer);
  positions.forEach((metres, i) => {
    const vertex = Math.floor(i / 3);
    const at = vertex * VERTEX_BYTES;
    words[at / 4 + (i % 3)] = Math.round(metres * UNITS_PER_METRE);
    vertices[at + VERTEX.front + (i % 3)] = vertices[at + VERTEX.back + (i % 3)] = grays[vertex] ?? 255;
  });
  return {
    vertices,
    indices: Uint32Array.from(indices),
    materials: [{ name: '', unlit: true, ...material }],
    lit: true,
  };
}
