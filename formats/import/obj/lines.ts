/** The statements of an OBJ or MTL file: a keyword and its words, over one line or several joined by `\`. */
import { InputError } from '../../pack/error.ts';
import { LIMITS } from '../../pack/limits.ts';
import { decodeText } from '../text.ts';

export interface Statement {
  /** In lower case. */
  keyword: string;
  /** All after the keyword, for names and paths, which may hold spaces and `#`. */
  rest: string;
  /** The same, split at spaces, up to any comment. */
  words: string[];
  /** An error that gives this statement's line. */
  fault(problem: string): InputError;
}

export function checkLength(bytes: Uint8Array, file: string): void {
  if (bytes.length > LIMITS.textBytes) {
    throw new InputError(
      file,
      `is ${bytes.length} bytes long; the limit for text is ${LIMITS.textBytes}. Export it as .glb.`,
    );
  }
}

export function* statementsOf(bytes: Uint8Array, file: string): Generator<Statement> {
  checkLength(bytes, file);
  const text = decodeText(bytes);
  let joined = '';
  for (let start = 0, line = 1, first = 1; start <= text.length; line++) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const piece = text.slice(start, end).trim();
    start = end + 1;
    if (piece.startsWith('#')) continue;
    if (joined === '') first = line;
    const goesOn = piece.endsWith('\\');
    joined += goesOn ? `${piece.slice(0, -1)} ` : piece;
    if (goesOn && newline >= 0) continue;
    const whole = joined.trim();
    joined = '';
    const [keyword, ...words] = whole.split('#', 1)[0].trimEnd().split(/\s+/);
    if (keyword === '') continue;
    const at = first;
    const rest = whole.slice(keyword.length).split(/\s#\s/, 1)[0].trim();
    yield {
      keyword: keyword.toLowerCase(),
      rest,
      words,
      fault: (problem) => new InputError(file, `line ${at}: ${problem}`),
    };
  }
}

export const unquoted = (text: string) => text.replace(/^(["'])(.*)\1$/, '$2');

/** A decimal comma, as exporters write it under some languages, can mean nothing else here. */
export function numbersOf({ keyword, words, fault }: Statement, least: number): number[] {
  if (words.length < least)
    throw fault(`"${keyword}" needs ${least} numbers, but has ${words.length}. Is the file cut off?`);
  return words.map((word) => {
    const number = Number(word.replace(/(?<=\d),(?=\d)/, '.'));
    if (Number.isFinite(Math.fround(number))) return number;
    throw fault(`"${word.slice(0, 40)}" is not a finite number.`);
  });
}
