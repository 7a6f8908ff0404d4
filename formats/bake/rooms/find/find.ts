/**
 * Finds the rooms of a level that marks none. Cells tile the space exactly, rooms are sets of cells, a portal
 * covers every gap between two rooms, and a triangle is listed in each room that it faces into. So however
 * the cells are grouped, nothing in sight is lost, and the grouping is free to aim at speed alone.
 */
import { areaOf, edgePlanes, FRONT, ON, type Polygon, sideOf } from '../../../geometry/polygon.ts';
import { dot } from '../../../geometry/vector.ts';
import type { Portal, Room } from '../../../pack/index.ts';
import type { Face, RoomInput } from '../input.ts';
import type { Listing } from '../listing.ts';
import {
  type Cell,
  connected,
  type Facet,
  isOpen,
  numberRegions,
  openCells,
  type Space,
  touchesRim,
  VOID,
} from '../space/cells.ts';
import { type Frame, frameOf } from '../space/frame.ts';
import { packTree, ROUNDING, regionsFacing } from '../space/regions.ts';
import { survey } from '../space/survey.ts';
import { voidCramped } from '../space/void.ts';
import { directionsOf, surfaceOf } from './cuts.ts';
import { cutAtDividers, type Divider, dividersOf, joinAtDividers, placeDividers } from './dividers.ts';
import { scatterEyes } from './eyes.ts';
import { hullOf } from './hulls.ts';
import { alike, findOpenings, joinOpenings, type Opening, outlineOf, withoutCracks } from './openings.ts';
import { gatherLeaks, leaksOf, leaksThatShow, outsideRoom, waysOut } from './outside.ts';
import { dividePieces, joinsCells } from './pieces.ts';
import { coverPockets, findPockets } from './pockets.ts';

export interface Found {
  rooms: Room[];
  portals: Portal[];
  listing: Listing;
  warnings: string[];
}

/** A level with a smaller `metre` than this is under 4 m from corner to corner: a model, even if it is hollow. */
const MINIATURE = 0.4;
/** About how much wall one baked triangle covers, in square metres. */
const TRIANGLE_AREA = 1;
/** The baker cuts a vast level more coarsely, into about this many. */
const MOST_TRIANGLES = 60_000;

/** About how many triangles the baker makes of each facet. Detail makes many small facets. */
function estimateTriangles(space: Space, faces: Face[]) {
  const area = faces.reduce((sum, face) => sum + areaOf(face.polygon), 0);
  const triangleArea = Math.max(TRIANGLE_AREA, area / MOST_TRIANGLES);
  let walls = 0;
  for (const { facets } of openCells(space)) for (const { hidden } of facets) if (hidden !== ON) walls++;
  const perFacet = Math.min(1, faces.length / walls);
  return (facet: Facet) => (facet.hidden === ON ? 0 : perFacet + facet.area / triangleArea);
}

function portalsOf(openings: Opening[], rooms: Room[], dividers: Divider[], frame: Frame): Portal[] {
  const uses = new Map<string, number>();
  const unique = (name: string) => {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) === 1 ? name : `${name}-${uses.get(name)}`;
  };
  return openings.flatMap(({ plane, points, back, ...opening }) => {
    const front = opening.front === VOID ? rooms.length - 1 : opening.front;
    const portal = (name: string, corners: Polygon): Portal => ({
      name: unique(name),
      rooms: [front, back],
      corners,
      oriented: true,
    });
    const found = (name: string) => portal(name, outlineOf(points, plane, frame, frame.seam + ROUNDING));
    const divider: Divider | undefined = dividers[opening.divider];
    if (!divider?.marked) return [found(divider?.name ?? `${rooms[front].name}-${rooms[back].name}`)];
    const { name, polygon } = divider;
    const marked = portal(name, dot(divider.plane.normal, plane.normal) < 0 ? polygon.toReversed() : polygon);
    const fits = edgePlanes(polygon, plane.normal, frame.gap / 2).every(
      (edge) => !(sideOf(points, edge, 0) & FRONT),
    );
    return fits ? [marked] : [marked, found(`${name}-around`)];
  });
}

