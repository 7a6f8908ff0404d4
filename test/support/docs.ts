import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** The fenced blocks of one language in a page, whose path is from the project's root. */
export function codeBlocks(page: string, language: string) {
  const text = readFileSync(resolve(import.meta.dirname, '../..', page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}
