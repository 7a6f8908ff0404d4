/** What the command line takes for a pose. */
import type { Pose } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';

export const POSE_FORM = `five numbers, x,y,z,yaw,pitch, within ${LIMITS.metres} m of the origin`;

export function isPose(value: unknown): value is Pose {
  const fits = (number: number, at: number) =>
    Number.isFinite(number) && (at > 2 || Math.abs(number) <= LIMITS.metres);
  return Array.isArray(value) && value.length === 5 && value.every(fits);
}
