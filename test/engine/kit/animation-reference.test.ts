/** Other people's figures, against three.js. */
import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { animate } from '../../../engine/index.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { bakeCast, drawnPoints, stageFor } from '../../support/figures.ts';
import { hasShared, shared } from '../../support/shared.ts';

/** Where three.js puts some of the vertices, evenly spread, at a time in a clip. */
function referencePoints(gltf, clip, time, stride) {
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(clip).setLoop(LoopOnce).play();
  mixer.update(time);
  gltf.scene.updateMatrixWorld(true);
  const points = [];
  gltf.scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i += stride)
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  mixer.stopAllAction();
  return points;
}

function gapTo(points, { x, y, z }) {
  let least = Infinity;
  for (const own of points)
    least = Math.min(least, (own[0] - x) ** 2 + (own[1] - y) ** 2 + (own[2] - z) ** 2);
  return Math.sqrt(least);
}

describe.skipIf(!hasShared)('every clip puts the vertices where three.js does, to within 6 mm', () => {
  test.each([
    ['kaykit-knight/Knight.glb', 1, 76],
    ['kenney-character/character-soldier.glb', 2, 32],
    ['khronos/Fox/glTF-Binary/Fox.glb', 0.01, 3],
    ['khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb', 1, 1],
    ['khronos/SimpleSkin/glTF-Embedded/SimpleSkin.gltf', 1, 1],
    ['khronos/BoxAnimated/glTF-Binary/BoxAnimated.glb', 1, 1],
    ['khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb', 0.5, 9],
  ])('%s', async (path, scale, clipCount) => {
    const bytes = readFileSync(shared('data', path));
    const file = `figure.${path.split('.').pop()}`;
    const models = await bakeCast({ figure: { file, scale } }, { [file]: bytes });
    expect(writePack({ ...emptyPack('cast'), models }).length).toBeLessThan(390_000);
    const { game, add } = stageFor(models);
    const thing = add('figure');
    const animator = animate(game, thing);

    globalThis.ProgressEvent ??= class extends Event {};
    const noTextures = () => ({ name: 'no textures', loadTexture: () => Promise.resolve(null) });
    const gltf = await new GLTFLoader().register(noTextures).parseAsync(new Uint8Array(bytes).buffer, '');
    expect([animator.clips.length, gltf.animations.length]).toEqual([clipCount, clipCount]);

    let worst = 0;
    let strays = 0;
    gltf.animations.forEach((clip, index) => {
      animator.play(animator.clips[index], { loop: false, blend: 0 });
      expect(animator.duration).toBeCloseTo(clip.duration, 4);
      for (const share of [0.23, 0.61]) {
        animator.time = share * clip.duration;
        const points = drawnPoints(thing);
        const { min, max } = thing.bounds;
        strays += points.filter((point) =>
          point.some((part, axis) => part < min[axis] || part > max[axis]),
        ).length;
        for (const point of referencePoints(gltf, clip, animator.time, Math.ceil(points.length / 150)))
          worst = Math.max(worst, gapTo(points, point.multiplyScalar(scale)));
      }
    });
    if (process.env.ENFILADE_FIGURES) console.log(path, worst);
    expect(worst).toBeLessThan(0.006);
    expect(strays).toBe(0);
  });
});
