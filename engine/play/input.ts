/**
 * Named actions. Every device feeds *controls* (`KeyW`, `Pad0`, `Axis1-`) as its events come. `advance` then
 * fixes what each control did since the last step, so a press shorter than a step still counts.
 */
import { nearest } from '../../formats/pack/nearest.ts';
import type { Bindings, Input } from './types.ts';

/** The engine's side of `game.input`. It is kept apart, so that a game may add any field to that. */
export interface Controls {
  input: Omit<Input, 'device'> & { device: Input['device'] };
  /** Pixels of mouse or finger movement that are yet to turn the view. */
  lookX: number;
  lookY: number;
  /** By `KeyboardEvent.code`, the character that a key types. */
  keyLabels: Map<string, string>;
  advance(): void;
  releaseAll(): void;
}

interface Control {
  /** As the device has it. */
  value: number;
  /** Whether it went down since the last step. */
  pressed: boolean;
  /** Taken by `next`, and dead until it is let go. */
  taken: boolean;
  /** As this step sees it: its value, and its `HELD`, `PRESSED` and `RELEASED` bits. */
  now: number;
  state: number;
}

/** A press that wanders fewer pixels than this is a click, not a drag. */
export const CLICK_PIXELS = 8;

const HELD = 1;
const PRESSED = 2;
const RELEASED = 4;
const DOWN = 0.5;
const UNBOUND: string[] = [];

const DEFAULTS = {
  forward: 'KeyW ArrowUp Axis1- Pad12 StickY- XRLeftY-',
  back: 'KeyS ArrowDown Axis1+ Pad13 StickY+ XRLeftY+',
  left: 'KeyA Axis0- Pad14 StickX- XRLeftX-',
  right: 'KeyD Axis0+ Pad15 StickX+ XRLeftX+',
  turnLeft: 'ArrowLeft Axis2-',
  turnRight: 'ArrowRight Axis2+',
  lookUp: 'PageUp Axis3-',
  lookDown: 'PageDown Axis3+',
  use: 'KeyE Mouse0 Pad2 TouchUse XRLeftTrigger XRRightTrigger',
  jump: 'Space Pad0 TouchJump XRRightA',
  run: 'ShiftLeft ShiftRight Pad10 Pad6 StickFar XRLeftStick',
  down: 'KeyC Pad1',
};

export function createControls(): Controls {
  const byName = new Map<string, Control>();
  const controls: Control[] = [];
  const bindings: Bindings = {};
  let listener: ((control: string) => void) | undefined;
  for (const [action, names] of Object.entries(DEFAULTS)) bindings[action] = names.split(' ');

  const keyLabels = new Map<string, string>();
  /** Actions that may be unbound without a word: the engine's own, and those already reported. */
  const excused = new Set(Object.keys(DEFAULTS));

  /** A slip is logged and not thrown, since a game may ask about an action before it binds it. */
  function controlsOf(action: string): string[] {
    const names = input.bindings[action];
    if (!names && !excused.has(action)) {
      excused.add(action);
      const close = nearest(String(action), Object.keys(input.bindings));
      console.error(
        `input: there is no action "${action}". Did you mean "${close}"? If not, add it to input.bindings.`,
      );
    }
    return names ?? UNBOUND;
  }

  const stateOf = (action: string) => {
    const names = controlsOf(action);
    let state = 0;
    for (let index = 0; index < names.length; index++) state |= byName.get(names[index])?.state ?? 0;
    return state;
  };

  const input: Controls['input'] = {
    bindings,
    sensitivity: 0.15,
    invertY: false,
    looking: true,
    device: 'keyboard',
    value(action) {
      const names = controlsOf(action);
      let value = 0;
      for (let index = 0; index < names.length; index++) {
        const control = byName.get(names[index]);
        if (control) value = Math.max(value, control.now);
      }
      return value;
    },
    held: (action) => (stateOf(action) & HELD) > 0,
    pressed: (action) => (stateOf(action) & PRESSED) > 0,
    released: (action) => (stateOf(action) & (RELEASED | HELD)) === RELEASED,
    feed(name, value) {
      let control = byName.get(name);
      if (!control) {
        control = { value: 0, pressed: false, taken: false, now: 0, state: 0 };
        byName.set(name, control);
        controls.push(control);
      }
      if (value < DOWN) control.taken = false;
      else if (control.value < DOWN) {
        if (name.startsWith('XR')) input.device = 'xr';
        control.taken = !!listener;
        control.pressed ||= !listener;
        listener?.(name);
        listener = undefined;
      }
      control.value = value;
    },
    next: () =>
      new Promise((resolve) => {
        listener = resolve;
      }),
    keyLabel: (code) => keyLabels.get(code)?.toUpperCase(),
  };

  return {
    input,
    lookX: 0,
    lookY: 0,
    keyLabels,
    advance() {
      for (let index = 0; index < controls.length; index++) {
        const control = controls[index];
        control.now = control.taken ? 0 : control.pressed && control.value < DOWN ? 1 : control.value;
        if (control.now >= DOWN) control.state = control.pressed ? HELD | PRESSED : HELD;
        else control.state = control.state & HELD ? RELEASED : 0;
        control.pressed = false;
      }
    },
    releaseAll() {
      for (const control of controls) control.value = 0;
    },
  };
}
