/**
 * The audio context. Browsers start one suspended until a gesture, and iOS interrupts it for a call and may
 * refuse the first resume. So every gesture tries again, and a hidden tab is silent.
 */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click'];

export interface Output {
  context: AudioContext;
  /** Tries to resume; for gestures that are no DOM event, such as a gamepad's button. */
  wake(): void;
  close(): void;
}

export function openOutput(): Output {
  const context = new AudioContext();
  const ended = new AbortController();
  const { signal } = ended;
  const refused = () => {};
  const wake = () => {
    if (context.state !== 'running' && !document.hidden) context.resume().catch(refused);
  };
  for (const gesture of GESTURES) window.addEventListener(gesture, wake, { signal, capture: true });
  document.addEventListener(
    'visibilitychange',
    () => (document.hidden ? context.suspend().catch(refused) : wake()),
    { signal },
  );
  return {
    context,
    wake,
    close() {
      ended.abort();
      context.close().catch(refused);
    },
  };
}
