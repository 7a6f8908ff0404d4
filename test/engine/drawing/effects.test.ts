/** The kit's effects, as they show on the screen. */
import { describe, expect, test } from 'vitest';
import { usePage } from './use-page.ts';

const { run, page } = usePage();
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('particles', () => {
  test('2,000 take at most two draw calls, of every preset or in every blend mode', async () => {
    const costs = await run(async () => {
      await lib.house();
      const cost = (kinds) => {
        game.draw();
        const { drawCalls, triangles } = game.stats;
        const made = kinds.map((settings) => lib.addParticles(game, settings));
        for (const kind of made) kind.burst([0, 1.5, -3], 2000 / kinds.length);
        // The first frame also paints their textures.
        game.draw();
        game.draw();
        const added = [game.stats.drawCalls - drawCalls, game.stats.triangles - triangles];
        for (const kind of made) kind.remove();
        return added;
      };
      return [
        cost([{}]),
        cost(['sparks', 'fire', 'smoke', 'blood', 'dust'].map((preset) => ({ preset }))),
        cost([0, 1, 2, 3].map((blend) => ({ blend }))),
      ];
    });
    expect(costs).toEqual([
      [1, 4000],
      [2, 4000],
      [2, 4000],
    ]);
  });

  test('blend as the console does, and take the light where they are born', async () => {
    const [wall, ...seen] = await run(async () => {
      await lib.house({ probes: [{ room: 0, at: [0, 1, -2], light: [64, 64, 64] }] });
      const middle = () => lib.shoot(game, [1.2, 1.5, -2, 0, 0]).at(160, 120);
      const seen = [middle()];
      for (const more of [...[null, 0, 1, 2, 3].map((blend) => ({ blend })), { blend: null, unlit: false }]) {
        const kind = lib.addParticles(game, { color: '#404040', size: 0.5, ...more });
        kind.burst([1.2, 1.5, -3], 1);
        seen.push(middle());
        kind.remove();
      }
      return seen;
    });
    const modes = [
      () => 8,
      (back) => (back + 8) / 2,
      (back) => back + 8,
      (back) => back - 8,
      (back) => back + 2,
      () => 4,
    ];
    expect(seen).toEqual(
      modes.map((mode) => wall.map((back) => expect.closeTo(Math.max(0, Math.min(31, mode(back))), -0.1))),
    );
  });

  test('are left out while their room is hidden, and found again when they drift into another', async () => {
    const drawn = await run(async () => {
      await lib.house();
      const kind = lib.addParticles(game, { gravity: 0, drag: 0, spread: 0, speed: 2, life: 100 });
      const quads = () => {
        game.draw();
        return game.things.at(-1).geometry.indexCount / 6;
      };
      kind.burst([0, 1, -3], 10, [0, 0, 1]);
      kind.burst([0, 1, -4.5], 100, [0, 0, 1]);
      const shut = quads();
      game.setOptions({ cull: { perCamera: true } });
      const second = game.addCamera({ pose: [0, 1.5, -7, 180, 0] });
      const withCamera = quads();
      game.removeCamera(second);
      const without = quads();
      game.step(60);
      return [shut, withCamera, without, quads()];
    });
    expect(drawn).toEqual([10, 110, 10, 110]);
  });

  test('stream at their rate, stay on the floor, die, and leave with the level', async () => {
    const seen = await run(async () => {
      await lib.house();
      const kind = lib.addParticles(game, {
        preset: 'blood',
        color: '#ff0000',
        unlit: true,
        life: 6,
        speed: 0,
        max: 50,
      });
      const source = game.addThing('', { position: [0, 1, -3] });
      const stream = kind.stream(source, 20);
      const after = (steps) => {
        game.step(steps);
        return kind.count;
      };
      const counts = [after(58)];
      source.visible = false;
      counts.push(after(60));
      const landed = lib.shoot(game, [0, 1.5, -1, 0, -35]).colour(lib.RED) > 0;
      source.visible = true;
      counts.push(after(120));
      stream.stop();
      counts.push(after(480));
      kind.stream([0, 1, -3]);
      game.step(10);
      await game.load([lib.housePack()]);
      counts.push(after(10));
      kind.burst([0, 1.5, -2]);
      await lib.loseAndRestore(game);
      return { counts, landed, again: lib.shoot(game).colour(lib.RED) > 0 };
    });
    expect(seen).toEqual({ counts: [20, 20, 50, 0, 0], landed: true, again: true });
  });
});

