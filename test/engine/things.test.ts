/** Things and sprites: when they are drawn, and how. */
import { expect, test } from 'vitest';
import { addScenery } from './scenery.ts';
import { useStage } from './use-stage.ts';

const inPage = useStage(addScenery);

test('a thing is drawn when any room that it touches is, and when it is in none', async () => {
  const drawn = await inPage(async () => {
    const game = await lib.stage(lib.corridor(3, { doors: [0] }));
    const thing = game.addThing(redCube);
    const at = (z, changes = {}) => {
      Object.assign(thing, { position: [1.5, 1.5, z], ...changes });
      game.draw();
      return thing.drawn;
    };
    const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    return [
      at(-3.5),
      at(-4.1),
      at(-6),
      at(-6, { scale: [12, 1, 1], rotation: quarter }),
      at(-30),
      at(-3.5, { visible: false }),
    ];
  });
  expect(drawn).toEqual([true, true, false, true, true, false]);
});

test('a thing behind either of two doorways into a room is seen, in either order of portals', async () => {
  const seen = await inPage(async () => {
    const seen = [];
    for (const sides of [
      [-1.5, 1],
      [1, -1.5],
    ]) {
      const rooms = [0, 1].map((i) => ({ name: `r${i}`, min: [-4, 0, -4 * i - 4], max: [4, 3, -4 * i] }));
      const portals = sides.map((x) => ({
        name: `${x}`,
        rooms: [0, 1],
        corners: lib.wall(x, 0, x + 0.5, 2, -4),
      }));
      const game = await lib.stage(lib.handPack({ rooms, portals, spawn: [0, 1, -0.1, 0, 0] }));
      const thing = game.addThing(redCube);
      for (const x of [-1.9, 1.9]) {
        thing.position = [x, 1, -6];
        seen.push(lib.shoot(game).colour(RED) > 100);
      }
    }
    return seen;
  });
  expect(seen).toEqual([true, true, true, true]);
});

test('a mirrored thing is not inside out; new vertices, tints and baked light all show', async () => {
  const seen = await inPage(async () => {
    const probes = [
      { room: 0, at: [-1, 1.5, -3], light: [255, 0, 0] },
      { room: 0, at: [1, 1.5, -3], light: [0, 0, 255] },
    ];
    const game = await lib.stage(lib.corridor(1, { probes }));
    const faces = [{ corners: lib.wall(-0.2, -0.2, 0.2, 0.2, 0), color: [255, 0, 0] }];
    const thing = game.addThing({ ...lib.handGeometry(faces), lit: true }, { position: [0, 1.5, -3] });
    const area = () => lib.shoot(game).colour(RED);
    const small = area();
    thing.scale[0] = -1;
    const mirrored = area() === small;
    // From far outside the old bounds, which must follow.
    thing.position[1] = 9.5;
    thing.setVertices(
      lib.handGeometry([{ ...faces[0], corners: lib.wall(-0.4, -8.4, 0.4, -7.6, 0) }]).vertices,
    );
    const grown = Math.round(area() / small);
    thing.tint = [0.5, 1, 1];
    const tinted = lib.shoot(game).at(160, 120).join();
    thing.show(cube([128, 128, 128]));
    const lights = [-1, 1].map((x) => {
      thing.position = [x, 1.5, -3];
      return lib
        .shoot(game)
        .at(160 + x * 110, 120)
        .map((value) => Number(value > 12))
        .join('');
    });
    thing.remove();
    return { mirrored, grown, tinted, lights, left: game.things.length };
  });
  expect(seen).toEqual({ mirrored: true, grown: 4, tinted: '16,0,0', lights: ['100', '001'], left: 0 });
});

test('a sprite faces the camera from all round, and shows one frame of its texture', async () => {
  const areas = await inPage(async () => {
    const textures = { sheet: lib.handTexture(8, 4, 4, (x, y) => (x < 4 ? 0x03e0 : y < 2 ? 31 : 0)) };
    const game = await lib.stage(lib.handPack({ textures }));
    const sprite = { texture: 'sheet', size: [1, 2], frame: [0.5, 0, 0.5, 1] };
    const thing = lib.addSprite(game, sprite);
    const area = (pose) => lib.shoot(game, pose).count((rgb) => rgb[0] - 1000 * rgb[1] > 0);
    const around = [area([0, 1, 4, 0, 0]), area([4, 1, 0, 90, 0]), area([0, 1, -4, 180, 0])];
    thing.setSprite({ ...sprite, upright: false });
    return [...around, area([0, 4, 0, 0, -90])];
  });
  // One square metre at 4 m is 52 pixels a side.
  for (const area of areas) expect(Math.abs(area - 52 * 52)).toBeLessThanOrEqual(2 * 53);
});

