/**
 * Keeps the package's runtime small. twgl fills lookup tables as it loads, which no bundler can drop: 2 kB
 * gzipped. So the package carries only the functions of twgl that the renderer calls, with their licence.
 * WebGL's named constants become their numbers, which saves 0.4 kB more.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

/** None of these may read a table that twgl fills as it loads. Importing any other fails the build. */
const TWGL_FUNCTIONS = ['createBufferFromTypedArray'];

const TWGL_ID = join(import.meta.dirname, '../vendor/twgl.js').replaceAll('\\', '/');

const packageFile = createRequire(import.meta.url).resolve;

/** TypeScript's DOM types give the value of every constant. */
function glConstants(): Map<string, string> {
  const types = readFileSync(packageFile('typescript/lib/lib.dom.d.ts'), 'utf8');
  const contexts = types.match(/^interface WebGL2?RenderingContextBase \{[\s\S]*?^\}/gm)?.join('') ?? '';
  return new Map(
    [...contexts.matchAll(/readonly ([A-Z\d_]+): (\w+);/g)].map(([, name, value]) => [name, value]),
  );
}

let constants: Map<string, string> | undefined;

export const shrink: Plugin = {
  name: 'shrink',
  enforce: 'pre',
  resolveId: (id) => (id === 'twgl.js' ? TWGL_ID : null),
  transform(code, id) {
    if (!/\/engine\/.*\.ts$/.test(id)) return;
    constants ??= glConstants();
    return code.replace(
      /(?<![\w.])(?:\w+\.)?gl\.([A-Z][A-Z\d_]+)\b/g,
      (all, name) => constants?.get(name) ?? all,
    );
  },
  load(id) {
    if (id !== TWGL_ID) return;
    const folder = dirname(packageFile('twgl.js/package.json'));
    const read = (path: string) => readFileSync(join(folder, path), 'utf8');
    const source = read(JSON.parse(read('package.json')).module);
    const declarations = this.parse(source).body.flatMap((node) => {
      const text = source.slice(node.start, node.end);
      const name = /^(?:function|const|let) ([\w$]+)/.exec(text)?.[1];
      return name ? [{ name, text }] : [];
    });
    // A set visits what is added to it on the way, so this follows every name that the code mentions.
    const needed = new Set(TWGL_FUNCTIONS);
    for (const wanted of needed) {
      const code = declarations.find(({ name }) => name === wanted)?.text.replace(/\/\/.*/g, '');
      for (const word of code?.match(/(?<![.\w$])[\w$]+/g) ?? []) needed.add(word);
    }
    const kept = declarations.filter(({ name }) => needed.has(name)).map(({ text }) => text);
    // No sub-folder: the command serves each built page from one flat folder.
    this.emitFile({ type: 'asset', fileName: 'twgl.LICENSE.md', source: read('LICENSE.md') });
    return `${kept.join('\n')}\nexport { ${TWGL_FUNCTIONS} };`;
  },
};
