import { describe, expect, test } from 'vitest';
import { box, ground, hold, modelOf, packOf, playOn, quad, record } from '../../support/play.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { solidsOf, startsIn } from '../../support/walks.ts';

/** The player starts at the origin, and `KeyW` walks toward −Z. */
function start(...shapes) {
  const game = playOn(packOf([...ground(), ...shapes.flat()]));
  game.step(2);
  return game;
}
const stairs = (rise, tread, count) =>
  Array.from({ length: count }, (_, index) =>
    box([-2, 0, -20], [2, rise * (index + 1), -1 - tread * index]),
  ).flat();
const ramp = (degrees) => {
  const top = 10 * Math.tan((degrees * Math.PI) / 180);
  return quad([-5, 0, -1], [5, 0, -1], [5, top, -11], [-5, top, -11]);
};
const turned = (coordinates, degrees) => {
  const [sine, cosine] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  return coordinates.map((value, at) =>
    at % 3 === 1 ? value : value * cosine + (at % 3 ? -coordinates[at - 2] : coordinates[at + 2]) * sine,
  );
};

describe('walking', () => {
  test('walks and runs at its set speeds, no faster on a diagonal, and comes to a full stop', () => {
    const game = start();
    const { player } = game;
    hold(game, 'KeyW', 1);
    expect(player.velocity[2]).toBeCloseTo(-player.walkSpeed);
    hold(game, 'KeyW KeyD ShiftLeft', 1);
    expect(Math.hypot(...player.velocity)).toBeCloseTo(player.runSpeed);
    game.step(60);
    expect(player.velocity).toEqual([0, 0, 0]);
    expect(player.position[1]).toBeCloseTo(0, 1);
  });

  test.each([0, 1, 17, 30, 45, 88])(
    'glides along a wall of many small triangles turned by %i°',
    (degrees) => {
      const panels = Array.from({ length: 160 }, (_, index) => {
        const [z, y] = [2 - (index >> 2) * 0.5, (index & 3) * 0.7];
        return quad([0.4, y, z], [0.4, y, z - 0.5], [0.4, y + 0.7, z - 0.5], [0.4, y + 0.7, z]);
      });
      const game = start(turned(panels.flat(), degrees));
      game.player.yaw = degrees - 30;
      hold(game, 'KeyW', 0.7);
      for (let step = 0; step < 240; step++) {
        hold(game, 'KeyW', 1 / 60);
        expect(Math.hypot(...game.player.velocity)).toBeGreaterThan(2.6);
      }
      expect(turned(game.player.position, -degrees)[0]).toBeCloseTo(0.096, 1);
    },
  );

  test.each([20, 60, 90, 140])(
    'rests without shivering in a corner of %i°, and walks out again',
    (degrees) => {
      const [x, z] = [Math.sin, Math.cos].map((of) => 6 * of((degrees * Math.PI) / 360));
      const game = start(
        [x, -x].flatMap((side) => quad([0, 0, -4], [side, 0, z - 4], [side, 3, z - 4], [0, 3, -4])),
      );
      game.player.yaw = 5;
      hold(game, 'KeyW', 4);
      const rest = [...game.player.position];
      for (let step = 0; step < 10; step++) {
        hold(game, 'KeyW', 1 / 60);
        expect(Math.hypot(...game.player.position.map((part, axis) => part - rest[axis]))).toBeLessThan(1e-3);
      }
      hold(game, 'KeyS', 1);
      expect(game.player.position[2] - rest[2]).toBeGreaterThan(2.5);
    },
  );

  test("climbs Quake's tallest stair, and not one unit more", () => {
    for (const [units, height] of [
      [18, 0.5625 * 4],
      [19, 0],
    ]) {
      const game = start(stairs(units / 32, 0.5, 4));
      hold(game, 'KeyW', 2);
      expect(game.player.position[1]).toBeCloseTo(height, 1);
    }
  });

  test('keeps to stairs on the way down, while the eye moves more softly than the feet', () => {
    const game = start(stairs(0.25, 0.5, 8));
    hold(game, 'KeyW', 2);
    game.draw();
    for (let step = 0; step < 150; step++) {
      const eye = game.camera.pose[1];
      hold(game, 'KeyS', 1 / 60);
      game.draw();
      expect(game.player.grounded).toBe(true);
      expect(Math.abs(game.camera.pose[1] - eye)).toBeLessThan(0.13);
    }
    expect(game.player.position[1]).toBeCloseTo(0, 1);
  });

  test('steps over a threshold under a low lintel', () => {
    const game = start(box([-2, 0, -2.1], [2, 0.1, -2]), box([-2, 1.95, -2.1], [2, 3, -2]));
    hold(game, 'KeyW', 2);
    expect(game.player.position[2]).toBeLessThan(-5);
  });

  test("fits Quake's smallest opening, 33 by 57 units, and slips round a jamb that it clips", () => {
    const game = start(
      box([-9, 0, -3], [-0.2, 3, -2]),
      box([0.83, 0, -3], [9, 3, -2]),
      box([-9, 57 / 32, -3], [9, 3, -2]),
    );
    hold(game, 'KeyW', 2);
    expect(game.player.position[2]).toBeLessThan(-4);
  });

  test('walks up 44° and stands still on it, but cannot walk or jump up 50°', () => {
    const gentle = start(ramp(44));
    hold(gentle, 'KeyW', 2);
    gentle.step(60);
    const rest = [...gentle.player.position];
    gentle.step(60);
    expect(rest[1]).toBeGreaterThan(5);
    for (const axis of [0, 1, 2]) expect(gentle.player.position[axis]).toBeCloseTo(rest[axis], 6);

    const steep = start(ramp(50));
    for (let jump = 0; jump < 20; jump++) {
      hold(steep, 'KeyW Space', 0.3);
      expect(steep.player.position[1]).toBeLessThan(1);
    }
  });

  test('jumps to its set height, once a press, and reports the jump and the landing', () => {
    const game = start();
    const [jumps, landings] = [record(game, 'jump'), record(game, 'land')];
    let top = 0;
    game.on('step', () => {
      top = Math.max(top, game.player.position[1]);
    });
    hold(game, 'Space', 2);
    expect(top).toBeCloseTo(game.player.jumpHeight, 1);
    expect(jumps).toHaveLength(1);
    expect(landings).toHaveLength(1);
    expect(landings[0][0]).toBeCloseTo(6, 0);
  });

  test('can jump out of a crevice between steep slopes', () => {
    const slopes = [-3, 3].flatMap((x) => quad([0, 2, -9], [0, 2, 9], [x, 9, 9], [x, 9, -9]));
    const game = start(slopes);
    game.player.teleport([0.5, 6, 0]);
    game.step(120);
    const bottom = game.player.position[1];
    hold(game, 'Space', 0.25);
    expect(game.player.position[1]).toBeGreaterThan(bottom + 0.7);
  });

  test('never tunnels through a single plane, at any speed', () => {
    const game = start(quad([-50, -9, -3], [50, -9, -3], [50, 50, -3], [-50, 50, -3]));
    game.player.runSpeed = 1e5;
    hold(game, 'KeyW ShiftLeft', 0.5);
    expect(game.player.position[2]).toBeCloseTo(-2.7, 1);
  });

  test('flies where it looks, against walls unless it is told to pass through them', () => {
    const game = start(box([-50, 0, -3.2], [50, 50, -3]));
    Object.assign(game.player, { flying: true, pitch: 45 });
    hold(game, 'KeyW', 1);
    expect(game.player.position[1]).toBeGreaterThan(3);
    expect(game.player.position[2]).toBeCloseTo(-2.7, 1);
    game.player.collides = false;
    hold(game, 'KeyW', 1);
    expect(game.player.position[2]).toBeLessThan(-5);
  });

  test('another character walks by the same rules, takes its thing along, and blocks the player', () => {
    const game = start(stairs(0.25, 0.5, 2));
    const thing = game.addThing(modelOf(box([-0.3, 0, -0.3], [0.3, 1.7, 0.3])), { solid: true });
    const other = game.addCharacter({ position: [0, 0, -0.7], walk: [0, 0, -2], thing });
    thing.position[2] = -0.7;
    game.step(120);
    other.walk[2] = 0;
    hold(game, 'KeyW', 3);
    expect(thing.position[1]).toBeCloseTo(0.5, 1);
    expect(game.player.position[2]).toBeCloseTo(thing.position[2] + 0.6, 1);
    expect(game.player.touching).toBe(thing);
  });
});

