/** Mirrors and warps as they are drawn, against the same places built plainly. */
import { beforeAll, describe, expect, test } from 'vitest';
import { joinPacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { useStage } from '../use-stage.ts';
import { builder, encode, endless, mirrored, PANE, placeAt, posesAround, sides, twoWings } from './levels.ts';

const inPage = useStage(() => {
  window.packs = {};
  window.FLAT = { look: { snap: false, dither: false }, resolution: [160, 120] };
  window.open = (name, options = {}, use = [lib.mirrors(), lib.warps()]) =>
    lib.stage(packs[name], { ...FLAT, ...options }, { use });
  window.RED = [31, 0, 0];
  window.cube = (game, position, more = {}) => {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
      [1, 2, 4].map((bit) => (bits & bit ? 0.25 : -0.25)),
    );
    const faces = ['0231', '4576', '0154', '2673', '0462', '1375'];
    const indices = faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((at) => Number(face[at])));
    const model = lib.createModel({ positions: corners, indices, materials: [{ unlit: true }] });
    return game.addThing(model, { position, tint: [1, 0, 0], ...more });
  };
  /** Two eyes 64 mm apart, side by side on the canvas, as an emulated headset's are. */
  window.shootEyes = (game, pose) => {
    const state = lib.internalsOf(game);
    const eyes = [lib.createEye(), lib.createEye()];
    const projection = [0.9, 0, 0, 0, 0, 0.9, 0, 0, 0.1, 0, -1, -1, 0, 0, -0.1, 0];
    const rig = (head) =>
      eyes.forEach((eye, index) => {
        const rotation = lib.turnByAngles([0, 0, 0, 1], head[3], head[4]);
        const axes = [0, 1, 2].map((axis) => lib.rotate([0, 0, 0].with(axis, 1), rotation));
        const place = axes[0].map((part, axis) => head[axis] + part * (index - 0.5) * 0.064);
        const toWorld = [...axes.flatMap((axis) => [...axis, 0]), ...place, 1];
        lib.aimHeadsetEye(
          eye,
          toWorld,
          projection,
          { x: index * 80, y: 0, width: 80, height: 120 },
          game.options,
        );
      });
    state.headsetOptions = {
      ...game.options,
      cull: { ...game.options.cull, strategy: 'adjacency', depth: 'auto' },
    };
    state.headset = { eyes, rig, framebuffer: null, fade: 0, vignette: 0 };
    game.player.pose = pose;
    game.draw();
    const data = new Uint8Array(160 * 120 * 4);
    state.gl.readPixels(0, 0, 160, 120, state.gl.RGBA, state.gl.UNSIGNED_BYTE, data);
    return lib.picture({ data, width: 160, height: 120 });
  };
});

const FAR = placeAt([40, 5, 10], 37);
const backing = (level) =>
  level.add(sides([-2, -1, -0.5], [2, 3, 0]), 9, {}, 'backing', { doubleSided: true });

/** A passage with a mirror on its west wall, joined end to end with a plain one so that it lies turned round. */
async function joinedMirror() {
  const piece = async (name, more) => {
    const level = builder();
    level.add(sides([-1, 0, 0], [1, 2.5, 6], -1, ['-z']), 1);
    level.pane('north-socket', placeAt([0, 0, 0], 180));
    more?.(level);
    return readPack(writePack(await level.bake({ about: { name } })));
  };
  const wing = await piece('wing', (level) => level.pane('glass-mirror', placeAt([-0.9, 0, 3], 90)));
  return joinPacks(await piece('base'), [{ pack: wing, socket: 'north', to: 'north' }]);
}

