/** `game.lamps`. All that makes them show is in `scene/lamp-light.ts`, which loads with the first level that has one. */
import { InputError } from '../../formats/pack/error.ts';
import { needName } from '../../formats/pack/nearest.ts';
import type { Lamps } from '../api/game.ts';
import type { Internals } from '../scene/internals.ts';

export function createLamps(state: Internals): Lamps {
  const find = (name: string | number) => needName('lamp', String(name), state.lamps);
  return {
    get names() {
      return [...state.lamps.keys()];
    },
    get: (name) => find(name).brightness,
    set(name, brightness) {
      if (typeof brightness !== 'number' || Number.isNaN(brightness))
        throw new InputError(
          'game',
          `the brightness of lamp "${name}" is ${brightness}. Give a number from 0 to 2.`,
        );
      find(name).brightness = Math.max(0, Math.min(2, brightness));
    },
  };
}
