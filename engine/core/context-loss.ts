/** A lost GL context pauses the game, and a restored one gets a new renderer and goes on from the same frame. */

import { hideMessage, reloadPage, type showMessage } from '../page/messages.ts';
import { openRenderer } from '../renderer/renderer.ts';
import type { Internals } from '../scene/internals.ts';

/** Gives `state` a renderer now, and after each loss until `signal` aborts. */
export function keepRenderer(state: Internals, tell: typeof showMessage, signal: AbortSignal): void {
  const { game, gl, emit } = state;
  const { canvas } = game;
  let release: (() => void) | undefined;

  const open = () => openRenderer(gl, game.pack, state.steps);

  function lose(event?: Event): void {
    // Without this the browser never restores it.
    event?.preventDefault();
    // A game that starts just after a loss finds it gone, and then gets the event too.
    release ??= game.hold('time');
    state.renderer = undefined;
    const text = 'The browser reset its graphics. The game is paused, and will go on when they are back.';
    tell(canvas, text, { 'Reload the page': reloadPage });
    emit('contextLost');
  }

  function restore(): void {
    state.renderer = open();
    release?.();
    release = undefined;
    hideMessage(canvas);
    emit('contextRestored');
    if (!state.headset) game.draw(0);
  }

  canvas.addEventListener('webglcontextlost', lose, { signal });
  canvas.addEventListener('webglcontextrestored', restore, { signal });
  state.renderer = open();
  if (!state.renderer) lose();
}