describe('decals', () => {
  test('stop at the edge of their surface, follow a door, and leave with the level', async () => {
    const seen = await run(async () => {
      await lib.house();
      const marks = lib.addDecals(game, { texture: 'poster', unlit: true, size: 1 });
      const green = () => lib.shoot(game, [0, 1.5, -1, 0, 0]).colour(lib.GREEN);
      const mark = (x) => marks.add(game.raycast([x, 1.2, -1], [0, 0, -1]), { angle: 0 });
      mark(1.3);
      const whole = green();
      marks.clear();
      // A fifth of it would hang in the doorway.
      mark(0.8);
      game.doors[0].thing.visible = false;
      const clipped = green() / whole;
      game.doors[0].thing.visible = true;
      marks.clear();
      mark(0);
      const left = () => lib.shoot(game).count((pixel, x) => x < 160 && pixel.join() === '0,31,0') / green();
      const shares = [left()];
      game.doors[0].thing.position[0] -= 0.6;
      shares.push(left());
      await lib.loseAndRestore(game);
      shares.push(left());
      await game.load([lib.housePack()]);
      return { whole, clipped, shares, after: [green(), marks.count, game.things.length] };
    });
    expect(seen.whole).toBeGreaterThan(2000);
    expect(seen).toMatchObject({
      clipped: expect.closeTo(0.8, 1),
      shares: [expect.closeTo(0.5, 1), 1, 1],
      after: [0, 0, 1],
    });
  });

  test('never sink into their wall, and show on the far side of a shut door', async () => {
    const { least, farSide } = await run(async () => {
      await lib.house();
      const marks = lib.addDecals(game, { texture: 'poster', unlit: true, size: 0.6 });
      const decal = marks.add(game.raycast([0, 1.5, -2], [1, 0, 0]));
      const random = lib.seeded(5);
      let least = 1;
      for (let i = 0; i < 12; i++) {
        const pose = lib.lookAt(
          [random() * 3 - 1.5, 0.3 + random() * 2.4, -0.2 - random() * 3.5, 0, 0],
          [2, 1.5, -2],
        );
        const onWall = lib.shoot(game, pose).colour(lib.GREEN);
        game.strategy = { name: 'one', cull: (_level, _view, show) => show(2) };
        decal.bounds = { min: [-9, -9, -12], max: [9, 9, 9] };
        least = Math.min(least, onWall / lib.shoot(game).colour(lib.GREEN));
        game.strategy = null;
      }
      game.doors[0].thing.position[2] += 0.3;
      marks.add(game.raycast([0, 1.2, -6], [0, 0, 1]));
      game.strategy = { name: 'one', cull: (_level, _view, show) => show(1) };
      return { least, farSide: lib.shoot(game, [0, 1.5, -6, 180, 0]).colour(lib.GREEN) };
    });
    expect(least).toBe(1);
    expect(farSide).toBeGreaterThan(500);
  });

  test('keep only the newest, and go with their thing', async () => {
    const counts = await run(async () => {
      await lib.house();
      const marks = lib.addDecals(game, { max: 3 });
      const made = [-1, 1, 1, 0, 0].map((x) => marks.add(game.raycast([x, 1, -1], [0, 0, -1])));
      marks.add(undefined);
      const kept = made.map((thing) => game.things.includes(thing));
      game.doors[0].thing.remove();
      game.draw();
      return [kept, made[4].drawn, marks.count];
    });
    expect(counts).toEqual([[false, false, true, true, true], false, 1]);
  });
});

