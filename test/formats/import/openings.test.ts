/** Mirrors and warps, from their markers to a pack and the views through them. */
import { describe, expect, test } from 'vitest';
import { polygonPlane } from '../../../cull/graph.ts';
import {
  createOpenings,
  createRoomGraph,
  createVisibleRooms,
  cullOpenings,
  cullPortals,
} from '../../../cull/index.ts';
import { aimCamera, createEye } from '../../../engine/renderer/eye.ts';
import { bakeScene } from '../../../formats/bake/scene.ts';
import { lastLeg } from '../../../formats/cli/check/openings.ts';
import { createSight } from '../../../formats/cli/check/sight.ts';
import { joinPacks, listOpenings, readPack, writePack } from '../../../formats/pack/index.ts';
import { builder, PANE, placeAt, sides, twoWings, wing } from '../../engine/openings/levels.ts';
import { CUBE, gltf, QUAD, readLevel, rounded, turn } from './build.ts';
import { box, entity, room } from './quake/maps.ts';

const summary = (scene) =>
  listOpenings(scene).map(({ opening: { name, to, wall }, corners }) =>
    rounded({ name, to, wall, ...polygonPlane(corners) }),
  );

function twoWarps(first, second, more = {}) {
  const file = gltf();
  file.node('a-warp', { mesh: file.mesh(QUAD), extras: { to: first } });
  file.node('b-warp', { mesh: file.mesh(QUAD), extras: { to: second }, translation: [9, 0, 0], ...more });
  return file.read();
}

describe('in glTF', () => {
  test('a mirror with no material is perfect, and a material tints it', async () => {
    const file = gltf({ materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.218, 0, 1] } }] });
    file.node('Hall-Mirror', { mesh: file.mesh(QUAD, { material: undefined }) });
    file.node('Hall-Mirror.001', { mesh: file.mesh(QUAD), translation: [5, 0, 0], scale: [1, 1, -1] });
    const scene = await file.read();
    expect(summary(scene).map(({ name, normal }) => [name, normal])).toEqual([
      ['Hall', [0, 0, 1]],
      ['Hall.001', [0, 0, -1]],
    ]);
    expect(listOpenings(scene).map(({ opening }) => opening.tint)).toEqual([
      undefined,
      [1, expect.closeTo(0.5), 0],
    ]);
    expect([scene.surfaces, scene.warnings]).toEqual([[], []]);
  });

  test.each([
    ['box-mirror', CUBE, /"box-mirror" is not flat, so it is ordinary geometry/],
    ['bent-mirror', [...QUAD, 1, -1, 0, 4, -1, 0, 1, 0, 0], /"bent-mirror" is not convex/],
    ['lone-warp', QUAD, /"lone-warp" has no "to", so it is ordinary geometry/],
  ])('%s stays ordinary geometry', async (name, shape, warning) => {
    const file = gltf();
    file.node(name, { mesh: file.mesh(shape) });
    const { surfaces, entities, warnings } = await file.read();
    expect([surfaces.length, entities, warnings]).toEqual([1, [], [expect.stringMatching(warning)]]);
  });

  test('a mirror under a door belongs to it', async () => {
    const file = gltf();
    const glass = file.node('glass-mirror', { mesh: file.mesh(QUAD), translation: [0, 0, 1.5] });
    file.node('wardrobe-door', {
      mesh: file.mesh(CUBE),
      children: [glass],
      rotation: turn(90),
      scale: [1, 1, 2],
    });
    const scene = await file.read();
    expect([scene.entities.map(({ name }) => name), scene.models[0].surfaces.length]).toEqual([
      ['wardrobe'],
      2,
    ]);
    expect(summary(scene)).toEqual([{ name: 'glass', normal: [1, 0, 0], centre: [3.01, 0, 0] }]);
  });

  test('a warp may be named with its suffix, and turned any way about the vertical', async () => {
    const scene = await twoWarps('b-warp', 'a', { rotation: turn(123) });
    expect(listOpenings(scene).map(({ exit }) => exit)).toEqual([1, 0]);
  });

  test.each([
    [['bb', 'a'], /level.gltf: the warp "a" leads to "bb", but no warp has that name.*Did you mean "b"/],
    [['b', undefined], /"a" leads to "b", but no warp has that name and a "to" of its own/],
    [['a', 'a'], /"a" leads to itself/],
    [['b', 'a', { scale: [1.5, 1, 1] }], /"a" \(2.00 × 2.00 m\) does not fit "b" \(3.00 × 2.00 m\)/],
    [['b', 'a', { rotation: turn(-30, [1, 0, 0]) }], /does not fit "b" \(2.00 × 2.00 m, tilted 30°\)/],
  ])('the warps %j are refused', async ([first, second, more], message) => {
    await expect(twoWarps(first, second, more)).rejects.toThrow(message);
  });
});