function roomsOf(pieces: Cell[][], leaks: Opening[], frame: Frame): Room[] {
  const leaksByRoom = pieces.map((): Opening[] => []);
  for (const leak of leaks) leaksByRoom[leak.back].push(leak);
  return pieces.map((cells, room) => {
    const surface = surfaceOf(cells);
    const leakPlanes = leaksByRoom[room].map(({ plane }) => plane);
    return {
      name: `room${room + 1}`,
      ...hullOf(surface.corners, directionsOf(surface, frame), frame, leakPlanes),
    };
  });
}

const oneRoom = ({ bounds }: Frame): Found => ({
  rooms: [{ name: 'room1', ...bounds, nests: false }],
  portals: [],
  listing: { kind: 'one room' },
  warnings: [],
});

export function findRooms(input: RoomInput, faces: Face[], onProgress: (fraction: number) => void): Found {
  const frame = frameOf(input, faces);
  const dividers = dividersOf(input, frame);
  const isBare = dividers.length + input.sockets.length === 0;
  if (input.draft || (isBare && frame.metre < MINIATURE)) return oneRoom(frame);
  const { space, outdoors, start } = survey(input, faces, frame);
  const isModel = frame.metre < (outdoors.sheltered ? MINIATURE : 1);
  if (isBare && isModel) return oneRoom(frame);
  // Rooms for the air round a building would overlap the rooms in it, and cull nothing.
  if (outdoors.deserted) {
    for (const cell of outdoors.cells) cell.region = VOID;
    voidCramped(space, frame, start);
  }
  onProgress(0.5);

  placeDividers(space, dividers, frame);
  const eyes = scatterEyes(space, frame);
  const trianglesOf = estimateTriangles(space, faces);
  const spaces = connected(openCells(space), joinsCells);
  const divided = isModel ? spaces : dividePieces(spaces, { space, frame, eyes, trianglesOf });
  const pieces = joinAtDividers(cutAtDividers(space, divided, frame), dividers, () =>
    input.sockets.map((corners) => regionsFacing(space.root, frame, corners.toReversed(), false)),
  );
  numberRegions(pieces);
  onProgress(0.8);

  const all = findOpenings(space, frame);
  const between = withoutCracks(
    all.filter(({ front }) => front !== VOID),
    frame,
  );
  const allLeaks = leaksOf(all, frame);
  const showing = leaksThatShow(allLeaks, faces, frame);
  // An eye in the air looks in through a leak that shows nothing from indoors.
  const leaks = outdoors.deserted ? allLeaks : showing;
  const rooms = roomsOf(pieces, leaks, frame);

  const warnings = dividers
    .filter(({ marked }, index) => marked && !between.some(({ divider }) => divider === index))
    .map(
      ({ name }) =>
        `portal "${name}" has no open space on one side, and is left out. Move it into the doorway.`,
    );
  if (outdoors.warning) warnings.push(outdoors.warning);

  const air = outdoors.deserted
    ? connected([...outdoors.cells], isOpen)
        .filter(touchesRim)
        .flat()
    : [];
  const pockets = findPockets(rooms, air, input.runs, frame);
  // A lone room that lists everything needs no covers.
  if (rooms.length === 1 && pockets.flat().length > 0) return { ...oneRoom(frame), rooms, warnings };
  const covers = coverPockets(pockets, rooms, eyes, frame);
  const exits = [
    ...gatherLeaks(leaks, frame),
    ...covers.flatMap((cover) => waysOut(rooms.push(cover) - 1, frame.bounds, frame)),
  ];
  const isListed = ({ polygon, doubleSided }: Face) =>
    regionsFacing(space.root, frame, polygon, doubleSided).length > 0;
  const outside = exits.length > 0 || !faces.every(isListed) ? [rooms.push(outsideRoom(frame)) - 1] : [];

  return {
    rooms,
    portals: portalsOf([...joinOpenings(between, frame, alike), ...exits], rooms, dividers, frame),
    listing: {
      kind: 'by space',
      frame,
      tree: packTree(space.root),
      roomsOfRegion: pieces.map((_, room) => [room]),
      outside,
      guessed: [],
      leaks: showing.map(({ plane, points }) => ({ plane, points })),
      outsideListsAll: covers.length > 0,
    },
    warnings,
  };
}
