/** Trial views of a level: where one can stand, and what the culler needs for a pose. */
import type { View } from '../../../cull/index.ts';
import { cross, dot } from '../../geometry/vector.ts';
import type { Pose } from '../../pack/index.ts';

/** The engine's default screen and field of view. */
export const SCREEN = { width: 320, height: 240, fov: 60 };

/** The directions right, up and forward of a pose. */
export function basisOf([, , , yaw, pitch]: Pose): number[][] {
  const [turn, tilt] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
  const forward = [-Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), -Math.cos(turn) * Math.cos(tilt)];
  const right = [Math.cos(turn), 0, -Math.sin(turn)];
  return [right, cross(right, forward), forward];
}

/** Its matrix has no row for depth, which culling never reads. */
export function viewOf(pose: Pose): View {
  const { width, height, fov } = SCREEN;
  const focal = 1 / Math.tan((fov * Math.PI) / 360);
  const [right, up, forward] = basisOf(pose);
  const matrix = new Float64Array(16);
  const rows = [
    right.map((value) => (value * focal * height) / width),
    up.map((value) => value * focal),
    [0, 0, 0],
    forward,
  ];
  rows.forEach((row, index) => {
    for (let axis = 0; axis < 3; axis++) matrix[axis * 4 + index] = row[axis];
    matrix[12 + index] = -dot(row, pose);
  });
  return { eye: pose.slice(0, 3), matrix, width, height, margin: 2, slack: 0.004 };
}
