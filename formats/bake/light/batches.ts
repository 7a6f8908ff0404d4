/** Cuts a mesh's vertices into batches that lie close together, each of which can be lit by itself. */
import { emptyBox, growBox } from '../../geometry/box.ts';
import { type Placement, placeNormal, placePoint } from '../../geometry/transform.ts';
import { tripleAt } from '../../geometry/vector.ts';
import { UNITS_PER_METRE } from '../../pack/layout.ts';
import type { BakeMaterial } from '../materials.ts';
import { CORNER } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/index.ts';

export interface Batch {
  /** Three numbers a vertex each, in the world. Positions are in metres. */
  positions: Float32Array;
  normals: Float32Array;
  /** For each vertex, how many of its sides take light: 0, 1 or 2. */
  sides: Uint8Array;
  /** Vertex `i` is at the triangle corners from `starts[i]` up to `starts[i + 1]`. */
  starts: Uint32Array;
  /** For each of those corners, the other two of its triangle, anticlockwise from the front. */
  others: Float32Array;
}

/** A batch, and which of the mesh's vertices and corners it holds. */
export interface BatchPlan {
  batch: Batch;
  rows: Uint32Array;
  corners: Uint32Array;
}

const BATCH_VERTICES = 2048;
/** Of a vertex's place along each axis. Three of these and the vertex's number must fit a double's 53 bits. */
const ORDER_BITS = 9;
const MOST_VERTICES = 2 ** (53 - 3 * ORDER_BITS);

/** Each number below 2^`ORDER_BITS`, with two zeros put in before each of its bits. */
const SPREAD = new Uint32Array(2 ** ORDER_BITS).map((_, value) => Number.parseInt(value.toString(2), 8));

/** The vertices along a Morton curve, which keeps near ones together. */
function inSpatialOrder(positions: Float32Array): Uint32Array {
  const box = emptyBox();
  for (let at = 0; at < positions.length; at += 3) growBox(box, positions, at);
  const { min, max } = box;
  // Cells are powers of two, as those are within which vertices share their rays.
  const widest = Math.max(1, max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const cell = 2 ** Math.ceil(Math.log2(widest / (SPREAD.length - 2)));
  const keys = new Float64Array(positions.length / 3);
  for (let row = 0; row < keys.length; row++) {
    let code = 0;
    for (let axis = 0; axis < 3; axis++)
      code |= SPREAD[Math.floor(positions[row * 3 + axis] / cell) - Math.floor(min[axis] / cell)] << axis;
    keys[row] = code * MOST_VERTICES + row;
  }
  keys.sort();
  return new Uint32Array(keys.length).map((_, place) => keys[place] % MOST_VERTICES);
}

function placeVertices({ vertices: { values, count } }: Mesh, placement: Placement | undefined) {
  const [positions, normals] = [new Float32Array(count * 3), new Float32Array(count * 3)];
  for (let row = 0; row < count; row++) {
    for (let axis = 0; axis < 3; axis++) {
      positions[row * 3 + axis] = values[row * CORNER.width + axis] / UNITS_PER_METRE;
      normals[row * 3 + axis] = values[row * CORNER.width + CORNER.normal + axis];
    }
    if (!placement) continue;
    positions.set(placePoint(placement, tripleAt(positions, row * 3)), row * 3);
    normals.set(placeNormal(placement, tripleAt(normals, row * 3)), row * 3);
  }
  return { positions, normals };
}

/** `placement` is where a model's mesh stands. */
export function planBatches(mesh: Mesh, bakeMaterials: BakeMaterial[], placement?: Placement): BatchPlan[] {
  const { indices, vertices } = mesh;
  const { positions, normals } = placeVertices(mesh, placement);
  const mirrored =
    placement !== undefined && placement.scale.reduce((product, factor) => product * factor) < 0;
  const sidesOf = bakeMaterials.map(({ color, material }) =>
    Math.max(...color) > 0 ? 1 + Number(material.doubleSided ?? false) : 0,
  );

  // Linked lists of the corners that use each vertex.
  const first = new Int32Array(vertices.count).fill(-1);
  const next = new Int32Array(indices.length);
  const uses = new Uint32Array(vertices.count);
  for (let corner = indices.length - 1; corner >= 0; corner--) {
    next[corner] = first[indices[corner]];
    first[indices[corner]] = corner;
    uses[indices[corner]]++;
  }

  function plan(rows: Uint32Array): BatchPlan {
    const starts = new Uint32Array(rows.length + 1);
    for (let place = 0; place < rows.length; place++) starts[place + 1] = starts[place] + uses[rows[place]];
    const corners = new Uint32Array(starts[rows.length]);
    const batch: Batch = {
      positions: new Float32Array(rows.length * 3),
      normals: new Float32Array(rows.length * 3),
      sides: new Uint8Array(rows.length),
      starts,
      others: new Float32Array(corners.length * 6),
    };
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place];
      batch.sides[place] = sidesOf[vertices.values[row * CORNER.width + CORNER.material]];
      for (let axis = 0; axis < 3; axis++) {
        batch.positions[place * 3 + axis] = positions[row * 3 + axis];
        batch.normals[place * 3 + axis] = normals[row * 3 + axis];
      }
      for (let corner = first[row], at = starts[place]; corner >= 0; corner = next[corner], at++) {
        corners[at] = corner;
        const after = indices[corner - (corner % 3) + ((corner + (mirrored ? 2 : 1)) % 3)];
        const before = indices[corner - (corner % 3) + ((corner + (mirrored ? 1 : 2)) % 3)];
        for (let axis = 0; axis < 3; axis++) {
          batch.others[at * 6 + axis] = positions[after * 3 + axis];
          batch.others[at * 6 + 3 + axis] = positions[before * 3 + axis];
        }
      }
    }
    return { batch, rows, corners };
  }

  const order = inSpatialOrder(positions);
  return Array.from({ length: Math.ceil(order.length / BATCH_VERTICES) }, (_, index) =>
    plan(order.subarray(index * BATCH_VERTICES, (index + 1) * BATCH_VERTICES)),
  );
}
