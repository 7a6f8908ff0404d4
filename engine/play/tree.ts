/**
 * A tree of boxes over triangles that grows only where it is asked: a node is split the first time that a
 * sweep enters it. Making one costs a pass over the triangles, and the far side of a level is never sorted.
 */
import type { Geometry, Vec3 } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Body } from './types.ts';

export interface Tree {
  /** Nine integers each, in units. */
  triangles: Int32Array;
  /** Offsets into `triangles`, arranged so that each node holds a run of them. */
  order: Int32Array;
  /** For each node: its bounds, the start and end of its run, and its first child, or 0 until it is split. */
  nodes: Int32Array;
  used: number;
  /** Metres from the origin to the farthest corner of the bounds. */
  radius: number;
  /** The same, as seen from above. */
  radiusAcross: number;
}

const NODE_WORDS = 9;
export const START = 6;
export const END = 7;
const CHILD = 8;
export const LEAF_SIZE = 8;
/** The fewest triangles that a split leaves on a side, which bounds the number of nodes. */
const LEAST = 3;

function addNode(tree: Tree, start: number, end: number): void {
  const { triangles, order, nodes, used } = tree;
  for (let axis = 0; axis < 3; axis++) {
    let low = triangles[order[start] + axis] | 0;
    let high = low;
    for (let index = start; index < end; index++) {
      const at = order[index] + axis;
      low = Math.min(low, triangles[at], triangles[at + 3], triangles[at + 6]);
      high = Math.max(high, triangles[at], triangles[at + 3], triangles[at + 6]);
    }
    nodes[used + axis] = low;
    nodes[used + axis + 3] = high;
  }
  nodes[used + START] = start;
  nodes[used + END] = end;
  tree.used += NODE_WORDS;
}

export function createTree(triangles: Int32Array): Tree {
  const count = triangles.length / 9;
  const order = new Int32Array(count);
  for (let index = 0; index < count; index++) order[index] = index * 9;
  // The system hands over pages of this array only as they are written.
  const nodes = new Int32Array(Math.ceil((2 * count) / LEAST + 1) * NODE_WORDS);
  const tree = { triangles, order, nodes, used: 0, radius: 0.5, radiusAcross: 0.5 };
  addNode(tree, 0, count);
  const [x, y, z] = [0, 1, 2].map((axis) => Math.max(-nodes[axis], nodes[axis + 3]) / UNITS_PER_METRE);
  tree.radius = Math.hypot(x, y, z);
  tree.radiusAcross = Math.hypot(x, z);
  return tree;
}

/** The first of a node's children; `nextNode` gives the other. It splits along its longest side, at the mean. */
export function childOf(tree: Tree, node: number): number {
  const { triangles, order, nodes } = tree;
  if (nodes[node + CHILD]) return nodes[node + CHILD];
  const start = nodes[node + START];
  const end = nodes[node + END];
  let axis = 0;
  for (let other = 1; other < 3; other++) {
    if (nodes[node + other + 3] - nodes[node + other] > nodes[node + axis + 3] - nodes[node + axis])
      axis = other;
  }
  let sum = 0;
  for (let index = start; index < end; index++) {
    const at = order[index] + axis;
    sum += triangles[at] + triangles[at + 3] + triangles[at + 6];
  }
  const mean = sum / (end - start);
  let middle = start;
  for (let index = start; index < end; index++) {
    const triangle = order[index];
    const at = triangle + axis;
    if (triangles[at] + triangles[at + 3] + triangles[at + 6] >= mean) continue;
    order[index] = order[middle];
    order[middle++] = triangle;
  }
  middle = middle === start ? (start + end) >> 1 : Math.max(start + LEAST, Math.min(middle, end - LEAST));
  nodes[node + CHILD] = tree.used;
  addNode(tree, start, middle);
  addNode(tree, middle, end);
  return nodes[node + CHILD];
}

export const nextNode = (node: number): number => node + NODE_WORDS;

const modelTrees = new WeakMap<Geometry, { tree: Tree; revision: number | undefined }>();

/** A model from `createModel` counts its changes. */
type Revised = Geometry & { vertexRevision?: number };

/** The tree of a model, in its own space. */
export function treeOf(geometry: Revised): Tree {
  const known = modelTrees.get(geometry);
  return known && known.revision === geometry.vertexRevision ? known.tree : buildModelTree(geometry);
}

function buildModelTree(geometry: Revised): Tree {
  const { vertices, indices } = geometry;
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const corners = new Int32Array(indices.length * 3);
  const tree = createTree(
    corners.map((_, at) => words[(indices[(at / 3) | 0] * VERTEX_BYTES) / 4 + (at % 3)]),
  );
  modelTrees.set(geometry, { tree, revision: geometry.vertexRevision });
  return tree;
}

/** The middle of a model's bounds, in its own space. */
export function middleOf(out: Vec3, geometry: Geometry | undefined): Vec3 {
  const nodes = geometry && treeOf(geometry).nodes;
  for (let axis = 0; axis < 3; axis++)
    out[axis] = nodes ? (nodes[axis] + nodes[axis + 3]) / 2 / UNITS_PER_METRE : 0;
  return out;
}

/** How far a thing with this tree can reach from its position, as seen from above, whichever way it faces. */
export const reachOf = ({ rotation, scale }: Body, tree: Tree): number =>
  (rotation[0] || rotation[2] ? tree.radius : tree.radiusAcross) *
  Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
