/** The flat convex polygon of a portal or socket. Where its shape is in doubt, the polygon errs larger. */
import type { Vec3 } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { across, add, cross, dot, length, normalize, subtract, times } from '../space.ts';

export interface Opening {
  /** Anticlockwise from the side that the shape faced. */
  corners: Vec3[];
  /** Of the shape that it was fitted to, and the narrower of its own two widths. */
  thickness: number;
  width: number;
}

/** The largest faces give the planes that are tried. */
const PLANES_TRIED = 32;

/** Metres. Corners nearer than this to a straight edge are dropped. */
const STRAIGHT = 1e-5;

/** Anticlockwise from the side that `right` × `up` points to. Both reach from the centre to an edge. */
export function rectangle(centre: Vec3, right: Vec3, up: Vec3): Vec3[] {
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return signs.map(([x, y]) => add(centre, add(times(right, x), times(up, y))));
}

function spanAlong(points: Vec3[], axis: Vec3): { middle: number; size: number } {
  let [least, most] = [Infinity, -Infinity];
  for (const point of points)
    [least, most] = [Math.min(least, dot(point, axis)), Math.max(most, dot(point, axis))];
  return { middle: (least + most) / 2, size: most - least };
}

/** How far `b` bulges out from the line between its neighbours, in a polygon that runs anticlockwise about `normal`. */
const bulge = (a: Vec3, b: Vec3, c: Vec3, normal: Vec3) =>
  dot(cross(subtract(b, a), subtract(c, a)), normal) / (length(subtract(c, a)) || 1);

/** Andrew's monotone chain, over points that lie in one plane. */
export function hullOf(points: Vec3[], normal: Vec3): Vec3[] {
  // Sorting along a slant keeps the rounding errors of an upright edge from reordering its points.
  const right = across(normal);
  const slant = add(right, times(cross(normal, right), Math.SQRT1_2 / Math.PI));
  const sorted = points.toSorted((a, b) => dot(a, slant) - dot(b, slant));
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Vec3[] = [];
    for (const point of run) {
      while (
        chain.length >= 2 &&
        bulge(chain[chain.length - 2], chain[chain.length - 1], point, normal) <= STRAIGHT
      )
        chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

/** Fits a plane, a thin box or any other triangles, three points each. Undefined when they have no area. */
export function fitOpening(points: Vec3[]): Opening | undefined {
  const faces: Vec3[] = [];
  for (let at = 0; at < points.length; at += 3) {
    faces.push(cross(subtract(points[at + 1], points[at]), subtract(points[at + 2], points[at])));
  }
  const planes = faces
    .filter((face) => length(face) > STRAIGHT ** 2)
    .sort((a, b) => length(b) - length(a))
    .slice(0, PLANES_TRIED)
    .map(normalize)
    .map((normal) => ({ normal, ...spanAlong(points, normal) }));
  if (planes.length === 0) return undefined;
  const { normal, middle, size } = planes.reduce((best, plane) =>
    plane.size < best.size - STRAIGHT ? plane : best,
  );
  const flat = points.map((point) => add(point, times(normal, middle - dot(point, normal))));
  const hull = hullOf(flat, normal);
  if (hull.length < 3) return undefined;

  const right = across(normal);
  const up = cross(normal, right);
  const [wide, high] = [spanAlong(hull, right), spanAlong(hull, up)];
  const centre = add(times(normal, middle), add(times(right, wide.middle), times(up, high.middle)));
  const corners =
    hull.length <= LIMITS.portalCorners
      ? hull
      : rectangle(centre, times(right, wide.size / 2), times(up, high.size / 2));
  return { corners, thickness: size, width: Math.min(wide.size, high.size) };
}

/** A millimetre. */
const FLAT = 1e-3;

/** Typed corners stay as they are when they are flat and convex; otherwise they are fitted. */
export function fitCorners(corners: Vec3[]): Vec3[] | undefined {
  const fan = corners.slice(2).flatMap((corner, at) => [corners[0], corners[at + 1], corner]);
  const fitted = fitOpening(fan);
  if (!fitted || fitted.thickness > FLAT) return fitted?.corners;
  const [a, b, c] = fitted.corners;
  const normal = normalize(cross(subtract(b, a), subtract(c, a)));
  const inside = (from: Vec3, at: number) =>
    corners.every(
      (other) =>
        dot(
          cross(normalize(subtract(corners[(at + 1) % corners.length], from)), subtract(other, from)),
          normal,
        ) > -FLAT,
    );
  return corners.every(inside) ? corners : fitted.corners;
}
