/** Bad input and bad luck, through the built command, in a folder with a space and an accent in its name. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { readPack, writePack } from '../../formats/pack/index.ts';
import { entity, samplePack } from '../formats/pack/sample.ts';
import { ensureBuilt, root, runCommand, scratchFolder } from '../support/built.ts';
import { REFUSED, WARNED } from './accidents.ts';
import { BESIDE, PNGS } from './seeds.ts';

const scratch = scratchFolder();
beforeAll(ensureBuilt);

/** Writes the files to a new folder, and runs `args`. With none it bakes the first, or lists it if it is a pack. */
async function open(files, { args = undefined, env = {} } = {}) {
  const cwd = mkdtempSync(join(scratch, 'case '));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const [first] = Object.keys(files);
  const result = await runCommand(args ?? [first.endsWith('.roompack') ? 'info' : 'bake', first], {
    cwd,
    env,
  });
  return { ...result, cwd, read: (path) => readFileSync(join(cwd, path)) };
}

test.each(Object.entries(REFUSED))('%s is refused with its remedy', async (_, [files, message]) => {
  const { code, stdout, stderr, cwd } = await open(files);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr.replace('reading…\n', '').trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(files).sort());
});

test('view, too, says how to export a .blend', async () => {
  const [files, message] = REFUSED['a .blend'];
  const viewed = await open(files, { args: ['view', 'a.blend'] });
  expect(viewed).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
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
  const mod = writePack({
    ...samplePack(),
    about: { name: 'mod', removes: [`${name}c`] },
    level: undefined,
    entities: [entity(name)],
  });
  const packed = await open(
    { 'a.roompack': writePack(samplePack()), 'mod.zip': mod },
    { args: ['pack', 'mod.zip', '--over', 'a.roompack', '-o', 'b.roompack'] },
  );
  for (const text of [stderr + stdout, refused.stderr, packed.stderr]) {
    expect(text).toContain('a]0;title2Jb');
    expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

/** Makes the command's write of a file whose name has `victim` in it stop after 20 bytes. */
function mishap(victim, ending) {
  const script = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const { open, openSync, write, writeFileSync } = fs;
    const paths = new Map();
    fs.openSync = (path, ...rest) => {
      const file = openSync(path, ...rest);
      paths.set(file, path);
      return file;
    };
    fs.writeFileSync = (file, content) => {
      if (!(paths.get(file) ?? file).includes('${victim}')) return writeFileSync(file, content);
      writeFileSync(file, content.slice(0, 20));
      ${ending};
    };
    fs.open = (path, ...rest) => {
      const done = rest.pop();
      open(path, ...rest, (error, file) => (paths.set(file, path), done(error, file)));
    };
    fs.write = (file, content, ...rest) => {
      if (!paths.get(file)?.includes('${victim}')) return write(file, content, ...rest);
      try {
        fs.writeFileSync(file, content);
      } catch (error) {
        rest.at(-1)(error);
      }
    };
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(script)}` };
}

const KILL = "process.kill(process.pid, 'SIGKILL')";
const FILL = "throw Object.assign(new Error('full'), { code: 'ENOSPC', syscall: 'write' })";
const SAMPLE = { 'a.roompack': writePack(samplePack()) };

/** The call, its files, and the one of them that it replaces. */
const WRITERS = {
  bake: ['bake a.obj', { 'a.obj': BESIDE['one.obj'], 'a.roompack': 'earlier' }, 'a.roompack'],
  'bake --write-rooms': [
    'bake a.obj --write-rooms',
    { 'a.obj': BESIDE['one.obj'], 'a.bake.json': '{ "scale": 1 }' },
    'a.bake.json',
  ],
  pack: ['pack a.roompack -o b.roompack', { ...SAMPLE, 'b.roompack': 'earlier' }, 'b.roompack'],
  unpack: [
    'unpack a.roompack -o out --force',
    { ...SAMPLE, 'out/pack.json': 'earlier', 'out/textures/moss.png': 'earlier' },
    'moss.png',
  ],
};

describe.each(Object.entries(WRITERS))('%s leaves the earlier files whole', (_, [call, files, victim]) => {
  async function interrupt(ending) {
    const result = await open(files, { args: call.split(' '), env: mishap(victim, ending) });
    for (const [path, content] of Object.entries(files))
      expect(result.read(path)).toEqual(Buffer.from(content));
    const paths = readdirSync(result.cwd, { recursive: true });
    return { ...result, hidden: paths.filter((path) => /(^|[\\/])\./.test(path)) };
  }

  test('when it is killed halfway through a write', async () => {
    const { stdout, hidden, read } = await interrupt(KILL);
    expect(stdout).toBe('');
    expect(read(hidden.find((path) => path.includes(victim)))).toHaveLength(20);
  });

  test('when the disk fills', async () => {
    const { code, stderr, hidden } = await interrupt(FILL);
    expect([code, hidden]).toEqual([1, []]);
    expect(stderr).toMatch(/: the disk is full\. Free some space/);
  });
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
