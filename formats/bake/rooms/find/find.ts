/**
 * Finds the rooms of a level that marks none. Cells tile the space exactly, rooms are sets of cells, a portal
 * covers every gap between two rooms, and a triangle is listed in each room that it faces into. So however
 * the cells are grouped, nothing in sight is lost, and the grouping is free to aim at speed alone.
 */
import { emptyBox } from '../../../geometry/box.ts';
import { along, pointsOf, unit } from '../../../geometry/vector.ts';
import type { Scene } from '../../../import/scene.ts';
import type { Portal, Room, Vec3 } from '../../../pack/index.ts';
import { type Door, portalsOfDoors } from '../doors.ts';
import { areaOf, areaVector, boundsOf, moved, type Polygon } from '../polygon.ts';
import type { Face } from '../triangles.ts';
import { carve } from './carve.ts';
import { type Cell, connected, leafAt, leavesOf, totalVolume, VOID, visitLeaves } from './cells.ts';
import { scatterBystanders, scatterEyes } from './eyes.ts';
import { cutAtFences, fencesOf, fitsIn, placeFences } from './fences.ts';
import { type Frame, frameOf } from './frame.ts';
import { crowdOf, hullDirections, hullOf, shapeOf } from './hulls.ts';
import { closeRanks, type Group, mergePieces } from './merge.ts';
import { findOpenings, type Opening, outlineOf, withoutCracks } from './openings.ts';
import { findOutdoors } from './outdoors.ts';
import {
  gatherLeaks,
  leaksOf,
  openToVoid,
  outsideRoom,
  seenThroughLeaks,
  stopAtLeak,
  waysOut,
} from './outside.ts';
import { cutIntoPieces } from './pieces.ts';
import { coverPockets } from './pockets.ts';
import { survey, voidCramped } from './survey.ts';

export interface Found {
  rooms: Room[];
  portals: Portal[];
  doorPortals: Map<number, number[]>;
  list(triangle: Polygon, doubleSided: boolean): number[];
  roomAt(point: Vec3): number;
}

const MOST_PIECES = 30_000;
/** A level with a smaller `metre` than this is under 4 m from corner to corner: a model, even if it is hollow. */
const MINIATURE = 0.4;
/** A few eyes always fall just past a cut, within the culler's tolerance. */
const STRANGERS = 2;
/** About how much wall one baked triangle covers, in square metres. */
const TRIANGLE_AREA = 1;
/** The baker cuts a vast level more coarsely, into about this many. */
const MOST_TRIANGLES = 60_000;
/** The baker rounds positions to 2 mm, so a triangle may lie this far from its plane, in metres. */
const ROUNDING = 0.003;

/** The regions that a triangle faces into. One in a groove narrower than the gap is seen from before it. */
export function regionsFacing(root: Cell, frame: Frame, triangle: Polygon, doubleSided: boolean): number[] {
  const normal = unit(areaVector(triangle));
  const regions = new Set<number>();
  const note = ({ region }: Cell) => region !== VOID && regions.add(region);
  for (const sign of doubleSided ? [1, -1] : [1]) {
    const facing = along([0, 0, 0], normal, sign);
    // Lifted clear of its own plane, it needs next to no tolerance, and so loses no thin end.
    visitLeaves(root, moved(triangle, facing, frame.flat + ROUNDING), facing, ROUNDING, note);
    if (regions.size === 0)
      visitLeaves(root, moved(triangle, facing, frame.gap), undefined, frame.flat, note);
  }
  return [...regions];
}

