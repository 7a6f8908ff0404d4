/** What the menu actions, and a press at a point, do to an open menu. */
import type { Bindings, Input } from '../../core/index.ts';
import { adjust, canFocus } from './menu.ts';
import { BAR_WIDTH, type Box, type OpenMenu } from './menu-layout.ts';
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

/** Up or down: through the pages of the text first, then the rows. */
export function moveDown(open: OpenMenu, way: number): void {
  const pages = open.layout?.text?.pages ?? 1;
  const isAtTop = open.focus <= open.items.findIndex(canFocus);
  if (way > 0 ? open.page < pages - 1 : open.page > 0 && isAtTop) open.page += way;
  else if (open.focus < 0) open.scroll += way;
  else moveFocus(open, way);
}

/** A row's index, a scroll arrow, a text that has pages, or anywhere in a menu with no row to focus. */
export type Target = number | 'up' | 'down' | 'text' | 'menu';

/** A press this far to the side of a row still counts. */
const SLACK = 8;

export function targetAt({ layout, focus }: OpenMenu, [x, y]: Point): Target | undefined {
  const holds = (box: Box | undefined, slack = 0) =>
    box &&
    x >= box.left - slack &&
    x < box.left + box.width + slack &&
    y >= box.top &&
    y < box.top + box.height;
  if (holds(layout?.up)) return 'up';
  if (holds(layout?.down)) return 'down';
  if (holds(layout?.text) && layout?.text?.pages !== 1) return 'text';
  return focus < 0 ? 'menu' : layout?.rows.find((row) => holds(row, SLACK))?.index;
}

export function hover(open: OpenMenu, point: Point): void {
  const row = targetAt(open, point);
  if (typeof row === 'number' && !open.rebinding && open.items[row] && canFocus(open.items[row]))
    open.focus = row;
}

/** How far a point is from the right end of the rows, where the values stand. */
const fromRight = ({ layout }: OpenMenu, [x]: Point): number =>
  layout?.rows[0] ? layout.rows[0].left + layout.rows[0].width - 2 - x : 0;

/** Sets the focused slider from a point over its bar. Returns false if there is none there. */
export function dragSlider(open: OpenMenu, point: Point): boolean {
  const item = open.items[open.focus];
  const share = 1 - fromRight(open, point) / BAR_WIDTH;
  if (!item || item.slider === undefined || share < -0.2) return false;
  adjust(item, 0, share);
  return true;
}

/** A click, a tap or a trigger at a point. Returns true if that was on a row, or on a menu with none, to select. */
export function press(open: OpenMenu, point: Point): boolean {
  const target = targetAt(open, point);
  const { rows = [], text } = open.layout ?? {};
  if (target === 'up' || target === 'down') open.scroll += (target === 'up' ? -1 : 1) * rows.length;
  if (target === 'text') open.page = (open.page + 1) % (text?.pages ?? 1);
  if (typeof target !== 'number') return target === 'menu';

  hover(open, point);
  if (open.focus !== target || dragSlider(open, point)) return false;
  const item = open.items[target];
  const valueWidth = rows.find(({ index }) => index === target)?.valueWidth ?? 0;
  const reach = fromRight(open, point);
  const isOnBackArrow = item.choice !== undefined && reach > valueWidth / 2 && reach < valueWidth + 2 * SLACK;
  if (isOnBackArrow) adjust(item, -1);
  return !isOnBackArrow;
}

/** Returns a function to call each time that the input advances. */
export function createSteering(input: Input): (open: OpenMenu, seconds: number) => void {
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
    if (way < 2) moveDown(open, way ? 1 : -1);
    else if (open.focus >= 0) adjust(open.items[open.focus], way === 2 ? -1 : 1);
  };
}
