/**
 * JSON as people write it by hand: with comments, trailing commas, single quotes and bare keys. A fault
 * gives its line. The place of each top-level member is kept, so that one can be rewritten alone.
 */
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import type { Json } from '../pack/types.ts';

export interface LooseJson {
  value: Json;
  /** Where the value of each top-level key starts and ends in the text, in the order written. */
  members: Map<string, [start: number, end: number]>;
  /** Where the last bracket is, or −1, and whether a comma comes before it. */
  closing: { at: number; comma: boolean };
}

const BLANK = /\s+|\/\/.*|#.*/y;
/** What nearly always comes next in a long file, and is quicker to look up than to match. */
const MARKS = new Set('{}[],:"-0123456789');
const NUMBER = /[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?/iy;
const WORD = /[\p{L}_$][\p{L}\d_$]*/uy;
/** Word processors curl quotes. */
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’' };
const ESCAPE = /\\(u[\da-fA-F]{4}|["'\\/])/g;
const ANY_ESCAPE = /\\(u[\da-fA-F]{4}|["'\\/bfnrt])/g;

/** For files that programs write and people then edit. What JSON itself can read means what it does in JSON. */
export function parseEditedJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Slower, but it forgives hand edits and names the line.
    return parseLooseJson(text, file, { allEscapes: true }).value;
  }
}

/** A file that is empty, or all comments, is an empty object. `allEscapes` reads `\n` and `\t` as JSON does. */
export function parseLooseJson(text: string, file: string, { allEscapes = false } = {}): LooseJson {
  const members: LooseJson['members'] = new Map();
  let closing = { at: -1, comma: false };
  let at = 0;

  function fail(problem: string, where = at): never {
    throw new InputError(file, `line ${text.slice(0, where).split('\n').length}: ${problem}`);
  }

  function expected(wanted: string): never {
    if (at >= text.length) fail(`the file ends where ${wanted} should be. Is it cut off?`);
    fail(`expected ${wanted}, but found ${JSON.stringify(text.slice(at, at + 20).split('\n')[0])}.`);
  }

  function take(pattern: RegExp): string | undefined {
    const start = at;
    pattern.lastIndex = at;
    if (!pattern.test(text)) return undefined;
    at = pattern.lastIndex;
    return text.slice(start, at);
  }

  function skipBlanks(): void {
    while (!MARKS.has(text[at])) {
      if (take(BLANK)) continue;
      if (!text.startsWith('/*', at)) return;
      const end = text.indexOf('*/', at + 2);
      if (end < 0) fail('this comment is never closed with */.');
      at = end + 2;
    }
  }

  function quoted(): string | undefined {
    const quote = CLOSING_QUOTES[text[at]];
    if (!quote) return undefined;
    const start = ++at;
    for (; text[at] !== quote; at += text[at] === '\\' ? 2 : 1) {
      if (at >= text.length || text[at] === '\n') fail('a closing quote is missing.', start);
    }
    const raw = text.slice(start, at++);
    if (!raw.includes('\\')) return raw;
    // No setting holds a tab or a new line, so `art\textures` is a Windows path, to be taken as typed.
    const escapes = allEscapes ? ANY_ESCAPE : ESCAPE;
    if (raw.replace(escapes, '').includes('\\')) return raw;
    return raw.replace(escapes, (whole, code: string) => (code === "'" ? code : JSON.parse(`"${whole}"`)));
  }

  function eachItem(bracket: string, item: () => void): void {
    let comma = false;
    at++;
    for (skipBlanks(); text[at] !== bracket; skipBlanks()) {
      item();
      skipBlanks();
      comma = text[at] === ',';
      if (comma) at++;
      else if (text[at] !== bracket) expected(`a comma or ${bracket}`);
    }
    closing = { at: at++, comma };
  }

  function object(depth: number): Json {
    const entries: Record<string, Json> = {};
    eachItem('}', () => {
      const key = quoted() ?? take(WORD) ?? expected('a key or }');
      if (Object.hasOwn(entries, key)) fail(`"${key}" is given twice. Keep one.`);
      skipBlanks();
      if (text[at] !== ':') expected(`a colon after "${key}"`);
      at++;
      skipBlanks();
      const start = at;
      const member = value(depth + 1);
      // Assigning to this one key would set the prototype.
      if (key === '__proto__') Object.defineProperty(entries, key, { value: member, enumerable: true });
      else entries[key] = member;
      if (depth === 0) members.set(key, [start, at]);
    });
    return entries;
  }

  function value(depth: number): Json {
    if (depth > LIMITS.nesting) fail(`values are nested more than ${LIMITS.nesting} deep.`);
    if (text[at] === '{') return object(depth);
    if (text[at] === '[') {
      const items: Json[] = [];
      eachItem(']', () => items.push(value(depth + 1)));
      return items;
    }
    const number = take(NUMBER);
    if (number) return Number(number);
    return quoted() ?? JSON.parse(take(/(true|false|null)\b/y) ?? expected('a value'));
  }

  skipBlanks();
  const result = at < text.length ? value(0) : {};
  skipBlanks();
  if (at < text.length) expected('the end of the file');
  return { value: result, members, closing };
}
