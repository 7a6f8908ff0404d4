/** What runs across a seam besides the picture: bodies, paths, sound and every strategy of culling. */
import { beforeAll, expect, test } from 'vitest';
import { createRoomGraph, createVisibleRooms, cullAdjacent, cullPortals } from '../../../cull/index.ts';
import { chase, findPath } from '../../../engine/kit/index.ts';
import { findSoundPath } from '../../../engine/kit/sound/route.ts';
import { viewOf } from '../../../formats/cli/check/views.ts';
import { joinPacks, mergePacks } from '../../../formats/pack/index.ts';
import { hold, playOn } from '../../support/play.ts';
import { entity } from './sample.ts';
import { bakeTile } from './tiles.ts';

let hall;
let bend;
/** The hall at the origin, a turned wing 6 m east of it, and another 6 m north or south of that. */
let joined;
let end;

beforeAll(async () => {
  hall = await bakeTile('hall', ['east', 'west']);
  bend = await bakeTile('bend', ['north', 'east'], { step: 0.7 });
  joined = joinPacks(hall, [
    { pack: bend, socket: 'north', to: 'east' },
    { pack: bend, socket: 'east', to: 'bend/east', name: 'end' },
  ]);
  const { min, max } = joined.level.rooms[2];
  end = [(min[0] + max[0]) / 2, 0, (min[2] + max[2]) / 2];
  expect([end[0], Math.abs(end[2])]).toEqual([6, 6]);
});

function walk(pack, yaw) {
  const game = playOn(pack);
  game.player.yaw = yaw;
  hold(game, 'KeyW', 6);
  return game.player.position;
}

test('the player walks through a joined socket, and not through one that is free', () => {
  const near = (x) => [expect.closeTo(x, 0), expect.closeTo(0, 1), expect.closeTo(0, 1)];
  expect(walk(hall, -90)).toEqual(near(2.7));
  expect(walk(joined, -90)).toEqual(near(8.7));
  expect(walk(joined, 90)).toEqual(near(-2.7));
});

test('a character finds the player across two seams', () => {
  const game = playOn(joined);
  expect(findPath(game, end, [0, 0, 0]).at(-1)).toEqual([0, 0, 0].map((n) => expect.closeTo(n, 1)));
  const character = game.addCharacter({ position: end });
  const chasing = chase(game, character, game.player, { speed: 3 });
  for (let step = 0; step < 900 && chasing.state !== 'arrived'; step++) game.step();
  expect([chasing.state, game.roomAt(character.position.with(1, 1)).name]).toEqual(['arrived', 'room']);
});

test('sound comes round by the seams, and not through the walls', () => {
  const graph = createRoomGraph(joined.level.rooms, joined.level.portals);
  const { length, from } = findSoundPath({ level: { graph } }, [0, 1, 0], end.with(1, 1), 30);
  expect(length).toBeGreaterThan(Math.hypot(6, 6) + 0.2);
  expect(from[0]).toBeCloseTo(3);
  expect(Math.abs(from[2])).toBeLessThanOrEqual(0.75);
});

test('portal and adjacency culling see across a seam from either side', () => {
  const { rooms, portals, sightlines } = joined.level;
  const graph = createRoomGraph(rooms, portals, sightlines);
  const visible = createVisibleRooms(graph);
  const shown = () => [...visible.rooms.subarray(0, visible.count)].sort();
  const seen = (pose) => cullPortals(graph, viewOf(pose), visible) ?? shown();
  const around = (room, depth) => cullAdjacent(graph, [room], 1, depth, visible) ?? shown();
  expect([seen([0, 1.5, 0, -90, 0]), seen([0, 1.5, 0, 90, 0])]).toEqual([[0, 1], [0]]);
  expect([seen([6, 1.5, 0, 90, 0]), seen([6, 1.5, 0, -90, 0])]).toEqual([[0, 1], [1]]);
  expect([around(0, 1), around(2, 1), around(0, 'auto')]).toEqual([
    [0, 1],
    [1, 2],
    [0, 1, 2],
  ]);
});

test('a wing can take away what stood in front of its socket', () => {
  const about = { name: 'bend', attach: { socket: 'north', to: 'east' }, removes: ['wardrobe'] };
  const furnished = { ...hall, entities: [entity('wardrobe'), entity('bed')] };
  expect(mergePacks([furnished, { ...bend, about }]).entities).toMatchObject([{ name: 'bed' }]);
});
