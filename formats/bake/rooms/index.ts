/** The rooms and portals of a level, marked or found, and which rooms list each triangle. */
import type { Scene } from '../../import/scene.ts';
import type { Portal, Room, Vec3 } from '../../pack/index.ts';
import { doorsOf, portalsOfDoors } from './doors.ts';
import { type Found, findRooms, type Search } from './find/find.ts';
import { listBySpace } from './find/refit.ts';
import { listByShape } from './listing.ts';
import { growToDoors, joinMarkedRooms } from './marked.ts';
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

const SMALLEST_GAP = 0.02;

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

/** Whether the rooms are mostly ones that were found and saved, rather than drawn by the maker. */
const wereFound = ({ rooms }: Scene) =>
  rooms.filter((room) => room.nests === false).length > rooms.length / 2;

function markedRooms({ scene, faces, doors, gap, warnings }: Search): Found {
  const { rooms, portals } = joinMarkedRooms(scene, warnings);
  const doorPortals = portalsOfDoors(doors, portals, faces, gap, wereFound(scene));
  growToDoors(rooms, portals, doors, doorPortals);
  const shapes = indexShapes(rooms);
  const list = wereFound(scene) ? listBySpace(scene, faces, shapes, portals, gap) : listByShape(shapes);
  return { rooms, portals, doorPortals, list, roomAt: (point) => shapes.at(point, 1e-3)[0] ?? -1 };
}

export function layOutRooms(scene: Scene, options: RoomOptions): RoomLayout {
  const { blocksSight, smallestGap = SMALLEST_GAP, onProgress = () => {} } = options;
  const warnings: string[] = [];
  const found = scene.rooms.length === 0;
  const doors = doorsOf(scene, blocksSight);
  const fixed = [scene, ...scene.sockets].flatMap((part) => part.surfaces);
  // A large marked level with no doors never needs its faces.
  const faces = found || wereFound(scene) || doors.length > 0 ? facesOf(scene, fixed, blocksSight) : [];
  const search = { scene, faces, doors, gap: smallestGap, warnings, onProgress };
  const { rooms, portals, doorPortals, list, roomAt } = found ? findRooms(search) : markedRooms(search);
  warnOfLoneRooms(rooms, portals, warnings);
  return {
    rooms,
    portals,
    found,
    warnings,
    doorPortals,
    roomsOf: (positions, at, doubleSided) => list(polygonAt(positions, at), doubleSided),
    roomAt,
  };
}
