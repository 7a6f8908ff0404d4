/** Which rooms list a triangle, and which room holds a point, from the plain data that laying out rooms gives. */
import { ROOM_TOLERANCE } from '../../../cull/locate.ts';
import { boxOf } from '../../geometry/box.ts';
import { roomPlanes } from '../../geometry/plane.ts';
import { clipBehind, type Polygon } from '../../geometry/polygon.ts';
import type { Room, Vec3 } from '../../pack/index.ts';
import { listByShape } from './by-shape.ts';
import { type Leak, seenThroughLeaks } from './find/outside.ts';
import { indexShapes } from './shapes.ts';
import { VOID } from './space/cells.ts';
import type { Frame } from './space/frame.ts';
import { type PackedTree, regionAt, regionsFacing, unpackTree } from './space/regions.ts';

/** The level's space in regions, and the rooms from which each is seen. */
export interface Regions {
  frame: Frame;
  tree: PackedTree;
  roomsOfRegion: number[][];
}

/** Found rooms, saved or not. */
interface BySpace extends Regions {
  kind: 'by space';
  /** True for a region that no one room holds, after edits. The rooms' shapes add to its list. */
  guessed: boolean[];
  /** The room that stands for the void, if there is one. */
  outside: number[];
  leaks: Leak[];
  /** True when an eye in the air round the building can start from a room, and so may see anything. */
  outsideListsAll: boolean;
}

/** Marked rooms. */
interface ByShape {
  kind: 'by shape';
  /** The space outside all the boxes, where some triangle pokes out into it. */
  beyond?: Regions;
  /** Rooms that list every triangle. */
  always?: number[];
}

export type Listing = { kind: 'one room' } | BySpace | ByShape;

export interface Lister {
  /** The rooms that list a triangle, ascending. None means the catch-all. */
  roomsOf(triangle: Polygon, doubleSided: boolean): number[];
  /** A room that holds the point, or −1. */
  roomAt(point: Vec3): number;
}

const ascending = (rooms: number[]) => (rooms.length > 1 ? [...new Set(rooms)].sort((a, b) => a - b) : rooms);

export function createLister({ rooms, listing }: { rooms: Room[]; listing: Listing }): Lister {
  if (listing.kind === 'one room') return { roomsOf: () => [0], roomAt: () => 0 };
  const shapes = indexShapes(rooms);
  const shapeAt = (point: Vec3) => shapes.at(point, 1e-3)[0] ?? -1;

  if (listing.kind === 'by shape') {
    const { beyond, always = [] } = listing;
    const root = beyond && unpackTree(beyond.tree);
    const seenFrom =
      root &&
      ((triangle: Polygon, doubleSided: boolean) =>
        regionsFacing(root, beyond.frame, triangle, doubleSided).flatMap(
          (region) => beyond.roomsOfRegion[region],
        ));
    const byShape = listByShape(shapes, seenFrom);
    return {
      roomsOf(triangle, doubleSided) {
        const own = byShape(triangle, doubleSided);
        return own.length > 0 ? ascending([...own, ...always]) : own;
      },
      roomAt: shapeAt,
    };
  }

  const { frame, roomsOfRegion, guessed, outside, leaks, outsideListsAll } = listing;
  const root = unpackTree(listing.tree);
  const byShape = listByShape(shapes);
  const hulls = rooms.map((room) => roomPlanes(room, frame.gap + ROOM_TOLERANCE));
  const touching = (triangle: Polygon) =>
    shapes
      .near(boxOf(triangle), frame.gap + ROOM_TOLERANCE)
      .filter((room) => clipBehind(triangle, hulls[room], 0));
  /** Where `outside` lists a triangle already, only the rooms that reach it are missing. */
  const guessRooms = (region: number, triangle: Polygon, doubleSided: boolean) =>
    roomsOfRegion[region].length > 0 ? touching(triangle) : byShape(triangle, doubleSided);
  return {
    roomsOf(triangle, doubleSided) {
      const regions = regionsFacing(root, frame, triangle, doubleSided);
      if (regions.length + outside.length === 0) return touching(triangle);
      const own: number[] = [];
      for (const region of regions) {
        const guess = guessed[region] ? guessRooms(region, triangle, doubleSided) : [];
        if (guess.length + roomsOfRegion[region].length === 0) return [];
        own.push(...roomsOfRegion[region], ...guess);
      }
      const facesAir = regions.length === 0 || outsideListsAll;
      if (facesAir || seenThroughLeaks(leaks, triangle, doubleSided, frame)) own.push(...outside);
      return ascending(own);
    },
    roomAt(point) {
      const region = regionAt(root, point);
      if (region === VOID) return -1;
      return guessed[region] ? shapeAt(point) : roomsOfRegion[region][0];
    },
  };
}
