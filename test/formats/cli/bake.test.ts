import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import {
  bin,
  ensureBuilt,
  runCommand,
  scratchFolder,
  startCommand,
  startProgram,
} from '../../support/built.ts';
import { paint, settings, writeHouse } from './house.ts';

const cwd = scratchFolder();
const read = (path: string) => readFileSync(join(cwd, path));
const run = (...args: string[]) => runCommand(args, { cwd });
let first: { stdout: string; stderr: string; code: number };

beforeAll(async () => {
  await ensureBuilt();
  writeHouse(cwd);
  const corners = Array.from({ length: 300_000 }, (_, at) => `v ${at % 97} ${at % 89} ${at % 83}\nf -1 1 2`);
  writeFileSync(join(cwd, 'heavy.obj'), `v 0 0 0\nv 1 0 0\n${corners.join('\n')}`);
  first = await run('bake', 'house.obj');
});

describe('bake', () => {
  it('writes the pack beside the level, the summary to stdout and the stages to stderr', () => {
    expect(first.code).toBe(0);
    expect(first.stdout).toMatch(/2 rooms \(marked\), 1 portal[\s\S]*Wrote house\.roompack/);
    expect(first.stderr).toMatch(/^rooms…\n[\s\S]*^light…$/m);
    expect(readPack(read('house.roompack'), 'house').level.rooms).toHaveLength(2);
  });

  it('takes a scale, and makes the folders of -o', async () => {
    await run('bake', join(cwd, 'house.obj'), '--scale', '2', '-o', 'out/deep é/big.roompack');
    expect(readPack(read('out/deep é/big.roompack'), 'big').level.rooms[0].max[0]).toBeCloseTo(4, 1);
  });

  it('gives the hint about --scale once, before the slow stages', async () => {
    const corners = ['0 0 0', '6000 0 0', '0 3000 0', '0 0 6000'].map((corner) => `v ${corner}\n`);
    writeFileSync(join(cwd, 'mm.obj'), `${corners.join('')}f 1 2 3\nf 1 3 4\n`);
    const { stderr } = await run('bake', 'mm.obj', '--draft');
    expect(stderr).toMatch(/--scale 0\.001[\s\S]*^light…$/m);
    expect(stderr.match(/--scale/g)).toHaveLength(1);
  });

  it('names the file and the cause of a broken level, and keeps the earlier pack', async () => {
    const before = read('house.roompack');
    writeFileSync(join(cwd, 'broken.glb'), 'version https://git-lfs.github.com/spec/v1\n');
    const { code, stdout, stderr } = await run('bake', 'broken.glb', '-o', 'house.roompack');
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^broken\.glb: .*Git LFS/m);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(read('house.roompack')).toEqual(before);
  });

  it.skipIf(process.platform === 'win32')('keeps the earlier pack when the write is cut short', async () => {
    writeFileSync(join(cwd, 'kept.roompack'), 'earlier');
    const args = [
      '-c',
      'ulimit -f 1; exec "$@"',
      'sh',
      process.execPath,
      bin,
      'bake',
      'house.obj',
      '-o',
      'kept.roompack',
    ];
    const { code, stderr } = await startProgram('sh', args, { cwd }).ended;
    expect(code).toBe(1);
    expect(stderr).toMatch(/^kept\.roompack: the file is larger/m);
    expect(String(read('kept.roompack'))).toBe('earlier');
    expect(readdirSync(cwd).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  it('says so when memory runs out, with no stack trace', async () => {
    const { code, stderr } = await runCommand(['bake', 'heavy.obj'], {
      cwd,
      env: { NODE_OPTIONS: '--max-old-space-size=16' },
    });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^(.*…\n)*heavy\.obj: .*ran out of memory.*\n$/);
  });

  it('refuses to write over a file that the level is made from', async () => {
    const { code, stderr } = await run('bake', 'house.obj', '-o', 'house.mtl');
    expect([code, String(read('house.mtl'))]).toEqual([1, paint('1 0 0')]);
    expect(stderr).toContain('house.mtl: the level is made from this file');
  });

  it.skipIf(process.platform === 'win32')('names the signal that ended the baker', async () => {
    const baking = startCommand(['bake', 'heavy.obj', '--threads', '1'], { cwd });
    await baking.until(/reading…/, 'stderr');
    process.kill(Number(execFileSync('pgrep', ['-P', String(baking.pid)])), 'SIGTERM');
    const { code, stderr } = await baking.ended;
    expect(code).toBe(1);
    expect(stderr).toMatch(/heavy\.obj: the baker stopped early\. It was ended by SIGTERM/);
  });

  it.each([
    ['other.map', /^other\.map: this is the name of a level/],
    ['other.blend', /^other\.blend: this file is not a pack/m],
  ])('refuses to write over %s', async (output, message) => {
    writeFileSync(join(cwd, output), 'a week of work');
    const { code, stderr } = await run('bake', 'house.obj', '-o', output);
    expect([code, String(read(output))]).toEqual([1, 'a week of work']);
    expect(stderr).toMatch(message);
  });

  it('saves found rooms into the settings, and keeps what was there', async () => {
    writeHouse(join(cwd, 'bare'), { 'house.bake.json': '{ "ambient": 0.5 }' });
    const { stdout } = await run('bake', 'bare/house.obj', '--write-rooms');
    const written = JSON.parse(String(read('bare/house.bake.json')));
    const { rooms } = readPack(read('bare/house.roompack'), 'bare').level;
    expect(stdout).toContain('Wrote the rooms into bare/house.bake.json');
    expect(written.ambient).toBe(0.5);
    expect(written.rooms.map(({ name }) => name)).toEqual(rooms.map(({ name }) => name));
  });

  it('watches side files, outlives a broken save, and leaves a whole pack when killed', async () => {
    const folder = join(cwd, 'watched');
    const watching = startCommand(['bake', writeHouse(folder), '--watch']);
    try {
      await watching.until(/Watching/, 'stderr');
      const before = read('watched/house.roompack');
      writeFileSync(join(folder, 'house.bake.json'), '{ "scael": 2 }');
      await watching.until(/Did you mean "scale"/, 'stderr');
      expect(read('watched/house.roompack')).toEqual(before);
      writeFileSync(join(folder, 'house.bake.json'), JSON.stringify(settings('porch')));
      await watching.until(/Wrote[\s\S]*Wrote/);
      writeFileSync(join(folder, 'house.mtl'), paint('0 1 0'));
      await watching.until(/(reading…[\s\S]*){4}/, 'stderr');
    } finally {
      await watching.stop('SIGKILL');
    }
    expect(readPack(read('watched/house.roompack'), 'watched').level.rooms[0].name).toBe('porch');
  });
});

describe('info', () => {
  it("gives an old pack's own version, and the names in a rig", async () => {
    const old = join(import.meta.dirname, '../../promises/fixtures/1/everything.roompack');
    const { version, models } = JSON.parse((await run('info', old, '--json')).stdout);
    expect(version).toBe(1);
    expect(models.find(({ name }) => name === 'figure')).toMatchObject({
      clips: [expect.any(String)],
      bones: [expect.any(String)],
    });
  });

  it('prints the facts as JSON', async () => {
    const facts = JSON.parse((await run('info', 'house.roompack', '--json')).stdout);
    const { level } = readPack(read('house.roompack'), 'house');
    expect(facts).toMatchObject({
      version: 2,
      triangles: level.indices.length / 3,
      catchAllTriangles: 0,
      rooms: [{ name: 'front' }, { name: 'back' }],
      portals: [{ name: 'gap', rooms: ['front', 'back'] }],
      textures: [],
      props: 0,
    });
    expect(facts.spawn[1]).toBeCloseTo(1.5, 1);
    expect(facts.rooms[0].triangles + facts.rooms[1].triangles).toBeGreaterThanOrEqual(facts.triangles);
    expect(facts.rooms[0].triangles).toBeLessThan(facts.triangles);
  });

  it('keeps control characters in names from the terminal', async () => {
    const name = 'a\u001b[2J\u009b\u202eb';
    const pack = readPack(read('house.roompack'), 'house');
    pack.level.rooms[0].name = name;
    writeFileSync(join(cwd, 'odd.roompack'), writePack(pack));
    const [text, json] = await Promise.all([
      run('info', 'odd.roompack'),
      run('info', 'odd.roompack', '--json'),
    ]);
    expect(text.stdout).toContain('a[2Jb');
    expect(json.stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(json.stdout).rooms[0].name).toBe(name);
  });
});

describe('exit codes', () => {
  it.each([
    [['info', 'absent.roompack'], /^absent\.roompack: no such file/],
    [['info', 'house.obj'], /^house\.obj: this is a level, not a pack/],
    [['info', 'house.mtl'], /^house\.mtl: /],
    [['bake', 'out'], /^out: this is not a file/],
    [['bake', 'house.obj', '--textures', 'absent'], /^absent: no such file or folder/],
    [['zip', 'out', '-o', 'game.zip'], /^out: it has no index\.html/],
    [['new', 'out'], /^out: this folder is not empty/],
  ])('is 1 for bad input: %s', async (args, message) => {
    mkdirSync(join(cwd, 'out'), { recursive: true });
    writeFileSync(join(cwd, 'out/note.txt'), '');
    expect(await run(...args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  });

  it.each([
    [[], /Usage/],
    [['bkae'], /Did you mean bake/],
    [['bake', 'house.obj', '--scale', '0'], /above 0/],
    [['bake', 'house.obj', '--threads', '0'], /from 1 to 256/],
    [['bake', 'house.obj', '--draft', '--write-rooms'], /cannot be used with/],
    [['shot', 'house.roompack'], /--output/],
    [['shot', 'house.roompack', '-o', 'shots', '--pose', '1,2,,4,5'], /five numbers/],
    [['shot', 'house.roompack', '-o', 'shots', '--pose', '1,2,3,4,5', '--poses', 'x'], /cannot be used with/],
    [['view', 'house.roompack', '--port', '70000'], /65535/],
    [['pack', 'out', '--wing', 'west', '-o', 'shots'], /Add --over/],
  ])('is 2 for a wrong call: %s', async (args, message) => {
    expect(await run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(existsSync(join(cwd, 'shots'))).toBe(false);
  });

  it('is 0 for help', async () => {
    expect(await run('bake', '--help')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('--watch'),
    });
  });
});
