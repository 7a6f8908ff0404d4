import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { compose, IDENTITY, multiply, transformPoint } from '../../../formats/geometry/transform.ts';
import { plus, pointsOf, scaled } from '../../../formats/geometry/vector.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { CUBE, extent, gltf, png, readLevel, rounded, TRIANGLE, turn } from './build.ts';

/** A model's vertices at the last key at or before `time` of a clip, or at rest. */
function posed({ rig, surfaces }, clip = undefined, time = Infinity) {
  const nodes = structuredClone(rig.nodes);
  for (const { node, path, times: keys, values } of clip?.tracks ?? []) {
    const width = values.length / keys.length;
    const key = Math.max(
      keys.findLastIndex((at) => at <= time),
      0,
    );
    nodes[node][path] = values.slice(key * width, (key + 1) * width);
  }
  const worlds = [];
  for (const node of nodes)
    worlds.push(multiply(worlds[node.parent] ?? IDENTITY, compose({ ...node, position: node.translation })));
  const joints = rig.joints.map(({ node, inverseBind }) => multiply(worlds[node], inverseBind));
  return surfaces.flatMap(({ positions, skin }) =>
    pointsOf(positions).map((point, at) =>
      [0, 1, 2, 3]
        .map((slot) =>
          scaled(transformPoint(joints[skin[at * 8 + slot]], point), skin[at * 8 + 4 + slot] / 255),
        )
        .reduce(plus),
    ),
  );
}

/** One triangle whose second corner follows a bone, and whose third half does. The bone rests at `lift`. */
function arm(lift = 0, extras = undefined) {
  const file = gltf();
  const attributes = {
    JOINTS_0: file.accessor(new Uint8Array([0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0]), 4),
    WEIGHTS_0: file.accessor([1, 0, 0, 0, 1, 0, 0, 0, 0.4, 0.6, 0, 0], 4),
  };
  const bone = file.node('bone', { translation: [1, lift, 0] });
  const root = file.node('root', { children: [bone] });
  const skin = file.node('skin', {
    mesh: file.mesh(TRIANGLE, { attributes }),
    skin: 0,
    translation: [99, 0, 0],
  });
  file.node('arm', { children: [root, skin], translation: [0, 0, 5], extras });
  file.json.skins = [
    { joints: [root, bone], inverseBindMatrices: file.accessor([...IDENTITY, ...IDENTITY.with(12, -1)], 16) },
  ];
  const samplers = [{ input: file.accessor([0, 1], 1), output: file.accessor([1, 0, 0, 1, 10, 0], 3) }];
  file.json.animations = [
    { name: 'raise', samplers, channels: [{ sampler: 0, target: { node: bone, path: 'translation' } }] },
  ];
  return file;
}

const hall = () => {
  const file = gltf();
  file.node('hall', { mesh: file.mesh(CUBE) });
  return file;
};

test('a skinned mesh in a plain level is drawn in its rest pose', async () => {
  const scene = await arm(5).read();
  expect(rounded(scene.surfaces[0].positions)).toEqual([0, 0, 5, 1, 5, 5, 0, 4, 5]);
  expect(scene.warnings).toEqual([expect.stringContaining('The animation of "skin"')]);
});

test('a model from the settings keeps its skin and clips, scaled and turned', async () => {
  const { models } = await hall().read(
    { scale: 7, models: { Arm: { file: 'cast/arm.gltf', scale: 2, yaw: 180 } } },
    { 'cast/arm.gltf': arm(5).text() },
  );
  expect(models).toMatchObject([{ name: 'arm', rig: { clips: [{ name: 'raise' }] } }]);
  expect(rounded(posed(models[0]))).toEqual([
    [0, 0, -10],
    [-2, 10, -10],
    [0, 8, -10],
  ]);
  expect(rounded(posed(models[0], models[0].rig.clips[0]))).toEqual([
    [0, 0, -10],
    [-2, 20, -10],
    [0, 14, -10],
  ]);
});

test('an entity in the level keeps its animation, about its own origin', async () => {
  const { models, entities, warnings } = await arm(0, { class: 'arm' }).read({ scale: 2 });
  expect([entities[0].position, warnings]).toEqual([[0, 0, 10], []]);
  expect(rounded(models[0].surfaces[0].positions)).toEqual([0, 0, 0, 2, 0, 0, 0, 2, 0]);
  expect(rounded(posed(models[0], models[0].rig.clips[0]))).toEqual([
    [0, 0, 0],
    [2, 20, 0],
    [0, 14, 0],
  ]);
});

test.each([[[1, 1, 1]], [[-1, 1, 1]], [[0, 0, 0]]])(
  'a rigid part that rests at scale %j follows its node',
  async (scale) => {
    const fan = gltf();
    fan.node('base', { mesh: fan.mesh(TRIANGLE), children: [1] });
    fan.node('blade', { mesh: 0, translation: [0, 3, 0], scale });
    const input = fan.accessor([0], 1);
    const samplers = [fan.accessor(turn(90), 4), fan.accessor([2, 2, 2], 3)].map((output) => ({
      input,
      output,
    }));
    fan.json.animations = [
      {
        samplers,
        channels: ['rotation', 'scale'].map((path, sampler) => ({ sampler, target: { node: 1, path } })),
      },
    ];
    const [model] = (await hall().read({ models: { fan: 'fan.gltf' } }, { 'fan.gltf': fan.text() })).models;
    expect(rounded(posed(model, model.rig.clips[0])).sort()).toEqual(
      [...pointsOf(TRIANGLE), [0, 3, 0], [0, 3, -2], [0, 5, 0]].sort(),
    );
  },
);

