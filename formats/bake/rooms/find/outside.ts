/**
 * The room that stands for the void. No eye is ever in it, so from there the frustum culls. It holds the
 * triangles that face no room. Where a level leaks, a line can leave and come back in through the back of any
 * face, so this room also lists every triangle that lies beyond a leak and is turned toward it.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { boxOf, centerOfBox } from '../../../geometry/box.ts';
import { boxPlanes, type Plane } from '../../../geometry/plane.ts';
import { FRONT, facesOfSolid, type Polygon, planeOf, sideOf } from '../../../geometry/polygon.ts';
import { distance } from '../../../geometry/vector.ts';
import type { Box, Room, RoomShape } from '../../../pack/index.ts';
import type { Face } from '../input.ts';
import { VOID } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';
import { alike, joinOpenings, type Opening, withoutCracks } from './openings.ts';

/** An opening whose plane faces the void. */
export type Leak = Pick<Opening, 'plane' | 'points'>;

/** Past this many leaks, testing each costs more than listing everything. */
const MOST_LEAKS_TESTED = 400;
const BOX_FACES = 6;

/** A small box under the level's corner, all of it trimmed away. */
export const outsideRoom = ({ bounds: { min } }: Frame): Room => ({
  name: 'outside',
  min: [min[0] - 1, min[1] - 1, min[2] - 1],
  max: [...min],
  planes: [[0, 1, 0, min[1] - 2]],
  nests: false,
});

export const isOutside = ({ min, planes }: RoomShape): boolean =>
  planes?.some(([, y, , offset]) => y > 0.9999 && offset < min[1]) ?? false;

/** `facing` is the polygon's plane, unless it is drawn from both sides. */
const showsThrough = (leak: Leak, polygon: Polygon, facing: Plane | undefined, { seam }: Frame): boolean =>
  Boolean(sideOf(polygon, leak.plane, 2 * seam) & FRONT) &&
  (!facing || Boolean(sideOf(leak.points, facing, 2 * seam) & FRONT));

/** The openings to the void, less cracks. */
export const leaksOf = (openings: Opening[], frame: Frame): Opening[] =>
  withoutCracks(
    openings.filter(({ front }) => front === VOID),
    frame,
  );

/** The leaks through which something can be seen. */
export function leaksThatShow(leaks: Opening[], faces: Face[], frame: Frame): Opening[] {
  if (leaks.length === 0 || leaks.length > MOST_LEAKS_TESTED) return leaks;
  const planes = faces.map((face) => (face.doubleSided ? undefined : planeOf(face.polygon)));
  return leaks.filter((leak) =>
    faces.some((face, at) => showsThrough(leak, face.polygon, planes[at], frame)),
  );
}

export function seenThroughLeaks(
  leaks: Leak[],
  triangle: Polygon,
  doubleSided: boolean,
  frame: Frame,
): boolean {
  if (leaks.length === 0 || leaks.length > MOST_LEAKS_TESTED) return leaks.length > 0;
  const facing = doubleSided ? undefined : planeOf(triangle);
  return leaks.some((leak) => showsThrough(leak, triangle, facing, frame));
}

/** Few openings for the leaks of each room. A line through any leak also leaves a box around them all. */
export function gatherLeaks(leaks: Opening[], frame: Frame): Opening[] {
  const byRoom = new Map<number, Opening[]>();
  for (const leak of leaks) if (!byRoom.get(leak.back)?.push(leak)) byRoom.set(leak.back, [leak]);
  return [...byRoom].flatMap(([room, all]) => {
    const own = all.length > MOST_LEAKS_TESTED ? all : joinOpenings(all, frame, alike);
    return own.length <= 2 * BOX_FACES
      ? own
      : waysOut(room, boxOf(own.flatMap((leak) => leak.points)), frame);
  });
}

/** Openings from a room to the void, on every side of a box, and past any eye that the culler takes to be in it. */
export function waysOut(room: number, box: Box, frame: Frame): Opening[] {
  const margin = ROOM_TOLERANCE + frame.gap;
  const planes = boxPlanes(box, margin);
  return facesOfSolid(planes, centerOfBox(box), distance(box.min, box.max) + 4 * margin).map(
    (points, side) => ({
      front: VOID,
      back: room,
      plane: planes[side],
      points,
      box: boxOf(points),
      area: 0,
      divider: -1,
    }),
  );
}
