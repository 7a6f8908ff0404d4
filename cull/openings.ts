/**
 * Culling through mirrors and warps. Each one in sight gives another view: the camera, moved by the opening's
 * link, and narrowed to its outline. Portal culling runs again for that view, from the rooms where it comes out.
 */
import { polygonPlane, type RoomGraph } from './graph.ts';
import { createLink, follow, linkWarps, reflectIn } from './links.ts';
import { roomsTouching } from './locate.ts';
import { copyOutline, createOutline, cutOutline, type Outline } from './outline.ts';
import { walkPortals } from './portals.ts';
import type { Vec3, View, VisibleRooms } from './types.ts';
import { clearVisible, createVisibleRooms, cullFrustum, showRoom } from './visible.ts';

/** A mirror, or with `exit` a warp. */
export interface OpeningShape {
  /** A flat convex polygon, anticlockwise from the front. */
  corners: Vec3[];
  /** The index of the warp that it leads to. */
  exit?: number;
}

/** An opening, made ready for culling. */
export interface PlacedOpening {
  readonly corners: Vec3[];
  /** Set it while nothing can be seen through it. */
  shut: boolean;
  /** @internal Its unit normal and offset, positive in front. */
  readonly plane: Float64Array;
  /** @internal The first `roomCount` are the rooms that it faces into. */
  readonly rooms: number[];
  /** @internal */
  roomCount: number;
  /** @internal Where a view through it comes out. For a mirror, that is itself. */
  exit: PlacedOpening | undefined;
  /** @internal */
  readonly link: Float64Array;
}

/** What is seen through one opening. Its `eye` and `matrix` are the camera's, moved, for the whole viewport. */
export interface OpeningView extends View {
  eye: Float64Array;
  matrix: Float64Array;
  /** An index into the openings. */
  opening: number;
  /** The earlier view that it is seen in, or −1 for the camera's own. */
  parent: number;
  /** How many openings it is seen through, itself included. */
  depth: number;
  /** Takes the camera's world matrix to this view's, by multiplying it from the left. */
  transform: Float64Array;
  /** Whether that turns triangles inside out, as an odd number of mirrors does. */
  mirrored: boolean;
  /** A unit normal and an offset. Clip away all that is behind this plane. */
  clip: Float64Array;
  /** The part of the screen that shows it, for a stencil. */
  outline: Outline;
  /** Pixels around that, for a scissor: left, bottom, right and top. */
  rect: Int32Array;
  /** True past the depth or the number of views allowed. It then has no rooms: fill it with a color. */
  ended: boolean;
  visible: VisibleRooms;
}

/** The result of `cullOpenings`. Start with `{ count: 0, views: [] }`, and keep one for each eye. */
export interface OpeningViews {
  /** The first `count` are in use, in order of depth. */
  count: number;
  views: OpeningView[];
}

export interface OpeningLimits {
  /** How many openings deep to look; 4 by default. */
  depth?: number;
  /** The most views that have rooms; 16 by default. */
  views?: number;
}

/** Metres. An eye no farther than this behind an opening was put there by rounding. */
export const ON_OPENING = 0.003;
/** An eye in an opening's plane is taken to be this far in front, so that the opening fills half of all it sees. */
export const HAIR = 1e-4;
/** How far in front of an opening its rooms are looked for. */
const ROOM_REACH = 0.1;

export const heightOver = (plane: ArrayLike<number>, point: ArrayLike<number>): number =>
  plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];

const box = new Float64Array(6);
let touched = new Int32Array(0);

/** Call it when an opening's corners or plane have changed. */
export function placeOpening(graph: RoomGraph, opening: PlacedOpening): void {
  const { corners, plane } = opening;
  box.fill(Infinity, 0, 3).fill(-Infinity, 3);
  plane[3] = 0;
  for (let a = 0; a < 3; a++) {
    plane[3] -= plane[a] * corners[0][a];
    for (let i = 0; i < corners.length; i++) {
      box[a] = Math.min(box[a], corners[i][a] + Math.min(0, plane[a] * ROOM_REACH));
      box[3 + a] = Math.max(box[3 + a], corners[i][a] + Math.max(0, plane[a] * ROOM_REACH));
    }
  }
  if (touched.length < graph.rooms.length) touched = new Int32Array(graph.rooms.length);
  opening.roomCount = roomsTouching(graph, box, touched);
  for (let i = 0; i < opening.roomCount; i++) opening.rooms[i] = touched[i];
  if (opening.exit === opening) reflectIn(plane, opening.link);
}

