/** Adjacency in a headset, on a level whose rooms were found. */
import { expect, test } from 'vitest';
import { seededPoses } from '../../../formats/cli/check/poses.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { bakeFile } from '../../../formats/cli/level-file.ts';
import { readPack } from '../../../formats/pack/index.ts';
import { openPage } from '../../support/browser.ts';
import { hasShared, shared } from '../../support/shared.ts';

test.skipIf(!hasShared)(
  'at 100°, adjacency draws at most 35% of the kit level, with no hole in either eye',
  async () => {
    const { bytes } = await bakeFile(shared('data/kit-level/unmarked.glb'), {});
    const poses = seededPoses(createSight(readPack(bytes).level), 60, 1);
    const { page, close } = await openPage('test/engine/xr/stereo-page.ts', { files: { '/level': bytes } });
    const found = await page
      .evaluate(async (poses) => {
        const entrant = await lib.open('level', { width: 160, height: 160, eyes: 2, fov: 100 });
        const found = { share: 0, holes: 0 };
        poses.forEach((pose, i) => {
          for (const door of entrant.game.doors) door.openness = i % 2;
          const [whole, culled] = ['none', 'adjacency'].map((strategy) => {
            entrant.game.setOptions({ xr: { cull: { strategy } } });
            return { picture: lib.shoot(entrant, pose), triangles: entrant.game.stats.triangles };
          });
          found.share += culled.triangles / whole.triangles / poses.length;
          found.holes += lib.compare(whole.picture, culled.picture).holes;
        });
        return found;
      }, poses)
      .finally(close);
    if (process.env.ENFILADE_FIGURES) console.log(found);
    expect(found.holes).toBe(0);
    expect(found.share).toBeLessThanOrEqual(0.35);
  },
);
