import { describe, expect, test } from 'vitest';
import { fixedCameras, thirdPerson } from '../../../engine/kit/index.ts';
import { box, hold, packOf, playOn } from '../../support/play.ts';
import { seeded } from '../../support/random.ts';

/** Two rooms, with a doorway in the wall between them at z = −4. */
const rooms = [
  { name: 'hall', min: [-4, 0, -4], max: [4, 3, 4] },
  { name: 'study', min: [-4, 0, -12], max: [4, 3, -4] },
];
const solids = [
  [
    [-4, 0, -4.1],
    [-1, 3, -3.9],
  ],
  [
    [1, 0, -4.1],
    [4, 3, -3.9],
  ],
  [
    [1.5, 0, 1],
    [2, 3, 1.5],
  ],
];
const walls = [...box([-4, 0, -12], [4, 3, 4]), ...solids.flatMap(([min, max]) => box(min, max))];
const start = (plugin, entities = []) => playOn(packOf(walls, { rooms, entities }), plugin);

function expectInOpen([x, y, z]) {
  expect(Math.min(4 - Math.abs(x), y, 3 - y, z + 12, 4 - z)).toBeGreaterThan(0.1);
  for (const [min, max] of solids)
    expect(Math.max(min[0] - x, x - max[0], min[2] - z, z - max[2])).toBeGreaterThan(0.05);
}

function roam(game, check) {
  const random = seeded(3);
  for (let frame = 0; frame < 1500; frame++) {
    if (frame % 30 === 0)
      for (const key of ['KeyW', 'KeyA', 'KeyD', 'Space', 'ShiftLeft'])
        game.input.feed(key, +(random() < 0.5));
    game.controls.lookX = (random() - 0.45) * 200;
    game.input.lookY = (random() - 0.5) * 200;
    game.tick(frame * 23);
    check(game.camera.pose);
  }
}

describe('third person', () => {
  test('looks from behind, centres culling on the figure, and turns the figure the way it walks', () => {
    const game = start(thirdPerson({ model: 'hero' }));
    hold(game, 'KeyA', 0.8);
    game.draw();
    const [x, , z] = game.player.position;
    expect(x).toBeLessThan(-2);
    expect(game.camera.pose).toEqual([x, expect.closeTo(2.1, 1), expect.closeTo(z + 3), 0, 0]);
    expect(game.center.position).toEqual([x, expect.closeTo(1.5, 1), z]);
    expect(game.player.thing.position).toEqual(game.player.position);
    expect(game.player.yaw).toBeCloseTo(90, 0);
  });

  test('is never in a wall, and always sees the player', () => {
    const game = start(thirdPerson({ shoulder: 0.5 }));
    roam(game, (pose) => {
      expectInOpen(pose);
      const toward = game.center.position.map((part, axis) => part - pose[axis]);
      expect(game.raycast(pose, toward, 1)).toBeUndefined();
    });
  });

  test('the centre follows the player through a stay in a headset, and the camera orbits again after it', () => {
    const game = start(thirdPerson());
    const { rig } = game;
    game.draw();
    // What a session does.
    game.rig = game.player.heading = undefined;
    hold(game, 'KeyW', 2);
    game.draw();
    expect(game.roomAt(game.center.position).name).toBe('study');
    game.rig = rig;
    game.emit('xr', false);
    hold(game, 'KeyA', 0.8);
    game.draw();
    expect([game.camera.pose[3], Math.round(game.player.yaw)]).toEqual([0, 90]);
  });

  test('can be started and ended while the game runs', () => {
    const game = start(() => {});
    thirdPerson({ model: 'hero' })(game)();
    game.draw();
    expect(game.camera.pose).toEqual(game.player.pose);
    expect([game.things.length, game.center, game.player.heading]).toEqual([0, null, undefined]);
  });
});

describe('fixed cameras', () => {
  const entities = [
    { class: 'camera', position: [0, 2.5, 3.5], properties: { follow: '0', fov: '45' } },
    { class: 'camera', position: [0, 2.5, -11] },
  ];

  test('cuts at the doorway, and a held direction keeps its meaning across the cut', () => {
    const game = start(fixedCameras(), entities);
    game.draw();
    expect([...game.camera.pose, game.camera.fov].map((part) => part + 0)).toEqual([0, 2.5, 3.5, 0, 0, 45]);
    game.input.feed('KeyW', 1);
    for (let frame = 0; frame < 130; frame++) game.tick(frame * 20);
    expect(game.player.position[2]).toBeLessThan(-7.5);
    expect(game.camera.pose.slice(0, 3)).toEqual([0, 2.5, -11]);
    expect(Math.abs(game.camera.pose[3])).toBeCloseTo(180);
    game.input.feed('KeyW', 0);
    for (let frame = 0; frame < 10; frame++) game.tick(frame * 20);
    hold(game, 'KeyW', 0.5);
    expect(game.player.velocity[2]).toBeGreaterThan(3);
  });

  test('in rooms with no camera it finds places in the open', () =>
    roam(start(fixedCameras()), expectInOpen));

  test('tank controls turn on the spot, and back up without turning round', () => {
    const game = start(fixedCameras({ tank: true }), entities);
    hold(game, 'KeyA', 0.5);
    const { yaw } = game.player;
    expect(yaw).toBeGreaterThan(60);
    expect(game.player.position[0]).toBeCloseTo(0);
    hold(game, 'KeyS', 0.5);
    expect(game.player.yaw).toBe(yaw);
    expect(game.player.position[0]).toBeGreaterThan(1);
  });
});
