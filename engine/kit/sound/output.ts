/**
 * The audio context. Browsers start one suspended until a gesture, and iOS interrupts it for a call and may
 * refuse the first resume. So every gesture tries again, and a hidden tab is silent. A headset's browser may hide the
 * page during a session, which is not that.
 */
import type { Game } from '../../core/index.ts';

const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click'];

export interface Output {
  context: AudioContext;
  /** Tries to resume; for gestures that are no DOM event, such as a gamepad's button. */
  wake(): void;
  close(): void;
}

export function openOutput(game: Game): Output {
  const context = new AudioContext();
  const ended = new AbortController();
  const { signal } = ended;
  const refused = () => {};
  const away = () => document.hidden && !game.xr.active;
  const wake = () => {
    if (context.state !== 'running' && !away()) context.resume().catch(refused);
  };
  for (const gesture of GESTURES) window.addEventListener(gesture, wake, { signal, capture: true });
  const follow = () => (away() ? context.suspend().catch(refused) : wake());
  document.addEventListener('visibilitychange', follow, { signal });
  game.on('xr', follow);
  return {
    context,
    wake,
    close() {
      ended.abort();
      context.close().catch(refused);
    },
  };
}
