/** glTF skins and animations. */

import { IDENTITY } from '../../geometry/transform.ts';
import { someNames, uniqueNamer } from '../names.ts';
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

type Animation = Gltf['json']['animations'][number];

async function readKeys(gltf: Gltf, { samplers }: Animation, sampler: number, width: number, what: string) {
  const { input, output, interpolation } = entry(gltf, samplers, sampler, 'animation sampler');
  const times = shortened((await readFinite(gltf, input, 1, what)).numbers);
  const values = await readFinite(gltf, output, width, what);
  if (values.count !== times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
    throw damaged(gltf.file, `${what} has ${times.length} times for ${values.count} values`);
  }
  if (times.some((time, at) => time < times[at - 1]))
    throw damaged(gltf.file, `${what} has times that run backward`);
  return { interpolation, times, values: shortened(values.numbers) };
}

/** The nodes whose lens or light a `KHR_animation_pointer` points at. */
function pointedAt({ json }: Gltf, pointer = ''): { node: number; property: 'fov' | 'intensity' }[] {
  return json.nodes.flatMap(({ camera, extensions }, node) => {
    if (pointer === `/cameras/${camera}/perspective/yfov`) return { node, property: 'fov' };
    const light = extensions?.KHR_lights_punctual?.light;
    return pointer === `/extensions/KHR_lights_punctual/lights/${light}/intensity`
      ? { node, property: 'intensity' }
      : [];
  });
}

/** Tracks that move morph targets or materials are left out. */
export async function readClips(gltf: Gltf, objects: TreeObject[]): Promise<TreeClip[]> {
  const clips: TreeClip[] = [];
  const unique = uniqueNamer();
  const unread: string[] = [];
  for (const [index, animation] of gltf.json.animations.entries()) {
    const name = unique(animation.name || `clip-${index}`);
    const what = `animation "${name}"`;
    const tracks: TreeClip['tracks'] = [];
    const curves: TreeClip['curves'] = [];
    for (const { sampler, target } of animation.channels) {
      const pointer = target.extensions?.KHR_animation_pointer?.pointer;
      const dials = pointer ? pointedAt(gltf, pointer) : [];
      for (const { node, property } of dials) {
        const keys = await readKeys(gltf, animation, sampler, 1, what);
        const values = keys.values.flatMap((value) => [value, 0, 0]);
        if (values.length > 0) curves.push({ object: objects[node], property, ...keys, values });
      }
      const [, node = target.node, path = target.path] = /^\/nodes\/(\d+)\/(\w+)$/.exec(pointer ?? '') ?? [];
      if (node === undefined || (path !== 'translation' && path !== 'rotation' && path !== 'scale')) {
        if (pointer && dials.length === 0) unread.push(pointer);
        continue;
      }
      const keys = await readKeys(gltf, animation, sampler, path === 'rotation' ? 4 : 3, what);
      if (keys.times.length > 0)
        tracks.push({ object: entry(gltf, objects, Number(node), 'node'), path, ...keys });
    }
    if (tracks.length + curves.length > 0) clips.push({ name, tracks, ...(curves.length > 0 && { curves }) });
  }
  if (unread.length > 0) {
    gltf.warn(
      `The animation of ${someNames(unread)} is left out. Only objects, bones, lenses and the power of lights are animated. Change anything else from game code.`,
    );
  }
  return clips;
}
