/**
 * T-junctions. Where one face's corner lies along another's edge, snapping moves the corner off that edge
 * and opens a crack. So the edge is given that corner too.
 */
import { polygonPlane } from '../../../cull/graph.ts';
import { distance, dot } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { Rows } from '../rows.ts';
import { mixCorners } from './faces.ts';
import { indexPoints, type Junction } from './point-tree.ts';
import { cornerOf, eachPolygon, type Polygons, pointOf, weldVertex } from './weld.ts';

/** In units, about 25 cm. Shorter edges are an object's detail, and no part of the level's shell. */
const SHORT_EDGE = 128;

interface Crossed {
  from: Vec3;
  to: Vec3;
  normal: Vec3;
  junctions: Junction[];
}

/** The edges that have points along them, by the place in `lists` of their first vertex. */
function findCrossedEdges(polygons: Polygons): Map<number, Crossed> {
  const junctionsOn = indexPoints(polygons.points);
  const crossed = new Map<number, Crossed>();
  for (const { ring, at } of eachPolygon(polygons)) {
    const ends = ring.map((vertex) => pointOf(polygons.vertices, vertex));
    ends.forEach((from, i) => {
      const to = ends[(i + 1) % ends.length];
      // In a sliver, one side's points are within reach of the other side too.
      const junctions = junctionsOn(from, to).filter(({ point }) =>
        ends.every((end) => distance(end, point) > 0),
      );
      if (junctions.length > 0)
        crossed.set(at + i, { from, to, normal: polygonPlane(ends).normal, junctions });
    });
  }
  return crossed;
}

/**
 * An edge that two faces already share cannot open. Where it runs through a flat surface, or through fine
 * detail, a point on it belongs to something that merely touches there, and is not worth two triangles.
 */
function dropSealedEdges(crossed: Map<number, Crossed>): void {
  const edges = new Rows(6);
  const sharers: Crossed[][] = [];
  for (const edge of crossed.values()) {
    const row = edges.add([...edge.from, ...edge.to]);
    sharers[row] ??= [];
    sharers[row].push(edge);
  }
  for (const [place, { from, to, normal }] of crossed) {
    const [own, twins = []] = [sharers[edges.find([...from, ...to])], sharers[edges.find([...to, ...from])]];
    if (own.length !== 1 || twins.length !== 1) continue;
    if (distance(from, to) < SHORT_EDGE || dot(normal, twins[0].normal) > 0.999) crossed.delete(place);
  }
}

export function mendJunctions(polygons: Polygons): Polygons {
  const { vertices } = polygons;
  const crossed = findCrossedEdges(polygons);
  dropSealedEdges(crossed);
  const lists: number[] = [];
  for (const { surface, ring, at } of eachPolygon(polygons)) {
    const start = lists.push(surface, 0);
    ring.forEach((vertex, i) => {
      lists.push(vertex);
      for (const { point, share } of crossed.get(at + i)?.junctions ?? []) {
        const corner = mixCorners(
          cornerOf(vertices, vertex),
          cornerOf(vertices, ring[(i + 1) % ring.length]),
          share,
        );
        lists.push(weldVertex(vertices, corner, point));
      }
    });
    lists[start - 1] = lists.length - start;
  }
  return { ...polygons, lists };
}
