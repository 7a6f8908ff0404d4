/**
 * Where a mirror or a warp leads. A link is a rigid motion, or a reflection, from the space behind an opening to
 * the place that is seen there. It is 16 numbers, column-major.
 */
import type { Vec3 } from './types.ts';

/** Metres by which the corners of two warps may miss each other. */
const SAME_SIZE = 0.02;

export const createLink = (): Float64Array => new Float64Array(16).map((_, at) => Number(at % 5 === 0));

/** `plane` is a unit normal and an offset. */
export function reflectIn(plane: ArrayLike<number>, out: Float64Array): void {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++)
      out[column * 4 + row] = Number(row === column) - 2 * plane[row] * plane[column];
  }
}

function aboutMiddle(corners: readonly Vec3[]): { middle: number[]; arms: number[][] } {
  const middle = [0, 1, 2].map((a) => corners.reduce((sum, corner) => sum + corner[a], 0) / corners.length);
  return { middle, arms: corners.map((corner) => corner.map((value, a) => value - middle[a])) };
}

/**
 * The turn about the vertical, and the shift, that lay one warp back to back with another. Of several, as two
 * square trapdoors have, it is the least turn. Undefined if they differ in size or shape, or need another turn.
 */
export function linkWarps(entrance: readonly Vec3[], exit: readonly Vec3[]): Float64Array | undefined {
  const from = aboutMiddle(entrance);
  const to = aboutMiddle([...exit].reverse());
  let best: number | undefined;
  for (let first = 0; entrance.length === exit.length && first < exit.length; first++) {
    const pairs = from.arms.map((arm, i) => [arm, to.arms[(first + i) % exit.length]]);
    const angle = Math.atan2(
      pairs.reduce((sum, [a, b]) => sum + a[2] * b[0] - a[0] * b[2], 0),
      pairs.reduce((sum, [a, b]) => sum + a[0] * b[0] + a[2] * b[2], 0),
    );
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const fits = pairs.every(
      ([[x, y, z], b]) =>
        Math.hypot(cos * x + sin * z - b[0], y - b[1], cos * z - sin * x - b[2]) <= SAME_SIZE,
    );
    if (fits && Math.abs(angle) < Math.abs(best ?? Infinity)) best = angle;
  }
  if (best === undefined) return undefined;
  const [sin, cos] = [Math.sin(best), Math.cos(best)];
  const [x, y, z] = from.middle;
  const shift = [to.middle[0] - cos * x - sin * z, to.middle[1] - y, to.middle[2] - cos * z + sin * x];
  return Float64Array.of(cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, ...shift, 1);
}

/** Writes where a link takes three numbers of `from`: a point if `w` is 1, or a direction if it is 0. */
export function follow<Out extends number[] | Float64Array | Float32Array>(
  link: ArrayLike<number>,
  from: ArrayLike<number>,
  w: 0 | 1,
  out: Out,
  at = 0,
): Out {
  const x = from[at];
  const y = from[at + 1];
  const z = from[at + 2];
  for (let a = 0; a < 3; a++)
    out[at + a] = link[a] * x + link[4 + a] * y + link[8 + a] * z + link[12 + a] * w;
  return out;
}

/** The reverse of `follow`. */
export function followBack<Out extends number[] | Float64Array>(
  link: ArrayLike<number>,
  from: ArrayLike<number>,
  w: 0 | 1,
  out: Out,
): Out {
  const x = from[0] - link[12] * w;
  const y = from[1] - link[13] * w;
  const z = from[2] - link[14] * w;
  for (let a = 0; a < 3; a++) out[a] = link[a * 4] * x + link[a * 4 + 1] * y + link[a * 4 + 2] * z;
  return out;
}
