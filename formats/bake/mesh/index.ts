/** Surfaces to a mesh in whole units that snapping cannot crack: merge, cut, weld, join and triangulate. */
import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Rows } from '../rows.ts';
import { areaNormal, lengthOf } from '../vector.ts';
import { facesOf, mixCorners } from './faces.ts';
import { indexPoints } from './junctions.ts';
import { type Cutting, subdivide } from './subdivide.ts';
import { triangulate } from './triangulate.ts';
import { cornerOf, type Polygons, pointOf, weld, weldPoint, weldVertex } from './weld.ts';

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

function toTriangles({ points, vertices, lists }: Polygons, mendJunctions: boolean): Mesh {
  const junctionsOn = mendJunctions ? indexPoints(points) : () => [];
  const indices: number[] = [];
  const surfaces: number[] = [];
  for (let at = 0; at < lists.length; at += 2 + lists[at + 1]) {
    const own = lists.slice(at + 2, at + 2 + lists[at + 1]);
    const ends = own.map((vertex) => pointOf(vertices, vertex));
    const ring: number[] = [];
    own.forEach((vertex, i) => {
      const next = (i + 1) % own.length;
      ring.push(vertex);
      for (const { point, share } of junctionsOn(ends[i], ends[next])) {
        // In a sliver, one side's points are within reach of the other side too.
        if (ends.some((end) => end.every((value, axis) => value === point[axis]))) continue;
        const corner = mixCorners(cornerOf(vertices, vertex), cornerOf(vertices, own[next]), share);
        ring.push(weldVertex(vertices, corner, point));
      }
    });
    const outline = ring.length === own.length ? ends : ring.map((vertex) => pointOf(vertices, vertex));
    const triangles = triangulate(outline);
    for (let i = 0; i < triangles.length; i += 3) {
      const [a, b, c] = triangles.slice(i, i + 3);
      if (lengthOf(areaNormal(outline[a], outline[b], outline[c])) === 0) continue;
      indices.push(ring[a], ring[b], ring[c]);
      surfaces.push(lists[at]);
    }
  }
  return { vertices, indices: Uint32Array.from(indices), surfaces: Uint32Array.from(surfaces) };
}

export function buildMesh(surfaces: Surface[], options: MeshOptions): Mesh {
  const polygons = weld(piecesOf(surfaces, options));
  for (const pin of options.pins ?? []) weldPoint(polygons.points, pin);
  return toTriangles(polygons, options.cutting !== undefined);
}
