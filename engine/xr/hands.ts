/**
 * Hands and controllers. Their buttons and sticks become controls such as `XRLeftY-` and `XRRightTrigger`, and
 * the one that last selected points. Whatever can only select gets the rest from a held pinch and the toolbar.
 */
import type { Vec3 } from '../../cull/index.ts';
import { copy, vector } from '../../formats/geometry/in-place.ts';
import type { Game, Hand } from '../api/game.ts';
import type { TrackedBody } from './body.ts';
import { canSteer, isComplete, PART, PARTS, padStandsFor, readController } from './controllers.ts';
import { createRods } from './rods.ts';
import { vibrate } from './rumble.ts';
import { isHandheld, type Pointer, watchSources } from './sources.ts';
import { createSteering, isPlaying } from './steering.ts';
import { createToolbar } from './toolbar.ts';

const LEFT = 0;
const RIGHT = 1;
const CONTROLS = ['Left', 'Right'].map((side) => PARTS.map((part) => `XR${side}${part}`));
/** Seconds after which a pinch is a wish to move, not a tap. */
const LONG_PINCH = 0.3;
/** Seconds in which a step is sure to have looked for a target along a new ray. */
const ONE_STEP = 0.02;

const GRAY: Vec3 = [0.55, 0.55, 0.62];
const BRIGHT: Vec3 = [1, 0.85, 0.4];

