/**
 * An order for faces that lie in one plane and overlap, such as a floor, a rug and a stain on the rug. Each flat
 * region gets a *layer* one higher than any under it, which the renderer turns into a depth bias. What has holes or
 * is see-through goes on top, and otherwise the smaller.
 */

import { boxOfSurfaces } from '../geometry/box.ts';
import { buildGrid, type Grid } from '../geometry/grid.ts';
import { TOP_LAYER, UNITS_PER_METRE, VERTEX } from '../pack/layout.ts';
import { SHADE_WORDS, type ShadedMesh } from './light/vertices.ts';
import type { BakeMaterial } from './materials.ts';
import { CORNER } from './mesh/faces.ts';
import type { Mesh } from './mesh/index.ts';
import { Rows } from './rows.ts';
import { createSets } from './sets.ts';

export interface Triangles extends Pick<Mesh, 'indices'> {
  /** Nine numbers a triangle, in units. */
  positions: Float32Array;
  /** For each triangle, its material, and whether that is `DOUBLE_SIDED` or `SEE_THROUGH`. */
  materials: Uint16Array;
  flags: Uint8Array;
  /** In square units. Smaller triangles are not compared, but take the layer of the region that they are in. */
  leastArea: number;
}

const DOUBLE_SIDED = 1;
const SEE_THROUGH = 2;
/** The cosine between the normals of one plane's triangles, once rounding has tilted them. */
const PARALLEL = 0.995;
/** In units: how far rounding may take a corner from a slanting plane, and the gap that needs no help. */
const ROUNDING = 3;
const CLEAR_GAP = 0.9;
/** In units: neighbors may overlap by this much, from rounding alone. */
const LEAST_OVERLAP = 2;
/** A cell with more triangles holds a fan or a heap of fine detail, and comparing them all would take too long. */
const MOST_COMPARED = 256;
/** Above a floor, and above a rug that is fixed to it. */
const FLAT_MODEL_LAYER = 2;

/** In square metres: `leastArea` for a level. A model, such as a face with its eyes, may have finer overlays. */
export const LEAST_OVERLAY = 0.003;

/** `leastArea` is in square metres. */
export function trianglesOf(
  { vertices: { values }, indices }: Mesh,
  bakeMaterials: BakeMaterial[],
  leastArea = 0,
): Triangles {
  const positions = new Float32Array(indices.length * 3);
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++)
      positions[corner * 3 + axis] = values[indices[corner] * CORNER.width + axis];
  const kinds = bakeMaterials.map(
    ({ material }) =>
      (material.doubleSided ? DOUBLE_SIDED : 0) |
      (material.masked || material.blend !== undefined ? SEE_THROUGH : 0),
  );
  const materials = new Uint16Array(indices.length / 3).map(
    (_, triangle) => values[indices[triangle * 3] * CORNER.width + CORNER.material],
  );
  const flags = new Uint8Array(materials.length).map((_, triangle) => kinds[materials[triangle]]);
  return { positions, indices, materials, flags, leastArea: leastArea * UNITS_PER_METRE ** 2 };
}

/** Four numbers a triangle: its unit normal, and its area. */
function normalsOf(p: Float32Array): Float64Array {
  const normals = new Float64Array((p.length / 9) * 4);
  for (let at = 0, to = 0; at < p.length; at += 9, to += 4) {
    for (let axis = 0; axis < 3; axis++) {
      const u = at + ((axis + 1) % 3);
      const v = at + ((axis + 2) % 3);
      normals[to + axis] = (p[u + 3] - p[u]) * (p[v + 6] - p[v]) - (p[v + 3] - p[v]) * (p[u + 6] - p[u]);
    }
    const length = Math.sqrt(normals[to] ** 2 + normals[to + 1] ** 2 + normals[to + 2] ** 2);
    for (let axis = 0; axis < 3; axis++) normals[to + axis] /= length || 1;
    normals[to + 3] = length / 2;
  }
  return normals;
}

const cosineOf = (normals: Float64Array, a: number, b: number): number =>
  normals[a * 4] * normals[b * 4] +
  normals[a * 4 + 1] * normals[b * 4 + 1] +
  normals[a * 4 + 2] * normals[b * 4 + 2];

