/** Conversations. Each line is a menu that draws its own text, so it answers to every device that menus do. */
import { InputError } from '../../core/index.ts';
import type { Menu } from '../ui/menu.ts';
import type { Ui } from '../ui/ui.ts';
import { drawBox, layOutBox, placeChoices } from './box.ts';
import { firstPage, type Page, typedSoFar } from './pages.ts';

/** Who speaks, and how. With no speaker and no portrait it is narration. */
export interface DialogueSettings {
  speaker?: string;
  /** A texture of the pack, shown at up to 64 pixels. */
  portrait?: string;
  /** Characters a second; 45 by default. `Infinity` shows each page at once. */
  speed?: number;
  /** False lets the game run on. The player stands still either way. */
  pause?: boolean;
  /** Called in each frame that types more, with the last character typed, for a voice's blips. */
  typed?(character: string): void;
}

/**
 * One speaker's lines. They wait their turn behind any that are showing. If the game closes the box, as
 * `closeAll` does, the conversation ends there: its promises never settle.
 */
export interface Dialogue {
  /** Resolves when the player has read it. A long text takes several pages, and a blank line starts a new one. */
  say(text: string): Promise<void>;
  /** The same, with choices on the last page. Resolves to the one that the player picks. */
  ask<const Choice extends string>(text: string, choices: readonly Choice[]): Promise<Choice>;
}

interface Line {
  settings: DialogueSettings;
  text: string;
  choices: readonly string[];
  /** With the index of the choice. */
  resolve(picked: number): void;
  reject(error: unknown): void;
}

/** The first of each list is showing. */
const queues = new WeakMap<Ui, Line[]>();

function show(hud: Ui, queue: Line[]): void {
  const [{ settings, text, choices, resolve, reject }] = queue;
  const { speaker, portrait, speed = 45, pause } = settings;
  /** From the start of this page on. It is cut afresh each frame, since a phone may be turned at any time. */
  let unread = text.normalize('NFC').trim();
  let page: Page | undefined;
  let typed = '';
  let beats = 0;
  let clock = 0;
  let ended = false;
  let isOpen = true;
  const isTyped = () => page?.lines.join('\n') === typed;
  const isAsking = () => isTyped() && !page?.rest && choices.length > 0;

  function end(settle: () => void): void {
    if (ended) return;
    ended = true;
    // After this frame is drawn and before the next, so that no frame between two lines is without a box.
    queueMicrotask(() => {
      if (!isOpen) return;
      const [, ...waiting] = queue;
      hud.close();
      queue.push(...waiting);
      if (queue.length) show(hud, queue);
      settle();
    });
  }

  function advance(): void {
    if (!page || isAsking()) return;
    if (!isTyped()) beats = Infinity;
    else if (!page.rest) end(() => resolve(0));
    else [unread, page, typed, beats] = [page.rest, undefined, '', 0];
  }

  const rows = choices.map((label, index) => ({ label, select: () => end(() => resolve(index)) }));
  const menu: Menu = {
    title: speaker,
    text,
    pause,
    items: () => (isAsking() ? rows : []),
    select: advance,
    back: advance,
    draw(paint, seconds) {
      try {
        const box = layOutBox(paint, unread, speaker, portrait);
        const before = typed;
        page = firstPage(unread, box.mostLines, (part) => paint.wrap(part, { width: box.speech.width }));
        beats = speed === Infinity ? speed : beats + seconds * speed;
        clock += seconds;
        typed = typedSoFar(page.lines.join('\n'), beats);
        if (typed.length > before.length) settings.typed?.([...typed].at(-1) ?? '');
        Object.assign(menu, placeChoices(paint, box, choices));
        drawBox(
          paint,
          box,
          typed,
          hud.colors,
          isTyped() && !isAsking() ? Math.floor(clock * 2.5) % 2 : undefined,
        );
      } catch (error) {
        // A misspelled portrait is reported once, where the line was said, and the game goes on.
        end(() => reject(error));
      }
    },
    closed() {
      isOpen = false;
      queue.length = 0;
    },
  };
  hud.open(menu);
}

/** Gives a character a voice: `await dialogue(hud, { speaker: 'Ann' }).say('Hello.')`. `hud` is the game's `ui`. */
export function dialogue(hud: Ui, settings: DialogueSettings = {}): Dialogue {
  if (typeof hud?.open !== 'function')
    throw new InputError('dialogue', 'needs the plugin that ui() returned: dialogue(hud, { speaker }).');
  const queue = queues.get(hud) ?? [];
  queues.set(hud, queue);
  const speak = (text: string, choices: readonly string[]) =>
    new Promise<number>((resolve, reject) => {
      if (queue.push({ settings, text: String(text), choices, resolve, reject }) > 1) return;
      try {
        show(hud, queue);
      } catch (error) {
        queue.length = 0;
        throw error;
      }
    });
  return {
    say: async (text) => void (await speak(text, [])),
    async ask<const Choice extends string>(text: string, choices: readonly Choice[]) {
      if (!choices?.length)
        throw new InputError('dialogue', `"${text}" needs choices: ask(text, ['Yes', 'No']).`);
      return choices[await speak(text, choices)];
    },
  };
}
