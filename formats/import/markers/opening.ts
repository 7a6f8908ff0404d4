/** The flat convex polygon of a portal or socket. Where its shape is in doubt, the polygon errs larger. */

import { fanOf, hullOf, STRAIGHT } from '../../geometry/polygon.ts';
import { across, cross, dot, lengthOf, minus, plus, scaled, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';

export interface Opening {
  /** Anticlockwise from the side that the shape faced. */
  corners: Vec3[];
  /** Of the shape that it was fitted to, and the narrower of its own two widths. */
  thickness: number;
  width: number;
}

/** The largest faces give the planes that are tried. */
const PLANES_TRIED = 32;

/** Anticlockwise from the side that `right` × `up` points to. Both reach from the centre to an edge. */
export function rectangle(centre: Vec3, right: Vec3, up: Vec3): Vec3[] {
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return signs.map(([x, y]) => plus(centre, plus(scaled(right, x), scaled(up, y))));
}

function spanAlong(points: Vec3[], axis: Vec3): { middle: number; size: number } {
  let [least, most] = [Infinity, -Infinity];
  for (const point of points)
    [least, most] = [Math.min(least, dot(point, axis)), Math.max(most, dot(point, axis))];
  return { middle: (least + most) / 2, size: most - least };
}

/** Fits a plane, a thin box or any other triangles, three points each. Undefined when they have no area. */
export function fitOpening(points: Vec3[]): Opening | undefined {
  const faces: Vec3[] = [];
  for (let at = 0; at < points.length; at += 3) {
    faces.push(cross(minus(points[at + 1], points[at]), minus(points[at + 2], points[at])));
  }
  const planes = faces
    .filter((face) => lengthOf(face) > STRAIGHT ** 2)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, PLANES_TRIED)
    .map(unit)
    .map((normal) => ({ normal, ...spanAlong(points, normal) }));
  if (planes.length === 0) return undefined;
  const { normal, middle, size } = planes.reduce((best, plane) =>
    plane.size < best.size - STRAIGHT ? plane : best,
  );
  const flat = points.map((point) => plus(point, scaled(normal, middle - dot(point, normal))));
  const hull = hullOf(flat, normal);
  if (hull.length < 3) return undefined;

  const right = across(normal);
  const up = cross(normal, right);
  const [wide, high] = [spanAlong(hull, right), spanAlong(hull, up)];
  const centre = plus(scaled(normal, middle), plus(scaled(right, wide.middle), scaled(up, high.middle)));
  const corners =
    hull.length <= LIMITS.portalCorners
      ? hull
      : rectangle(centre, scaled(right, wide.size / 2), scaled(up, high.size / 2));
  return { corners, thickness: size, width: Math.min(wide.size, high.size) };
}

/** A millimetre. */
const FLAT = 1e-3;

/** Typed corners stay as they are when they are flat and convex; otherwise they are fitted. */
export function fitCorners(corners: Vec3[]): Vec3[] | undefined {
  const fitted = fitOpening(fanOf(corners));
  if (!fitted || fitted.thickness > FLAT) return fitted?.corners;
  const [a, b, c] = fitted.corners;
  const normal = unit(cross(minus(b, a), minus(c, a)));
  const inside = (from: Vec3, at: number) =>
    corners.every(
      (other) =>
        dot(cross(unit(minus(corners[(at + 1) % corners.length], from)), minus(other, from)), normal) > -FLAT,
    );
  return corners.every(inside) ? corners : fitted.corners;
}
