/** What a menu is, and what each kind of row shows and does. */
import { type Input, localize } from '../../core/index.ts';
import { actionHint } from './controls.ts';
import type { Painter } from './painter.ts';

/** A screen of rows, for `Ui.open`. */
export interface Menu {
  title?: string;
  /** A paragraph above the rows, such as a note that the player has found. */
  text?: string;
  /** A function is asked again each frame, so that rows can follow the game's state. */
  items: MenuItem[] | (() => MenuItem[]);
  /** What Escape, B or a right click does. By default it closes the menu; false does nothing. */
  back?: false | (() => void);
  /** False lets the game run on behind it. The player stands still either way. */
  pause?: boolean;
  /** False draws the rows straight over the scene, with no panel. */
  panel?: boolean;
  /** Pixels from the top of the picture. By default it is centered. It moves up if it must, to keep its text in view. */
  top?: number;
  /** Pixels from the bottom of the picture, in place of `top`. */
  bottom?: number;
  /** Pixels from the right of the picture. By default it is centered. */
  right?: number;
  /** The most that its panel may take, in pixels. Longer labels wrap. */
  width?: number;
  /** Draws the title and the text in your own way. It is called each frame that this menu is on top, before the rows are drawn. */
  draw?(paint: Painter, seconds: number): void;
  /** What Enter, A, a click or a tap does while no row can take the focus. */
  select?(): void;
  /** Called when it closes, by whatever means. */
  closed?(): void;
}

/** Ruling out the other kinds' keys is what lets an editor work out the type of `change`. */
type Row<Own> = { label: string; disabled?: boolean } & Own & {
    [Key in Exclude<'select' | 'toggle' | 'slider' | 'choice' | 'rebind', keyof Own>]?: undefined;
  };

/** A row of a menu: a button, toggle, slider, choice or rebinding. One with only a label is a heading, and takes no focus. */
export type MenuItem =
  | Row<{ select?(): void; detail?: string }>
  | Row<{ toggle: boolean; change(value: boolean): void }>
  | Row<{ slider: number; min?: number; max?: number; step?: number; change(value: number): void }>
  | Row<{ choice: string; choices: readonly string[]; change(value: string): void }>
  /** The name of an action. The next control pressed replaces the action's first one on the same device. */
  | Row<{ rebind: string; change?(): void }>;

export const canFocus = (item: MenuItem): boolean =>
  !item.disabled && ('change' in item || item.rebind !== undefined || item.select !== undefined);

/** From 0 to 1. */
export const sliderShare = ({
  slider,
  min = 0,
  max = 1,
}: {
  slider: number;
  min?: number;
  max?: number;
}): number => Math.max(0, Math.min(1, (slider - min) / (max - min)));

/** What stands at the right of a row, other than a slider's bar. */
export function valueText(item: MenuItem, input: Input): string {
  if (item.toggle !== undefined) return item.toggle ? localize('On') : localize('Off');
  if (item.choice !== undefined) return item.choice;
  if (item.rebind !== undefined) return actionHint(input, item.rebind);
  return item.slider !== undefined ? '' : (item.detail ?? '');
}

/** Moves a row's value one step left (−1) or right (1), or a slider to a `share` of its range. */
export function adjust(item: MenuItem, way: number, share?: number): void {
  if (item.toggle !== undefined) {
    item.toggle = !item.toggle;
    item.change(item.toggle);
  } else if (item.choice !== undefined) {
    const { choices } = item;
    item.choice = choices[(choices.indexOf(item.choice) + way + choices.length) % choices.length];
    item.change(item.choice);
  } else if (item.slider !== undefined) {
    const { min = 0, max = 1, step = (max - min) / 10 } = item;
    const steps = Math.round(((share ?? sliderShare(item)) * (max - min)) / step) + way;
    // Rounded, so that ten steps of 0.1 come to 1.
    const value = Number(Math.max(min, Math.min(max, min + steps * step)).toFixed(6));
    if (value === item.slider) return;
    item.slider = value;
    item.change(value);
  }
}
