/** `docs/words.json` is where a translator starts. Its keys are promised too: translations go by the English. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';

const folders = ['engine', 'formats/pack'].map((folder) => join(import.meta.dirname, '../..', folder));

/** The phrases that a file gives to `localize`: written in the call, or in a constant of the same file. */
function phrasesOf(path: string): string[] {
  const nodes = [];
  const collect = (node) => void (nodes.push(node) && ts.forEachChild(node, collect));
  collect(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest));
  function valuesOf(node) {
    if (!node) return [];
    if (ts.isStringLiteralLike(node)) return [node.text];
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(valuesOf);
    if (!ts.isIdentifier(node)) return [];
    return valuesOf(
      nodes.find((each) => ts.isVariableDeclaration(each) && each.name.text === node.text)?.initializer,
    );
  }
  return nodes
    .filter((node) => ts.isCallExpression(node) && node.expression.text === 'localize')
    .flatMap((call) => valuesOf(call.arguments[0]));
}

it('lists every phrase that a player may read', async () => {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const phrases = files
    .filter((path) => path.endsWith('.ts'))
    .flatMap(phrasesOf)
    .sort();
  const table = Object.fromEntries(phrases.map((phrase) => [phrase, '']));
  await expect(`${JSON.stringify(table, null, 2)}\n`).toMatchFileSnapshot('../../docs/words.json');
});
