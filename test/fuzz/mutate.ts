/** Ways to damage a file. Each takes the original and `pick`, which gives a seeded whole number below its argument. */
import { strToU8 } from 'fflate';

export const oneOf = (list, pick) => list[pick(list.length)];

/** Edges of the integer and float types, and of our own limits. */
const NUMBERS = [
  ...[0, 0, 1, 1, 2, 3, 4, 5, -1, -2, 0.5, -0.5, 0.01, 1e-4, 1e-9, 1e-300, 16, 90, 180, 255, 256, 257],
  ...[4096, 5121, 5123, 5125, 65_535, 65_536, 999_999, -999_999, 2 ** 31 - 1, 2 ** 31, 2 ** 32, 1e38, 1e300],
];
const NAMES = [
  ...[
    '',
    ' ',
    'constructor',
    '__proto__',
    'toString',
    '*',
    '..',
    '../..',
    '/',
    'C:\\',
    'con',
    'é\u0301',
    '\ud800',
  ],
  ...['\x1b[2J', 'a\nb', '\0', 'x'.repeat(5000), 'VEC4', 'SCALAR', 'CUBICSPLINE', 'auto', '1 2', '1e999'],
  ...['a-room', 'a-portal', 'a-door', 'a-socket', 'a-prop', 'a-trigger', 'a-col', 'a-lod1', 'spawn'],
];
const OTHERS = [
  null,
  true,
  false,
  [],
  {},
  [[]],
  [{}],
  [null],
  [0, 0, 0],
  [0, 0, 0, 0],
  [1e200, 1e200, 1e200],
];
const WORDS = [
  ...[
    '',
    '/*',
    '*/',
    '//',
    '#',
    '\\',
    '\\\n',
    '\n',
    '\r',
    '"',
    "'",
    '{',
    '}',
    '[',
    ']',
    '(',
    ')',
    ',',
    ':',
    ';',
  ],
  ...[
    '\0',
    '\x1a',
    '\ufeff',
    '-',
    '.',
    '1e999',
    'nan',
    '0x10',
    '1/',
    '1//1',
    '-s',
    '__proto__',
    'constructor',
  ],
];
const WORDS_32 = [0, 1, 2, 3, 9, 255, 256, 0xffff, 0x10000, 512e6, -512e6, -1, 2 ** 31 - 1, 2 ** 31];
/** As 32-bit floats: NaN, infinity, the largest, the smallest, 999,999 and −1. */
const FLOAT_BITS = [0x7fc00000, 0x7f800000, 0x7f7fffff, 1, 0x497423f0, 0xbf800000];

/** One change in most cases, so that many get past the first check. */
function repeat(pick, change) {
  for (let count = oneOf([1, 1, 1, 2, 2, 4], pick); count > 0; count--) change();
}

function nudged(number, pick) {
  const near = [number + 1, number - 1, -number, number * 2, number / 2, number + 0.001, number * 100];
  return oneOf(pick(2) ? near : NUMBERS, pick);
}

/** Sets, flips, cuts out and repeats bytes, with no knowledge of the format. */
export function inBytes(original, pick) {
  let bytes = Buffer.from(original);
  repeat(pick, () => {
    const at = pick(bytes.length);
    const kind = pick(16);
    if (kind === 0) bytes = bytes.subarray(0, at);
    else if (kind === 1) bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(pick(bytes.length))]);
    else if (kind < 5 && at + 4 <= bytes.length)
      bytes[pick(2) ? 'writeUInt32LE' : 'writeUInt32BE'](oneOf(WORDS_32, pick) >>> 0, at);
    else if (kind < 10) bytes[at] ^= 1 << pick(8);
    else bytes[at] = oneOf([0, 255, pick(256)], pick);
  });
  return new Uint8Array(bytes);
}

/** Changes whole 32-bit words of a table, and at times its length. */
export function inTable(original, pick) {
  const words = new Int32Array(Math.max((original.length >> 2) + (pick(12) ? 0 : pick(19) - 9), 0));
  new Uint8Array(words.buffer).set(original.subarray(0, words.byteLength));
  repeat(pick, () => {
    const at = pick(words.length);
    const near = [words[at] + 1, words[at] - 1, words[at] + 3, words[pick(words.length)]];
    words[at] = oneOf(oneOf([near, WORDS_32, FLOAT_BITS], pick), pick);
  });
  return new Uint8Array(words.buffer);
}

/** Replaces, drops and repeats a text's words and lines. */
export function inWords(original, pick) {
  const pieces = original.split(pick(4) ? /(?<=[\s,:"])/ : /(?<=\n)/);
  repeat(pick, () => {
    const word = pick(2) ? oneOf(pieces, pick) : `${oneOf(oneOf([WORDS, WORDS, NAMES], pick), pick)} `;
    pieces.splice(pick(pieces.length), pick(2), ...(pick(5) ? [word] : []));
  });
  return pieces.join('');
}

/** Changes only a text's numbers, which leaves its grammar whole. */
export function inNumbers(original, pick) {
  const pieces = original.split(/(?<=[\s"/])(-?[\d.]+)(?=[\s"/])/);
  repeat(pick, () => {
    const at = 1 + 2 * pick(pieces.length >> 1);
    pieces[at] = String(nudged(Number(pieces[at]), pick));
  });
  return pieces.join('');
}

function slotsOf(holder, slots = []) {
  for (const key of Object.keys(holder)) {
    slots.push([holder, key]);
    if (holder[key] && typeof holder[key] === 'object') slotsOf(holder[key], slots);
  }
  return slots;
}

/** Assignment would not make a key of `__proto__`. */
const PLAIN = { enumerable: true, writable: true, configurable: true };

/** Changes the values in JSON. Most keep their type, to get past the schema to the code behind it. */
export function inValues(original, pick) {
  const json = JSON.parse(original);
  const slots = slotsOf(json);
  const copy = (value) => JSON.parse(JSON.stringify(value ?? null));
  repeat(pick, () => {
    const [holder, key] = oneOf(slots, pick);
    const value = holder[key];
    const [otherHolder, otherKey] = oneOf(slots, pick);
    const other = otherHolder[otherKey];
    const kind = pick(12);
    if (kind === 0) holder[key] = copy(oneOf(oneOf([NUMBERS, NAMES, OTHERS, OTHERS], pick), pick));
    else if (kind === 1 && !Array.isArray(holder))
      Object.defineProperty(holder, pick(2) ? otherKey : oneOf(NAMES, pick), {
        ...PLAIN,
        value: copy(other),
      });
    else if (kind > 2 && typeof value === 'number') holder[key] = nudged(value, pick);
    else if (kind > 2 && typeof value === 'boolean') holder[key] = !value;
    else if (kind > 2 && typeof value === 'string')
      holder[key] = typeof other === 'string' ? other : oneOf(NAMES, pick);
    else if (kind > 6 && Array.isArray(value))
      holder[key] = pick(2) ? [...value, copy(oneOf(value, pick))] : value.toReversed();
    else if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete holder[key];
  });
  return JSON.stringify(json);
}

const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
export const inText = (text, pick) =>
  bytesOf(oneOf([inWords, inWords, inNumbers, inBytes], pick)(text, pick));
export const inJson = (text, pick) =>
  bytesOf(oneOf([inValues, inValues, inValues, inText], pick)(text, pick));
