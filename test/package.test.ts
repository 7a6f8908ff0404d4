import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import ts from 'typescript';
import { beforeAll, describe, expect, it } from 'vitest';
import { stripGlsl } from '../vite.config.ts';
import { measureScript } from './bench/size.ts';
import { ensureBuilt, root, startProgram } from './support/built.ts';

beforeAll(ensureBuilt);

describe('the smallest game', () => {
  let script: Awaited<ReturnType<typeof measureScript>>;
  beforeAll(async () => {
    script = await measureScript();
  });

  it('loads at most 66 kB of script, gzipped, before its first frame, and 85 kB with its lazy chunks', () => {
    expect(script.modules.map(({ name }) => name)).toContain('engine/core/game.js');
    expect(script.first).toBeLessThanOrEqual(66_000);
    expect(script.bytes).toBeLessThanOrEqual(85_000);
  });

  it('loads VR’s session, touch and joining only when they are needed', () => {
    const lazy = script.modules.filter(({ first }) => !first).map(({ name }) => name);
    expect(lazy).toEqual(
      expect.arrayContaining(['engine/xr/session.js', 'engine/play/touch.js', 'formats/pack/join/join.js']),
    );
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
    ['engine/index', 'cull/index', 'formats/pack/index', 'formats/baker'].map((path) =>
      join(root, 'dist', `${path}.d.ts`),
    ),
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

it('has public types that compile, with no skipLibCheck, once their internal parts are stripped', () => {
  const options = { strict: true, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext, types: [] };
  const program = ts.createProgram([...publicTypes().reached], options);
  const faults = program
    .getSourceFiles()
    .filter(({ fileName }) => !fileName.includes('/node_modules/'))
    .flatMap((file) => program.getSemanticDiagnostics(file))
    .map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`);
  expect(faults).toEqual([]);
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
