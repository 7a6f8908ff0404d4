/** A figure of boxes, 1.8 m tall, that faces −Z. Its bones are root > hips > chest > arm > hand. */
import { CUBE, gltf, turn } from '../formats/import/build.ts';

export function puppet(armLength = 0.5) {
  const file = gltf();
  const box = (name, centre, size) =>
    file.node(name, { mesh: file.mesh(CUBE.map((part, at) => centre[at % 3] + (part * size[at % 3]) / 2)) });
  const hand = file.node('hand', {
    translation: [0, -armLength, 0],
    children: [box('sword', [0, 0, -0.5], [0.05, 0.05, 1])],
  });
  const arm = file.node('arm', { translation: [0.4, 0.4, 0], children: [hand] });
  const upper = [arm, box('body', [0, 0.25, 0], [0.5, 0.5, 0.3]), box('head', [0, 0.65, 0], [0.3, 0.3, 0.3])];
  const chest = file.node('chest', { children: upper });
  const hips = file.node('hips', {
    translation: [0, 1, 0],
    children: [chest, box('legs', [0, -0.5, 0], [0.4, 1, 0.3])],
  });
  const root = file.node('root', { children: [hips] });

  const clip = (name, seconds, ...tracks) => ({
    name,
    samplers: tracks.map(([, , from, to]) => ({
      input: file.accessor([0, seconds], 1),
      output: file.accessor([...from, ...to], from.length),
    })),
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
  });
  const pitch = (degrees) => turn(degrees, [1, 0, 0]);
  file.json.animations = [
    clip('walk', 2, [root, 'translation', [0, 0, 0], [0, 0, -2]], [arm, 'rotation', pitch(0), pitch(0)]),
    clip('wave', 1, [arm, 'rotation', pitch(0), pitch(90)], [hips, 'translation', [0, 2, 0], [0, 2, 0]]),
    clip('fall', 1, [root, 'rotation', pitch(0), pitch(90)]),
    clip(
      '1H_Melee_Attack_Chop',
      1,
      [arm, 'rotation', pitch(90), pitch(0)],
      [hand, 'translation', [0, -armLength, 0], [0, -armLength, 0]],
    ),
    clip('Block', 1, [arm, 'rotation', pitch(90), pitch(90)]),
  ];
  return file;
}
