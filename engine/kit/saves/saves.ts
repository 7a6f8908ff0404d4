/**
 * Saves in `localStorage`. The key holds the game's id and not its address, because on itch.io games share
 * an origin and each upload has a new path. The store replaces a value whole or not at all, so a failed
 * save leaves the old one as it was.
 */
import { InputError } from '../../../formats/pack/error.ts';
import type { Game, Plugin } from '../../api/game.ts';
import { showMessage } from '../../page/messages.ts';
import { needId, storageFault } from '../refusals.ts';

/** Of the wrapper that we put round a game's data: `{format, version, data}`. */
const SAVE_FORMAT = 1;

/** Names a save, and says how to check and upgrade its data. */
export interface SaveSettings<Data> {
  /** Names the game for ever. `enfilade new` makes one. */
  id: string;
  /** Keeps several saves of one game apart; `game` by default. */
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

/** One slot of saved data, as `saves` returns it. */
export interface Saves<Data> extends Plugin {
  /** Undefined when there is no save, or none that can be read; the player is told of the latter. */
  load(): Data | undefined;
  /** The data must survive JSON. Returns false, having told the player, when the store is full or blocked. */
  save(data: Data): boolean;
  erase(): void;
}

/** The data in a save's text, at the game's version. */
export function readSave<Data>(text: string, { version = 1, upgrade, check }: SaveSettings<Data>): Data {
  const refuse = (problem: string) => new InputError('The saved game', problem);
  try {
    const { format, version: from, data: stored } = JSON.parse(text);
    if (format > SAVE_FORMAT || from > version) throw refuse('it is from a newer version. Update the game.');
    if (format === SAVE_FORMAT && Number.isInteger(from) && from > 0) {
      let data = stored;
      for (let at = from; at < version && upgrade; at++) data = upgrade(data, at);
      if (data !== undefined && data !== null && (check?.(data) ?? true)) return data;
    }
  } catch (error) {
    // Besides bad JSON, a game's own `upgrade` or `check` may trip over data of the wrong shape.
    if (error instanceof InputError) throw error;
  }
  throw refuse('it is damaged. Start a new game; a copy of the old one is kept.');
}

/** A plugin that keeps one versioned save in the browser. Its `load` works even before the game exists. */
export function saves<Data>(settings: SaveSettings<Data>): Saves<Data> {
  const { id, slot = 'game', version = 1 } = settings;
  needId('saves', id);
  const key = ['enfilade', id, slot].map(encodeURIComponent).join(':');
  let game: Game | undefined;
  let problem: string | undefined;

  function report(message = problem): void {
    problem = game || settings.onProblem ? undefined : message;
    if (message === undefined) return;
    if (settings.onProblem) settings.onProblem(message);
    else if (game) showMessage(game.canvas, message, { Close: () => {} });
  }

  function stored(): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      // A blocked store holds no save. The player hears of it on trying to make one.
      return null;
    }
  }

  function attempt(text: string): Data | InputError {
    try {
      return readSave(text, settings);
    } catch (error) {
      return error as InputError;
    }
  }

  const plugin: Plugin = (attached) => {
    // Not before the first level, whose arrival clears the canvas's messages.
    attached.on('level', () => {
      game = attached;
      report();
    });
    return () => {
      game = undefined;
    };
  };

  return Object.assign(plugin, {
    load() {
      const text = stored();
      const data = text === null ? undefined : attempt(text);
      if (!(data instanceof InputError)) return data;
      report(data.message);
      return undefined;
    },
    save(data: Data) {
      const text = JSON.stringify({ format: SAVE_FORMAT, version, data });
      const old = stored();
      try {
        if (old !== null && attempt(old) instanceof InputError) localStorage.setItem(`${key}:unread`, old);
        localStorage.setItem(key, text);
        return true;
      } catch (error) {
        const remedy = storageFault(error);
        report(`Not saved: the browser's storage ${remedy}, then save again. Any earlier save is unchanged.`);
        return false;
      }
    },
    erase() {
      if (stored() !== null) localStorage.removeItem(key);
    },
  });
}