test('a blob shadow halves the light once, on a rug too, shrinks with height and goes with its caster', async () => {
  const seen = await run(async () => {
    const rug = {
      corners: [
        [0, 0.004, -1],
        [1, 0.004, -1],
        [1, 0.004, -3],
        [0, 0.004, -3],
      ],
      color: [240, 240, 240],
      rooms: [0],
    };
    await lib.house({ faces: [rug] });
    game.setOptions({ look: { snap: false } });
    const look = () => lib.shoot(game, [0, 2, -2, 0, -89]);
    const bare = look();
    const area = () => lib.compare(bare, look()).pixels;
    const caster = game.addThing('', { position: [0, 0, -2] });
    lib.addBlobShadow(game, caster);
    const shares = [150, 170].map((x) => look().at(x, 124)[2] / bare.at(x, 124)[2]);
    const areas = [area()];
    caster.position[1] = 2;
    areas.push(area());
    await game.load([lib.housePack({ faces: [rug] })]);
    await lib.loseAndRestore(game);
    areas.push(area());
    caster.remove();
    areas.push(area());
    lib.addBlobShadow(game, game.addCharacter({ position: [0, 0, -2] }));
    areas.push(area());
    await game.load([lib.housePack({ faces: [rug] })]);
    return { shares, areas: [...areas, area()], things: game.things.length };
  });
  const [low, high, again, removed, ofCharacter, unloaded] = seen.areas;
  expect(seen.shares).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
  expect(high / low).toBeCloseTo(0.25, 1);
  expect(ofCharacter).toBeGreaterThan(1000);
  expect([again, removed, unloaded, seen.things]).toEqual([high, 0, 0, 1]);
});

test('a weapon is whole against a wall, in the light of the eye, and moves when told', async () => {
  const seen = await run(async () => {
    await lib.house({ probes: [{ room: 0, at: [0, 1, -2], light: [64, 0, 0] }] });
    const weapon = lib.addWeapon(game, lib.createModel(lib.square(0.05)), {
      position: [0.2, -0.2, -0.8],
      angles: [0, 0, 0],
    });
    const isOwn = ([red, green, blue]) => red > 10 && red < 20 && !green && !blue;
    const area = (x = 0) => lib.shoot(game, [x, 1.5, -2, -90, 0]).count(isOwn);
    const areas = [area(), area(1.7)];
    const line = structuredClone(weapon.aim());
    weapon.kick();
    areas.push(area());
    lib.pass(game, 60);
    weapon.swing();
    lib.pass(game, 13);
    game.draw();
    const swungTo = weapon.thing.position[0];
    lib.pass(game, 30);
    areas.push(area());
    weapon.lowered = true;
    lib.pass(game, 20);
    return { areas: [...areas, area()], line, swungTo };
  });
  const [open, atWall, kicked, settled, lowered] = seen.areas;
  expect(open).toBeGreaterThan(300);
  expect([atWall, settled, lowered]).toEqual([open, open, 0]);
  expect(kicked).toBeGreaterThan(open);
  expect(seen.swungTo).toBeLessThan(-0.1);
  const near = (point) => point.map((value) => expect.closeTo(value));
  expect(seen.line).toEqual({
    from: near([1.7, 1.5, -2]),
    direction: near([1, 0, 0]),
    muzzle: near([2.8, 1.3, -1.8]),
  });
});

test('a weapon that starts lowered is not in the first frame', async () => {
  const drawn = await run(async () => {
    await lib.house();
    const weapons = [false, true].map((lowered) =>
      lib.addWeapon(game, lib.createModel(lib.square(0.05)), { lowered }),
    );
    game.draw();
    return weapons.map(({ thing }) => thing.drawn);
  });
  expect(drawn).toEqual([true, false]);
});

test('an item of any size turns within its circle, over a menu', async () => {
  const seen = await run(async () => {
    const hud = lib.ui();
    await lib.house({}, { use: [hud] });
    hud.open({ title: 'Bag', items: [{ label: 'Key' }] });
    const item = lib.showItem(game, null, { at: [200, 100], size: 80, spin: 300 });
    return [0.05, 30].flatMap((side) => {
      const faces = lib.boxFaces([side, side, side], [2 * side, 3 * side, 2 * side], { color: [255, 0, 0] });
      item.show({ ...lib.handGeometry(faces), lit: true });
      return [0, 1].map(() => {
        lib.pass(game, 5);
        const shot = lib.shoot(game);
        const outside = shot.count(
          (pixel, x, y) => pixel.join() === '31,0,0' && Math.hypot(x - 200, y - 100) > 42,
        );
        return { inside: shot.colour(lib.RED), outside };
      });
    });
  });
  for (const { inside, outside } of seen) expect([inside > 1500, outside]).toEqual([true, 0]);
  expect(seen[0].inside).not.toBe(seen[1].inside);
});

