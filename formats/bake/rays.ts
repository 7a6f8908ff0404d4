/**
 * Rays against triangles, which are hit from both sides. A query allocates nothing: it returns a
 * triangle's index, and leaves the rest of the answer on the tracer.
 */
import { buildHierarchy, MAX_DEPTH } from '../geometry/hierarchy.ts';

type Triple = ArrayLike<number>;

/** Each triangle is grown by this share of itself, so that no ray slips between two that share an edge. */
const OVERLAP = 1e-6;
/** Stands for 1/0, which would make NaN where a ray starts on a box's face. */
const HUGE = 1e30;

export class Tracer {
  /** How far along the ray the last hit lay, in lengths of its direction. */
  distance = 0;
  /** Whether the last hit was on the back of its triangle. */
  back = false;

  private readonly bounds: Float32Array;
  private readonly links: Uint32Array;
  private readonly order: Uint32Array;
  private readonly positions: Float32Array;
  private readonly stack = new Uint32Array(MAX_DEPTH + 1);

  constructor(positions: Triple) {
    this.positions = positions instanceof Float32Array ? positions : Float32Array.from(positions);
    const { bounds, links, order } = buildHierarchy(this.positions);
    this.bounds = bounds;
    this.links = links;
    this.order = order;
  }

  /** The first triangle within `far` lengths of `direction`, or −1. */
  nearest(origin: Triple, direction: Triple, far: number): number {
    return this.trace(origin, direction, far, false);
  }

  /** Some triangle within `far` lengths of `direction`, or −1. Quicker than `nearest`. */
  any(origin: Triple, direction: Triple, far: number): number {
    return this.trace(origin, direction, far, true);
  }

  /** Tests one triangle, by Möller and Trumbore's method. */
  hits(triangle: number, origin: Triple, direction: Triple, far: number): boolean {
    const p = this.positions;
    const at = triangle * 9;
    const ax = p[at + 3] - p[at];
    const ay = p[at + 4] - p[at + 1];
    const az = p[at + 5] - p[at + 2];
    const bx = p[at + 6] - p[at];
    const by = p[at + 7] - p[at + 1];
    const bz = p[at + 8] - p[at + 2];
    const px = direction[1] * bz - direction[2] * by;
    const py = direction[2] * bx - direction[0] * bz;
    const pz = direction[0] * by - direction[1] * bx;
    const inverse = 1 / (ax * px + ay * py + az * pz);
    const sx = origin[0] - p[at];
    const sy = origin[1] - p[at + 1];
    const sz = origin[2] - p[at + 2];
    const u = (sx * px + sy * py + sz * pz) * inverse;
    // Written so that NaN, from a parallel ray or a triangle with no area, is a miss.
    if (!(u >= -OVERLAP && u <= 1 + OVERLAP)) return false;
    const qx = sy * az - sz * ay;
    const qy = sz * ax - sx * az;
    const qz = sx * ay - sy * ax;
    const v = (direction[0] * qx + direction[1] * qy + direction[2] * qz) * inverse;
    if (!(v >= -OVERLAP && u + v <= 1 + OVERLAP)) return false;
    const distance = (bx * qx + by * qy + bz * qz) * inverse;
    if (!(distance >= 0 && distance <= far)) return false;
    this.distance = distance;
    this.back = inverse < 0;
    return true;
  }

  private trace(origin: Triple, direction: Triple, limit: number, stopAtFirst: boolean): number {
    const { bounds, links, order, stack } = this;
    if (order.length === 0) return -1;
    const x = origin[0];
    const y = origin[1];
    const z = origin[2];
    const perX = direction[0] ? 1 / direction[0] : HUGE;
    const perY = direction[1] ? 1 / direction[1] : HUGE;
    const perZ = direction[2] ? 1 / direction[2] : HUGE;
    // Offsets, within a box, of the face that the ray enters by on each axis, and the one that it leaves by.
    const inX = perX < 0 ? 3 : 0;
    const inY = perY < 0 ? 4 : 1;
    const inZ = perZ < 0 ? 5 : 2;
    const outX = 3 - inX;
    const outY = 5 - inY;
    const outZ = 7 - inZ;
    let far = limit;
    let found = -1;
    let top = 1;
    stack[0] = 0;
    while (top > 0) {
      const node = stack[--top];
      const first = links[node * 2];
      const count = links[node * 2 + 1];
      for (let place = first; place < first + count; place++) {
        if (!this.hits(order[place], origin, direction, far)) continue;
        found = order[place];
        if (stopAtFirst) return found;
        far = this.distance;
      }
      if (count > 0) continue;
      let earlier = -1;
      for (let child = first; child < first + 2; child++) {
        const at = child * 6;
        let enter = (bounds[at + inX] - x) * perX;
        let leave = (bounds[at + outX] - x) * perX;
        const enterY = (bounds[at + inY] - y) * perY;
        const leaveY = (bounds[at + outY] - y) * perY;
        const enterZ = (bounds[at + inZ] - z) * perZ;
        const leaveZ = (bounds[at + outZ] - z) * perZ;
        if (enterY > enter) enter = enterY;
        if (enterZ > enter) enter = enterZ;
        if (enter < 0) enter = 0;
        if (leaveY < leave) leave = leaveY;
        if (leaveZ < leave) leave = leaveZ;
        if (enter > leave || enter > far) continue;
        // The nearer child goes on top.
        if (earlier >= 0 && earlier <= enter) {
          stack[top - 1] = child;
          stack[top++] = first;
        } else stack[top++] = child;
        earlier = enter;
      }
    }
    return found;
  }
}

/** `positions` holds nine numbers a triangle. */
export const createTracer = (positions: Triple): Tracer => new Tracer(positions);
