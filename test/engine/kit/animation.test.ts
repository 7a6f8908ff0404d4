import { beforeAll, describe, expect, test, vi } from 'vitest';
import {
  animate,
  attach,
  canSee,
  findBone,
  hideMeshes,
  overlapFigures,
  raycastFigures,
  showMeshes,
} from '../../../engine/index.ts';
import { turn } from '../../formats/import/build.ts';
import { bakeCast, drawnPoints, near, stageFor } from '../../support/figures.ts';
import { box } from '../../support/play.ts';
import { puppet } from '../../support/puppet.ts';

let models;
beforeAll(async () => {
  models = await bakeCast(
    {
      puppet: 'puppet.gltf',
      tiny: { file: 'puppet.gltf', scale: 0.1, yaw: 90 },
      ape: { file: 'ape.gltf', clips: [], clipsFrom: 'puppet' },
    },
    { 'puppet.gltf': puppet().text(), 'ape.gltf': puppet(1).text() },
  );
});

function figure(model = 'puppet', placement = {}, walls = []) {
  const { game, add, pass } = stageFor(models, walls);
  const thing = add(model, placement);
  const at = (bone) => near(findBone(game, thing, bone).position);
  return { game, add, pass, thing, at, animator: animate(game, thing) };
}

describe('clips', () => {
  test('loop, hold their last pose, or run backward', () => {
    const { animator, at, pass } = figure();
    animator.play('walk');
    pass(2.5);
    expect([at('root'), animator.done, animator.duration]).toEqual([[0, 0, -0.5], false, 2]);
    animator.play('walk', { loop: false });
    pass(9);
    expect([at('root'), animator.done]).toEqual([[0, 0, -2], true]);
    animator.speed = -2;
    animator.play('walk', { blend: 0 });
    pass(1.25);
    expect(at('root')).toEqual([0, 0, -1.5]);
    animator.time = 0.25;
    expect(at('root')).toEqual([0, 0, -0.25]);
  });

  test('blend into one another', () => {
    const { animator, at, pass } = figure();
    animator.play('walk');
    pass(1);
    animator.play('wave', { blend: 1 });
    pass(0.25);
    expect(at('hips')).toEqual([0, 1.25, -0.75]);
    pass(1);
    expect(at('hips')).toEqual([0, 2, 0]);
  });

  test('that are misspelt are told with the model and the near matches', () => {
    const { animator, game, add } = figure();
    expect(() => animator.play('Attack')).toThrow(
      'model "puppet" has no clip "Attack". Did you mean "1H_Melee_Attack_Chop"?',
    );
    expect(() => animator.play('wlak')).toThrow(/Did you mean "walk"/);
    expect(() => animator.layer('Chest')).toThrow(/model "puppet" has no bone "Chest".*"chest"/);
    expect(() => animator.on('wave', 12, () => {})).toThrow(/lasts 1 s, so it never reaches 12/);
    expect(() => animate(game, add('nothing'))).toThrow(/model "nothing" has no animation/);
    expect(() => animate(game, game.addCharacter())).toThrow(/a character's or an entity's \.thing/);
    expect(() => attach(game, 'sword', add('puppet'), 'hand')).toThrow(
      /attach: needs the game, and then a thing/,
    );
  });

  test('are borrowed by a figure that keeps its own proportions', () => {
    const { animator, at } = figure('ape');
    animator.play('1H_Melee_Attack_Chop');
    expect(at('hand')).toEqual([0.4, 1.4, -1]);
  });

  test('go on when the model is replaced, and stop when the thing is removed', () => {
    const { animator, thing, at, pass } = figure();
    animator.play('walk');
    pass(1);
    thing.geometry = models.get('tiny');
    expect(at('root')).toEqual([-0.1, 0, 0]);
    thing.remove();
    pass(0);
    pass(0.5);
    expect(animator.time).toBeCloseTo(1);
  });
});

describe('a figure that is not drawn', () => {
  test('is not posed', () => {
    const { animator, thing, pass } = figure();
    animator.play('walk');
    pass(0);
    const [track] = thing.geometry.rig.clips[0].tracks;
    const { values } = track;
    const sampled = vi.fn(() => values);
    Object.defineProperty(track, 'values', { get: sampled });
    pass(1);
    expect(sampled).not.toHaveBeenCalled();
    thing.beforeDraw();
    expect(sampled).toHaveBeenCalled();
  });

  test('has bounds that hold it, through clips, blends and layers', () => {
    const { animator, thing, pass } = figure();
    const strays = [];
    for (const [body, upper] of [['walk'], ['fall'], ['wave'], ['fall', 'wave'], ['walk', 'Block']]) {
      animator.play(body);
      if (upper) animator.layer('chest').play(upper);
      for (let frame = 0; frame < 20; frame++) {
        pass(1 / 15);
        const { min, max } = structuredClone(thing.bounds);
        strays.push(
          ...drawnPoints(thing).filter((point) =>
            point.some((part, a) => part < min[a] - 1e-5 || part > max[a] + 1e-5),
          ),
        );
        expect(max[0] - min[0]).toBeLessThan(0.8);
      }
    }
    expect(strays).toEqual([]);
  });
});

