/** Figures in a game with no renderer, and the skinning that its vertex shader would do. */
import { bakeLevel } from '../../formats/baker.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { readPack, writePack } from '../../formats/pack/index.ts';
import { ground, packOf, playOn } from './play.ts';

/** The models that these settings name, as a game would read them. */
export async function bakeCast(models, files) {
  const { pack } = await bakeLevel(
    'cast.bake.json',
    memoryFiles({ 'cast.bake.json': JSON.stringify({ models }), ...files }),
  );
  return readPack(writePack(pack)).models;
}

/** A game on open ground, with these models. */
export function stageFor(models, triangles = [], entities = []) {
  const pack = packOf([...ground(), ...triangles], { feet: [10, 0, 10], entities });
  for (const [name, model] of models) pack.models.set(name, model);
  const game = playOn(pack);
  const add = (model, placement = {}) => game.addThing(model, { model, ...placement });
  /** Some steps, then the start of a frame. */
  const pass = (seconds) => {
    game.step(Math.round(seconds * 60));
    game.emit('frame', seconds);
    game.emit('beforeDraw');
  };
  return { game, add, pass };
}

/** Where each vertex is drawn, in the model's metres. */
export function drawnPoints(thing) {
  thing.beforeDraw();
  const { vertices, rig } = thing.geometry;
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const { joints } = thing;
  return Array.from({ length: words.length / 8 }, (_, vertex) => {
    const point = [0, 0, 0];
    const [x, y, z] = [words[vertex * 8] / 512, words[vertex * 8 + 1] / 512, words[vertex * 8 + 2] / 512];
    for (let slot = vertex * 8; slot < vertex * 8 + 4; slot++) {
      for (let axis = 0, row = rig.skin[slot] * 12; axis < 3; axis++, row += 4)
        point[axis] +=
          (rig.skin[slot + 4] / 255) *
          (joints[row] * x + joints[row + 1] * y + joints[row + 2] * z + joints[row + 3]);
    }
    return point;
  });
}

/** To the centimetre, with no −0. */
export const near = (numbers) => numbers.map((number) => Math.round(number * 100) / 100 + 0);
