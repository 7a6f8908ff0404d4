/** Affine transforms: as 16 numbers in glTF's column-major order, as a placement, and as a yaw and pitch. */
import type { Vec3 } from '../../cull/index.ts';
import { across, along, cross, dot, lengthOf, plus, scaled, type Triple, unit } from './vector.ts';

export type Quaternion = [x: number, y: number, z: number, w: number];

export interface Placement {
  position: Vec3;
  rotation: Quaternion;
  /** May be negative, for a mirrored instance. */
  scale: Vec3;
}

export type Matrix = number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Column 0, 1 or 2 is where that axis goes, and column 3 is the origin. */
export const column = (m: Matrix, index: number): Vec3 => [m[index * 4], m[index * 4 + 1], m[index * 4 + 2]];

export const fromColumns = (x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Matrix => [
  ...x,
  0,
  ...y,
  0,
  ...z,
  0,
  ...origin,
  1,
];

export const scaling = (factor: number) =>
  fromColumns([factor, 0, 0], [0, factor, 0], [0, 0, factor], [0, 0, 0]);

export const transformVector = (m: Matrix, [x, y, z]: Vec3): Vec3 => [
  m[0] * x + m[4] * y + m[8] * z,
  m[1] * x + m[5] * y + m[9] * z,
  m[2] * x + m[6] * y + m[10] * z,
];

export const transformPoint = (m: Matrix, point: Vec3) => plus(transformVector(m, point), column(m, 3));

/** `b`, then `a`. */
export function multiply(a: Matrix, b: Matrix): Matrix {
  const [x, y, z] = [0, 1, 2].map((axis) => transformVector(a, column(b, axis)));
  return fromColumns(x, y, z, transformPoint(a, column(b, 3)));
}

export const determinant = (m: Matrix) => dot(column(m, 0), cross(column(m, 1), column(m, 2)));

/** Turns normals as `m` turns points, up to a factor that has the determinant's sign. It exists even when `m` flattens. */
export function cofactors(m: Matrix): Matrix {
  const [x, y, z] = [0, 1, 2].map((axis) => column(m, axis));
  return fromColumns(cross(y, z), cross(z, x), cross(x, y), [0, 0, 0]);
}

export function invert(m: Matrix): Matrix | undefined {
  const factor = 1 / determinant(m);
  if (!Number.isFinite(factor)) return undefined;
  const c = cofactors(m);
  const [x, y, z] = [0, 1, 2].map((row) => scaled([c[row], c[row + 4], c[row + 8]], factor));
  const origin = transformVector(fromColumns(x, y, z, [0, 0, 0]), column(m, 3));
  return fromColumns(x, y, z, scaled(origin, -1));
}

/** The rotation need not be of unit length. */
export function compose({ position, rotation: [x, y, z, w], scale }: Placement): Matrix {
  const two = 2 / (x * x + y * y + z * z + w * w || 1);
  return fromColumns(
    scaled([1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)], scale[0]),
    scaled([two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)], scale[1]),
    scaled([two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)], scale[2]),
    position,
  );
}

/** Right-handed unit axes that follow `m`'s. Z, the way an object faces, is kept, so a mirror shows in X. */
export function axesOf(m: Matrix): [Vec3, Vec3, Vec3] {
  const [x, y, z] = [0, 1, 2].map((axis) => unit(column(m, axis)));
  const firstOf = (...choices: Vec3[]) =>
    unit(choices.find((choice) => lengthOf(choice) > 1e-6) ?? [0, 0, 1]);
  const back = firstOf(z, cross(x, y));
  const right = firstOf(cross(y, back), cross(cross(back, x), back), across(back));
  return [right, cross(back, right), back];
}

function rotationOf([x, y, z]: Vec3[]): Quaternion {
  // Each row is the quaternion times one of its own parts. The longest is the most exact.
  const rows: Quaternion[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const best = rows.reduce((best, row, index) => (row[index] > rows[best][best] ? index : best), 3);
  const size = Math.hypot(...rows[best]);
  return rows[best].map((part) => part / size + 0) as Quaternion;
}

/** Any shear in `m` is lost. */
export function decompose(m: Matrix): Placement {
  const axes = axesOf(m);
  const scale = axes.map((axis, index) => dot(axis, column(m, index))) as Vec3;
  return { position: column(m, 3), rotation: rotationOf(axes), scale };
}

function rotate(rotation: Triple, a: Triple): Vec3 {
  const twice = scaled(cross(rotation, a), 2);
  return along(along(a, twice, rotation[3]), cross(rotation, twice), 1);
}

export const placePoint = ({ position, rotation, scale }: Placement, a: Triple): Vec3 =>
  along(position, rotate(rotation, [a[0] * scale[0], a[1] * scale[1], a[2] * scale[2]]), 1);

export const placeNormal = ({ rotation, scale }: Placement, a: Triple): Vec3 =>
  unit(rotate(rotation, [a[0] / (scale[0] || 1), a[1] / (scale[1] || 1), a[2] / (scale[2] || 1)]));

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** The axes of an eye at a yaw and pitch in degrees: right, up and back. */
export function facing(yaw: number, pitch = 0): [Vec3, Vec3, Vec3] {
  // Rounded, so that quarter turns are exact.
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [yaw, 90 - yaw, pitch, 90 - pitch].map(
    (degrees) => Math.round(Math.sin((degrees % 360) * RADIANS_PER_DEGREE) * 1e14) / 1e14,
  );
  const right: Vec3 = [cosYaw, 0, -sinYaw];
  const up: Vec3 = [sinYaw * sinPitch, cosPitch, cosYaw * sinPitch];
  return [right, up, cross(right, up)];
}

/** In degrees: the yaw of an eye whose back is toward `back`. */
export const yawOf = (back: Vec3) =>
  Math.round((Math.atan2(back[0], back[2]) / RADIANS_PER_DEGREE) * 1e4) / 1e4 + 0;
