/** An entity's keys as numbers, places and directions. Everything here is in the map's units, with +Z up. */
import type { Vec3 } from '../../pack/index.ts';
import { InputError } from '../../pack/index.ts';
import type { MapEntity } from './parse.ts';

/** Editors allow a map of ±32,768 units or so. Doubles still resolve a millionth of a unit out here. */
export const MAP_REACH = 2 ** 24;

export const describeEntity = (entity: MapEntity) =>
  `${entity.class || 'an entity with no classname'} (entity ${entity.index}, line ${entity.line})`;

export const describeMapPoint = (point: Vec3) => `(${point.map(Math.round).join(' ')})`;

/** The first of these keys that has a value. */
export function textKey(entity: MapEntity, ...names: string[]): string | undefined {
  for (const name of names) {
    const value = entity.keys.get(name)?.trim();
    if (value) return value;
  }
}

/** The numbers that a value starts with. Like Quake's tools, it takes what it can and ignores the rest. */
export function numbersIn(value: string): number[] {
  const text = value.trim();
  if (text === '') return [];
  // In "255,128,0" commas part the numbers. Anywhere else a comma is a decimal point, or trails one.
  const words = text.split(/^[^\s,]+(,[^\s,]+){2,}$/.test(text) ? ',' : /\s+/, 4);
  const numbers = words.map((word) => Number.parseFloat(word.replace(',', '.')));
  const end = numbers.findIndex((value) => !(Math.abs(value) < 2 ** 32));
  return end < 0 ? numbers : numbers.slice(0, end);
}

export const numbersKey = (entity: MapEntity, ...names: string[]): number[] =>
  numbersIn(textKey(entity, ...names) ?? '');

export const numberKey = (entity: MapEntity, ...names: string[]): number | undefined => {
  const text = textKey(entity, ...names);
  return text === undefined ? undefined : numbersIn(text)[0];
};

export function vectorKey(entity: MapEntity, ...names: string[]): Vec3 | undefined {
  const numbers = numbersKey(entity, ...names);
  return numbers.length === 0 ? undefined : [numbers[0], numbers[1] ?? 0, numbers[2] ?? 0];
}

export function originOf(entity: MapEntity, file: string): Vec3 | undefined {
  const text = textKey(entity, 'origin');
  if (text === undefined) return undefined;
  const numbers = numbersKey(entity, 'origin');
  if (numbers.length === 3 && numbers.every((value) => Math.abs(value) < MAP_REACH)) return numbers as Vec3;
  const problem = `has the origin ${JSON.stringify(text.slice(0, 60))}`;
  throw new InputError(
    file,
    `${describeEntity(entity)} ${problem}. Give it three numbers within ±${MAP_REACH}.`,
  );
}

/** Degrees of pitch (positive is down), yaw (0 is +X, 90 is +Y) and roll. */
export function anglesOf(entity: MapEntity): Vec3 {
  if (entity.class.startsWith('light')) {
    // On a light, `angle` is the width of the cone and `mangle` has another order.
    return vectorKey(entity, 'angles') ?? [0, 0, 0];
  }
  const angles = vectorKey(entity, 'angles', 'mangle');
  const angle = numberKey(entity, 'angle') ?? 0;
  if (angles?.some((value) => value !== 0)) return angles;
  if (angle === -1) return [-90, 0, 0];
  return angle === -2 ? [90, 0, 0] : [0, angle, 0];
}

/** Where a point of the map lies in the scene. */
export const toScene = ([x, y, z]: Vec3, metresPerUnit = 1): Vec3 => [
  x * metresPerUnit + 0,
  z * metresPerUnit + 0,
  0 - y * metresPerUnit,
];

/** Nearer to a plane than this, a point is on it: 0.3 mm, well above what editors round off. */
export const ON_PLANE = 0.01;
