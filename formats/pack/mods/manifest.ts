/** A pack.json as people write it by hand. A slip whose meaning is plain is corrected, and any other is reported. */
import { PACK_VERSION } from '../layout.ts';
import { nearest } from '../nearest.ts';
import type { Pack } from '../types.ts';

type Fields = Record<string, unknown>;

const TOP_KEYS = ['version', 'about', 'entities', 'level'];
const ABOUT_KEYS = ['name', 'author', 'version', 'needs', 'removes', 'attach'];

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Equal for words that differ only in letter case, in the order of their letters, or in a plural. */
const lettersOf = (word: string): string => [...word.toLowerCase().replace(/s$/, '')].sort().join('');

function respell(fields: Fields, keys: string[]): Fields {
  const free = keys.filter((key) => !Object.hasOwn(fields, key));
  const meant = (typed: string) => free.find((key) => lettersOf(key) === lettersOf(typed)) ?? typed;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [meant(key), value]));
}

/** A copied line repeats its entity's name, and would take that entity's place. */
function nameCopies(entities: unknown[]): unknown[] {
  const taken = new Set(entities.map((entity) => isFields(entity) && entity.name));
  const lastNumbers = new Map<string, number>();
  return entities.map((entity) => {
    if (!isFields(entity) || typeof entity.name !== 'string') return entity;
    let number = lastNumbers.get(entity.name) ?? 0;
    do number++;
    while (number > 1 && taken.has(`${entity.name}_${number}`));
    lastNumbers.set(entity.name, number);
    return number === 1 ? entity : { ...entity, name: `${entity.name}_${number}` };
  });
}

/** Gives a name the letter case that the game uses for it. */
function recaser(named: { name: string }[] = []): (typed: unknown) => unknown {
  const exact = new Set(named.map(({ name }) => name));
  const folded = new Map(named.map(({ name }) => [name.toLowerCase(), name]));
  return (typed) =>
    typeof typed !== 'string' || exact.has(typed) ? typed : (folded.get(typed.toLowerCase()) ?? typed);
}

function correctAbout(about: Fields, game?: Pack): Fields {
  const asList = (value: unknown) => (typeof value === 'string' ? [value] : value);
  const { version, attach } = about;
  const removes = asList(about.removes);
  return {
    ...about,
    version: typeof version === 'number' ? String(version) : version,
    needs: asList(about.needs),
    removes: Array.isArray(removes) ? removes.map(recaser(game?.entities)) : removes,
    attach: isFields(attach) ? { ...attach, to: recaser(game?.level?.sockets)(attach.to) } : attach,
  };
}

const unknownKeys = (fields: Fields, keys: string[]): string[] =>
  Object.keys(fields)
    .filter((key) => !keys.includes(key))
    .slice(0, 8)
    .map(
      (key) => `"${key}" in pack.json does nothing. The nearest key that does is "${nearest(key, keys)}".`,
    );

/** What is still wrong afterward is left for the pack's reader to refuse. `about.name` may be absent. */
export function correctManifest(
  json: Fields,
  game?: Pack,
): { manifest: Fields & { about: Fields }; warnings: string[] } {
  const top = respell(json, [...TOP_KEYS, ...ABOUT_KEYS]);
  const stated = top.version ?? PACK_VERSION;
  const format = typeof stated === 'string' ? Number(stated) : stated;
  // Such as "1.2": the mod's own version, in the place of the format's.
  const isOwnVersion = typeof format === 'number' && !(Number.isInteger(format) && format > 0);
  const misplaced = ABOUT_KEYS.filter((key) => key !== 'version' || isOwnVersion).map((key) => [
    key,
    top[key],
  ]);
  const about = respell(isFields(top.about) ? top.about : { name: top.about ?? top.name }, ABOUT_KEYS);
  return {
    manifest: {
      ...top,
      version: isOwnVersion ? PACK_VERSION : format,
      about: correctAbout({ ...Object.fromEntries(misplaced), ...about }, game),
      entities: Array.isArray(top.entities) ? nameCopies(top.entities) : top.entities,
    },
    warnings: [...unknownKeys(top, [...TOP_KEYS, ...ABOUT_KEYS]), ...unknownKeys(about, ABOUT_KEYS)],
  };
}
