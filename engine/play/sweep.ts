/**
 * Sweeps an upright cylinder along a line, against the level and its things. A ray is a very thin one.
 *
 * The places where the cylinder would overlap a triangle form a convex solid, bounded here by the 21
 * separating axes of a triangle and an eight-sided prism. The line is clipped against that solid, so no
 * speed is too great. A cylinder that starts inside may always move outward, so nothing sticks.
 */

import { copy, rotate, toLocal, toWorld, vector } from '../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { childOf, createTree, END, LEAF_SIZE, nextNode, START, type Tree, treeOf } from './tree.ts';
import type { Body } from './types.ts';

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

/** The prism's five edge directions, which are also the normals of its faces. */
const PRISM = [0, 1, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, -1];
/** A triangle, relative to `probe.from`, with its first corner again at the end. */
const corners = new Float64Array(12);
const point = vector();
/** The sweep in the space of the tree that is being searched, in metres, and the cylinder's half size there. */
const from = vector();
const move = vector();
const extent = vector();
/** The bounds of the whole sweep there, in units. */
const low = vector();
const high = vector();

/** Written out in plain numbers: this is the innermost loop, and a vector here can end up boxed. */
function clipToTriangle(thing: Body | undefined): void {
  const moveX = probe.move[0];
  const moveY = probe.move[1];
  const moveZ = probe.move[2];
  let enter = -1;
  let exit = Infinity;
  let stop = 0;
  let depth = Infinity;
  let normalX = 0;
  let normalY = 0;
  let normalZ = 0;
  // The triangle's normal, the prism's five, then each edge of one across each edge of the other.
  for (let index = 0; index < 21; index++) {
    const at = (index % 5) * 3;
    let x = index ? PRISM[at] : corners[6] - corners[0];
    let y = index ? PRISM[at + 1] : corners[7] - corners[1];
    let z = index ? PRISM[at + 2] : corners[8] - corners[2];
    if (index === 0 || index > 5) {
      const edge = (index % 3) * 3;
      const edgeX = corners[edge + 3] - corners[edge];
      const edgeY = corners[edge + 4] - corners[edge + 1];
      const edgeZ = corners[edge + 5] - corners[edge + 2];
      const crossX = edgeY * z - edgeZ * y;
      const crossY = edgeZ * x - edgeX * z;
      z = edgeX * y - edgeY * x;
      x = crossX;
      y = crossY;
    }
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length < 1e-9) continue;
    const a = x * corners[0] + y * corners[1] + z * corners[2];
    const b = x * corners[3] + y * corners[4] + z * corners[5];
    const c = x * corners[6] + y * corners[7] + z * corners[8];
    const reach = probe.radius * Math.sqrt(x * x + z * z) + probe.halfHeight * Math.abs(y);
    const near = Math.min(a, b, c) - reach;
    const far = Math.max(a, b, c) + reach;
    const along = x * moveX + y * moveY + z * moveZ;
    // Of the slab's two faces, the one nearer the start.
    const unit = (near + far > 0 ? -1 : 1) / length;
    const gap = Math.max(near, -far) / length;
    const closing = -along * unit;
    if (gap > 0 && (closing < 1e-12 || gap - closing >= probe.skin)) return;
    if (gap > 0 ? gap / closing > enter : enter < 0 && -gap < depth) {
      depth = -gap;
      if (gap > 0) {
        enter = gap / closing;
        stop = Math.max(0, (gap - probe.skin) / closing);
      }
      normalX = x * unit;
      normalY = y * unit;
      normalZ = z * unit;
    }
    if (along) exit = Math.min(exit, (along > 0 ? far : near) / along);
    if (enter > exit) return;
  }
  if (depth > probe.depth && enter < 0) {
    probe.depth = depth;
    probe.inside = thing;
    probe.wayOut[0] = normalX;
    probe.wayOut[1] = normalY;
    probe.wayOut[2] = normalZ;
  }
  if (normalX * moveX + normalY * moveY + normalZ * moveZ > -1e-12) return;
  // Where a floor and a slope tie, the floor wins.
  if (stop < probe.fraction || (stop === probe.fraction && normalY > probe.normal[1])) {
    probe.fraction = stop;
    probe.thing = thing;
    probe.normal[0] = normalX;
    probe.normal[1] = normalY;
    probe.normal[2] = normalZ;
    bound();
  }
}

/** Finds the bounds of what is left of the sweep. Returns false for one that is not a number. */
function bound(): boolean {
  for (let part = 0; part < 3; part++) {
    low[part] = (from[part] + Math.min(move[part] * probe.fraction, 0) - extent[part]) * UNITS_PER_METRE;
    high[part] = (from[part] + Math.max(move[part] * probe.fraction, 0) + extent[part]) * UNITS_PER_METRE;
    if (!(high[part] - low[part] < Infinity)) return false;
  }
  return true;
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
    }
    for (let corner = 0; corner < 12; corner += 3) {
      for (let part = 0; part < 3; part++)
        point[part] = triangles[at + (corner % 9) + part] / UNITS_PER_METRE;
      if (thing) toWorld(point, thing);
      for (let part = 0; part < 3; part++) corners[corner + part] = point[part] - probe.from[part];
    }
    clipToTriangle(thing);
  }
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
  if (bound()) search(world.tree, 0, undefined);

  const sphere = Math.sqrt(2 * extent[0] ** 2 + extent[1] ** 2);
  const range = sphere + Math.abs(move[0]) + Math.abs(move[1]) + Math.abs(move[2]);
  for (let index = 0; index < world.things.length; index++) {
    const thing = world.things[index];
    if (!(thing.solid || (probe.pointing && thing.use))) continue;
    const { geometry, position, scale } = thing;
    if (!geometry || thing === ignored || thing === probe.own) continue;
    const tree = treeOf(geometry);
    const reach = range + tree.radius * Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
    if (Math.abs(probe.from[0] - position[0]) > reach || Math.abs(probe.from[2] - position[2]) > reach)
      continue;
    copy(from, probe.from);
    toLocal(from, thing);
    copy(move, probe.move);
    rotate(move, thing.rotation, -1);
    for (let part = 0; part < 3; part++) {
      move[part] /= scale[part];
      extent[part] = sphere / Math.abs(scale[part]);
    }
    if (bound()) search(tree, 0, thing);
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
