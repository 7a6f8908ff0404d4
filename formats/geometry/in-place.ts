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

export const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** As seen from above. */
export const distanceAcross = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);

export function copy(out: number[], from: ArrayLike<number>): void {
  for (let axis = 0; axis < out.length; axis++) out[axis] = from[axis];
}

export function subtract(out: Vec3, a: ArrayLike<number>, b: ArrayLike<number>): Vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = a[axis] - b[axis];
  return out;
}

export function cross(out: Vec3, a: Vec3, b: Vec3): void {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/** Returns false, and leaves it alone, if it is too short to have a direction. */
export function normalize(out: Vec3): boolean {
  const length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
  if (!(length > 1e-9)) return false;
  for (let axis = 0; axis < 3; axis++) out[axis] /= length;
  return true;
}

/** Turns by a quaternion, or back by it when `way` is −1. */
export function rotate(out: Vec3, by: Quaternion, way = 1): void {
  const x = 2 * (by[1] * out[2] - by[2] * out[1]);
  const y = 2 * (by[2] * out[0] - by[0] * out[2]);
  const z = 2 * (by[0] * out[1] - by[1] * out[0]);
  const w = by[3] * way;
  out[0] += w * x + by[1] * z - by[2] * y;
  out[1] += w * y + by[2] * x - by[0] * z;
  out[2] += w * z + by[0] * y - by[1] * x;
}

export function toWorld(point: Vec3, { position, rotation, scale }: Placed): Vec3 {
  for (let axis = 0; axis < 3; axis++) point[axis] *= scale[axis];
  rotate(point, rotation);
  for (let axis = 0; axis < 3; axis++) point[axis] += position[axis];
  return point;
}

export function toLocal(point: Vec3, { position, rotation, scale }: Placed): void {
  rotate(subtract(point, point, position), rotation, -1);
  for (let axis = 0; axis < 3; axis++) point[axis] /= scale[axis];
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
export function turnToFace(out: number[] | Float32Array, direction: Vec3): void {
  const level = Math.sqrt(direction[0] * direction[0] + direction[2] * direction[2]);
  const halfYaw = Math.atan2(-direction[0], -direction[2]) / 2;
  const halfPitch = Math.atan2(direction[1], level) / 2;
  out[0] = Math.cos(halfYaw) * Math.sin(halfPitch);
  out[1] = Math.sin(halfYaw) * Math.cos(halfPitch);
  out[2] = -Math.sin(halfYaw) * Math.sin(halfPitch);
  out[3] = Math.cos(halfYaw) * Math.cos(halfPitch);
}
