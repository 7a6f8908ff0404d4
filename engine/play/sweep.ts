/**
 * Sweeps an upright cylinder along a line, against the level and its things. A ray is a very thin one.
 *
 * The places where the cylinder would overlap a triangle form a convex solid, bounded here by the 21
 * separating axes of a triangle and an eight-sided prism. The line is clipped against that solid, so no
 * speed is too great. A cylinder that starts inside may always move outward, so nothing sticks.
 */
import type { Vec3 } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { childOf, createTree, END, LEAF_SIZE, nextNode, START, type Tree, treeOf } from './tree.ts';
import type { Body } from './types.ts';
import { copy, cross, dot, normalize, rotate, subtract, toLocal, toWorld, vector } from './vector.ts';

export interface World {
  triangles: Int32Array;
  /** Made by the first sweep, so that the first frame does not wait for it. */
  tree?: Tree;
  things: readonly Body[];
}

/** The question and the answer of the latest sweep. Numbers travel in here because arguments would be boxed. */
export const probe = {
  /** The middle of the cylinder, and how far it is to go. */
  from: vector(),
  move: vector(),
  radius: 0.5,
  halfHeight: 0.5,
  /** It stops this far short of a surface. */
  skin: 0.5,
  /** The prober's own thing, which it passes through. */
  own: undefined as Body | undefined,
  /** Whether things that can be used count, solid or not. */
  pointing: false,

  /** How much of the move it can make, and what stopped it. */
  fraction: 0.5,
  normal: vector(),
  thing: undefined as Body | undefined,
  /** The deepest overlap at the start, or −1: how deep, the shortest way out, and the thing that it is in. */
  depth: 0.5,
  wayOut: vector(),
  inside: undefined as Body | undefined,
};

/** The prism's edges, which are also the normals of its faces. */
const PRISM: Vec3[] = [
  [-0, 1, 0],
  [1, -0, 0],
  [-0, 0, 1],
  [1, -0, 1],
  [1, -0, -1],
];
/** Relative to `probe.from`. */
const corners = [vector(), vector(), vector()];
const edges = [vector(), vector(), vector()];
const axis = vector();
const normal = vector();
/** The sweep in the space of the tree that is being searched, in metres, and the cylinder's half size there. */
const from = vector();
const move = vector();
const extent = vector();
/** The bounds of the whole sweep there, in units. */
const low = vector();
const high = vector();

function clipToTriangle(thing: Body | undefined): void {
  let enter = -1;
  let exit = Infinity;
  let stop = 0;
  let depth = Infinity;
  for (let edge = 0; edge < 3; edge++) subtract(edges[edge], corners[edge], corners[(edge + 1) % 3]);
  for (let index = 0; index < 21; index++) {
    if (index === 0) cross(axis, edges[0], edges[1]);
    else if (index < 6) copy(axis, PRISM[index - 1]);
    else cross(axis, edges[index % 3], PRISM[index % 5]);
    if (!normalize(axis)) continue;
    const a = dot(axis, corners[0]);
    const b = dot(axis, corners[1]);
    const c = dot(axis, corners[2]);
    const reach =
      probe.radius * Math.sqrt(axis[0] * axis[0] + axis[2] * axis[2]) + probe.halfHeight * Math.abs(axis[1]);
    const near = Math.min(a, b, c) - reach;
    const far = Math.max(a, b, c) + reach;
    const along = dot(axis, probe.move);
    // Of the slab's two faces, the one nearer the start.
    const side = near + far > 0 ? -1 : 1;
    const gap = Math.max(near, -far);
    const closing = -along * side;
    if (gap > 0) {
      if (closing < 1e-12 || gap - closing >= probe.skin) return;
      if (gap / closing > enter) {
        enter = gap / closing;
        stop = Math.max(0, (gap - probe.skin) / closing);
        for (let part = 0; part < 3; part++) normal[part] = axis[part] * side;
      }
    } else if (enter < 0 && -gap < depth) {
      depth = -gap;
      for (let part = 0; part < 3; part++) normal[part] = axis[part] * side;
    }
    if (along) exit = Math.min(exit, (along > 0 ? far : near) / along);
  }
  if (enter > exit) return;
  if (enter < 0) {
    if (depth > probe.depth) {
      probe.depth = depth;
      probe.inside = thing;
      copy(probe.wayOut, normal);
    }
    if (dot(normal, probe.move) > -1e-12) return;
  }
  // Where a floor and a slope tie, the floor wins.
  if (stop < probe.fraction || (stop === probe.fraction && normal[1] > probe.normal[1])) {
    probe.fraction = stop;
    probe.thing = thing;
    copy(probe.normal, normal);
  }
}

