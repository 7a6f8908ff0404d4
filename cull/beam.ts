/**
 * Beams: conservative bounds on the lines that leave through one portal, the *source*.
 *
 * In the source's frame a line starts at (u, v) and moves by two slopes for each metre of depth. The two
 * axes are bounded separately: the source is cut into strips along each, and a beam keeps the least and the
 * greatest slope for each strip. Beams then meet and merge by min and max alone, as screen rectangles do.
 */
import type { RoomGraph } from './graph.ts';

const STRIPS = 6;

/** For each axis and strip, the least slope and the negated greatest, so that one comparison serves both. */
export const BEAM_FLOATS = 2 * STRIPS * 2;

/** Portals are widened by this many metres, for vertex snapping. */
const PADDING = 0.01;

/** Lines cross a portal only beyond this depth, in metres; one in the source's own plane is not crossed. */
export const LEAST_DEPTH = 1e-4;

export interface BeamFrame {
  /** The u, v and depth axes: x, y, z and an offset each. */
  axes: Float64Array;
  /** For u and then v, where each strip starts, and where the last ends. */
  cuts: Float64Array;
}

/** The frame of a portal, with depth running along its normal (`sign` 1) or against it (−1). */
export function createBeamFrame(graph: RoomGraph, portal: number, sign: number): BeamFrame {
  const { corners } = graph.portals[portal];
  const [nx, ny, nz, offset] = graph.portalPlanes.subarray(portal * 4, portal * 4 + 4).map((n) => n * sign);
  // Walls stand upright, so a level u axis bounds a floor plan exactly. A hatch uses one of its own edges.
  const along = Math.abs(ny) < 0.99 ? [nz, 0, -nx] : corners[1].map((value, a) => value - corners[0][a]);
  const length = Math.hypot(...along);
  const [ux, uy, uz] = length ? along.map((value) => value / length) : [1, 0, 0];
  const v = [ny * uz - nz * uy, nz * ux - nx * uz, nx * uy - ny * ux];
  const axes = Float64Array.of(ux, uy, uz, 0, ...v, 0, nx, ny, nz, offset);

  const cuts = new Float64Array(2 * (STRIPS + 1));
  for (let axis = 0; axis < 2; axis++) {
    const places = corners.map(
      ([x, y, z]) => axes[axis * 4] * x + axes[axis * 4 + 1] * y + axes[axis * 4 + 2] * z,
    );
    const low = Math.min(...places) - PADDING;
    const width = Math.max(...places) + PADDING - low;
    for (let i = 0; i <= STRIPS; i++) cuts[axis * (STRIPS + 1) + i] = low + (width * i) / STRIPS;
  }
  return { axes, cuts };
}

const from = new Float64Array(3);
const to = new Float64Array(3);
const crossing = new Float64Array(3);

/** Writes at `beams[at]` the beam of all lines from the source through a portal. */
export function aimBeam(
  graph: RoomGraph,
  source: BeamFrame,
  portal: number,
  beams: Float32Array,
  at: number,
): void {
  const { corners, cornerOffsets } = graph;
  beams.fill(Infinity, at, at + BEAM_FLOATS);
  toFrame(source, corners, cornerOffsets[portal + 1] - 3, from);
  for (let c = cornerOffsets[portal]; c < cornerOffsets[portal + 1]; c += 3) {
    toFrame(source, corners, c, to);
    if (from[2] < LEAST_DEPTH !== to[2] < LEAST_DEPTH) {
      const t = (LEAST_DEPTH - from[2]) / (to[2] - from[2]);
      for (let k = 0; k < 3; k++) crossing[k] = from[k] + t * (to[k] - from[k]);
      widenTo(source, crossing, beams, at);
    }
    if (to[2] >= LEAST_DEPTH) widenTo(source, to, beams, at);
    for (let k = 0; k < 3; k++) from[k] = to[k];
  }
}

function toFrame({ axes }: BeamFrame, corners: Float64Array, c: number, out: Float64Array): void {
  for (let k = 0; k < 3; k++) {
    const a = k * 4;
    out[k] = axes[a] * corners[c] + axes[a + 1] * corners[c + 1] + axes[a + 2] * corners[c + 2] + axes[a + 3];
  }
}

function widenTo({ cuts }: BeamFrame, point: Float64Array, beams: Float32Array, at: number): void {
  const perDepth = 1 / point[2];
  for (let axis = 0; axis < 2; axis++) {
    for (let strip = 0; strip < STRIPS; strip++) {
      const cut = axis * (STRIPS + 1) + strip;
      const slot = at + (axis * STRIPS + strip) * 2;
      const least = (point[axis] - PADDING - cuts[cut + 1]) * perDepth;
      const negatedGreatest = (cuts[cut] - point[axis] - PADDING) * perDepth;
      if (least < beams[slot]) beams[slot] = least;
      if (negatedGreatest < beams[slot + 1]) beams[slot + 1] = negatedGreatest;
    }
  }
}

/** Writes to `out` the lines that two beams share. Returns false when there are none. */
export function meetBeams(
  a: Float32Array,
  aAt: number,
  b: Float32Array,
  bAt: number,
  out: Float32Array,
): boolean {
  for (let axis = 0; axis < 2; axis++) {
    let open = false;
    for (let slot = axis * STRIPS * 2; slot < (axis + 1) * STRIPS * 2; slot += 2) {
      const least = Math.max(a[aAt + slot], b[bAt + slot]);
      const negatedGreatest = Math.max(a[aAt + slot + 1], b[bAt + slot + 1]);
      const empty = least > -negatedGreatest;
      out[slot] = empty ? Infinity : least;
      out[slot + 1] = empty ? Infinity : negatedGreatest;
      open ||= !empty;
    }
    if (!open) return false;
  }
  return true;
}

/** Widens the beam at `beams[at]` to hold another. Returns whether it grew. */
export function mergeBeam(beams: Float32Array, at: number, other: Float32Array, otherAt: number): boolean {
  let grew = false;
  for (let slot = 0; slot < BEAM_FLOATS; slot++) {
    if (other[otherAt + slot] < beams[at + slot]) {
      beams[at + slot] = other[otherAt + slot];
      grew = true;
    }
  }
  return grew;
}
