/** What the kit's plugins say when they are misused, or when the browser will not store. */
import { InputError } from '../../formats/pack/error.ts';

/** Returns what a plugin keeps while it is part of a game, and throws if it is not. */
export function needGame<Live>(plugin: string, live: Live | undefined): Live {
  if (!live) throw new InputError(plugin, 'is not part of a game. Pass it in createGame({ use: [...] }).');
  return live;
}

export function needId(plugin: string, id: unknown): void {
  if (!id || typeof id !== 'string')
    throw new InputError(plugin, `needs an id: ${plugin}({ id: 'my-game' }).`);
}

/** What is wrong with the browser's storage, and the remedy, from the error of a failed write. */
export const storageFault = (error: unknown): string =>
  (error as Error | null)?.name === 'QuotaExceededError'
    ? 'is full. Free some space'
    : 'is blocked. Allow this site to store data';
