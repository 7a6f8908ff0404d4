/** The way into a headset: the button over the canvas, and a plain reason wherever VR cannot start. The rest loads later. */
import type { Hand, Xr } from '../api/game.ts';
import { localize } from '../page/localize.ts';
import { showMessage } from '../page/messages.ts';
import type { Driver } from '../play/play.ts';
import type { Internals } from '../scene/internals.ts';
import type { runSession } from './session.ts';

const MODE = 'immersive-vr';
/** A page that may not ask for a headset can still tell a headset's own browser. */
const HEADSET_BROWSER = /OculusBrowser|PicoBrowser|Wolvic|\bVR\b/;

const REASONS = {
  insecure: () => localize('VR needs a secure page. Open this one over HTTPS.'),
  absent: () =>
    localize("No VR headset was found. Connect one, or open this page in a headset's own browser."),
  refused: () =>
    localize('Permission for VR was refused. Allow it for this site, or open the game in a tab of its own.'),
};

const createHand = (): Hand => ({
  tracked: false,
  position: [0, 0, 0],
  direction: [0, 0, -1],
  rotation: [0, 0, 0, 1],
  gripRotation: [0, 0, 0, 1],
});

export function attachVr(
  state: Internals,
  driver: Driver,
  signal: AbortSignal,
  fetchSession: () => Promise<{ runSession: typeof runSession }>,
): Xr {
  const { game } = state;
  const { canvas } = game;
  const { xr } = navigator;
  const button = document.createElement('button');
  let session: XRSession | undefined;
  let entering = false;
  let offered = false;
  let obstacle: keyof typeof REASONS | undefined;

  function show(): void {
    if (!offered || signal.aborted || !game.options.xr.button) {
      button.remove();
      return;
    }
    button.textContent = session ? localize('Leave VR') : localize('Enter VR');
    // A sibling shares the canvas's offset parent, so these offsets are right in any layout.
    button.style.cssText =
      `position:absolute;left:${canvas.offsetLeft + 8}px;top:${canvas.offsetTop + canvas.offsetHeight - 8}px;` +
      'translate:0 -100%;width:auto;border:1px solid;border-radius:4px;background:#000a;color:#fff;cursor:pointer;' +
      'min-height:40px;padding:9px 16px;font:600 14px system-ui';
    if (!button.isConnected) canvas.after(button);
  }

  async function look(): Promise<void> {
    try {
      obstacle = !isSecureContext ? 'insecure' : (await xr?.isSessionSupported(MODE)) ? undefined : 'absent';
    } catch {
      // A frame that was not given the permission.
      obstacle = 'refused';
    }
    offered = !obstacle || HEADSET_BROWSER.test(navigator.userAgent);
    show();
  }

  function leave(): void {
    // It may have ended already.
    session?.end().catch(() => {});
  }

  function refuse(reason: string): false {
    if (!signal.aborted) showMessage(canvas, reason, { [localize('Close')]: () => {} });
    return false;
  }

  async function enter(): Promise<boolean> {
    if (session || entering) return !!session;
    if (obstacle || !xr) return refuse(REASONS[obstacle ?? 'absent']());
    entering = true;
    try {
      // The first thing awaited, since a real session must be asked for within the user's gesture.
      const started = await xr.requestSession(MODE, { optionalFeatures: ['local-floor', 'hand-tracking'] });
      let undo: (() => void) | undefined;
      session = started;
      started.addEventListener('end', () => {
        session = undefined;
        undo?.();
        show();
        if (undo) state.emit('xr', false);
      });
      undo = await (await fetchSession()).runSession(state, driver, started);
      entering = false;
      if (signal.aborted) leave();
      if (session) state.emit('xr', true);
      else undo();
    } catch (error) {
      const { name, message } = error as Error;
      leave();
      session = undefined;
      refuse(
        /Security|NotAllowed/.test(name)
          ? REASONS.refused()
          : localize('VR could not start ({message}). Try again.', { message }),
      );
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
    hands: {
      left: createHand(),
      right: createHand(),
      get main() {
        return this[game.options.xr.hand];
      },
    },
  };
}
