/**
 * `npm run fuzz`: a million cases, with a line of counts for each target and one for each kind of fault.
 * `--cases N`, `--first N` and `--only PATTERN` choose others. `--only TARGET --case N` runs one case here, and
 * writes its files to `.cache/fuzz-case/`.
 */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { sweep } from './sweep.ts';

const text = (value?: string) => ({ type: 'string', default: value });
const { values } = parseArgs({
  options: { cases: text('1000000'), first: text('0'), only: text('.'), case: text() },
});

function printFaults(faults) {
  const kinds = new Map();
  for (const { number, what } of faults) {
    const kind = what.replace(/".*"|-?\d[\d.e+-]*/gs, '');
    if (!kinds.has(kind)) kinds.set(kind, { what, numbers: [] });
    kinds.get(kind).numbers.push(number);
  }
  for (const { what, numbers } of kinds.values())
    console.log(`  ${numbers.length}× (case ${numbers.slice(0, 3).join(', ')}) ${JSON.stringify(what)}`);
  if (faults.length > 0) process.exitCode = 1;
}

async function runOne(target: string, number: number) {
  const { emptyTally, makeCase, runCase } = await import('./cases.ts');
  const { TARGETS } = await import('./targets.ts');
  const input = makeCase(TARGETS[target], number);
  const named = typeof input === 'string' || ArrayBuffer.isView(input) ? { input } : input;
  rmSync('.cache/fuzz-case', { recursive: true, force: true });
  mkdirSync('.cache/fuzz-case', { recursive: true });
  for (const [name, content] of named instanceof Map ? named : Object.entries(named))
    writeFileSync(`.cache/fuzz-case/${encodeURIComponent(name)}`, content);
  const tally = emptyTally();
  await runCase(TARGETS[target], number, tally, true);
  console.log(tally.refused ? 'refused' : 'accepted');
  printFaults(tally.faults);
}

async function runMany() {
  const columns = ['cases', 'accepted', 'refused', 'carried', 'faults', 'seconds'];
  const row = (name, cells) =>
    console.log(name.padEnd(20) + cells.map((cell) => `${cell}`.padStart(10)).join(''));
  const sums = columns.map(() => 0);
  row('target', columns);
  const choice = { first: Number(values.first), only: new RegExp(values.only) };
  for await (const tally of sweep(Number(values.cases), choice)) {
    const counts = columns.map((column) => Math.round(tally[column].length ?? tally[column]));
    for (const [at, count] of counts.entries()) sums[at] += count;
    row(tally.target, counts);
    printFaults(tally.faults);
  }
  row('in all', sums);
}

await (values.case === undefined ? runMany() : runOne(values.only, Number(values.case)));
