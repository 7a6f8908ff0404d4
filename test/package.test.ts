import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, describe, expect, it } from 'vitest';
import { PRIVATE_PROPERTIES, shortenGlsl } from '../.ci/shorten.ts';
import { stripGlsl } from '../vite.config.ts';
import { measureScript } from './bench/size.ts';
import { ensureBuilt, root, startProgram } from './support/built.ts';

beforeAll(ensureBuilt);

describe('the smallest game', () => {
  let script: Awaited<ReturnType<typeof measureScript>>;
  beforeAll(async () => {
    script = await measureScript();
  });

  it('ships at most 50 kB of script, gzipped, lazy chunks included', () => {
    expect(script.modules.map(({ name }) => name)).toContain('engine/game.js');
    expect(script.bytes).toBeLessThanOrEqual(50_000);
  });

  it('ships no part of the kit, the baker or the debug tools, and no comment of a shader', () => {
    const names = script.modules.map(({ name }) => name);
    expect(names.filter((name) => /^(engine\/(kit|debug)|formats\/(bake|import|cli))\//.test(name))).toEqual(
      [],
    );
    const shaders = script.modules.filter(({ name }) => name.includes('glsl'));
    expect(shaders.length).toBeGreaterThan(0);
    for (const { code } of shaders) expect(code.match(/".*"/)[0]).not.toMatch(/\/\/|\/\*| {2}/);
  });
});

it('strips a shader without changing what it means', () => {
  const source =
    '#version 300 es\n/* a */ #define A (x)\r\nfloat f ( ) { // b\n  return a - -b + + c - 1.0 / d;\n}\n';
  expect(stripGlsl(source)).toBe('#version 300 es\n#define A (x)\nfloat f(){return a- -b+ +c-1.0/d;}\n');
});

it('imports every entry point in Node', async () => {
  const names = ['', '/cull', '/pack', '/bake', '/vite'].map((path) => `enfilade${path}`);
  const code = `for (const name of ${JSON.stringify(names)}) console.log(Object.keys(await import(name)).join())`;
  const { stdout } = await startProgram(process.execPath, ['--input-type=module', '-e', code]).ended;
  const wanted = ['createGame', 'cullPortals', 'readPack', 'bakeLevel', 'enfilade'];
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split(',')),
  ).toEqual(wanted.map((name) => expect.arrayContaining([name])));
});

/** The declaration files that the entry points lead to, and the other packages that they name. */
function publicTypes() {
  const reached = new Set(
    ['engine', 'cull', 'formats/pack', 'formats/bake'].map((path) => join(root, 'dist', path, 'index.d.ts')),
  );
  const foreign = [];
  for (const file of reached) {
    const text = readFileSync(file, 'utf8');
    for (const [, name] of text.matchAll(/(?:from |import\(|reference types=)['"]([^'"]+)/g)) {
      if (name.startsWith('.')) reached.add(join(file, '..', name.replace(/\.ts$/, '.d.ts')));
      else foreign.push(`${file}: ${name}`);
    }
  }
  return { reached, foreign };
}

it('has public types that name no other package, but for the plugin’s Vite', () => {
  const { reached, foreign } = publicTypes();
  expect(reached.size).toBeGreaterThan(10);
  expect(foreign.filter((line) => !line.endsWith('valibot'))).toEqual([]);
});

it('shortens no property that is public, the browser’s, shared with packs or named by a string', () => {
  const sources = (...folders) =>
    folders.flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true })
        .filter((path) => path.endsWith('.ts'))
        .map((path) => join(root, folder, path)),
    );
  const clashes = (files, pattern) =>
    files.flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(new RegExp(pattern, 'gm'))].map(
        ([, name]) => `${name} in ${file}`,
      ),
    );
  const names = `(${PRIVATE_PROPERTIES.join('|')})`;
  const browser = ['typescript/lib/lib.dom.d.ts', '@types/webxr/index.d.ts'].map((path) =>
    join(root, 'node_modules', path),
  );
  const member = `(?:^ +|[{;] )(?:readonly )?${names}\\??[:(<]`;
  expect([
    ...clashes([...publicTypes().reached, ...browser], member),
    ...clashes(sources('cull', 'formats/pack'), `\\w\\.${names}\\b`),
    ...clashes(sources('engine', 'games/viewer'), `'${names}'`),
  ]).toEqual([]);
});

it('shortens what a shader declares, and leaves its swizzles, built-ins and directives', () => {
  expect(shortenGlsl('#ifdef FOG\nvec2 lift(vec2 xy){float e=1.0;return max(xy.xy,0.5)*e+10.05;}')).toMatch(
    /^#ifdef [A-Z]{1,2}\nvec2 t\(vec2 n\){float e=1\.;return max\(n\.xy,\.5\)\*e\+10\.05;}$/,
  );
});

it('passes publint, and builds a viewer with relative paths', async () => {
  // Packing would build again, under the other tests' feet.
  const { messages } = await publint({ pkgDir: root, pack: false, strict: true });
  expect(messages.filter(({ args }) => !/^\/(?!dist\/)/.test(args.actualFilePath ?? ''))).toEqual([]);
  expect(readFileSync(join(root, 'dist/viewer/index.html'), 'utf8')).toContain('src="./viewer.js"');
  expect(
    readdirSync(join(root, 'dist/viewer'), { withFileTypes: true }).every((entry) => entry.isFile()),
  ).toBe(true);
});