describe('events', () => {
  function listening(times) {
    const made = figure();
    const heard = [];
    const stops = times.map((time) => made.animator.on('wave', time, () => heard.push(time)));
    return { ...made, heard, stops };
  }

  test.each([
    [1, [0, 0.5, 'end', 0, 0.5, 'end', 0]],
    [-1, [0.5, 0, 'end', 0.5, 0, 'end']],
  ])('come once a lap at speed %d', (speed, wanted) => {
    const { animator, pass, heard } = listening(['end', 0.5, 0]);
    animator.speed = speed;
    animator.play('wave');
    pass(2.2);
    expect(heard).toEqual(wanted);
  });

  test('are not missed by a fast clip, nor repeated by one that has ended', () => {
    const { animator, pass, heard, stops } = listening([0.2, 0.3, 0.4, 'end']);
    stops[1]();
    animator.speed = 100;
    animator.play('wave', { loop: false });
    pass(1);
    expect(heard).toEqual([0.2, 0.4, 'end']);
  });

  test('may start another clip, which ends the old one there', () => {
    const { animator, pass, heard } = listening([0.6]);
    animator.on('wave', 0.5, () => animator.play('fall', { loop: false }));
    animator.speed = 50;
    animator.play('wave');
    pass(1);
    expect([heard, animator.clip]).toEqual([[], 'fall']);
  });
});

test('a layer plays on its bones alone, with events, and gives them back', () => {
  const { animator, at, pass } = figure();
  const upper = animator.layer('chest');
  const ended = vi.fn();
  animator.on('wave', 'end', ended);
  animator.play('walk');
  upper.play('wave', { loop: false, hold: true });
  pass(1.5);
  // The wave would also lift the hips.
  expect([at('hips'), at('hand'), upper.done]).toEqual([[0, 1, -1.5], [0.4, 1.4, -2], true]);
  upper.stop();
  pass(1);
  expect(at('hand')).toEqual([0.4, 0.9, -0.5]);
  upper.play('wave', { loop: false });
  pass(1.25);
  expect([at('hand'), upper.clip, ended.mock.calls.length]).toEqual([[0.4, 0.9, -1.75], undefined, 2]);
});

describe('root motion', () => {
  test('moves the thing the way that it faces, lap after lap, and not the pose', () => {
    const { animator, thing, at, pass } = figure('puppet', { rotation: turn(90), scale: [2, 2, 2] });
    animator.play('walk', { rootMotion: true });
    pass(5);
    expect([near(thing.position), at('root')]).toEqual([
      [-10, 0, 0],
      [-10, 0, 0],
    ]);
  });

  test("follows the model's own scale and yaw", () => {
    const { animator, thing, at, pass } = figure('tiny');
    animator.play('walk', { rootMotion: true, loop: false });
    pass(3);
    expect([near(thing.position), at('root')]).toEqual([
      [-0.2, 0, 0],
      [-0.2, 0, 0],
    ]);
  });

  test('takes a character up a step, and stops it at a wall', () => {
    const { animator, game, thing, pass } = figure('puppet', {}, [
      ...box([-5, 0, -9], [5, 0.2, -1]),
      ...box([-5, 0, -4], [5, 3, -3]),
    ]);
    const character = game.addCharacter({ thing });
    animator.play('walk', { rootMotion: true });
    pass(2);
    expect(character.position[2]).toBeCloseTo(-2, 1);
    pass(2);
    expect(near(thing.position)).toEqual([0, 0.2, -2.7]);
  });
});

test('a held thing follows its bone, and hides and goes with its holder', () => {
  const { animator, game, add, thing, pass } = figure('puppet', { position: [5, 0, 0], rotation: turn(90) });
  const [torch, dropped] = [add('tiny'), add('tiny')];
  attach(game, torch, thing, 'hand', { position: [0, -1, 0] });
  const drop = attach(game, dropped, thing, 'hand');
  animator.play('Block');
  pass(0);
  expect([near(torch.position), near(torch.rotation)]).toEqual([
    [3.5, 1.4, -0.4],
    [0.5, 0.5, -0.5, 0.5],
  ]);
  drop();
  thing.position[1] = 1;
  game.emit('beforeDraw');
  expect(torch.position[1]).toBeCloseTo(2.4);
  thing.visible = false;
  pass(0);
  expect([torch.visible, dropped.visible, near(dropped.position)]).toEqual([false, true, [4.5, 1.4, -0.4]]);
  thing.remove();
  pass(0);
  expect(game.things).toEqual([dropped]);
});

