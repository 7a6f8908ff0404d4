/** `enfilade bake`: a level to a pack, once or on every save. */
import { join, resolve } from 'node:path';
import { InputError } from '../pack/error.ts';
import { Baker, type BakerOptions } from './baker.ts';
import { userCacheFolder } from './cache-folder.ts';
import { expectZipName, writeWhole, writeZip } from './disk.ts';
import type { Outcome } from './outcome.ts';
import { explain, kilobytes, note, print, showProgress, showWarnings, warn } from './terminal.ts';

export interface BakerFlags extends Omit<BakerOptions, 'cacheFolder'> {
  /** False for `--no-cache`. */
  cache?: boolean;
}

interface BakeFlags extends BakerFlags {
  output?: string;
  watch?: boolean;
}

export const bakerFor = (level: string, flags: BakerFlags): Baker =>
  new Baker(level, {
    ...flags,
    cacheFolder: flags.cache === false ? undefined : join(userCacheFolder(), 'bakes'),
  });

/** Returns what went wrong, if anything did. */
async function save(outcome: Outcome, output: string, flags: BakeFlags, started: number) {
  if ('error' in outcome) return outcome.error;
  try {
    if (
      outcome.sources.some(
        ({ path, digest, sought }) => digest && !sought && resolve(path) === resolve(output),
      )
    )
      throw new InputError(output, 'the level is made from this file. Give -o another name.');
    await writeZip(output, outcome.bytes);
    if (outcome.settings) await writeWhole(outcome.settings.path, outcome.settings.text);
  } catch (error) {
    return explain(error, output);
  }
  outcome.summary.forEach(print);
  if (outcome.settings) print(`Wrote the rooms into ${outcome.settings.path}`);
  else if (flags.writeRooms)
    warn(
      'no rooms were written, since the level or its settings mark them already. Remove those to find them afresh.',
    );
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  print(`Wrote ${output} (${flags.draft ? 'a draft, ' : ''}${kilobytes(outcome.bytes)}) in ${seconds} s`);
}

export async function bake(level: string, flags: BakeFlags): Promise<void> {
  const output = flags.output ?? `${level.replace(/\.(bake\.json|[^./\\]*)$/i, '')}.roompack`;
  expectZipName(output);
  const baker = bakerFor(level, flags);
  const onProgress = showProgress();
  const warnings = showWarnings();
  const finish = (outcome: Outcome) => {
    warnings.rest('error' in outcome ? [] : outcome.warnings);
    return save(outcome, output, flags, started);
  };
  let started = performance.now();
  if (flags.watch) {
    return baker.follow({
      onProgress,
      onWarning: warnings.early,
      onStart() {
        started = performance.now();
      },
      async onOutcome(outcome) {
        const problem = await finish(outcome);
        if (problem) note(problem);
        note('Watching for changes. Press Ctrl+C to stop.');
      },
    });
  }
  const outcome = await baker.bake({ onProgress, onWarning: warnings.early });
  baker.stop();
  const problem = await finish(outcome);
  if (!problem) return;
  note(problem);
  process.exitCode = 1;
}
