/**
 * The keyboard, the mouse and gamepads, fed into a game's controls. Keys and pads go to one game on a page:
 * the one last clicked or focused, and until then the first.
 */
import type { Controls } from './input.ts';
import { attachTouch, CLICK_PIXELS } from './touch.ts';

/** The games on this page. The first has the keys. */
const games: Controls[] = [];
const DEAD_ZONE = 0.2;
const PAD_BUTTONS = 17;
const PAD_CONTROLS = Array.from({ length: PAD_BUTTONS + 8 }, (_, index) =>
  index < PAD_BUTTONS ? `Pad${index}` : `Axis${(index - PAD_BUTTONS) >> 1}${'-+'[(index - PAD_BUTTONS) & 1]}`,
);

export type Listen = <Name extends keyof WindowEventMap>(
  target: EventTarget,
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
) => void;

/** Listens until `signal` aborts. Call the function that it returns once a frame. */
export function attachDevices(input: Controls, canvas: HTMLCanvasElement, signal: AbortSignal): () => void {
  const listen: Listen = (target, name, listener) =>
    target.addEventListener(name, listener as EventListener, { signal });
  const locked = () => document.pointerLockElement === canvas;
  const leave = () => games.splice(games.indexOf(input), 1);
  const padValues = new Float64Array(PAD_CONTROLS.length);
  /** Asking for the pads allocates, so it is done only while there is one. */
  let polling = true;
  /** How far a drag has gone; −1 when there is none. */
  let dragged = -1;

  games.push(input);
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
    games.unshift(input);
  });
  listen(window, 'blur', input.releaseAll);
  listen(window, 'gamepadconnected', () => {
    polling = true;
  });

  listen(window, 'keydown', (event) => {
    const { code } = event;
    const target = event.composedPath()[0] as Element;
    const busy = `:read-write,select${/Space|Enter|Arrow/.test(code) ? ',input,button,summary' : ''}`;
    // With Command held, macOS never reports that a key came up.
    if (games[0] !== input || event.metaKey || target.matches?.(busy)) return;
    input.device = 'keyboard';
    input.feed(code, 1);
    // Until the game has the focus, the page keeps its scrolling keys.
    const bound = Object.values(input.bindings).flat().includes(code);
    if (bound && target === canvas && !event.ctrlKey && !event.altKey) event.preventDefault();
  });
  listen(window, 'keyup', (event) => (event.key === 'Meta' ? input.releaseAll() : input.feed(event.code, 0)));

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
  listen(window, 'mousemove', ({ movementX, movementY, buttons }) => {
    if (!buttons) dragged = -1;
    if (dragged >= 0) dragged += Math.hypot(movementX, movementY);
    else if (!locked()) return;
    input.lookX += movementX;
    input.lookY += movementY;
  });
  listen(window, 'mouseup', ({ button }) => {
    if (dragged >= 0 && dragged < CLICK_PIXELS && !locked()) input.feed(`Mouse${button}`, 1);
    input.feed(`Mouse${button}`, 0);
    dragged = -1;
  });
  const showTouch = attachTouch(input, canvas, listen, signal);

  return () => {
    showTouch();
    if (!input.looking && locked()) document.exitPointerLock();
    if (!polling) return;
    polling = false;
    padValues.fill(0);
    try {
      for (const pad of navigator.getGamepads()) {
        if (!pad) continue;
        polling = true;
        for (let index = 0; games[0] === input && index < padValues.length; index++) {
          const way = index - PAD_BUTTONS;
          const tilt = pad.axes[way >> 1] * (way & 1 ? 1 : -1);
          const value = way < 0 ? pad.buttons[index]?.value : (tilt - DEAD_ZONE) / (1 - DEAD_ZONE);
          if (value > padValues[index]) padValues[index] = value;
        }
      }
    } catch {
      // A page that is not secure, or a frame without the permission, has no pads.
    }
    for (let index = 0; index < padValues.length; index++) {
      if (padValues[index] > 0.5) input.device = 'gamepad';
      input.feed(PAD_CONTROLS[index], padValues[index]);
    }
  };
}
