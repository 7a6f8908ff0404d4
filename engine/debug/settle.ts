/** Waits for the GPU's occlusion results, so that `enfilade shot` draws and counts the same on any machine. */
import type { Game } from '../api/game.ts';
import {
  COUNTED,
  MIRRORED,
  type PropList,
  RESULT_SHIFT,
  RETESTED,
  RUNS,
  SURELY_HIDDEN,
} from '../renderer/prop-list.ts';
import { type Internals, internalsOf } from '../scene/internals.ts';

/** Resolves once the last frame's readbacks have landed, and its counts are exact. */
export async function settle(game: Game): Promise<void> {
  const scene = internalsOf(game);
  await scene.fetching;
  const { renderer } = scene;
  if (!renderer) return;
  renderer.device.flush();
  for (const { props } of scene.views) {
    if (!props) continue;
    while (scene.renderer === renderer && renderer.collect(props.occlusion))
      await new Promise((done) => setTimeout(done));
    if (props.occlusion.resultFrame === scene.frame.number) recount(scene, props);
  }
}

/** Until a frame's own results land, a retested prop is counted by its last. */
function recount(scene: Internals, { entries, starts, occlusion, table }: PropList): void {
  const { tally } = scene.props;
  for (let run = RETESTED; run < table.batches.length * RUNS; run += MIRRORED) {
    for (let at = starts[run] * 2 + 1; at < starts[run + 1] * 2; at += 2) {
      const shown = occlusion.results[entries[at] >> RESULT_SHIFT] & SURELY_HIDDEN ? 0 : COUNTED;
      const change = (shown - (entries[at] & COUNTED)) / COUNTED;
      entries[at] += change * COUNTED;
      tally.counts.occluded -= change;
      tally.drawn += change;
      scene.triangles += change * table.batches[Math.floor(run / RUNS)].copyTriangles;
    }
  }
}
