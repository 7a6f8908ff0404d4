/** Where a way through a portal crosses it. Paths and sounds both ask. */
import type { Vec3 } from '../../cull/index.ts';

/** The point of the bounds of a portal's corners that is nearest another. */
export const nearestInDoorway = (corners: readonly Vec3[], point: number[]): Vec3 =>
  point.map((part, axis) => {
    const span = corners.map((corner) => corner[axis]);
    return Math.max(Math.min(...span), Math.min(part, Math.max(...span)));
  }) as Vec3;
