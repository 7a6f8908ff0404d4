/**
 * Lists triangles for rooms that were found once and saved in the settings. Their hulls overlap, so to list by
 * shape would put many triangles in two rooms. The space is carved again and parted at the portals, and each
 * part goes to the rooms that hold all of it. Where edits leave a part in no one room, shapes decide.
 */

import { ROOM_TOLERANCE } from '../../../cull/locate.ts';
import { boxOf } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-tree.ts';
import { roomPlanes } from '../../geometry/plane.ts';
import { FRONT, ON, planeOf, sideOf, widthOf } from '../../geometry/polygon.ts';
import { uncovered } from '../../geometry/tiles.ts';
import { dot } from '../../geometry/vector.ts';
import type { Box, Portal, Room } from '../../pack/index.ts';
import { findOpenings } from './find/openings.ts';
import { isOutside, leaksOf, leaksThatShow } from './find/outside.ts';
import type { Face, RoomInput } from './input.ts';
import type { Listing } from './listing.ts';
import { indexShapes, type Shapes } from './shapes.ts';
import { type Cell, connected, type Facet, numberRegions, openCells, splitAlong } from './space/cells.ts';
import { type Frame, frameOf } from './space/frame.ts';
import { packTree } from './space/regions.ts';
import { type Survey, survey } from './space/survey.ts';

/** How far a part may poke out of a room that holds it, in metres. A room is drawn back from its leaks. */
const SLACK = 2 * ROOM_TOLERANCE;

function partAtPortals({ space, outdoors }: Survey, portals: Portal[], frame: Frame): Cell[][] {
  const planes = portals.map(({ corners }) => planeOf(corners));
  portals.forEach(({ corners }, portal) => {
    splitAlong(space, corners, planes[portal], frame.seam / 2);
  });
  const portalsNear = indexBoxes(portals.map(({ corners }) => boxOf(corners)));
  const isOpen = ({ open, plane, polygon, front, back }: Facet) => {
    if (!open || !front) return false;
    // A leak's portal need not lie in the leak.
    if (outdoors.deserted && outdoors.cells.has(front) !== outdoors.cells.has(back)) return false;
    const covers = portalsNear(boxOf(polygon), frame.gap)
      .filter((portal) => Math.abs(dot(planes[portal].normal, plane.normal)) > 0.99)
      .filter((portal) => sideOf(polygon, planes[portal], frame.gap / 2) === ON)
      .map((portal) => portals[portal].corners);
    return uncovered(polygon, covers, plane.normal, frame.gap / 2).some(
      (part) => widthOf(part) > frame.gap / 4,
    );
  };
  return connected(openCells(space), isOpen);
}

function holdersOf(part: Cell[], shapes: Shapes, frame: Frame): number[] {
  const corners = part.flatMap((cell) => cell.facets.flatMap((facet) => facet.polygon));
  const holds = (room: number) =>
    roomPlanes(shapes.rooms[room], SLACK).every((plane) => !(sideOf(corners, plane, frame.flat) & FRONT));
  const box = boxOf(corners);
  const spans = ({ min, max }: Box) =>
    min.every((low, axis) => low - box.min[axis] < SLACK && box.max[axis] - max[axis] < SLACK);
  return shapes.near(box, 0).filter((room) => spans(shapes.rooms[room]) && holds(room));
}

export function listSavedRooms(input: RoomInput, faces: Face[], rooms: Room[], portals: Portal[]): Listing {
  const outside = rooms.flatMap((room, index) => (isOutside(room) ? index : []));
  if (input.draft) return { kind: 'by shape', always: outside };
  const frame = frameOf(input, faces);
  const { space, outdoors } = survey(input, faces, frame);
  const parts = partAtPortals({ space, outdoors }, portals, frame);
  numberRegions(parts);
  const shapes = indexShapes(rooms);
  const leaking = portals.some((portal) => portal.rooms.some((room) => outside.includes(room)));
  const leaks = leaking ? leaksThatShow(leaksOf(findOpenings(space, frame), frame), faces, frame) : [];
  const holders = parts.map((part) => holdersOf(part, shapes, frame));
  const isOutdoors = (part: Cell[]) => part.some((cell) => outdoors.cells.has(cell));
  return {
    kind: 'by space',
    frame,
    tree: packTree(space.root),
    roomsOfRegion: holders.map((own, part) => (own.length === 0 && isOutdoors(parts[part]) ? outside : own)),
    guessed: holders.map((own) => own.length === 0),
    outside,
    leaks: leaks.map(({ plane, points }) => ({ plane, points })),
    outsideListsAll: leaking && outdoors.deserted,
  };
}
