/** The error for a clip, bone or mesh that a model lacks. */

import { InputError } from '../../../formats/pack/error.ts';
import { nearest } from '../../../formats/pack/nearest.ts';
import type { Thing } from '../../core/index.ts';

const MOST_SUGGESTED = 4;

/** `caller` is the function that was given the name. */
export function lacks(
  caller: string,
  thing: Thing,
  kind: string,
  name: string,
  names: Iterable<string>,
): InputError {
  const all = [...names];
  // "Attack" is more likely to mean "1H_Melee_Attack_Chop" than "Block", which takes fewer edits.
  const word = String(name).toLowerCase().replaceAll('*', '');
  const containing = all.filter((other) => other.toLowerCase().includes(word));
  const near =
    containing.length > 0 ? containing.toSorted((a, b) => a.length - b.length) : [nearest(word, all)];
  const listed = near
    .slice(0, MOST_SUGGESTED)
    .map((other) => `"${other}"`)
    .join(' or ');
  const others =
    near.length > MOST_SUGGESTED ? `, or one of ${near.length - MOST_SUGGESTED} more like them` : '';
  const remedy =
    all.length > 0
      ? `Did you mean ${listed}${others}?`
      : 'It has none. Check its settings, and bake it again.';
  return new InputError(caller, `model "${thing.model ?? ''}" has no ${kind} "${name}". ${remedy}`);
}
