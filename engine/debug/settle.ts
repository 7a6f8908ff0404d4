/** Waits for the GPU's verdicts on props, so that `enfilade shot` draws and counts the same on any machine. */
import type { Game } from '../api/game.ts';
import type { PropCounts } from '../api/props.ts';
import type { Renderer } from '../renderer/renderer.ts';
import { type Internals, internalsOf } from '../scene/internals.ts';
import {
  COUNTED,
  RETESTED,
  RUNS,
  type Selection,
  SURELY_HIDDEN,
  VERDICT_SHIFT,
} from '../scene/props/selection.ts';

/** Resolves once the last frame's readbacks have landed, and its counts are exact. */
export async function settle(game: Game): Promise<void> {
  const state = internalsOf(game);
  const { renderer } = state;
  if (!renderer) return;
  renderer.flush();
  for (const props of renderer.propViews) {
    while (state.renderer === renderer && props?.collect()) await new Promise((done) => setTimeout(done));
    if (props?.selection.judged === renderer.frame) recount(state, renderer, props.selection);
  }
}

/** Until a frame's own verdicts land, a retested prop is counted by its last. */
function recount(state: Internals, renderer: Renderer, { list, starts, verdicts, table }: Selection): void {
  const counts: PropCounts = state.game.props.counts;
  for (let run = RETESTED; run < table.batches.length * RUNS; run += RUNS / 2) {
    for (let at = starts[run] * 2 + 1; at < starts[run + 1] * 2; at += 2) {
      const shown = verdicts[list[at] >> VERDICT_SHIFT] & SURELY_HIDDEN ? 0 : COUNTED;
      const change = (shown - (list[at] & COUNTED)) / COUNTED;
      list[at] += change * COUNTED;
      counts.occluded -= change;
      state.props += change;
      renderer.triangles += change * table.batches[Math.floor(run / RUNS)].triangles;
    }
  }
}
