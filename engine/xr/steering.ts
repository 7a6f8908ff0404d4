/** Turning and teleporting, by the main hand's stick or by a pinch that is held. */
import type { Vec3 } from '../../cull/index.ts';
import type { Game } from '../api/game.ts';
import type { TrackedBody } from './body.ts';
import { PART } from './controllers.ts';
import type { Rods } from './rods.ts';
import { isHandheld, type Pointer } from './sources.ts';
import { aimTeleport, landingTurn } from './teleport.ts';

/** A stick acts when it passes the first tilt, and again only after it has come back within the second. */
const PUSHED = 0.7;
const LET_GO = 0.3;

export const isPlaying = (game: Game): boolean => game.player.controlled && !game.paused;

/** `onTeleport` hears of the pointer that aimed each one. */
export function createSteering(game: Game, body: TrackedBody, onTeleport: (pointer: Pointer) => void) {
  const { player } = game;
  let stickUse: 'turn' | 'aim' | undefined;
  let landing: Vec3 | undefined;

  const steering = {
    /** The pointer whose arc is showing. */
    aiming: undefined as Pointer | undefined,

    /** `stick` has the main stick's values by `PART`, `owner` is its pointer, and `pinching` one that asks to move. */
    update(
      stick: Float64Array,
      owner: Pointer | undefined,
      pinching: Pointer | undefined,
      seconds: number,
    ): void {
      const { turn, turnSpeed, move } = game.options.xr;
      const across = stick[PART.right] - stick[PART.left];
      const forward = stick[PART.forward];
      const playing = isPlaying(game);
      if (!playing || Math.max(Math.abs(across), forward) < LET_GO) stickUse = undefined;
      else if (!stickUse && Math.abs(across) > PUSHED) {
        stickUse = 'turn';
        if (!turnSpeed) player.yaw -= Math.sign(across) * turn;
      } else if (!stickUse && forward > PUSHED) stickUse = 'aim';
      if (playing && stickUse !== 'aim' && Math.abs(across) > forward)
        player.yaw -= across * turnSpeed * seconds;

      const before = steering.aiming;
      steering.aiming = playing && move !== 'stick' ? (stickUse === 'aim' ? owner : pinching) : undefined;
      // Letting go teleports. Losing the controller, or the game's attention, does not.
      if (before && !steering.aiming && landing && playing && stickUse !== 'aim') {
        player.teleport(landing, player.yaw + landingTurn.degrees);
        onTeleport(before);
      }
      if (!steering.aiming) landing = undefined;
    },

    cancel(): void {
      stickUse = landing = steering.aiming = undefined;
    },

    draw(rods: Rods): void {
      const { aiming } = steering;
      const reaches = aiming?.rayPose && body.reaches(aiming.from);
      landing = reaches ? aimTeleport(game, aiming, isHandheld(aiming), rods) : undefined;
    },
  };
  return steering;
}
