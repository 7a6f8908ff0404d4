/** `npm run bench -- [NAME] [ARGUMENTS…]` runs the benchmark `test/bench/NAME.ts`, and by default the race. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const names = readdirSync(import.meta.dirname).flatMap(
  (file) => /^(?!run\.)([\w-]+)\.ts$/.exec(file)?.[1] ?? [],
);
const words = process.argv.slice(2);
const name = !words.length || words[0].startsWith('-') ? 'race' : words.shift();

if (names.includes(name)) {
  const call = [...process.execArgv, join(import.meta.dirname, `${name}.ts`), ...words];
  process.exitCode = spawnSync(process.execPath, call, { stdio: 'inherit' }).status ?? 1;
} else {
  console.error(`There is no benchmark "${name}". Choose one of: ${names.join(', ')}.`);
  process.exitCode = 2;
}
