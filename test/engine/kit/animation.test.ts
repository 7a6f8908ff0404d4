import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { animate } from '../../../engine/index.ts';
import { bakeLevel } from '../../../formats/bake/index.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { samplePack } from '../../formats/pack/sample.ts';
import { hasShared, shared } from '../../support/shared.ts';

/** A thing and as much of a game as `animate` uses. */
function animated(geometry) {
  const listeners = { step: new Set(), frame: new Set() };
  const thing = { geometry, visible: true, points: [] };
  thing.setVertices = (vertices) => {
    const words = new Int32Array(vertices.buffer);
    thing.points = Array.from({ length: words.length / 8 }, (_, i) =>
      new Vector3().fromArray(words, i * 8).divideScalar(512),
    );
  };
  const game = {
    things: [thing],
    on(name, listener) {
      listeners[name].add(listener);
      return () => listeners[name].delete(listener);
    },
  };
  const pass = (seconds) => {
    for (const listener of [...listeners.step, ...listeners.frame]) listener(seconds);
  };
  return { animator: animate(game, thing), game, thing, pass, listeners };
}

function slider() {
  const model = samplePack().models.get('figure');
  const slide = (name, values) => ({
    name,
    tracks: [{ node: 0, path: 'translation', interpolation: 'LINEAR', times: [0, 2], values }],
  });
  model.rig.clips = [slide('east', [0, 0, 0, 2, 0, 0]), slide('up', [0, 4, 0, 0, 4, 0])];
  return animated(model);
}

test('a clip loops, or holds its last pose', () => {
  const { animator, thing, pass } = slider();
  animator.play('east');
  pass(2.5);
  expect([thing.points[0].x, animator.done]).toEqual([0.5, false]);
  animator.play('east', { loop: false });
  pass(9);
  expect([thing.points[0].x, animator.done]).toEqual([2, true]);
});

test('one clip blends into the next', () => {
  const { animator, thing, pass } = slider();
  animator.play('east');
  pass(1);
  animator.play('up', { blend: 1 });
  pass(0.25);
  expect(thing.points[0].toArray()).toEqual([0.75, 1, 0]);
  pass(1);
  expect(thing.points[0].toArray()).toEqual([0, 4, 0]);
});

test('a wrong clip is named, and a removed thing leaves no listener', () => {
  const { animator, game, pass, listeners } = slider();
  expect(() => animator.play('eats')).toThrow(/no clip "eats".*"east"/);
  game.things.length = 0;
  pass(0);
  expect(listeners.step.size + listeners.frame.size).toBe(0);
});

/** Where three.js puts every vertex at a time in a clip. */
function referencePoints(gltf, clip, time) {
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(clip).setLoop(LoopOnce).play();
  mixer.update(time);
  gltf.scene.updateMatrixWorld(true);
  const points = [];
  gltf.scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  });
  mixer.stopAllAction();
  return points;
}

describe.skipIf(!hasShared)('every clip puts the vertices where three.js does, to within 6 mm', () => {
  test.each([
    ['kenney-character/character-soldier.glb', 2, 32],
    ['khronos/Fox/glTF-Binary/Fox.glb', 0.01, 3],
    ['khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb', 1, 1],
    ['khronos/SimpleSkin/glTF-Embedded/SimpleSkin.gltf', 1, 1],
    ['khronos/BoxAnimated/glTF-Binary/BoxAnimated.glb', 1, 1],
    ['khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb', 0.5, 9],
  ])('%s', async (path, scale, clipCount) => {
    const bytes = readFileSync(shared('data', path));
    const file = `figure.${path.split('.').pop()}`;
    const files = {
      'floor.obj': Buffer.from('v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n'),
      'floor.bake.json': Buffer.from(JSON.stringify({ version: 1, models: { figure: { file, scale } } })),
      [file]: bytes,
    };
    const { pack } = await bakeLevel('floor.obj', memoryFiles(new Map(Object.entries(files))));
    const { animator, thing, pass } = animated(readPack(writePack(pack)).models.get('figure'));

    globalThis.ProgressEvent ??= class extends Event {};
    const noTextures = () => ({ name: 'no textures', loadTexture: () => Promise.resolve(null) });
    const gltf = await new GLTFLoader().register(noTextures).parseAsync(new Uint8Array(bytes).buffer, '');
    expect([animator.clips.length, gltf.animations.length]).toEqual([clipCount, clipCount]);

    let worst = 0;
    gltf.animations.forEach((clip, index) => {
      animator.play(animator.clips[index], { loop: false, blend: 0 });
      for (const share of [0.23, 0.61]) {
        pass(share * clip.duration - animator.time);
        const wanted = referencePoints(gltf, clip, share * clip.duration).map((point) =>
          point.multiplyScalar(scale),
        );
        for (const point of wanted.filter((_, i) => i % Math.ceil(wanted.length / 150) === 0)) {
          worst = Math.max(worst, Math.min(...thing.points.map((own) => own.distanceTo(point))));
        }
      }
    });
    expect(worst).toBeLessThan(0.006);
  });
});
