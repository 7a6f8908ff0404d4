/** glTF skins and animations. */

import { IDENTITY } from '../../geometry/transform.ts';
import { uniqueNamer } from '../names.ts';
import type { Skin, TreeClip, TreeObject } from '../tree.ts';
import { readFinite } from './accessors.ts';
import { damaged, entry, type Gltf } from './container.ts';

export async function readSkin(gltf: Gltf, index: number, objects: TreeObject[]): Promise<Skin> {
  const skin = entry(gltf, gltf.json.skins, index, 'skin');
  const joints = skin.joints.map((node) => entry(gltf, objects, node, 'node'));
  if (skin.inverseBindMatrices === undefined) return { joints, inverseBinds: joints.map(() => IDENTITY) };
  const { numbers, count } = await readFinite(gltf, skin.inverseBindMatrices, 16, `skin ${index}`);
  if (count < joints.length)
    throw damaged(gltf.file, `skin ${index} has ${joints.length} joints and ${count} matrices`);
  return { joints, inverseBinds: joints.map((_, at) => [...numbers.subarray(at * 16, at * 16 + 16)]) };
}

/** Seven digits are all that a 32-bit float holds, so a key at 0.1 s is at 0.1 again. */
const shortened = (numbers: ArrayLike<number>) =>
  Array.from(numbers, (number) => Number(number.toPrecision(7)));

/** Tracks that move morph targets or materials are left out. */
export async function readClips(gltf: Gltf, objects: TreeObject[]): Promise<TreeClip[]> {
  const clips: TreeClip[] = [];
  const unique = uniqueNamer();
  for (const [index, animation] of gltf.json.animations.entries()) {
    const name = unique(animation.name || `clip-${index}`);
    const what = `animation "${name}"`;
    const tracks: TreeClip['tracks'] = [];
    for (const { sampler, target } of animation.channels) {
      const { node, path } = target;
      if (node === undefined || (path !== 'translation' && path !== 'rotation' && path !== 'scale')) continue;
      const { input, output, interpolation } = entry(gltf, animation.samplers, sampler, 'animation sampler');
      const times = shortened((await readFinite(gltf, input, 1, what)).numbers);
      const values = await readFinite(gltf, output, path === 'rotation' ? 4 : 3, what);
      if (values.count !== times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        throw damaged(gltf.file, `${what} has ${times.length} times for ${values.count} values`);
      }
      if (times.some((time, at) => time < times[at - 1]))
        throw damaged(gltf.file, `${what} has times that run backward`);
      const object = entry(gltf, objects, node, 'node');
      if (times.length > 0)
        tracks.push({ object, path, interpolation, times, values: shortened(values.numbers) });
    }
    if (tracks.length > 0) clips.push({ name, tracks });
  }
  return clips;
}
