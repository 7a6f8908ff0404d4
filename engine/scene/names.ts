/** Checks the names and models that a game passes in, so that a slip is told where it is made. */
import { needName } from '../../formats/pack/nearest.ts';
import type { Model } from '../../formats/pack/types.ts';
import { ensureIn, validateModel } from '../../formats/pack/validate.ts';
import type { Game } from '../api/game.ts';

const checkedModels = new WeakSet<Model>();

/** Throws unless it names a model of the pack, or is a sound model itself. */
export function checkModel({ pack }: Game, model: string | Model): void {
  if (typeof model === 'string') needName('model', model, pack.models);
  else if (!checkedModels.has(model)) {
    validateModel(model, 'passed in', ensureIn('game'));
    checkedModels.add(model);
  }
}
