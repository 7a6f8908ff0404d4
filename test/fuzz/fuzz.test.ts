/** The quick run. `npm run fuzz` goes on from the same cases to a million. */
import { describe, expect, test } from 'vitest';
import { emptyTally, runCase } from './cases.ts';
import { sweep } from './sweep.ts';
import { TARGETS } from './targets.ts';

test('4,000 damaged files each give a sound result or a clear error', async () => {
  const swept = [];
  for await (const { target, cases, accepted, refused, faults } of sweep(4000)) {
    expect(faults, target).toEqual([]);
    expect(accepted + refused, target).toBe(cases);
    // A seed that has gone stale is always refused, and then tests nothing behind the first check.
    expect(Math.min(accepted, refused), target).toBeGreaterThan(cases / 25);
    swept.push(target);
  }
  expect(swept).toEqual(Object.keys(TARGETS));
});

test.each([
  ['pack to unpack', 841],
  ['wing entries', 3942],
  ['OBJ', 11_300],
  ['poses', 32],
  ['glTF values', 28_125],
])('%s, case %i, which the long run found, passes', async (target, number) => {
  const tally = emptyTally();
  await runCase(TARGETS[target], number, tally, true);
  expect(tally.faults).toEqual([]);
});

test('the shares make a thousand', () => {
  expect(Object.values(TARGETS).reduce((sum, { share }) => sum + share, 0)).toBe(1000);
});

describe('the harness itself', () => {
  test.each([
    ['another exception', () => null.length],
    ['a refusal that shows our workings', () => TARGETS.options.read('{"undefined": 1}')],
  ])('counts %s as a fault', async (_, read) => {
    const tally = emptyTally();
    await runCase({ make: () => '', read }, 7, tally);
    expect(tally.faults).toMatchObject([{ number: 7 }]);
  });
});
