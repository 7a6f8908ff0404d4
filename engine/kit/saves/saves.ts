/**
 * Saves in `localStorage`. The key holds the game's id and not its address, because on itch.io games share
 * an origin and each upload has a new path. The store replaces a value whole or not at all, so a failed
 * save leaves the old one as it was.
 */
import { type Game, InputError, localize, type Plugin, showMessage } from '../../core/index.ts';
import { needId } from '../refusals.ts';
import { download, pickFile } from './files.ts';
import { holdsSettings, readSave, type SaveSettings, writeSave } from './format.ts';

/** One slot of saved data, as `saves` returns it. */
export interface Saves<Data> extends Plugin {
  /** True where the browser forgets its store on quitting: Safari, in a frame of another site. The player is told. */
  readonly temporary: boolean;
  /** Undefined when there is no save, or none that can be read; the player is told of the latter. */
  load(): Data | undefined;
  /** The data must survive JSON. Returns false, having told the player, when the store is full or blocked. */
  save(data: Data): boolean;
  erase(): void;
  /** Hands the player a file that holds the data. */
  saveToFile(data: Data): void;
  /** Asks the player for such a file, and makes it the save. Undefined if they cancel, or are told that it is wrong. */
  loadFromFile(): Promise<Data | undefined>;
}

type Buttons = Record<string, () => void>;

/** WebKit keeps a third party's storage only in memory, and offers no way to ask. Every WebKit has this vendor. */
function storeIsTemporary(): boolean {
  if (typeof location === 'undefined' || navigator.vendor !== 'Apple Computer, Inc.') return false;
  return [...(location.ancestorOrigins ?? [])].some((origin) => origin !== location.origin);
}

/** A plugin that keeps one versioned save in the browser. Its `load` works even before the game exists. */
export function saves<Data>(settings: SaveSettings<Data>): Saves<Data> {
  const { id, slot = 'game', onProblem } = settings;
  needId('saves', id);
  const key = ['enfilade', id, slot].map(encodeURIComponent).join(':');
  const temporary = storeIsTemporary();
  let warns = temporary && !holdsSettings(slot);
  let game: Game | undefined;
  /** What there was no canvas to show on yet. */
  let untold: [message: string, buttons: Buttons] | undefined;

  function tell(message: string, buttons: Buttons = {}): void {
    untold = game || onProblem ? undefined : [message, buttons];
    if (onProblem) onProblem(message);
    else if (game) showMessage(game.canvas, message, { ...buttons, [localize('Close')]: focusGame });
  }

  const focusGame = () => game?.canvas.focus();

  function stored(): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      // A blocked store holds no save. The player hears of it on trying to make one.
      return null;
    }
  }

  function attempt(text: string, file?: string): Data | InputError {
    try {
      return readSave(text, settings, file);
    } catch (error) {
      return error as InputError;
    }
  }

  function offerFile(text: string): Buttons {
    return { [localize('Save to a file')]: () => saveTextToFile(text) };
  }

  function saveTextToFile(text: string): void {
    download(`${id}-${slot}.json`, text);
    focusGame();
  }

  function store(text: string): boolean {
    const old = stored();
    try {
      if (old !== null && attempt(old) instanceof InputError) localStorage.setItem(`${key}:unread`, old);
      localStorage.setItem(key, text);
      return true;
    } catch (error) {
      const fault =
        (error as Error | null)?.name === 'QuotaExceededError'
          ? localize("Not saved: the browser's storage is full. Free some space, then save again.")
          : localize(
              "Not saved: the browser's storage is blocked. Allow this site to store data, then save again.",
            );
      tell(`${fault} ${localize('Any earlier save is unchanged.')}`, offerFile(text));
      return false;
    }
  }

  async function readFile(): Promise<{ data: Data; isStored: boolean } | undefined> {
    const file = await pickFile();
    if (!file) return undefined;
    const text = await file.text().catch(() => '');
    const data = attempt(text, file.name);
    if (!(data instanceof InputError)) return { data, isStored: store(text) };
    tell(data.message, offerLoad());
    return undefined;
  }

  /** The store outlasts a reload, so this works in a game that has no code for it. */
  const offerLoad = (): Buttons => ({
    async [localize('Load from a file')]() {
      if ((await readFile())?.isStored) location.reload();
    },
  });

  function warnOfQuitting(buttons: Buttons): void {
    if (!warns) return;
    // A game that tells the player itself is told once.
    warns = !onProblem;
    const message = localize(
      'This browser forgets saved games when it quits. To keep one, save it to a file.',
    );
    tell(message, buttons);
  }

  const plugin: Plugin = (attached) => {
    // Not before the first level, whose arrival clears the canvas's messages.
    attached.on('level', () => {
      const isFirst = !game;
      game = attached;
      if (untold) tell(...untold);
      else if (isFirst && stored() === null) warnOfQuitting(offerLoad());
    });
    return () => {
      game = undefined;
    };
  };

  return Object.assign(plugin, {
    temporary,
    load() {
      const text = stored();
      const data = text === null ? undefined : attempt(text);
      if (!(data instanceof InputError)) return data;
      tell(data.message);
      return undefined;
    },
    save(data: Data) {
      const text = writeSave(data, settings);
      if (!store(text)) return false;
      const stopWarning = () => {
        warns = false;
        focusGame();
      };
      warnOfQuitting({ ...offerFile(text), [localize('Stop telling me')]: stopWarning });
      return true;
    },
    erase() {
      if (stored() !== null) localStorage.removeItem(key);
    },
    saveToFile: (data: Data) => saveTextToFile(writeSave(data, settings)),
    async loadFromFile() {
      // A gamepad's button is no gesture to a browser, so the player gets a button of the page's to press.
      if (navigator.userActivation?.isActive === false) {
        tell(localize('The browser opens a file only after a click, a tap or a key.'), offerLoad());
        return undefined;
      }
      return (await readFile())?.data;
    },
  });
}