/** Leads a warp to another. Returns false, and changes nothing, if they do not fit. */
export function joinWarp(warp: PlacedOpening, exit: PlacedOpening | undefined): boolean {
  const link = exit && exit !== warp && linkWarps(warp.corners, exit.corners);
  if (!link) return false;
  warp.link.set(link);
  warp.exit = exit;
  return true;
}

/** Indexes mirrors and warps for `cullOpenings`. A warp whose exit is missing or does not fit shows nothing. */
export function createOpenings(graph: RoomGraph, shapes: readonly OpeningShape[]): PlacedOpening[] {
  const openings = shapes.map(({ corners, exit }) => {
    const opening: PlacedOpening = {
      corners: corners.map((corner) => [...corner]),
      shut: false,
      plane: Float64Array.of(...polygonPlane(corners).normal, 0),
      rooms: [],
      roomCount: 0,
      exit: undefined,
      link: createLink(),
    };
    if (exit === undefined) opening.exit = opening;
    placeOpening(graph, opening);
    return opening;
  });
  shapes.forEach(({ exit }, index) => {
    if (exit !== undefined) joinWarp(openings[index], openings[exit]);
  });
  return openings;
}

const createView = (graph: RoomGraph): OpeningView => ({
  eye: new Float64Array(3),
  matrix: new Float64Array(16),
  width: 1,
  height: 1,
  margin: 0.5,
  slack: 0.5,
  opening: 0,
  parent: -1,
  depth: 0,
  transform: createLink(),
  mirrored: false,
  clip: new Float64Array(4),
  outline: createOutline(),
  rect: new Int32Array(4),
  ended: false,
  visible: createVisibleRooms(graph),
});

const SCREEN: Outline = { points: Float64Array.of(-1, -1, 1, -1, 1, 1, -1, 1), count: 4 };
const UNMOVED = createLink();
const NO_LIMITS: OpeningLimits = {};
const line = new Float64Array(3);
const bounds = new Float64Array(4);
const row = new Float64Array(3);
/** Clip-space x, y and w: of each corner, and of their sum. */
const projected: number[] = [-0];
const middle = new Float64Array(3);

/** Cuts an outline down to an opening. Each edge and the eye make a plane, which is a line on the screen. */
function cutToOpening(outline: Outline, { corners, plane }: PlacedOpening, { eye, matrix }: View): void {
  const back = Math.max(0, HAIR - heightOver(plane, eye));
  middle.fill(0);
  for (let i = 0; i < corners.length * 3; i++) {
    const at = i % 3 === 2 ? 3 : i % 3;
    const corner = corners[(i / 3) | 0];
    projected[i] = matrix[12 + at];
    for (let a = 0; a < 3; a++) projected[i] += matrix[a * 4 + at] * (corner[a] - plane[a] * back);
    middle[i % 3] += projected[i];
  }
  for (let to = 0, from = corners.length * 3 - 3; to < corners.length * 3; from = to, to += 3) {
    let inward = 0;
    for (let a = 0; a < 3; a++) {
      const b = (a + 1) % 3;
      const c = (a + 2) % 3;
      line[a] = projected[from + b] * projected[to + c] - projected[from + c] * projected[to + b];
      inward += line[a] * middle[a];
    }
    for (let a = 0; inward < 0 && a < 3; a++) line[a] = -line[a];
    cutOutline(outline, line);
  }
}

/** Writes the pixels around an outline through which an opening's rooms are seen. Returns false if there are none. */
function findRect(
  { outline, rect }: OpeningView,
  opening: PlacedOpening,
  view: View,
  seen: VisibleRooms,
): boolean {
  bounds.fill(Infinity, 0, 2).fill(-Infinity, 2);
  for (let at = 0; at < outline.count * 2; at++) {
    bounds[at & 1] = Math.min(bounds[at & 1], outline.points[at]);
    bounds[2 + (at & 1)] = Math.max(bounds[2 + (at & 1)], outline.points[at]);
  }
  const margin = (view.margin ?? 0) + 1;
  for (let axis = 0; axis < 2; axis++) {
    const size = axis ? view.height : view.width;
    let low = opening.roomCount ? size : 0;
    let high = size - low;
    for (let i = 0; i < opening.roomCount; i++) {
      const room = opening.rooms[i];
      if (!seen.shown[room]) continue;
      low = Math.min(low, seen.rects[room * 4 + axis]);
      high = Math.max(high, Math.min(size, seen.rects[room * 4 + axis + 2]));
    }
    rect[axis] = Math.max(low, Math.floor(((bounds[axis] + 1) * size) / 2 - margin));
    rect[axis + 2] = Math.min(high, Math.ceil(((bounds[axis + 2] + 1) * size) / 2 + margin));
  }
  return outline.count > 2 && rect[0] < rect[2] && rect[1] < rect[3];
}