describe('in a .map', () => {
  const read = (entities) => readLevel({ 'level.map': room([], entities) });
  const own = ({ warnings }) => warnings.filter((warning) => !/texture/.test(warning));

  test('the open side of a brush is the opening', async () => {
    const scene = await read(
      entity('func_mirror', { name: 'glass' }, box([-128, -32, 16], [-126, 32, 80], 'skip')) +
        entity('func_warp', { name: 'a', to: 'b' }, box([-32, 126, 0], [32, 128, 96])) +
        entity('func_warp', { name: 'b', to: 'a', angle: 180 }, box([64, -32, 0], [66, 32, 96])),
    );
    expect(own(scene)).toEqual([]);
    expect(summary(scene)).toEqual([
      { name: 'glass', wall: true, normal: [1, 0, 0], centre: [-3.9375, 1.5, 0] },
      { name: 'a', to: 'b', wall: true, normal: [0, 0, 1], centre: [0, 1.5, -3.9375] },
      { name: 'b', to: 'a', wall: true, normal: [-1, 0, 0], centre: [2, 1.5, 0] },
    ]);
    expect(scene.entities.filter(({ openings, solid }) => openings && solid)).toHaveLength(3);
  });

  test('two warps may stand back to back, each textured on its front', async () => {
    const paint = (side) => Array(6).fill('skip').with(side, 'wall');
    const scene = await read(
      entity('func_warp', { name: 'a', to: 'b' }, box([0, -32, 0], [2, 32, 96], paint(0))) +
        entity('func_warp', { name: 'b', to: 'a' }, box([-2, -32, 0], [0, 32, 96], paint(1))),
    );
    expect(summary(scene).map(({ normal, centre }) => [normal[0], centre[0]])).toEqual([
      [-1, 0],
      [1, 0],
    ]);
  });

  test('a mirror moves with the door that it names, and a warp with no "to" is a wall', async () => {
    const scene = await read(
      entity('func_door', { name: 'gate' }, box([0, -32, 0], [4, 32, 96])) +
        entity('func_mirror', { door: 'gate', angle: 0 }, box([4, -16, 16], [5, 16, 80])) +
        entity('func_warp', {}, box([64, -32, 0], [66, 32, 96])),
    );
    expect(listOpenings(scene).map(({ entity }) => entity.name)).toEqual(['gate']);
    expect(own(scene)).toEqual([expect.stringMatching(/has no "to", so it is an ordinary wall/)]);
  });
});

test('a room that only a warp leads to draws no warning', async () => {
  const level = builder();
  for (const [name, to, x] of [
    ['a', 'b', 0],
    ['b', 'a', 20],
  ]) {
    level.add(wing(), 1, placeAt([x, 0, 0]));
    level.pane(`${name}-warp`, placeAt([x, 0, 0]), to);
    level.file.node(`${name}-room`, { translation: [x, 1.5, 4], scale: [3, 1.5, 4] });
  }
  expect((await bakeScene(await level.file.read())).summary.warnings.join()).not.toMatch(/no portal reaches/);
});

test('each copy of a wing keeps its warps to itself', async () => {
  const piece = async (name, more) => {
    const level = builder();
    level.add(sides([-1, 0, 0], [1, 2.5, 6], -1, ['-z', '+z']), 1);
    level.pane('south-socket', placeAt([0, 0, 6]));
    level.pane('north-socket', placeAt([0, 0, 0], 180));
    more?.(level);
    return readPack(writePack(await level.bake({ about: { name } })));
  };
  const small = PANE.map((part) => part / 2);
  const tile = await piece('tile', (level) => {
    level.pane('a-warp', placeAt([-0.9, 0, 3], 90), 'b', small);
    level.pane('b-warp', placeAt([0.9, 0, 3], -90), 'a', small);
  });
  const joined = joinPacks(await piece('base'), [
    { pack: tile, name: 'one', socket: 'north', to: 'south' },
    { pack: tile, name: 'two', socket: 'north', to: 'north' },
  ]);
  expect(summary(joined).map(({ name, to, centre }) => [name, to, centre[0], centre[2]])).toEqual([
    ['one/a', 'one/b', -0.9, 9],
    ['one/b', 'one/a', 0.9, 9],
    ['two/a', 'two/b', 0.9, -3],
    ['two/b', 'two/a', -0.9, -3],
  ]);
});

test('check follows a line of sight through a warp, to the rooms that it shows', async () => {
  const pack = await twoWings(placeAt([40, 5, 10], 90));
  const legOf = (direction) => rounded(lastLeg(createSight(pack.level), pack, [0.5, 1, 4, 0, 0], direction));
  expect(legOf([0, 0, -1])).toEqual([
    [40.01, 6, 10.5, 0, 0],
    [1, 0, 0],
  ]);
  expect(legOf([0, 0, 1])).toEqual([
    [0.5, 1, 4, 0, 0],
    [0, 0, 1],
  ]);
});

test('enfilade/cull gives another renderer the view through a warp', async () => {
  const pack = await twoWings(placeAt([40, 5, 10], 90));
  const graph = createRoomGraph(pack.level.rooms, pack.level.portals);
  const openings = createOpenings(graph, listOpenings(pack));
  const [eye, visible, found] = [createEye(), createVisibleRooms(graph), { count: 0, views: [] }];
  const look = (yaw) => {
    const camera = { pose: [0, 1.25, 4, yaw, 0], fov: 90, near: null, viewport: [0, 0, 1, 1] };
    aimCamera(eye, camera, [200, 200], { look: { snap: false } });
    cullPortals(graph, eye, visible);
    cullOpenings(graph, openings, eye, visible, found);
    return found.count;
  };
  expect([look(180), look(0)]).toEqual([0, 1]);
  const [view] = found.views;
  expect(rounded([view.eye, view.clip, view.rect, view.mirrored])).toEqual([
    [36, 6.25, 10],
    [1, 0, 0, -40],
    [73, 66, 127, 134],
    false,
  ]);
  const shown = [...view.visible.rooms.subarray(0, view.visible.count)];
  expect(shown.map((index) => pack.level.rooms[index].min[0] > 30)).toContain(true);
  expect(shown.filter((index) => visible.shown[index])).toEqual([]);
});