export function createHands(game: Game, session: XRSession, space: XRReferenceSpace, body: TrackedBody) {
  const { input, player } = game;
  const hands = [game.xr.hands.left, game.xr.hands.right];
  const sources = watchSources(session, space, body);
  const { pointers } = sources;
  const rods = createRods(game);
  const toolbar = createToolbar(game, body);
  const steering = createSteering(game, body, (pointer) => tick(pointer, 0.5));
  /** By side and `PART`: what is fed to the game. */
  const values = CONTROLS.map(() => new Float64Array(PARTS.length));
  const ray = { from: vector(), direction: vector() };
  let lastToSelect: Pointer | undefined;
  let lastTarget = player.target;

  const mainSide = () => (game.options.xr.hand === 'left' ? LEFT : RIGHT);
  const sideOf = ({ source: { handedness } }: Pointer) =>
    handedness === 'none' ? mainSide() : handedness === 'left' ? LEFT : RIGHT;
  const inHand = (side: number) =>
    pointers.find(
      (pointer) => !pointer.gone && pointer.rayPose && isHandheld(pointer) && sideOf(pointer) === side,
    );

  function pointing(): Pointer | undefined {
    if (lastToSelect?.rayPose && pointers.includes(lastToSelect)) return lastToSelect;
    // Under gaze and pinch the hands are tracked too, but it is the eyes that point.
    if (lastToSelect?.source.targetRayMode === 'transient-pointer' && toolbar.shown) return undefined;
    return inHand(mainSide()) ?? pointers.find(({ rayPose }) => rayPose);
  }

  function tick({ source }: Pointer, strength: number): void {
    if (game.options.xr.haptics) vibrate(source.gamepad, strength, 0.02);
  }

  /** Decides what a press of "select" is for, and presses that. */
  function select(pointer: Pointer, seconds: number): void {
    let down = pointer.selecting && !pointer.gone;
    if (pointer.justSelected) {
      pointer.heldSeconds = 0;
      pointer.purpose = toolbar.partAt(pointer) ?? (canSteer(pointer.source) ? 'trigger' : 'undecided');
    }
    if (pointer.purpose === 'undecided') {
      const onTarget = pointer.heldSeconds > ONE_STEP && player.target;
      if (!down || onTarget || !isPlaying(game)) {
        pointer.purpose = 'trigger';
        down = true;
      } else if (pointer.heldSeconds > LONG_PINCH) pointer.purpose = 'move';
    }
    if (!down && !pointer.justSelected) pointer.purpose = undefined;
    if (pointer.purpose === 'trigger') pointer.values[PART.trigger] = 1;
    if (typeof pointer.purpose === 'number') values[RIGHT][pointer.purpose] = 1;
    pointer.justSelected = false;
    pointer.heldSeconds += seconds;
  }

  /** A touchpad's click stands in for a missing A or B, unless the game has a use of its own for it. */
  function clickPad(pointer: Pointer): void {
    if (!pointer.values[PART.pad]) pointer.padPart = undefined;
    else if (pointer.padPart === undefined) {
      const bound = Object.values(input.bindings).flat().includes(CONTROLS[sideOf(pointer)][PART.pad]);
      pointer.padPart = (bound ? undefined : padStandsFor(pointer.source)) ?? null;
    }
    if (pointer.padPart) values[RIGHT][pointer.padPart] = 1;
  }

  function placeHand(hand: Hand, pointer: Pointer | undefined): void {
    hand.tracked = !!pointer;
    hand.gamepad = pointer?.source.gamepad;
    const grip = pointer?.gripPose ?? pointer?.rayPose;
    if (pointer && grip) {
      body.placeInLevel(grip, hand.position, hand.gripRotation);
      copy(hand.rotation, pointer.rotation);
      copy(hand.direction, pointer.direction);
    }
    if (!hand.thing) return;
    hand.thing.visible = hand.tracked;
    copy(hand.thing.position, hand.position);
    copy(hand.thing.rotation, hand.rotation);
  }

  /** Brings the hands, what they hold and the player's ray to where the head is now. */
  function place(): void {
    sources.aim();
    for (let side = LEFT; side <= RIGHT; side++) placeHand(hands[side], inHand(side));
    const pointer = pointing();
    player.ray = pointer && ray;
    if (!pointer) return;
    copy(ray.from, body.reaches(pointer.from) ? pointer.from : body.head);
    copy(ray.direction, pointer.direction);
  }

  /** Before the frame's steps. With no frame, every control is let go. */
  function read(frame?: XRFrame, seconds = 0): void {
    const { move } = game.options.xr;
    sources.update(frame, seconds);
    lastToSelect = pointers.find(({ justSelected }) => justSelected) ?? lastToSelect;
    place();
    for (const side of values) side.fill(0);
    const sticks = pointers.filter(({ source, gone }) => !gone && canSteer(source));
    // A lone stick is the main one, since that can both move and turn.
    const mainStick =
      sticks.length === 1 ? sticks[0] : sticks.find((pointer) => sideOf(pointer) === mainSide());
    for (const pointer of pointers) {
      pointer.values.fill(0);
      if (!pointer.gone) readController(pointer.source, pointer.values);
      select(pointer, seconds);
      clickPad(pointer);
      for (let part = 0; part < PARTS.length; part++) {
        const ofStick = part === PART.stick || part >= PART.left;
        const side = values[ofStick ? (pointer === mainStick ? RIGHT : LEFT) : sideOf(pointer)];
        side[part] = Math.max(side[part], pointer.values[part]);
      }
    }

    const pinching = pointers.find(({ purpose }) => purpose === 'move');
    if (move === 'teleport' && player.controlled) values[LEFT].fill(0, PART.left);
    if (move === 'stick' && isPlaying(game)) {
      if (sticks.length === 1) values[LEFT].set(values[RIGHT].subarray(PART.forward), PART.forward);
      if (pinching) values[LEFT][PART.forward] = 1;
    }
    for (let side = LEFT; side <= RIGHT; side++)
      for (let part = 0; part < PARTS.length; part++) input.feed(CONTROLS[side][part], values[side][part]);
    if (!frame || (steering.aiming?.gone && canSteer(steering.aiming.source))) steering.cancel();
    steering.update(values[RIGHT], mainStick, pinching, seconds);
    if (frame) toolbar.shown = !pointers.some(({ source }) => isComplete(source));
  }

  return {
    read,

    /** Once the head is placed for drawing. */
    draw(seconds: number): void {
      place();
      rods.clear();
      const pointer = pointing();
      const onToolbar = pointer && toolbar.partAt(pointer);
      toolbar.draw(rods, onToolbar, seconds);
      steering.draw(rods);
      for (let side = LEFT; side <= RIGHT; side++) {
        const held = inHand(side);
        if (held && !hands[side].thing) rods.add(held.from, held.direction, -0.11, 0.035, GRAY);
      }
      if (pointer && player.target && player.target !== lastTarget) tick(pointer, 0.2);
      lastTarget = player.target;
      // A ray from the eyes would only be a blot in the middle of the view.
      if (!pointer || pointer === steering.aiming || !isHandheld(pointer)) return;
      const length = game.raycast(pointer.from, pointer.direction, player.reach)?.distance ?? player.reach;
      rods.add(pointer.from, pointer.direction, length, 0.005, player.target || onToolbar ? BRIGHT : GRAY);
    },

    remove(): void {
      read();
      rods.remove();
    },
  };
}
