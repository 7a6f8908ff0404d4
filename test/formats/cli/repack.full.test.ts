import { expect, test } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { seededPoses } from '../../../formats/cli/check/poses.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { openPage } from '../../support/browser.ts';
import { scratchFolder } from '../../support/built.ts';
import { comparePacks, repack } from '../../support/repack.ts';
import { hasShared, shared } from '../../support/shared.ts';

const scratch = scratchFolder();

test.skipIf(!hasShared)('unpack, then pack, draws the same pixels for e0m1', async () => {
  const textures = shared('data/librequake');
  const { pack } = await bakeLevel(shared('data/librequake/maps/e0m1.map'), diskFiles(), { textures });
  const before = writePack(pack);
  const files = { '/before': before, '/after': await repack(before, scratch) };
  const { page, close } = await openPage('test/engine/stage.ts', { files });
  try {
    await page.waitForFunction(() => window.lib);
    await page.evaluate(
      async () => void Object.assign(window, { game: await lib.stage('before', { look: {} }) }),
    );
    const poses = seededPoses(createSight(pack.level), 60, 1);
    const frames = await page.evaluate(comparePacks, [['before', 'after'], poses]);
    expect(frames.map(({ differing }) => differing)).toEqual(Array(60).fill(0));
    expect(frames.filter(({ colours }) => colours > 30).length).toBeGreaterThan(40);
  } finally {
    await close();
  }
});
