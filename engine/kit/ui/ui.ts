/** Text, images and menus over the game, at its resolution. In a headset they are on the overlay's panel. */
import type { Game, Pack, Plugin } from '../../core/index.ts';
import { needGame } from '../refusals.ts';
import { actionHint, rebind } from './controls.ts';
import { createFont, type FontSettings } from './font.ts';
import { adjust, type Menu } from './menu.ts';
import { createSteering, hover, menuBindings, press, targetAt } from './menu-input.ts';
import type { OpenMenu } from './menu-layout.ts';
import { attachPointer } from './menu-pointer.ts';
import { createMenuStack } from './menu-stack.ts';
import { drawMenu, MENU_COLORS, type MenuColors } from './menu-view.ts';
import { drawMessage, drawProgress } from './notices.ts';
import { createPainting, type Painter } from './painter.ts';
import { type Point, pointOnPanel, scalesOf } from './pointer.ts';

/** What `ui` draws, and how its menus look and sound. */
export interface UiSettings {
  /** Called every frame, to draw under any menu. */
  draw?(paint: Painter): void;
  /** Gives the menu that the action `menu` opens (Escape, Start, a touch button), if one may open now. */
  pauseMenu?(): Menu | undefined;
  /** Called as the player works a menu, for sounds. */
  feedback?(what: 'move' | 'select' | 'back'): void;
  colors?: Partial<MenuColors>;
  /** In place of the built-in font. The first level waits for it. */
  font?: FontSettings;
}

/** The plugin that `ui` returns, with the calls that open menus and show messages. */
export interface Ui extends Plugin {
  /** The menu on top, as the player sees it. */
  readonly menu: { title?: string; text?: string; labels: string[]; focus?: string } | undefined;
  /** Change them in place. */
  readonly colors: MenuColors;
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

/** The least height of a row on a touch screen, in CSS pixels. */
const FINGER_PIXELS = 40;

/** A plugin that draws text, images, menus and a progress bar over the game, at the game's resolution. */
export function ui(settings: UiSettings = {}): Ui {
  const colors = { ...MENU_COLORS, ...settings.colors };
  const font = createFont(settings.font);
  const said = { text: '', seconds: 0 };
  let attached: Game | undefined;
  const menus = createMenuStack(() => needGame('ui', attached));

  function openPauseMenu(): void {
    const menu = menus.top() ? undefined : settings.pauseMenu?.();
    if (menu) menus.open(menu);
  }

  const plugin: Plugin = (game) => {
    attached = game;
    const { input, canvas } = game;
    const paintFrame = createPainting(game, font);
    const steer = createSteering(input);
    const ended = new AbortController();
    const pointer = attachPointer(game, menus.top, choose, ended.signal);
    const touchScreen = matchMedia('(pointer: coarse)');
    let progress = 1;
    let wasPaused = false;
    let aim: Point | undefined;

    input.bindings = { ...menuBindings(), ...input.bindings };
    if (settings.pauseMenu) input.bindings.menu ??= ['Escape', 'Pad9', 'TouchMenu', 'XRLeftB', 'XRRightB'];

    async function rebindRow(open: OpenMenu, action: string, changed?: () => void): Promise<void> {
      open.rebinding = true;
      let control = await input.next();
      while (control === 'Mouse0' && pointer.doubleClick) control = await input.next();
      open.rebinding = false;
      if (control === 'Escape' || (input.device === 'touch' && control === 'Mouse0')) return;
      rebind(input, action, control);
      changed?.();
    }

    /** Works what is at a point, or else the focused row. */
    function choose(open: OpenMenu, point?: Point): void {
      settings.feedback?.('select');
      if (point && !press(open, point)) return;
      const item = open.items[open.focus];
      if (!item) open.menu.select?.();
      else if (item.rebind !== undefined) void rebindRow(open, item.rebind, () => item.change?.());
      else if (!('change' in item)) item.select?.();
      else if (item.slider === undefined) adjust(item, 1);
    }

    function readActions(seconds: number): void {
      if (!menus.top() && !menus.justChanged && input.bindings.menu && input.pressed('menu')) openPauseMenu();
      const open = menus.refresh();
      if (open && !menus.justChanged && !open.rebinding) {
        const { focus, menu } = open;
        const point = pointOnPanel(game);
        // A hand always trembles, so the ray takes the focus only on reaching another row.
        if (point && (!aim || targetAt(open, point) !== targetAt(open, aim))) hover(open, point);
        aim = point;
        steer(open, seconds);
        if (open.focus !== focus) settings.feedback?.('move');
        if (input.pressed('menuSelect'))
          choose(open, point && targetAt(open, point) !== undefined ? point : undefined);
        else if (input.pressed('menuBack') && menu.back !== false) {
          settings.feedback?.('back');
          (menu.back ?? menus.close)();
        }
      }
      menus.inputAdvanced();
    }

    function draw(paint: Painter, seconds: number): void {
      if (game.pack.level) settings.draw?.(paint);
      menus.top()?.menu.draw?.(paint, seconds);
      const open = menus.refresh();
      if (open) {
        const scale = touchScreen.matches && !game.overlay.panel ? scalesOf(game)[1] : 0;
        drawMenu(paint, open, input, scale && Math.ceil(FINGER_PIXELS / scale), colors);
        if (aim) paint.rect(aim[0] - 1, aim[1] - 1, 3, 3, colors.focus);
      }
      const floor = open?.menu.bottom === undefined ? undefined : open.layout?.panel.top;
      if (said.seconds > 0) drawMessage(paint, game, said.text, colors, floor);
      if (progress < 1) drawProgress(paint, progress, colors);
    }

    game.on('step', readActions);
    game.on('frame', (seconds) => {
      // While the game is paused the input advances with each frame, and there are no steps.
      if (game.paused && wasPaused) readActions(seconds);
      menus.endFrame();
      wasPaused = game.paused;
      said.seconds -= seconds;
      paintFrame((paint) => draw(paint, seconds));
    });
    game.on('progress', (fraction) => {
      progress = fraction;
      // During the first load nothing else draws.
      if (game.pack.level) return;
      paintFrame((paint) => draw(paint, 0));
      game.draw(0);
    });
    game.on('error', () => {
      progress = 1;
    });

    // With the pointer locked, browsers keep Escape for themselves: the page only sees the lock end.
    let locked = false;
    const lockChanged = (): void => {
      if (locked && !document.pointerLockElement && input.looking) openPauseMenu();
      locked = document.pointerLockElement === canvas;
    };
    document.addEventListener('pointerlockchange', lockChanged, { signal: ended.signal });

    return () => {
      ended.abort();
      menus.reset();
      attached = undefined;
    };
  };

  const methods: Omit<Ui, 'menu'> = {
    colors,
    packs: (packs: Pack[]) => font.ready.then(() => packs),
    open: menus.open,
    close: () => menus.close(),
    closeAll: () => menus.close(Infinity),
    say(text, seconds = 3) {
      Object.assign(said, { text, seconds });
    },
    hint: (action) => actionHint(needGame('ui', attached).input, action),
  };
  return Object.defineProperty(Object.assign(plugin, methods), 'menu', {
    get(): Ui['menu'] {
      const open = menus.top();
      if (!open) return undefined;
      const labels = open.items.map(({ label }) => label);
      return { title: open.menu.title, text: open.menu.text, labels, focus: labels[open.focus] };
    },
  }) as Ui;
}
