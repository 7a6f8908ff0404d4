import { describe, expect, test } from 'vitest';
import { addWeapon, animate, findBone, playCutscene } from '../../../engine/index.ts';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { importLevel } from '../../../formats/import/level.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { HOUSE } from '../../formats/cli/house.ts';
import { turn } from '../../formats/import/build.ts';
import { near } from '../../support/figures.ts';
import { filmSet } from '../../support/film-set.ts';
import { playOn } from '../../support/play.ts';
import { puppet } from '../../support/puppet.ts';
import { hasShared, shared } from '../../support/shared.ts';

async function bake(file = filmSet(), settings = {}) {
  const files = { 'set.gltf': file.text(), 'set.bake.json': JSON.stringify({ bounce: 0, ...settings }) };
  const { pack, summary } = await bakeLevel('set.gltf', memoryFiles(files));
  return { pack: readPack(writePack(pack)), warnings: summary.warnings };
}

const baked = await bake();

function play(pack = baked.pack) {
  const game = playOn(pack);
  const lamps = {};
  Object.assign(game, {
    size: [320, 240],
    lamps: { set: (name, brightness) => Object.assign(lamps, { [name]: brightness }) },
  });
  Object.assign(game.camera, { viewport: [0, 0, 1, 1], roll: 0 });
  let now = 0;
  game.tick(now);
  /** Draws frames at 60 a second. */
  const watch = (seconds) => {
    for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
      now += 1000 / 60 + 1e-6;
      game.tick(now);
    }
  };
  const thing = (name) => game.things.find(({ entity }) => entity?.name === name);
  return { game, lamps, watch, thing };
}

const closeTo = (numbers, digits = 1) => numbers.map((number) => expect.closeTo(number, digits));

test("the player's weapon stays out of the shot, and comes back after it", () => {
  const { game, watch } = play();
  game.xr = { active: false };
  const { thing } = addWeapon(game, '');
  const isHidden = () => {
    watch(0.1);
    game.emit('beforeDraw');
    return thing.hiddenFrom === game.camera;
  };
  const seen = [isHidden()];
  const cutscene = playCutscene(game, 'Intro');
  seen.push(isHidden());
  cutscene.skip();
  expect([...seen, isHidden()]).toEqual([false, true, false]);
});

test('the camera follows the animation, with its lens and its cuts, and is given back', async () => {
  const { game, watch } = play();
  const { camera } = game;
  const rig = () => {};
  Object.assign(game, { rig, center: game.player });
  const cutscene = playCutscene(game, 'Intro');
  watch(1);
  expect([...camera.pose, camera.roll]).toEqual(closeTo([1, 2, 0, 90, 0, 30]));
  expect(camera.fov).toBeCloseTo(50, 0);
  expect([near(camera.viewport), game.center, game.player.controlled]).toEqual([
    [0, 0.17, 1, 0.67],
    null,
    false,
  ]);
  watch(2.5);
  expect([...camera.pose, camera.fov]).toEqual(closeTo([0, 3, -3, 0, -90, 20]));
  watch(0.6);
  expect(await cutscene.ended).toEqual({ skipped: false });
  expect(camera).toMatchObject({ fov: null, roll: 0, viewport: [0, 0, 1, 1] });
  expect([game.rig, game.center, game.player.controlled]).toEqual([rig, game.player, true]);
  expect(baked.warnings.filter((warning) => /cutscene|animation/i.test(warning))).toEqual([]);
});

test('with no bars, the picture is as wide as the camera framed it', () => {
  const { game, watch } = play();
  playCutscene(game, 'Dolly', { letterbox: false });
  watch(1);
  expect(Math.tan((game.camera.fov * Math.PI) / 360) * (4 / 3)).toBeCloseTo(
    Math.tan((50 * Math.PI) / 360) * 2,
    1,
  );
  expect(game.camera.viewport).toEqual([0, 0, 1, 1]);
});

test('objects, their parts and lamps move with it, and stay where it leaves them', () => {
  const { game, watch, thing, lamps } = play();
  playCutscene(game, 'Intro');
  watch(2);
  expect([...thing('Chest').position, lamps.Candle, lamps.Torch]).toEqual(closeTo([3, 0.5, -1, 0.5, 0.5]));
  watch(3);
  expect([near(thing('Chest').position), lamps]).toEqual([[3, 0.5, -2], { Candle: 0, Torch: 1 }]);
  const lid = findBone(game, thing('Chest'), 'Lid');
  expect([near(lid.position), near(lid.rotation)]).toEqual([[3, 1, -2], near(turn(90, [1, 0, 0]))]);
});

