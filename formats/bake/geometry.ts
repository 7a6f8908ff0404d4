/**
 * A shaded mesh as the GPU wants it. Vertices are written in the order that the triangles first use them, so
 * a cluster's vertices lie together, and only the materials that are used come along.
 */
import { markFlatVertices } from '../pack/flat.ts';
import type { Geometry } from '../pack/index.ts';
import { encodeNormal, LAMP_COLOR, LAMP_COLOR_WORDS, VERTEX, VERTEX_BYTES } from '../pack/layout.ts';
import { SHADE_WORDS, type ShadedMesh } from './light/vertices.ts';
import type { BakeMaterial } from './materials.ts';
import { CORNER } from './mesh/faces.ts';

/** The records of the vertices in `order`, with their places there as targets. */
function lampColorsOf({ shades, lampColors }: ShadedMesh, order: number[]): Pick<Geometry, 'lampColors'> {
  if (lampColors.length === 0) return {};
  const words: number[] = [];
  for (let target = 0; target < order.length * 2; target++) {
    const record = shades[order[target >> 1] * SHADE_WORDS + 2 + (target & 1)];
    for (let word = 0; record >= 0 && word < LAMP_COLOR_WORDS; word++)
      words.push(word === LAMP_COLOR.target ? target : lampColors[record + word]);
  }
  return { lampColors: new Uint32Array(words) };
}

/** `indices` are the mesh's triangles, in the order wanted. `skin` is laid out as `Rig.skin`. */
export function writeGeometry(
  mesh: ShadedMesh,
  indices: Uint32Array,
  bakeMaterials: BakeMaterial[],
): { geometry: Geometry; skin(): Uint8Array } {
  const places = new Int32Array(mesh.rows.length).fill(-1);
  const order: number[] = [];
  const placed = indices.map((vertex) => {
    if (places[vertex] < 0) places[vertex] = order.push(vertex) - 1;
    return places[vertex];
  });

  const { values } = mesh.vertices;
  const used = new Map<BakeMaterial, number>();
  const vertices = new Uint8Array(order.length * VERTEX_BYTES);
  const view = new DataView(vertices.buffer);
  order.forEach((vertex, place) => {
    const from = mesh.rows[vertex] * CORNER.width;
    const to = place * VERTEX_BYTES;
    const bakeMaterial = bakeMaterials[values[from + CORNER.material]];
    if (!used.has(bakeMaterial)) used.set(bakeMaterial, used.size);
    for (let i = 0; i < 3; i++) view.setInt32(to + VERTEX.position + i * 4, values[from + i], true);
    for (let i = 0; i < 2; i++) view.setFloat32(to + VERTEX.uv + i * 4, values[from + CORNER.uv + i], true);
    view.setInt32(to + VERTEX.front, mesh.shades[vertex * SHADE_WORDS], true);
    view.setInt32(to + VERTEX.back, mesh.shades[vertex * SHADE_WORDS + 1], true);
    view.setUint16(to + VERTEX.material, used.get(bakeMaterial) ?? 0, true);
    const at = from + CORNER.normal;
    const normal = encodeNormal(values[at], values[at + 1], values[at + 2]);
    for (let i = 0; i < 2; i++) vertices[to + VERTEX.normal + i] = normal[i];
  });
  markFlatVertices(view, placed);

  const skin = () => {
    const words = new Uint32Array(order.length * 2);
    return new Uint8Array(
      words.map((_, word) => values[mesh.rows[order[word >> 1]] * CORNER.width + CORNER.skin + (word & 1)])
        .buffer,
    );
  };
  const materials = [...used.keys()].map(({ material }) => material);
  return { geometry: { vertices, indices: placed, materials, ...lampColorsOf(mesh, order) }, skin };
}
