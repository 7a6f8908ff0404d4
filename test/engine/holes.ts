/** Real levels, drawn by every strategy and with culling off, from seeded poses with the doors shut and open. */
import { expect } from 'vitest';
import { seededPoses } from '../../formats/cli/check/poses.ts';
import { createSight } from '../../formats/cli/check/sight.ts';
import { bakeFile } from '../../formats/cli/level-file.ts';
import { readPack } from '../../formats/pack/index.ts';
import { openStage } from './open-stage.ts';

async function sweep(poses) {
  const game = await lib.stage('level.roompack', { look: {} });
  const shoot = (strategy, snap = true) => {
    game.setOptions({ cull: { strategy }, look: { snap } });
    return lib.shoot(game);
  };
  const result = { holes: [], pushedThrough: 0, share: { portal: 0, adjacency: 0, frustum: 0 } };
  poses.forEach((pose, i) => {
    for (const door of game.doors) door.openness = (i >> 1) % 2;
    game.player.pose = pose;
    const whole = shoot('none');
    const all = game.stats.triangles;
    for (const strategy of Object.keys(result.share)) {
      const { holes } = lib.compare(whole, shoot(strategy));
      result.share[strategy] += game.stats.triangles / all / poses.length;
      if (!holes) continue;
      // A surface that is hidden with snapping off had only been pushed through a thin wall.
      if (lib.compare(shoot('none', false), shoot(strategy, false)).holes)
        result.holes.push({ pose, strategy, holes });
      else result.pushedThrough++;
    }
  });
  return result;
}

export async function expectNoHoles(name, path, flags, count) {
  const { bytes, error } = await bakeFile(path, flags);
  expect(error).toBeUndefined();
  const poses = seededPoses(createSight(readPack(bytes).level), count, 1);
  expect(poses).toHaveLength(count);
  const { page, close } = await openStage({ '/level.roompack': bytes });
  const { holes, pushedThrough, share } = await page.evaluate(sweep, poses).finally(close);
  if (process.env.ENFILADE_FIGURES) console.log(name, { pushedThrough, share });
  expect(holes).toEqual([]);
  expect(share.portal).toBeLessThan(0.4);
}
