/**
 * The air round a building is in no room, but a room's convex shape can take some in, beside a vault or in the
 * crook of a wall, and an eye there would start from that room alone. So those pockets are covered by a few
 * empty rooms that open to the outside on every side. An eye indoors that is in one of them only draws more.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { along, pointsOf, unit } from '../../../geometry/vector.ts';
import type { Box, Room, Vec3 } from '../../../pack/index.ts';
import { createTracer } from '../../rays.ts';
import { boundsOf, centreOf, clip, flip, type Plane, type Polygon, squareOn } from '../polygon.ts';
import { indexShapes, roomPlanes } from '../shapes.ts';
import type { Face } from '../triangles.ts';
import type { Cell } from './cells.ts';
import type { Frame } from './frame.ts';
import { type Crowd, type Hull, hullDirections, hullOfBoth, hullOfPoints, shapeOf } from './hulls.ts';

/** Metres. No eye is nearer than this to a wall, or its near plane would cut into it. */
const CLEARANCE = 0.12;
const MOST_COVERS = 200;
/** Covers are halved until they hold no more than this share of the eyes indoors. */
const CAUGHT = 0.01;

const STEPS = [-1, 0, 1];
const AROUND = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => [x, y, z])))
  .filter((step) => step.some(Boolean))
  .map(unit);

/** The faces of the solid that lies below all the planes, and within a box. */
function facesOfSolid(planes: Plane[], { min, max }: Box): Polygon[] {
  const radius = 2 * Math.hypot(...along(max, min, -1)) + 1;
  return planes.flatMap((plane) => {
    const face = clip(squareOn(plane, min, radius), planes);
    return face ? [face] : [];
  });
}

/** The corners of the part of a cell that is within a solid. */
function overlapOf(cell: Cell, planes: Plane[], faces: Polygon[]): Polygon {
  const own = new Map(cell.facets.map(({ plane, back }) => [plane, back === cell ? plane : flip(plane)]));
  const sides = [...own.values()];
  return [
    ...cell.facets.flatMap(({ polygon }) => clip(polygon, planes) ?? []),
    ...faces.flatMap((face) => clip(face, sides) ?? []),
  ];
}

/** The corners of each part of the air that is in a room's shape and has space for an eye. */
function findPockets(rooms: Room[], air: Cell[], walls: Face[]): Polygon[] {
  const pockets: Polygon[] = [];
  const tracer = createTracer(Float32Array.from(walls.flatMap(({ polygon }) => polygon)));
  const isClear = (point: Vec3) => AROUND.every((way) => tracer.any(point, way, CLEARANCE) < 0);
  const index = indexShapes(air.map(({ facets }) => boundsOf(facets.flatMap((facet) => facet.polygon))));
  for (const room of rooms) {
    // The culler's tolerance is a cube, which reaches farther toward a slanted plane.
    const planes = roomPlanes(room, 0).map(
      ([x, y, z, offset]): Plane => [
        x,
        y,
        z,
        offset + ROOM_TOLERANCE * (Math.abs(x) + Math.abs(y) + Math.abs(z)),
      ],
    );
    const faces = facesOfSolid(planes, room);
    for (const cell of index.near(room, ROOM_TOLERANCE)) {
      const overlap = overlapOf(air[cell], planes, faces);
      if (overlap.length === 0) continue;
      const centre = centreOf(overlap);
      const corners = pointsOf(overlap);
      const halfway = (corner: Vec3) => along(centre, along(corner, centre, -1), 0.5);
      if (isClear(centre) || corners.some((corner) => isClear(corner) || isClear(halfway(corner))))
        pockets.push(overlap);
    }
  }
  return pockets;
}

interface Cover {
  pockets: Hull[];
  hull: Hull;
  /** How many eyes it holds. */
  caught: number;
}

export function coverPockets(rooms: Room[], air: Cell[], walls: Face[], eyes: Crowd, frame: Frame): Room[] {
  const directions = hullDirections(frame);
  const all = findPockets(rooms, air, walls).map((corners) => hullOfPoints(corners, directions));
  if (all.length === 0) return [];
  const coverOf = (pockets: Hull[]): Cover => {
    const hull = pockets.reduce(hullOfBoth);
    return { pockets, hull, caught: eyes.within(hull).length };
  };
  const caughtBy = (covers: Cover[]) => covers.reduce((sum, cover) => sum + cover.caught, 0);
  const halves = ({ pockets }: Cover, direction: number) => {
    const middle = (hull: Hull) => hull[direction * 2] - hull[direction * 2 + 1];
    const row = pockets.toSorted((a, b) => middle(a) - middle(b));
    return [row.slice(0, row.length >> 1), row.slice(row.length >> 1)].map(coverOf);
  };

  const covers = [coverOf(all)];
  while (covers.length < MOST_COVERS && caughtBy(covers) > CAUGHT * eyes.points.length) {
    const [worst] = covers.filter(({ pockets }) => pockets.length > 1).sort((a, b) => b.caught - a.caught);
    if (!worst?.caught) break;
    const [best] = directions
      .map((_, direction) => halves(worst, direction))
      .sort((a, b) => caughtBy(a) - caughtBy(b));
    covers.splice(covers.indexOf(worst), 1, ...best);
  }
  return covers.map(({ hull }, index) => ({
    name: `air${index + 1}`,
    ...shapeOf(hull, directions, 0.05 * frame.metre),
  }));
}
