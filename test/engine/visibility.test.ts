/** Strategies, doors, cameras and room events, in a row of rooms. */
import { describe, expect, test } from 'vitest';
import { addScenery } from './scenery.ts';
import { useStage } from './use-stage.ts';

const inPage = useStage(addScenery);

describe('strategies', () => {
  test('each draws its own set of rooms, and they switch while the game runs', async () => {
    const seen = await inPage(async () => {
      const game = await lib.stage(lib.corridor(6));
      const aside = [1.5, 1.5, -11, 0, 0];
      const outside = [0, 6, -2, 0, -90];
      return [
        roomsFrom(game, aside),
        roomsFrom(game, aside, { strategy: 'frustum' }),
        roomsFrom(game, aside, { strategy: 'none' }),
        ...[0, 1, 2, 'auto'].map((depth) => roomsFrom(game, aside, { strategy: 'adjacency', depth })),
        roomsFrom(game, outside),
        roomsFrom(game, outside, { strategy: 'portal' }),
      ];
    });
    expect(seen).toEqual([
      'portal: r2',
      'frustum: r2 r3 r4 r5',
      'none: r0 r1 r2 r3 r4 r5',
      'adjacency: r2',
      'adjacency: r1 r2 r3',
      'adjacency: r0 r1 r2 r3 r4',
      'adjacency: r0 r1 r2 r3 r4 r5',
      'frustum: r0 r1',
      'frustum: r0 r1',
    ]);
  });

  test('none changes the picture, at and around a portal, with depth ties and overlapping blends', async () => {
    const { holes, fewer, frames } = await inPage(async () => {
      const faces = [0, 1, 2].flatMap((room) => [
        ...[0, 1, 2, 3].map((blend) => ({
          corners: lib.wall(-1 + blend / 4, 0.5, 0.3, 1.9, -4 * room - 1 - blend / 2),
          color: [200, blend * 60, room * 90],
          material: { blend, doubleSided: true },
          rooms: [room],
        })),
        // The same polygon twice, listed in opposite orders by neighbouring rooms.
        {
          corners: lib.wall(-0.4, 0.2, 0.4, 0.6, -4 * room - 4),
          color: [255, 0, 0],
          rooms: [room, room + 1],
        },
        {
          corners: lib.wall(-0.4, 0.2, 0.4, 0.6, -4 * room - 4),
          color: [0, 255, 0],
          rooms: [room + 1, room],
        },
      ]);
      const game = await lib.stage(lib.corridor(5, { faces }), { resolution: [161, 121], look: {} });
      const random = lib.seeded(4);
      const poses = [0, 0.001, -0.001, 0.02].flatMap((off) =>
        [...Array(8).keys()].map((i) => [0.2, 1.5, off - 8, i * 45, 0]),
      );
      while (poses.length < 60)
        poses.push([
          random() * 3.6 - 1.8,
          0.3 + random() * 2,
          -random() * 19,
          random() * 360,
          random() * 80 - 40,
        ]);
      const result = { holes: 0, fewer: 0, frames: 0 };
      for (const pose of poses) {
        game.setOptions({ cull: { strategy: 'none' } });
        const whole = lib.shoot(game, pose);
        const all = game.stats.triangles;
        for (const strategy of ['portal', 'adjacency', 'frustum']) {
          game.setOptions({ cull: { strategy } });
          result.holes += lib.compare(whole, lib.shoot(game)).holes;
          result.fewer += Number(game.stats.triangles < all / 2);
          result.frames++;
        }
      }
      return result;
    });
    expect({ holes, frames }).toEqual({ holes: 0, frames: 180 });
    expect(fewer).toBeGreaterThan(60);
  });

  test('adjacency walks only when its room or a door changes, and visits the same rooms in every direction', async () => {
    const { walks, visits, triangles } = await inPage(async () => {
      const game = await lib.stage(lib.corridor(6, { doors: [2] }), { cull: { strategy: 'adjacency' } });
      const visits = new Set();
      const triangles = new Set();
      const walks = [];
      const note = () => walks.push(lib.internalsOf(game).views[0].adjacency.walks);
      for (let yaw = 0; yaw < 360; yaw += 30) {
        roomsFrom(game, [yaw / 360, 1.5, -2, yaw, 0]);
        const { visible, sights } = lib.internalsOf(game).views[0];
        const counts = [visible, sights[0]].map(({ roomVisits, portalVisits }) => [roomVisits, portalVisits]);
        visits.add(`${game.stats.rooms} ${counts}`);
        triangles.add(game.stats.triangles);
      }
      note();
      roomsFrom(game, [0, 1.5, -6, 0, 0]);
      note();
      game.doors[0].openness = 0.5;
      game.draw();
      game.draw();
      note();
      return { walks, visits: visits.size, triangles: triangles.size };
    });
    expect({ walks, visits }).toEqual({ walks: [1, 2, 3], visits: 1 });
    // What is behind the eye is not drawn.
    expect(triangles).toBeGreaterThan(1);
  });

  test('at a fixed depth a doorway to a hidden room shows the fog, not the sky or what lies beyond', async () => {
    const seen = await inPage(async () => {
      const beyond = { corners: lib.wall(-2, 0, 2, 3, -10), color: [255, 0, 0] };
      const fog = { color: '#406080', near: 50, far: 99 };
      const game = await lib.stage(lib.corridor(5, { faces: [beyond] }), { look: { fog, dither: false } });
      lib.setSky(game, { top: '#00ff00' });
      const middle = (pose, depth) => {
        game.setOptions({ cull: { strategy: 'adjacency', depth } });
        return lib.shoot(game, pose).at(160, 120).join();
      };
      return [middle([0, 1.5, -1, 0, 0], 1), middle([0, 1.5, -6, 180, 0], 0), middle([0, 1.5, -1, 0, 0], 2)];
    });
    expect(seen).toEqual(['8,12,16', '8,12,16', '31,0,0']);
  });

  test('a named centre replaces the camera at a fixed depth, and joins it at "auto"', async () => {
    const seen = await inPage(async () => {
      const game = await lib.stage(lib.corridor(6, { doors: [1, 2] }));
      game.center = { position: [0, 0, -18] };
      const pose = [0, 1.5, -1, 0, 0];
      return [
        ...[0, 'auto'].map((depth) => roomsFrom(game, pose, { strategy: 'adjacency', depth })),
        game.roomAt().name,
      ];
    });
    expect(seen).toEqual(['adjacency: r4', 'adjacency: r0 r1 r3 r4 r5', 'r4']);
  });

  test('a game supplies its own strategy, and hears of each level', async () => {
    const seen = await inPage(async () => {
      const seen = [];
      const onLevel = ({ rooms, portals, doors }) =>
        seen.push(`${rooms.length} ${portals.length} ${doors[0].portals}`);
      const game = await lib.stage(lib.corridor(4, { doors: [1] }), {}, { onLevel });
      game.strategy = {
        name: 'odd',
        cull: ({ rooms }, view, show) => rooms.map((_, i) => i % 2 && view.eye[1] && show(i)),
      };
      seen.push(roomsFrom(game, [0, 1.5, -1, 0, 0]));
      game.strategy = { name: 'wrong', cull: (_level, _view, show) => show('r1') };
      await Promise.resolve()
        .then(() => game.draw())
        .catch((error) => seen.push(error.message));
      game.strategy = null;
      return [...seen, roomsFrom(game, [0, 1.5, -1, 0, 0])];
    });
    expect(seen).toEqual([
      '4 3 1',
      'odd: r1 r3',
      'strategy: showed room r1. Pass an index into level.rooms.',
      'portal: r0 r1',
    ]);
  });

  test('frozen culling keeps its rooms and clusters while the camera moves, and the catch-all can be tinted', async () => {
    const { stats, tinted } = await inPage(async () => {
      const game = await lib.stage(lib.corridor(4, { faces: [{ corners: lib.wall(-1, 1, 1, 2, -3) }] }));
      const state = lib.internalsOf(game);
      const from = (pose) => `${roomsFrom(game, pose)} ${game.stats.triangles}`;
      const stats = [from([1.5, 1.5, -3.5, 0, 0])];
      state.frozen = true;
      stats.push(from([0, 1.5, -14, 180, 0]));
      state.frozen = false;
      stats.push(from([0, 1.5, -14, 180, 0]));
      const plain = lib.shoot(game, [0, 1.5, -1, 0, 0]);
      state.tintCatchAll = true;
      return { stats, tinted: lib.compare(plain, lib.shoot(game)).pixels === plain.colour([16, 16, 16]) };
    });
    expect(stats[1]).toBe(stats[0]);
    expect(stats[2]).toContain('r0 r1 r2 r3');
    expect(tinted).toBe(true);
  });
});

