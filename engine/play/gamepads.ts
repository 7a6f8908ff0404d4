/**
 * Gamepads. A pad that the browser cannot map to the standard layout has its axes in any order, and a trigger or
 * a hat may rest at one end of an axis. Its first two axes are still the left stick; the others are `PadAxis2-`
 * and so on, which nothing is bound to at first.
 */
import type { Controls } from './input.ts';

const DEAD_ZONE = 0.2;

interface Reading {
  name: string;
  /** The greatest value that any pad gives it, in this frame and the last. */
  value: number;
  before: number;
}

/** Returns a function to call once a frame. While another game has the pads, all their controls are let go. */
export function watchGamepads(input: Controls['input'], signal: AbortSignal): (listening: boolean) => void {
  const readings: Reading[] = [];
  /** The same, by number: so that no name is spelled out again in each frame. */
  const buttons: Reading[] = [];
  const axes: Reading[] = [];
  const unmappedAxes: Reading[] = [];
  /** By the index of a pad with no mapping: the way that each axis leaned when the pad was first seen. */
  const rests: (number[] | undefined)[] = [];
  /** Asking for the pads allocates, so it is done only while there is one. */
  let polling = true;
  const add = (name: string) => readings[readings.push({ name, value: 0, before: 0 }) - 1];

  function read(pad: Gamepad): void {
    for (let index = 0; index < pad.buttons.length; index++) {
      buttons[index] ??= add(`Pad${index}`);
      buttons[index].value = Math.max(buttons[index].value, pad.buttons[index].value);
    }
    if (pad.mapping === '') rests[pad.index] ??= pad.axes.map((tilt) => Math.sign(Math.round(tilt)));
    const rest = rests[pad.index];
    for (let index = 0; index < pad.axes.length; index++) {
      const tilt = pad.axes[index];
      // A stick that was being pushed at first sight comes back to the middle.
      if (rest && index < 2 && Math.abs(tilt) < DEAD_ZONE) rest[index] = 0;
      if (Math.abs(tilt) < DEAD_ZONE || Math.sign(tilt) === rest?.[index]) continue;
      const named = rest && index > 1 ? unmappedAxes : axes;
      const way = index * 2 + Number(tilt > 0);
      named[way] ??= add(`${named === axes ? '' : 'Pad'}Axis${index}${tilt > 0 ? '+' : '-'}`);
      named[way].value = Math.max(
        named[way].value,
        Math.min(1, (Math.abs(tilt) - DEAD_ZONE) / (1 - DEAD_ZONE)),
      );
    }
  }

  window.addEventListener(
    'gamepadconnected',
    ({ gamepad }) => {
      polling = true;
      if (gamepad) rests[gamepad.index] = undefined;
    },
    { signal },
  );

  return (listening) => {
    if (!polling) return;
    polling = false;
    try {
      for (const pad of navigator.getGamepads()) {
        polling ||= !!pad;
        if (pad && listening) read(pad);
      }
    } catch {
      // A page that is not secure, or a frame without the permission, has no pads.
    }
    for (const reading of readings) {
      if (reading.value > 0.5 && reading.before <= 0.5) input.device = 'gamepad';
      input.feed(reading.name, reading.value);
      reading.before = reading.value;
      reading.value = 0;
    }
  };
}