/** The level's space, carved and told from the void. */
export function surveyLevel(scene: Scene, faces: Face[], gap: number) {
  const frame = frameOf(scene, faces, gap);
  const root = carve(faces, frame);
  const start = scene.spawn && along(scene.spawn.position, [0, 1, 0], 0.5 * frame.metre);
  survey(root, frame, start);
  const outdoors = findOutdoors(root, frame, start);
  // Rooms for the air round a building would overlap the rooms in it, and cull nothing.
  if (outdoors.deserted) {
    for (const cell of outdoors.cells) cell.region = VOID;
    voidCramped(root, frame, start);
  }
  for (const { facets } of leavesOf(root)) for (const facet of facets) facet.covers = [];
  return { root, frame, outdoors };
}

function groupsOf(root: Cell, pieces: Cell[][], faces: Face[], frame: Frame): Group[] {
  const directions = hullDirections(frame);
  const triangles = new Float64Array(pieces.length);
  const boxes = pieces.map(emptyBox);
  const area = faces.reduce((sum, face) => sum + areaOf(face.polygon), 0);
  const triangleArea = Math.max(TRIANGLE_AREA, area / MOST_TRIANGLES);
  for (const { polygon, doubleSided } of faces) {
    const regions = regionsFacing(root, frame, polygon, doubleSided);
    for (const region of regions) {
      triangles[region] += Math.max(1, areaOf(polygon) / triangleArea) / regions.length;
      boundsOf(polygon, boxes[region]);
    }
  }
  return pieces.map((piece, index) => {
    const hull = hullOf(piece, directions);
    const { min, max } = boxes[index];
    const box = [
      ...min.map((low, a) => Math.max(low, -hull[a * 2 + 1] - frame.metre)),
      ...max.map((high, a) => Math.min(high, hull[a * 2] + frame.metre)),
    ];
    const clumps = triangles[index] > 0 ? [...box, triangles[index]] : [];
    return {
      pieces: [index],
      hull,
      clumps,
      triangles: triangles[index],
      volume: totalVolume(piece),
    };
  });
}

function portalsOf(openings: Opening[], rooms: Room[], frame: Frame): Portal[] {
  const uses = new Map<string, number>();
  const unique = (name: string) => {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) === 1 ? name : `${name}-${uses.get(name)}`;
  };
  return openings.flatMap((opening) => {
    const { fence, plane, outline } = opening;
    const [front, back] = [opening.front, opening.back].map((room) =>
      room === VOID ? rooms.length - 1 : room,
    );
    const portal = (name: string, polygon: Polygon): Portal => ({
      name: unique(name),
      rooms: [front, back],
      corners: pointsOf(polygon),
      oriented: true,
    });
    const found = (name: string) => portal(name, outlineOf(outline, plane, frame, 2 * frame.flat + ROUNDING));
    if (!fence?.marked) return [found(fence?.name ?? `${rooms[front].name}-${rooms[back].name}`)];
    const turned = fence.plane.slice(0, 3).reduce((sum, value, axis) => sum + value * plane[axis], 0) < 0;
    const marked = portal(fence.name, turned ? pointsOf(fence.polygon).reverse().flat() : fence.polygon);
    return fitsIn(opening, fence, frame.gap / 2) ? [marked] : [marked, found(`${fence.name}-around`)];
  });
}

const oneRoom = ({ bounds }: Frame): Found => ({
  rooms: [{ name: 'room1', ...bounds, nests: false }],
  portals: [],
  doorPortals: new Map(),
  list: () => [0],
  roomAt: () => 0,
});

export interface Search {
  scene: Scene;
  faces: Face[];
  doors: Door[];
  gap: number;
  warnings: string[];
  onProgress(fraction: number): void;
}

