/** `npx tsx games/art/make.ts [WORD…]` writes the generated files: all, or those whose path holds a word. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { outputs } from './outputs.ts';

const words = process.argv.slice(2);

for (const [path, make] of outputs) {
  if (words.length > 0 && !words.some((word) => path.includes(word))) continue;
  const file = resolve(import.meta.dirname, '..', path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, await make());
  console.log(path);
}
