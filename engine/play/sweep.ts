/**
 * Sweeps an upright cylinder along a line, against the level and its things. A ray is a very thin one.
 *
 * The places where the cylinder would overlap a triangle form a convex solid, bounded here by the 21
 * separating axes of a triangle and an eight-sided prism. The line is clipped against that solid, so no
 * speed is too great. A cylinder that starts inside may always move outward, so nothing sticks.
 */

import { copy, rotate, toLocal, toWorld, vector } from '../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { childOf, END, LEAF_SIZE, nextNode, reachOf, START, type Tree, treeOf } from './tree.ts';
import type { Body } from './types.ts';

/** Wide enough that no ray slips between two triangles. */
export const RAY_RADIUS = 1e-7;

/** A triangle that the cylinder met. */
export interface Contact {
  /** A unit vector, away from the triangle. */
  normal: Vec3;
  /** Absent for the level. */
  thing: Body | undefined;
  /** Its index in the thing's model, or among the level's collision triangles. */
  triangle: number;
}

/** A question and its answer. Whoever asks keeps one and reuses it, since numbers passed as arguments are boxed. */
export interface Sweep {
  /** The middle of the cylinder, and how far it is to go. */
  from: Vec3;
  move: Vec3;
  radius: number;
  halfHeight: number;
  /** It stops this far short of a surface. */
  skin: number;

  /** How much of the move it can make, and what stops it if that is less than 1. */
  fraction: number;
  stop: Contact;
  /** How deep the deepest overlap at the start is, or −1 for none. Its normal is the shortest way out. */
  depth: number;
  overlap: Contact;
}

const createContact = (): Contact => ({ normal: vector(), thing: undefined, triangle: 0 });

/** It starts as a ray of no length. */
export const createSweep = (): Sweep => ({
  from: vector(),
  move: vector(),
  radius: RAY_RADIUS,
  halfHeight: RAY_RADIUS,
  skin: -0,
  fraction: 0.5,
  stop: createContact(),
  depth: 0.5,
  overlap: createContact(),
});

/** The prism's five edge directions, which are also the normals of its faces. */
const PRISM = [0, 1, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, -1];
/** From the prism's axis to an upright edge, in radii. */
const PRISM_CORNER = 1 / Math.cos(Math.PI / 8);
const UP = [0, 1, 0];
/** A triangle, relative to `sweep.from`, with its first corner again at the end. */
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
function clipToTriangle(sweep: Sweep, thing: Body | undefined, triangle: number): void {
  const moveX = sweep.move[0];
  const moveY = sweep.move[1];
  const moveZ = sweep.move[2];
  let enter = -1;
  let exit = Infinity;
  let fraction = 0;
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
    const reach = sweep.radius * Math.sqrt(x * x + z * z) + sweep.halfHeight * Math.abs(y);
    const near = Math.min(a, b, c) - reach;
    const far = Math.max(a, b, c) + reach;
    const along = x * moveX + y * moveY + z * moveZ;
    // Of the slab's two faces, the one nearer the start.
    const unit = (near + far > 0 ? -1 : 1) / length;
    const gap = Math.max(near, -far) / length;
    const closing = -along * unit;
    if (gap > 0 && (closing < 1e-12 || gap - closing >= sweep.skin)) return;
    if (gap > 0 ? gap / closing > enter : enter < 0 && -gap < depth) {
      depth = -gap;
      if (gap > 0) {
        enter = gap / closing;
        fraction = Math.max(0, (gap - sweep.skin) / closing);
      }
      normalX = x * unit;
      normalY = y * unit;
      normalZ = z * unit;
    }
    if (along) exit = Math.min(exit, (along > 0 ? far : near) / along);
    if (enter > exit) return;
  }
  if (depth > sweep.depth && enter < 0) {
    const { overlap } = sweep;
    sweep.depth = depth;
    overlap.thing = thing;
    overlap.triangle = triangle;
    overlap.normal[0] = normalX;
    overlap.normal[1] = normalY;
    overlap.normal[2] = normalZ;
  }
  if (normalX * moveX + normalY * moveY + normalZ * moveZ > -1e-12) return;
  const { stop } = sweep;
  // Where a floor and a slope tie, the floor wins.
  if (fraction < sweep.fraction || (fraction === sweep.fraction && normalY > stop.normal[1])) {
    sweep.fraction = fraction;
    stop.thing = thing;
    stop.triangle = triangle;
    stop.normal[0] = normalX;
    stop.normal[1] = normalY;
    stop.normal[2] = normalZ;
    bound(sweep);
  }
}

