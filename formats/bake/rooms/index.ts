/** The rooms and portals of a level, marked or found. */
import { boxesMeet } from '../../geometry/box.ts';
import type { Portal, Room } from '../../pack/index.ts';
import { portalsOfDoors } from './doors.ts';
import { type Found, findRooms } from './find/find.ts';
import { type Face, facesOf, type RoomInput } from './input.ts';
import { growToDoors, joinMarkedRooms } from './marked.ts';
import { surveyOverhangs } from './overhangs.ts';
import { listSavedRooms } from './saved.ts';

/** Plain data. `createLister` says from it which rooms list a triangle. */
export interface RoomLayout extends Found {
  /** True when the level marked no rooms, so that these came from its geometry. */
  found: boolean;
  /** For each of the input's doors, the portals that it shuts. */
  doorPortals: number[][];
}

/** The most rooms that one warning names. */
const NAMED = 8;
/** Metres outside a room's box within which a warp leads to it. */
const WARP_REACH = 0.15;

function warnOfLoneRooms(rooms: Room[], portals: Portal[], { warps }: RoomInput): string[] {
  const reached = new Set(portals.flatMap((portal) => portal.rooms));
  const lone = rooms.filter(
    (room, index) =>
      !reached.has(index) &&
      room.nests !== false &&
      !warps.some((warp) => boxesMeet(room, { min: warp, max: warp }, WARP_REACH)),
  );
  if (lone.length === 0 || rooms.length === 1) return [];
  const names = lone.slice(0, NAMED).map(({ name }) => `"${name}"`);
  const list = names.join(', ') + (lone.length > NAMED ? ` and ${lone.length - NAMED} more` : '');
  return [
    `no portal reaches ${lone.length === 1 ? 'room' : 'rooms'} ${list}, which no other room will show. Put a portal in each opening.`,
  ];
}

function markedRooms(input: RoomInput, faces: Face[]): RoomLayout {
  // Rooms that were found and saved do not nest, and those that a maker draws do.
  const wereFound = input.rooms.filter((room) => room.nests === false).length > input.rooms.length / 2;
  const warnings: string[] = [];
  const { rooms, portals } = joinMarkedRooms(input, warnings);
  const doorPortals = portalsOfDoors(input.doors, portals, faces, input.gap, wereFound);
  growToDoors(rooms, portals, input.doors, doorPortals);
  return {
    rooms,
    portals,
    found: false,
    doorPortals,
    listing: wereFound
      ? listSavedRooms(input, faces, rooms, portals)
      : { kind: 'by shape', beyond: input.draft ? undefined : surveyOverhangs(input, faces, rooms) },
    warnings: [...warnings, ...warnOfLoneRooms(rooms, portals, input)],
  };
}

export function layOutRooms(input: RoomInput, onProgress: (fraction: number) => void = () => {}): RoomLayout {
  const faces = facesOf(input.runs);
  if (input.rooms.length > 0) return markedRooms(input, faces);
  const found = findRooms(input, faces, onProgress);
  return {
    ...found,
    found: true,
    doorPortals: portalsOfDoors(input.doors, found.portals, faces, input.gap, true),
  };
}
