/**
 * A floor with a cutscene of 4 s, "Intro". A camera dollies and zooms, and at 3 s the picture cuts to a still one
 * above. A chest slides and opens, a candle is scaled out, and a torch is turned up from nothing.
 */
import { multiplyRotations } from '../../formats/geometry/rotation.ts';
import { CUBE, gltf, turn } from '../formats/import/build.ts';

const radians = (degrees) => (degrees * Math.PI) / 180;

export function filmSet() {
  const file = gltf({
    cameras: [60, 20].map((fov) => ({
      type: 'perspective',
      perspective: { yfov: radians(fov), aspectRatio: 2 },
    })),
    extensions: {
      KHR_lights_punctual: { lights: [5, 0].map((intensity) => ({ type: 'point', intensity })) },
    },
  });
  const block = (size, lift = 0) =>
    file.mesh(CUBE.map((part, at) => (part * size[at % 3]) / 2 + (at % 3 === 1 ? lift : 0)));
  const light = (index) => ({ KHR_lights_punctual: { light: index } });
  file.node('Floor', { mesh: block([12, 1, 12], -0.5) });
  file.node('Spawn', { translation: [0, 0, 4] });
  const rotation = multiplyRotations([], turn(90), turn(30, [0, 0, 1]));
  const dolly = file.node('Dolly', { camera: 0, rotation, extras: { events: '1 thunder, 2s: walk on' } });
  file.node('Above', {
    camera: 1,
    translation: [0, 3, -3],
    rotation: turn(-90, [1, 0, 0]),
    extras: { cutscene: 'Intro', cut: 3 },
  });
  const lid = file.node('Lid', { mesh: block([1, 0.1, 1]), translation: [0, 0.5, 0] });
  const chest = file.node('Chest', { mesh: block([1, 1, 1]), translation: [3, 0.5, 0], children: [lid] });
  const candle = file.node('Candle', { translation: [0, 2, 0], extensions: light(0) });
  file.node('Torch', { translation: [2, 2, 2], extensions: light(1) });

  const pointer = (to) => ({ path: 'pointer', extensions: { KHR_animation_pointer: { pointer: to } } });
  const channels = [
    [{ node: dolly, path: 'translation' }, [0, 2, 0], [4, 2, 0]],
    [pointer('/cameras/0/perspective/yfov'), [radians(60)], [radians(20)]],
    [{ node: chest, path: 'translation' }, [3, 0.5, 0], [3, 0.5, -2]],
    [{ node: lid, path: 'rotation' }, turn(0), turn(90, [1, 0, 0])],
    [{ node: candle, path: 'scale' }, [1, 1, 1], [0, 0, 0]],
    [pointer('/extensions/KHR_lights_punctual/lights/1/intensity'), [0], [8]],
  ];
  file.json.animations = [
    {
      name: 'Intro',
      samplers: channels.map(([, from, to]) => ({
        input: file.accessor([0, 4], 1),
        output: file.accessor([...from, ...to], from.length),
      })),
      channels: channels.map(([target], sampler) => ({ sampler, target })),
    },
  ];
  return file;
}
