/** Which rooms a camera draws, for a batch that spans many of them. */
import type { Camera, Game } from '../api/game.ts';
import { internalsOf } from '../scene/internals.ts';

const NONE = new Uint8Array(0);

/**
 * For each of `game.level.rooms`, 1 if a camera draws it and 0 if not. Within a thing's `beforeDraw` that is for
 * the frame being drawn, and otherwise for the last. Only read it.
 */
export function shownRooms(game: Game, camera: Camera = game.camera): ArrayLike<number> {
  const scene = internalsOf(game);
  const { views } = scene.openings ?? scene;
  for (let v = 0; v < views.length; v++) if (views[v].camera === camera) return views[v].visible.shown;
  return NONE;
}
