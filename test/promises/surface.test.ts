/**
 * What programs may rely on, one promise a line. `surface.txt` is today's, which `npm run record` rewrites.
 * Each release keeps a copy among its fixtures, which nothing rewrites, and all of that must still hold.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEFAULT_OPTIONS } from '../../engine/core/options.ts';
import { describePack } from '../../formats/cli/info.ts';
import { createProgram } from '../../formats/cli/program.ts';
import { readPack } from '../../formats/pack/index.ts';
import { publicDeclarations } from './declarations.ts';
import { referenceText } from './reference.ts';

const { declarations, names } = publicDeclarations();
const read = (path: string) => readFileSync(new URL(path, import.meta.url));

const isTree = (value) => value && typeof value === 'object' && !Array.isArray(value);

function defaults(value, path: string) {
  if (!isTree(value) || Object.keys(value).length === 0) return [`${path} = ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => defaults(inner, `${path}.${key}`));
}

function fields(value, path: string) {
  if (Array.isArray(value) && value.length > 0) return fields(value[0], `${path}[]`);
  if (!isTree(value)) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fields(inner, `${path}.${key}`));
}

const commands = () =>
  createProgram().commands.flatMap((command) => [
    `command ${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags }) => `command ${command.name()} ${flags}`),
  ]);

/** The viewer's own tests open each parameter that its page lists. */
const urlParameters = () =>
  [
    ...String(read('../../docs/viewer.md'))
      .split('## The URL')[1]
      .split('\n## ')[0]
      .matchAll(/^\| `(\w+)`/gm),
  ].map(([, name]) => `viewer ?${name}`);

const lines = [
  ...Object.keys(JSON.parse(read('../../package.json')).exports).map((path) => `entry ${path}`),
  ...[...names].flatMap(([entry, all]) => all.sort().map((name) => `export ${entry} ${name}`)),
  ...declarations.flatMap(({ name, head, members }) => [
    head,
    ...members.map(({ text }) => `  ${name}: ${text}`),
  ]),
  ...defaults(DEFAULT_OPTIONS, 'options'),
  ...commands(),
  ...fields(describePack(readPack(read('fixtures/1/level.roompack'))), 'info'),
  ...urlParameters(),
];

/** The lines of a released surface that no longer hold. A type may widen, so of its members only the names count. */
function broken(released: string): string[] {
  const types = new Map(declarations.map(({ name, properties }) => [name, properties]));
  return released.split('\n').filter((line) => {
    if (/^(entry|export|command|viewer) |^(options|info)\./.test(line)) return !lines.includes(line);
    const [, type, member] = line.match(/^ {2}(\w+): (?:readonly |override )?(?!new\b)(\w+)/) ?? [];
    return type && !types.get(type)?.includes(member);
  });
}

const releases = readdirSync(new URL('fixtures', import.meta.url))
  .map((folder) => `fixtures/${folder}/surface.txt`)
  .filter((path) => existsSync(new URL(path, import.meta.url)));

it.each(releases)('keeps every promise of %s', (path) => {
  expect(broken(String(read(path)))).toEqual([]);
});

it('would notice a promise of any kind that was gone', () => {
  const gone = [
    'entry ./gone',
    'export enfilade gone',
    '  Game: readonly gone: boolean',
    '  Gone: canvas: HTMLCanvasElement',
    'options.fov = 61',
    'command bake --gone',
    'info.gone: number',
    'viewer ?gone',
  ];
  expect(releases).toContain('fixtures/1/surface.txt');
  expect(broken([...gone, 'options.fov = 60', '  Game: start(): void'].join('\n'))).toEqual(gone);
});

it('has the recorded exports, types, options, flags, JSON fields and URL parameters', async () => {
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('surface.txt');
});

it('has an API reference that agrees with the source', async () => {
  await expect(referenceText(declarations)).toMatchFileSnapshot('../../docs/api.md');
});

it('says what each exported function does', () => {
  expect(declarations.filter(({ isValue, comment }) => isValue && !comment).map(({ name }) => name)).toEqual(
    [],
  );
});
