/** Rotations, as unit quaternions. Each function writes into its first argument, and returns it. */
import type { Vec3 } from '../../cull/index.ts';
import { RADIANS } from './in-place.ts';
import type { Quaternion } from './transform.ts';

/** The rotation `second` after the rotation `first`. `out` may be either. */
export function multiplyRotations(
  out: Quaternion,
  second: Readonly<Quaternion>,
  first: Readonly<Quaternion>,
): Quaternion {
  const x = second[3] * first[0] + second[0] * first[3] + second[1] * first[2] - second[2] * first[1];
  const y = second[3] * first[1] + second[1] * first[3] + second[2] * first[0] - second[0] * first[2];
  const z = second[3] * first[2] + second[2] * first[3] + second[0] * first[1] - second[1] * first[0];
  out[3] = second[3] * first[3] - second[0] * first[0] - second[1] * first[1] - second[2] * first[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** A rotation from degrees, as in a pose: yaw turns left, pitch looks up, and roll tips the top to the left. */
export function turnByAngles(out: Quaternion, yaw: number, pitch = 0, roll = 0): Quaternion {
  const sinYaw = Math.sin((yaw * RADIANS) / 2);
  const cosYaw = Math.cos((yaw * RADIANS) / 2);
  const sinPitch = Math.sin((pitch * RADIANS) / 2);
  const cosPitch = Math.cos((pitch * RADIANS) / 2);
  const sinRoll = Math.sin((roll * RADIANS) / 2);
  const cosRoll = Math.cos((roll * RADIANS) / 2);
  out[0] = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
  out[1] = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
  out[2] = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
  out[3] = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
  return out;
}

/** The rotation that is `share` of the way from one to another, by the shorter way round and at an even pace. */
export function slerp(
  out: Quaternion,
  from: Readonly<Quaternion>,
  to: Readonly<Quaternion>,
  share: number,
): Quaternion {
  const cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
  // Never quite zero, so that two equal rotations divide safely.
  const angle = Math.max(1e-6, Math.acos(Math.min(1, Math.abs(cosine))));
  const ofFrom = Math.sin((1 - share) * angle) / Math.sin(angle);
  const ofTo = (Math.sin(share * angle) / Math.sin(angle)) * (cosine < 0 ? -1 : 1);
  for (let part = 0; part < 4; part++) out[part] = from[part] * ofFrom + to[part] * ofTo;
  return out;
}

/** Sets the yaw and the pitch of a pose, such as a camera's, so that it looks at a point. */
export function lookAt<Pose extends number[]>(pose: Pose, target: Readonly<Vec3>): Pose {
  const x = target[0] - pose[0];
  const z = target[2] - pose[2];
  pose[3] = Math.atan2(-x, -z) / RADIANS;
  pose[4] = Math.atan2(target[1] - pose[1], Math.sqrt(x * x + z * z)) / RADIANS;
  return pose;
}
