/**
 * Flat convex polygons and the planes that cut them. Room finding makes millions, so each is one run of x, y, z,
 * and not a list of corners as in `import/outline.ts`.
 */
import { emptyBox } from '../../geometry/box.ts';
import { along, cross, dot, type Triple, unit } from '../../geometry/vector.ts';
import type { Box, Vec3 } from '../../pack/index.ts';

export type Polygon = number[];

/** A unit normal and an offset: a point's height above the plane is `normal · point − offset`. */
export type Plane = [nx: number, ny: number, nz: number, offset: number];

export const planeThrough = (point: Triple, n: Triple): Plane => [n[0], n[1], n[2], dot(n, point)];

export const flip = (plane: Plane): Plane => [-plane[0], -plane[1], -plane[2], -plane[3]];

export const heightAt = (plane: Plane, points: Triple, at = 0): number =>
  plane[0] * points[at] + plane[1] * points[at + 1] + plane[2] * points[at + 2] - plane[3];

/** Points to the side from which the corners run anticlockwise, and is as long as the area. */
export function areaVector(p: Polygon): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 6; at < p.length; at += 3) {
    const ax = p[at - 3] - p[0];
    const ay = p[at - 2] - p[1];
    const az = p[at - 1] - p[2];
    const bx = p[at] - p[0];
    const by = p[at + 1] - p[1];
    const bz = p[at + 2] - p[2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  return [x / 2, y / 2, z / 2];
}

export function areaOf(polygon: Polygon): number {
  const vector = areaVector(polygon);
  return Math.sqrt(dot(vector, vector));
}

/** Area over half the perimeter, which for a long thin polygon is its width. */
export function thinnessOf(p: Polygon): number {
  let perimeter = 0;
  for (let to = 0, from = p.length - 3; to < p.length; from = to, to += 3) {
    perimeter += Math.sqrt(
      (p[to] - p[from]) ** 2 + (p[to + 1] - p[from + 1]) ** 2 + (p[to + 2] - p[from + 2]) ** 2,
    );
  }
  return (2 * areaOf(p)) / (perimeter || 1);
}

export function centreOf(points: Polygon): Vec3 {
  const centre: Vec3 = [0, 0, 0];
  for (let at = 0; at < points.length; at++) centre[at % 3] += (points[at] * 3) / points.length;
  return centre;
}

export const planeOf = (polygon: Polygon): Plane =>
  planeThrough(centreOf(polygon), unit(areaVector(polygon)));

export const moved = (polygon: Polygon, direction: Triple, distance: number): Polygon =>
  polygon.map((value, at) => value + direction[at % 3] * distance);

/** Widens `box` to hold the points. */
export function boundsOf(points: Triple, box = emptyBox()): Box {
  const { min, max } = box;
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      if (points[at + axis] < min[axis]) min[axis] = points[at + axis];
      if (points[at + axis] > max[axis]) max[axis] = points[at + axis];
    }
  }
  return box;
}

/** The least and the greatest of `direction · point`. */
export function spanOf(points: Polygon, direction: Triple): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const height = direction[0] * points[at] + direction[1] * points[at + 1] + direction[2] * points[at + 2];
    if (height < low) low = height;
    if (height > high) high = height;
  }
  return [low, high];
}

export const ON = 0;
export const ABOVE = 1;
export const BELOW = 2;
export const ACROSS = ABOVE | BELOW;

/** Where a polygon lies. Corners within `tolerance` of the plane count for neither side. */
export function sideOf(polygon: Polygon, plane: Plane, tolerance: number): number {
  let side = ON;
  for (let at = 0; at < polygon.length; at += 3) {
    const height = heightAt(plane, polygon, at);
    if (height > tolerance) side |= ABOVE;
    else if (height < -tolerance) side |= BELOW;
  }
  return side;
}

/** The parts above and below a plane, of a polygon that lies across it. */
export function split(polygon: Polygon, plane: Plane, tolerance = 0): [above: Polygon, below: Polygon] {
  const above: Polygon = [];
  const below: Polygon = [];
  let from = polygon.length - 3;
  let before = heightAt(plane, polygon, from);
  for (let to = 0; to < polygon.length; from = to, to += 3) {
    const after = heightAt(plane, polygon, to);
    if ((before > tolerance && after < -tolerance) || (before < -tolerance && after > tolerance)) {
      const share = before / (before - after);
      for (let axis = 0; axis < 3; axis++) {
        const value = polygon[from + axis] + share * (polygon[to + axis] - polygon[from + axis]);
        above.push(value);
        below.push(value);
      }
    }
    if (after >= -tolerance) above.push(polygon[to], polygon[to + 1], polygon[to + 2]);
    if (after <= tolerance) below.push(polygon[to], polygon[to + 1], polygon[to + 2]);
    before = after;
  }
  return [above, below];
}

