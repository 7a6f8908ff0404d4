/**
 * Rooms and portals as flat arrays. An *exit* is a portal taken in one direction: exit `2p` leaves the
 * portal's first room and exit `2p + 1` its second, so `exit ^ 1` is the way back.
 */
import { type BoxIndex, buildBoxIndex } from './box-index.ts';
import { packLists } from './lists.ts';
import type { Box, Lists, PortalShape, RoomShape, Vec3 } from './types.ts';

export interface RoomGraph {
  readonly rooms: readonly RoomShape[];
  readonly portals: readonly PortalShape[];
  /** Set a portal's entry to 1 while a door shuts it. */
  readonly shut: Uint8Array;
  /** What `cullAdjacent` needs for depth `'auto'`: the result of `findSightlines`. */
  sightlines?: Lists;
  /** @internal The room that each exit leaves. */
  readonly exitRooms: Int32Array;
  /** @internal The exits of each room. */
  readonly exits: Lists;
  /** @internal Each portal's unit normal and offset, positive on its first room's side. */
  readonly portalPlanes: Float64Array;
  /** @internal 1 where it is not known which room is on which side. */
  readonly twoWay: Uint8Array;
  /** @internal All portals' corners; portal `p` starts at `corners[cornerOffsets[p]]`. */
  readonly corners: Float64Array;
  /** @internal */
  readonly cornerOffsets: Uint32Array;
  /** @internal Six numbers a room. */
  readonly boxes: Float64Array;
  /** @internal All rooms' trimming planes; room `r` starts at `roomPlanes[planeOffsets[r]]`. */
  readonly roomPlanes: Float64Array;
  /** @internal */
  readonly planeOffsets: Uint32Array;
  /** @internal */
  readonly boxIndex: BoxIndex;
  /** @internal Over all that is drawn with each room. */
  readonly contentsIndex: BoxIndex;
}

/** How far to each side of a portal the boxes are asked which room is there, in metres, nearest first. */
const SIDE_PROBES = [0.02, 0.1, 0.3];

/** Indexes rooms and portals for culling. Call it once for a level. */
export function createRoomGraph(
  rooms: readonly RoomShape[],
  portals: readonly PortalShape[],
  sightlines?: Lists,
): RoomGraph {
  const exitRooms = new Int32Array(portals.length * 2).map((_, exit) => portals[exit >> 1].rooms[exit & 1]);
  const exits = rooms.map((): number[] => []);
  exitRooms.forEach((room, exit) => {
    if (!exits[room])
      throw new RangeError(`Portal ${exit >> 1} joins room ${room}, of ${rooms.length} rooms.`);
    exits[room].push(exit);
  });

  const portalPlanes = new Float64Array(portals.length * 4);
  const twoWay = new Uint8Array(portals.length);
  portals.forEach(({ corners, oriented, rooms: [a, b] }, portal) => {
    const { normal, centre } = polygonPlane(corners);
    const side = oriented ? 1 : sideOfFirstRoom(rooms[a], rooms[b], centre, normal);
    const offset = -(normal[0] * centre[0] + normal[1] * centre[1] + normal[2] * centre[2]);
    twoWay[portal] = side ? 0 : 1;
    portalPlanes.set(
      [...normal, offset].map((value) => value * (side || 1)),
      portal * 4,
    );
  });

  const [corners, cornerOffsets] = flatten(portals.map((portal) => portal.corners));
  const [roomPlanes, planeOffsets] = flatten(rooms.map((room) => room.planes ?? []));
  const [boxes] = flatten(rooms.map(({ min, max }) => [min, max]));
  const [contents] = flatten(
    rooms.map(({ min, max, contents }) => [
      min.map((value, a) => Math.min(value, contents?.min[a] ?? value)),
      max.map((value, a) => Math.max(value, contents?.max[a] ?? value)),
    ]),
  );
  return {
    rooms,
    portals,
    shut: new Uint8Array(portals.length),
    sightlines,
    exitRooms,
    exits: packLists(exits),
    portalPlanes,
    twoWay,
    corners,
    cornerOffsets,
    boxes,
    roomPlanes,
    planeOffsets,
    boxIndex: buildBoxIndex(boxes),
    contentsIndex: buildBoxIndex(contents),
  };
}

/** All the numbers, and where each list starts among them. `flat` is many times slower than this. */
function flatten(lists: (readonly (readonly number[])[])[]): [Float64Array, Uint32Array] {
  const numbers: number[] = [];
  const offsets = new Uint32Array(lists.length + 1);
  lists.forEach((rows, list) => {
    for (const row of rows) numbers.push(...row);
    offsets[list + 1] = numbers.length;
  });
  return [new Float64Array(numbers), offsets];
}

/** The unit normal toward which the corners run anticlockwise (by Newell's sums), and their mean. */
export function polygonPlane(corners: readonly Vec3[]): { normal: Vec3; centre: Vec3 } {
  const normal: Vec3 = [0, 0, 0];
  const centre: Vec3 = [0, 0, 0];
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length];
    for (let a = 0; a < 3; a++) {
      normal[a] += (from[(a + 1) % 3] - to[(a + 1) % 3]) * (from[(a + 2) % 3] + to[(a + 2) % 3]);
      centre[a] += from[a] / corners.length;
    }
  });
  const length = Math.hypot(...normal) || 1;
  return { normal: [normal[0] / length, normal[1] / length, normal[2] / length], centre };
}

/** 1 when the normal points into the first room, −1 when into the second, 0 when the boxes leave doubt. */
function sideOfFirstRoom(first: Box, second: Box, centre: Vec3, normal: Vec3): number {
  const holds = ({ min, max }: Box, distance: number): number =>
    Number(centre.every((c, a) => c + normal[a] * distance >= min[a] && c + normal[a] * distance <= max[a]));
  for (const distance of SIDE_PROBES) {
    const votes =
      holds(first, distance) - holds(first, -distance) + holds(second, -distance) - holds(second, distance);
    // One box alone can mislead: it may reach far past the portal and end just before it on its own side.
    if (Math.abs(votes) === 2) return votes / 2;
  }
  return 0;
}