test('a game’s own things outlive a load, the level’s do not, and a wrong name suggests the right one', async () => {
  const seen = await inPage(async () => {
    const game = await lib.stage(lib.corridor(2, { doors: [0], models: { crate: redCube } }));
    game.addThing('crate', { position: [0, 1.5, -3] });
    const middle = () => lib.shoot(game).at(160, 120).join();
    const seen = [middle(), game.things.length];
    await game.load([lib.corridor(2, { models: { crate: { ...cube([0, 255, 0]), lit: true } } })]);
    seen.push(middle(), game.things.length);
    const mistakes = [() => game.addThing('crates'), () => game.things[0].setVertices(new Uint8Array(32))];
    for (const mistake of mistakes)
      await Promise.resolve()
        .then(mistake)
        .catch((error) => seen.push(error.message));
    return seen;
  });
  expect(seen).toEqual([
    '31,0,0',
    2,
    '0,31,0',
    1,
    'game: the pack has no model "crates". Did you mean "crate"?',
    "game: setVertices got 32 bytes. The model's are 768.",
  ]);
});

test('a game may add fields of its own to all that it is handed', async () => {
  const changed = await inPage(async () => {
    const game = await lib.stage(lib.corridor(2, { doors: [0] }));
    game.addThing(lib.crate(), { position: [0, 1.5, -3] });
    game.overlay.context.fillRect(0, 0, 9, 9);
    const before = lib.shoot(game);
    const handed = [
      game,
      ...game.things,
      game.camera,
      game.overlay,
      game.props,
      game.player,
      game.doors[0],
      game.input,
    ];
    const names = [
      'state',
      'shape',
      'box',
      'rooms',
      'version',
      'revision',
      'vertices',
      'distance',
      'own',
      'moves',
    ];
    for (const object of handed) for (const name of names) object[name] = 'idle';
    game.overlay.canvas = 'mine';
    for (const thing of game.things) Object.assign(thing, { facing: 'left', layer: 3, bounds: [1, 2] });
    game.tick(0);
    return lib.compare(before, lib.shoot(game)).pixels;
  });
  expect(changed).toBe(0);
});

test('a level that lacks a model or a texture of the game’s own things is warned of, once for each', async () => {
  const warnings = await inPage(async () => {
    const textures = { moss: lib.handTexture(4, 4, 4, () => 1) };
    const game = await lib.stage(
      lib.corridor(1, { textures, models: { crate: lib.crate(), urn: lib.crate() } }),
    );
    game.addThing('crate');
    game.props.add('urn', [{ position: [0, 0, 0] }]);
    lib.addSprite(game, { texture: 'moss', size: [1, 1] });
    const { warn } = console;
    const heard = [];
    console.warn = (text) => heard.push(text);
    game.draw();
    heard.push('load');
    await game.load([lib.corridor(1)]);
    game.draw();
    game.draw();
    console.warn = warn;
    return heard;
  });
  expect(warnings).toEqual(
    ['load', 'no model "crate"', 'no model "urn"', 'no texture "moss"'].map((text) =>
      expect.stringContaining(text),
    ),
  );
});

test('when the game’s own code throws on a new level, the old one stays and an error event says why', async () => {
  const seen = await inPage(async () => {
    const use = [
      lib.entityClass('door', {}, (door) => {
        if (door.name === 'door1') throw new Error('no such door');
        return {};
      }),
    ];
    const game = await lib.stage(lib.corridor(2, { doors: [0] }), {}, { use, messages: false });
    const before = lib.shoot(game, [1, 1.5, -2, 10, 0]);
    const errors = [];
    game.on('error', ({ message }) => errors.push(message));
    await game.load([lib.corridor(4, { doors: [1] })]).catch(({ message }) => errors.push(message));
    return { errors, rooms: game.level.rooms.length, changed: lib.compare(before, lib.shoot(game)).pixels };
  });
  expect(seen).toEqual({
    errors: Array(2).fill(expect.stringContaining('no such door')),
    rooms: 2,
    changed: 0,
  });
});
