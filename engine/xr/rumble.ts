/** Haptics, for gamepads and for the controllers of a headset. */
import type { Game, Hand } from '../api/game.ts';

/** Settings for `rumble`. */
export interface Rumble {
  /** From 0 to 1; 1 by default. */
  strength?: number;
  /** 0.15 by default. */
  seconds?: number;
  /** In a headset, one of `game.xr.hands`; both by default. */
  hand?: Hand;
}

/** A headset's browser may have only the older Gamepad Extensions. */
interface Motors {
  vibrationActuator?: GamepadHapticActuator | null;
  hapticActuators?: readonly { pulse?(strength: number, milliseconds: number): Promise<boolean> }[];
}

export function vibrate(gamepad: Motors | null | undefined, strength: number, seconds: number): void {
  const magnitude = Math.max(0, Math.min(1, strength)) || 0;
  const duration = Math.max(0, seconds * 1000) || 0;
  const playing =
    gamepad?.hapticActuators?.[0]?.pulse?.(magnitude, duration) ??
    gamepad?.vibrationActuator?.playEffect('dual-rumble', {
      duration,
      strongMagnitude: magnitude,
      weakMagnitude: magnitude,
    });
  // It is refused while the page is hidden, and by a pad with no such motors.
  playing?.catch(() => {});
}

/** Shakes the gamepad or the headset's controllers, whichever the player is using. Otherwise it does nothing. */
export function rumble(game: Game, { strength = 1, seconds = 0.15, hand }: Rumble = {}): void {
  const { left, right } = game.xr.hands;
  if (game.xr.active) {
    if (game.options.xr.haptics)
      for (const { gamepad } of hand ? [hand] : [left, right]) vibrate(gamepad, strength, seconds);
  } else if (game.input.device === 'gamepad') {
    for (const gamepad of navigator.getGamepads()) vibrate(gamepad, strength, seconds);
  }
}
