/** Works an open menu from the menu actions and from a pointer. */
import type { Game } from '../../api/game.ts';
import type { Bindings } from '../../play/types.ts';
import { adjust, canFocus, rebind } from './menu.ts';
import { BAR_WIDTH, type OpenMenu, ROW_HEIGHT } from './menu-view.ts';
import type { Point } from './pointer.ts';

export const menuBindings = (): Bindings => ({
  menuUp: ['ArrowUp', 'KeyW', 'Pad12', 'Axis1-', 'XRLeftY-', 'XRRightY-'],
  menuDown: ['ArrowDown', 'KeyS', 'Pad13', 'Axis1+', 'XRLeftY+', 'XRRightY+'],
  menuLeft: ['ArrowLeft', 'KeyA', 'Pad14', 'Axis0-', 'XRLeftX-', 'XRRightX-'],
  menuRight: ['ArrowRight', 'KeyD', 'Pad15', 'Axis0+', 'XRLeftX+', 'XRRightX+'],
  menuSelect: [
    'Enter',
    'NumpadEnter',
    'Space',
    'KeyE',
    'Pad0',
    'Pad2',
    'XRRightTrigger',
    'XRLeftTrigger',
    'XRRightA',
  ],
  menuBack: ['Escape', 'Backspace', 'Mouse2', 'Pad1', 'Pad9', 'XRRightB', 'XRLeftB'],
});

const WAYS = ['menuUp', 'menuDown', 'menuLeft', 'menuRight'];
/** Seconds before a held direction repeats, and between repeats. */
const REPEAT_AFTER = 0.4;
const REPEAT_EVERY = 0.09;

/** Moves to the next row that takes the focus, going round at the ends. */
export function moveFocus(open: OpenMenu, way: number): void {
  const count = open.items.length;
  for (let step = 1; step <= count; step++) {
    const row = (((open.focus + way * step) % count) + count) % count;
    if (!canFocus(open.items[row])) continue;
    open.focus = row;
    return;
  }
  open.focus = -1;
}

/** The row under a point; one past either end over the scroll arrows; undefined elsewhere. */
export function rowAt({ layout, scroll, items }: OpenMenu, [x, y]: Point): number | undefined {
  if (!layout || x < layout.left - 8 || x > layout.right + 8) return undefined;
  const shown = Math.floor((y - layout.top) / ROW_HEIGHT);
  return shown >= -1 && shown <= layout.rows && items[scroll + shown] ? scroll + shown : undefined;
}

const isShown = ({ layout, scroll }: OpenMenu, row: number): boolean =>
  row >= scroll && row < scroll + (layout?.rows ?? 0);

export function hover(open: OpenMenu, point: Point): void {
  const row = rowAt(open, point);
  if (row !== undefined && !open.rebinding && isShown(open, row) && canFocus(open.items[row]))
    open.focus = row;
}

/** Sets the focused slider from a point over its bar. Returns false if there is none there. */
export function dragSlider(open: OpenMenu, [x]: Point): boolean {
  const item = open.items[open.focus];
  const share = (x - (open.layout?.barLeft ?? 0)) / BAR_WIDTH;
  if (!item || item.slider === undefined || share < -0.2) return false;
  adjust(item, 0, share);
  return true;
}

/** A click, a tap or a trigger at a point. */
export function press(game: Game, open: OpenMenu, point: Point): void {
  const row = rowAt(open, point);
  if (row === undefined || open.rebinding) return;
  if (!isShown(open, row)) {
    const way = row < open.scroll ? -1 : 1;
    open.focus = row - way;
    moveFocus(open, way);
    return;
  }
  hover(open, point);
  if (open.focus === row && !dragSlider(open, point)) select(game, open);
}

export function select({ input }: Game, open: OpenMenu): void {
  const item = open.items[open.focus];
  if (!item || item.slider !== undefined) return;
  if (item.rebind !== undefined) {
    open.rebinding = true;
    void input.next().then((control) => {
      open.rebinding = false;
      if (control === 'Escape' || (input.device === 'touch' && control === 'Mouse0')) return;
      rebind(input, item.rebind, control);
      item.change?.();
    });
  } else if ('change' in item) adjust(item, 1);
  else item.select?.();
}

/** Returns a function to call each time that the input advances. */
export function createSteering({ input }: Game): (open: OpenMenu, seconds: number) => void {
  let wait = Infinity;
  return (open, seconds) => {
    let way = WAYS.findIndex((action) => input.pressed(action));
    wait = way < 0 ? wait - seconds : REPEAT_AFTER;
    if (wait <= 0) {
      way = WAYS.findIndex((action) => input.held(action));
      // A key that was held for walking when the menu opened never starts to repeat.
      wait = way < 0 ? Infinity : REPEAT_EVERY;
    }
    if (way < 0) return;
    if (way < 2) moveFocus(open, way ? 1 : -1);
    else if (open.focus >= 0) adjust(open.items[open.focus], way === 2 ? -1 : 1);
  };
}
