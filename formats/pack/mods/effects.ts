/** What a mod does to the game under it: what it adds, replaces and removes, and what misses. */
import { looksSame, same } from '../changes.ts';
import { nearest } from '../nearest.ts';
import { namesUsed } from '../overrides.ts';
import type { Pack } from '../types.ts';

type Noun = 'texture' | 'model' | 'sound' | 'object';

export interface Change {
  what: `${'adds' | 'replaces'} ${Noun}` | 'removes object' | 'adds wing' | 'replaces level';
  /** For a wing, its socket. */
  names: string[];
}

export interface Effects {
  /** Empty if the mod changes nothing. */
  changes: Change[];
  /** Each names a part of the mod that does nothing, and a remedy. */
  warnings: string[];
}

/** A suggestion costs a pass over all names, so a mod with thousands of new files gets only so many. */
const SUGGESTED = 20;

/** Whether they have most of their letters in common. The nearest name of all may still be nothing like it. */
function isAlike(typed: string, name: string): boolean {
  const left = [...typed.toLowerCase()].reduce(
    (rest, letter) => rest.replace(letter, ''),
    name.toLowerCase(),
  );
  return name.length - left.length > 0.6 * Math.max(typed.length, name.length);
}

const byName = ({ entities }: Pack) => new Map(entities.map((entity) => [entity.name, entity]));

/** `under` is all that loads before the mod, merged. The mod's PNGs must have been decoded. */
export function effectsOf(mod: Pack, under: Pack): Effects {
  const { level, about } = mod;
  const changes: Change[] = [];
  const warnings: string[] = [];
  const used = new Set([...namesUsed(mod), ...namesUsed(under)].map((name) => String(name).toLowerCase()));

  function record(what: Change['what'], names: string[]): void {
    if (names.length > 0) changes.push({ what, names });
  }

  function miss(what: string, noun: Noun, name: string, known: Iterable<string>): void {
    const hint = warnings.length < SUGGESTED ? nearest(name, known) : undefined;
    const remedy = hint && isAlike(name.slice(0, 64), hint) ? `Did you mean "${hint}"?` : 'Check the name.';
    warnings.push(`${what} does nothing, since the game has no ${noun} "${name}". ${remedy}`);
  }

  function compare<T>(
    noun: Noun,
    own: Map<string, T>,
    earlier: Map<string, T>,
    equal: (a: T, b: T) => boolean,
    pathOf?: (name: string, value: T) => string,
  ): void {
    const [added, replaced]: string[][] = [[], []];
    for (const [name, value] of own) {
      const old = earlier.get(name);
      const what = pathOf?.(name, value) ?? `The ${noun} "${name}"`;
      if (old && equal(value, old))
        warnings.push(`${what} does nothing, since it is the same as before. Edit it.`);
      else if (old) replaced.push(name);
      else if (!pathOf || used.has(name)) added.push(name);
      else miss(what, noun, name, earlier.keys());
    }
    record(`adds ${noun}`, added);
    record(`replaces ${noun}`, replaced);
  }

  // A level's files are there for its own use, and are not listed.
  if (level && about.attach) record('adds wing', [about.attach.to]);
  else if (level) record('replaces level', [about.name]);
  else {
    compare('texture', mod.textures, under.textures, looksSame, (name) => `textures/${name}.png`);
    compare('model', mod.models, under.models, same, (name) => `models/${name}`);
    compare('sound', mod.sounds, under.sounds, same, (name, { format }) => `sounds/${name}.${format}`);
    compare('object', byName(mod), byName(under), same);
  }
  const objects = byName(under);
  const removes = about.removes ?? [];
  record(
    'removes object',
    removes.filter((name) => objects.has(name)),
  );
  for (const name of removes)
    if (!objects.has(name)) miss(`Removing "${name}"`, 'object', name, objects.keys());
  return { changes, warnings };
}
