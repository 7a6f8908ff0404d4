/** Bad input and bad luck, through the built command, in a folder with a space and an accent in its name. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { readPack } from '../../formats/pack/index.ts';
import { ensureBuilt, root, runCommand, scratchFolder } from '../support/built.ts';
import { REFUSED, WARNED } from './accidents.ts';
import { BESIDE, PNGS } from './seeds.ts';

const scratch = scratchFolder();
beforeAll(ensureBuilt);

/** Writes the files to a new folder, and bakes the first, or lists it if it is a pack. */
async function open(files, env = {}) {
  const cwd = mkdtempSync(join(scratch, 'case '));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const [first] = Object.keys(files);
  const result = await runCommand([first.endsWith('.roompack') ? 'info' : 'bake', first], { cwd, env });
  return { ...result, cwd, read: (path) => readFileSync(join(cwd, path)) };
}

test.each(Object.entries(REFUSED))('%s is refused with its remedy', async (_, [files, message]) => {
  const { code, stdout, stderr, cwd } = await open(files);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr.replace('reading…\n', '').trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(files).sort());
});

test.each(Object.entries(WARNED))('a level with %s bakes, with a warning', async (_, [files, message]) => {
  expect(await open(files)).toMatchObject({ code: 0, stderr: expect.stringMatching(message) });
});

test('files are found by Windows paths, in another letter case, and with accents as macOS spells them', async () => {
  const { stderr, read } = await open({
    'Mon château/Été 1.OBJ': `mtllib Matériaux\\mon lot.MTL\nusemtl a\n${BESIDE['one.obj']}usemtl b\nf 3 2 1\n`,
    'Mon château/mate\u0301riaux/Mon Lot.mtl':
      'newmtl a\nmap_Kd C:\\Users\\Zoé\\TEXTURES\\Pavé gris.PNG\nnewmtl b\nmap_Kd ..\\textures\\\\MUR.png\n',
    'Mon château/Textures/pavé gris.png': PNGS[0],
    'Mon château/Textures/mur.png': PNGS[1],
  });
  expect(stderr).not.toMatch(/missing/);
  const { textures } = readPack(read('Mon château/Été 1.roompack'));
  expect([...textures.keys()].sort()).toEqual(['mur', 'pavé gris']);
});

test('control characters reach the terminal in neither a warning nor an error', async () => {
  const name = 'a\x1b]0;title\x07\x9b2J\u202eb';
  const { stdout, stderr } = await open({
    'a.obj': `mtllib ${name}\n${BESIDE['one.obj']}`,
  });
  const refused = await open({ 'a.obj': `v 0 0 ${name}` });
  for (const text of [stderr + stdout, refused.stderr]) {
    expect(text).toContain('a]0;title2Jb');
    expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

test('a bake that is killed halfway through its write leaves the earlier pack whole', async () => {
  const killer = join(scratch, 'killer.mjs');
  writeFileSync(
    killer,
    `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const write = fs.writeFileSync;
    fs.writeFileSync = (file, bytes) => {
      write(file, bytes.subarray(0, 99));
      process.kill(process.pid, 'SIGKILL');
    };
    syncBuiltinESMExports();`,
  );
  const files = { 'a.obj': BESIDE['one.obj'], 'a.roompack': 'earlier' };
  const { stdout, cwd, read } = await open(files, { NODE_OPTIONS: `--import=${pathToFileURL(killer)}` });
  expect(stdout).toBe('');
  expect(String(read('a.roompack'))).toBe('earlier');
  expect(readdirSync(cwd).map((name) => read(name).length)).toContain(99);
});

test("the npm scripts mean the same to Windows' shell", () => {
  const { scripts, dependencies, devDependencies } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const installed = Object.keys({ ...dependencies, ...devDependencies }).flatMap((name) =>
    Object.keys(packages[`node_modules/${name}`]?.bin ?? {}),
  );
  for (const command of Object.values(scripts).flatMap((script) => script.split(' && '))) {
    // No variables, single quotes, pipes, redirections or wildcards.
    expect(command).toMatch(/^[\w./:=" -]+$/);
    expect(['node', 'npm', ...installed]).toContain(command.split(' ')[0]);
  }
});
