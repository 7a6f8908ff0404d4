/** Works the top menu with a mouse or a finger. */
import type { Game } from '../../core/index.ts';
import { dragSlider, hover, moveDown, type Target, targetAt } from './menu-input.ts';
import type { OpenMenu } from './menu-layout.ts';
import { type Point, pointOnCanvas } from './pointer.ts';

export interface MenuPointer {
  /** Whether the mouse's last press was the second of a double click. */
  doubleClick: boolean;
}

/** Listens until `signal` aborts. `topMenu` gives the menu to work, and `click` presses it at a point. */
export function attachPointer(
  game: Game,
  topMenu: () => OpenMenu | undefined,
  click: (open: OpenMenu, point: Point) => void,
  signal: AbortSignal,
): MenuPointer {
  const pointer = { doubleClick: false };
  /** Where the button or the finger went down, and the scroll at that time. */
  let down: { open: OpenMenu; target?: Target; y: number; scroll: number } | undefined;
  let lastClicked: OpenMenu | undefined;

  function listen<Name extends keyof HTMLElementEventMap>(
    name: Name,
    act: (open: OpenMenu, event: HTMLElementEventMap[Name]) => void,
  ): void {
    const listener = (event: HTMLElementEventMap[Name]): void => {
      const open = topMenu();
      if (open) act(open, event);
    };
    // Captured, so as to hear of a press before the game's input does.
    game.canvas.addEventListener(name, listener, { signal, passive: false, capture: true });
  }

  listen('pointerdown', (open, event) => {
    const point = pointOnCanvas(game, event);
    pointer.doubleClick = false;
    hover(open, point);
    down = { open, target: targetAt(open, point), y: point[1], scroll: open.scroll };
    if (event.button || open.rebinding) down = undefined;
  });
  listen('mousedown', (_, { detail }) => {
    pointer.doubleClick = detail === 2;
  });
  listen('pointermove', (open, event) => {
    const point = pointOnCanvas(game, event);
    if (!event.buttons || down?.open !== open) return hover(open, point);
    if (down.target === open.focus && dragSlider(open, point)) return;
    if (event.pointerType === 'mouse') return hover(open, point);
    const rows = Math.round((down.y - point[1]) / (open.layout?.rows[0]?.height ?? Infinity));
    open.scroll = down.scroll + rows;
    if (rows) down.target = undefined;
  });
  listen('click', (open, event) => {
    const point = pointOnCanvas(game, event);
    if (down?.open !== open || down.target === undefined || down.target !== targetAt(open, point)) return;
    // The second half of a double click is not meant for a row that the first half brought up.
    const isStray = pointer.doubleClick && lastClicked !== open && down.target !== 'menu';
    down = undefined;
    lastClicked = open;
    if (!isStray) click(open, point);
  });
  listen('wheel', (open, event) => {
    event.preventDefault();
    if (event.deltaY && !open.rebinding) moveDown(open, Math.sign(event.deltaY));
  });
  listen('contextmenu', (_, event) => event.preventDefault());
  return pointer;
}