/** Pairs of triangles that would fight for the same pixels. */
function findOverlaps({ positions: p, flags, leastArea }: Triangles, normals: Float64Array): Rows {
  const pairs = new Rows(2);

  /** Whether the smaller triangle touches the larger one's plane. */
  function touches(large: number, small: number): boolean {
    let low = Infinity;
    let high = -Infinity;
    for (let at = small * 9; at < small * 9 + 9; at += 3) {
      let height = 0;
      for (let axis = 0; axis < 3; axis++)
        height += normals[large * 4 + axis] * (p[at + axis] - p[large * 9 + axis]);
      low = Math.min(low, height);
      high = Math.max(high, height);
    }
    return low < CLEAR_GAP && high > -CLEAR_GAP && low > -ROUNDING && high < ROUNDING;
  }

  /** Whether the other triangle lies wholly outside one of this one's edges. */
  function isOutside(own: number, other: number): boolean {
    const n = own * 4;
    for (let corner = 0; corner < 3; corner++) {
      const from = own * 9 + corner * 3;
      const to = own * 9 + ((corner + 1) % 3) * 3;
      const ex = p[to] - p[from];
      const ey = p[to + 1] - p[from + 1];
      const ez = p[to + 2] - p[from + 2];
      const x = normals[n + 1] * ez - normals[n + 2] * ey;
      const y = normals[n + 2] * ex - normals[n] * ez;
      const z = normals[n] * ey - normals[n + 1] * ex;
      let inward = -Infinity;
      for (let at = other * 9; at < other * 9 + 9; at += 3)
        inward = Math.max(
          inward,
          x * (p[at] - p[from]) + y * (p[at + 1] - p[from + 1]) + z * (p[at + 2] - p[from + 2]),
        );
      if (inward <= LEAST_OVERLAP * Math.sqrt(x * x + y * y + z * z)) return true;
    }
    return false;
  }

  // Two large triangles meet in cell after cell.
  const lastCompared = new Int32Array(flags.length).fill(-1);
  function search({ starts, items, inner }: Grid): void {
    for (let cell = 0; cell < starts.length - 1; cell++) {
      const end = starts[cell + 1];
      if (end - starts[cell] > MOST_COMPARED || (end > starts[cell] && items[starts[cell]] < 0)) continue;
      for (let first = starts[cell]; first < end; first++) {
        for (let second = first + 1; second < end; second++) {
          const a = items[first];
          const b = items[second];
          const cosine = cosineOf(normals, a, b);
          if (
            ((flags[a] | flags[b]) & DOUBLE_SIDED ? Math.abs(cosine) : cosine) < PARALLEL ||
            lastCompared[a] === b
          )
            continue;
          lastCompared[a] = b;
          const isLarger = normals[a * 4 + 3] > normals[b * 4 + 3];
          if (touches(isLarger ? a : b, isLarger ? b : a) && !isOutside(a, b) && !isOutside(b, a))
            pairs.add([a, b]);
        }
      }
    }
    for (const grid of inner) search(grid);
  }
  const compared = new Int32Array(flags.length)
    .map((_, triangle) => triangle)
    .filter((triangle) => normals[triangle * 4 + 3] > leastArea);
  if (compared.length > 1) search(buildGrid(p, compared));
  return pairs;
}

