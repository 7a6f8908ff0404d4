/** Names that are nearly right. */
import { InputError } from './error.ts';

/** The choice that takes the fewest edits to reach from `word`, ignoring letter case: for "did you mean". */
export function nearest(word: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewest = Infinity;
  // No slip of the fingers is longer, and a hostile name must not cost quadratic time.
  const typed = word.slice(0, 64).toLowerCase();
  for (const choice of choices) {
    const wanted = choice.slice(0, 64).toLowerCase();
    let row = Array.from({ length: wanted.length + 1 }, (_, j) => j);
    for (let i = 0; i < typed.length; i++) {
      const next = [i + 1];
      for (let j = 0; j < wanted.length; j++) {
        next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(typed[i] !== wanted[j])));
      }
      row = next;
    }
    if (row[wanted.length] < fewest) [best, fewest] = [choice, row[wanted.length]];
  }
  return best;
}

/** What a pack has under a name that a game passed in. It throws if there is none, with the nearest name. */
export function needName<Value>(kind: string, name: string, values: Map<string, Value>): Value {
  if (values.has(name)) return values.get(name) as Value;
  const close = nearest(String(name), values.keys());
  const remedy = close
    ? `Did you mean "${close}"?`
    : 'It has none: bake one into it, or wait for the "level" event.';
  throw new InputError('game', `the pack has no ${kind} "${name}". ${remedy}`);
}
