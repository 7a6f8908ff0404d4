/** The latest results on each GL, kept in `.cache/bench/`. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../../formats/cli/disk.ts';
import type { Outcome } from './race.ts';
import { CACHE } from './scenes.ts';
import type { Measured } from './tables.ts';

export interface Results extends Measured {
  renderer: string;
  machine: string;
}

const pathOf = (gl: string) => join(CACHE, gl, 'results.json');

export const readResults = (gl: string): Results | undefined =>
  existsSync(pathOf(gl)) ? JSON.parse(readFileSync(pathOf(gl), 'utf8')) : undefined;

export const saveResults = (gl: string, results: Results) =>
  writeWhole(pathOf(gl), JSON.stringify(results, null, 1));

/** In place of any earlier one of the same heat. */
export function keepOutcome({ outcomes }: Results, outcome: Outcome): void {
  const at = outcomes.findIndex((old) =>
    ['scene', 'screen', 'instanced'].every((key) => old[key] === outcome[key]),
  );
  outcomes[at < 0 ? outcomes.length : at] = outcome;
}