export function isInShownRoom(opening: PlacedOpening, { shown }: VisibleRooms): boolean {
  const { rooms, roomCount } = opening;
  for (let i = 0; i < roomCount; i++) if (shown[rooms[i]]) return true;
  return roomCount === 0;
}

export function reachesPast(clip: Float64Array, { corners }: PlacedOpening): boolean {
  for (let i = 0; i < corners.length; i++) if (heightOver(clip, corners[i]) > ON_OPENING) return true;
  return false;
}

/** Moves the parent's camera through an opening. */
function aimThrough(
  out: OpeningView,
  opening: PlacedOpening,
  view: View,
  parent: OpeningView | undefined,
): void {
  const { link } = opening;
  follow(link, view.eye, 1, out.eye);
  for (let at = 0; at < 16; at += 4)
    follow(link, parent?.transform ?? UNMOVED, at < 12 ? 0 : 1, out.transform, at);
  // Each row of the matrix is a plane, and moves as one.
  for (let r = 0; r < 4; r++) {
    for (let a = 0; a < 3; a++) row[a] = view.matrix[a * 4 + r];
    follow(link, row, 0, row);
    out.matrix[12 + r] = view.matrix[12 + r];
    for (let a = 0; a < 3; a++) {
      out.matrix[a * 4 + r] = row[a];
      out.matrix[12 + r] -= row[a] * link[12 + a];
    }
  }
  out.clip.set((opening.exit as PlacedOpening).plane);
  out.mirrored = !!parent?.mirrored !== (opening.exit === opening);
  out.width = view.width;
  out.height = view.height;
  out.margin = view.margin ?? 0;
  out.slack = view.slack ?? 0;
}

function cullBeyond(graph: RoomGraph, view: OpeningView, { rooms, roomCount }: PlacedOpening): void {
  const { visible } = view;
  if (!roomCount) {
    cullFrustum(graph, view, visible);
    return;
  }
  for (let i = 0; i < roomCount; i++) {
    showRoom(visible, rooms[i]);
    visible.rects.set(view.rect, rooms[i] * 4);
  }
  walkPortals(graph, view, visible);
}

/** Finds the views through the openings that `view` sees. `visible` is what `cullPortals` gave for it. */
export function cullOpenings(
  graph: RoomGraph,
  openings: readonly PlacedOpening[],
  view: View,
  visible: VisibleRooms,
  out: OpeningViews,
  { depth = 4, views = 16 }: OpeningLimits = NO_LIMITS,
): void {
  out.count = 0;
  // Breadth first, so that what is nearest the camera is the last to go without.
  for (let at = -1; at < out.count; at++) {
    const parent = at < 0 ? undefined : out.views[at];
    if (parent?.ended) continue;
    const from = parent ?? view;
    const seen = parent?.visible ?? visible;
    for (let index = 0; index < openings.length; index++) {
      const opening = openings[index];
      if (!opening.exit || opening.shut || !isInShownRoom(opening, seen)) continue;
      if (heightOver(opening.plane, from.eye) < -ON_OPENING) continue;
      if (parent && (opening === openings[parent.opening].exit || !reachesPast(parent.clip, opening)))
        continue;

      out.views[out.count] ??= createView(graph);
      const next = out.views[out.count];
      copyOutline(next.outline, parent?.outline ?? SCREEN);
      cutToOpening(next.outline, opening, from);
      if (!findRect(next, opening, from, seen)) continue;
      next.opening = index;
      next.parent = at;
      next.depth = (parent?.depth ?? 0) + 1;
      next.ended = next.depth > depth || out.count >= views;
      out.count++;
      aimThrough(next, opening, from, parent);
      clearVisible(next.visible, 'portal');
      if (!next.ended) cullBeyond(graph, next, opening.exit);
    }
  }
}
