/** What the viewer itself can be set to, apart from the game's options. Buttons, keys and the URL all go through here. */
import type { Game } from 'enfilade';
import type { Pose } from 'enfilade/pack';
import { button } from './element.ts';
import type { Page } from './page.ts';

export const CAMERAS = ['eye', 'above', 'split', 'security'] as const;
export const LAYERS = ['rooms', 'portals', 'rects', 'catchAll'] as const;

export type Values = Record<(typeof LAYERS)[number] | 'fly', boolean> & {
  camera: (typeof CAMERAS)[number];
  /** Of the camera above, in meters over the eye. */
  height: number;
  /** The pose whose culling is kept, while it is frozen. */
  frozenAt?: Pose;
};

export const STARTING_VALUES: Readonly<Values> = {
  camera: 'eye',
  height: 24,
  fly: false,
  rooms: true,
  portals: true,
  rects: false,
  catchAll: false,
};

export interface Switches {
  readonly values: Readonly<Values>;
  set(changes: Partial<Values>): void;
  /** Calls the listener now, and after each change of that value. */
  watch<Name extends keyof Values>(name: Name, listener: (value: Values[Name]) => void): void;
  /** A button that shows whether a switch has this value, and sets it, or else `otherwise`. */
  button<Name extends keyof Values>(
    name: Name,
    how: { label: string; title: string; value: Values[Name]; otherwise?: Values[Name] },
  ): HTMLButtonElement;
  /** Runs the action on a key, given as `KeyboardEvent.code`, unless the person is typing. */
  onKey(code: string, action: () => void): void;
}

export function createSwitches(game: Game, { root }: Page): Switches {
  const values = { ...STARTING_VALUES };
  const watchers: [keyof Values, () => void][] = [];
  const keys = new Map<string, () => void>();
  addEventListener('keydown', (event) => {
    const target = event.target as Element;
    const ours = root.classList.contains('whole') || root.contains(target);
    const plain = !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (ours && plain && game.pack.level && !target.matches?.(':read-write, select'))
      keys.get(event.code)?.();
  });

  const switches: Switches = {
    values,
    set(changes) {
      for (const name of Object.keys(changes) as (keyof Values)[]) {
        if (values[name] === changes[name]) continue;
        Object.assign(values, { [name]: changes[name] });
        for (const [watched, call] of watchers) if (watched === name) call();
      }
    },
    watch(name, listener) {
      watchers.push([name, () => listener(values[name])]);
      listener(values[name]);
    },
    button(name, { label, title, value, otherwise = value }) {
      const made = button(
        label,
        () => switches.set({ [name]: values[name] === value ? otherwise : value }),
        title,
      );
      switches.watch(name, (now) => {
        made.ariaPressed = String(now === value);
      });
      return made;
    },
    onKey: (code, action) => keys.set(code, action),
  };
  return switches;
}
