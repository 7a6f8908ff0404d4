/** Names for a pack's assets and entities: the maker's own, numbered where two would be the same. */

/** Returns a function that gives each name back as it is the first time, then as `name-2`, `name-3` … */
export function createNamer(): (name: string) => string {
  const repeats = new Map<string, number>();
  return (name) => {
    let unique = name;
    let count = repeats.get(name) ?? 1;
    while (repeats.has(unique)) unique = `${name}-${++count}`;
    repeats.set(unique, 1).set(name, count);
    return unique;
  };
}
