/** Places where rooms must part, whatever it costs: the portals that the maker marked, and doors. */

import { dot, unit } from '../../../geometry/vector.ts';
import type { ScenePortal } from '../../../import/scene.ts';
import type { Door } from '../doors.ts';
import {
  ABOVE,
  areaOf,
  areaVector,
  boundsOf,
  centreOf,
  clip,
  edgePlanes,
  heightAt,
  moved,
  type Plane,
  type Polygon,
  planeOf,
  sideOf,
  spanOf,
} from '../polygon.ts';
import { indexShapes } from '../shapes.ts';
import { type Cell, VOID, visitLeaves } from './cells.ts';
import type { Frame } from './frame.ts';
import { type Opening, outlineOf } from './openings.ts';
import { cutPiece } from './pieces.ts';

export interface Fence {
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
function middleOf(polygons: Polygon[]): Plane {
  const points = polygons.flat();
  const largest = polygons.toSorted((a, b) => areaOf(b) - areaOf(a)).slice(0, 24);
  const spans = largest
    .map((polygon) => unit(areaVector(polygon)))
    .map((normal) => ({ normal, span: spanOf(points, normal) }));
  const [{ normal, span }] = spans.sort((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));
  return [...normal, (span[0] + span[1]) / 2];
}

export function fencesOf(portals: ScenePortal[], doors: Door[], frame: Frame): Fence[] {
  const fences: Fence[] = portals.map(({ name, corners }) => {
    const polygon = corners.flat();
    return { name, polygon, plane: planeOf(polygon), reach: 0, marked: true };
  });
  const marked = indexShapes(fences.map(({ polygon }) => boundsOf(polygon)));
  const index = indexShapes(doors.map(({ bounds }) => bounds));
  const planes = doors.map((door) => middleOf(door.polygons));
  const left = new Set(doors.keys());
  for (const first of left) {
    // The leaves of one door touch, and lie in one plane.
    const leaves = [first];
    left.delete(first);
    for (const leaf of leaves) {
      const parallel = (other: number) => Math.abs(dot(planes[other], planes[first])) > 0.99;
      leaves.push(
        ...index
          .near(doors[leaf].bounds, 0.05 * frame.metre)
          .filter((other) => parallel(other) && left.delete(other)),
      );
    }
    const points = leaves.flatMap((leaf) => doors[leaf].polygons.flat());
    if (marked.near(boundsOf(points), DOOR_OVERHANG * frame.metre).length > 0) continue;
    const [low, high] = spanOf(points, planes[first]);
    const plane = planes[first];
    const reach = (high - low) / 2;
    fences.push({
      name: doors[first].name,
      polygon: outlineOf(points, plane, frame),
      plane,
      reach,
      marked: false,
    });
  }
  return fences;
}

export function numberPieces(pieces: Cell[][], first = 0): void {
  pieces.forEach((piece, index) => {
    for (const cell of piece) cell.region = first + index;
  });
}

/** Cuts each piece that a fence passes through, and numbers all the pieces. */
export function cutAtFences(root: Cell, uncut: Cell[][], fences: Fence[], frame: Frame): Cell[][] {
  const pieces = [...uncut];
  numberPieces(pieces);
  // A door may hang against the wall, and then only one of its faces is in the doorway.
  const cuts = fences.flatMap(({ polygon, plane, reach }) =>
    [...new Set([0, reach, -reach])].map((shift) => moved(polygon, plane, shift)),
  );
  for (const polygon of cuts) {
    const plane = planeOf(polygon);
    const touched = new Set<number>();
    visitLeaves(root, polygon, undefined, frame.flat, ({ region }) => region !== VOID && touched.add(region));
    for (const region of touched) {
      const [first, ...rest] = cutPiece(pieces[region], plane, frame);
      pieces[region] = first;
      numberPieces(rest, pieces.length);
      pieces.push(...rest);
    }
  }
  return pieces;
}

export const fitsIn = ({ outline }: Opening, { polygon, plane }: Fence, margin: number): boolean =>
  edgePlanes(polygon, plane, margin).every((edge) => !(sideOf(outline, edge, 0) & ABOVE));

/** Gives each fence the openings in the nearest plane that it fills. A marked portal takes them anyway. */
export function placeFences(openings: Opening[], fences: Fence[], frame: Frame): void {
  if (fences.length === 0) return;
  const index = indexShapes(openings.map(({ outline }) => boundsOf(outline)));
  for (const fence of fences) {
    const reach = fence.reach + frame.gap;
    const edges = edgePlanes(fence.polygon, fence.plane, -frame.gap);
    const distance = ({ outline }: Opening) => heightAt(fence.plane, centreOf(outline));
    const behind = index
      .near(boundsOf(fence.polygon), reach)
      .map((near) => openings[near])
      .filter((opening) => !opening.fence && Math.abs(dot(opening.plane, fence.plane)) > 0.999)
      .filter((opening) => Math.abs(distance(opening)) <= reach && clip(opening.outline, edges))
      .sort((a, b) => Math.abs(distance(a)) - Math.abs(distance(b)));
    for (const nearest of behind) {
      const layer = behind.filter(
        (opening) => Math.abs(distance(opening) - distance(nearest)) < 4 * frame.flat,
      );
      if (!fence.marked && !layer.every((opening) => fitsIn(opening, fence, DOOR_OVERHANG * frame.metre)))
        continue;
      for (const opening of layer) opening.fence = fence;
      break;
    }
  }
}