test('a monitor costs nothing while it is out of sight, even if it sees itself', async () => {
  const seen = await run(async () => {
    await lib.house();
    const cost = (pose) => {
      lib.shoot(game, pose);
      return game.stats.drawCalls;
    };
    const [facing, away, nextDoor] = [
      [1.2, 1.5, -2, 0, 0],
      [1.2, 1.5, -2, 180, 0],
      [1.2, 1.5, -6, 180, 0],
    ];
    const before = [facing, away, nextDoor].map(cost);
    const monitor = lib.addMonitor(game, { pose: [0, 2, -1, 0, 0], position: [1.2, 1.5, -4] });
    const added = [facing, away, nextDoor].map((pose, i) => cost(pose) - before[i]);
    monitor.remove();
    return { added, left: [cost(facing) - before[0], game.cameras.length] };
  });
  expect(seen.added[0]).toBeGreaterThan(2);
  expect([...seen.added.slice(1), ...seen.left]).toEqual([0, 0, 0, 1]);
});

test.each(['addCrt', 'addVhs'])(
  '%s draws at the screen’s size, and keeps the picture’s colors',
  async (name) => {
    const seen = await run(async (add) => {
      await lib.house();
      const mean = (shot) =>
        [0, 1, 2].map(
          (c) =>
            shot.data.reduce((sum, byte, i) => sum + (i % 4 === c ? byte : 0), 0) / shot.width / shot.height,
        );
      const plain = mean(lib.shoot(game));
      const filter = lib[add](game);
      const shot = lib.shoot(game);
      for (const key of Object.keys(filter.uniforms)) filter.uniforms[key] = 0;
      const changed = lib.compare(shot, lib.shoot(game)).pixels;
      return {
        size: [shot.width, shot.height],
        ratios: mean(shot).map((value, c) => value / plain[c]),
        changed,
      };
    }, name);
    expect(seen.size).toEqual([640, 480]);
    expect(seen.changed).toBeGreaterThan(100_000);
    for (const ratio of seen.ratios) expect(Math.abs(1 - ratio)).toBeLessThan(0.15);
  },
);

test('a fade runs while paused, resolves when done or overtaken, and is not broken by a flash', async () => {
  const seen = await run(async () => {
    await lib.house();
    game.paused = true;
    const after = (frames) => {
      lib.pass(game, frames);
      return game.fade.amount;
    };
    after(1);
    const out = lib.fadeOut(game, { seconds: 0.34, color: '#0000ff' });
    const amounts = [after(10)];
    lib.flash(game);
    amounts.push(after(11));
    await out;
    lib.flash(game);
    const color = lib.shoot(game).at(9, 9);
    const overtaken = lib.fadeIn(game, { seconds: 100 });
    lib.fadeIn(game, { seconds: 0 });
    await overtaken;
    amounts.push(after(1));
    lib.flash(game);
    return { color, amounts: [...amounts, game.fade.amount, after(20)] };
  });
  expect(seen).toEqual({ color: [0, 0, 31], amounts: [expect.closeTo(0.5), 1, 0, 0.4, 0] });
});

test('a shake moves the picture and not the aim, dies away, and heeds a wish for less motion', async () => {
  const shaken = () =>
    run(async () => {
      await lib.house();
      lib.pass(game, 30);
      const still = lib.shoot(game);
      lib.shake(game);
      const moved = lib.compare(still, lib.shoot(game)).pixels > 0;
      const pose = [...game.camera.pose.slice(3), game.camera.roll, game.player.yaw];
      lib.pass(game, 30);
      return { moved, pose, after: lib.compare(still, lib.shoot(game)).pixels };
    });
  expect(await shaken()).toEqual({ moved: true, pose: [0, 0, 0, 0], after: 0 });
  await page().emulateMedia({ reducedMotion: 'reduce' });
  expect(await shaken()).toMatchObject({ moved: false });
});

