/** The opposite of layering: from an edited pack and its base, the mod that holds only what differs. */
import { emptyPack } from './empty.ts';
import type { About, Pack, Texture } from './types.ts';

/** Deep equality of a pack's plain data and tables. An absent key equals an undefined one. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (ArrayBuffer.isView(a) && ArrayBuffer.isView(b)) {
    const [left, right] = [a, b] as Uint8Array[];
    return left.length === right.length && left.every((value, i) => value === right[i]);
  }
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

const colorAt = ({ bits, palette, texels }: Texture, i: number): number =>
  bits === 16 ? texels[i] : palette[texels[i]];

/** The depth and the palette's order do not show, and a trip through PNG keeps neither. */
export const looksSame = (a: Texture, b: Texture): boolean =>
  a.width === b.width && a.height === b.height && a.texels.every((_, i) => colorAt(a, i) === colorAt(b, i));

function differing<T>(own: Map<string, T>, base: Map<string, T>, equal: (a: T, b: T) => boolean) {
  return new Map([...own].filter(([name, value]) => !base.has(name) || !equal(value, base.get(name) as T)));
}

/**
 * The smallest pack that, loaded over `base`, gives what `edited` would. It needs the base, unless `edited`
 * says what it needs. Neither pack is changed.
 */
export function changesOver(base: Pack, edited: Pack): Pack {
  const about: About = { ...edited.about };
  if (about.name === base.about.name) {
    // These came with the unpacked base, and are not the modder's.
    for (const key of ['author', 'version', 'needs', 'attach', 'removes'] as const)
      if (same(about[key], base.about[key])) delete about[key];
    about.name = `${about.name}-mod`;
  }
  about.needs ??= [base.about.name];

  const isWing = about.attach !== undefined && edited.level !== undefined;
  const mod: Pack = {
    ...emptyPack(about.name),
    about,
    textures: differing(edited.textures, base.textures, looksSame),
    pngs: differing(edited.pngs, base.pngs, same),
    // The base's copy of a model would wear the base's textures, not the wing's.
    models: isWing ? edited.models : differing(edited.models, base.models, same),
    sounds: differing(edited.sounds, base.sounds, same),
  };
  // A level comes with all its entities, since loading it takes the old ones away.
  if (isWing || (edited.level && !same(edited.level, base.level)))
    return { ...mod, level: edited.level, entities: edited.entities };

  const before = new Map(base.entities.map((entity) => [entity.name, entity]));
  mod.entities = edited.entities.filter((entity) => !same(entity, before.get(entity.name)));
  for (const { name } of edited.entities) before.delete(name);
  // Only a whole copy of the base speaks by what it lacks.
  if (edited.level && before.size > 0) about.removes = [...(about.removes ?? []), ...before.keys()];
  return mod;
}
