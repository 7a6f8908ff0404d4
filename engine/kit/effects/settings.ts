/** Checks what a game passes to an effect, so that a slip is named where it is made. */
import { nearest } from '../../../formats/pack/nearest.ts';
import { type Game, InputError } from '../../core/index.ts';

const shown = (value: unknown): string =>
  typeof value === 'number' ? String(value) : String(JSON.stringify(value)).slice(0, 60);

/** Lays `given` over `defaults`, which has every key. Where a default is numbers, so must its setting be. */
export function withDefaults<Settings extends object>(
  caller: string,
  defaults: Settings,
  given: Partial<Settings> = {},
): Settings {
  const settings = { ...defaults };
  if (Object(given) !== given)
    throw new InputError(caller, `takes its settings as { … }, not ${shown(given)}.`);
  for (const key of Object.keys(given) as (keyof Settings & string)[]) {
    const [value, usual] = [given[key], defaults[key]];
    if (!(key in defaults))
      throw new InputError(
        caller,
        `takes no "${key}". Did you mean "${nearest(key, Object.keys(defaults))}"?`,
      );
    if (value === undefined) continue;
    if (typeof usual === 'number' && !Number.isFinite(value))
      throw new InputError(caller, `${key} is ${shown(value)}, and must be a number.`);
    const fits = (list: unknown[]) =>
      Array.isArray(value) && value.length === list.length && value.every(Number.isFinite);
    if (Array.isArray(usual) && !fits(usual))
      throw new InputError(caller, `${key} is ${shown(value)}, and must be ${usual.length} numbers.`);
    settings[key] = value as Settings[typeof key];
  }
  return settings;
}

/** The value of a named choice. */
export function choose<Value>(
  caller: string,
  key: string,
  name: string,
  choices: Record<string, Value>,
): Value {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new InputError(caller, `${key} is ${shown(name)}. Use one of ${Object.keys(choices).join(', ')}.`);
}

export function needPositive(caller: string, numbers: Record<string, number>): void {
  for (const [key, value] of Object.entries(numbers))
    if (!(value > 0 && value < Infinity))
      throw new InputError(caller, `${key} is ${value}, and must be above 0.`);
}

export function needBlendMode(caller: string, blend: unknown): void {
  if (![0, 1, 2, 3, null].includes(blend as number))
    throw new InputError(
      caller,
      `blend is ${shown(blend)}. Use 0 to mix, 1 to add, 2 to subtract, 3 to add a quarter, or null for solid.`,
    );
}

export function needPoint(caller: string, point: ArrayLike<number>): void {
  if (!(Math.abs(point?.[0] + point?.[1] + point?.[2]) < Infinity))
    throw new InputError(caller, `needs [x, y, z], and got ${shown(point)}.`);
}

/** Makes a function that gives each game a state of its own, made at the first call. */
export function perGame<State>(create: (game: Game) => State): (game: Game) => State {
  const states = new WeakMap<Game, State>();
  return (game) => {
    if (!states.has(game)) states.set(game, create(game));
    return states.get(game) as State;
  };
}