test('an actor goes back to its own animator', () => {
  const { game, watch, thing } = play();
  animate(game, thing('Chest'));
  playCutscene(game, 'Intro');
  watch(5);
  expect(near(findBone(game, thing('Chest'), 'Lid').rotation)).toEqual([0, 0, 0, 1]);
});

test.each([0, 0.5, 1.5, 3.9])('skipped after %d s, it ends as it would have', async (seconds) => {
  async function run(skips) {
    const { game, watch, thing, lamps } = play();
    const heard = [];
    const walker = game.addCharacter({ position: [-3, 0, 0] });
    const events = {
      thunder: (skipping) => heard.push(['thunder', skipping]),
      'walk on': () => {
        walker.walk[2] = 1;
      },
    };
    const cutscene = playCutscene(game, 'Intro', { events });
    watch(seconds);
    if (skips) cutscene.skip();
    while (!cutscene.done) watch(1 / 60);
    const things = game.things.map(({ position, rotation }) => [position, rotation]);
    const state = { things, lamps, walker: walker.position, lid: findBone(game, thing('Chest'), 'Lid') };
    return { state, heard, result: await cutscene.ended };
  }
  const [watched, skipped] = [await run(false), await run(true)];
  expect(watched.state.walker[2]).toBeGreaterThan(1);
  expect(skipped.state).toEqual(watched.state);
  expect([watched.heard, skipped.heard, skipped.result]).toEqual([
    [['thunder', false]],
    [['thunder', seconds < 1]],
    { skipped: true },
  ]);
});

test('a press skips it, but not the one that began it, and a pause stops it', () => {
  const { game, watch } = play();
  const press = () => {
    game.input.feed('KeyE', 1);
    watch(1 / 60);
    game.input.feed('KeyE', 0);
    watch(0.5);
  };
  const cutscene = playCutscene(game, 'Intro');
  press();
  game.paused = true;
  watch(9);
  game.paused = false;
  expect(cutscene.time).toBeCloseTo(0.5, 1);
  press();
  expect(cutscene.done).toBe(true);
});

test('a load or another cutscene ends it, with the events that it had left', () => {
  const { game } = play();
  const heard = [];
  const events = { thunder: (skipping) => heard.push(skipping) };
  const [first, second] = [playCutscene(game, 'Intro', { events }), playCutscene(game, 'Intro', { events })];
  expect([first.done, second.done]).toEqual([true, false]);
  game.load(baked.pack);
  expect([second.done, heard, game.rig, game.player.controlled]).toEqual([
    true,
    [true, true],
    undefined,
    true,
  ]);
});

test("it follows the level's scale, and a wing's turn and names", async () => {
  const { pack } = await bake(filmSet(), { scale: 2 });
  for (const entity of pack.entities) entity.name = `east/${entity.name}`;
  Object.assign(pack.entities.at(-1), { position: [100, 0, 0], rotation: turn(90) });
  const { game, watch, thing } = play(pack);
  playCutscene(game, 'east/Intro');
  watch(3.5);
  expect(game.camera.pose.slice(0, 3)).toEqual(closeTo([94, 6, 0]));
  expect(thing('east/Chest').position).toEqual(closeTo([96.5, 1, -6]));
});

test('a camera that jumps between two frames cuts, and does not sweep', async () => {
  const file = filmSet();
  const times = Array.from({ length: 97 }, (_, frame) => frame / 24);
  const output = file.accessor(
    times.flatMap((time) => [time / 10, 2, time < 1 ? -3 : 3]),
    3,
  );
  file.json.animations[0].samplers[0] = { input: file.accessor(times, 1), output };
  const { game, watch } = play((await bake(file)).pack);
  playCutscene(game, 'Intro');
  const depths = new Set();
  for (let frame = 0; frame < 100; frame++) {
    watch(1 / 60);
    depths.add(near(game.camera.pose)[2]);
  }
  expect([...depths]).toEqual([-3, 3]);
});