/** The part that is below all the planes, if there is any. */
export function clip(polygon: Polygon, planes: readonly Plane[]): Polygon | undefined {
  let rest = polygon;
  for (const plane of planes) {
    const side = sideOf(rest, plane, 1e-9);
    if (side === ABOVE) return undefined;
    if (side === ACROSS) rest = split(rest, plane, 1e-9)[1];
  }
  return rest;
}

/** The parts that are above at least one of the planes. */
export function outsideOf(polygon: Polygon, planes: readonly Plane[]): Polygon[] {
  if (planes.some((plane) => sideOf(polygon, plane, 1e-9) === ABOVE)) return [polygon];
  const parts: Polygon[] = [];
  let rest = polygon;
  for (const plane of planes) {
    const side = sideOf(rest, plane, 1e-9);
    if (side === ABOVE) return [polygon];
    if (side !== ACROSS) continue;
    const [above, below] = split(rest, plane, 1e-9);
    parts.push(above);
    rest = below;
  }
  return parts;
}

/** Planes that stand on a polygon's edges, parallel to `normal`, facing out and moved out by `margin`. */
export function edgePlanes(polygon: Polygon, normal: Triple, margin = 0): Plane[] {
  const sign = dot(areaVector(polygon), normal) < 0 ? -1 : 1;
  const planes: Plane[] = [];
  for (let to = 0, from = polygon.length - 3; to < polygon.length; from = to, to += 3) {
    const edge = [
      polygon[to] - polygon[from],
      polygon[to + 1] - polygon[from + 1],
      polygon[to + 2] - polygon[from + 2],
    ];
    const out = cross(edge, normal);
    const length = Math.sqrt(dot(out, out)) * sign;
    if (Math.abs(length) < 1e-7) continue;
    const plane: Plane = [out[0] / length, out[1] / length, out[2] / length, 0];
    plane[3] = heightAt(plane, polygon, to) + margin;
    planes.push(plane);
  }
  return planes;
}

/** The six faces of a box, facing out and moved out by `margin`. */
export const boxPlanes = ({ min, max }: Box, margin = 0): Plane[] => [
  [1, 0, 0, max[0] + margin],
  [-1, 0, 0, margin - min[0]],
  [0, 1, 0, max[1] + margin],
  [0, -1, 0, margin - min[1]],
  [0, 0, 1, max[2] + margin],
  [0, 0, -1, margin - min[2]],
];

/** Two axes in a plane, with `u × v` its normal. On a wall `u` is level; on a floor it follows `east`. */
export function axesOf(normal: Triple, east: Triple = [1, 0, 0]): [u: Vec3, v: Vec3] {
  const u = unit(
    Math.abs(normal[1]) < 0.999 ? cross([0, 1, 0], normal) : along(east, normal, -dot(east, normal)),
  );
  return [u, cross(normal, u)];
}

/** A square on a plane, anticlockwise from above it, that reaches `radius` each way from a point's foot. */
export function squareOn(plane: Plane, near: Triple, radius: number): Polygon {
  const [u, v] = axesOf(plane);
  const centre = along(near, plane, -heightAt(plane, near));
  const corner = (a: number, b: number) => along(along(centre, u, a * radius), v, b * radius);
  return [...corner(-1, -1), ...corner(1, -1), ...corner(1, 1), ...corner(-1, 1)];
}

/**
 * What is left of a polygon once the covers, seen along `normal` and widened by `margin`, are taken away.
 * Parts thinner than the margin are dropped.
 */
export function uncovered(polygon: Polygon, covers: Polygon[], normal: Triple, margin: number): Polygon[] {
  const left: Polygon[] = [];
  const pending = [{ part: polygon, covers }];
  for (let job = pending.pop(); job; job = pending.pop()) {
    let { part: rest, covers: others } = job;
    if (others.length === 0) {
      left.push(rest);
      continue;
    }
    // Meshes list their triangles in rows, so the middle one divides the rest most evenly.
    const chosen = others[others.length >> 1];
    others = others.filter((cover) => cover !== chosen);
    const edges = edgePlanes(chosen, normal, margin);
    if (edges.length < 3 || !clip(rest, edges)) {
      pending.push({ part: rest, covers: others });
      continue;
    }
    for (const edge of edges) {
      if (sideOf(rest, edge, 1e-9) !== ACROSS) continue;
      const [beyond, within] = split(rest, edge, 1e-9);
      if (thinnessOf(beyond) > margin / 2) {
        pending.push({ part: beyond, covers: others.filter((cover) => sideOf(cover, edge, 0) !== BELOW) });
      }
      others = others.filter((cover) => sideOf(cover, edge, margin * 2) & BELOW);
      rest = within;
    }
  }
  return left;
}
