/**
 * Why a hole is there. The line of sight through it is followed from room to room, to the first place where it
 * leaves the rooms that culling reached without passing a portal.
 */
import { polygonPlane } from '../../../cull/graph.ts';
import { locateRooms } from '../../../cull/index.ts';
import { listAt } from '../../../cull/lists.ts';
import { heightOver, planeThrough } from '../../geometry/plane.ts';
import { edgePlanes } from '../../geometry/polygon.ts';
import { along, describePoint, dot } from '../../geometry/vector.ts';
import type { Portal, Pose, Vec3 } from '../../pack/index.ts';
import { type Sight, surfacesAlong } from './sight.ts';

export interface Cause {
  kind: 'missing portal' | 'small portal' | 'shut door' | 'unlisted surface' | 'unknown';
  /** The last room that was reached along the line, then the one that was lost. */
  rooms: string[];
  portal?: string;
  /** Where to look. */
  position?: Vec3;
  message: string;
}

/** Metres between the places on a line where we ask which rooms hold it, and the most such places. */
const STEP = 0.05;
const MOST_STEPS = 4000;
/** A line that misses a portal by more than this, in metres, went through some other opening. */
const NEAR_MISS = 1.5;

/** How far along a line it meets a portal's plane, and how far outside the portal it is there. */
function crossing({ corners }: Portal, eye: Pose, direction: Vec3): { distance: number; miss: number } {
  const { centre, normal } = polygonPlane(corners);
  const distance = -heightOver(planeThrough(centre, normal), eye) / dot(normal, direction);
  const point = along(eye, direction, distance);
  return {
    distance,
    miss: Math.max(...edgePlanes(corners, normal).map((edge) => heightOver(edge, point))),
  };
}

/** `shut` has the portals that doors close. `direction` is from the eye through the hole. */
export function causeOf(sight: Sight, shut: Set<number>, pose: Pose, direction: Vec3): Cause {
  const { level, graph } = sight;
  const hit = surfacesAlong(sight, pose, direction).at(-1);
  const found = new Int32Array(level.rooms.length);
  const roomsAt = (distance: number) => [
    ...found.subarray(0, locateRooms(graph, along(pose, direction, distance), found)),
  ];
  const nameOf = (room: number) => level.rooms[room].name;
  const reached = new Set(roomsAt(0));
  const unknown: Cause = {
    kind: 'unknown',
    rooms: [...reached].map(nameOf),
    message:
      'No fault in the rooms or portals lies along this line. Look for a prop or a model that reaches out of its room.',
  };
  if (!hit) return unknown;

  const crossings = level.portals
    .map((portal, index) => ({ portal, index, ...crossing(portal, pose, direction) }))
    .filter(
      ({ distance, miss }) => distance > -STEP && distance < hit.distance + NEAR_MISS && miss < NEAR_MISS,
    )
    .sort((a, b) => a.distance - b.distance);
  for (const { portal, index, distance, miss } of crossings) {
    const open = miss <= 0 && distance <= hit.distance && !shut.has(index);
    if (open && portal.rooms.some((room) => reached.has(room)))
      for (const room of portal.rooms) reached.add(room);
  }
  const listing = level.rooms.flatMap((_, room) =>
    listAt(level.buckets, room).includes(hit.cluster) ? room : [],
  );
  if (listing.length === 0 || listing.some((room) => reached.has(room))) {
    // Through the corner of a portal's rectangle, a room is drawn that the line does not reach.
    if (listing.length === 0 || roomsAt(hit.distance - STEP).some((room) => reached.has(room)))
      return unknown;
  }

  let before = roomsAt(0);
  let distance = 0;
  let lost: number[] = [];
  for (const step = Math.max(STEP, hit.distance / MOST_STEPS); distance < hit.distance; distance += step) {
    const here = roomsAt(distance);
    const known = here.filter((room) => reached.has(room));
    if (known.length > 0) before = known;
    else if (here.length > 0) {
      lost = here;
      break;
    }
  }
  // Boxes may overlap, so the line can end while it is still in the box of a room that was reached.
  if (lost.length === 0) lost = roomsAt(hit.distance - STEP).filter((room) => listing.includes(room));
  if (lost.length === 0) {
    const [from, owner] = [nameOf(before[0]), nameOf(listing[0])];
    return {
      kind: 'unlisted surface',
      rooms: [from, owner],
      position: hit.point,
      message: `The surface at ${describePoint(hit.point)} is seen from "${from}" but belongs to "${owner}". Fit the boxes of both rooms to their walls, or join them with a portal.`,
    };
  }

  const joins = ({ rooms: [a, b] }: Portal) =>
    (reached.has(a) && lost.includes(b)) || (reached.has(b) && lost.includes(a));
  const [near] = crossings.filter(({ portal }) => joins(portal)).sort((a, b) => a.miss - b.miss);
  if (!near) {
    const [from, to] = [nameOf(before[0]), nameOf(lost[0])];
    const position = along(pose, direction, Math.min(distance, hit.distance));
    return {
      kind: 'missing portal',
      rooms: [from, to],
      position,
      message: `A portal is missing between "${from}" and "${to}", near ${describePoint(position)}. Add one that fills the opening.`,
    };
  }
  const { name, rooms } = near.portal;
  const position = along(pose, direction, near.distance);
  const about = {
    rooms: (reached.has(rooms[0]) ? rooms : rooms.toReversed()).map(nameOf),
    portal: name,
    position,
  };
  return near.miss <= 0
    ? {
        kind: 'shut door',
        ...about,
        message: `A door shuts portal "${name}", but one can see past it at ${describePoint(position)}. Make the door fill its opening.`,
      }
    : {
        kind: 'small portal',
        ...about,
        message: `Portal "${name}" is smaller than its opening: a line of sight passes ${near.miss.toFixed(2)} m outside it, at ${describePoint(position)}. Make it larger.`,
      };
}
