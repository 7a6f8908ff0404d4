/** Scenes for the tests and the benchmark of props. They run in the page. */
import { readPyramid, settle } from '../../../engine/debug/index.ts';
import { boxFaces, handGeometry, handPack } from '../../support/hand-pack.ts';
import { seeded } from '../../support/random.ts';

export { readPyramid, settle };

/** A cube about its origin that takes its colour from its tint. */
export const crate = (half = 0.25, face = {}) =>
  handGeometry(boxFaces([-half, -half, -half], [half, half, half], { color: [128, 128, 128], ...face }));

export const ground = (half) => ({
  ...boxFaces([-half, -1, -half], [half, 0, half])[3],
  color: [90, 140, 90],
});

/** Walls are `[left, right, z]`, 4 m high and 0.4 m thick. */
export const yard = (walls, half = 40) =>
  handPack({
    faces: [
      ground(half),
      ...walls.flatMap(([left, right, z]) =>
        boxFaces([left, 0, z - 0.4], [right, 4, z], { color: [170, 150, 120] }),
      ),
    ],
    models: { crate: crate() },
  });

/** Placements that `where` chooses, each with its own turn, size and colour. It is passed a seeded roll. */
export function scatter(count, where, seed = 1) {
  const random = seeded(seed);
  const roll = (low, high) => low + (high - low) * random();
  return Array.from({ length: count }, () => ({
    position: where(roll),
    rotation: [roll(-1, 1), roll(-1, 1), roll(-1, 1), roll(0.2, 1)],
    scale: Array(3).fill(roll(0.5, 1.2)),
    tint: [roll(0.3, 2), roll(0.3, 2), roll(0.3, 2)],
  }));
}

/** Draws frames, and lets the readback of each land before the next, as `enfilade shot` does. */
export async function drawSettled(game, frames = 1, pose = undefined) {
  let image = null;
  for (let frame = 0; frame < frames; frame++) {
    if (pose) game.player.pose = pose;
    game.draw();
    if (frame === frames - 1) image = game.readPixels();
    await settle(game);
  }
  return image;
}
