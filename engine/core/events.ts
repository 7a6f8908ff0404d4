/** A game's listeners. Lists are replaced and never changed, so a listener may add or remove others. */
import { InputError } from '../../formats/pack/error.ts';
import type { Game } from '../api/game.ts';
import type { Internals } from '../scene/internals.ts';

type Listener = (a?: unknown, b?: unknown) => void;

export function createEvents(): { on: Game['on']; emit: Internals['emit']; clear(): void } {
  const lists = new Map<string, { listener: Listener }[]>();
  return {
    on(name, listener) {
      if (typeof listener !== 'function')
        throw new InputError('game', `on("${name}") needs a function to call.`);
      const entry = { listener: listener as Listener };
      lists.set(name, [...(lists.get(name) ?? []), entry]);
      return () => void lists.set(name, lists.get(name)?.filter((other) => other !== entry) ?? []);
    },
    emit(name, a, b) {
      const list = lists.get(name);
      for (let i = 0; list && i < list.length; i++) list[i].listener(a, b);
    },
    clear: () => lists.clear(),
  };
}
