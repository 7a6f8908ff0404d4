/** Surfaces to a mesh in whole units that snapping cannot crack: merge, cut, weld, join and triangulate. */

import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Table } from '../rows.ts';
import { facesOf } from './faces.ts';
import { mendJunctions } from './junctions.ts';
import { packFaces } from './packed.ts';
import { type Cutting, subdivide } from './subdivide.ts';
import { triangulate } from './triangulate.ts';
import { hasArea, type Polygons, pointOf, weld, weldPoint } from './weld.ts';

export interface Mesh {
  /** Laid out as `CORNER` says, with positions in units. */
  vertices: Table;
  /** Three vertices a triangle. */
  indices: Uint32Array;
  /** For each triangle, the surface that it came from. */
  surfaces: Uint32Array;
}

const WHOLE = [0, 1, 2];

function toTriangles({ vertices, rings, starts, surfaces }: Polygons): Mesh {
  // A polygon has two triangles fewer than it has corners.
  const owners = new Uint32Array(Math.max(0, rings.length - 2 * surfaces.length));
  const indices = new Uint32Array(owners.length * 3);
  let count = 0;
  surfaces.forEach((surface, polygon) => {
    const ring = rings.slice(starts[polygon], starts[polygon + 1]);
    const triangles =
      ring.length === 3 ? WHOLE : triangulate(ring.map((vertex) => pointOf(vertices, vertex)));
    for (let i = 0; i < triangles.length; i += 3) {
      if (!hasArea(vertices, ring[triangles[i]], ring[triangles[i + 1]], ring[triangles[i + 2]])) continue;
      for (let corner = 0; corner < 3; corner++) indices[count * 3 + corner] = ring[triangles[i + corner]];
      owners[count++] = surface;
    }
  });
  return {
    vertices: vertices.toTable(),
    indices: indices.slice(0, count * 3),
    surfaces: owners.slice(0, count),
  };
}

/** Takes batches of packed faces. `pins` are positions that must be vertices of any edge that runs through them. */
export function joinPieces(batches: Float64Array[], pins: Vec3[] = []): Mesh {
  const polygons = weld(batches);
  for (const pin of pins) weldPoint(polygons.points, pin);
  return toTriangles(mendJunctions(polygons));
}

/** Without `cutting` the triangles are only welded, which is all that can be done to a mesh that bends. */
export function buildMesh(surfaces: Surface[], cutting?: Cutting): Mesh {
  const batches = surfaces.map((surface, index) => {
    const faces = [...facesOf(surface, index, cutting !== undefined)];
    return packFaces(cutting ? subdivide(faces, cutting) : faces);
  });
  return cutting ? joinPieces(batches) : toTriangles(weld(batches));
}
