/** Colors as a game writes them. */
import type { Vec3 } from '../../cull/index.ts';
import { InputError } from './error.ts';

export const COLOR_FORMS = '"#rrggbb", or [red, green, blue] from 0 to 1';

const isChannel = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;

export const isColor = (value: unknown): boolean =>
  typeof value === 'string'
    ? /^#[\da-f]{6}$/i.test(value)
    : Array.isArray(value) && value.length === 3 && [...value].every(isChannel);

/** Red, green and blue from 0 to 1. `name` is for the message if it is not a color. */
export function toRgb(value: string | Vec3, name: string): Vec3 {
  if (!isColor(value))
    throw new InputError(
      'options',
      `${name} is ${JSON.stringify(value)?.slice(0, 60)}, and must be ${COLOR_FORMS}.`,
    );
  if (typeof value !== 'string') return [...value];
  return [1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16) / 255) as Vec3;
}