beforeAll(async () => {
  const slab = sides([-1, 0, -0.05], [1, 2.5, 0.05]).flat();
  const packs = {
    whole: await twoWings(),
    warped: await twoWings(FAR),
    doored: await twoWings(FAR, (level) => level.add([slab], 5, {}, 'gate-door')),
    window: await mirrored(true),
    mirror: await mirrored(),
    hung: await mirrored(false, backing),
    pool: await twoWings(undefined, (level) =>
      level.pane('pool-mirror', {}, undefined, sides([-1, -1, 2.5], [1, 0, 5.5])[3]),
    ),
    wardrobe: await twoWings(undefined, (level) => {
      const children = level.add([PANE], 6, placeAt([0, 0, 0.05]), 'glass-mirror');
      level.add([slab], 5, { children }, 'wardrobe-door');
    }),
    paired: await twoWings(placeAt([0, 0, 0], 180)),
    joined: await joinedMirror(),
    loop: await endless('warp'),
    gallery: await endless('mirror'),
  };
  for (const [name, pack] of Object.entries(packs)) {
    await inPage(
      ([key, text]) => {
        packs[key] = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      },
      [name, encode(pack)],
    );
  }
});

/** The poses at which one level has a hole against another. */
async function holesAgainst([built, joined, poses, headset]) {
  const strategies = ['portal', 'adjacency', 'frustum', 'none'];
  const shoot = headset ? shootEyes : lib.shoot;
  let game = await open(built, { cull: { strategy: 'none' } }, []);
  const wanted = poses.map((pose) => shoot(game, pose));
  game = await open(joined);
  return poses.flatMap((pose, index) => {
    game.setOptions({ cull: { strategy: strategies[(index >> 1) % 4], depth: 'auto' } });
    if (pose[2] >= 0) game.rig = undefined;
    else {
      // The body stands before the opening, and the head leans through.
      game.rig = (camera) => camera.splice(2, 1, pose[2]);
    }
    const { holes } = lib.compare(wanted[index], shoot(game, pose.with(2, Math.max(0, pose[2]))));
    return holes ? [{ pose, holes }] : [];
  });
}

describe.each([
  ['a screen', false],
  ['a headset', true],
])('on %s', (_, headset) => {
  test('a level joined by a warp has no hole against one built in one piece', async () => {
    expect(await inPage(holesAgainst, ['whole', 'warped', posesAround(200, !headset), headset])).toEqual([]);
  });

  test('a mirror has no hole against the reflected room, built behind a window', async () => {
    // A head cannot pass through a mirror, so at nearest one eye is on it.
    const keepOut = (pose) => pose.with(2, pose[2] + 0.032 * Math.abs(Math.sin((pose[3] * Math.PI) / 180)));
    const poses = posesAround(200, false).map((pose) => (headset ? keepOut(pose) : pose));
    expect(await inPage(holesAgainst, ['window', 'mirror', poses, headset])).toEqual([]);
  });
});

test('a game that leaves the plugins out sees a plain wall', async () => {
  const colors = await inPage(async () => {
    const found = [];
    for (const [name, use] of [
      ['mirror', [lib.warps()]],
      ['warped', [lib.mirrors()]],
      ['warped', []],
      ['warped', [lib.warps()]],
    ]) {
      const game = await open(name, {}, use);
      const picture = lib.shoot(game, [0, 1.25, 0.5, 0, 0]);
      found.push([
        picture.count(([r, g, b]) => r > 0 && r === g && g === b) === 160 * 120,
        !!game.raycast([0, 1, 1], [0, 0, -1], 1.5),
      ]);
    }
    return found;
  });
  expect(colors).toEqual([
    [true, true],
    [true, true],
    [true, true],
    [false, false],
  ]);
});

test('a mirror laid flat on a double-sided wall wins over it, with snapping on', async () => {
  const shares = await inPage(async () => {
    const poses = [
      [0, 1.5, 1, 0, 0],
      [0.5, 1, 7.5, 10, 5],
      [-0.7, 2, 0.5, -60, -20],
    ];
    const shots = [];
    for (const name of ['mirror', 'hung']) {
      const game = await open(name, { look: { dither: false } });
      shots.push(poses.map((pose) => lib.shoot(game, pose)));
    }
    return poses.map((_, index) => lib.compare(shots[0][index], shots[1][index]).holes / (160 * 120));
  });
  expect(Math.max(...shares)).toBeLessThan(0.02);
});

