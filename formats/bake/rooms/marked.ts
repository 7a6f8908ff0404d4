/** Rooms and portals that the maker marked: which rooms each portal joins, and boxes grown to reach it. */
import { polygonPlane } from '../../../cull/graph.ts';
import { boxOf } from '../../geometry/box.ts';
import { spanOf } from '../../geometry/polygon.ts';
import { along, describePoint, dot } from '../../geometry/vector.ts';
import type { ScenePortal } from '../../import/scene.ts';
import { InputError } from '../../pack/error.ts';
import type { Portal, Room, Vec3 } from '../../pack/index.ts';
import { nearest } from '../../pack/nearest.ts';
import type { Door, RoomInput } from './input.ts';
import { indexShapes, type Shapes } from './shapes.ts';

/** How far to each side of a portal we look for a room, in metres, nearest first. */
const PROBES = [0.02, 0.08, 0.15, 0.3, 0.5, 0.75, 1];

/** A room this near a portal is meant, rather than one around it that also holds the wall between. */
const WALL_THICKNESS = 0.5;

/** The rooms at each probe's distance, in front of a point on a portal and behind it. */
type Probed = [front: number[][], back: number[][]];

function probe(shapes: Shapes, point: Vec3, normal: Vec3): Probed {
  const side = (sign: number) => PROBES.map((distance) => shapes.at(along(point, normal, sign * distance)));
  return [side(1), side(-1)];
}

/** Positive when a room lies more in front than behind. */
const lean = ([front, back]: Probed, room: number): number =>
  front.filter((rooms) => rooms.includes(room)).length - back.filter((rooms) => rooms.includes(room)).length;

/** The nearest room that leans to one side; several only where nothing tells them apart. */
function roomsOnSide(shapes: Shapes, probed: Probed, side: number): number[] {
  const leaning = (room: number) => lean(probed, room) * (side ? -1 : 1);
  const rows = probed[side].map((rooms) => rooms.filter((room) => leaning(room) > 0));
  const close = rows.filter((_, step) => PROBES[step] <= WALL_THICKNESS).flat();
  const innermost = (room: number) => !close.some((inner) => shapes.encloses(room, inner));
  const first = rows.map((rooms) => rooms.filter(innermost)).find((rooms) => rooms.length > 0) ?? [];
  const most = Math.max(...first.map(leaning));
  return first.filter((room) => leaning(room) === most);
}

interface Joint {
  rooms: [number, number];
  oriented: boolean;
}

/** The pairs of rooms that a portal joins, with the one in front first where that is known. */
function jointsOf(shapes: Shapes, { corners, oriented }: ScenePortal, named: number[]): Joint[] {
  if (oriented && named.length === 2) return [{ rooms: [named[0], named[1]], oriented }];
  const { centre, normal } = polygonPlane(corners);
  const middle = probe(shapes, centre, normal);
  const between = (a: number, b: number, probed: Probed): Joint => ({
    rooms: lean(probed, a) < 0 ? [b, a] : [a, b],
    oriented: lean(probed, a) * lean(probed, b) < 0,
  });
  if (named.length === 2) return [between(named[0], named[1], middle)];

  const joints = new Map<string, Joint>();
  const halfway = corners.map((corner) =>
    probe(shapes, along(centre, along(corner, centre, -1), 0.5), normal),
  );
  for (const probed of [middle, ...halfway]) {
    const [front, back] = [0, 1].map((side) => roomsOnSide(shapes, probed, side));
    // A box may reach far past the portal, and so lean neither way.
    const upright = probed[0][0].filter((room) => lean(probed, room) === 0);
    const [firsts, seconds] = [front, back].map((rooms) => (rooms.length > 0 ? rooms : upright));
    const pairs =
      named.length > 0
        ? (lean(probed, named[0]) < 0
            ? firsts
            : lean(probed, named[0]) > 0
              ? seconds
              : [...firsts, ...seconds]
          ).map((other) => [named[0], other])
        : firsts.flatMap((a) => seconds.map((b) => [a, b]));
    for (const [a, b] of pairs) {
      const key = `${Math.min(a, b)} ${Math.max(a, b)}`;
      if (a !== b && !joints.has(key)) joints.set(key, between(a, b, probed));
    }
  }
  return [...joints.values()];
}

