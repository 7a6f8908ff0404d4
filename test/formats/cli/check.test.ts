import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, it } from 'vitest';
import { locateRooms } from '../../../cull/index.ts';
import { seededPoses } from '../../../formats/cli/check/poses.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { ensureBuilt, runCommand, scratchFolder } from '../../support/built.ts';
import { maze } from '../../support/maze.ts';
import { bakeQuickly } from '../bake/rooms/scenes.ts';

const cwd = scratchFolder();

/** Bakes a maze of three rooms after `spoil` has changed it, and checks it. */
async function check(name, spoil, args, options = {}) {
  const scene = maze({ rooms: 3, ...options });
  spoil(scene);
  writeFileSync(join(cwd, `${name}.roompack`), writePack((await bakeQuickly(scene)).pack));
  return runCommand(['check', `${name}.roompack`, '--poses', '40', ...args], { cwd });
}

beforeAll(ensureBuilt);

it('passes a sound level, with doors shut and open, and names its most costly pose', async () => {
  const { code, stdout } = await check('sound', () => {}, [], { doors: true });
  expect(stdout).toMatch(
    /^No hole in 40 poses\.\n.*\nThe most costly pose is (\S+?)(, with doors open)?: .*\n.*\?pose=\1\n/,
  );
  expect([code, existsSync(join(cwd, 'sound-holes'))]).toEqual([0, false]);
});

it('catches a portal that was shrunk, and draws each hole, at any resolution and field of view', async () => {
  const shrink = ({ portals }) => {
    for (const corner of portals.find(({ name }) => name === '0to1').corners) corner[1] /= 3;
  };
  const options = JSON.stringify({ resolution: [200, 120], fov: 75 });
  const { code, stdout } = await check('shrunk', shrink, ['--json', '-o', 'pictures', '--options', options]);
  const { holes, poses, costliest } = JSON.parse(stdout);
  expect([code, poses, costliest.pose.length]).toEqual([1, 40, 5]);
  expect(holes.length).toBeGreaterThan(0);
  for (const hole of holes) {
    expect(hole).toMatchObject({
      cause: 'small portal',
      portal: '0to1',
      link: expect.stringContaining(`?pose=${hole.pose}&options=${encodeURIComponent(options)}`),
    });
    expect(hole.rooms.toSorted()).toEqual(['room0', 'room1']);
  }
  const { data } = decode(readFileSync(join(cwd, holes[0].picture)));
  expect(new Uint32Array(data.slice().buffer).filter((pixel) => pixel === 0xffff00ff)).toHaveLength(
    holes[0].pixels,
  );
});

it('catches a portal that was deleted', async () => {
  const { code, stdout } = await check(
    'deleted',
    (scene) =>
      scene.portals.splice(
        scene.portals.findIndex(({ name }) => name === '0to2'),
        1,
      ),
    [],
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/A portal is missing between ("room0" and "room2"|"room2" and "room0"), near \(/);
  expect(existsSync(join(cwd, 'deleted-holes/hole-1.png'))).toBe(true);
});

it('refuses a count of poses that is not one', async () => {
  expect(await runCommand(['check', 'any.roompack', '--poses', '0'], { cwd })).toMatchObject({ code: 2 });
});

it('places eyes in rooms, half of them near a portal, and the same for the same seed', async () => {
  const sight = createSight((await bakeQuickly(maze({ rooms: 4 }))).pack.level);
  const poses = seededPoses(sight, 101, 3);
  expect(seededPoses(sight, 101, 3)).toEqual(poses);
  expect(seededPoses(sight, 101, 4)).not.toEqual(poses);
  expect(poses.every((pose) => locateRooms(sight.graph, pose, new Int32Array(4)) > 0)).toBe(true);
  expect(
    poses.filter(([x, , z]) => Math.min(Math.abs(x - 6), Math.abs(z - 6)) <= 0.3).length,
  ).toBeGreaterThanOrEqual(50);
});