test('a hidden mesh is neither drawn nor hit, on that thing alone', () => {
  const { game, add, thing } = figure();
  const other = add('puppet', { position: [9, 0, 0] });
  animate(game, other);
  const reach = (which) => near([Math.min(...drawnPoints(which).map((point) => point[2]))])[0];
  const shot = () => raycastFigures(game, [2, 0.9, -0.8], [-1, 0, 0])?.mesh;
  hideMeshes(game, thing, 'SW*');
  expect([reach(thing), reach(other), shot()]).toEqual([-0.15, -1, undefined]);
  showMeshes(game, thing, 'sword');
  expect([reach(thing), shot()]).toEqual([-1, 'sword']);
  expect(() => hideMeshes(game, thing, 'swrod')).toThrow(/model "puppet" has no mesh "swrod".*"sword"/);
});

describe('hit shapes', () => {
  test('are where a figure lies, not where it stood', () => {
    const { animator, game, thing, pass } = figure('puppet', { solid: true });
    const level = () => raycastFigures(game, [-3, 1.65, 0], [1, 0, 0]);
    expect(level()).toMatchObject({ thing, bone: 'chest', mesh: 'head', distance: expect.closeTo(2.85, 2) });
    expect(near(level().normal)).toEqual([-1, 0, 0]);
    animator.play('fall', { loop: false });
    pass(2);
    const down = raycastFigures(game, [0, 2, 1.65], [0, -1, 0]);
    expect([level(), down.mesh, near(down.point), near(down.normal)]).toEqual([
      undefined,
      'head',
      [0, 0.15, 1.65],
      [0, 1, 0],
    ]);
  });

  test('are turned and scaled with the thing, are shielded by walls, and take a thick ray', () => {
    const { game, thing } = figure(
      'puppet',
      { rotation: turn(90), scale: [2, 1, 1] },
      box([-1, 0, 2], [1, 3, 3]),
    );
    expect(raycastFigures(game, [0, 0.5, -3], [0, 0, 1]).distance).toBeCloseTo(2.6, 2);
    expect(raycastFigures(game, [0, 0.5, 5], [0, 0, -1])).toMatchObject({
      thing: undefined,
      distance: expect.closeTo(2, 1),
    });
    expect(raycastFigures(game, [0.3, 0.5, -3], [0, 0, 1], 4)).toBeUndefined();
    expect(raycastFigures(game, [0.3, 0.5, -3], [0, 0, 1], 4, 0.2).distance).toBeCloseTo(2.4, 2);
    expect(
      raycastFigures(game, [0, 0.5, -3], [0, 0, 1], 4, 0, { only: (other) => other !== thing }),
    ).toBeUndefined();
  });

  test('are found by a ball, nearest first', () => {
    const { game, add, thing } = figure();
    const other = add('puppet', { position: [-1, 0, 0] });
    animate(game, other);
    const touched = (radius) =>
      overlapFigures(game, [-0.7, 0.3, 0], radius).map((hit) => [hit.thing, hit.mesh, near(hit.point)]);
    expect(touched(0.05)).toEqual([]);
    expect(touched(0.6)).toEqual([
      [other, 'legs', [-0.8, 0.3, 0]],
      [thing, 'legs', [-0.2, 0.3, 0]],
    ]);
  });
});

describe('sight', () => {
  function watching(walls = [], entities = []) {
    const { game } = stageFor(models, walls, entities);
    const [guard, thief] = [game.addCharacter(), game.addCharacter({ position: [0, 0, -6] })];
    return { game, guard, thief, sees: (settings) => canSee(game, guard, thief, settings) };
  }

  test('has a range and a cone', () => {
    const { game, guard, sees } = watching();
    expect([sees(), sees({ range: 5 }), canSee(game, guard, [1, 1, -4])]).toEqual([true, false, true]);
    guard.yaw = 70;
    expect([sees(), sees({ fov: 150 })]).toEqual([false, true]);
    guard.yaw = 180;
    expect([sees({ fov: 300 }), sees({ fov: 360 })]).toEqual([false, true]);
  });

  test('goes over a low wall, unless one crouches', () => {
    const { thief, sees } = watching(box([-5, 0, -5.5], [5, 1.2, -5]));
    expect(sees()).toBe(true);
    thief.height = 1;
    expect(sees()).toBe(false);
  });

  test('is blocked by a solid thing, but not by glass or by a character', () => {
    const entities = [{ name: 'screen', shape: box([-2, 0, -3], [2, 3, -2.9]) }];
    expect(watching([], entities).sees()).toBe(false);
    const glazed = watching([], entities);
    glazed.game.things[0].geometry.materials[0] = { name: 'glass', blend: 0 };
    expect(glazed.sees()).toBe(true);
    const crowded = watching([], entities);
    crowded.game.addCharacter({ thing: crowded.game.things[0] });
    expect(crowded.sees()).toBe(true);
  });
});
