import { expect, test } from 'vitest';
import { fuzz, TARGETS } from './mutations.ts';

test.each(Object.keys(TARGETS))('5,000 mutations of %s give a scene or a clear error', async (target) => {
  expect((await fuzz(target, 5000)).faults).toEqual([]);
});