/** Moves the faces that stop short of a portal. Sideways it stays as it is, since portals are often drawn large. */
function growToReach(room: Room, corners: Vec3[]): void {
  const { normal } = polygonPlane(corners);
  const { min, max } = boxOf(corners);
  for (let axis = 0; axis < 3; axis++) {
    const across = Math.abs(normal[axis]) > 0.1;
    if (across || max[axis] < room.min[axis]) room.min[axis] = Math.min(room.min[axis], min[axis]);
    if (across || min[axis] > room.max[axis]) room.max[axis] = Math.max(room.max[axis], max[axis]);
  }
  for (const plane of room.planes ?? []) {
    if (Math.abs(dot(plane, normal)) > 0.99) plane[3] = Math.max(plane[3], spanOf(corners, plane)[1]);
  }
}

/** A door that stands off its portal leaves a strip between them, which is seen from the door's far room. */
export function growToDoors(rooms: Room[], portals: Portal[], doors: Door[], shut: number[][]): void {
  for (const [door, { polygons }] of doors.entries()) {
    for (const portal of shut[door].map((index) => portals[index])) {
      const { centre, normal } = polygonPlane(portal.corners);
      const [low, high] = spanOf(polygons.flat(), normal).map((offset) => offset - dot(normal, centre));
      const atDoor = portal.corners.map((corner) => along(corner, normal, Math.max(low, Math.min(high, 0))));
      for (const room of portal.rooms) if (rooms[room].nests !== false) growToReach(rooms[room], atDoor);
    }
  }
}

export function joinMarkedRooms(scene: RoomInput, warnings: string[]): { rooms: Room[]; portals: Portal[] } {
  const shapes = indexShapes(scene.rooms);
  const numbers = new Map(scene.rooms.map(({ name }, room) => [name, room]));
  const quoted = (rooms: number[]) => rooms.map((room) => `"${scene.rooms[room].name}"`).join(', ');
  const rooms: Room[] = structuredClone(scene.rooms);
  const portals: Portal[] = [];

  for (const portal of scene.portals) {
    const { name, corners } = portal;
    const named = [portal.roomA, portal.roomB].flatMap((roomName) => {
      if (roomName === undefined) return [];
      const room = numbers.get(roomName);
      if (room !== undefined) return [room];
      const guess = nearest(roomName, [...numbers.keys()]);
      const remedy = guess ? `Did you mean "${guess}"?` : 'Mark that room, or correct the name.';
      throw new InputError(
        scene.file,
        `portal "${name}" names the room "${roomName}", which does not exist. ${remedy}`,
      );
    });
    if (named.length === 2 && named[0] === named[1]) {
      warnings.push(
        `portal "${name}" joins ${quoted([named[0]])} to itself, and is left out. Correct roomB.`,
      );
      continue;
    }
    const joints = jointsOf(shapes, portal, named);
    const { centre, normal } = polygonPlane(corners);
    if (joints.length === 0) {
      const beside = [...new Set([...named, ...probe(shapes, centre, normal).flat(2)])];
      const problem =
        beside.length > 0 ? `has a room on one side only (${quoted(beside)})` : 'touches no room';
      warnings.push(
        `portal "${name}" at ${describePoint(centre)} ${problem}, and is left out. Move it into the doorway, or set roomA and roomB.`,
      );
    } else if (joints.length > 1) {
      const touched = [...new Set(joints.flatMap((joint) => joint.rooms))];
      warnings.push(
        `portal "${name}" at ${describePoint(centre)} touches ${touched.length} rooms (${quoted(touched)}), so it became ${joints.length} portals. Make it smaller, or set roomA and roomB.`,
      );
    }
    joints.forEach((joint, part) => {
      const made: Portal = { name: part ? `${name}-${part + 1}` : name, corners, ...joint };
      // The maker's roomA stays first, so it is the portal that turns round.
      const turned = joint.rooms[1] === named[0] && portal.roomA !== undefined;
      portals.push(
        turned ? { ...made, rooms: [named[0], joint.rooms[0]], corners: corners.toReversed() } : made,
      );
      // A room that does not nest was found, or fitted, and reaches its openings already.
      for (const room of joint.rooms) if (rooms[room].nests !== false) growToReach(rooms[room], corners);
    });
  }
  return { rooms, portals };
}
