/**
 * A fixed tree of boxes, so that finding a room costs the logarithm of the level's size. Nodes lie in
 * depth-first order, and each knows where its subtree ends, so a query needs no stack.
 */
import { boxInPlanes } from './planes.ts';

export interface BoxIndex {
  /** Six numbers a node: min x, y, z, max x, y, z. */
  bounds: Float64Array;
  /** The node after each node's subtree. */
  ends: Int32Array;
  /** A leaf's box, or −1. */
  leaves: Int32Array;
}

export function buildBoxIndex(boxes: Float64Array): BoxIndex {
  const count = boxes.length / 6;
  const nodes = Math.max(0, 2 * count - 1);
  const bounds = new Float64Array(nodes * 6);
  const ends = new Int32Array(nodes);
  const leaves = new Int32Array(nodes).fill(-1);

  const build = (node: number, members: Int32Array): void => {
    let axis = 0;
    let longest = 0;
    for (let a = 0; a < 3; a++) {
      let min = Infinity;
      let max = -Infinity;
      for (const box of members) {
        min = Math.min(min, boxes[box * 6 + a]);
        max = Math.max(max, boxes[box * 6 + a + 3]);
      }
      bounds[node * 6 + a] = min;
      bounds[node * 6 + a + 3] = max;
      if (max - min > longest) [axis, longest] = [a, max - min];
    }
    ends[node] = node + 2 * members.length - 1;
    if (members.length === 1) {
      leaves[node] = members[0];
      return;
    }
    const middle = (box: number): number => boxes[box * 6 + axis] + boxes[box * 6 + axis + 3];
    members.sort((a, b) => middle(a) - middle(b));
    const half = members.length >> 1;
    build(node + 1, members.subarray(0, half));
    build(node + 2 * half, members.subarray(half));
  };
  const all = new Int32Array(count).map((_, box) => box);
  if (count) build(0, all);
  return { bounds, ends, leaves };
}

/** Writes the boxes that touch `box` to `out`, and returns how many. */
export function boxesTouching(
  { bounds, ends, leaves }: BoxIndex,
  box: Float64Array,
  out: Int32Array,
): number {
  let count = 0;
  for (let node = 0; node < ends.length; ) {
    let touches = true;
    for (let a = 0; a < 3 && touches; a++) {
      touches = bounds[node * 6 + a] <= box[a + 3] && bounds[node * 6 + a + 3] >= box[a];
    }
    if (touches && leaves[node] >= 0) out[count++] = leaves[node];
    node = touches ? node + 1 : ends[node];
  }
  return count;
}

/** Writes the boxes that may lie within `planes` to `out`, and returns how many. */
export function boxesInPlanes(
  { bounds, ends, leaves }: BoxIndex,
  planes: Float64Array,
  out: Int32Array,
): number {
  let count = 0;
  for (let node = 0; node < ends.length; ) {
    const inside = boxInPlanes(planes, bounds, node * 6);
    if (inside && leaves[node] >= 0) out[count++] = leaves[node];
    node = inside ? node + 1 : ends[node];
  }
  return count;
}