describe('moving things', () => {
  const slab = (game, placement) =>
    game.addThing(modelOf(box([-1, -0.2, -1], [1, 0, 1])), { solid: true, ...placement });

  test.each([
    [0, 3, 0],
    [0, -6, 0],
    [4, 0, 1],
    [2, -2, 0],
  ])('rides a platform at %i, %i, %i m/s', (...speed) => {
    const game = start();
    const lift = slab(game, { position: [0, 10, 0] });
    game.player.teleport([0.5, 10, 0]);
    game.step(2);
    game.on('step', (seconds) => {
      lift.position = lift.position.map((part, axis) => part + speed[axis] * seconds);
    });
    for (let step = 0; step < 60; step++) {
      game.step();
      expect(game.player.riding).toBe(lift);
    }
    expect(game.player.position.map((part, axis) => +(part - lift.position[axis]).toFixed(1) + 0)).toEqual([
      0.5, 0, 0,
    ]);
  });

  test('is pushed by a moving wall, but never through a fixed one', () => {
    const game = start(quad([2, 0, -9], [2, 0, 9], [2, 9, 9], [2, 9, -9]));
    const ram = game.addThing(modelOf(box([-2, 0, -5], [0, 3, 5])), { solid: true, position: [-1, 0, 0] });
    let farthest = 0;
    for (let step = 0; step < 300; step++) {
      ram.position[0] += 0.03;
      game.step();
      farthest = Math.max(farthest, game.player.position[0]);
      expect(game.player.position[1]).toBeGreaterThan(0);
    }
    expect(farthest).toBeCloseTo(1.7, 1);
  });

  test('collides with a thing that is turned, stretched and mirrored', () => {
    const game = start();
    const half = Math.SQRT1_2;
    slab(game, { position: [0, 1, -3], rotation: [half, 0, 0, half], scale: [2, -5, 1] });
    hold(game, 'KeyW', 2);
    expect(game.player.position[2]).toBeCloseTo(-1.7, 1);
  });
});

