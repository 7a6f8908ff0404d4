/** Text, images and menus over the game, at its resolution. In a headset they are on the overlay's panel. */
import type { Game, Plugin } from '../../api/game.ts';
import { needGame } from '../refusals.ts';
import { actionHint, canFocus, type Menu } from './menu.ts';
import {
  createSteering,
  dragSlider,
  hover,
  menuBindings,
  moveFocus,
  press,
  rowAt,
  select,
} from './menu-input.ts';
import { drawMenu, MENU_COLORS, type MenuColors, type OpenMenu } from './menu-view.ts';
import { createPainting, type Painter } from './painter.ts';
import { type Point, pointOnCanvas, pointOnPanel } from './pointer.ts';

/** What `ui` draws, and how its menus look and sound. */
export interface UiSettings {
  /** Called every frame, to draw under any menu. */
  draw?(paint: Painter): void;
  /** Gives the menu that the action `menu` opens (Escape, Start, a touch button), if one may open now. */
  pauseMenu?(): Menu | undefined;
  /** Called as the player works a menu, for sounds. */
  feedback?(what: 'move' | 'select' | 'back'): void;
  colors?: Partial<MenuColors>;
}

/** The plugin that `ui` returns, with the calls that open menus and show messages. */
export interface Ui extends Plugin {
  /** The menu on top, as the player sees it. */
  readonly menu: { title?: string; text?: string; labels: string[]; focus?: string } | undefined;
  /** Opens a menu over any that is open. */
  open(menu: Menu): void;
  /** Closes the top menu. */
  close(): void;
  closeAll(): void;
  /** Shows a line near the bottom of the picture, for 3 seconds by default. */
  say(text: string, seconds?: number): void;
  /** The name of an action's control on the device in use, such as `E`. */
  hint(action: string): string;
}

/** How far the touch controls reach from the bottom corners, in CSS pixels. */
const THUMB_PIXELS = 150;

