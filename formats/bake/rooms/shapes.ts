/** Rooms as volumes: which are near a box, which hold a point, and which nest in which. */

import { encloses } from '../../../cull/locate.ts';
import { type BoxTree, indexBoxes } from '../../geometry/box-tree.ts';
import { heightOver, roomPlanes } from '../../geometry/plane.ts';
import type { RoomShape, Vec3 } from '../../pack/index.ts';

export interface Shapes {
  rooms: RoomShape[];
  near: BoxTree;
  /** Whether the first room gives up the points of the second. */
  encloses(outer: number, inner: number): boolean;
  /** The rooms that hold a point, less those that give it up. */
  at(point: Vec3, margin?: number): number[];
}

const holds = (room: RoomShape, point: Vec3, margin: number): boolean =>
  roomPlanes(room, margin).every((plane) => heightOver(plane, point) <= 0);

export function indexShapes(rooms: RoomShape[]): Shapes {
  const boxes = Float64Array.from(rooms.flatMap(({ min, max }) => [...min, ...max]));
  const shapes: Shapes = {
    rooms,
    near: indexBoxes(rooms),
    encloses: (outer, inner) =>
      rooms[inner].nests !== false && !rooms[inner].planes && encloses(boxes, outer, inner),
    at(point, margin = 0) {
      const all = shapes
        .near({ min: point, max: point }, margin)
        .filter((r) => holds(rooms[r], point, margin));
      return all.filter((outer) => !all.some((inner) => shapes.encloses(outer, inner)));
    },
  };
  return shapes;
}
