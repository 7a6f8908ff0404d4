/**
 * A fault in something that a person supplied: a level, a pack, settings, options or a save. Its message
 * names the file, the object and the remedy, and is fit to show as it is. Any other error is our bug.
 */
export class InputError extends Error {
  override name = 'InputError';

  constructor(file: string, problem: string) {
    // A name from a file may be of any length, and the remedy comes last.
    super(`${file}: ${problem}`.replace(/^(.{450}).+(.{450})$/s, '$1…$2'));
  }
}

export const tooMany = (file: string, limit: string): InputError =>
  new InputError(file, `holds more than ${limit}, the limit. Split it into several packs.`);
