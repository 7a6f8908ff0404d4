/** Finds the points that lie along an edge, among all the points of a mesh. */
import { dot, minus, tripleAt } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Rows } from '../rows.ts';

/** How far from an edge a point may lie and be on it, in units: rounding moves both by up to 0.87. */
export const ON_EDGE = 1.5;
const LEAF_POINTS = 8;

export interface Junction {
  point: Vec3;
  /** How far along the edge, between 0 and 1. */
  share: number;
}

/** Returns a function that lists the points strictly inside an edge, in order. */
export function indexPoints({ values, count }: Rows): (from: Vec3, to: Vec3) => Junction[] {
  // A k-d tree held in the order of one array: each run is split at its middle, on its widest axis.
  const order = new Uint32Array(count).map((_, point) => point);
  const axes = new Uint8Array(count);
  const splits = new Float64Array(count);

  function build(start: number, end: number): void {
    if (end - start <= LEAF_POINTS) return;
    let axis = 0;
    for (let candidate = 0, widest = 0; candidate < 3; candidate++) {
      let low = Infinity;
      let high = -Infinity;
      for (let place = start; place < end; place++) {
        low = Math.min(low, values[order[place] * 3 + candidate]);
        high = Math.max(high, values[order[place] * 3 + candidate]);
      }
      if (high - low > widest) [axis, widest] = [candidate, high - low];
    }
    const middle = (start + end) >> 1;
    selectMedian(order, start, end, (point) => values[point * 3 + axis]);
    axes[middle] = axis;
    splits[middle] = values[order[middle] * 3 + axis];
    build(start, middle);
    build(middle, end);
  }
  build(0, count);

  return (from, to) => {
    const found: Junction[] = [];
    const edge = minus(to, from);
    const squared = dot(edge, edge);
    const visit = (start: number, end: number): void => {
      if (end - start > LEAF_POINTS) {
        const middle = (start + end) >> 1;
        const axis = axes[middle];
        if (Math.min(from[axis], to[axis]) - ON_EDGE <= splits[middle]) visit(start, middle);
        if (Math.max(from[axis], to[axis]) + ON_EDGE >= splits[middle]) visit(middle, end);
        return;
      }
      for (let place = start; place < end; place++) {
        const at = order[place] * 3;
        const x = values[at] - from[0];
        const y = values[at + 1] - from[1];
        const z = values[at + 2] - from[2];
        const reach = x * edge[0] + y * edge[1] + z * edge[2];
        if (reach <= 0 || reach >= squared) continue;
        const share = reach / squared;
        const off = (x - edge[0] * share) ** 2 + (y - edge[1] * share) ** 2 + (z - edge[2] * share) ** 2;
        // Along an axis an edge is exact, and a point a whole unit off it belongs to something else.
        const exact = Number(edge[0] === 0) + Number(edge[1] === 0) + Number(edge[2] === 0) === 2;
        if (off < (exact ? 0.5 : ON_EDGE ** 2)) found.push({ point: tripleAt(values, at), share });
      }
    };
    visit(0, count);
    return found.sort((a, b) => a.share - b.share);
  };
}

/** Hoare's selection: puts a run's median in its middle, with nothing greater before it and nothing less after. */
function selectMedian(order: Uint32Array, start: number, end: number, key: (point: number) => number): void {
  const middle = (start + end) >> 1;
  for (let left = start, right = end - 1; left < right; ) {
    const pivot = key(order[middle]);
    let i = left;
    let j = right;
    while (i <= j) {
      while (key(order[i]) < pivot) i++;
      while (key(order[j]) > pivot) j--;
      if (i > j) break;
      const swapped = order[i];
      order[i++] = order[j];
      order[j--] = swapped;
    }
    if (j < middle) left = i;
    if (i > middle) right = j;
  }
}
