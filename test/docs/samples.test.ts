/**
 * Checks the types of every TypeScript sample in the docs, and runs it. A sample that starts with a file's name
 * is part of a project, which `starter/workflow.test.ts` and `install.full.test.ts` make and run.
 */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Baker } from '../../formats/cli/baker.ts';
import { compilerOptions } from '../promises/declarations.ts';
import { openPage } from '../support/browser.ts';
import { root } from '../support/built.ts';
import { codeBlocks, docPages } from '../support/docs.ts';

const folder = join(root, '.cache/samples');
rmSync(folder, { recursive: true, force: true });

const samples = docPages.flatMap((page) =>
  codeBlocks(page, 'ts').map((code, index) => {
    const fileName = /^\/\/ (\S+\.ts)\n/.exec(code)?.[1];
    const path = join(folder, basename(page, '.md'), fileName ?? `sample${index + 1}.ts`);
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, code);
    return { name: `${page}, sample ${index + 1}`, code, path, standsAlone: !fileName };
  }),
);
const alone = samples.filter(({ standsAlone }) => standsAlone);
const games = alone.filter(({ code }) => code.includes('createGame('));

it('has samples whose types are right', () => {
  const files = [...samples.map(({ path }) => path), join(root, 'formats/cli/client.d.ts')];
  const program = ts.createProgram(files, {
    ...compilerOptions,
    incremental: false,
    tsBuildInfoFile: undefined,
  });
  const faults = samples.flatMap(({ name, path }) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ messageText }) => `${name}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
  expect(samples.length).toBeGreaterThan(10);
  expect(faults).toEqual([]);
});

it.each(alone.filter((sample) => !games.includes(sample)))('$name runs in Node', async ({ path }) => {
  await expect(import(path)).resolves.toBeDefined();
});

describe('in a browser, with the sample game’s level as every pack', () => {
  let opened;
  beforeAll(async () => {
    // Each sample is a module of its own, which runs when it is asked for.
    const loaders = games.map(({ name, code, path }) => {
      writeFileSync(path.replace(/\.ts$/, '.run.ts'), `${code}\nexport { game };`);
      return `${JSON.stringify(name)}: () => import(${JSON.stringify(path.replace(/\.ts$/, '.run.ts'))})`;
    });
    writeFileSync(join(folder, 'all.ts'), `export const samples = { ${loaders.join(',\n')} };`);
    const cacheFolder = join(root, '.cache/vite/enfilade');
    const baker = new Baker(join(root, 'games/manor/manor.map'), { cacheFolder });
    const { bytes } = await baker.bake().finally(() => baker.stop());
    const packs = games.flatMap(({ code }) => code.match(/[\w-]+\.roompack/g) ?? []);
    const files = Object.fromEntries(packs.map((name) => [`/${name}`, bytes]));
    opened = await openPage(relative(root, join(folder, 'all.ts')), { files });
    await opened.page.waitForFunction('window.lib');
  });
  afterAll(() => opened?.close());

  it.each(games)('$name plays', async ({ name }) => {
    const triangles = await opened.page.evaluate(async (sample) => {
      const { game } = await lib.samples[sample]();
      game.stop();
      game.step(30);
      game.tick(0);
      game.draw();
      const drawn = game.stats.triangles;
      game.destroy();
      return drawn;
    }, name);
    expect(opened.errors.splice(0)).toEqual([]);
    expect(triangles).toBeGreaterThan(0);
  });
});
