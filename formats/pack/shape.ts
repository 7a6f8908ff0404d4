/**
 * Checks the shape of parsed JSON, and types it. A library for this would be 1 kB of every game's script, and
 * a pack needs only these few forms. A check returns what it accepts, and throws a `Fault` at the first error.
 */

export type Check<T> = (value: unknown) => T;

/** `path` leads to the value, such as `level.rooms.0`. */
export type Fault = [path: string, value: unknown, wanted: string];

type Checked<Checks> = { -readonly [Key in keyof Checks]: Checks[Key] extends Check<infer T> ? T : never };

/** Keys that may be undefined are optional. */
type Loosened<T> = { [Key in keyof T as undefined extends T[Key] ? never : Key]: T[Key] } & {
  [Key in keyof T as undefined extends T[Key] ? Key : never]?: T[Key];
};

export const passing =
  <T>(test: (value: unknown) => boolean, wanted: string): Check<T> =>
  (value) => {
    if (test(value)) return value as T;
    throw ['', value, wanted] satisfies Fault;
  };

export const within = (least: number, most: number, whole?: boolean) =>
  passing<number>(
    (value) => typeof value === 'number' && value >= least && value <= most && !(whole && value % 1),
    `a ${whole ? 'whole ' : ''}number from ${least} to ${most}`,
  );

export const oneOf = <const T>(...choices: T[]) =>
  passing<T>(
    (value) => choices.includes(value as T),
    choices.map((choice) => JSON.stringify(choice)).join(' or '),
  );

export function optional<T>(check: Check<T>): Check<T | undefined>;
export function optional<T>(check: Check<T>, fallback: unknown): Check<T>;
export function optional<T>(check: Check<T>, fallback?: unknown): Check<T | undefined> {
  return (value = fallback) => (value === undefined ? value : check(value));
}

const anyList = passing<unknown[]>(Array.isArray, 'a list');

export const anyObject = passing<Record<string, unknown>>(
  (value) => value instanceof Object && !Array.isArray(value),
  'an object',
);

/** Checks one member. A path is spelled out only for a fault, since a level has tens of thousands of numbers. */
function member<T>(check: Check<T>, value: unknown, key: string | number): T {
  try {
    return check(value);
  } catch (error) {
    const fault = error as Fault;
    fault[0] = fault[0] ? `${key}.${fault[0]}` : `${key}`;
    throw fault;
  }
}

/** The length is checked first, so that an endless list is refused before its items are read. */
export const list =
  <T>(item: Check<T>, most = Infinity, least = 0): Check<T[]> =>
  (value) => {
    const items = anyList(value);
    if (items.length < least || items.length > most)
      throw ['', value, `a list of ${least} to ${most}`] satisfies Fault;
    return items.map((inner, index) => member(item, inner, index));
  };

/** Items past the last are dropped. */
export const tuple =
  <const Checks extends Check<unknown>[]>(...checks: Checks): Check<Checked<Checks>> =>
  (value) => {
    const items = anyList(value);
    return checks.map((check, index) => member(check, items[index], index)) as Checked<Checks>;
  };

/** Keys that it does not know are dropped. */
export const object =
  <Checks extends Record<string, Check<unknown>>>(checks: Checks): Check<Loosened<Checked<Checks>>> =>
  (value) => {
    const found = anyObject(value);
    const kept: Record<string, unknown> = {};
    for (const key in checks) {
      const checked = member(checks[key], found[key], key);
      if (checked !== undefined) kept[key] = checked;
    }
    return kept as Loosened<Checked<Checks>>;
  };
