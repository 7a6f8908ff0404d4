import { bakeScene } from '../../../formats/bake/scene.ts';
import { emptyScene } from '../../../formats/import/scene.ts';
import { rectangles } from '../../support/maze.ts';

const SIDES = { east: [0, 1], west: [0, -1], south: [2, 1], north: [2, -1] };

/**
 * Bakes a square room, `half` metres from its middle to each wall, with a socket in the middle of the
 * named walls. `step` sets how finely it is divided, and so where its vertices fall on a socket's rim.
 */
export async function bakeTile(
  name,
  sides,
  { half = 3, step = 2, width = 1.5, shade = 200, change = undefined } = {},
) {
  const scene = emptyScene(`${name}.glb`);
  const rgba = Uint8Array.from({ length: 64 }, (_, i) => (i % 4 === 3 ? 255 : shade - (i & 4) * 8));
  scene.images = [{ name: 'wall', width: 4, height: 4, rgba }];
  scene.materials = [{ name: 'wall', image: 0, color: [1, 1, 1, 1], alpha: 'opaque' }];
  const [min, max] = [
    [-half, 0, -half],
    [half, 3, half],
  ];
  const mesh = rectangles(step);
  mesh.box(min, max, -1, ['-x', '+x', '-z', '+z']);
  for (const [side, [axis, sign]] of Object.entries(SIDES)) {
    const across = 2 - axis;
    const at = (along, y) => [0, y, 0].with(axis, sign * half).with(across, along);
    const edge = sides.includes(side) ? width / 2 : half;
    mesh.add(at(-edge, edge === half ? 0 : 2.25), at(edge, 3), axis, -sign);
    if (edge === half) continue;
    mesh.add(at(-half, 0), at(-edge, 3), axis, -sign);
    mesh.add(at(edge, 0), at(half, 3), axis, -sign);
    scene.sockets.push({
      name: side,
      corners: [at(-edge, 0), at(edge, 0), at(edge, 2.25), at(-edge, 2.25)],
      surfaces: [],
    });
  }
  scene.surfaces = [mesh.surface('room')];
  scene.rooms = [{ name: 'room', min, max }];
  scene.spawn = { position: [0, 0, 0], yaw: 0 };
  change?.(scene);
  const { pack } = await bakeScene(scene);
  return { ...pack, about: { name } };
}