describe('slips', () => {
  const changed = (name, extras) => {
    const file = filmSet();
    Object.assign(file.json.nodes.find((node) => node.name === name).extras, extras);
    return bake(file);
  };

  test('in the game are named', () => {
    const { game } = play();
    expect(() => playCutscene(game, 'intor')).toThrow(
      'the level has no cutscene "intor". Did you mean "Intro"?',
    );
    expect(() => playCutscene(game, 'Intro', { events: { thundre() {} } })).toThrow(
      /no event "thundre".*"thunder"/,
    );
    const modded = structuredClone(baked.pack);
    modded.entities.at(-1).properties.shots[0].node = 99;
    expect(() => playCutscene(play(modded).game, 'Intro')).toThrow(
      /the cutscene "Intro", shots\.0\.node is 99/,
    );
    expect(game.player.controlled).toBe(true);
  });

  test('in the level are named', async () => {
    const tinted = filmSet();
    tinted.json.animations[0].channels[1].target.extensions.KHR_animation_pointer.pointer =
      '/materials/0/alphaCutoff';
    expect((await bake(tinted)).warnings).toContainEqual(
      expect.stringContaining('"/materials/0/alphaCutoff" is left out'),
    );
    await expect(bake(filmSet(), { cutscenes: 'set.gltf' })).rejects.toThrow(/has one of that name already/);
    await expect(changed('Dolly', { events: 'thunder at 1' })).rejects.toThrow(
      /"events" of "Dolly".*such as "1.5 thunder/,
    );
    expect((await changed('Dolly', { events: '48 thunder' })).warnings).toContainEqual(
      expect.stringContaining('not frames'),
    );
    expect((await changed('Above', { cut: 0 })).warnings).toContainEqual(
      expect.stringContaining('both begin at 0 s'),
    );
    expect((await changed('Above', { cutscene: 'intro' })).warnings).toContainEqual(
      expect.stringContaining('Did you mean "Intro"'),
    );
  });
});

test('a level with no animation takes its cutscenes, and what they move, from another file', async () => {
  const film = filmSet();
  film.json.nodes.find(({ name }) => name === 'Lid').extras = { class: 'ghost', model: 'puppet' };
  const settings = { cutscenes: 'film.gltf', models: { puppet: 'puppet.gltf' } };
  const files = {
    ...HOUSE,
    'house.bake.json': JSON.stringify(settings),
    'film.gltf': film.text(),
    'puppet.gltf': puppet().text(),
  };
  const { pack, summary } = await bakeLevel('house.obj', memoryFiles(files));
  expect(pack.level.collision).toEqual(
    (await bakeLevel('house.obj', memoryFiles(HOUSE))).pack.level.collision,
  );
  expect(summary.warnings).toContainEqual(
    expect.stringMatching(/^film\.gltf: .*dims the lamp "Candle", which the level lacks/),
  );
  const { game, watch, thing } = play(pack);
  playCutscene(game, 'Intro');
  watch(5);
  expect([thing('Lid').model, near(thing('Lid').position), near(thing('Chest').position)]).toEqual([
    'puppet',
    [3, 1, -2],
    [3, 0.5, -2],
  ]);
  await expect(
    bakeLevel('house.obj', memoryFiles({ ...files, 'film.gltf': puppet().text() })),
  ).rejects.toThrow(/film\.gltf: has no animated camera/);
});

test('one from Blender plays: two cameras, a figure that travels as it acts, a lamp and an event', async () => {
  const { pack, summary } = await bakeLevel(`${import.meta.dirname}/../../fixtures/film.glb`, diskFiles());
  expect(summary.warnings.filter((warning) => /cutscene|animation/.test(warning))).toEqual([]);
  const { game, watch, thing, lamps } = play(pack);
  const heard = [];
  const cutscene = playCutscene(game, 'Intro', { events: { thunder: () => heard.push(cutscene.time) } });
  watch(1);
  expect([...game.camera.pose, game.camera.fov]).toEqual(closeTo([1, 1.5, 5, 0, 0, 22.9]));
  watch(0.75);
  expect([...game.camera.pose, game.camera.fov]).toEqual(closeTo([5, 2, 0, 90, 0, 44.1]));
  watch(0.5);
  expect([...heard, lamps.Candle]).toEqual(closeTo([1, 0.25]));
  expect([near(thing('Figure').position), near(findBone(game, thing('Figure'), 'Bone').position)]).toEqual([
    [0, 0, -3],
    [0, 1, -3],
  ]);
});

test.skipIf(!hasShared)(
  "the kit level's camera is a cutscene, and is still the entity that it was",
  async () => {
    const { scene } = await importLevel(shared('data', 'kit-level/marked.glb'), diskFiles());
    expect(scene.cutscenes).toMatchObject([
      { title: 'IntroCamAction', shots: [{ camera: 'IntroCam' }], actors: [] },
    ]);
    expect(scene.entities.map((entity) => entity.class)).toContain('introcam');
  },
);
