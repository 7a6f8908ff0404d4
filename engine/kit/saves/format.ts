/** The text of a save: `{format, version, data}`, and in a file the game's `id` and the `slot` too. */
import { InputError, localize } from '../../core/index.ts';

/** Of the wrapper that we put round a game's data. */
const SAVE_FORMAT = 1;

/** Names a save, and says how to check and upgrade its data. */
export interface SaveSettings<Data> {
  /** Names the game for ever. `enfilade new` makes one. */
  id: string;
  /** Keeps several saves of one game apart; `game` by default. Messages speak of the slot `settings` as the settings. */
  slot?: string;
  /** Of your data; 1 by default. Raise it when the data's shape changes. */
  version?: number;
  /** Turns data of an earlier version into the next version's. It is called once for each version between. */
  upgrade?(data: unknown, from: number): unknown;
  /** Whether data has the shape that the game needs. A save that fails is reported as damaged. */
  check?(data: Data): boolean;
  /** Tells the player of a problem, in place of the message over the canvas. */
  onProblem?(message: string): void;
}

export const holdsSettings = (slot = 'game'): boolean => /^(settings|options|preferences)$/i.test(slot);

export function writeSave<Data>(data: Data, { id, slot = 'game', version = 1 }: SaveSettings<Data>): string {
  return JSON.stringify({ format: SAVE_FORMAT, id, slot, version, data });
}

function subjectOf(slot = 'game'): string {
  if (holdsSettings(slot)) return localize('The saved settings');
  return slot === 'game' ? localize('The saved game') : localize('The save "{slot}"', { slot });
}

function damageOf(slot: string | undefined, isFile: boolean): string {
  if (isFile) return localize('it is not a save of this game, or it is damaged. Choose another file.');
  return holdsSettings(slot)
    ? localize('they are damaged, so the usual ones are back. Saved games are not affected.')
    : localize('it is damaged. Start a new game; a copy of the old one is kept.');
}

/** The data in a save's text, at the game's version. `file` names the file that the text came from, if any. */
export function readSave<Data>(text: string, settings: SaveSettings<Data>, file?: string): Data {
  const { slot, version = 1, upgrade, check } = settings;
  const refuse = (problem: string) => new InputError(file ?? subjectOf(slot), problem);
  try {
    const { format, id, slot: ownSlot, version: from, data: stored } = JSON.parse(text);
    const isOurs = !file || (id === settings.id && holdsSettings(ownSlot) === holdsSettings(slot));
    if (isOurs && (format > SAVE_FORMAT || from > version))
      throw refuse(localize('it is from a newer version. Update the game.'));
    if (isOurs && format === SAVE_FORMAT && Number.isInteger(from) && from > 0) {
      let data = stored;
      for (let at = from; at < version && upgrade; at++) data = upgrade(data, at);
      if (data !== undefined && data !== null && (check?.(data) ?? true)) return data;
    }
  } catch (error) {
    // Besides bad JSON, a game's own `upgrade` or `check` may trip over data of the wrong shape.
    if (error instanceof InputError) throw error;
  }
  throw refuse(damageOf(slot, file !== undefined));
}