test('fullscreen fills the screen with a small canvas, and gives it its style back', async () => {
  await run(async () => {
    await lib.house();
    Object.assign(game.canvas.style, { width: '200px', height: '150px' });
    addEventListener('keydown', () => Object.assign(window, { entered: lib.toggleFullscreen(game) }), {
      once: true,
    });
  });
  await page().keyboard.press('f');
  expect(await run(async () => [await entered, game.canvas.clientWidth === innerWidth])).toEqual([
    true,
    true,
  ]);
  await run(() => document.exitFullscreen());
  await page().waitForFunction(() => game.canvas.clientWidth === 200, null, { polling: 20 });
  await run(() => Object.assign(game.canvas.style, { width: '100vw', height: '100vh' }) && 0);
});

test('footsteps sound by the maker’s name for the floor, with each stride and each landing', async () => {
  const seen = await run(async () => {
    const floor = (name, from, to) => ({
      corners: [
        [-1, 0.1, from],
        [1, 0.1, from],
        [1, 0.1, to],
        [-1, 0.1, to],
      ],
      material: { name },
      rooms: [0],
    });
    const faces = [floor('Wood.001', 0, -2), floor('Stone (wet)', -2, -4)];
    await lib.house({ faces, spawn: [0, 1.6, -0.4, 0, 0] });
    for (const name of ['creak', 'knock', 'tap']) game.pack.sounds.set(name, lib.chord());
    const heard = [];
    const sound = { play: (name) => heard.push(name) };
    const step = (material) => heard.push(material);
    const feet = lib.addFootsteps(game, {
      stride: 1,
      sound,
      sounds: { 'wood*': ['creak', 'knock'], '*': 'tap' },
      step,
    });
    game.input.feed('KeyW', 1);
    // It ends up pushing at the door, which is not walking.
    game.step(240);
    game.input.feed('KeyW', 0);
    const walked = heard.splice(0);
    game.player.teleport([0, 1, -1]);
    game.step(60);
    feet.remove();
    game.player.teleport([0, 1, -3]);
    game.step(60);
    return [walked, heard];
  });
  expect(seen).toEqual([
    ['creak', 'Wood.001', 'knock', 'Wood.001', 'tap', 'Stone (wet)'],
    ['knock', 'Wood.001'],
  ]);
});

test('each slip is named, and leaves nothing behind', async () => {
  const { said, left } = await run(async () => {
    await lib.house();
    const call =
      (name, ...rest) =>
      () =>
        lib[name](game, ...rest);
    const pose = [0, 1, 0, 0, 0];
    const said = lib.refusals(
      call('addParticles', { colour: '#ff0000' }),
      call('addParticles', { preset: 'steam' }),
      call('addParticles', 'fire'),
      call('addParticles', { size: [1, 2] }),
      call('addParticles', { blend: 'add' }),
      call('addDecals', { texture: 'postr' }),
      call('addDecals', { color: 'red' }),
      call('addBlobShadow', undefined),
      call('addWeapon', 'laef'),
      call('addWeapon', 'leaf', { position: [1, 2] }),
      call('addMonitor', { pose }),
      call('addMonitor', { pose, texture: 'poster', size: [640, 480] }),
      call('addFootsteps', { sounds: { '*': 'step' } }),
      call('addFootsteps', { sound: {}, sounds: { '*': 'step' } }),
      call('shake', 2),
      call('addCrt', { scanline: 1 }),
    );
    const left = [game.things.length, game.cameras.length];
    const sparks = lib.addParticles(game);
    return {
      left,
      said: [
        ...said,
        ...lib.refusals(
          () => sparks.burst(game.player),
          () => sparks.burst([0, 0, 0], [0, 1, 0]),
        ),
      ],
    };
  });
  expect(said).toEqual(
    matching(
      /"color"\?/,
      /one of sparks/,
      /as \{/,
      /size is \[1,2\]/,
      /1 to add/,
      /"poster"/,
      /#rrggbb/,
      /\[x, y, z\]/,
      /"leaf"/,
      /3 numbers/,
      /position for its screen/,
      /640×480/,
      /both sound/,
      /no sound "step"/,
      /as \{/,
      /"scanlines"/,
      /\[x, y, z\]/,
      /a count/,
    ),
  );
  expect(left).toEqual([1, 1]);
});
