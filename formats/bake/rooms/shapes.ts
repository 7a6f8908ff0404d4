/** Rooms as volumes: which are near a box, which hold a point, and which nest in which. */
import { boxesTouching, buildBoxIndex } from '../../../cull/box-index.ts';
import { encloses } from '../../../cull/locate.ts';
import { heightOver, roomPlanes } from '../../geometry/plane.ts';
import type { Box, RoomShape, Vec3 } from '../../pack/index.ts';

export interface Shapes {
  rooms: RoomShape[];
  /** The rooms whose boxes come within `reach` of a box, ascending. */
  near(box: Box, reach: number): number[];
  /** Whether the first room gives up the points of the second. */
  encloses(outer: number, inner: number): boolean;
  /** The rooms that hold a point, less those that give it up. */
  at(point: Vec3, margin?: number): number[];
}

const holds = (room: RoomShape, point: Vec3, margin: number): boolean =>
  roomPlanes(room, margin).every((plane) => heightOver(plane, point) <= 0);

export function indexShapes(rooms: RoomShape[]): Shapes {
  const boxes = Float64Array.from(rooms.flatMap(({ min, max }) => [...min, ...max]));
  const index = buildBoxIndex(boxes);
  const query = new Float64Array(6);
  const found = new Int32Array(rooms.length);
  const shapes: Shapes = {
    rooms,
    near({ min, max }, reach) {
      for (let axis = 0; axis < 3; axis++) {
        query[axis] = min[axis] - reach;
        query[axis + 3] = max[axis] + reach;
      }
      const near: number[] = [];
      for (let i = boxesTouching(index, query, found) - 1; i >= 0; i--) near.push(found[i]);
      return near.sort((a, b) => a - b);
    },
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
