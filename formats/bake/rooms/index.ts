/** The rooms and portals of a level, marked or found, and which rooms list each triangle. */
import type { Scene } from '../../import/scene.ts';
import type { Portal, Room, Vec3 } from '../../pack/index.ts';
import { doorsOf, portalsOfDoors } from './doors.ts';
import { type Found, findRooms } from './find/find.ts';
import { listByShape } from './listing.ts';
import { joinMarkedRooms } from './marked.ts';
import { indexShapes } from './shapes.ts';
import { type BlocksSight, facesOf, polygonAt } from './triangles.ts';

export interface RoomOptions {
  blocksSight: BlocksSight;
  /** The narrowest opening that counts as open, in metres. */
  smallestGap?: number;
  onProgress?: (fraction: number) => void;
}

export interface RoomLayout {
  rooms: Room[];
  portals: Portal[];
  /** True when the level marked no rooms, so that these came from its geometry. */
  found: boolean;
  warnings: string[];
  /** By index into the scene's entities, the portals that each door shuts. */
  doorPortals: Map<number, number[]>;
  /** The rooms that list the triangle at `positions[at]`, ascending. None means the catch-all. */
  roomsOf(positions: ArrayLike<number>, at: number, doubleSided: boolean): number[];
  /** A room that holds the point, or −1. */
  roomAt(point: Vec3): number;
}

export const SMALLEST_GAP = 0.02;

/** The most rooms that one warning names. */
const NAMED = 8;

function warnOfLoneRooms(rooms: Room[], portals: Portal[], warnings: string[]): void {
  const reached = new Set(portals.flatMap((portal) => portal.rooms));
  const lone = rooms.filter((room, index) => !reached.has(index) && room.nests !== false);
  if (lone.length === 0 || rooms.length === 1) return;
  const names = lone.slice(0, NAMED).map(({ name }) => `"${name}"`);
  const list = names.join(', ') + (lone.length > NAMED ? ` and ${lone.length - NAMED} more` : '');
  warnings.push(
    `no portal reaches ${lone.length === 1 ? 'room' : 'rooms'} ${list}, which no other room will show. Put a portal in each opening.`,
  );
}

function markedRooms(scene: Scene, warnings: string[]): Found {
  const { rooms, portals } = joinMarkedRooms(scene, warnings);
  const shapes = indexShapes(rooms);
  return { rooms, portals, list: listByShape(shapes), roomAt: (point) => shapes.at(point, 1e-3)[0] ?? -1 };
}

export function layOutRooms(scene: Scene, options: RoomOptions): RoomLayout {
  const { blocksSight, smallestGap = SMALLEST_GAP, onProgress = () => {} } = options;
  const warnings: string[] = [];
  const found = scene.rooms.length === 0;
  const doors = doorsOf(scene, blocksSight);
  // A large marked level with no doors never needs its faces.
  const faces = found || doors.length > 0 ? facesOf(scene, scene.surfaces, blocksSight) : [];
  const { rooms, portals, list, roomAt } = found
    ? findRooms({ scene, faces, doors, gap: smallestGap, warnings, onProgress })
    : markedRooms(scene, warnings);
  warnOfLoneRooms(rooms, portals, warnings);
  return {
    rooms,
    portals,
    found,
    warnings,
    doorPortals: portalsOfDoors(doors, portals, faces, smallestGap),
    roomsOf: (positions, at, doubleSided) => list(polygonAt(positions, at), doubleSided),
    roomAt,
  };
}
