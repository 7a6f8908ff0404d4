/**
 * Nested uniform grids over triangles, for rays. A crowded cell holds a grid of its own. Indoors most rays are
 * short, and they step through a grid in under half the time that they take to descend a tree.
 */
import type { Triple } from './vector.ts';

export interface Grid {
  /** Its lowest corner, then the size of a cell. */
  frame: Float64Array;
  /** How many cells it has along each axis. The cell at x, y, z is number `x + across * (y + up * z)`. */
  across: number;
  up: number;
  deep: number;
  /** Cell `i` holds the items from `starts[i]` up to `starts[i + 1]`. */
  starts: Int32Array;
  /** Triangles. A crowded cell's first item is `~index` in `inner` instead, and the rest mean nothing. */
  items: Int32Array;
  inner: Grid[];
}

/** Cells for each triangle: in the outermost grid, and in the others. */
const DENSITY = { outer: 5, inner: 2 };
/** A cell with more triangles than this gets a grid, down to this depth. */
const CROWDED = 32;
const DEEPEST = 3;
/** Long slanting triangles touch many cells. This bounds how many the mean triangle is listed in. */
const MOST_LISTINGS = 64;

/** Six numbers a triangle: min x, y, z, max x, y, z. */
function triangleBoxes(positions: Float32Array): Float64Array {
  const boxes = new Float64Array((positions.length / 9) * 6);
  for (let from = 0, to = 0; from < positions.length; from += 9, to += 6) {
    for (let axis = 0; axis < 3; axis++) {
      const at = from + axis;
      const low = Math.min(positions[at], positions[at + 3], positions[at + 6]);
      const high = Math.max(positions[at], positions[at + 3], positions[at + 6]);
      // Padded, so that a triangle on the border of two cells is in both.
      const pad = 1e-4 + 2e-7 * Math.max(-low, high);
      boxes[to + axis] = low - pad;
      boxes[to + axis + 3] = high + pad;
    }
  }
  return boxes;
}

function boundsOf(triangles: Int32Array, boxes: Float64Array, limits: Triple): Float64Array {
  const bounds = new Float64Array(6);
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let place = 0; place < triangles.length; place++) {
      low = Math.min(low, boxes[triangles[place] * 6 + axis]);
      high = Math.max(high, boxes[triangles[place] * 6 + 3 + axis]);
    }
    bounds[axis] = Math.max(low, limits[axis]);
    bounds[axis + 3] = Math.max(bounds[axis] + 1e-4, Math.min(high, limits[axis + 3]));
  }
  return bounds;
}

/** About `wanted` cells, as near to cubes as the bounds allow. */
function emptyGrid(bounds: Float64Array, wanted: number): Grid {
  const spans = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]);
  const [thin, middle, long] = spans.toSorted((a, b) => a - b);
  const size = Math.max(
    Math.cbrt((thin * middle * long) / wanted),
    Math.sqrt((middle * long) / wanted),
    long / wanted,
  );
  const counts = spans.map((span) => Math.max(1, Math.round(span / size)) | 0);
  const [across, up, deep] = counts;
  const frame = bounds.map((value, at) => (at < 3 ? value : spans[at - 3] / counts[at - 3]));
  const starts = new Int32Array(across * up * deep + 1);
  return { frame, across, up, deep, starts, items: starts.subarray(0, 0), inner: [] };
}

/** Of a row of `count` cells of one size, the one that is at an offset from its start, or else the nearest. */
export const cellAlong = (offset: number, size: number, count: number): number =>
  offset <= 0 ? 0 : offset >= size * (count - 1) ? count - 1 : (offset / size) | 0;

/** For each triangle, the first and last cell of its box on each axis; and how many cells all those boxes hold. */
function cellRanges({ frame, across, up, deep }: Grid, triangles: Int32Array, boxes: Float64Array) {
  const ranges = new Int32Array(triangles.length * 6);
  let cells = 0;
  for (let place = 0; place < triangles.length; place++) {
    const from = triangles[place] * 6;
    let own = 1;
    for (let axis = 0; axis < 3; axis++) {
      const count = axis === 0 ? across : axis === 1 ? up : deep;
      const first = cellAlong(boxes[from + axis] - frame[axis], frame[axis + 3], count);
      const last = cellAlong(boxes[from + axis + 3] - frame[axis], frame[axis + 3], count);
      ranges[place * 6 + axis] = first;
      ranges[place * 6 + axis + 3] = last;
      own *= last - first + 1;
    }
    cells += own;
  }
  return { ranges, cells };
}

