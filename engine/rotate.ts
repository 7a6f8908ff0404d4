import type { Vec3 } from '../cull/index.ts';
import type { Quaternion } from '../formats/pack/types.ts';

/** Turns a vector by a unit quaternion, in place. */
export function rotate(v: Vec3, q: Quaternion): void {
  const x = q[1] * v[2] - q[2] * v[1] + q[3] * v[0];
  const y = q[2] * v[0] - q[0] * v[2] + q[3] * v[1];
  const z = q[0] * v[1] - q[1] * v[0] + q[3] * v[2];
  v[0] += 2 * (q[1] * z - q[2] * y);
  v[1] += 2 * (q[2] * x - q[0] * z);
  v[2] += 2 * (q[0] * y - q[1] * x);
}