/** A plugin that draws text, images, menus and a progress bar over the game, at the game's resolution. */
export function ui(settings: UiSettings = {}): Ui {
  const colors = { ...MENU_COLORS, ...settings.colors };
  const stack: OpenMenu[] = [];
  const said = { text: '', seconds: 0 };
  let attached: Game | undefined;
  /** What the game was doing before the first menu opened. */
  let before: { paused: boolean; controlled: boolean; looking: boolean } | undefined;
  /** The press that opened a menu, or that brought it to the top, must not also work it. */
  let fresh = false;
  const game = () => needGame('ui', attached);

  function refresh(top: OpenMenu): OpenMenu {
    const { items } = top.menu;
    top.items = typeof items === 'function' ? items() : items;
    top.focus = Math.min(top.focus, top.items.length - 1);
    if (top.focus < 0 || !canFocus(top.items[top.focus])) moveFocus(top, 1);
    return top;
  }

  /** Takes the game's controls while a menu is up, and gives them back after the last. */
  function holdGame(): void {
    const { player, input, paused } = game();
    if (stack.length) before ??= { paused, controlled: player.controlled, looking: input.looking };
    if (!before) return;
    game().paused = before.paused || stack.some(({ menu }) => menu.pause !== false);
    player.controlled = !stack.length && before.controlled;
    input.looking = !stack.length && before.looking;
    if (!stack.length) before = undefined;
  }

  function open(menu: Menu): void {
    stack.push(refresh({ menu, items: [], focus: -1, scroll: 0, rebinding: false }));
    fresh = true;
    holdGame();
  }

  function close(count = 1): void {
    stack.splice(-count);
    fresh = true;
    // After the last, the controls come back at the end of the frame, once the press that closed it is spent.
    if (stack.length) holdGame();
  }

  function openPauseMenu(): void {
    const menu = stack.length ? undefined : settings.pauseMenu?.();
    if (menu) open(menu);
  }

  const plugin: Plugin = (own) => {
    attached = own;
    const { input, canvas } = own;
    const paintFrame = createPainting(own);
    const steer = createSteering(own);
    const ended = new AbortController();
    let progress = 1;
    let wasPaused = false;
    let aim: Point | undefined;
    let down: { menu: OpenMenu; row?: number } | undefined;

    input.bindings = { ...menuBindings(), ...input.bindings };
    if (settings.pauseMenu) input.bindings.menu ??= ['Escape', 'Pad9', 'TouchMenu', 'XRLeftB', 'XRRightB'];

    function readActions(seconds: number): void {
      const top = stack.at(-1);
      if (!top && !fresh && input.pressed('menu')) openPauseMenu();
      if (!top || fresh || top.rebinding) return;
      const { focus, menu } = refresh(top);
      const point = pointOnPanel(own);
      // A hand always trembles, so the ray takes the focus only on reaching another row.
      if (point && (!aim || rowAt(top, point) !== rowAt(top, aim))) hover(top, point);
      aim = point;
      steer(top, seconds);
      if (top.focus !== focus) settings.feedback?.('move');
      if (input.pressed('menuSelect')) {
        settings.feedback?.('select');
        if (point && rowAt(top, point) !== undefined) press(own, top, point);
        else select(own, top);
      } else if (input.pressed('menuBack') && menu.back !== false) {
        settings.feedback?.('back');
        (menu.back ?? close)();
      }
    }

    function draw(paint: Painter): void {
      const { width, height } = paint;
      const top = stack.at(-1);
      if (own.pack.level) settings.draw?.(paint);
      if (top) drawMenu(paint, refresh(top), input, colors);
      if (top && aim) paint.rect(aim[0] - 1, aim[1] - 1, 3, 3, colors.focus);
      if (said.seconds > 0) {
        // A line keeps clear of the thumbs: above them on an upright screen, and between them on a wide one.
        const thumbs = input.device === 'touch' ? (THUMB_PIXELS * height) / canvas.clientHeight : 0;
        const [inset, lift] = width < height ? [20, thumbs] : [Math.min(Math.max(20, thumbs), width / 4), 0];
        const style = { width: width - 2 * inset, align: 'center', color: colors.text } as const;
        const [across, down] = paint.measure(said.text, style);
        const y = height - lift - down - 23;
        paint.rect((width - across) / 2 - 5, y, across + 10, down + 5, '#000a');
        paint.text(said.text, width / 2, y + 2, style);
      }
      if (progress < 1) {
        paint.rect(width / 2 - 61, height - 15, 122, 7, '#000');
        paint.rect(width / 2 - 60, height - 14, 120, 5, colors.border);
        paint.rect(width / 2 - 60, height - 14, 120 * progress, 5, colors.focus);
      }
    }

    own.on('step', readActions);
    own.on('frame', (seconds) => {
      // While the game is paused the input advances with each frame, and there are no steps.
      if (own.paused && wasPaused) readActions(seconds);
      if (!stack.length) holdGame();
      wasPaused = own.paused;
      fresh = false;
      said.seconds -= seconds;
      paintFrame(draw);
    });
    own.on('progress', (fraction) => {
      progress = fraction;
      // During the first load nothing else draws.
      if (own.pack.level) return;
      paintFrame(draw);
      own.draw(0);
    });
    own.on('error', () => {
      progress = 1;
    });

    const listen = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      act: (top: OpenMenu, event: HTMLElementEventMap[Name]) => void,
    ): void =>
      canvas.addEventListener(name, (event) => stack.length && act(stack[stack.length - 1], event), {
        signal: ended.signal,
        passive: false,
      });
    listen('pointerdown', (top, event) => {
      hover(top, pointOnCanvas(own, event));
      down =
        event.button || top.rebinding ? undefined : { menu: top, row: rowAt(top, pointOnCanvas(own, event)) };
    });
    listen('pointermove', (top, event) => {
      const point = pointOnCanvas(own, event);
      if (!(event.buttons && down?.row === top.focus && dragSlider(top, point))) hover(top, point);
    });
    listen('click', (top, event) => {
      const point = pointOnCanvas(own, event);
      if (down?.menu !== top || down.row === undefined || down.row !== rowAt(top, point)) return;
      down = undefined;
      settings.feedback?.('select');
      press(own, top, point);
    });
    listen('wheel', (top, event) => {
      event.preventDefault();
      moveFocus(top, Math.sign(event.deltaY));
    });
    listen('contextmenu', (_, event) => event.preventDefault());

    // With the pointer locked, browsers keep Escape for themselves: the page only sees the lock end.
    let locked = false;
    const lockChanged = (): void => {
      if (locked && !document.pointerLockElement && input.looking) openPauseMenu();
      locked = document.pointerLockElement === canvas;
    };
    document.addEventListener('pointerlockchange', lockChanged, { signal: ended.signal });

    return () => {
      ended.abort();
      stack.length = 0;
      attached = before = undefined;
    };
  };

  const methods: Omit<Ui, 'menu'> = {
    open,
    close: () => close(),
    closeAll: () => close(Infinity),
    say(text, seconds = 3) {
      Object.assign(said, { text, seconds });
    },
    hint: (action) => actionHint(game().input, action),
  };
  return Object.defineProperty(Object.assign(plugin, methods), 'menu', {
    get(): Ui['menu'] {
      const top = stack.at(-1);
      if (!top) return undefined;
      const labels = top.items.map(({ label }) => label);
      return { title: top.menu.title, text: top.menu.text, labels, focus: labels[top.focus] };
    },
  }) as Ui;
}
