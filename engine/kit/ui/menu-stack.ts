/** The open menus, and their hold on the game's time and controls. */
import type { Game } from '../../core/index.ts';
import { canFocus, type Menu } from './menu.ts';
import { moveFocus } from './menu-input.ts';
import type { OpenMenu } from './menu-layout.ts';

export interface MenuStack {
  /** True until the end of the frame. The press that brought a menu to the top must not also work it. */
  justChanged: boolean;
  top(): OpenMenu | undefined;
  /** Asks the top menu for its rows again. */
  refresh(): OpenMenu | undefined;
  open(menu: Menu): void;
  close(count?: number): void;
  inputAdvanced(): void;
  endFrame(): void;
  /** Forgets everything, when the game is destroyed. */
  reset(): void;
}

export function createMenuStack(game: () => Game): MenuStack {
  const stack: OpenMenu[] = [];
  let releaseTime: (() => void) | undefined;
  let releaseControls: (() => void) | undefined;
  /** Whether the press that closed the last menu has yet to pass through the input. */
  let pressPending = false;
  let hadPointer = false;

  function updateHolds(): void {
    const { canvas, hold } = game();
    if (stack.some(({ menu }) => menu.pause !== false)) releaseTime ??= hold('time');
    else {
      releaseTime?.();
      releaseTime = undefined;
    }
    if (stack.length) {
      hadPointer ||= document.pointerLockElement === canvas;
      releaseControls ??= hold('control', 'pointer');
    } else {
      releaseControls?.();
      releaseControls = undefined;
    }
  }

  /** So that a player who has read a note or talked to someone need not click to look again. */
  async function lockPointerAgain(): Promise<void> {
    const { canvas, input } = game();
    hadPointer = false;
    try {
      if (input.looking) await canvas.requestPointerLock();
    } catch {
      // The browser may refuse. The next click asks again.
    }
  }

  const menus: MenuStack = {
    justChanged: false,
    top: () => stack.at(-1),
    refresh() {
      const open = stack.at(-1);
      if (!open) return undefined;
      const { items } = open.menu;
      open.items = typeof items === 'function' ? items() : items;
      open.focus = Math.min(open.focus, open.items.length - 1);
      if (open.focus < 0 || !canFocus(open.items[open.focus])) moveFocus(open, 1);
      return open;
    },
    open(menu) {
      game();
      stack.push({ menu, items: [], focus: -1, scroll: 0, page: 0, rebinding: false });
      menus.justChanged = true;
      menus.refresh();
      updateHolds();
    },
    close(count = 1) {
      const closed = stack.splice(-count);
      menus.justChanged = pressPending = true;
      if (stack.length) updateHolds();
      for (const { menu } of closed.reverse()) menu.closed?.();
    },
    inputAdvanced() {
      pressPending = false;
    },
    endFrame() {
      // Not in the frame that let go of the controls: the next line of a conversation opens just after it.
      if (hadPointer && !releaseControls) void lockPointerAgain();
      if (!stack.length && !pressPending) updateHolds();
      menus.justChanged = false;
    },
    reset() {
      stack.length = 0;
      releaseTime = releaseControls = undefined;
      hadPointer = false;
    },
  };
  return menus;
}
