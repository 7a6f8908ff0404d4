/**
 * What the buttons and axes of a controller mean. The rules follow from its shape, and are tested against every
 * profile in the WebXR input profiles registry. A bare hand or a gaze has only "select", which is not read here.
 */

/** The ends of the names of a controller's controls, as in `XRLeftGrip`. */
export const PARTS = ['Trigger', 'Grip', 'Pad', 'Stick', 'A', 'B', 'X-', 'X+', 'Y-', 'Y+'];
/** Indices into `PARTS`. The first six are also the buttons of the `xr-standard` mapping. */
export const PART = {
  trigger: 0,
  grip: 1,
  pad: 2,
  stick: 3,
  a: 4,
  b: 5,
  left: 6,
  right: 7,
  forward: 8,
  back: 9,
};

/** Where the left controller of a Quest has its menu button. */
const MENU_BUTTON = 7;
const DEAD_ZONE = 0.15;
/** A click farther down the touchpad than this is B. */
const PAD_BOTTOM = 0.4;

/** A stick is on the third and fourth axes. A controller with none has its touchpad on the first two. */
const hasStick = ({ gamepad }: XRInputSource): boolean => (gamepad?.axes.length ?? 0) >= 4;

/** Only a controller with a stick has A and B. On the others, those numbers are swipes, sensors and so on. */
const hasButton = (source: XRInputSource, part: number): boolean =>
  hasStick(source) && !!source.gamepad?.buttons[part];

/** Whether it has a stick or a touchpad. */
export const canSteer = ({ gamepad }: XRInputSource): boolean => (gamepad?.axes.length ?? 0) >= 2;

/** Whether it has a touchpad whose click is not its "select". */
const hasSparePad = (source: XRInputSource): boolean =>
  source.gamepad?.mapping === 'xr-standard' &&
  (hasStick(source) ? source.profiles.some((name) => name.includes('touchpad')) : canSteer(source));

/** Whether it can steer, and press A and B, with no help from the toolbar. */
export const isComplete = (source: XRInputSource): boolean =>
  hasButton(source, PART.b) || hasSparePad(source);

/** The button that a click of the touchpad stands in for, where the thumb is now, on a controller that lacks one. */
export function padStandsFor(source: XRInputSource): number | undefined {
  if (hasButton(source, PART.b) || !hasSparePad(source)) return undefined;
  return hasButton(source, PART.a) || (source.gamepad?.axes[1] ?? 0) > PAD_BOTTOM ? PART.b : PART.a;
}

/** Writes each part's value, from 0 to 1. */
export function readController(source: XRInputSource, values: Float64Array): void {
  const { buttons = [], axes = [] } = source.gamepad ?? {};
  for (let part = PART.grip; part <= PART.stick; part++) values[part] = buttons[part]?.value ?? 0;
  const fifth = buttons[PART.a]?.value ?? 0;
  if (hasStick(source)) {
    values[PART.a] = fifth;
    values[PART.b] = buttons[PART.b]?.value ?? 0;
    // Other makes may have a sensor there.
    if (source.handedness === 'left' && source.profiles.includes('oculus-touch'))
      values[PART.b] ||= buttons[MENU_BUTTON]?.value ?? 0;
  } else {
    // With no stick, the fifth button is a fist or a menu button.
    values[source.profiles.includes('generic-hand-select-grasp') ? PART.grip : PART.b] ||= fifth;
  }
  for (let way = 0; way < 4; way++) {
    const tilt = (axes[(hasStick(source) ? 2 : 0) + (way >> 1)] ?? 0) * (way & 1 ? 1 : -1);
    values[PART.left + way] = Math.max(0, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE));
  }
}
