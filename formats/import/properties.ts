/**
 * Custom properties, read as a maker types them. Blender has stored a tick as 1, a vector may be typed as
 * text, and a link to an object exports as `{ name }`.
 */
import { InputError } from '../pack/error.ts';
import type { BlendMode, Json } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';
import type { SceneMaterial } from './scene.ts';

/** Anything with a name and custom properties. */
export interface Owner {
  name: string;
  properties: Record<string, Json>;
}

const isRecord = (value: unknown): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isFloat = (value: unknown) => typeof value === 'number' && Number.isFinite(Math.fround(value));

/** glTF's `extras`, which are properties only when they are an object. */
export function propertiesOf(extras: unknown, owner: string, file: string): Record<string, Json> {
  if (!isRecord(extras)) return {};
  const check = (value: Json, depth: number): void => {
    if (depth > LIMITS.nesting)
      throw new InputError(file, `a property of "${owner}" is nested over ${LIMITS.nesting} deep.`);
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new InputError(file, `a property of "${owner}" is not a finite number. Give it a smaller value.`);
    }
    if (typeof value === 'object' && value !== null)
      for (const inner of Object.values(value)) check(inner, depth + 1);
  };
  check(extras, 1);
  return extras;
}

export function wrongProperty(
  file: string,
  { name, properties }: Owner,
  key: string,
  wanted: string,
): InputError {
  const found = JSON.stringify(properties[key]).slice(0, 60);
  return new InputError(file, `the property "${key}" of "${name}" is ${found}, but must be ${wanted}.`);
}

/** Undefined when absent or blank. */
export function textProperty(file: string, owner: Owner, key: string): string | undefined {
  const stated = owner.properties[key] ?? '';
  const value = isRecord(stated) ? stated.name : stated;
  if (typeof value !== 'string' && typeof value !== 'number') throw wrongProperty(file, owner, key, 'a name');
  return String(value).trim() || undefined;
}

export function flagProperty(file: string, owner: Owner, key: string): boolean | undefined {
  const value = owner.properties[key];
  if (value === undefined) return undefined;
  const word = typeof value === 'object' ? '' : String(value).trim();
  if (/^(1|true|yes|on)$/i.test(word)) return true;
  if (/^(0|false|no|off)$/i.test(word)) return false;
  throw wrongProperty(file, owner, key, 'true or false');
}

/** A list whose length is one of `counts`. */
export function numbersProperty(
  file: string,
  owner: Owner,
  key: string,
  counts: number[],
): number[] | undefined {
  const value = owner.properties[key];
  if (value === undefined) return undefined;
  const items =
    typeof value === 'string' ? (value.match(/[^\s,;()[\]]+/g) ?? []).map(Number) : [value].flat();
  if (counts.includes(items.length) && items.every(isFloat)) return items as number[];
  throw wrongProperty(file, owner, key, counts[0] === 1 ? 'a number' : `${counts[0]} numbers`);
}

/** What a material's own custom properties ask for: the same keys as in the settings file. */
export function materialProperties(extras: unknown, name: string, file: string): Partial<SceneMaterial> {
  const owner = { name, properties: propertiesOf(extras, name, file) };
  const asked: Partial<SceneMaterial> = {};
  for (const key of ['unlit', 'sky', 'liquid'] as const) {
    if (key in owner.properties) asked[key] = flagProperty(file, owner, key);
  }
  const scroll = numbersProperty(file, owner, 'scroll', [2]);
  if (scroll) asked.scroll = [scroll[0], scroll[1]];
  const [blend] = numbersProperty(file, owner, 'blend', [1]) ?? [];
  if (blend === undefined) return asked;
  if (![0, 1, 2, 3].includes(blend)) throw wrongProperty(file, owner, 'blend', '0, 1, 2 or 3');
  return { ...asked, blend: blend as BlendMode };
}
