/**
 * Controllers. Their buttons and sticks become controls such as `XRLeftY-` and `XRRightTrigger`, the one
 * that last pulled its trigger points, and the right stick turns and teleports.
 */
import type { Vec3 } from '../../cull/index.ts';
import { copy, vector } from '../../formats/geometry/in-place.ts';
import type { Game } from '../api/game.ts';
import type { Body } from './body.ts';
import { createRods } from './rods.ts';
import { aimTeleport } from './teleport.ts';

/** By the `xr-standard` mapping: six buttons, then each way of the stick. */
const PARTS = ['Trigger', 'Grip', 'Pad', 'Stick', 'A', 'B', 'X-', 'X+', 'Y-', 'Y+'];
const STICK = 6;
const DEAD_ZONE = 0.15;
/** A stick acts when it passes the first tilt, and again only after it has come back within the second. */
const PUSHED = 0.7;
const LET_GO = 0.3;

const GREY: Vec3 = [0.55, 0.55, 0.62];
const BRIGHT: Vec3 = [1, 0.85, 0.4];

export function createHands(game: Game, session: XRSession, space: XRReferenceSpace, body: Body) {
  const { input, player } = game;
  const rods = createRods(game);
  const matrix: number[] = Array(16).fill(0.5);
  const hands = ['Left', 'Right'].map((side) => ({
    controls: PARTS.map((part) => `XR${side}${part}`),
    values: new Float64Array(PARTS.length),
    pose: undefined as XRPose | null | undefined,
    from: vector(),
    direction: vector(),
  }));
  const handOf = (source: XRInputSource) => hands[source.handedness === 'left' ? 0 : 1];
  const ray = { from: vector(), direction: vector() };
  let pointing = hands[1];
  let stick: 'turn' | 'aim' | undefined;
  let landing: Vec3 | undefined;

  // Events, and not the gamepad, so that a pinch or a gaze selects too.
  session.onselectstart = session.onselectend = ({ type, inputSource }) => {
    pointing = handOf(inputSource);
    input.feed(pointing.controls[0], Number(type === 'selectstart'));
  };

  function steer(): void {
    const { turn, move } = game.options.xr;
    const { values, pose } = hands[1];
    const across = values[STICK + 1] - values[STICK];
    if (!player.controlled || game.paused || !pose) stick = landing = undefined;
    else if (Math.max(Math.abs(across), values[STICK + 2]) < LET_GO) {
      if (landing) player.teleport(landing);
      stick = landing = undefined;
    } else if (!stick && Math.abs(across) > PUSHED) {
      stick = 'turn';
      player.yaw -= Math.sign(across) * turn;
    } else if (!stick && values[STICK + 2] > PUSHED && move !== 'stick') stick = 'aim';
  }

  return {
    /** Before the frame's steps. With no frame, every control is let go. */
    read(frame?: XRFrame): void {
      for (const hand of hands) {
        hand.values.fill(0);
        hand.pose = undefined;
      }
      for (const source of frame ? session.inputSources : []) {
        const hand = handOf(source);
        const { buttons = [], axes = [] } = source.gamepad ?? {};
        hand.pose = frame?.getPose(source.targetRaySpace, space);
        for (let part = 1; part < PARTS.length; part++) {
          const axis = (part - STICK) >> 1;
          // A controller with no stick has its touchpad on the first two axes.
          const tilt = (axes[2 + axis] ?? axes[axis]) * (part & 1 ? 1 : -1);
          const value = part < STICK ? buttons[part]?.value : (tilt - DEAD_ZONE) / (1 - DEAD_ZONE);
          if (value > 0) hand.values[part] = value;
        }
      }
      const walks = game.options.xr.move !== 'teleport' || !player.controlled;
      for (const { controls, values } of hands) {
        const parts = walks || values === hands[1].values ? PARTS.length : STICK;
        for (let part = frame ? 1 : 0; part < PARTS.length; part++)
          input.feed(controls[part], part < parts ? values[part] : 0);
      }
      steer();
    },

    /** Once the head is placed: draws the controllers, and aims the player's ray. */
    show(): void {
      rods.clear();
      player.ray = landing = undefined;
      for (const hand of hands) {
        const { pose, from, direction } = hand;
        if (!pose) continue;
        body.toLevel(pose.transform.matrix, matrix);
        for (let axis = 0; axis < 3; axis++) {
          from[axis] = matrix[12 + axis];
          direction[axis] = -matrix[8 + axis];
        }
        rods.add(from, direction, -0.11, 0.035, GREY);
        const reaches = body.reaches(from);
        if (hand === hands[1] && stick === 'aim')
          landing = reaches ? aimTeleport(game, hand, rods) : undefined;
        else if (hand === pointing || !pointing.pose) {
          copy(ray.from, reaches ? from : body.head);
          copy(ray.direction, direction);
          player.ray = ray;
          const length = game.raycast(from, direction, player.reach)?.distance ?? player.reach;
          rods.add(from, direction, length, 0.005, player.target ? BRIGHT : GREY);
        }
      }
    },

    remove(): void {
      rods.remove();
      player.ray = undefined;
    },
  };
}
