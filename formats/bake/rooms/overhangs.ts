/**
 * Who can see a pillar that pokes out of the marked boxes. The space outside all the boxes falls into connected
 * regions, and a line of sight can enter one only from a room that is open to it.
 */
import { roomPlanes } from '../../geometry/plane.ts';
import { facesOfSolid, planeOf } from '../../geometry/polygon.ts';
import { distance, meanOf } from '../../geometry/vector.ts';
import type { Room } from '../../pack/index.ts';
import { testOverhang } from './by-shape.ts';
import type { Face, RoomInput } from './input.ts';
import type { Regions } from './listing.ts';
import { indexShapes } from './shapes.ts';
import { carve } from './space/carve.ts';
import {
  type Cell,
  connected,
  isOpen,
  neighbor,
  numberRegions,
  openCells,
  splitAlong,
  VOID,
} from './space/cells.ts';
import { frameOf } from './space/frame.ts';
import { packTree } from './space/regions.ts';
import { findVoid } from './space/void.ts';

/** Undefined when nothing overhangs, as in most levels, which then need no survey. */
export function surveyOverhangs(input: RoomInput, faces: Face[], rooms: Room[]): Regions | undefined {
  const shapes = indexShapes(rooms);
  const overhangs = testOverhang(shapes);
  if (!faces.some(({ polygon, doubleSided }) => overhangs(polygon, doubleSided))) return undefined;
  const frame = frameOf(input, faces);
  const space = carve(faces, frame);
  findVoid(space, frame);
  for (const room of rooms) {
    for (const side of facesOfSolid(roomPlanes(room), room.min, 2 * distance(room.min, room.max)))
      splitAlong(space, side, planeOf(side), frame.seam);
  }
  const holders = new Map(
    openCells(space).map((cell) => [cell, shapes.at(meanOf(cell.facets.flatMap((facet) => facet.polygon)))]),
  );
  const beyond = [...holders.keys()].filter((cell) => holders.get(cell)?.length === 0);
  const regions = connected(beyond, isOpen);
  const openTo = (cell: Cell) =>
    cell.facets.flatMap((facet) => (facet.open && holders.get(neighbor(facet, cell) ?? cell)) || []);
  const roomsOfRegion = regions.map((cells) => [...new Set(cells.flatMap(openTo))]);
  for (const cell of holders.keys()) cell.region = VOID;
  numberRegions(regions);
  return { frame, tree: packTree(space.root), roomsOfRegion };
}
