/** The court, with its cut-out plants, levels of detail and shadows, against the same frames with no culling. */
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { TOUR_SECONDS, tourPose } from '../../../games/court/tour.ts';
import { openStage } from '../open-stage.ts';

const STOPS = 12;

test('on the tour, rooms, the pyramid with its retest and shadow culling make no hole', async () => {
  const { pack } = await bakeLevel(
    resolve(import.meta.dirname, '../../../games/court/court.glb'),
    diskFiles(),
  );
  // At each stop: a cut, a still frame whose shadows are culled, and a step with a turn.
  const poses = Array.from({ length: STOPS }, (_, stop) => tourPose((stop * TOUR_SECONDS) / STOPS)).flatMap(
    ([x, y, z, yaw, pitch]) => [0, 0, 1].map((step) => [x + step * 0.3, y, z, yaw + step * 12, pitch]),
  );
  const { page, errors, close } = await openStage({ '/court.roompack': writePack(pack) });
  try {
    const seen = await page.evaluate(async (poses) => {
      const game = await lib.stage('court.roompack');
      game.setOptions({ look: { shadows: true }, props: { smallSize: 0, bakedOcclusion: false } });
      const whole = [];
      for (const pose of poses) whole.push(await lib.drawSettled(game, 1, pose));
      game.setOptions({ props: { bakedOcclusion: true, hzb: true, retest: true } });
      const sums = { holes: 0, baked: 0, occluded: 0, castersOccluded: 0 };
      for (const [frame, pose] of poses.entries()) {
        const { holes } = lib.compare(whole[frame], await lib.drawSettled(game, 1, pose));
        for (const key in sums) sums[key] += { holes, ...game.props.counts }[key];
      }
      return sums;
    }, poses);
    if (process.env.ENFILADE_FIGURES) console.log(seen);
    expect([seen.holes, errors]).toEqual([0, []]);
    expect(Math.min(seen.baked, seen.occluded, seen.castersOccluded)).toBeGreaterThan(1000);
  } finally {
    await close();
  }
});
