/** What culling did for one camera in the last frame, in a form that can be drawn. It allocates freely. */
import type { Vec3, View, VisibleRooms } from '../../cull/index.ts';
import { listAt } from '../../cull/lists.ts';
import { createPlanes, setRectPlanes, WHOLE_VIEW } from '../../cull/planes.ts';
import { lastTraversal } from '../../cull/portals.ts';
import type { Plane } from '../../formats/geometry/plane.ts';
import type { Game } from '../api/game.ts';
import { internalsOf } from '../scene/internals.ts';
import { planeOfRow } from './convex.ts';

/** Left, bottom, right and top, in the pixels of the view that was culled. */
export type Rect = ArrayLike<number>;

/** A portal that culling passed through, and the rectangle that was left of the view. */
export interface Opening {
  portal: number;
  /** The room behind it. */
  room: number;
  rect: Rect;
}

export interface Sight {
  /** The view that was drawn, and where its top left corner lies in the picture. */
  drawn: View & { x: number; y: number; near: number };
  /** The view that was culled: another one while culling is frozen, or shared between cameras. */
  culled: View;
  visible: VisibleRooms;
  /** Empty unless portal culling ran. */
  openings: Opening[];
}

export const WHOLE_RECT: Rect = [0, 0, WHOLE_VIEW, WHOLE_VIEW];

function openingsOf({ level: { graph } }: Game, visible: VisibleRooms): Opening[] {
  const walk = lastTraversal(visible);
  if (!walk) return [];
  return [...visible.rooms.subarray(0, visible.count)]
    .flatMap((room) => [...listAt(graph.exits, room)])
    .filter((exit) => walk.enteredAt[exit] === walk.frame)
    .map((exit) => ({
      portal: exit >> 1,
      room: graph.exitRooms[exit ^ 1],
      rect: walk.exitRects.subarray(exit * 4, exit * 4 + 4),
    }));
}

/** One for each camera that was drawn, the main one first. */
export function sightsOf(game: Game): Sight[] {
  const { views, cameraTextures } = internalsOf(game);
  return views
    .filter(({ camera }) => camera.active && !cameraTextures.has(camera))
    .map(({ eye, culledEyes, visible, sights }) => ({
      drawn: eye,
      culled: culledEyes[0],
      visible,
      openings: visible.strategy === 'portal' ? openingsOf(game, culledEyes[1] ? sights[0] : visible) : [],
    }));
}

/** The planes around the part of the world that a view shows through a rectangle. */
export function planesOf({ eye, matrix, width, height }: View, rect: Rect): Plane[] {
  const planes = createPlanes();
  setRectPlanes({ eye, matrix, width, height }, rect, 0, planes);
  return [0, 4, 8, 12].map((at) => planeOfRow(planes.subarray(at, at + 4)));
}

export const eyeOf = ({ eye }: View): Vec3 => [eye[0], eye[1], eye[2]];

/**
 * Returns a function that tells whether the views or their culling differ from when it was last called, so
 * that a still picture is not drawn over again. Its arguments are whatever else the drawing depends on.
 */
export function watchSights(game: Game): (...others: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...others) => {
    const { views, frozen, headset } = internalsOf(game);
    // Nobody sees the page from inside a headset, and the frame has no time to spare.
    if (headset) return false;
    const now = [
      ...others,
      game.level,
      game.options,
      frozen,
      game.level.graph.shut.reduce((sum, shut, portal) => sum + shut * (portal + 1), 0),
      ...views.flatMap(({ eye, visible }) => [...eye.matrix, eye.x, eye.y, visible.count, visible.strategy]),
    ];
    const changed = now.length !== last.length || now.some((value, at) => value !== last[at]);
    last = now;
    return changed;
  };
}
