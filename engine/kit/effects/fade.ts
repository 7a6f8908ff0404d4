/** Fades and flashes: `game.fade`, moved a little in each frame. They go on while the game is paused or loading. */
import { toRgb } from '../../../formats/pack/color.ts';
import type { Color, Game } from '../../core/index.ts';
import { perGame, withDefaults } from './settings.ts';

/** For `fadeOut` and `flash`. */
export interface FadeSettings {
  seconds?: number;
  color?: Color;
  /** How much of the world the color hides at its fullest, from 0 to 1. */
  amount?: number;
}

const faders = perGame((game) => {
  const fader = {
    goal: 0,
    /** A second. */
    speed: 0,
    flashing: false,
    /** Set while it moves. */
    arrive: undefined as (() => void) | undefined,
    start(goal: number, seconds: number, flashing = false): Promise<void> {
      fader.arrive?.();
      if (seconds <= 0) game.fade.amount = goal;
      const speed = Math.abs(goal - game.fade.amount) / (seconds > 0 ? seconds : 1);
      return new Promise((arrive) => void Object.assign(fader, { goal, speed, flashing, arrive }));
    },
  };
  game.on('frame', (seconds) => {
    if (!fader.arrive) return;
    const gap = fader.goal - game.fade.amount;
    const reach = fader.speed * seconds;
    if (fader.speed && Math.abs(gap) > reach) game.fade.amount += Math.sign(gap) * reach;
    else {
      game.fade.amount = fader.goal;
      fader.arrive();
      fader.arrive = undefined;
    }
  });
  game.on('destroy', () => fader.arrive?.());
  return fader;
});

/** Fades the world to a color: black, in half a second, by default. It resolves then, or when another fade starts. */
export function fadeOut(game: Game, settings?: FadeSettings): Promise<void> {
  const usual: Required<FadeSettings> = { seconds: 0.5, color: '#000000', amount: 1 };
  const { seconds, color, amount } = withDefaults('fadeOut', usual, settings);
  game.fade.color = toRgb(color, 'color');
  return faders(game).start(amount, seconds);
}

/** Brings the world back from a fade, in half a second by default. It resolves then, or when another fade starts. */
export function fadeIn(game: Game, settings?: { seconds?: number }): Promise<void> {
  return faders(game).start(0, withDefaults('fadeIn', { seconds: 0.5 }, settings).seconds);
}

/** Tints the world for a moment: red, as for a wound, by default. During a fade it does nothing. */
export function flash(game: Game, settings?: FadeSettings): void {
  const usual: Required<FadeSettings> = { seconds: 0.3, color: '#c00000', amount: 0.4 };
  const { seconds, color, amount } = withDefaults('flash', usual, settings);
  const fader = faders(game);
  const rgb = toRgb(color, 'color');
  if (fader.arrive ? !fader.flashing : game.fade.amount > 0) return;
  Object.assign(game.fade, { color: rgb, amount });
  void fader.start(0, seconds, true);
}
