import { expect, it } from 'vitest';
import { bakeLevel, memoryFiles } from '../../../../formats/baker.ts';
import { writeRooms } from '../../../../formats/import/write-rooms.ts';
import { judgeCulling } from '../../../support/culling.ts';
import { maze } from '../../../support/maze.ts';
import { QUICK } from './scenes.ts';

function asObj({ surfaces }) {
  const numbers = surfaces.flatMap(({ positions }) => [...positions]);
  const lines = [];
  for (let at = 0; at < numbers.length; at += 9) {
    lines.push(...[0, 3, 6].map((k) => `v ${numbers.slice(at + k, at + k + 3).join(' ')}`), 'f -3 -2 -1');
  }
  return lines.join('\n');
}

const bake = async (obj, settings) =>
  bakeLevel('maze.obj', memoryFiles({ 'maze.obj': obj, 'maze.bake.json': settings }));

it.each([true, false])(
  'rooms that were saved bake back to a level that culls as well (roof: %s)',
  async (roof) => {
    const obj = asObj(maze({ rooms: 9, markers: false, turn: 30, roof }));
    const settings = JSON.stringify({ ...QUICK, scale: 1.25 });
    const { level } = (await bake(obj, settings)).pack;
    const again = await bake(obj, writeRooms('maze.obj', settings, level));
    expect(again.pack.level.portals.map(({ name }) => name)).toEqual(level.portals.map(({ name }) => name));
    expect([again.summary.warnings.filter((text) => /portal/.test(text)), again.summary.catchAll]).toEqual([
      [],
      [],
    ]);
    const [found, saved] = [level, again.pack.level].map((each) =>
      judgeCulling(each, { poses: 60, step: 16 }),
    );
    expect(saved.holes).toEqual([]);
    expect(saved.mean).toBeLessThan(1.05 * found.mean);
  },
);

it('has no hole once the maker joins two saved rooms by hand', async () => {
  const obj = asObj(maze({ rooms: 4, markers: false }));
  const { rooms, portals } = (await bake(obj, JSON.stringify(QUICK))).pack.level;
  const [kept, gone] = portals[0].rooms;
  const both = (end, pick) => rooms[kept][end].map((value, axis) => pick(value, rooms[gone][end][axis]));
  const edited = rooms.with(kept, {
    name: 'hall',
    min: both('min', Math.min),
    max: both('max', Math.max),
    nests: false,
  });
  const renumber = (room) => (room === gone ? kept : room) - Number((room === gone ? kept : room) > gone);
  const layout = {
    rooms: edited.filter((_, room) => room !== gone),
    portals: portals.slice(1).map((portal) => ({ ...portal, rooms: portal.rooms.map(renumber) })),
  };
  const { level } = (await bake(obj, writeRooms('maze.obj', JSON.stringify(QUICK), layout))).pack;
  expect(level.rooms).toHaveLength(rooms.length - 1);
  expect(judgeCulling(level, { poses: 60, step: 16 }).holes).toEqual([]);
});
