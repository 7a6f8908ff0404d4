/**
 * Rays against triangles, which are hit from both sides. A query allocates nothing: it returns a
 * triangle's index, and leaves the rest of the answer on the tracer.
 */
import { buildGrid, cellAlong, type Grid } from '../geometry/grid.ts';
import type { Triple } from '../geometry/vector.ts';

/** Each triangle is grown by this share of itself, so that no ray slips between two that share an edge. */
const OVERLAP = 1e-6;
/** Stands for 1/0, which would make NaN where a ray starts on a cell's face. */
const HUGE = 1e30;

export class Tracer {
  /** How far along the ray the last hit lay, in lengths of its direction. After a miss it is the ray's length. */
  distance = Infinity;
  /** Whether the last hit was on the back of its triangle. */
  back = false;
  /** Where the last hit lay, as shares of the edges from its triangle's first corner to the second and the third. */
  u = Number.NaN;
  v = Number.NaN;

  private readonly positions: Float32Array;
  /** Each is as long as twice its triangle's area. */
  private readonly normals: Float64Array;
  private grid: Grid | undefined;
  /** The origin, the direction, and one over the direction. Then where it enters and leaves the grid to be walked. */
  private readonly ray = new Float64Array(11);
  /** For each triangle, the last ray that was tested against it: a triangle may be in many cells. */
  private readonly tested: Int32Array;
  private rayCount = 0;

  constructor(positions: Triple) {
    this.positions = positions instanceof Float32Array ? positions : Float32Array.from(positions);
    const p = this.positions;
    this.normals = new Float64Array(p.length / 3);
    for (let at = 0; at < p.length; at += 9) {
      for (let axis = 0; axis < 3; axis++) {
        const u = at + ((axis + 1) % 3);
        const v = at + ((axis + 2) % 3);
        this.normals[at / 3 + axis] =
          (p[u + 3] - p[u]) * (p[v + 6] - p[v]) - (p[v + 3] - p[v]) * (p[u + 6] - p[u]);
      }
    }
    this.tested = new Int32Array(positions.length / 9);
  }

  /** The first triangle within `far` lengths of `direction`, or −1. */
  nearest(origin: Triple, direction: Triple, far: number): number {
    this.aim(origin, direction, far);
    return this.trace(false);
  }

  /** Some triangle within `far` lengths of `direction`, or −1. Quicker than `nearest`. */
  any(origin: Triple, direction: Triple, far: number): number {
    this.aim(origin, direction, far);
    return this.trace(true);
  }

  /** Tests one triangle. */
  hits(triangle: number, origin: Triple, direction: Triple, far: number): boolean {
    this.aim(origin, direction, far);
    return this.meets(triangle);
  }

  private aim(origin: Triple, direction: Triple, far: number): void {
    const { ray } = this;
    ray[0] = origin[0];
    ray[1] = origin[1];
    ray[2] = origin[2];
    ray[3] = direction[0];
    ray[4] = direction[1];
    ray[5] = direction[2];
    this.distance = far;
  }

  private trace(stopAtFirst: boolean): number {
    const { ray } = this;
    if (this.positions.length === 0) return -1;
    this.grid ??= buildGrid(this.positions);
    for (let axis = 3; axis < 6; axis++) ray[axis + 3] = ray[axis] ? 1 / ray[axis] : HUGE;
    ray[9] = 0;
    ray[10] = this.distance;
    this.rayCount = (this.rayCount + 1) | 0;
    return this.walk(this.grid, stopAtFirst);
  }

