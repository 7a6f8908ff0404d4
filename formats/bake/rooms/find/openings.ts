/** The open patches between regions. Each has an outline that holds all its gaps, and becomes a portal. */
import { boxesMeet } from '../../../geometry/box.ts';
import { along, dot } from '../../../geometry/vector.ts';
import {
  areaOf,
  axesOf,
  boundsOf,
  clip,
  flip,
  ON,
  type Plane,
  type Polygon,
  sideOf,
  spanOf,
} from '../polygon.ts';
import { indexShapes } from '../shapes.ts';
import type { Cell } from './cells.ts';
import type { Fence } from './fences.ts';
import type { Frame } from './frame.ts';

export interface Opening {
  /** The regions on its two sides. */
  front: number;
  back: number;
  plane: Plane;
  /** Anticlockwise from the front. */
  outline: Polygon;
  /** How much of it is open. */
  area: number;
  /** The door or marked portal that stands in it, which keeps its two sides apart. */
  fence?: Fence;
}

/** No wall is square to this, so it tells the two sides of any plane apart. */
const ASKEW = [0.8317, 0.4391, 0.3398];

/** A corner is cut off an outline when that saves this share of it. */
const WORTH_A_CORNER = 0.06;

/** A rectangle round the points, less any corners that are worth cutting off. */
export function outlineOf(points: Polygon, plane: Plane, { axes }: Frame, margin = 0): Polygon {
  const [u, v] = axesOf(plane, axes[0]);
  const [[left, right], [bottom, top]] = [u, v]
    .map((axis) => spanOf(points, axis))
    .map(([low, high]) => [low - margin, high + margin]);
  const origin = along([0, 0, 0], plane, plane[3]);
  const corner = (a: number, b: number) => along(along(origin, u, a), v, b);
  const rectangle = [
    ...corner(left, bottom),
    ...corner(right, bottom),
    ...corner(right, top),
    ...corner(left, top),
  ];
  const trims: Plane[] = [];
  for (const sign of [1, -1]) {
    const diagonal = along(along([0, 0, 0], u, 1 / (right - left)), v, sign / (top - bottom));
    const slack = margin * Math.sqrt(dot(diagonal, diagonal));
    const [low, high] = spanOf(points, diagonal);
    const [least, most] = spanOf(rectangle, diagonal);
    if ((most - high - slack) ** 2 / 2 > WORTH_A_CORNER) trims.push([...diagonal, high + slack]);
    if ((low - slack - least) ** 2 / 2 > WORTH_A_CORNER) trims.push(flip([...diagonal, low - slack]));
  }
  return clip(rectangle, trims) ?? rectangle;
}

const coplanar = (a: Opening, b: Opening, frame: Frame): boolean =>
  dot(a.plane, b.plane) > 0.9999 && sideOf(b.outline, a.plane, 3 * frame.flat) === ON;

/** Whether two openings would do as one, if they joined the same regions. A wall between them is the price. */
export function alike(a: Opening, b: Opening, frame: Frame): boolean {
  if (a.fence !== b.fence || !coplanar(a, b, frame)) return false;
  const apart = areaOf(a.outline) + areaOf(b.outline);
  return (
    a.fence !== undefined ||
    areaOf(outlineOf([...a.outline, ...b.outline], a.plane, frame)) < 1.6 * apart + frame.metre ** 2
  );
}

const touching = (a: Opening, b: Opening, frame: Frame): boolean =>
  coplanar(a, b, frame) && boxesMeet(boundsOf(a.outline), boundsOf(b.outline), frame.gap);

/** Makes one of any two openings between the same regions that pass the test. */
export function joinOpenings(openings: Opening[], frame: Frame, test: typeof alike): Opening[] {
  const byPair = new Map<string, Opening[]>();
  for (let opening of openings) {
    const key = `${opening.front} ${opening.back} ${Math.round(dot(opening.plane, ASKEW) * 50)}`;
    const others = byPair.get(key) ?? [];
    byPair.set(key, others);
    for (let i = others.length - 1; i >= 0; i--) {
      if (!test(others[i], opening, frame)) continue;
      const [other] = others.splice(i, 1);
      const outline = outlineOf([...other.outline, ...opening.outline], other.plane, frame);
      opening = { ...other, outline, area: other.area + opening.area };
      i = others.length;
    }
    others.push(opening);
  }
  return [...byPair.values()].flat();
}

/** Every patch between two regions, or between a region and the void. */
export function findOpenings(leaves: Cell[], frame: Frame): Opening[] {
  const openings: Opening[] = [];
  for (const cell of leaves) {
    for (const { front, back, plane, gaps, gapArea } of cell.facets) {
      if (back !== cell || !front || front.region === back.region) continue;
      const turned = dot(plane, ASKEW) < 0;
      const sides = turned
        ? { front: back.region, back: front.region, plane: flip(plane) }
        : { front: front.region, back: back.region, plane };
      for (const gap of gaps) {
        if (areaOf(gap) < frame.flat ** 2) continue;
        openings.push({ ...sides, outline: outlineOf(gap, sides.plane, frame), area: gapArea / gaps.length });
      }
    }
  }
  return joinOpenings(openings, frame, touching);
}

/**
 * Drops the openings that are narrower than the smallest gap. A sliver that touches a wide opening stays,
 * since it may be part of that one, cut off where rooms meet.
 */
export function withoutCracks(openings: Opening[], frame: Frame): Opening[] {
  const boxes = openings.map(({ outline }) => boundsOf(outline));
  const isWide = openings.map(({ area, outline, plane }) => {
    const length = Math.max(
      ...axesOf(plane, frame.axes[0])
        .map((axis) => spanOf(outline, axis))
        .map(([low, high]) => high - low),
    );
    return (
      length >= frame.gap &&
      (area >= frame.gap * length || area > 50 * frame.gap ** 2 + 0.5 * frame.gap * length)
    );
  });
  const wide = indexShapes(boxes.filter((_, index) => isWide[index]));
  return openings.filter((_, index) => isWide[index] || wide.near(boxes[index], 4 * frame.flat).length > 0);
}
