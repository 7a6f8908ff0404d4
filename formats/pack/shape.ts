/**
 * Checks the shape of parsed JSON, and types it. A library for this would be 1 kB of every game's script, and
 * a pack needs only these few forms. A check returns what it accepts, and throws a `Fault` at the first error.
 */

/** `path` leads to the value, such as `level.rooms.0`. */
export type Check<T> = (value: unknown, path: string) => T;

export type Fault = [path: string, value: unknown, wanted: string];

type Checked<Checks> = { -readonly [Key in keyof Checks]: Checks[Key] extends Check<infer T> ? T : never };

/** Keys that may be undefined are optional. */
type Loosened<T> = { [Key in keyof T as undefined extends T[Key] ? never : Key]: T[Key] } & {
  [Key in keyof T as undefined extends T[Key] ? Key : never]?: T[Key];
};

export const passing =
  <T>(test: (value: unknown) => boolean, wanted: string): Check<T> =>
  (value, path) => {
    if (test(value)) return value as T;
    throw [path, value, wanted] satisfies Fault;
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
  return (value = fallback, path) => (value === undefined ? value : check(value, path));
}

const anyList = passing<unknown[]>(Array.isArray, 'a list');

export const anyObject = passing<Record<string, unknown>>(
  (value) => value instanceof Object && !Array.isArray(value),
  'an object',
);

/** The length is checked first, so that an endless list is refused before its items are read. */
export const list =
  <T>(item: Check<T>, most = Infinity, least = 0): Check<T[]> =>
  (value, path) => {
    const items = anyList(value, path);
    passing(() => items.length >= least && items.length <= most, `a list of ${least} to ${most}`)(
      value,
      path,
    );
    return items.map((inner, index) => item(inner, `${path}.${index}`));
  };

/** Items past the last are dropped. */
export const tuple =
  <const Checks extends Check<unknown>[]>(...checks: Checks): Check<Checked<Checks>> =>
  (value, path) =>
    checks.map((check, index) => check(anyList(value, path)[index], `${path}.${index}`)) as Checked<Checks>;

/** Keys that it does not know are dropped. */
export const object =
  <Checks extends Record<string, Check<unknown>>>(checks: Checks): Check<Loosened<Checked<Checks>>> =>
  (value, path) => {
    const kept: Record<string, unknown> = {};
    for (const key in checks) {
      const checked = checks[key](anyObject(value, path)[key], path ? `${path}.${key}` : key);
      if (checked !== undefined) kept[key] = checked;
    }
    return kept as Loosened<Checked<Checks>>;
  };
