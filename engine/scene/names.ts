/** Checks the names and models that a game passes in, so that a slip is told where it is made. */
import { InputError } from '../../formats/pack/error.ts';
import { nearest } from '../../formats/pack/nearest.ts';
import type { Model } from '../../formats/pack/types.ts';
import { ensureIn, validateModel } from '../../formats/pack/validate.ts';
import type { Game } from '../api/game.ts';

const checkedModels = new WeakSet<Model>();

export function needName(kind: string, name: string, names: Map<string, unknown>): void {
  if (names.has(name)) return;
  const close = nearest(String(name), names.keys());
  const remedy = close
    ? `Did you mean "${close}"?`
    : 'It has none: bake one into it, or wait for the "level" event.';
  throw new InputError('game', `the pack has no ${kind} "${name}". ${remedy}`);
}

/** Throws unless it names a model of the pack, or is a sound model itself. */
export function checkModel({ pack }: Game, model: string | Model): void {
  if (typeof model === 'string') needName('model', model, pack.models);
  else if (!checkedModels.has(model)) {
    validateModel(model, 'passed in', ensureIn('game'));
    checkedModels.add(model);
  }
}
