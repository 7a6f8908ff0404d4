/**
 * Touch controls, laid over the canvas from the first touch. A finger on the left of the picture is a stick
 * that centres where it lands; one on the right drags the view, or clicks if it only taps. Each binding named
 * `Touch…` is a button.
 */
import { localize } from '../page/localize.ts';
import { CLICK_PIXELS, type Controls } from './input.ts';

export interface TouchControls {
  /** Takes each of the canvas's `pointerdown`, `pointermove` and `lostpointercapture` events. */
  handle(event: PointerEvent): void;
  /** Once a frame: shows or hides the controls. */
  update(): void;
}

/** Pixels from the stick's centre to its rim. Past one and a half times that, the player runs. */
const STICK_RADIUS = 52;
/** A finger has less room than a mouse. */
const LOOK_GAIN = 2;
const DISC =
  'position:absolute;box-sizing:border-box;border-radius:50%;border:2px solid #fff7;background:#0005;display:grid;place-items:center;';

export function createTouch(
  controls: Controls,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): TouchControls {
  const { input } = controls;
  const add = (parent: HTMLElement | undefined, style: string) => {
    const element = document.createElement('div');
    element.style.cssText = style;
    parent?.append(element);
    return element;
  };
  const layer = add(
    undefined,
    'position:absolute;overflow:hidden;pointer-events:none;-webkit-user-select:none;user-select:none;color:#fff;font:600 13px system-ui',
  );
  const base = add(layer, `${DISC}left:28px;bottom:28px;width:104px;height:104px`);
  const knob = add(base, `${DISC}width:48px;height:48px;background:#fff6`);
  const buttons = add(layer, '');
  const fingers = new Map<number, { x: number; y: number; stick: boolean; dragged: number }>();
  let shown = false;

  const fit = () => {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = canvas;
    layer.style.cssText += `;left:${offsetLeft}px;top:${offsetTop}px;width:${offsetWidth}px;height:${offsetHeight}px`;
  };
  const tilt = (x: number, y: number) => {
    const length = Math.hypot(x, y);
    const rim = Math.max(length, STICK_RADIUS);
    input.feed('StickX-', Math.max(0, -x / rim));
    input.feed('StickX+', Math.max(0, x / rim));
    input.feed('StickY-', Math.max(0, -y / rim));
    input.feed('StickY+', Math.max(0, y / rim));
    input.feed('StickFar', +(length > STICK_RADIUS * 1.5));
    knob.style.translate = `${(x / rim) * STICK_RADIUS}px ${(y / rim) * STICK_RADIUS}px`;
  };

  window.addEventListener('resize', fit, { signal });
  // A page may resize the canvas by itself, as when a panel opens beside it.
  const observer = new ResizeObserver(fit);
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  signal.addEventListener('abort', () => layer.remove());

  function land(event: PointerEvent): void {
    fit();
    const { clientX: x, clientY: y } = event;
    const { left, top } = canvas.getBoundingClientRect();
    const [offsetX, offsetY] = [x - left, y - top];
    const stick = input.looking && offsetX < canvas.offsetWidth * 0.4;
    fingers.set(event.pointerId, { x, y, stick, dragged: 0 });
    if (stick) base.style.translate = `${offsetX - 80}px ${offsetY + 80 - canvas.offsetHeight}px`;
  }

  function drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const x = clientX - finger.x;
    const y = clientY - finger.y;
    if (finger.stick) {
      tilt(x, y);
      return;
    }
    controls.lookX += x * LOOK_GAIN;
    controls.lookY += y * LOOK_GAIN;
    finger.x = clientX;
    finger.y = clientY;
    finger.dragged += Math.hypot(x, y);
  }

  function lift({ pointerId }: PointerEvent): void {
    const finger = fingers.get(pointerId);
    fingers.delete(pointerId);
    if (finger?.stick) {
      tilt(0, 0);
      base.style.translate = '';
    } else if (finger && finger.dragged < CLICK_PIXELS) {
      input.feed('Mouse0', 1);
      input.feed('Mouse0', 0);
    }
  }

  const show = () => {
    const names = new Set(
      Object.values(input.bindings)
        .flat()
        .filter((name) => name.startsWith('Touch')),
    );
    buttons.replaceChildren();
    [...names].forEach((name, index) => {
      // Two lie under the thumb, and any more along the top.
      const place =
        ['right:20px;bottom:84px', 'right:92px;bottom:24px'][index] ?? `right:${index * 72 - 124}px;top:16px`;
      const button = add(
        buttons,
        `${DISC}${place};width:64px;height:64px;pointer-events:auto;touch-action:none`,
      );
      button.textContent = localize(name.slice(5));
      button.onpointerdown = button.onlostpointercapture = (event) => {
        const down = event.type === 'pointerdown';
        event.preventDefault();
        input.feed(name, +down);
        button.style.background = down ? '#fff6' : '#0005';
      };
    });
    canvas.after(layer);
  };

  return {
    handle: (event) =>
      (event.type === 'pointerdown' ? land : event.type === 'pointermove' ? drag : lift)(event),
    update() {
      if (shown === (input.device === 'touch' && input.looking)) return;
      shown = !shown;
      if (shown) show();
      else layer.remove();
      // A button that goes while it is held never hears the finger lift.
      if (!input.looking) controls.releaseAll();
    },
  };
}
