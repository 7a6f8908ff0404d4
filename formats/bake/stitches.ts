/**
 * Two packs that meet at a socket have cut their floors at different places, so each one's vertices on the rim
 * are T-junctions to the other. Triangles with no area tie those vertices to the socket's corners, which
 * both packs share. They draw nothing until snapping bends the rim, and then exactly the crack.
 */
import { polygonPlane } from '../../cull/graph.ts';
import { boxOf } from '../geometry/box.ts';
import { along, distance, dot, minus, unit } from '../geometry/vector.ts';
import type { Vec3 } from '../pack/index.ts';
import { UNITS_PER_METRE } from '../pack/layout.ts';
import type { Grouping } from './groups.ts';
import { SHADE_WORDS, type ShadedMesh } from './light/vertices.ts';
import { mixCorners } from './mesh/faces.ts';
import { ON_EDGE } from './mesh/point-tree.ts';
import { cornerOf, pointOf, weldVertex } from './mesh/weld.ts';
import { Rows } from './rows.ts';

/** A socket's corners as the pack's vertices have them, in units. */
export const rimOf = (corners: Vec3[]): Vec3[] =>
  corners.map((corner) => corner.map((metres) => Math.round(metres * UNITS_PER_METRE) + 0) as Vec3);

function liesOn(point: Vec3, from: Vec3, to: Vec3): boolean {
  const direction = unit(minus(to, from));
  const reach = Math.max(0, Math.min(distance(from, to), dot(minus(point, from), direction)));
  return distance(point, along(from, direction, reach)) <= ON_EDGE;
}

/** Each stitch joins the group of the triangle that it is sewn to. */
export function stitchRims(mesh: ShadedMesh, grouping: Grouping, rims: Vec3[][]): [ShadedMesh, Grouping] {
  if (rims.length === 0) return [mesh, grouping];
  const vertices = new Rows(mesh.vertices.width);
  for (let row = 0; row < mesh.vertices.count; row++) vertices.add(cornerOf(mesh.vertices, row));
  const rows = [...mesh.rows];
  const addedShades: number[] = [];
  const [indices, groupOf] = [[...mesh.indices], [...grouping.groupOf]];
  const points = rows.map((row) => pointOf(vertices, row));

  function stitch(a: number, b: number, anchor: Vec3, group: number): void {
    if (distance(points[a], anchor) === 0 || distance(points[b], anchor) === 0) return;
    const edge = minus(points[b], points[a]);
    const share = dot(minus(anchor, points[a]), edge) / dot(edge, edge);
    const [from, to] = [a, b].map((vertex) => cornerOf(vertices, rows[vertex]));
    indices.push(b, a, rows.push(weldVertex(vertices, mixCorners(from, to, share), anchor)) - 1);
    addedShades.push(...mesh.shades.subarray(a * SHADE_WORDS, (a + 1) * SHADE_WORDS));
    groupOf.push(group);
  }

  for (const rim of rims) {
    const { normal, centre } = polygonPlane(rim);
    const { min, max } = boxOf(rim);
    const near = points.map((point) => point.every((value, a) => value >= min[a] - 2 && value <= max[a] + 2));
    mesh.indices.forEach((a, corner) => {
      if (!near[a]) return;
      const start = corner - (corner % 3);
      const [b, tip] = [1, 2].map((step) => mesh.indices[start + ((corner + step) % 3)]);
      const group = grouping.groupOf[start / 3];
      // Only what runs inward from the rim meets the other pack edge to edge.
      const runsInward = dot(minus(points[tip], centre), normal) < -ON_EDGE;
      if (!near[b] || !runsInward || grouping.groups[group].socket !== undefined) return;
      const side = rim.findIndex((from, i) =>
        [a, b].every((end) => liesOn(points[end], from, rim[(i + 1) % rim.length])),
      );
      if (side >= 0) stitch(a, b, rim[side], group);
    });
  }
  const shades = new Int32Array(rows.length * SHADE_WORDS);
  shades.set(mesh.shades);
  shades.set(addedShades, mesh.shades.length);
  return [
    {
      ...mesh,
      vertices: vertices.toTable(),
      indices: Uint32Array.from(indices),
      rows: Uint32Array.from(rows),
      shades,
    },
    { ...grouping, groupOf: Uint32Array.from(groupOf) },
  ];
}
