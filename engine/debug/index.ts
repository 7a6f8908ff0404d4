/** What the viewer needs beyond the public API. The package does not export it. */
import type { Game } from '../api.ts';
import { internalsOf } from '../internals.ts';

/** Settles once the last frame's readbacks have landed. */
export async function settle(game: Game): Promise<void> {
  await internalsOf(game).settle();
}
