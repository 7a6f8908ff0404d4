/** What the engine's tests use inside their page. */
import { createGame } from '../../engine/index.ts';

export { DEFAULT_OPTIONS } from '../../engine/core/options.ts';
export {
  addEffect,
  addSprite,
  createModel,
  entityClass,
  mirrors,
  rotate,
  setSky,
  setTexture,
  textureSize,
  turnByAngles,
  warps,
} from '../../engine/index.ts';
export { aimHeadsetEye, createEye } from '../../engine/renderer/eye.ts';
export { internalsOf } from '../../engine/scene/internals.ts';
export { unzip, unzipAsync } from '../../formats/pack/unzip.ts';
export { writePack } from '../../formats/pack/write.ts';
export * from '../support/hand-pack.ts';
export { seeded } from '../support/random.ts';
export * from './props/scenes.ts';
export { sweepGte } from './renderer/gte-sweep.ts';
export { createGame };

let last = null;

/** A game on the page's canvas, in place of the last one. Dither is off unless `options` has a `look`. */
export async function stage(pack, options = {}, config = {}) {
  last?.destroy();
  const canvas = document.querySelector('canvas');
  last = await createGame({
    canvas,
    packs: [pack],
    options: { look: { dither: false }, ...options },
    ...config,
  });
  return last;
}

/** Draws a frame, from `pose` if given. `at` gives a pixel's five-bit channels. */
export function shoot(game, pose = undefined) {
  if (pose) game.player.pose = pose;
  game.draw();
  return picture(game.readPixels());
}

export function picture({ data, width, height }) {
  const at = (x, y) => [0, 1, 2].map((c) => data[(y * width + x) * 4 + c] >> 3);
  const count = (test) => {
    let found = 0;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) found += test(at(x, y), x, y) ? 1 : 0;
    return found;
  };
  const colour = (wanted) => count((pixel) => pixel.every((value, c) => value === wanted[c]));
  return { data, width, height, at, count, colour };
}

/** How many pixels differ between two pictures, and how many 2×2 blocks differ throughout. */
export function compare(a, b) {
  const [first, second] = [a, b].map(({ data }) => new Uint32Array(data.buffer));
  const differs = (i) => first[i] !== second[i];
  let pixels = 0;
  let holes = 0;
  for (let i = 0; i < first.length; i++) {
    if (!differs(i)) continue;
    pixels++;
    if ((i + 1) % a.width && differs(i + 1) && differs(i + a.width) && differs(i + a.width + 1)) holes++;
  }
  return { pixels, holes };
}
