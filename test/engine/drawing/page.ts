/** What the tests of drawing and of effects use inside their page. */
import { frames } from '../kit/page.ts';
import { corridor, handTexture, rgb15, stage } from '../stage.ts';

export * from '../kit/page.ts';
export { surveillance } from './surveillance.ts';

export const RED = [31, 0, 0];
export const GREEN = [0, 31, 0];
export const BLUE = [0, 0, 31];

/** Three rooms in a row with a door after the first, all solid, and a green texture named `poster`. */
export function housePack(extras = {}) {
  const poster = handTexture(4, 4, 16, () => rgb15(0, 31, 0));
  const pack = corridor(3, { doors: [0], textures: { poster }, ...extras });
  const { vertices, indices } = pack.level;
  const words = new Int32Array(vertices.buffer);
  pack.level.collision = Int32Array.from(
    [...indices].flatMap((vertex) => [...words.subarray(vertex * 8, vertex * 8 + 3)]),
  );
  pack.entities[0].solid = true;
  return pack;
}

export async function house(extras = {}, config = {}) {
  window.game = await stage(housePack(extras), {}, config);
  return window.game;
}

/** A face for `house` that shows `poster`, in the first room, left of the door. */
export const POSTER = {
  corners: [
    [-1.8, 1, -3.8],
    [-0.8, 1, -3.8],
    [-0.8, 2, -3.8],
    [-1.8, 2, -3.8],
  ],
  material: { texture: 'poster' },
  rooms: [0],
};

/** A shape for `createModel`: an upright square that faces +Z. */
export const square = (half = 0.5, rest = {}) => ({
  positions: [-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0],
  uvs: [0, 0.99, 0.99, 0.99, 0.99, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
  ...rest,
});

/** A canvas with one color above another. */
export function painted(top, bottom = top, width = 20, height = 12) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  for (const [half, fillStyle] of [top, bottom].entries())
    Object.assign(context, { fillStyle }).fillRect(0, (half * height) / 2, width, height / 2);
  return canvas;
}

/** Runs frames, and draws nothing in them. */
export function pass(game, count) {
  game.camera.active = false;
  frames(game, count);
  game.camera.active = true;
}

export async function loseAndRestore(game) {
  const switcher = game.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  await new Promise((lost) => game.on('contextLost', lost) && switcher.loseContext());
  await new Promise((later) => setTimeout(later));
  await new Promise((back) => game.on('contextRestored', back) && switcher.restoreContext());
  game.canvas.getContext('webgl2').getError();
}

/** The message of the `InputError` that each call throws. */
export const refusals = (...calls) =>
  calls.map((call) => {
    try {
      call();
      return 'accepted';
    } catch (error) {
      return error.name === 'InputError' ? error.message : `not an InputError: ${error}`;
    }
  });