/** For each triangle, one of the flat region that it is in. A floor of many tiles is one region. */
function findRegions({ positions, indices, materials }: Triangles, normals: Float64Array): Int32Array {
  const points = new Rows(3);
  const key = [0, 0, 0];
  const corners = new Int32Array(positions.length / 3);
  for (let corner = 0; corner < corners.length; corner++) {
    for (let axis = 0; axis < 3; axis++) key[axis] = positions[corner * 3 + axis];
    corners[corner] = points.add(key);
  }
  const after = (corner: number) => (corner % 3 === 2 ? corner - 2 : corner + 1);
  // Linked lists of the corners at each point.
  const first = new Int32Array(points.count).fill(-1);
  const next = corners.map((point, corner) => {
    const earlier = first[point];
    first[point] = corner;
    return earlier;
  });

  const triangleOf = (corner: number) => (corner / 3) | 0;

  /** The corners, of triangles in this one's plane, whose edges run from one point to the other. */
  function edgesAlong(triangle: number, from: number, to: number): number[] {
    const found: number[] = [];
    for (
      let corner = first[from], tries = 0;
      corner >= 0 && tries < MOST_COMPARED;
      corner = next[corner], tries++
    )
      if (corners[after(corner)] === to && cosineOf(normals, triangle, triangleOf(corner)) >= PARALLEL)
        found.push(corner);
    return found;
  }

  // A rug is often cut along the same line as its floor. Then the pieces that are most alike go together.
  const likenesses: ((edge: number, twin: number) => boolean)[] = [
    (edge, twin) => indices[edge] === indices[after(twin)] && indices[twin] === indices[after(edge)],
    (edge, twin) => materials[triangleOf(edge)] === materials[triangleOf(twin)],
    () => true,
  ];
  const sets = createSets(corners.length / 3);
  for (let corner = 0; corner < corners.length; corner++) {
    const [from, to] = [corners[corner], corners[after(corner)]];
    const twins = from < to ? edgesAlong(triangleOf(corner), to, from) : [];
    const edges = twins.length > 0 ? edgesAlong(triangleOf(corner), from, to) : [];
    if (edges[0] !== corner) continue;
    if (edges.length + twins.length === 2) sets.join(triangleOf(corner), triangleOf(twins[0]));
    else if (edges.length <= TOP_LAYER) {
      for (const areAlike of likenesses) {
        for (const edge of edges.slice()) {
          const [twin, another] = twins.filter((other) => areAlike(edge, other));
          if (twin === undefined || another !== undefined) continue;
          if (edges.some((rival) => rival !== edge && areAlike(rival, twin))) continue;
          sets.join(triangleOf(edge), triangleOf(twin));
          edges.splice(edges.indexOf(edge), 1);
          twins.splice(twins.indexOf(twin), 1);
        }
      }
    }
  }
  return new Int32Array(corners.length / 3).map((_, triangle) => sets.find(triangle));
}

/** The layer of each triangle. */
export function findLayers(triangles: Triangles): Uint8Array {
  const { flags } = triangles;
  const layers = new Uint8Array(flags.length);
  const normals = normalsOf(triangles.positions);
  const pairs = findOverlaps(triangles, normals);
  if (pairs.count === 0) return layers;

  const regions = findRegions(triangles, normals);
  const areas = new Float64Array(flags.length);
  for (let triangle = 0; triangle < flags.length; triangle++)
    areas[regions[triangle]] += normals[triangle * 4 + 3];
  const fromBottom = (a: number, b: number) =>
    (flags[a] & SEE_THROUGH) - (flags[b] & SEE_THROUGH) || Math.round(areas[b] - areas[a]) || a - b;
  const stacked = Array.from({ length: pairs.count }, (_, pair) =>
    [regions[pairs.values[pair * 2]], regions[pairs.values[pair * 2 + 1]]].sort(fromBottom),
  );
  for (const [under, over] of stacked.sort((a, b) => fromBottom(a[0], b[0])))
    if (under !== over) layers[over] = Math.max(layers[over], Math.min(TOP_LAYER, layers[under] + 1));
  return layers.map((_, triangle) => layers[regions[triangle]]);
}

/** Puts each vertex on the highest layer of its triangles. */
export function withLayers(mesh: ShadedMesh, layers: Uint8Array): ShadedMesh {
  const shades = mesh.shades.slice();
  const bytes = new Uint8Array(shades.buffer);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const at = mesh.indices[corner] * SHADE_WORDS * 4 + VERTEX.layer - VERTEX.front;
    bytes[at] = Math.max(bytes[at], layers[(corner / 3) | 0]);
  }
  return { ...mesh, shades };
}

/** The layers of a model. One that is flat, such as a rug or a poster, is there to be laid on something. */
export function findModelLayers(mesh: Mesh, bakeMaterials: BakeMaterial[]): Uint8Array {
  const triangles = trianglesOf(mesh, bakeMaterials);
  const { positions } = triangles;
  const { min, max } = boxOfSurfaces([{ positions }]);
  const isFlat = min.some((low, axis) => max[axis] - low < ROUNDING);
  return findLayers(triangles).map((layer) => Math.min(TOP_LAYER, layer + (isFlat ? FLAT_MODEL_LAYER : 0)));
}