  /** Möller and Trumbore's test, with the plane tried first, since most triangles fail there. A hit shortens the ray. */
  private meets(triangle: number): boolean {
    const { positions: p, normals, ray } = this;
    const at = triangle * 9;
    const nx = normals[triangle * 3];
    const ny = normals[triangle * 3 + 1];
    const nz = normals[triangle * 3 + 2];
    const sx = ray[0] - p[at];
    const sy = ray[1] - p[at + 1];
    const sz = ray[2] - p[at + 2];
    const inverse = -1 / (nx * ray[3] + ny * ray[4] + nz * ray[5]);
    const distance = (nx * sx + ny * sy + nz * sz) * inverse;
    // Written so that NaN, from a parallel ray or a triangle with no area, is a miss.
    if (!(distance >= 0 && distance <= this.distance)) return false;
    const qx = sy * ray[5] - sz * ray[4];
    const qy = sz * ray[3] - sx * ray[5];
    const qz = sx * ray[4] - sy * ray[3];
    const u =
      ((p[at + 6] - p[at]) * qx + (p[at + 7] - p[at + 1]) * qy + (p[at + 8] - p[at + 2]) * qz) * inverse;
    const v =
      ((p[at] - p[at + 3]) * qx + (p[at + 1] - p[at + 4]) * qy + (p[at + 2] - p[at + 5]) * qz) * inverse;
    if (!(u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP)) return false;
    this.distance = distance;
    this.back = inverse < 0;
    this.u = u;
    this.v = v;
    return true;
  }

  /** Steps from cell to cell along the ray, by Amanatides and Woo's method. */
  private walk({ frame, across, up, deep, starts, items, inner }: Grid, stopAtFirst: boolean): number {
    const { ray, tested, rayCount } = this;
    let enter = ray[9];
    let leave = ray[10];
    for (let axis = 0; axis < 3; axis++) {
      const low = (frame[axis] - ray[axis]) * ray[axis + 6];
      const high = low + frame[axis + 3] * (axis === 0 ? across : axis === 1 ? up : deep) * ray[axis + 6];
      const near = Math.min(low, high);
      const far = Math.max(low, high);
      if (near > enter) enter = near;
      if (far < leave) leave = far;
    }
    if (!(enter <= leave)) return -1;

    const x = cellAlong(ray[0] + ray[3] * enter - frame[0], frame[3], across);
    const y = cellAlong(ray[1] + ray[4] * enter - frame[1], frame[4], up);
    const z = cellAlong(ray[2] + ray[5] * enter - frame[2], frame[5], deep);
    const signX = ray[6] > 0 ? 1 : -1;
    const signY = ray[7] > 0 ? 1 : -1;
    const signZ = ray[8] > 0 ? 1 : -1;
    // How far along the ray it next crosses into another cell on each axis, and how many cells are left there.
    let nextX = (frame[0] + (signX > 0 ? x + 1 : x) * frame[3] - ray[0]) * ray[6];
    let nextY = (frame[1] + (signY > 0 ? y + 1 : y) * frame[4] - ray[1]) * ray[7];
    let nextZ = (frame[2] + (signZ > 0 ? z + 1 : z) * frame[5] - ray[2]) * ray[8];
    let leftX = signX > 0 ? across - x : x + 1;
    let leftY = signY > 0 ? up - y : y + 1;
    let leftZ = signZ > 0 ? deep - z : z + 1;
    const strideX = frame[3] * ray[6] * signX;
    const strideY = frame[4] * ray[7] * signY;
    const strideZ = frame[5] * ray[8] * signZ;
    let cell = x + across * (y + up * z);
    let found = -1;
    for (;;) {
      const first = starts[cell];
      const end = starts[cell + 1];
      let exit: number;
      let left: number;
      if (nextX < nextY && nextX < nextZ) {
        exit = nextX;
        nextX += strideX;
        cell += signX;
        left = --leftX;
      } else if (nextY < nextZ) {
        exit = nextY;
        nextY += strideY;
        cell += signY * across;
        left = --leftY;
      } else {
        exit = nextZ;
        nextZ += strideZ;
        cell += signZ * across * up;
        left = --leftZ;
      }
      for (let place = first; place < end; place++) {
        const item = items[place];
        if (item < 0) {
          ray[9] = enter;
          ray[10] = Math.min(exit, this.distance);
          const hit = this.walk(inner[~item], stopAtFirst);
          if (hit >= 0) found = hit;
          break;
        }
        if (tested[item] === rayCount) continue;
        tested[item] = rayCount;
        if (this.meets(item)) found = item;
      }
      if (left === 0 || exit >= leave || exit >= this.distance || (stopAtFirst && found >= 0)) return found;
      enter = exit;
    }
  }
}

/** `positions` holds nine numbers a triangle. */
export const createTracer = (positions: Triple): Tracer => new Tracer(positions);
