/** The rooms and portals of a level, marked or found, and which rooms list each triangle. */
import type { Scene } from '../../import/scene.ts';
import type { Portal, Room, Vec3 } from '../../pack/types.ts';
import { doorsOf, portalsOfDoors } from './doors.ts';
import { listByShape } from './listing.ts';
import { joinMarkedRooms } from './marked.ts';
import { boundsOf, emptyBox } from './polygon.ts';
import { indexShapes } from './shapes.ts';
import { type BlocksSight, facesOf, triangleAt } from './triangles.ts';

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

export function layOutRooms(scene: Scene, options: RoomOptions): RoomLayout {
  const { blocksSight, smallestGap = SMALLEST_GAP } = options;
  const warnings: string[] = [];
  const found = scene.rooms.length === 0;
  const bounds = boundsOf([0, 0, 0], emptyBox());
  for (const { positions } of scene.surfaces) boundsOf(positions, bounds);
  const { rooms, portals } = found
    ? { rooms: [{ name: 'level', ...bounds }], portals: [] }
    : joinMarkedRooms(scene, warnings);
  warnOfLoneRooms(rooms, portals, warnings);
  const shapes = indexShapes(rooms);
  const list = listByShape(shapes);
  const faces = () => facesOf(scene, scene.surfaces, blocksSight);
  return {
    rooms,
    portals,
    found,
    warnings,
    doorPortals: portalsOfDoors(doorsOf(scene, blocksSight), portals, faces, smallestGap),
    roomsOf: (positions, at, doubleSided) => list(triangleAt(positions, at), doubleSided),
    roomAt: (point) => shapes.at(point, 1e-3)[0] ?? -1,
  };
}
