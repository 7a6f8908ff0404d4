/**
 * A bounding volume hierarchy over triangles, in flat arrays. Each node is split where the surface area
 * heuristic is least, among a few evenly spaced planes on its longest axis.
 */

export interface Hierarchy {
  /** Six numbers a node: min x, y, z, max x, y, z. The root is node 0. */
  bounds: Float32Array;
  /** Two numbers a node. A leaf: its first place in `order`, and a count. A branch: its first child, and 0. */
  links: Uint32Array;
  /** Triangle indices, leaf by leaf. */
  order: Uint32Array;
}

const BINS = 12;
const LEAF_TRIANGLES = 4;
/** A deeper node stays a leaf, so that a traversal's stack has a fixed size. */
export const MAX_DEPTH = 60;

function clear(box: Float32Array, at: number): void {
  box[at] = box[at + 1] = box[at + 2] = Infinity;
  box[at + 3] = box[at + 4] = box[at + 5] = -Infinity;
}

function include(box: Float32Array, at: number, other: Float32Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (other[from + axis] < box[at + axis]) box[at + axis] = other[from + axis];
    if (other[from + axis + 3] > box[at + axis + 3]) box[at + axis + 3] = other[from + axis + 3];
  }
}

function halfArea(box: Float32Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

function triangleBoxes(positions: ArrayLike<number>): Float32Array {
  const boxes = new Float32Array((positions.length / 9) * 6);
  for (let from = 0, to = 0; from < positions.length; from += 9, to += 6) {
    for (let axis = 0; axis < 3; axis++) {
      const at = from + axis;
      const low = Math.min(positions[at], positions[at + 3], positions[at + 6]);
      const high = Math.max(positions[at], positions[at + 3], positions[at + 6]);
      // Padded, so that a ray along a box's face or through its rim still enters it.
      const pad = 1e-4 + 2e-7 * Math.max(-low, high);
      boxes[to + axis] = low - pad;
      boxes[to + axis + 3] = high + pad;
    }
  }
  return boxes;
}

/** `positions` holds nine numbers a triangle. */
export function buildHierarchy(positions: ArrayLike<number>): Hierarchy {
  const count = positions.length / 9;
  const boxes = triangleBoxes(positions);
  const order = new Uint32Array(count).map((_, index) => index);
  const bounds = new Float32Array(Math.max(1, 2 * count) * 6);
  const links = new Uint32Array(Math.max(1, 2 * count) * 2);
  const binBoxes = new Float32Array(BINS * 6);
  const binCounts = new Uint32Array(BINS);
  const upperCosts = new Float64Array(BINS);
  const sweep = new Float32Array(6);
  const centre = (triangle: number, axis: number) =>
    boxes[triangle * 6 + axis] + boxes[triangle * 6 + axis + 3];
  let nodes = 1;

  function widestAxis(start: number, end: number): [axis: number, low: number, width: number] {
    let widest: [number, number, number] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let place = start; place < end; place++) {
        const value = centre(order[place], axis);
        if (value < low) low = value;
        if (value > high) high = value;
      }
      if (high - low > widest[2]) widest = [axis, low, high - low];
    }
    return widest;
  }

  /** The last bin of the lower side. The first and last bins are never empty. */
  function cheapestSplit(): number {
    clear(sweep, 0);
    for (let bin = BINS - 1, held = 0; bin > 0; bin--) {
      include(sweep, 0, binBoxes, bin * 6);
      held += binCounts[bin];
      upperCosts[bin] = held * halfArea(sweep);
    }
    clear(sweep, 0);
    let best = 0;
    for (let bin = 0, held = 0, least = Infinity; bin < BINS - 1; bin++) {
      include(sweep, 0, binBoxes, bin * 6);
      held += binCounts[bin];
      const cost = held * halfArea(sweep) + upperCosts[bin + 1];
      if (cost < least) {
        least = cost;
        best = bin;
      }
    }
    return best;
  }

  /** Reorders a run into two sides, and returns where the second starts. */
  function partition(start: number, end: number): number {
    const [axis, low, width] = widestAxis(start, end);
    if (width === 0) return (start + end) >> 1;
    const scale = (BINS * 0.9999) / width;
    binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) clear(binBoxes, bin * 6);
    for (let place = start; place < end; place++) {
      const bin = ((centre(order[place], axis) - low) * scale) | 0;
      binCounts[bin]++;
      include(binBoxes, bin * 6, boxes, order[place] * 6);
    }
    const split = cheapestSplit();
    let middle = start;
    for (let place = start; place < end; place++) {
      const triangle = order[place];
      if ((((centre(triangle, axis) - low) * scale) | 0) > split) continue;
      order[place] = order[middle];
      order[middle++] = triangle;
    }
    return middle;
  }

  function build(node: number, start: number, end: number, depth: number): void {
    clear(bounds, node * 6);
    if (end - start <= LEAF_TRIANGLES || depth === MAX_DEPTH) {
      for (let place = start; place < end; place++) include(bounds, node * 6, boxes, order[place] * 6);
      links[node * 2] = start;
      links[node * 2 + 1] = end - start;
      return;
    }
    const middle = partition(start, end);
    const child = nodes;
    nodes += 2;
    links[node * 2] = child;
    build(child, start, middle, depth + 1);
    build(child + 1, middle, end, depth + 1);
    include(bounds, node * 6, bounds, child * 6);
    include(bounds, node * 6, bounds, child * 6 + 6);
  }

  build(0, 0, count, 0);
  return { bounds: bounds.slice(0, nodes * 6), links: links.slice(0, nodes * 2), order };
}
