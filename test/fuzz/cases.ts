/** Runs cases in this thread. A case is a target and a number, and is the same on every machine. */
import assert from 'node:assert/strict';
import { InputError } from '../../formats/pack/error.ts';
import { seeded } from '../support/random.ts';

export function makeCase({ make }, number: number) {
  // Neighbouring seeds would give the same numbers one step apart, were they not spread first.
  const random = seeded(seeded(number)() * 2 ** 32);
  return make((count) => Math.floor(random() * count));
}

/** A refusal names its file, can be read, and shows none of our own workings. */
function expectClear({ message }) {
  assert.match(message, /^[^\n]+?: \S.*[.?]$/s, `a refusal has no file or no ending: ${message}`);
  assert(message.length <= 1000, `a refusal runs to ${message.length} characters`);
  assert.doesNotMatch(message, /\bundefined\b|\[object /, `a refusal shows our workings: ${message}`);
}

/** Adds to `tally`: `accepted`, `refused`, `carried` further, and `faults` as `{ number, what }`. */
export async function runCase(target, number: number, tally, carry = false) {
  const { read, further, every } = target;
  const input = makeCase(target, number);
  let accepted = false;
  try {
    try {
      const result = await read(input);
      accepted = true;
      tally.accepted++;
      if (!further || !(carry || number % every === 0)) return;
      tally.carried++;
      await further(result);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!accepted) tally.refused++;
      expectClear(error);
    }
  } catch (error) {
    const where = error.name === 'AssertionError' ? '' : ` ${error.stack.match(/^ +at .*/m)?.[0].trim()}`;
    tally.faults.push({ number, what: `${error.message.slice(0, 300)}${where}` });
  }
}

export const emptyTally = () => ({ accepted: 0, refused: 0, carried: 0, faults: [] });