function search(tree: Tree, node: number, thing: Body | undefined): void {
  const { nodes, order, triangles } = tree;
  let enter = 0;
  let exit = probe.fraction;
  for (let part = 0; part < 3; part++) {
    const min = nodes[node + part];
    const max = nodes[node + part + 3];
    if (min > high[part] || max < low[part]) return;
    // A short sweep is all but its own bounds. A long one is worth clipping to the node.
    if (Math.abs(move[part]) < 1) continue;
    const first = (min / UNITS_PER_METRE - extent[part] - from[part]) / move[part];
    const last = (max / UNITS_PER_METRE + extent[part] - from[part]) / move[part];
    enter = Math.max(enter, Math.min(first, last));
    exit = Math.min(exit, Math.max(first, last));
  }
  if (enter > exit) return;
  if (nodes[node + END] - nodes[node + START] > LEAF_SIZE) {
    const child = childOf(tree, node);
    search(tree, child, thing);
    search(tree, nextNode(child), thing);
    return;
  }
  next: for (let index = nodes[node + START]; index < nodes[node + END]; index++) {
    const at = order[index];
    for (let part = 0; part < 3; part++) {
      const a = triangles[at + part];
      const b = triangles[at + part + 3];
      const c = triangles[at + part + 6];
      if (Math.min(a, b, c) > high[part] || Math.max(a, b, c) < low[part]) continue next;
      corners[0][part] = a / UNITS_PER_METRE;
      corners[1][part] = b / UNITS_PER_METRE;
      corners[2][part] = c / UNITS_PER_METRE;
    }
    for (let corner = 0; corner < 3; corner++) {
      subtract(corners[corner], thing ? toWorld(corners[corner], thing) : corners[corner], probe.from);
    }
    clipToTriangle(thing);
  }
}

function searchTree(tree: Tree, thing?: Body): void {
  for (let part = 0; part < 3; part++) {
    low[part] = (from[part] + Math.min(move[part], 0) - extent[part]) * UNITS_PER_METRE;
    high[part] = (from[part] + Math.max(move[part], 0) + extent[part]) * UNITS_PER_METRE;
    // Turns away a sweep that is not a number, and a thing that is scaled to nothing.
    if (!(high[part] - low[part] < Infinity)) return;
  }
  search(tree, 0, thing);
}

/** Answers `probe`, passing through `ignored`. Returns whether anything stopped it. */
export function sweep(world: World, ignored?: Body): boolean {
  probe.fraction = 1;
  probe.depth = -1;
  probe.thing = probe.inside = undefined;
  copy(from, probe.from);
  copy(move, probe.move);
  extent[0] = extent[2] = probe.radius + probe.skin;
  extent[1] = probe.halfHeight + probe.skin;
  world.tree ??= createTree(world.triangles);
  searchTree(world.tree);

  const sphere = Math.sqrt(dot(extent, extent));
  const range = sphere + Math.sqrt(dot(move, move));
  for (let index = 0; index < world.things.length; index++) {
    const thing = world.things[index];
    if (!(thing.solid || (probe.pointing && thing.use))) continue;
    const { geometry, scale } = thing;
    if (!geometry || thing === ignored || thing === probe.own) continue;
    const tree = treeOf(geometry);
    const reach = range + tree.radius * Math.sqrt(dot(scale, scale));
    if (dot(subtract(from, probe.from, thing.position), from) > reach * reach) continue;
    copy(from, probe.from);
    toLocal(from, thing);
    copy(move, probe.move);
    rotate(move, thing.rotation, -1);
    for (let part = 0; part < 3; part++) {
      move[part] /= scale[part];
      extent[part] = sphere / Math.abs(scale[part]);
    }
    searchTree(tree, thing);
  }
  return probe.fraction < 1;
}

/** Wide enough that no ray slips between two triangles. */
export const RAY_RADIUS = 1e-7;

/** Readies `probe` for a ray from a point, of no length yet. */
export function startRay(origin: ArrayLike<number>, own?: Body): void {
  copy(probe.from, origin);
  probe.radius = probe.halfHeight = RAY_RADIUS;
  probe.skin = 0;
  probe.own = own;
  probe.pointing = true;
}
