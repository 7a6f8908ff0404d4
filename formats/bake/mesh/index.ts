/** Surfaces to a mesh in whole units that snapping cannot crack: merge, cut, weld, join and triangulate. */

import { areaNormal, lengthOf } from '../../geometry/vector.ts';
import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Rows } from '../rows.ts';
import { facesOf } from './faces.ts';
import { mendJunctions } from './junctions.ts';
import { type Cutting, subdivide } from './subdivide.ts';
import { triangulate } from './triangulate.ts';
import { eachPolygon, type Polygons, pointOf, weld, weldPoint } from './weld.ts';

export interface Mesh {
  /** Laid out as `CORNER` says, with positions in units. */
  vertices: Rows;
  /** Three vertices a triangle. */
  indices: Uint32Array;
  /** For each triangle, the surface that it came from. */
  surfaces: Uint32Array;
}

export interface MeshOptions {
  /** Without it the triangles are only welded, which is all that can be done to a mesh that bends. */
  cutting?: Cutting;
  /** Positions that must be vertices of any edge that runs through them. */
  pins?: Vec3[];
  onProgress?(fraction: number): void;
}

function* piecesOf(surfaces: Surface[], { cutting, onProgress }: MeshOptions) {
  for (const [index, surface] of surfaces.entries()) {
    for (const face of facesOf(surface, index, cutting !== undefined)) {
      if (cutting) yield* subdivide(face, cutting);
      else yield face;
    }
    onProgress?.((index + 1) / surfaces.length);
  }
}

function toTriangles(polygons: Polygons): Mesh {
  const { vertices } = polygons;
  const indices: number[] = [];
  const surfaces: number[] = [];
  for (const { surface, ring } of eachPolygon(polygons)) {
    const outline = ring.map((vertex) => pointOf(vertices, vertex));
    const triangles = triangulate(outline);
    for (let i = 0; i < triangles.length; i += 3) {
      const [a, b, c] = triangles.slice(i, i + 3);
      if (lengthOf(areaNormal(outline[a], outline[b], outline[c])) === 0) continue;
      indices.push(ring[a], ring[b], ring[c]);
      surfaces.push(surface);
    }
  }
  return { vertices, indices: Uint32Array.from(indices), surfaces: Uint32Array.from(surfaces) };
}

export function buildMesh(surfaces: Surface[], options: MeshOptions): Mesh {
  const polygons = weld(piecesOf(surfaces, options));
  for (const pin of options.pins ?? []) weldPoint(polygons.points, pin);
  return toTriangles(options.cutting ? mendJunctions(polygons) : polygons);
}
