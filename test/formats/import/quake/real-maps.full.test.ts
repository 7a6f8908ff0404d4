import { describe, expect, it } from 'vitest';
import { hasShared } from '../../../support/shared.ts';
import { judgeByRays } from './rays.ts';
import { importReal, LARGE_MAPS, SMALL_MAPS } from './real-maps.ts';

const RAYS = 50_000;

describe.skipIf(!hasShared)('real maps', () => {
  it.each([...LARGE_MAPS, ...SMALL_MAPS])(
    '%s/%s keeps every face that many rays meet',
    async (folder, name) => {
      const { text, scene } = await importReal(folder, name);
      const { faults, seen } = judgeByRays(text, scene, RAYS, 2);
      console.log(`${name}: rays met triangles with ${(seen * 100).toFixed(1)}% of the drawn area`);
      expect(faults).toEqual([]);
      // The rays went nearly everywhere, and little was kept that they could not reach.
      if (folder === 'librequake') expect(seen).toBeGreaterThan(0.8);
    },
  );
});
