/**
 * Everything the command prints. Results go to stdout; progress, warnings and errors go to stderr.
 * Names come from strangers' files, so no control character in them reaches the terminal.
 */
import { InputError } from '../pack/error.ts';

/** Controls, and the marks that reorder text. A line feed and a tab only lay it out. */
const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\x1b[K';

export const plain = (text: string): string => text.replace(CONTROLS, '');

export const kilobytes = ({ length }: Uint8Array): string =>
  `${Math.ceil(length / 1000).toLocaleString('en')} kB`;

let progressShown = false;

function write(stream: NodeJS.WriteStream, line: string): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
  stream.write(`${line}\n`);
}

export const print = (text: string): void => write(process.stdout, plain(text));

export const note = (text: string): void => write(process.stderr, plain(text));

export const warn = (text: string): void => note(`warning: ${text}`);

/** Escapes what `plain` would remove, so that a script reads back the true names. */
export function printJson(value: unknown, indent?: number): void {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  write(process.stdout, JSON.stringify(value, null, indent).replace(CONTROLS, escaped));
}

/** One line that is rewritten on a terminal. A log gets a line for each stage of a bake, though stages overlap. */
export function showProgress(): (stage: string, fraction?: number) => void {
  const logged = new Set<string>();
  return (stage, fraction) => {
    if (process.stderr.isTTY) {
      process.stderr.write(
        CLEAR_LINE + plain(fraction ? `${stage} ${Math.floor(fraction * 100)}%` : `${stage}…`),
      );
      progressShown = true;
      return;
    }
    if (stage === 'reading') logged.clear();
    if (!logged.has(stage)) note(`${stage}…`);
    logged.add(stage);
  };
}

/** Prints a bake's early warnings at once, and at its end the rest. */
export function showWarnings(): { early(warning: string): void; rest(all: string[]): void } {
  const told = new Set<string>();
  return {
    early(warning) {
      if (!told.has(warning)) warn(warning);
      told.add(warning);
    },
    rest(all) {
      for (const warning of all) if (!told.has(warning)) warn(warning);
      told.clear();
    },
  };
}

/** What to tell a person about any thrown value. Only `ENFILADE_DEBUG` brings out a stack. */
export function explain(error: unknown, file?: string): string {
  if (!(error instanceof Error)) return String(error);
  if (process.env.ENFILADE_DEBUG && error.stack) return error.stack;
  if (error instanceof InputError) return error.message;
  const cause = `${file ? `${file}: ` : ''}${error.message.split('\n')[0]}`;
  return `${cause}\nThis looks like a bug in Enfilade. Set ENFILADE_DEBUG=1 for details to report.`;
}
