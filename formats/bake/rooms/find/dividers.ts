/** Places where rooms must part, whatever it costs: the portals that the maker marked, and doors. */

import { boxOf } from '../../../geometry/box.ts';
import { indexBoxes } from '../../../geometry/box-tree.ts';
import type { Plane } from '../../../geometry/plane.ts';
import {
  areaOf,
  areaVector,
  clipBehind,
  edgePlanes,
  FRONT,
  moved,
  ON,
  type Polygon,
  planeOf,
  sideOf,
  spanOf,
} from '../../../geometry/polygon.ts';
import { dot, unit } from '../../../geometry/vector.ts';
import { createSets } from '../../sets.ts';
import type { Door, RoomInput } from '../input.ts';
import { type Cell, type Facet, numberRegions, type Space, splitAlong, TINY, VOID } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';
import { outlineOf } from './openings.ts';
import { cutPiece } from './pieces.ts';

export interface Divider {
  name: string;
  polygon: Polygon;
  plane: Plane;
  /** How far from its plane its faces are. An opening must lie between them, or some of it would show. */
  reach: number;
  /** A marked portal, which is kept as it is. */
  marked: boolean;
}

/** How far an opening may reach past the edge of its door, in metres: a sliding door has a slot. */
const DOOR_OVERHANG = 0.6;

/** The plane through the middle of a door, across its thinnest direction. */
function middleOf({ polygons }: Door): Plane {
  const points = polygons.flat();
  const largest = polygons.toSorted((a, b) => areaOf(b) - areaOf(a)).slice(0, 24);
  const spans = largest
    .map((polygon) => unit(areaVector(polygon)))
    .map((normal) => ({ normal, span: spanOf(points, normal) }));
  const [{ normal, span }] = spans.sort((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));
  return { normal, distance: (span[0] + span[1]) / 2 };
}

export function dividersOf(input: RoomInput, frame: Frame): Divider[] {
  const dividers = input.portals.map(
    ({ name, corners }): Divider => ({
      name,
      polygon: corners,
      plane: planeOf(corners),
      reach: 0,
      marked: true,
    }),
  );
  const markedNear = indexBoxes(dividers.map(({ polygon }) => boxOf(polygon)));
  const doors = input.doors.filter(({ polygons }) => polygons.length > 0);
  const doorsNear = indexBoxes(doors.map(({ bounds }) => bounds));
  const planes = doors.map(middleOf);
  const left = new Set(doors.keys());
  for (const first of left) {
    // The leaves of one door touch, and lie in one plane.
    const plane = planes[first];
    const isParallel = (other: number) => Math.abs(dot(planes[other].normal, plane.normal)) > 0.99;
    const leaves = [first];
    left.delete(first);
    for (const leaf of leaves) {
      const touching = doorsNear(doors[leaf].bounds, 0.05 * frame.metre);
      leaves.push(...touching.filter((other) => isParallel(other) && left.delete(other)));
    }
    const points = leaves.flatMap((leaf) => doors[leaf].polygons.flat());
    if (markedNear(boxOf(points), DOOR_OVERHANG * frame.metre).length > 0) continue;
    const [low, high] = spanOf(points, plane.normal);
    const polygon = outlineOf(points, plane, frame);
    dividers.push({ name: doors[first].name, polygon, plane, reach: (high - low) / 2, marked: false });
  }
  return dividers;
}

/** The open facets that a flat polygon lies in, once the cells are split along it. */
function facetsUnder(space: Space, polygon: Polygon, frame: Frame): Facet[] {
  const plane = planeOf(polygon);
  const edges = edgePlanes(polygon, plane.normal, -frame.seam);
  const facets = new Set(splitAlong(space, polygon, plane, frame.seam).flatMap((cell) => cell.facets));
  return [...facets].filter(
    (facet) =>
      facet.open &&
      facet.divider < 0 &&
      facet.back.region !== VOID &&
      facet.front?.region !== VOID &&
      Math.abs(dot(facet.plane.normal, plane.normal)) > 0.999 &&
      sideOf(facet.polygon, plane, 2 * frame.seam) === ON &&
      clipBehind(facet.polygon, edges, TINY),
  );
}

/** Marks the facets that each divider stands in. A door that stands in no doorway gets none. */
export function placeDividers(space: Space, dividers: Divider[], frame: Frame): void {
  dividers.forEach(({ polygon, plane, reach, marked }, index) => {
    const surround = edgePlanes(polygon, plane.normal, DOOR_OVERHANG * frame.metre);
    const fits = (facet: Facet) => surround.every((edge) => !(sideOf(facet.polygon, edge, 0) & FRONT));
    // A door may hang against the wall, and then only one of its faces is in the doorway.
    for (const shift of new Set([0, reach, -reach])) {
      const facets = facetsUnder(space, moved(polygon, plane.normal, shift), frame);
      if (facets.length === 0 || !(marked || facets.every(fits))) continue;
      for (const facet of facets) facet.divider = index;
      break;
    }
  });
}

const dividedFacets = (cells: Cell[]): Facet[] =>
  cells.flatMap((cell) => cell.facets.filter((facet) => facet.divider >= 0 && facet.back === cell));

/** Cuts each piece that lies on both sides of a divider, because there is another way round. */
export function cutAtDividers(space: Space, pieces: Cell[][], frame: Frame): Cell[][] {
  const pending = [...pieces];
  const done: Cell[][] = [];
  for (const cells of pending) {
    const own = new Set(cells);
    const inner = dividedFacets(cells).find(({ front }) => front && own.has(front));
    const parts = inner ? cutPiece(space, cells, inner.plane, frame) : [cells];
    (parts.length > 1 ? pending : done).push(...parts);
  }
  return done;
}

/**
 * Joins the pieces on each side of a divider, so that it stands between exactly two, and those in each of
 * `sets`. No join is made across a divider.
 */
export function joinAtDividers(pieces: Cell[][], dividers: Divider[], setsOf: () => number[][]): Cell[][] {
  numberRegions(pieces);
  const rooms = createSets(pieces.length);
  const sides = dividers.map((): [Set<number>, Set<number>] => [new Set(), new Set()]);
  const apart = new Map<string, number[]>();
  for (const { front, back, plane, divider } of pieces.flatMap(dividedFacets)) {
    const pair = [front?.region ?? VOID, back.region];
    if (dot(plane.normal, dividers[divider].plane.normal) < 0) pair.reverse();
    for (const side of [0, 1]) sides[divider][side].add(pair[side]);
    apart.set(String(pair), pair);
  }
  for (const [first, ...others] of [...setsOf(), ...sides.flat()]) {
    for (const other of others) {
      const ends = [rooms.find(first), rooms.find(other)];
      const isDivided = [...apart.values()].some((pair) =>
        pair.every((piece) => ends.includes(rooms.find(piece))),
      );
      if (!isDivided) rooms.join(first, other);
    }
  }
  return rooms.gather(pieces);
}
