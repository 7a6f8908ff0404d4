/** Writes WebGL's named constants, and our own tables of numbers, as the numbers. It saves a game 0.8 kB gzipped. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const packageFile = createRequire(import.meta.url).resolve;

/** TypeScript's DOM types give the value of every constant. */
function glConstants(): Map<string, string> {
  const types = readFileSync(packageFile('typescript/lib/lib.dom.d.ts'), 'utf8');
  const contexts = types.match(/^interface WebGL2?RenderingContextBase \{[\s\S]*?^\}/gm)?.join('') ?? '';
  return new Map(
    [...contexts.matchAll(/readonly ([A-Z\d_]+): (\w+);/g)].map(([, name, value]) => [name, value]),
  );
}

/** Files whose exported tables of numbers, such as `LIMITS`, are written out where they are read. */
const TABLE_FILES = [
  'formats/pack/layout.ts',
  'formats/pack/limits.ts',
  'engine/renderer/materials.ts',
  'engine/renderer/mesh.ts',
  'engine/renderer/programs.ts',
];

/** Digits and operators. */
const ARITHMETIC = String.raw`\d[\d_.e *<-]*`;

/** By names such as `LIMITS.rooms`. */
function tableEntries(): Map<string, string> {
  const text = TABLE_FILES.map((path) => readFileSync(join(import.meta.dirname, '..', path), 'utf8')).join(
    '',
  );
  const tables = text
    .replace(/\/\*.*?\*\//gs, '')
    .matchAll(/^export const ([A-Z_]+) = \{([^}]*)\} as const/gm);
  return new Map(
    [...tables].flatMap(([, table, body]) =>
      [...body.matchAll(new RegExp(`(\\w+): (${ARITHMETIC})(?=,|$)`, 'g'))].map(
        ([, key, value]) => [`${table}.${key}`, `(${value})`] as const,
      ),
    ),
  );
}

let constants: Map<string, string> | undefined;
let entries: Map<string, string> | undefined;

export const shrink: Plugin = {
  name: 'shrink',
  enforce: 'pre',
  transform(code, id) {
    if (!/\/(engine|formats\/pack)\/.*\.ts$/.test(id)) return;
    constants ??= glConstants();
    entries ??= tableEntries();
    return code
      .replace(/(?<![\w.])(?:\w+\.)?gl\.([A-Z][A-Z\d_]+)\b/g, (all, name) => constants?.get(name) ?? all)
      .replace(/(?<![\w.])([A-Z_]+)\.\w+/g, (all, table) =>
        // A module may have a table of its own by the same name.
        code.includes(`\nconst ${table} `) ? all : (entries?.get(all) ?? all),
      );
  },
};
