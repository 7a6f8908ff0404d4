/** Surfaces to a mesh in whole units that snapping cannot crack: merge, cut, weld, join and triangulate. */

import { areaNormal, lengthOf } from '../../geometry/vector.ts';
import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Table } from '../rows.ts';
import { type Face, facesOf } from './faces.ts';
import { mendJunctions } from './junctions.ts';
import { type Cutting, subdivide } from './subdivide.ts';
import { triangulate } from './triangulate.ts';
import { eachPolygon, type Polygons, pointOf, weld, weldPoint } from './weld.ts';

export interface Mesh {
  /** Laid out as `CORNER` says, with positions in units. */
  vertices: Table;
  /** Three vertices a triangle. */
  indices: Uint32Array;
  /** For each triangle, the surface that it came from. */
  surfaces: Uint32Array;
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
  return {
    vertices: vertices.toTable(),
    indices: Uint32Array.from(indices),
    surfaces: Uint32Array.from(surfaces),
  };
}

/** `pins` are positions that must be vertices of any edge that runs through them. */
export function joinPieces(pieces: Iterable<Face>, pins: Vec3[] = []): Mesh {
  const polygons = weld(pieces);
  for (const pin of pins) weldPoint(polygons.points, pin);
  return toTriangles(mendJunctions(polygons));
}

/** Without `cutting` the triangles are only welded, which is all that can be done to a mesh that bends. */
export function buildMesh(surfaces: Surface[], cutting?: Cutting): Mesh {
  function* pieces() {
    for (const face of facesOf(surfaces, cutting !== undefined))
      yield* cutting ? subdivide(face, cutting) : [face];
  }
  return cutting ? joinPieces(pieces()) : toTriangles(weld(pieces()));
}
