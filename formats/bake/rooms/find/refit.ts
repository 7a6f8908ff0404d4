/**
 * Lists triangles for rooms that were found once and saved in the settings. Their hulls overlap, so to list by
 * shape would put many triangles in two rooms. The space is carved again and parted at the portals, and each
 * part goes to the rooms that hold all of it. Where edits leave a part in no one room, shapes decide.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { emptyBox } from '../../../geometry/box.ts';
import { dot } from '../../../geometry/vector.ts';
import type { Scene } from '../../../import/scene.ts';
import type { Portal } from '../../../pack/index.ts';
import { listByShape } from '../listing.ts';
import {
  ABOVE,
  ACROSS,
  boundsOf,
  ON,
  type Polygon,
  planeOf,
  sideOf,
  thinnessOf,
  uncovered,
} from '../polygon.ts';
import { indexShapes, roomPlanes, type Shapes } from '../shapes.ts';
import type { Face } from '../triangles.ts';
import {
  type Cell,
  cellSide,
  connected,
  type Facet,
  leavesOf,
  splitCell,
  VOID,
  visitLeaves,
} from './cells.ts';
import { numberPieces } from './fences.ts';
import { type Found, regionsFacing, surveyLevel } from './find.ts';
import type { Frame } from './frame.ts';
import { findOpenings } from './openings.ts';
import { isOutside, leaksOf, seenThroughLeaks } from './outside.ts';

function partAtPortals(root: Cell, portals: Portal[], frame: Frame): Cell[][] {
  const polygons = portals.map(({ corners }) => corners.flat());
  const planes = polygons.map(planeOf);
  polygons.forEach((polygon, portal) => {
    const touched: Cell[] = [];
    visitLeaves(root, polygon, undefined, frame.flat / 2, (leaf) => touched.push(leaf));
    for (const leaf of touched) {
      if (leaf.region !== VOID && cellSide(leaf, planes[portal], frame.flat) === ACROSS)
        splitCell(leaf, planes[portal]);
    }
  });
  const index = indexShapes(polygons.map((polygon) => boundsOf(polygon)));
  const isOpen = ({ gaps, plane, polygon }: Facet) => {
    if (gaps.length === 0) return false;
    const covers = index
      .near(boundsOf(polygon), frame.gap)
      .filter(
        (portal) =>
          Math.abs(dot(planes[portal], plane)) > 0.99 &&
          sideOf(polygon, planes[portal], frame.gap / 2) === ON,
      )
      .map((portal) => polygons[portal]);
    return gaps.some((gap) =>
      uncovered(gap, covers, plane, frame.gap / 2).some((part) => thinnessOf(part) > frame.gap / 4),
    );
  };
  return connected(
    leavesOf(root).filter((cell) => cell.region !== VOID),
    isOpen,
  );
}

function holdersOf(part: Cell[], shapes: Shapes, frame: Frame): number[] {
  const polygons: Polygon[] = part.flatMap((cell) => cell.facets.map((facet) => facet.polygon));
  const box = polygons.reduce((bounds, polygon) => boundsOf(polygon, bounds), emptyBox());
  return shapes
    .near(box, 0)
    .filter((room) =>
      roomPlanes(shapes.rooms[room], ROOM_TOLERANCE + frame.gap / 2).every((plane) =>
        polygons.every((polygon) => !(sideOf(polygon, plane, 0) & ABOVE)),
      ),
    );
}

export function listBySpace(
  scene: Scene,
  faces: Face[],
  shapes: Shapes,
  portals: Portal[],
  gap: number,
): Found['list'] {
  const { root, frame, outdoors } = surveyLevel(scene, faces, gap);
  const parts = partAtPortals(root, portals, frame);
  numberPieces(parts);
  const holders = parts.map((part) => holdersOf(part, shapes, frame));
  const outside = shapes.rooms.flatMap((room, index) => (isOutside(room) ? index : []));
  const leaking = portals.some(({ rooms }) => rooms.some((room) => outside.includes(room)));
  const leaks = leaking ? leaksOf(findOpenings(leavesOf(root), frame), faces, frame) : [];
  const byShape = listByShape(shapes);
  return (triangle, doubleSided) => {
    const faced = regionsFacing(root, frame, triangle, doubleSided);
    const rooms = faced.flatMap((part) => holders[part]);
    if (faced.some((part) => holders[part].length === 0)) {
      const guess = byShape(triangle, doubleSided);
      if (guess.length === 0) return [];
      rooms.push(...guess);
    }
    const facesAir = doubleSided && leaking && outdoors.deserted;
    if (faced.length === 0 || facesAir || seenThroughLeaks(leaks, triangle, doubleSided, frame))
      rooms.push(...outside);
    return [...new Set(rooms)].sort((a, b) => a - b);
  };
}
