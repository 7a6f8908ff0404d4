/**
 * T-junctions. Where one face's corner lies along another's edge, snapping moves the corner off that edge
 * and opens a crack. So the edge is given that corner too.
 */
import { polygonPlane } from '../../../cull/graph.ts';
import { distance, dot } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { mixCorners } from './faces.ts';
import { indexPoints } from './point-tree.ts';
import { cornerOf, type Polygons, pointOf, weldVertex } from './weld.ts';

/** In units, about 25 cm. Shorter edges are an object's detail, and no part of the level's shell. */
const SHORT_EDGE = 128;
/** The edges at a point that has more than this many are taken as open, since pairing them would be slow. */
const CROWDED_POINT = 64;

/** Each edge is numbered by the place in `rings` of its first vertex. */
interface Edges {
  /** Its points. */
  from: Int32Array;
  to: Int32Array;
  polygon: Int32Array;
  /** The one edge between two points, in that direction. Where there are none or several, −1. */
  only(from: number, to: number): number;
}

function listEdges({ points, vertices, rings, starts }: Polygons): Edges {
  const pointOfVertex = new Int32Array(vertices.count);
  for (let vertex = 0; vertex < vertices.count; vertex++)
    pointOfVertex[vertex] = points.find(vertices.values, vertex * vertices.width);
  const [from, to, polygon, nextFromPoint] = [0, 1, 2, 3].map(() => new Int32Array(rings.length));
  const firstFromPoint = new Int32Array(points.count).fill(-1);
  for (let edge = 0, owner = 0; edge < rings.length; edge++) {
    if (edge === starts[owner + 1]) owner++;
    polygon[edge] = owner;
    from[edge] = pointOfVertex[rings[edge]];
    to[edge] = pointOfVertex[rings[edge + 1 < starts[owner + 1] ? edge + 1 : starts[owner]]];
    nextFromPoint[edge] = firstFromPoint[from[edge]];
    firstFromPoint[from[edge]] = edge;
  }
  function only(start: number, end: number): number {
    let found = -1;
    for (let edge = firstFromPoint[start], tried = 0; edge >= 0; edge = nextFromPoint[edge]) {
      if (++tried > CROWDED_POINT || (to[edge] === end && found >= 0)) return -1;
      if (to[edge] === end) found = edge;
    }
    return found;
  }
  return { from, to, polygon, only };
}

export function mendJunctions(polygons: Polygons): Polygons {
  const { points, vertices, rings, starts } = polygons;
  const edges = listEdges(polygons);
  const junctionsOn = indexPoints(points);
  const normals: Vec3[] = new Array(starts.length - 1);
  const normalOf = (polygon: number) =>
    (normals[polygon] ??= polygonPlane(
      rings.slice(starts[polygon], starts[polygon + 1]).map((vertex) => pointOf(vertices, vertex)),
    ).normal);

  /**
   * An edge that two faces already share cannot open. Where it runs through a flat surface, or through fine
   * detail, a point on it belongs to something that merely touches there, and is not worth two triangles.
   */
  function isSealed(edge: number): boolean {
    const twin = edges.only(edges.to[edge], edges.from[edge]);
    if (twin < 0 || edges.only(edges.from[edge], edges.to[edge]) < 0) return false;
    if (distance(pointOf(points, edges.from[edge]), pointOf(points, edges.to[edge])) < SHORT_EDGE)
      return true;
    return dot(normalOf(edges.polygon[edge]), normalOf(edges.polygon[twin])) > 0.999;
  }

  const mended: Polygons = { ...polygons, rings: [], starts: [0] };
  function mend(start: number, end: number): void {
    for (let edge = start; edge < end; edge++) {
      mended.rings.push(rings[edge]);
      if (isSealed(edge)) continue;
      for (const { point, share } of junctionsOn(edges.from[edge], edges.to[edge])) {
        // In a sliver, one side's points are within reach of the other side too.
        if (edges.from.subarray(start, end).includes(point)) continue;
        const next = rings[edge + 1 < end ? edge + 1 : start];
        const corner = mixCorners(cornerOf(vertices, rings[edge]), cornerOf(vertices, next), share);
        mended.rings.push(weldVertex(vertices, corner, pointOf(points, point)));
      }
    }
    mended.starts.push(mended.rings.length);
  }
  for (let polygon = 1; polygon < starts.length; polygon++) mend(starts[polygon - 1], starts[polygon]);
  return mended;
}
