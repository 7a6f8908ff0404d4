/** Names that must not repeat, and names in messages. */
import { nearest } from '../pack/nearest.ts';
import { foldName } from './paths.ts';

/**
 * Returns a function that hands back each name it is given, or with a number as Blender would add when that
 * is taken in any letter case. `spare` is tried before any other number.
 */
export function uniqueNamer(taken: string[] = []): (name: string, spare?: string) => string {
  const used = new Set(taken.map(foldName));
  const counts = new Map<string, number>();
  return (name, spare = name) => {
    let chosen = used.has(foldName(name)) ? spare : name;
    while (used.has(foldName(chosen))) {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      chosen = `${name}.${String(count).padStart(3, '0')}`;
    }
    used.add(foldName(chosen));
    return chosen;
  };
}

/** A sentence to follow a complaint, with the space before it; empty when there are no choices. */
export function didYouMean(word: string, choices: string[]): string {
  const guess = nearest(word, choices);
  return guess ? ` Did you mean "${guess}"?` : '';
}

/** A few names in quotes, for a warning that covers many objects. */
export function someNames(names: Iterable<string>, most = 4): string {
  const all = [...new Set(names)].map((name) => `"${name}"`);
  return all.length > most ? `${all.slice(0, 3).join(', ')} and ${all.length - 3} more` : all.join(', ');
}
