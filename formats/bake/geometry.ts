/**
 * A shaded mesh as the GPU wants it. Vertices are written in the order that the triangles first use them, so
 * a cluster's vertices lie together, and only the materials that are used come along.
 */
import { encodeNormal, VERTEX, VERTEX_BYTES } from '../pack/layout.ts';
import type { Geometry } from '../pack/types.ts';
import { GAMMA, toDisplay } from './color.ts';
import type { ShadedMesh } from './light/vertices.ts';
import type { Finish } from './materials.ts';
import { CORNER } from './mesh/faces.ts';
import { tripleAt } from './vector.ts';

/** The vertex colour that leaves a texel as it is. */
export const NEUTRAL = 128;

/** One channel of a vertex colour. `paint` is linear; `shade` is a factor on displayed colour. */
function channelByte(
  { material, color, emissive }: Finish,
  channel: number,
  paint: number,
  shade: number,
): number {
  const reflects = color[0] + color[1] + color[2] > 0;
  const reflected = toDisplay(color[channel] * paint) * shade;
  const glow = toDisplay(emissive[channel] * (reflects ? 1 : paint));
  const shown = glow > 0 ? (reflected ** GAMMA + glow ** GAMMA) ** (1 / GAMMA) : reflected;
  return Math.max(0, Math.min(255, Math.round(shown * (material.texture === undefined ? 255 : NEUTRAL))));
}

/** `indices` are the mesh's triangles, in the order wanted. `skin` is laid out as `Rig.skin`. */
export function writeGeometry(
  mesh: ShadedMesh,
  indices: Uint32Array,
  finishes: Finish[],
): { geometry: Geometry; skin(): Uint8Array } {
  const places = new Int32Array(mesh.rows.length).fill(-1);
  const order: number[] = [];
  const placed = indices.map((vertex) => {
    if (places[vertex] < 0) places[vertex] = order.push(vertex) - 1;
    return places[vertex];
  });

  const { values } = mesh.vertices;
  const used = new Map<Finish, number>();
  const vertices = new Uint8Array(order.length * VERTEX_BYTES);
  const view = new DataView(vertices.buffer);
  order.forEach((vertex, place) => {
    const from = mesh.rows[vertex] * CORNER.width;
    const to = place * VERTEX_BYTES;
    const finish = finishes[values[from + CORNER.material]];
    const material = used.get(finish) ?? used.size;
    used.set(finish, material);
    for (let i = 0; i < 3; i++) {
      const paint = Math.max(0, values[from + CORNER.paint + i]);
      view.setInt32(to + VERTEX.position + i * 4, values[from + i], true);
      vertices[to + VERTEX.front + i] = channelByte(finish, i, paint, mesh.shades[vertex * 6 + i]);
      vertices[to + VERTEX.back + i] = channelByte(finish, i, paint, mesh.shades[vertex * 6 + 3 + i]);
    }
    for (let i = 0; i < 2; i++) view.setFloat32(to + VERTEX.uv + i * 4, values[from + CORNER.uv + i], true);
    view.setUint16(to + VERTEX.material, material, true);
    vertices.set(encodeNormal(...tripleAt(values, from + CORNER.normal)), to + VERTEX.normal);
  });

  const skin = () => {
    const words = new Uint32Array(order.length * 2);
    return new Uint8Array(
      words.map((_, word) => values[mesh.rows[order[word >> 1]] * CORNER.width + CORNER.skin + (word & 1)])
        .buffer,
    );
  };
  const materials = [...used.keys()].map(({ material }) => material);
  return { geometry: { vertices, indices: placed, materials }, skin };
}
