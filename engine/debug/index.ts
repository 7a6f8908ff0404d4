/** What the viewer needs beyond the public API. The package does not export it. */
import type { Game } from '../api.ts';
import { internalsOf } from '../internals.ts';

export { COLORS } from './colors.ts';
export { createPlan } from './plan.ts';
export { mipImage, readPyramid } from './pyramid.ts';
export { sightsOf, watchSights } from './sight.ts';
export { drawWires, type WireLayers } from './wires.ts';

/** Settles once the last frame's readbacks have landed. */
export async function settle(game: Game): Promise<void> {
  await internalsOf(game).settle();
}

/** `frozen` keeps the last culling while the camera moves on. `tintCatchAll` colours what belongs to no room. */
export function switchesOf(game: Game): { frozen: boolean; tintCatchAll: boolean } {
  return internalsOf(game);
}
