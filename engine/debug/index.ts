/** What the viewer needs beyond the public API. The package does not export it. */
import type { Game } from '../api/game.ts';
import { internalsOf } from '../scene/internals.ts';

export { COLORS } from './colors.ts';
export { createPlan } from './plan.ts';
export { mipImage, readPyramid } from './pyramid.ts';
export { settle } from './settle.ts';
export { sightsOf, watchSights } from './sight.ts';
export { drawWires, type WireLayers } from './wires.ts';

/** `frozen` keeps the last culling while the camera moves on. `tintCatchAll` colours what belongs to no room. */
export function switchesOf(game: Game): { frozen: boolean; tintCatchAll: boolean } {
  return internalsOf(game);
}