export function findRooms({ scene, faces, doors, gap, warnings, onProgress }: Search): Found {
  const { root, frame, outdoors } = surveyLevel(scene, faces, gap);
  onProgress(0.2);
  const isModel = frame.metre < (outdoors.sheltered ? MINIATURE : 1);
  const fences = fencesOf(scene.portals, doors, frame);
  if (isModel && fences.length + scene.sockets.length === 0) return oneRoom(frame);
  const space = leavesOf(root).filter((cell) => cell.region !== VOID);
  const directions = hullDirections(frame);
  const eyes = crowdOf(scatterEyes(root, space, outdoors, frame), directions);
  const bystanders = crowdOf(
    outdoors.deserted ? scatterBystanders(root, outdoors.cells, frame) : [],
    directions,
  );
  const trespasses = (piece: Cell[]) => {
    const hull = hullOf(piece, directions);
    const strangers = eyes.within(hull).filter((eye) => leafAt(root, eye).region !== piece[0].region);
    return strangers.length > STRANGERS || bystanders.within(hull).length > 0;
  };
  const spaces = connected(space, (facet) => facet.gapArea > 0);
  const pieces = cutAtFences(
    root,
    cutIntoPieces(spaces, frame, isModel ? 0 : MOST_PIECES, trespasses),
    fences,
    frame,
  );
  onProgress(0.35);

  const all = findOpenings(leavesOf(root), frame);
  const inner = withoutCracks(
    all.filter(({ front, back }) => front !== VOID && back !== VOID),
    frame,
  );
  placeFences(inner, fences, frame);
  const atSockets = scene.sockets.map(({ corners }) =>
    regionsFacing(root, frame, corners.toReversed().flat(), false),
  );
  const start = closeRanks(
    { groups: groupsOf(root, pieces, faces, frame), openings: inner },
    atSockets,
    frame,
  );
  const { groups, openings } = mergePieces(start, { eyes, bystanders }, frame, (done) =>
    onProgress(0.4 + 0.6 * done),
  );

  const roomOf = new Int32Array(pieces.length);
  groups.forEach((group, room) => {
    for (const piece of group.pieces) roomOf[piece] = room;
  });
  for (const piece of pieces) for (const cell of piece) cell.region = roomOf[cell.region];
  const showing = leaksOf(all, faces, frame);
  // An eye in the air looks in through a leak that shows nothing from indoors.
  const leaks = (outdoors.deserted ? openToVoid(all, frame) : showing).map((leak) => ({
    ...leak,
    front: roomOf[leak.front] ?? VOID,
    back: roomOf[leak.back] ?? VOID,
  }));

  for (const leak of leaks) stopAtLeak(groups[Math.max(leak.front, leak.back)].hull, directions, leak, frame);
  const rooms: Room[] = groups.map(({ hull }, room) => ({
    name: `room${room + 1}`,
    ...shapeOf(hull, directions, 0.05 * frame.metre),
  }));
  const covers = outdoors.deserted ? coverPockets(rooms, [...outdoors.cells], faces, eyes, frame) : [];
  const exits = [
    ...gatherLeaks(leaks, frame),
    ...covers.flatMap((cover) => waysOut(rooms.push(cover) - 1, cover, frame)),
  ];
  const listed = ({ polygon, doubleSided }: Face) =>
    regionsFacing(root, frame, polygon, doubleSided).length > 0;
  const outside = exits.length > 0 || !faces.every(listed) ? [rooms.push(outsideRoom(frame)) - 1] : [];
  const portals = portalsOf([...openings, ...exits], rooms, frame);
  for (const fence of fences) {
    if (!fence.marked || openings.some((opening) => opening.fence === fence)) continue;
    warnings.push(
      `portal "${fence.name}" has no open space on one side, and is left out. Move it into the doorway.`,
    );
  }
  if (outdoors.warning) warnings.push(outdoors.warning);

  return {
    rooms,
    portals,
    doorPortals: portalsOfDoors(doors, portals, faces, gap, true),
    list(triangle, doubleSided) {
      const facing = regionsFacing(root, frame, triangle, doubleSided).sort((a, b) => a - b);
      return facing.length === 0 ||
        (doubleSided && covers.length > 0) ||
        seenThroughLeaks(showing, triangle, doubleSided, frame)
        ? [...facing, ...outside]
        : facing;
    },
    roomAt: (point) => leafAt(root, point).region,
  };
}
