/** `enfilade bake`: a level to a pack, once or on every save. */
import { resolve } from 'node:path';
import { InputError } from '../pack/error.ts';
import { bakeApart } from './bake-apart.ts';
import { writeWhole } from './disk.ts';
import type { LevelFlags, Outcome } from './level-file.ts';
import { untilSourcesChange } from './sources.ts';
import { explain, kilobytes, note, print, showProgress, warn } from './terminal.ts';

interface BakeFlags extends LevelFlags {
  output?: string;
  watch?: boolean;
}

/** Returns what went wrong, if anything did. */
async function save(
  outcome: Outcome,
  output: string,
  flags: BakeFlags,
  started: number,
): Promise<string | undefined> {
  if ('error' in outcome) return outcome.error;
  try {
    if (
      outcome.sources.some(
        ({ path, digest, folder }) => digest && !folder && resolve(path) === resolve(output),
      )
    ) {
      throw new InputError(output, 'the level is made from this file. Give -o another name.');
    }
    await writeWhole(output, outcome.bytes);
    if (outcome.settings) await writeWhole(outcome.settings.path, outcome.settings.text);
  } catch (error) {
    return explain(error, output);
  }
  outcome.warnings.forEach(warn);
  outcome.summary.forEach(print);
  if (outcome.settings) print(`Wrote the rooms into ${outcome.settings.path}`);
  else if (flags.writeRooms)
    warn(
      'no rooms were written, since the level or its settings mark them already. Remove those to find them afresh.',
    );
  print(
    `Wrote ${output} (${kilobytes(outcome.bytes)}) in ${((performance.now() - started) / 1000).toFixed(1)} s`,
  );
}

export async function bake(level: string, flags: BakeFlags): Promise<void> {
  const output = flags.output ?? `${level.replace(/\.(bake\.json|[^./\\]*)$/i, '')}.roompack`;
  for (;;) {
    const started = performance.now();
    const outcome = await bakeApart(level, flags, showProgress());
    const problem = await save(outcome, output, flags, started);
    if (problem) note(problem);
    if (!flags.watch) {
      if (problem) process.exitCode = 1;
      return;
    }
    note('Watching for changes. Press Ctrl+C to stop.');
    await untilSourcesChange(outcome.sources);
  }
}