test('things show only in mirrors or never in them, and a mirror shows what the camera hides', async () => {
  const seen = await inPage(async () => {
    const game = await open('mirror');
    const thing = cube(game, [0.5, 1.5, 1.5]);
    const look = (changes) => {
      Object.assign(thing, { mirrors: undefined, hiddenFrom: null }, changes);
      const picture = lib.shoot(game, [0, 1.5, 3, 0, 0]);
      const redIn = (from, to) =>
        picture.count(([r, g], x) => r === 31 && g === 0 && x >= from && x < to) > 0;
      return [redIn(104, 160), redIn(80, 94)];
    };
    return [{}, { mirrors: 'only' }, { mirrors: 'never' }, { hiddenFrom: game.camera }].map(look);
  });
  expect(seen).toEqual([
    [true, true],
    [false, true],
    [true, false],
    [false, true],
  ]);
});

test('two warps that stand back to back show neither plain wall, with snapping on', async () => {
  const share = await inPage(async () => {
    const shots = [];
    for (const name of ['whole', 'paired'])
      shots.push(lib.shoot(await open(name, { look: { dither: false } }), [0.2, 1.5, 0.01, 70, -15]));
    return lib.compare(...shots).holes / (160 * 120);
  });
  expect(share).toBeLessThan(0.005);
});

test('a mirror on the floor shows the ceiling', async () => {
  const [down, up] = await inPage(async () => {
    const game = await open('pool');
    return [-80, 80].map((pitch) => lib.shoot(game, [0, 1.5, 4, 0, pitch]).at(80, 60));
  });
  expect(down).toEqual(up);
});

test('a mirror swings with its door, and its material tints it', async () => {
  const { seen, tint } = await inPage(async () => {
    const game = await open('wardrobe');
    const [door] = game.doors;
    const [{ tint }] = door.thing.entity.openings;
    Object.assign(door, { swing: 30, hinge: [0, 0, 0] });
    // Where a line along the passage goes, once the glass has turned it by twice the swing.
    cube(game, [0.65, 1.5, 0.44], { tint: [1, 1, 1] });
    const seen = [0, 1].map((openness) => {
      door.openness = openness;
      return lib.shoot(game, [0, 1.5, 3, 0, 0]).at(80, 60);
    });
    return { seen, tint };
  });
  const isTint = (pixel) => pixel.every((value, c) => Math.abs(value - 31 * tint[c]) < 1.5);
  expect([Math.min(...tint) < 0.9, ...seen.map(isTint)]).toEqual([true, false, true]);
});

test('a thing in a warp, props, fog, the sky and the flashlight look as they do in one piece', async () => {
  const holes = await inPage(async () => {
    const shots = [];
    for (const name of ['whole', 'warped']) {
      const game = await open(name, {
        look: { ...FLAT.look, fog: { color: [0.2, 0.3, 0.4], near: 1, far: 14 } },
      });
      const near = game.warps.find((warp) => warp.name === 'near');
      const beyond = (point) => near?.carry(point) ?? point;
      const rotation = near ? lib.turnByAngles([0, 0, 0, 1], near.turn) : [0, 0, 0, 1];
      const { geometry } = cube(game, [0.4, 1, 0.1]);
      const lit = { ...geometry, lit: true, materials: [{ name: '' }] };
      game.addThing(lit, { position: beyond([0, 1.5, -2]), rotation, tint: [0.5, 0.5, 0.5] });
      game.props.add(geometry, [{ position: beyond([-0.6, 0.5, -3]), rotation, tint: [0, 1, 0] }]);
      game.addThing(geometry, { layer: 'sky', position: [0, 0, -1] });
      const from = (pose) => [
        ...(pose[2] < 0 ? beyond(pose.slice(0, 3)) : pose.slice(0, 3)),
        pose[3] + (pose[2] < 0 ? (near?.turn ?? 0) : 0),
        pose[4],
      ];
      game.flashlight = { color: [1, 1, 1], range: 20 };
      shots.push(
        [
          [0, 1.5, 2, 0, -5],
          [-0.5, 1.5, -1.2, 190, -15],
          [-0.5, 1.2, 0.05, -80, -10],
        ].map((pose) => lib.shoot(game, from(pose))),
      );
    }
    const apart = (a, b) =>
      a.count((pixel, x, y) => pixel.some((value, c) => Math.abs(value - b.at(x, y)[c]) > 1));
    return shots[0].map((shot, index) => apart(shot, shots[1][index]));
  });
  expect(Math.max(...holes)).toBeLessThan(60);
});

