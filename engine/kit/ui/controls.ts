/** Names controls as a player would, and gives them to actions. */
import { type Input, localize } from '../../core/index.ts';

const deviceOf = (control: string): Input['device'] =>
  /^(Pad|Axis)/.test(control)
    ? 'gamepad'
    : /^XR/.test(control)
      ? 'xr'
      : /^(Touch|Stick)/.test(control)
        ? 'touch'
        : 'keyboard';

/** By the standard gamepad's numbering. */
const PAD_NAMES = 'A B X Y LB RB LT RT Back Start LS RS Pad↑ Pad↓ Pad← Pad→ Home'.split(' ');

/** One way of a stick: a gamepad's, a headset controller's, or the one on a touch screen. */
function stickName(control: string): string | undefined {
  const [, stick, axis, way] = /^(Axis|XRLeft|XRRight|Stick)([0-3XY])([-+])$/.exec(control) ?? [];
  if (!stick) return undefined;
  const arrow = '←→↑↓'[(/[13Y]/.test(axis) ? 2 : 0) + Number(way === '+')];
  if (stick === 'Stick') return localize('Stick {arrow}', { arrow });
  return stick === 'XRLeft' || /[01]/.test(axis)
    ? localize('Left stick {arrow}', { arrow })
    : localize('Right stick {arrow}', { arrow });
}

/** `W` for `KeyW`, or `Z` on a French keyboard. */
function controlName(input: Input, control: string): string {
  const worded: Record<string, string> = {
    Mouse0: localize('Click'),
    Mouse1: localize('Middle click'),
    Mouse2: localize('Right click'),
    StickFar: localize('Stick, pushed far'),
    Space: localize('Space'),
  };
  const plain = control
    .replace(/^PadAxis/, 'Axis')
    .replace(/^(Shift|Control|Alt)Left$/, '$1')
    .replace(/^(Key|Digit|Touch|XR)/, '')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2');
  const button = /^Pad(\d+)$/.exec(control);
  const known = worded[control] ?? stickName(control) ?? (button ? PAD_NAMES[+button[1]] : undefined);
  return known ?? input.keyLabel(control) ?? localize(plain);
}

/** The name of an action's first control on the device in use, for hints such as "E: open". */
export function actionHint(input: Input, action: string): string {
  const control = input.bindings[action]?.find((name) => deviceOf(name) === input.device);
  return control ? controlName(input, control) : '—';
}

/** Gives an action a control. An action that had that control gets this one's old control in exchange. */
export function rebind({ bindings }: Input, action: string, control: string): void {
  const controls = bindings[action] ?? [];
  const old = controls.find((other) => deviceOf(other) === deviceOf(control));
  for (const [other, own] of Object.entries(bindings)) {
    if (other === action || other.startsWith('menu')) continue;
    bindings[other] = [...new Set(own.flatMap((name) => (name === control ? (old ?? []) : name)))];
  }
  bindings[action] = [control, ...controls.filter((other) => other !== old && other !== control)];
}
