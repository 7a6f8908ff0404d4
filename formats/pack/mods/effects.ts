/** What a mod does to the game under it, in a player's words: what it adds, replaces and removes, and what misses. */
import { looksSame, same } from '../changes.ts';
import { nearest } from '../nearest.ts';
import { namesUsed } from '../overrides.ts';
import type { Pack } from '../types.ts';

export interface Effects {
  /** Such as `Replaces the texture “grass”`. Empty if the mod changes nothing. */
  changes: string[];
  /** Each names a part of the mod that does nothing, and a remedy. */
  warnings: string[];
}

/** The most names in one line. */
const NAMED = 4;
/** A suggestion costs a pass over all names, so a mod with thousands of new files gets only so many. */
const SUGGESTED = 20;

function line(verb: string, noun: string, names: string[]): string[] {
  const quoted = names.slice(0, NAMED).map((name) => `“${name}”`);
  if (names.length < 2) return quoted.map((name) => `${verb} the ${noun} ${name}`);
  const rest = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  return [`${verb} ${names.length} ${noun}s: ${quoted.join(', ')}${rest}`];
}

const byName = ({ entities }: Pack) => new Map(entities.map((entity) => [entity.name, entity]));

/** `under` is all that loads before the mod, merged. The mod's PNGs must have been decoded. */
export function effectsOf(mod: Pack, under: Pack): Effects {
  const { level, about } = mod;
  const isWing = level && about.attach;
  const changes = level ? [isWing ? `Adds a wing at “${about.attach?.to}”` : 'Replaces the level'] : [];
  const warnings: string[] = [];
  const used = new Set([...namesUsed(mod), ...namesUsed(under)].map((name) => String(name).toLowerCase()));

  function miss(what: string, noun: string, name: string, known: Iterable<string>): void {
    const hint = warnings.length < SUGGESTED ? nearest(name, known) : undefined;
    const remedy = hint === undefined ? '' : ` Did you mean "${hint}"?`;
    warnings.push(`${what} does nothing, since the game has no ${noun} "${name}".${remedy}`);
  }

  function compare<T>(
    noun: string,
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
    changes.push(...line('Adds', noun, added), ...line('Replaces', noun, replaced));
  }

  // A level's files are there for its own use.
  if (!level) {
    compare('texture', mod.textures, under.textures, looksSame, (name) => `textures/${name}`);
    compare('model', mod.models, under.models, same, (name) => `models/${name}`);
    compare('sound', mod.sounds, under.sounds, same, (name, { format }) => `sounds/${name}.${format}`);
    compare('object', byName(mod), byName(under), same);
  }
  const objects = byName(under);
  const removes = about.removes ?? [];
  changes.push(
    ...line(
      'Removes',
      'object',
      removes.filter((name) => objects.has(name)),
    ),
  );
  for (const name of removes)
    if (!objects.has(name)) miss(`Removing "${name}"`, 'object', name, objects.keys());
  return { changes, warnings };
}