test('two that face each other stop at the depth that the game sets, and fade out there', async () => {
  const found = await inPage(async () => {
    const results = [];
    for (const name of ['gallery', 'loop']) {
      const plugin = lib.mirrors({ depth: 2 });
      const game = await open(name, { resolution: [320, 240] }, [plugin, lib.warps()]);
      for (const depth of [2, 3]) {
        plugin.depth = depth;
        const picture = lib.shoot(game, [0, 1.25, 3, 0, 0]);
        const views = lib.internalsOf(game).openings.views.filter(({ drawn }) => drawn).length;
        // The floor, halfway along each passage in turn.
        const floor = (passage) =>
          picture.at(
            160,
            120 +
              Math.round(
                (game.size[1] * 1.25) / 2 / Math.tan((game.options.fov * Math.PI) / 360) / (6 * passage),
              ),
          )[1];
        results.push([views, picture.at(160, 120), Math.round((2 * floor(depth)) / floor(1))]);
      }
    }
    return results;
  });
  expect(found).toEqual([3, 4, 3, 4].map((views) => [views, [0, 0, 0], 1]));
});

test('an opening that is out of sight, or behind a shut door, costs no triangle', async () => {
  const counts = await inPage(async () => {
    const game = await open('doored');
    const views = (pose) => {
      lib.shoot(game, pose);
      return lib.internalsOf(game).openings.views.filter(({ drawn }) => drawn).length;
    };
    const shut = views([0, 1.5, 3, 0, 0]);
    game.doors[0].openness = 1;
    return [
      shut,
      views([0, 1.5, 3, 0, 0]),
      game.stats.rooms.length,
      views([0, 1.5, 3, 180, 0]),
      game.stats.rooms.length,
    ];
  });
  expect(counts).toEqual([1, 2, 3, 1, 1]);
});

test('walking through a warp shows, frame by frame, what walking through one piece does', async () => {
  const holes = await inPage(async () => {
    const films = [];
    for (const name of ['whole', 'warped']) {
      const game = await open(name);
      game.player.teleport([0.3, 0, 0.6], 15);
      game.input.feed('KeyW', 1);
      films.push(
        Array.from({ length: 60 }, (_, frame) => {
          game.tick(frame * 7);
          return lib.picture(game.readPixels());
        }),
      );
      films.push(game.player.position[0]);
    }
    return [
      films[3] > 30,
      films[0].reduce((sum, shot, frame) => sum + lib.compare(shot, films[2][frame]).holes, 0),
    ];
  });
  expect(holes).toEqual([true, 0]);
});

test('a mirror in a joined wing shows a prop that is behind the player', async () => {
  const reds = await inPage(async () => {
    const found = [];
    for (const use of [[lib.mirrors()], []]) {
      const game = await open('joined', { props: { hzb: true } }, use);
      game.props.add(lib.crate(0.2, { color: [255, 0, 0], material: { unlit: true } }), [
        { position: [-0.7, 1.2, -3] },
      ]);
      await lib.drawSettled(game, 3, [0, 1.2, -3, -90, 0]);
      found.push(lib.shoot(game).at(80, 60).join() === RED.join());
    }
    return found;
  });
  expect(reds).toEqual([true, false]);
});
