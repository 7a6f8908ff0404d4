import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, it } from 'vitest';
import { openSession } from '../../../formats/cli/session.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { InputError, writePack } from '../../../formats/pack/index.ts';
import { yard } from '../../engine/props/scenes.ts';
import { ensureBuilt, runCommand, scratchFolder } from '../../support/built.ts';
import { corridor } from '../../support/hand-pack.ts';

const cwd = scratchFolder();
const shot = (args: string[], env = {}) => runCommand(['shot', 'row.roompack', ...args], { cwd, env });
const lines = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const picture = (path: string) => decode(readFileSync(join(cwd, path)));

beforeAll(async () => {
  await ensureBuilt();
  writeFileSync(join(cwd, 'row.roompack'), writePack(corridor(4, { doors: [1] })));
});

it('draws each pose of a file, with doors shut, and prints a line for each', async () => {
  const poses = [
    [0, 1.5, -1, 0, 0],
    [0, 1.5, -1, 180, 0],
    [0, 1.5, -1, 0, 0],
    [0, 9, -1, 0, -90],
  ];
  // As Windows PowerShell saves it.
  writeFileSync(join(cwd, 'poses.json'), `\ufeff${JSON.stringify(poses)}\r\n`, 'utf16le');
  const { code, stdout } = await shot(['--poses', 'poses.json', '-o', 'walk']);
  const frames = lines(stdout);
  expect(code).toBe(0);
  expect(Object.keys(frames[0])).toEqual(['strategy', 'rooms', 'triangles', 'props', 'drawCalls']);
  expect(frames.slice(0, 3).map(({ rooms }) => rooms)).toEqual([['r0', 'r1'], ['r0'], ['r0', 'r1']]);
  expect(frames[3].strategy).toBe('frustum');
  expect(readdirSync(join(cwd, 'walk'))).toEqual(['0.png', '1.png', '2.png', '3.png']);
  const [ahead, behind, again] = [0, 1, 2].map((at) => Buffer.from(picture(`walk/${at}.png`).data));
  expect([ahead.equals(again), ahead.equals(behind)]).toEqual([true, false]);
  expect(picture('walk/0.png')).toMatchObject({ width: 320, height: 240 });
});

it('takes a pose that starts with a minus, options, and a mod', async () => {
  const mod = emptyPack('no-doors');
  mod.about.removes = ['door1'];
  writeFileSync(join(cwd, 'mod.roompack'), writePack(mod));
  const options = '{"resolution":[64,48]}';
  const { stdout } = await shot([
    'mod.roompack',
    '--pose',
    '-0.1,1.5,-1,-1,-2',
    '--options',
    options,
    '-o',
    'one',
  ]);
  expect(lines(stdout)).toMatchObject([{ strategy: 'portal', rooms: ['r0', 'r1', 'r2', 'r3'] }]);
  expect(picture('one/0.png')).toMatchObject({ width: 64, height: 48 });
});

it('says what is wrong with a file of poses, or with the browser', async () => {
  writeFileSync(join(cwd, 'short.json'), '[[0,1,2,3,4],[0,1,2]]');
  const [short, browser] = await Promise.all([
    shot(['--poses', 'short.json', '-o', 'none']),
    shot(['-o', 'none'], { CHROME_PATH: join(cwd, 'absent') }),
  ]);
  expect(short).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^short\.json: pose 1 is not five numbers/),
  });
  expect(browser).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^CHROME_PATH: .* does not exist/),
  });
});

it('compares frames in the page, and keeps one frame’s options from the next', async () => {
  const pack = corridor(3);
  // The second portal slides off its doorway, so the third room goes missing.
  for (const corner of pack.level.portals[1].corners) corner[0] -= 2;
  const session = await openSession(pack, { resolution: [160, 120] });
  try {
    const [ahead, behind] = await session.compare(
      [
        [0, 1.5, -1, 0, 0],
        [0, 1.5, -1, 180, 0],
      ],
      {},
      { cull: { strategy: 'none' } },
    );
    expect(ahead.stats.map(({ rooms }) => rooms.length)).toEqual([2, 3]);
    expect(ahead.holes).toBeGreaterThan(100);
    expect(Math.abs(ahead.at[0] - 80)).toBeLessThan(10);
    expect(behind).toMatchObject({ holes: 0, differing: 0 });
    expect((await session.draw()).stats.strategy).toBe('portal');
    const wrong = await session.draw(undefined, { cul: {} }).catch((error) => error);
    expect(wrong).toBeInstanceOf(InputError);
    expect(wrong.message).toContain('Did you mean "cull"');
  } finally {
    await session.close();
  }
});

it('counts the props that passed the GPU’s test too, from the frame after a cut', async () => {
  const pack = yard([[-20, 20, -4]]);
  const instances = [-2, -9, -12].flatMap((z) => [0, 1, z, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1]);
  pack.level.props = [{ model: 'crate', instances: Float32Array.from(instances) }];
  writeFileSync(join(cwd, 'yard.roompack'), writePack(pack));
  const [before, above] = [1.5, 30].map((y) => [0, y, 0, 0, y > 2 ? -75 : 0]);
  writeFileSync(join(cwd, 'yard.json'), JSON.stringify([before, before, above, before, before]));
  // With every feature on, so that all of the package's shortened shaders are compiled.
  const look = { shadows: true, filter: true, fog: { near: 20, far: 90 } };
  const options = JSON.stringify({ resolution: [160, 120], look, props: { hzb: true, retest: true } });
  const args = ['shot', 'yard.roompack', '--poses', 'yard.json', '--options', options, '-o', 'yard'];
  const { stdout } = await runCommand(args, { cwd });
  expect(lines(stdout).map(({ props }) => props)).toEqual([3, 1, 3, 3, 1]);
  expect(picture('yard/1.png').data).toEqual(picture('yard/0.png').data);
});
