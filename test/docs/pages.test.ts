import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { createProgram } from '../../formats/cli/program.ts';
import { readSettings } from '../../formats/import/settings.ts';
import { root } from '../support/built.ts';
import { codeBlocks, docPages } from '../support/docs.ts';

const read = (page: string) => readFileSync(join(root, page), 'utf8');
const prose = (page: string) => read(page).replace(/^```.*?^```$/gms, '');

const anchors = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('has no link that leads nowhere', () => {
  const broken = docPages.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it('lists every page in the README', () => {
  const pages = docPages.filter((page) => page.startsWith('docs/'));
  expect(pages.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

it('names only source files and npm scripts that exist', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const ofNewProjects = read('formats/cli/new.ts');
  const missing = docPages.flatMap((page) => [
    ...[
      ...read(page).matchAll(/(?<![\w/])(?:cull|engine|formats|games|test)\/[\w/.-]+\.(?:ts|glsl|map|py)\b/g),
    ]
      .filter(([path]) => !existsSync(join(root, path)))
      .map(([path]) => `${page}: ${path}`),
    ...[...read(page).matchAll(/npm run ([\w:]+)/g)]
      .filter(([, name]) => !(name in scripts) && !ofNewProjects.includes(`${name}: `))
      .map(([command]) => `${page}: ${command}`),
  ]);
  expect(missing).toEqual([]);
});

it('documents every command and flag', () => {
  const text = docPages.map(read).join('\n');
  const missing = createProgram().commands.flatMap((command) => [
    ...(read('docs/cli.md').includes(`\`${command.name()}\``) ? [] : [command.name()]),
    ...command.options.filter(({ short, long }) => !text.includes(short ?? long)).map(({ flags }) => flags),
  ]);
  expect(missing).toEqual([]);
});

it('shows settings files that the baker reads', () => {
  const samples = docPages
    .filter((page) => page !== 'docs/pack-format.md')
    .flatMap((page) => codeBlocks(page, 'json').map((text) => [page, text]));
  expect(samples.length).toBeGreaterThan(1);
  for (const [page, text] of samples)
    expect(readSettings(new TextEncoder().encode(text), page)).toMatchObject(JSON.parse(text));
});
