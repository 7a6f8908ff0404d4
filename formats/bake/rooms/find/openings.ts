/** The open patches between regions. Each has an outline that holds all of it, and becomes a portal. */

import { boxesMeet, boxOf } from '../../../geometry/box.ts';
import { indexBoxes } from '../../../geometry/box-tree.ts';
import { flipped, type Plane } from '../../../geometry/plane.ts';
import { areaOf, clipBehind, ON, type Polygon, sideOf, spanOf } from '../../../geometry/polygon.ts';
import { along, cross, dot, lengthOf, scaled, unit } from '../../../geometry/vector.ts';
import type { Box, Vec3 } from '../../../pack/index.ts';
import { leavesOf, type Space, TINY } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';

export interface Opening {
  /** The regions on its two sides. The one in front has the lower number, so it is the void if either is. */
  front: number;
  back: number;
  plane: Plane;
  /** The corners of all its parts, and a box around them. */
  points: Vec3[];
  box: Box;
  /** How much of it is open. */
  area: number;
  /** The door or marked portal that stands in it, or −1. */
  divider: number;
}

/** A corner is cut off an outline when that saves this share of it. */
const WORTH_A_CORNER = 0.06;

/** Two axes in a plane, with `u × v` its normal. On a wall `u` is level; on a floor it follows the walls. */
function axesIn({ normal }: Plane, { axes: [east, up] }: Frame): [u: Vec3, v: Vec3] {
  const u = unit(Math.abs(normal[1]) < 0.999 ? cross(up, normal) : along(east, normal, -dot(east, normal)));
  return [u, cross(normal, u)];
}

/** A rectangle round the points, less any corners that are worth cutting off. */
export function outlineOf(points: Vec3[], plane: Plane, frame: Frame, margin = 0): Polygon {
  const [u, v] = axesIn(plane, frame);
  const [[left, right], [bottom, top]] = [u, v]
    .map((axis) => spanOf(points, axis))
    .map(([low, high]) => [low - margin, high + margin]);
  const corner = (a: number, b: number) => along(along(scaled(plane.normal, plane.distance), u, a), v, b);
  const rectangle = [corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)];
  const trims: Plane[] = [];
  for (const sign of [1, -1]) {
    const diagonal = along(scaled(u, 1 / (right - left)), v, sign / (top - bottom));
    const length = lengthOf(diagonal);
    for (const normal of [unit(diagonal), scaled(unit(diagonal), -1)]) {
      const distance = spanOf(points, normal)[1] + margin;
      const saved = ((spanOf(rectangle, normal)[1] - distance) * length) ** 2 / 2;
      if (saved > WORTH_A_CORNER) trims.push({ normal, distance });
    }
  }
  return clipBehind(rectangle, trims, TINY) ?? rectangle;
}

type Test = (a: Opening, b: Opening, frame: Frame) => boolean;

const coplanar: Test = (a, b, frame) =>
  a.divider === b.divider &&
  dot(a.plane.normal, b.plane.normal) > 0.9999 &&
  sideOf(b.points, a.plane, 1.5 * frame.seam) === ON;

const touching: Test = (a, b, frame) => boxesMeet(a.box, b.box, frame.gap) && coplanar(a, b, frame);

/** Whether two openings would do as one. A wall between them is the price. */
export const alike: Test = (a, b, frame) => {
  if (!coplanar(a, b, frame)) return false;
  const areaAround = (points: Vec3[]) => areaOf(outlineOf(points, a.plane, frame));
  const apart = areaAround(a.points) + areaAround(b.points);
  return a.divider >= 0 || areaAround([...a.points, ...b.points]) < 1.6 * apart + frame.metre ** 2;
};

/** Makes one of any two openings between the same regions that pass the test. */
export function joinOpenings(openings: Opening[], frame: Frame, test: Test): Opening[] {
  const byPair = new Map<string, Opening[]>();
  for (let opening of openings) {
    const key = `${opening.front} ${opening.back} ${opening.plane.normal.map((value) => Math.round(value * 4))}`;
    const others = byPair.get(key) ?? [];
    byPair.set(key, others);
    for (let i = others.length - 1; i >= 0; i--) {
      if (!test(others[i], opening, frame)) continue;
      const [other] = others.splice(i, 1);
      const points = outlineOf([...other.points, ...opening.points], other.plane, frame);
      opening = { ...other, points, box: boxOf(points), area: other.area + opening.area };
      i = others.length;
    }
    others.push(opening);
  }
  return [...byPair.values()].flat();
}

/** Every patch between two regions, or between a region and the void. */
export function findOpenings(space: Space, frame: Frame): Opening[] {
  const openings: Opening[] = [];
  for (const cell of leavesOf(space.root)) {
    for (const { front, back, plane, polygon, area, open, divider } of cell.facets) {
      if (back !== cell || !front || !open || front.region === back.region || area < frame.flat ** 2)
        continue;
      const turned = front.region > back.region;
      openings.push({
        front: Math.min(front.region, back.region),
        back: Math.max(front.region, back.region),
        plane: turned ? flipped(plane) : plane,
        points: polygon,
        box: boxOf(polygon),
        area,
        divider,
      });
    }
  }
  return joinOpenings(openings, frame, touching);
}

/**
 * Drops the openings that are narrower than the smallest gap. A sliver that touches a wide opening stays,
 * since it may be part of that one, cut off where rooms meet.
 */
export function withoutCracks(openings: Opening[], frame: Frame): Opening[] {
  const { gap } = frame;
  const isWide = openings.map(({ area, points, plane }) => {
    const spans = axesIn(plane, frame).map((axis) => spanOf(points, axis));
    const length = Math.max(...spans.map(([low, high]) => high - low));
    return length >= gap && (area >= gap * length || area > 50 * gap ** 2 + 0.5 * gap * length);
  });
  const wideNear = indexBoxes(openings.filter((_, index) => isWide[index]).map(({ box }) => box));
  return openings.filter(({ box }, index) => isWide[index] || wideNear(box, 2 * frame.seam).length > 0);
}
