/** The way into a headset: the button over the canvas, and a plain reason wherever VR cannot start. */
import type { Xr } from '../api/game.ts';
import { showMessage } from '../page/messages.ts';
import type { Driver } from '../play/play.ts';
import type { Internals } from '../scene/internals.ts';
import { createMeter } from './panel.ts';
import { runSession } from './session.ts';

const MODE = 'immersive-vr';
const NO_HTTPS = 'VR needs a secure page. Open this one over HTTPS.';
const NO_DEVICE = "No VR headset was found. Connect one, or open this page in a headset's own browser.";
const REFUSED =
  'Permission for VR was refused. Allow it for this site, or open the game in a tab of its own.';

export function attachVr(state: Internals, driver: Driver, signal: AbortSignal): Xr {
  const { game } = state;
  const { canvas } = game;
  const { xr } = navigator;
  const button = document.createElement('button');
  const meter = createMeter();
  let session: XRSession | undefined;
  let entering = false;
  /** Why VR cannot start: empty when it can, and undefined until the browser has said. */
  let obstacle: string | undefined;

  function show(): void {
    if (obstacle === undefined || signal.aborted || !game.options.xr.button) {
      button.remove();
      return;
    }
    button.textContent = obstacle ? 'No VR' : session ? 'Leave VR' : 'Enter VR';
    button.title = obstacle;
    // A sibling shares the canvas's offset parent, so these offsets are right in any layout.
    button.style.cssText =
      `position:absolute;left:${canvas.offsetLeft + 8}px;top:${canvas.offsetTop + canvas.offsetHeight - 8}px;` +
      'translate:0 -100%;width:auto;border:1px solid;border-radius:4px;background:#000a;color:#fff;cursor:pointer;' +
      (obstacle
        ? 'opacity:.35;padding:1px 5px;font:10px system-ui'
        : 'padding:9px 16px;font:600 14px system-ui');
    if (!button.isConnected) canvas.after(button);
  }

  async function look(): Promise<void> {
    try {
      obstacle = !isSecureContext ? NO_HTTPS : (await xr?.isSessionSupported(MODE)) ? '' : NO_DEVICE;
    } catch {
      // A frame that was not given the permission.
      obstacle = REFUSED;
    }
    show();
  }

  function leave(): void {
    // It may have ended already.
    session?.end().catch(() => {});
  }

  async function enter(): Promise<boolean> {
    if (session || entering) return !!session;
    entering = true;
    try {
      if (obstacle || !xr) throw obstacle ?? NO_DEVICE;
      // The first thing awaited, since a real session must be asked for within the user's gesture.
      session = await xr.requestSession(MODE, { optionalFeatures: ['local-floor'] });
      let undo: (() => void) | undefined;
      session.addEventListener('end', () => {
        session = undefined;
        undo?.();
        show();
        if (undo) state.emit('xr', false);
      });
      undo = await runSession(state, driver, session, meter);
      if (signal.aborted) leave();
      if (session) state.emit('xr', true);
      else undo();
    } catch (error) {
      const { name, message } = error as Error;
      const reason = /Security|NotAllowed/.test(name)
        ? REFUSED
        : `VR could not start (${message}). Try again.`;
      leave();
      session = undefined;
      if (!signal.aborted) showMessage(canvas, name ? reason : String(error), { Close: () => {} });
    }
    entering = false;
    show();
    return !!session;
  }

  const observer = new ResizeObserver(show);
  observer.observe(canvas);
  button.className = 'enfilade-vr';
  button.onclick = () => {
    button.blur();
    (session ? leave : enter)();
  };
  window.addEventListener('resize', show, { signal });
  xr?.addEventListener('devicechange', look, { signal });
  game.on('options', show);
  // The layer goes with the context. Entering may itself lose it, to move to the headset's GPU.
  game.on('contextLost', () => entering || leave());
  game.on('destroy', () => {
    observer.disconnect();
    leave();
    show();
  });
  void look();

  return {
    enter,
    leave,
    get active() {
      return !!session && !entering;
    },
  };
}
