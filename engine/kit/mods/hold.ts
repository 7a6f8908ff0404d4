/** Takes the controls from a game while a dialog is over it, and lets a gamepad work the dialog. */
import type { Game } from '../../core/index.ts';

const PAD = {
  previous: ['Pad12', 'Pad14', 'Axis0-', 'Axis1-'],
  next: ['Pad13', 'Pad15', 'Axis0+', 'Axis1+'],
  press: ['Pad0'],
  close: ['Pad1', 'Pad9'],
};

/** Returns a function that gives them back. `root` is the shadow root that holds the dialog. */
export function holdGame(game: Game, dialog: HTMLDialogElement, root: ShadowRoot): () => void {
  const { input } = game;
  const { bindings } = input;
  const release = game.hold('time', 'control', 'pointer');
  // With its own actions unbound, no menu of the game's answers either.
  input.bindings = { ...Object.fromEntries(Object.keys(bindings).map((action) => [action, []])), ...PAD };
  /** The press that opened the dialog must not also work it. */
  let frames = 0;

  const stop = game.on('frame', () => {
    if (frames++ === 0) return;
    const controls = [...dialog.querySelectorAll<HTMLElement>(':enabled:not([hidden]), a')];
    const at = root.activeElement instanceof HTMLElement ? controls.indexOf(root.activeElement) : -1;
    const way = Number(input.pressed('next')) - Number(input.pressed('previous'));
    if (way) controls.at((at + way) % controls.length)?.focus();
    dialog.classList.toggle('pad', input.device === 'gamepad');
    if (input.pressed('press')) controls[at]?.click();
    else if (input.pressed('close')) dialog.close();
  });

  return () => {
    stop();
    input.bindings = bindings;
    release();
  };
}
