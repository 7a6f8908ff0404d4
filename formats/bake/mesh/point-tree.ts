/** Finds the points that lie along an edge, among all the points of a mesh. */
import type { Table } from '../rows.ts';

/** How far from an edge a point may lie and be on it, in units: rounding moves both by up to 0.87. */
export const ON_EDGE = 1.5;
const LEAF_POINTS = 8;

export interface Junction {
  /** Its row. */
  point: number;
  /** How far along the edge, between 0 and 1. */
  share: number;
}

/** The axis along which a run of points spreads most. */
function widestAxis(values: Float64Array, order: Uint32Array, start: number, end: number): number {
  let axis = 0;
  let widest = 0;
  for (let candidate = 0; candidate < 3; candidate++) {
    let low = Infinity;
    let high = -Infinity;
    for (let place = start; place < end; place++) {
      const value = values[order[place] * 3 + candidate];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= widest) continue;
    axis = candidate;
    widest = high - low;
  }
  return axis;
}

/** Hoare's selection: puts a run's median in its middle, with nothing greater before it and nothing less after. */
function selectMedian(
  values: Float64Array,
  order: Uint32Array,
  start: number,
  end: number,
  axis: number,
): void {
  const middle = (start + end) >> 1;
  for (let left = start, right = end - 1; left < right; ) {
    const pivot = values[order[middle] * 3 + axis];
    let i = left;
    let j = right;
    while (i <= j) {
      while (values[order[i] * 3 + axis] < pivot) i++;
      while (values[order[j] * 3 + axis] > pivot) j--;
      if (i > j) break;
      const swapped = order[i];
      order[i++] = order[j];
      order[j--] = swapped;
    }
    if (j < middle) left = i;
    if (middle < i) right = j;
  }
}

/** Returns a function that lists the points strictly inside the edge between two of them, in order. */
export function indexPoints({ values, count }: Table): (from: number, to: number) => Junction[] {
  // A k-d tree held in the order of one array: each run is split at its middle, on its widest axis.
  const order = new Uint32Array(count).map((_, point) => point);
  const axes = new Uint8Array(count);
  const splits = new Float64Array(count);

  function build(start: number, end: number): void {
    if (end - start <= LEAF_POINTS) return;
    const middle = (start + end) >> 1;
    axes[middle] = widestAxis(values, order, start, end);
    selectMedian(values, order, start, end, axes[middle]);
    splits[middle] = values[order[middle] * 3 + axes[middle]];
    build(start, middle);
    build(middle, end);
  }
  build(0, count);

  /** `from` and `to` are places in `values`. */
  function visit(start: number, end: number, from: number, to: number, found: Junction[]): void {
    if (end - start > LEAF_POINTS) {
      const middle = (start + end) >> 1;
      const a = values[from + axes[middle]] - splits[middle];
      const b = values[to + axes[middle]] - splits[middle];
      if (a <= ON_EDGE || b <= ON_EDGE) visit(start, middle, from, to, found);
      if (a >= -ON_EDGE || b >= -ON_EDGE) visit(middle, end, from, to, found);
      return;
    }
    const edgeX = values[to] - values[from];
    const edgeY = values[to + 1] - values[from + 1];
    const edgeZ = values[to + 2] - values[from + 2];
    const squared = edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ;
    // Along an axis an edge is exact, and a point a whole unit off it belongs to something else.
    const exact = Number(edgeX === 0) + Number(edgeY === 0) + Number(edgeZ === 0) === 2;
    for (let place = start; place < end; place++) {
      const point = order[place];
      const x = values[point * 3] - values[from];
      const y = values[point * 3 + 1] - values[from + 1];
      const z = values[point * 3 + 2] - values[from + 2];
      const reach = x * edgeX + y * edgeY + z * edgeZ;
      if (reach <= 0 || reach >= squared) continue;
      const share = reach / squared;
      const off = (x - edgeX * share) ** 2 + (y - edgeY * share) ** 2 + (z - edgeZ * share) ** 2;
      if (off < (exact ? 0.5 : ON_EDGE ** 2)) found.push({ point, share });
    }
  }

  return (from, to) => {
    const found: Junction[] = [];
    visit(0, count, from * 3, to * 3, found);
    return found.length > 1 ? found.sort((a, b) => a.share - b.share) : found;
  };
}