test('a model property names one from the settings, or a file', async () => {
  const file = hall();
  file.node('guard', { mesh: 0, extras: { class: 'guard', model: 'Arm' } });
  file.node('statue', { translation: [1, 0, 0], extras: { class: 'misc_prop', model: 'arm' } });
  file.node('tile-prop', { extras: { model: 'Bits\\tile.obj' } });
  file.node('boiler', { extras: { model: 'X-100.obj' } });
  file.node('ghost', { extras: { class: 'ghost', model: 'amr' } });
  const scene = await file.read(
    { models: 'cast' },
    { 'cast/arm.gltf': arm().text(), 'bits/tile.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3' },
  );
  expect(scene.models.map(({ name }) => name)).toEqual(['arm', 'tile']);
  expect(scene.entities.map(({ model }) => model)).toEqual([0, undefined]);
  expect(scene.props).toMatchObject([{ model: 0, position: [1, 0, 0] }, { model: 1 }]);
  expect(scene.warnings).toEqual([expect.stringContaining('Did you mean "arm"?')]);
});

test('sounds and images come by name or by the folder', async () => {
  const files = {
    'sfx/Step.WAV': 'RIFF....WAVEfmt ',
    'sfx/doors/creak.ogg': 'OggS',
    'sfx/notes.txt': 'no',
    'sfx/._Step.wav': 'no',
    'tune.mp3': 'ID3',
    'hud.png': png(),
  };
  const scene = await hall().read(
    { sounds: { sfx: 'sfx', theme: 'tune.mp3' }, images: { 'ui/heart': 'hud.png' } },
    files,
  );
  expect([...scene.sounds].map(([name, { format }]) => `${name} ${format}`)).toEqual([
    'sfx/step wav',
    'sfx/doors/creak ogg',
    'theme mp3',
  ]);
  expect(scene.images).toMatchObject([{ name: 'ui/heart', width: 2 }]);
  await expect(hall().read({ sounds: { a: 'hud.png' } }, files)).rejects.toThrow(
    'hud.png: is not a WAV, Ogg or MP3',
  );
  await expect(hall().read({ models: { a: 'gone.glb' } })).rejects.toThrow(
    'level.bake.json: models.a names "gone.glb", which is missing',
  );
});

test('a map uses models by name and by path, but not itself', async () => {
  const map = (model) =>
    `{\n"classname" "worldspawn"\n}\n{\n"classname" "guard"\n"origin" "0 0 0"\n"model" "${model}"\n}\n`;
  const others = { 'arm.gltf': arm().text() };
  for (const model of ['arm.gltf', 'hero']) {
    const { models, entities } = await readLevel({
      'a.map': map(model),
      'a.bake.json': '{ models: { hero: "arm.gltf" } }',
      ...others,
    });
    const used = models[entities.find((entity) => entity.class === 'guard').model];
    expect([used.rig.clips.length, extent(used.surfaces).max]).toEqual([1, [1, 1, 5]]);
  }
  await expect(readLevel({ 'a.map': map('a.map') })).rejects.toThrow('inside itself');
});

describe.skipIf(!hasShared)('against three.js', () => {
  test.each([
    'khronos/Fox/glTF-Binary/Fox.glb',
    'khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb',
    'khronos/BoxAnimated/glTF-Binary/BoxAnimated.glb',
    'kenney-character/character-soldier.glb',
  ])('%s ends each clip in the same pose', async (path) => {
    const bytes = new Uint8Array(readFileSync(shared('data', path)));
    const [model] = (await hall().read({ models: { it: 'it.glb' } }, { 'it.glb': bytes })).models;
    const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => null }));
    const { scene, animations } = await loader.parseAsync(bytes.buffer, '');
    expect(model.rig.clips).toHaveLength(animations.length);
    const { min, max } = extent(model.surfaces);
    const size = Math.hypot(...max.map((side, axis) => side - min[axis]));
    const mixer = new AnimationMixer(scene);
    for (const [index, animation] of animations.entries()) {
      mixer.stopAllAction();
      Object.assign(mixer.clipAction(animation).setLoop(LoopOnce, 1).play(), { clampWhenFinished: true });
      mixer.update(animation.duration + 1);
      scene.updateMatrixWorld(true);
      const wanted = [];
      scene.traverse((mesh) => {
        const { index: order, attributes } = mesh.geometry ?? {};
        for (let at = 0; at < (order ?? attributes?.position)?.count; at++) {
          wanted.push(
            mesh.getVertexPosition(order?.getX(at) ?? at, new Vector3()).applyMatrix4(mesh.matrixWorld),
          );
        }
      });
      const found = posed(model, model.rig.clips[index]);
      expect(found).toHaveLength(wanted.length);
      expect(
        Math.max(...found.map((point, at) => wanted[at].distanceTo(new Vector3(...point)))),
      ).toBeLessThan(size / 500);
    }
  });
});
