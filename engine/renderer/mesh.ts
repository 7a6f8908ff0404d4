/** Geometry on the GPU: a pack's vertices as they are, a table of materials, and indices sorted by pass. */
import { passOf, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Geometry } from '../../formats/pack/types.ts';
import { type Atlas, hasSolidTexels } from './atlas.ts';
import { cellOf, materialAt, materialTable, TABLE_WIDTH } from './materials.ts';
import { drawPass, PASSES } from './passes.ts';
import { FEATURE, UNIT } from './programs.ts';
import { createTexture } from './textures.ts';

type GL = WebGL2RenderingContext;

export interface Mesh {
  geometry: Geometry;
  array: WebGLVertexArrayObject;
  vertices: WebGLBuffer;
  /** Null for the level, whose indices come from a `ClusterList`. */
  indices: WebGLBuffer | null;
  materials: WebGLTexture;
  /** Pass `p` is the indices from `starts[p]` up to `starts[p + 1]`. */
  starts: Uint32Array;
  /** The `FEATURE`s that its materials need. */
  features: number;
  /** Whether a blended material has solid texels, which the masked pass must draw. */
  mixed: boolean;
  /** The frame that last drew it, and the version of the vertices that it holds. */
  frame: number;
  version: number;
}

/** Points the bound vertex array at the bound buffer of vertices. */
function describeVertices(gl: GL): void {
  gl.vertexAttribIPointer(0, 3, gl.INT, VERTEX_BYTES, VERTEX.position);
  gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, VERTEX.uv);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, false, VERTEX_BYTES, VERTEX.front);
  gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, false, VERTEX_BYTES, VERTEX.back);
  gl.vertexAttribIPointer(4, 1, gl.UNSIGNED_SHORT, VERTEX_BYTES, VERTEX.material);
  gl.vertexAttribPointer(5, 2, gl.BYTE, false, VERTEX_BYTES, VERTEX.normal);
  for (let location = 0; location < 6; location++) gl.enableVertexAttribArray(location);
}

function createBuffer(gl: GL, target: GLenum, data: ArrayBufferView): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** A `model` is drawn whole, and placed; `shaded` also gives it shading by its normals. Leaves it bound. */
export function createMesh(
  gl: GL,
  geometry: Geometry,
  atlas: Atlas,
  kind: 'level' | 'model' | 'shaded',
): Mesh {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  const vertices = createBuffer(gl, gl.ARRAY_BUFFER, geometry.vertices);
  describeVertices(gl);

  const starts = new Uint32Array(PASSES + 1);
  const indices =
    kind === 'level' ? null : createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, sortByPass(geometry, starts));

  const table = materialTable(geometry.materials, atlas, kind === 'shaded');
  const rows = table.length / 4 / TABLE_WIDTH;
  const materials = createTexture(gl, UNIT.uMaterials);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, TABLE_WIDTH, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, table);

  let features = 0;
  let mixed = false;
  for (const material of geometry.materials) {
    if (material.sky) features |= FEATURE.SKY;
    if (material.wrap?.some((wrap) => wrap !== 'repeat')) features |= FEATURE.WRAPS;
    mixed ||= material.blend !== undefined && hasSolidTexels(cellOf(atlas, material).texture);
  }
  return { geometry, array, vertices, indices, materials, starts, features, mixed, frame: 0, version: 0 };
}

function sortByPass({ vertices, indices, materials }: Geometry, starts: Uint32Array): Uint32Array {
  const passes = materials.map((material) => drawPass(passOf(material)));
  const sorted = new Uint32Array(indices.length);
  let count = 0;
  for (let pass = 0; pass < PASSES; pass++) {
    for (let i = 0; i < indices.length; i += 3) {
      if (passes[materialAt(vertices, indices[i])] !== pass) continue;
      for (let corner = 0; corner < 3; corner++) sorted[count++] = indices[i + corner];
    }
    starts[pass + 1] = count;
  }
  return sorted;
}

export function deleteMesh(gl: GL, mesh: Mesh): void {
  gl.deleteVertexArray(mesh.array);
  gl.deleteBuffer(mesh.vertices);
  gl.deleteBuffer(mesh.indices);
  gl.deleteTexture(mesh.materials);
}