test.each(['portal', 'adjacency'])(
  'a shut door stops %s culling, and is drawn from both sides',
  async (strategy) => {
    const seen = await inPage(async (strategy) => {
      const game = await lib.stage(lib.corridor(3, { doors: [0] }), { cull: { strategy } });
      const near = [0, 1.5, -1, 0, 0];
      const rooms = (pose, cull) => roomsFrom(game, pose, cull).split(': ')[1];
      const seen = [rooms(near), lib.shoot(game).at(160, 120).join()];
      seen.push(lib.shoot(game, [0, 1.5, -10, 180, 0]).at(160, 120).join(), game.stats.rooms.join(' '));
      seen.push(rooms(near, { closedDoors: false }), rooms(near, { closedDoors: true }));
      game.doors[0].open();
      game.step();
      return [...seen, rooms(near)];
    }, strategy);
    expect(seen).toEqual(['r0', '31,31,0', '31,31,0', 'r1 r2', 'r0 r1 r2', 'r0', 'r0 r1 r2']);
  },
);

describe('cameras', () => {
  test('split screen and an inset each show what they would alone, once they cull for themselves', async () => {
    const seen = await inPage(async () => {
      const game = await lib.stage(lib.corridor(6, { doors: [0, 2, 4] }), { resolution: [160, 240] });
      const poses = [
        [0, 1.5, -1, 10, 0],
        [0, 1.5, -14, -10, 0],
        [1, 2.5, -21, 20, -20],
      ];
      const alone = poses.map((pose, i) => {
        if (i === 2) game.setOptions({ resolution: [80, 60] });
        return lib.shoot(game, pose);
      });
      game.setOptions({ resolution: [320, 240] });
      game.camera.viewport = [0, 0, 0.5, 1];
      game.addCamera({ pose: poses[1], viewport: [0.5, 0, 0.5, 1] });
      const inset = game.addCamera({ pose: poses[2], viewport: [0.75, 0, 0.25, 0.25] });
      const seen = [roomsFrom(game, poses[0]), roomsFrom(game, poses[0], { perCamera: true })];
      const wanted = (x, y) =>
        x >= 240 && y < 60 ? alone[2].at(x - 240, y) : alone[Number(x >= 160)].at(x % 160, y);
      seen.push(lib.shoot(game).count((rgb, x, y) => rgb.join() !== wanted(x, y).join()));
      game.removeCamera(inset);
      game.camera.active = false;
      return [...seen, roomsFrom(game, poses[0]), lib.shoot(game).at(80, 120).join()];
    });
    expect(seen).toEqual(['portal: r0', 'portal: r0 r3 r4 r5', 0, 'portal: r3 r4', '0,0,0']);
  });

  test('games hear when rooms are shown, hidden, entered and left', async () => {
    const heard = await inPage(async () => {
      const game = await lib.stage(lib.corridor(3, { doors: [1] }));
      let heard = [];
      const names = ['roomShown', 'roomHidden', 'roomEntered', 'roomLeft'];
      const stops = names.map((name) => game.on(name, (room) => heard.push(`${name.slice(4)} ${room.name}`)));
      const after = async (action) => {
        heard = [];
        await action();
        return heard.join(', ');
      };
      const from = (z, yaw) => after(() => roomsFrom(game, [0, 1.5, z, yaw, 0]));
      const log = [
        await from(-1, 0),
        await from(-1.5, 0),
        await from(-1, 180),
        await from(-4.02, 0),
        await from(-6, 0),
      ];
      log.push(await after(() => game.load([lib.corridor(1)])));
      for (const stop of stops) stop();
      return [...log, await from(-1, 0)];
    });
    expect(heard).toEqual([
      'Shown r0, Shown r1, Entered r0',
      '',
      'Hidden r1',
      'Shown r1',
      'Left r0, Hidden r0, Entered r1',
      'Left r1, Hidden r1',
      '',
    ]);
  });

  test.each(['portal', 'adjacency'])(
    'two off-centre eyes in different rooms draw whole under %s',
    async (strategy) => {
      const seen = await inPage(async (strategy) => {
        const game = await lib.stage(lib.corridor(4, { doors: [1] }), { resolution: [200, 100] });
        game.addThing(redCube, { position: [0, 1.5, -10] });
        const state = lib.internalsOf(game);
        const { gl } = state;
        const eyes = [lib.createEye(), lib.createEye()];
        state.headset = { eyes, framebuffer: null };
        const draw = (strategy) => {
          game.setOptions({ xr: { cull: { strategy } } });
          eyes.forEach((eye, i) => {
            // Rolled a quarter turn, so that the eye's right is the world's up.
            const toWorld = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 1.5, i ? -8.5 : -1, 1];
            const projection = [1, 0, 0, 0, 0, 1, 0, 0, 0.6, -0.4, -1, -1, 0, 0, -0.1, 0];
            lib.aimHeadsetEye(
              eye,
              toWorld,
              projection,
              { x: i * 100, y: 0, width: 100, height: 100 },
              state.headsetOptions,
            );
          });
          game.draw();
          const data = new Uint8Array(200 * 100 * 4);
          gl.readPixels(0, 0, 200, 100, gl.RGBA, gl.UNSIGNED_BYTE, data);
          return lib.picture({ data, width: 200, height: 100 });
        };
        const whole = draw('none');
        const culled = draw(strategy);
        const red = (x, y) => culled.at(x, y)[0] > 29 && culled.at(x, y)[1] === 0;
        return [lib.compare(whole, culled).holes, game.stats.strategy, red(120, 70), red(150, 50)];
      }, strategy);
      expect(seen).toEqual([0, strategy, true, false]);
    },
  );
});

