/**
 * A shaded mesh as the GPU wants it. Vertices are written in the order that the triangles first use them, so
 * a cluster's vertices lie together, and only the materials that are used come along.
 */
import { tripleAt } from '../geometry/vector.ts';
import type { Geometry, Vec3 } from '../pack/index.ts';
import { encodeNormal, VERTEX, VERTEX_BYTES } from '../pack/layout.ts';
import { easeUnder, GAMMA, toDisplay } from './color.ts';
import type { ShadedMesh } from './light/vertices.ts';
import type { Finish } from './materials.ts';
import { CORNER } from './mesh/faces.ts';

/** The vertex colour that leaves a texel as it is. */
export const NEUTRAL = 128;
/** A little over full brightness, so that a white wall beside a lamp can reach it. */
const PLAIN_CEILING = 1.08;

/**
 * The factor that keeps a lit plain colour, whose brightest channel is `peak`, from clipping. One that clipped
 * would lose its shading, and it has no texture to show its shape instead.
 */
export const plainFit = (peak: number): number => (peak > 0 ? easeUnder(peak, PLAIN_CEILING) / peak : 1);

/** `paint` is linear. `shade` is a factor on displayed colour, and is absent from a mesh that is not lit. */
function vertexColor({ material, color, emissive }: Finish, paint: Vec3, shade: Vec3 | undefined): number[] {
  const textured = material.texture !== undefined;
  const reflected = color.map((value, i) => toDisplay(value * paint[i]) * (shade?.[i] ?? 1));
  const fit = shade && !textured ? plainFit(Math.max(...reflected)) : 1;
  const reflects = Math.max(...color) > 0;
  return reflected.map((value, i) => {
    const glow = toDisplay(emissive[i] * (reflects ? 1 : paint[i]));
    const shown = glow > 0 ? ((value * fit) ** GAMMA + glow ** GAMMA) ** (1 / GAMMA) : value * fit;
    return Math.min(255, Math.round(shown * (textured ? NEUTRAL : 255)));
  });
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
    const paint = tripleAt(values, from + CORNER.paint);
    const colorOf = (side: number) =>
      vertexColor(
        finish,
        paint,
        mesh.shades.length > 0 ? tripleAt(mesh.shades, vertex * 6 + side * 3) : undefined,
      );
    const front = colorOf(0);
    vertices.set(front, to + VERTEX.front);
    vertices.set(finish.material.doubleSided ? colorOf(1) : front, to + VERTEX.back);
    for (let i = 0; i < 3; i++) view.setInt32(to + VERTEX.position + i * 4, values[from + i], true);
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
