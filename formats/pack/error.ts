/**
 * A fault in something that a person supplied: a level, a pack, settings, options or a save. Its message
 * names the file, the object and the remedy, and is fit to show as it is. Any other error is our bug.
 */
export class InputError extends Error {
  override name = 'InputError';

  constructor(file: string, problem: string) {
    super(`${file}: ${problem}`);
  }
}
