/** A camera that makes its round until the visitor takes over, by a click of the page's or by entering VR. */
import type { Game, Pose } from 'enfilade';

/** Starts the tour, and returns the function that ends or resumes it. `show` brings the page up to date. */
export function startTour(
  game: Game,
  poseAt: (seconds: number) => Pose,
  show: (touring: boolean) => void,
): (touring: boolean) => void {
  const holdStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  let toured = 0;

  function setTouring(touring: boolean): void {
    game.player.controlled = game.input.looking = !touring;
    // The keys scroll the page unless the game has the focus.
    if (touring) game.canvas.blur();
    else game.canvas.focus();
    show(touring);
  }

  game.on('frame', (seconds) => {
    if (game.player.controlled) return;
    toured += holdStill ? 0 : seconds;
    game.player.pose = poseAt(toured);
  });
  // Nothing but the player moves the view in a headset.
  game.on('xr', (active) => active && setTouring(false));
  setTouring(true);
  return setTouring;
}