describe('placing the player', () => {
  test('one who falls out of the level returns to the spawn', () => {
    const game = playOn(packOf(ground(2), { feet: [1, 0, 1] }));
    const falls = record(game, 'fall');
    hold(game, 'KeyW', 1.5);
    game.step(150);
    expect(falls).toHaveLength(1);
    expect(game.player.position.map(Math.round)).toEqual([1, 0, 1]);
  });

  test('with no floor under the spawn the player flies, until a level that has one', () => {
    const game = playOn(packOf(box([-1, 0, -5], [1, 2, -3])));
    game.step(120);
    expect(game.player.pose).toEqual([0, expect.closeTo(1.5), 0, 0, 0]);
    game.load(packOf(ground()));
    game.step(2);
    expect(game.player).toMatchObject({ flying: false, grounded: true });
    game.load({ entities: [] });
    game.step(60);
    expect(game.player.flying).toBe(true);
  });

  test('an assigned pose stays put in a running game until the player moves, or `step` is called', () => {
    const game = start();
    for (const release of [() => game.input.feed('KeyW', 1), () => game.step()]) {
      game.input.feed('KeyW', 0);
      game.player.pose = [1, 5, 2, 400, -90];
      for (let frame = 0; frame < 30; frame++) game.tick(frame * 21);
      expect(game.camera.pose).toEqual([1, 5, 2, 400, -90]);
      release();
      for (let frame = 0; frame < 60; frame++) game.tick(frame * 21);
      expect(game.camera.pose[1]).toBeCloseTo(1.5, 1);
    }
  });

  test('an eye placed near the floor or a wall stands up on its own side', () => {
    const game = start(quad([0.1, 0, -9], [0.1, 0, 9], [0.1, 9, 9], [0.1, 9, -9]));
    game.player.pose = [0, 0.2, 0, 0, 0];
    game.step(5);
    expect(game.player.position[0]).toBeCloseTo(-0.2, 1);
    expect(game.player.position[1]).toBeCloseTo(0, 1);
  });
});

