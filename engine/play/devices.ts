/**
 * The keyboard, the mouse, gamepads and touch, fed into a game's controls. Keys and pads go to one game on a page:
 * the one last clicked or focused, and until then the first. The code for touch is downloaded at the first touch.
 */
import { watchGamepads } from './gamepads.ts';
import { CLICK_PIXELS, type Controls } from './input.ts';
import type { createTouch, TouchControls } from './touch.ts';

/** The games on this page. The first has the keys. */
const games: Controls[] = [];
/**
 * Under pointer lock, browsers now and then report one huge false movement. A movement of over this many pixels,
 * and this many times one that came within this many milliseconds, counts only if the next one bears it out.
 */
const SPIKE = { pixels: 200, ratio: 8, milliseconds: 200 };

/** Chromium's Keyboard Map. */
type MappedNavigator = Navigator & { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };

export type FetchTouch = () => Promise<{ createTouch: typeof createTouch }>;

/** Listens until `signal` aborts. Call the function that it returns once a frame. */
export function attachDevices(
  controls: Controls,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  fetchTouch: FetchTouch,
): () => void {
  const { input, keyLabels, releaseAll } = controls;
  const listen = <Name extends keyof WindowEventMap>(
    target: EventTarget,
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ) => target.addEventListener(name, listener as EventListener, { signal });
  const locked = () => document.pointerLockElement === canvas;
  const leave = () => games.splice(games.indexOf(controls), 1);
  const pollGamepads = watchGamepads(input, signal);
  /** The mouse's last movement, and whether it was held back as a spike. */
  const last = { x: 0, y: 0, time: -Infinity, heldBack: false };
  let touch: TouchControls | undefined;
  let loadingTouch: Promise<TouchControls | undefined> | undefined;
  /** How far a drag has gone; −1 when there is none. */
  let dragged = -1;

  games.push(controls);
  signal.addEventListener('abort', () => {
    leave();
    if (locked()) document.exitPointerLock();
  });
  if (canvas.tabIndex < 0) canvas.tabIndex = 0;
  canvas.style.outline = 'none';
  canvas.style.touchAction = 'none';
  listen(canvas, 'focus', () => {
    leave();
    games[0]?.releaseAll();
    games.unshift(controls);
  });
  listen(window, 'blur', releaseAll);
  // Refused in a frame. There, and in other browsers, each key is learned as it is pressed.
  (navigator as MappedNavigator).keyboard?.getLayoutMap?.().then(
    (layout) => {
      for (const [code, key] of layout) keyLabels.set(code, key);
    },
    () => {},
  );

  listen(window, 'keydown', (event) => {
    const { code } = event;
    const target = event.composedPath()[0] as Element;
    const busy = `:read-write,select${/Space|Enter|Arrow/.test(code) ? ',input,button,summary' : ''}`;
    // With Command held, macOS never reports that a key came up.
    if (games[0] !== controls || event.metaKey || target.matches?.(busy)) return;
    input.device = 'keyboard';
    if (/^\S$/u.test(event.key) && !event.shiftKey && !event.altKey) keyLabels.set(code, event.key);
    input.feed(code, 1);
    // Until the game has the focus, the page keeps its scrolling keys.
    const bound = Object.values(input.bindings).flat().includes(code);
    if (bound && target === canvas && !event.ctrlKey && !event.altKey) event.preventDefault();
  });
  listen(window, 'keyup', (event) => (event.key === 'Meta' ? releaseAll() : input.feed(event.code, 0)));

  listen(canvas, 'mousedown', async (event) => {
    input.device = 'keyboard';
    if (locked() || !input.looking) return input.feed(`Mouse${event.button}`, 1);
    dragged = 0;
    try {
      await canvas.requestPointerLock();
    } catch {
      // Refused just after Escape, and in some frames. Dragging looks around, and the next click asks again.
    }
  });
  listen(window, 'mousemove', ({ movementX: x, movementY: y, buttons, timeStamp }) => {
    const pixels = Math.hypot(x, y);
    if (!buttons) dragged = -1;
    if (dragged >= 0) dragged += pixels;
    else if (!locked()) return;
    const before = Math.hypot(last.x, last.y);
    const borneOut = last.heldBack && x * last.x + y * last.y > before ** 2 / SPIKE.ratio;
    const sudden = locked() && timeStamp - last.time < SPIKE.milliseconds && pixels > before * SPIKE.ratio;
    last.heldBack = sudden && pixels > SPIKE.pixels;
    if (!last.heldBack) {
      controls.lookX += borneOut ? x + last.x : x;
      controls.lookY += borneOut ? y + last.y : y;
    }
    last.x = x;
    last.y = y;
    last.time = timeStamp;
  });
  listen(canvas, 'contextmenu', (event) => input.looking && event.preventDefault());
  listen(window, 'mouseup', ({ button }) => {
    if (dragged >= 0 && dragged < CLICK_PIXELS && !locked()) input.feed(`Mouse${button}`, 1);
    input.feed(`Mouse${button}`, 0);
    dragged = -1;
  });

  /** If the download fails, the next touch tries again. */
  const loadTouch = () =>
    (loadingTouch ??= fetchTouch().then(
      (fetched) => (touch = fetched.createTouch(controls, canvas, signal)),
      () => (loadingTouch = undefined),
    ));
  for (const name of ['pointerdown', 'pointermove', 'lostpointercapture'] as const) {
    listen(canvas, name, (event) => {
      if (event.pointerType === 'mouse') return;
      if (name === 'pointerdown') {
        // Stops the mouse events that a browser makes of a touch.
        event.preventDefault();
        canvas.focus({ preventScroll: true });
        input.device = 'touch';
      }
      if (touch) touch.handle(event);
      else loadTouch().then((loaded) => loaded?.handle(event));
    });
  }

  return () => {
    touch?.update();
    if (!input.looking && locked()) document.exitPointerLock();
    pollGamepads(games[0] === controls);
  };
}
