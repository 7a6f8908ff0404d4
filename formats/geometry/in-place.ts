/** Vector arithmetic that writes into its first argument, so that a frame allocates nothing. */
import type { Vec3 } from '../../cull/index.ts';

type Quaternion = [x: number, y: number, z: number, w: number];

interface Placed {
  position: Vec3;
  rotation: Quaternion;
  scale: Vec3;
}

export const RADIANS = Math.PI / 180;

/** The −0 makes it an array of doubles from the start, which keeps the code that reads it monomorphic. */
export const vector = (): Vec3 => [-0, -0, -0];

/** The dot product. */
export const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Between two points. Either may be a pose. */
export const distance = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** As seen from above. */
export const distanceAcross = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);

export function copy<Out extends number[]>(out: Out, from: ArrayLike<number>): Out {
  for (let axis = 0; axis < out.length; axis++) out[axis] = from[axis];
  return out;
}

/** Writes `a + b × factor` to `out`, which may be either of them, and returns it. */
export function addScaled(out: Vec3, a: ArrayLike<number>, b: ArrayLike<number>, factor = 1): Vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = a[axis] + b[axis] * factor;
  return out;
}

/** Writes `a − b` to `out`, which may be either of them, and returns it. */
export function subtract(out: Vec3, a: ArrayLike<number>, b: ArrayLike<number>): Vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = a[axis] - b[axis];
  return out;
}

/** Writes the cross product to `out`, which may be either of them, and returns it. */
export function cross(out: Vec3, a: ArrayLike<number>, b: ArrayLike<number>): Vec3 {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
  out[0] = x;
  out[1] = y;
  return out;
}

/** Makes a vector one long. Returns false, and leaves it alone, if it is too short to have a direction. */
export function normalize(out: Vec3): boolean {
  const length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
  if (!(length > 1e-9)) return false;
  for (let axis = 0; axis < 3; axis++) out[axis] /= length;
  return true;
}

/** Turns a vector in place by a quaternion, or back by it when `way` is −1. */
export function rotate(out: Vec3, by: Quaternion, way = 1): Vec3 {
  const x = 2 * (by[1] * out[2] - by[2] * out[1]);
  const y = 2 * (by[2] * out[0] - by[0] * out[2]);
  const z = 2 * (by[0] * out[1] - by[1] * out[0]);
  const w = by[3] * way;
  out[0] += w * x + by[1] * z - by[2] * y;
  out[1] += w * y + by[2] * x - by[0] * z;
  out[2] += w * z + by[0] * y - by[1] * x;
  return out;
}

/** Moves a point in place from a thing's own space to the world's, and returns it. */
export function toWorld(point: Vec3, { position, rotation, scale }: Placed): Vec3 {
  for (let axis = 0; axis < 3; axis++) point[axis] *= scale[axis];
  rotate(point, rotation);
  for (let axis = 0; axis < 3; axis++) point[axis] += position[axis];
  return point;
}

/** Moves a point in place from the world's space to a thing's own, and returns it. */
export function toLocal(point: Vec3, { position, rotation, scale }: Placed): Vec3 {
  rotate(subtract(point, point, position), rotation, -1);
  for (let axis = 0; axis < 3; axis++) point[axis] /= scale[axis];
  return point;
}

/** The unit vector along which something with a yaw and a pitch looks. */
export function lookAlong(out: Vec3, look: { yaw: number; pitch: number }): Vec3 {
  const level = Math.cos(look.pitch * RADIANS);
  out[0] = -Math.sin(look.yaw * RADIANS) * level;
  out[1] = Math.sin(look.pitch * RADIANS);
  out[2] = -Math.cos(look.yaw * RADIANS) * level;
  return out;
}

/** The rotation, with no roll, that turns −Z to a direction of any length. */
export function turnToFace<Out extends Quaternion | number[] | Float32Array>(out: Out, direction: Vec3): Out {
  const level = Math.sqrt(direction[0] * direction[0] + direction[2] * direction[2]);
  const halfYaw = Math.atan2(-direction[0], -direction[2]) / 2;
  const halfPitch = Math.atan2(direction[1], level) / 2;
  out[0] = Math.cos(halfYaw) * Math.sin(halfPitch);
  out[1] = Math.sin(halfYaw) * Math.cos(halfPitch);
  out[2] = -Math.sin(halfYaw) * Math.sin(halfPitch);
  out[3] = Math.cos(halfYaw) * Math.cos(halfPitch);
  return out;
}
