/** Shakes the main camera. It only turns, so it never passes through a wall, and is put back after each frame. */
import type { Game } from '../../core/index.ts';
import { needPositive, perGame, withDefaults } from './settings.ts';

/** For `shake`. */
export interface ShakeSettings {
  /** The most degrees that the view turns; 1.5 by default. */
  strength?: number;
  /** Until it has died away; 0.35 by default. */
  seconds?: number;
}

const shakers = perGame((game) => {
  const { camera } = game;
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  const now = { strength: 0, seconds: 1, left: 0, time: 0 };
  const steady = { yaw: 0, pitch: 0, roll: 0, shaken: false };
  game.on('frame', (seconds) => {
    now.left = Math.max(0, now.left - seconds / now.seconds);
    now.time += seconds;
  });
  game.on('beforeDraw', () => {
    if (!now.left || game.xr.active || calm.matches) return;
    const { pose } = camera;
    const degrees = now.strength * now.left ** 2;
    steady.yaw = pose[3];
    steady.pitch = pose[4];
    steady.roll = camera.roll ?? 0;
    steady.shaken = true;
    // Rates with no common beat, of about ten a second.
    pose[3] += degrees * Math.sin(now.time * 53);
    pose[4] += degrees * Math.cos(now.time * 71);
    camera.roll = steady.roll + degrees * Math.sin(now.time * 43 + 2);
  });
  game.on('drawn', () => {
    if (!steady.shaken) return;
    camera.pose[3] = steady.yaw;
    camera.pose[4] = steady.pitch;
    camera.roll = steady.roll;
    steady.shaken = false;
  });
  return now;
});

/**
 * Shakes the view and not the player's aim. A weaker shake does not cut a stronger one short. It does nothing in a
 * headset, or for a player who has asked their system for less motion.
 */
export function shake(game: Game, settings?: ShakeSettings): void {
  const { strength, seconds } = withDefaults('shake', { strength: 1.5, seconds: 0.35 }, settings);
  needPositive('shake', { seconds });
  const now = shakers(game);
  if (strength >= now.strength * now.left ** 2) Object.assign(now, { strength, seconds, left: 1 });
}