/** Lists each triangle in those cells of its box that its plane passes through. `most` is the sum of the boxes. */
function fillGrid(
  grid: Grid,
  triangles: Int32Array,
  p: Float32Array,
  ranges: Int32Array,
  most: number,
): void {
  const { frame, across, up, starts } = grid;
  const pairs = new Int32Array(most * 2);
  let end = 0;
  for (let place = 0; place < triangles.length; place++) {
    const at = triangles[place] * 9;
    const ax = p[at + 3] - p[at];
    const ay = p[at + 4] - p[at + 1];
    const az = p[at + 5] - p[at + 2];
    const bx = p[at + 6] - p[at];
    const by = p[at + 7] - p[at + 1];
    const bz = p[at + 8] - p[at + 2];
    const nx = ay * bz - az * by;
    const ny = az * bx - ax * bz;
    const nz = ax * by - ay * bx;
    // Heights over the plane: how they change from cell to cell, and that of the first cell's middle.
    const stepX = nx * frame[3];
    const stepY = ny * frame[4];
    const stepZ = nz * frame[5];
    const corner = nx * (frame[0] - p[at]) + ny * (frame[1] - p[at + 1]) + nz * (frame[2] - p[at + 2]);
    const first = corner + (stepX + stepY + stepZ) / 2;
    const touching = (Math.abs(stepX) + Math.abs(stepY) + Math.abs(stepZ)) * 0.501;
    const range = place * 6;
    for (let z = ranges[range + 2]; z <= ranges[range + 5]; z++) {
      for (let y = ranges[range + 1]; y <= ranges[range + 4]; y++) {
        for (let x = ranges[range]; x <= ranges[range + 3]; x++) {
          if (!(Math.abs(first + x * stepX + y * stepY + z * stepZ) <= touching)) continue;
          const cell = x + across * (y + up * z);
          starts[cell]++;
          pairs[end++] = cell;
          pairs[end++] = triangles[place];
        }
      }
    }
  }
  // A counting sort, which leaves each cell's triangles in their own order.
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const items = new Int32Array(end / 2);
  for (let at = end - 2; at >= 0; at -= 2) items[--starts[pairs[at]]] = pairs[at + 1];
  grid.items = items;
}

/** `positions` holds nine numbers for each triangle, and `chosen` those to list, if not all. */
export function buildGrid(positions: Float32Array, chosen?: Int32Array): Grid {
  const boxes = triangleBoxes(positions);
  const all = chosen ?? new Int32Array(positions.length / 9).map((_, triangle) => triangle);
  let listingsLeft = MOST_LISTINGS * all.length;

  function gridOver(triangles: Int32Array, limits: Triple, density: number): Grid {
    const grid = emptyGrid(boundsOf(triangles, boxes, limits), triangles.length * density);
    const { ranges, cells } = cellRanges(grid, triangles, boxes);
    if (cells > MOST_LISTINGS * triangles.length) return gridOver(triangles, limits, density / 2);
    fillGrid(grid, triangles, positions, ranges, cells);
    listingsLeft -= grid.items.length;
    return grid;
  }

  function nest(grid: Grid, depth: number): Grid {
    const { frame, across, up, starts, items, inner } = grid;
    for (let cell = 0; cell < starts.length - 1 && depth < DEEPEST && listingsLeft > 0; cell++) {
      const count = starts[cell + 1] - starts[cell];
      // Triangles that one inner grid did not part, such as those of a fan, will not be parted by another.
      if (count <= CROWDED * 4 ** depth) continue;
      const place = [cell % across, Math.floor(cell / across) % up, Math.floor(cell / (across * up))];
      const limits = [-1e-4, 1 + 1e-4].flatMap((side) =>
        place.map((index, axis) => frame[axis] + (index + side) * frame[axis + 3]),
      );
      const own = gridOver(items.subarray(starts[cell], starts[cell + 1]), limits, DENSITY.inner);
      items[starts[cell]] = ~inner.length;
      inner.push(nest(own, depth + 1));
    }
    return grid;
  }

  const everywhere = [-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity];
  return nest(gridOver(all, everywhere, DENSITY.outer), 0);
}