test.each(['portal', 'adjacency'])(
  'a near plane that cuts a wall or a shut door makes no hole under %s',
  async (strategy) => {
    const holes = await inPage(async (strategy) => {
      const game = await lib.stage(lib.corridor(3, { doors: [0] }));
      const holesAt = (pose) => {
        const [whole, culled] = ['none', strategy].map((each) => {
          game.setOptions({ cull: { strategy: each } });
          return lib.shoot(game, pose);
        });
        return lib.compare(whole, culled).holes;
      };
      const atDoor = [-3.87, -3.9, -3.93].map((z) => holesAt([0, 1.5, z, 0, 0]));
      game.camera.near = 1.5;
      return [...atDoor, holesAt([1.4, 1.5, -3, 0, 0])];
    }, strategy);
    expect(holes).toEqual([0, 0, 0, 0]);
  },
);

test('a camera can roll, and culling follows it', async () => {
  const seen = await inPage(async () => {
    const game = await lib.stage(lib.corridor(3));
    game.addThing(lib.crate(0.1, { color: [255, 0, 0], material: { unlit: true } }), {
      position: [0, 2, -3],
    });
    const holes = [17, 90, 180, -140].map((roll) => {
      game.camera.roll = roll;
      const [whole, culled] = ['none', 'portal'].map((strategy) => {
        game.setOptions({ cull: { strategy } });
        return lib.shoot(game, [0.3, 1, -1, 20, 5]);
      });
      return lib.compare(whole, culled).holes;
    });
    game.camera.roll = 90;
    return { holes, right: lib.shoot(game, [0, 1.5, -1, 0, 0]).at(212, 120) };
  });
  // With its top tipped to the left, what is above shows on the right.
  expect(seen).toEqual({ holes: [0, 0, 0, 0], right: [31, 0, 0] });
});