/** Finds the bounds of what is left of the sweep. Returns false for one that is not a number. */
function bound(sweep: Sweep): boolean {
  for (let axis = 0; axis < 3; axis++) {
    low[axis] = (from[axis] + Math.min(move[axis] * sweep.fraction, 0) - extent[axis]) * UNITS_PER_METRE;
    high[axis] = (from[axis] + Math.max(move[axis] * sweep.fraction, 0) + extent[axis]) * UNITS_PER_METRE;
    if (!(high[axis] - low[axis] < Infinity)) return false;
  }
  return true;
}

function search(sweep: Sweep, tree: Tree, node: number, thing: Body | undefined): void {
  const { nodes, order, triangles } = tree;
  let enter = 0;
  let exit = sweep.fraction;
  for (let axis = 0; axis < 3; axis++) {
    const min = nodes[node + axis];
    const max = nodes[node + axis + 3];
    if (min > high[axis] || max < low[axis]) return;
    // A short sweep is all but its own bounds. A long one is worth clipping to the node.
    if (Math.abs(move[axis]) < 1) continue;
    const first = (min / UNITS_PER_METRE - extent[axis] - from[axis]) / move[axis];
    const last = (max / UNITS_PER_METRE + extent[axis] - from[axis]) / move[axis];
    enter = Math.max(enter, Math.min(first, last));
    exit = Math.min(exit, Math.max(first, last));
  }
  if (enter > exit) return;
  if (nodes[node + END] - nodes[node + START] > LEAF_SIZE) {
    const child = childOf(tree, node);
    search(sweep, tree, child, thing);
    search(sweep, tree, nextNode(child), thing);
    return;
  }
  next: for (let index = nodes[node + START]; index < nodes[node + END]; index++) {
    const at = order[index];
    for (let axis = 0; axis < 3; axis++) {
      const a = triangles[at + axis];
      const b = triangles[at + axis + 3];
      const c = triangles[at + axis + 6];
      if (Math.min(a, b, c) > high[axis] || Math.max(a, b, c) < low[axis]) continue next;
    }
    for (let corner = 0; corner < 12; corner += 3) {
      for (let axis = 0; axis < 3; axis++)
        point[axis] = triangles[at + (corner % 9) + axis] / UNITS_PER_METRE;
      if (thing) toWorld(point, thing);
      for (let axis = 0; axis < 3; axis++) corners[corner + axis] = point[axis] - sweep.from[axis];
    }
    clipToTriangle(sweep, thing, at / 9);
  }
}

/** Forgets the last answer, and tests the level if there is one. `sweepThing` then narrows the answer. */
export function sweepLevel(sweep: Sweep, level: Tree | undefined): void {
  sweep.fraction = 1;
  sweep.depth = -1;
  sweep.stop.thing = sweep.overlap.thing = undefined;
  copy(from, sweep.from);
  copy(move, sweep.move);
  extent[0] = extent[2] = sweep.radius + sweep.skin;
  extent[1] = sweep.halfHeight + sweep.skin;
  if (level && bound(sweep)) search(sweep, level, 0, undefined);
}

export function sweepThing(sweep: Sweep, thing: Body): void {
  const { geometry, position, rotation, scale } = thing;
  if (!geometry) return;
  const tree = treeOf(geometry);
  const radius = sweep.radius * PRISM_CORNER + sweep.skin;
  const reach = radius + reachOf(thing, tree);
  for (let axis = 0; axis < 3; axis += 2)
    if (Math.abs(sweep.from[axis] - position[axis]) > reach + Math.abs(sweep.move[axis])) return;
  copy(from, sweep.from);
  toLocal(from, thing);
  copy(move, sweep.move);
  rotate(move, rotation, -1);
  // The cylinder's axis, in the thing's space.
  rotate(copy(point, UP), rotation, -1);
  for (let axis = 0; axis < 3; axis++) {
    const upright = Math.abs(point[axis]);
    const level = Math.sqrt(Math.max(0, 1 - upright * upright));
    move[axis] /= scale[axis];
    extent[axis] = (radius * level + sweep.halfHeight * upright + sweep.skin) / Math.abs(scale[axis]);
  }
  if (bound(sweep)) search(sweep, tree, 0, thing);
}
