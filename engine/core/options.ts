/** The default options, and changes to them. A change is checked whole before any of it is taken. */
import { COLOR_FORMS, isColor } from '../../formats/pack/color.ts';
import { InputError } from '../../formats/pack/error.ts';
import { nearest } from '../../formats/pack/nearest.ts';
import type { Options, PartialOptions } from '../api/options.ts';

export const DEFAULT_OPTIONS: Options = {
  resolution: [320, 240],
  scaling: 'letterbox',
  fov: 60,
  look: { snap: true, affine: 1, dither: true, fog: null, shadows: false, filter: false },
  cull: { strategy: 'portal', depth: 'auto', closedDoors: true, perCamera: false },
  props: {
    bakedOcclusion: true,
    fitBounds: true,
    hzb: false,
    tightness: 'tight',
    retest: false,
    expansion: 2,
    shadowOcclusion: true,
    shadowSegments: 8,
    smallSize: 0.3,
    fade: 'animated',
  },
  xr: {
    cull: { strategy: 'adjacency' },
    look: { snap: false, affine: 0, filter: true },
    props: {},
    button: true,
    move: 'both',
    hand: 'right',
    turn: 30,
    turnSpeed: 0,
    haptics: true,
    scale: 1,
    vignette: false,
    seated: false,
    frameRate: 0,
    foveation: 0.5,
    frameTime: false,
  },
};

const DEFAULT_FOG = { color: '#000000', near: 2, far: 20 };
const LARGEST_SIDE = 4096;

/** What a value must be, in words, and the test of that. */
type Rule = [wanted: string, holds: (value: unknown) => boolean];
type Rules = { [key: string]: Rule | Rules };

const between = (low: number, high: number): Rule => [
  `a number from ${low} to ${high}`,
  (value) => typeof value === 'number' && value >= low && value <= high,
];
const whole = (low: number, high: number): Rule => [
  `a whole number from ${low} to ${high}`,
  (value) => Number.isInteger(value) && between(low, high)[1](value),
];
const oneOf = (...choices: unknown[]): Rule => [
  choices.map((choice) => JSON.stringify(choice)).join(' or '),
  (value) => choices.includes(value),
];
const listOf = (length: number, [, holds]: Rule, value: unknown): boolean =>
  Array.isArray(value) && value.length === length && [...value].every(holds);

const flag = oneOf(true, false);
const color: Rule = [COLOR_FORMS, isColor];
const fog: Rules = { color, near: between(-1e6, 1e6), far: between(0, 1e6) };
const look: Rules = { snap: flag, affine: between(0, 1), dither: flag, fog, shadows: flag, filter: flag };
const cull: Rules = {
  strategy: oneOf('portal', 'adjacency', 'frustum', 'none'),
  depth: ['"auto" or a whole number from 0', (value) => value === 'auto' || whole(0, Infinity)[1](value)],
  closedDoors: flag,
  perCamera: flag,
};
const props: Rules = {
  bakedOcclusion: flag,
  fitBounds: flag,
  hzb: flag,
  tightness: oneOf('loose', 'tight', 'aggressive'),
  retest: flag,
  expansion: between(0, LARGEST_SIDE),
  shadowOcclusion: flag,
  shadowSegments: whole(1, 16),
  smallSize: between(0, 100),
  fade: oneOf('none', 'crossfade', 'animated'),
};
const RULES: Rules = {
  resolution: [
    `[width, height], in whole pixels from 1 to ${LARGEST_SIDE}`,
    (value) => listOf(2, whole(1, LARGEST_SIDE), value),
  ],
  scaling: oneOf('letterbox', 'stretch', 'widen'),
  fov: between(1, 179),
  look,
  cull,
  props,
  xr: {
    cull,
    look,
    props,
    button: flag,
    move: oneOf('both', 'stick', 'teleport'),
    hand: oneOf('right', 'left'),
    turn: between(0, 180),
    turnSpeed: between(0, 720),
    haptics: flag,
    scale: between(0.2, 2),
    vignette: flag,
    seated: flag,
    frameRate: between(0, 1000),
    foveation: between(0, 1),
    frameTime: flag,
  },
};

function refuse(path: string, wanted: string, value: unknown): never {
  const flat = (item: unknown) =>
    typeof item === 'string' ? JSON.stringify(item) : Object(item) === item ? 'an object' : String(item);
  const found = Array.isArray(value) ? `[${value.slice(0, 4).map(flat).join(', ')}]` : flat(value);
  throw new InputError('options', `${path || 'the whole'} is ${found.slice(0, 60)}, and must be ${wanted}.`);
}

/** Every option's path, so that a key at the wrong depth can be pointed to its place. */
const pathsOf = (rules: Rules, prefix: string): string[] =>
  Object.entries(rules).flatMap(([key, rule]) => [
    prefix + key,
    ...(Array.isArray(rule) ? [] : pathsOf(rule, `${prefix + key}.`)),
  ]);

function suggest(key: string, rules: Rules, prefix: string): string {
  const paths = [...pathsOf(rules, prefix), ...pathsOf(RULES, '')];
  const named = (name: string) =>
    paths.find((path) => `.${path}`.toLowerCase().endsWith(`.${name.toLowerCase()}`));
  return named(key) ?? prefix + nearest(key, Object.keys(rules));
}

function merge(base: unknown, changes: unknown, rules: Rules, path: string): unknown {
  if (rules === fog && changes === null) return null;
  if (typeof changes !== 'object' || !changes || Array.isArray(changes)) {
    refuse(path, rules === fog ? 'null or {color, near, far}' : 'an object', changes);
  }
  const merged: Record<string, unknown> = { ...(base ?? DEFAULT_FOG) };
  const prefix = path && `${path}.`;
  for (const [key, value] of Object.entries(changes)) {
    if (!Object.hasOwn(rules, key)) {
      const name = JSON.stringify(prefix + key.slice(0, 60));
      throw new InputError(
        'options',
        `there is no option ${name}. Did you mean "${suggest(key, rules, prefix)}"?`,
      );
    }
    const rule = rules[key];
    if (value === undefined) continue;
    if (!Array.isArray(rule)) merged[key] = merge(merged[key], value, rule, prefix + key);
    else if (rule[1](value)) merged[key] = Array.isArray(value) ? [...value] : value;
    else refuse(prefix + key, rule[0], value);
  }
  if (rules === fog && Number(merged.far) <= Number(merged.near)) {
    refuse(`${prefix}far`, `more than near, which is ${merged.near}`, merged.far);
  }
  return merged;
}

function freeze<T>(value: T): T {
  if (Object(value) === value) Object.values(Object.freeze(value) as object).forEach(freeze);
  return value;
}

/** The options that result from `changes`. Throws an `InputError` that names the first wrong one. */
export function checkOptions(changes: PartialOptions, base: Options = DEFAULT_OPTIONS): Options {
  return freeze(merge(base, changes, RULES, '') as Options);
}

/** The options in force in a headset. */
export function inHeadset(options: Options): Options {
  const { cull, look, props } = options.xr;
  return checkOptions({ cull, look, props }, options);
}