describe('a ledge too narrow to stand on', () => {
  const skirted = [...box([-20, 0, -2], [20, 3, -1.1]), ...box([-20, 0, -2], [20, 0.37, -1])];

  test.each([0, 30, 80])('is a wall to someone who meets it at %i°, who slides along it', (yaw) => {
    const game = start(skirted);
    game.player.yaw = yaw;
    hold(game, 'KeyW', 3);
    expect(game.player.position[1]).toBeCloseTo(0, 1);
    expect(game.player.position[2]).toBeCloseTo(-0.7, 1);
    expect(-game.player.position[0]).toBeGreaterThanOrEqual(yaw / 40);
  });

  test('does not keep someone who leans on it from the stairs that run along it', () => {
    const game = start(skirted, turned(stairs(0.2, 0.3, 5), 90));
    game.player.yaw = 50;
    hold(game, 'KeyW', 3);
    expect(game.player.position[1]).toBeCloseTo(1, 1);
  });

  test.skipIf(!hasShared)("leaves the feet on the floor at the kit level's walls", async () => {
    const game = playOn(await solidsOf(shared('data/kit-level/marked.glb')));
    const [spawn] = startsIn(game, /^$/);
    for (let yaw = 0; yaw < 360; yaw += 20) {
      game.player.teleport(spawn, yaw);
      hold(game, 'KeyW', 4);
      const { position } = game.player;
      const floor = game.raycast(position.with(1, position[1] + 0.5), [0, -1, 0], 2, 0.1);
      expect(floor.distance, `facing ${yaw}°, at ${position}`).toBeLessThan(0.5);
    }
  });
});

test('a turntable turns its riders, and the view turns evenly between steps', async () => {
  const game = playOn(await solidsOf('test/fixtures/turntable.glb'));
  const table = game.things.find(({ solid }) => solid);
  game.player.teleport([table.position[0] + 0.5, table.position[1] + 1, table.position[2]], 0);
  game.step(60);
  expect(game.player.riding).toBe(table);
  game.player.heading = 10;
  let degrees = 0;
  game.on('step', () => {
    degrees = Math.min(90, degrees + 1);
    table.rotation = [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
  });
  const views = [];
  for (let frame = 0; frame < 200; frame++) {
    game.tick((frame * 1000) / 120);
    views.push(game.camera.pose[3]);
  }
  expect([game.player.yaw, game.player.heading]).toEqual([expect.closeTo(90), expect.closeTo(100)]);
  for (let frame = 10; frame < 150; frame++) expect(views[frame + 1] - views[frame]).toBeCloseTo(0.5);
});

test("a character's thing stands at its feet before the first step", () => {
  const thing = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], visible: true };
  start().addCharacter({ position: [3, 0, -4], yaw: 180, thing });
  expect([thing.position, thing.rotation]).toEqual([
    [3, 0, -4],
    [0, 1, 0, expect.closeTo(0)],
  ]);
});
