/** Tells the renderer ahead of time what a game may come to draw, and warns of what it names and the pack lacks. */
import type { Material, Model } from '../../formats/pack/types.ts';
import type { Renderer } from '../renderer/renderer.ts';
import { grayModel } from './gray-model.ts';
import type { Internals } from './internals.ts';

/** One opaque triangle. Its other materials stand for those of whatever a game adds later, such as a sprite. */
export const SPECK: Model = {
  ...grayModel([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2], {}),
  materials: [{}, { doubleSided: true }, { masked: true }, { blend: 0 as const }].map((kind) => ({
    name: '',

    ...kind,
  })),
};

/** What each renderer was last got ready for. */
const readyFor = new WeakMap<Renderer, { look: object; props: object | undefined; playing: boolean }>();

/** The names that each pack has been found to lack. */
const lacking = new WeakMap<object, Set<string>>();

function warnOnce({ game: { pack } }: Internals, kind: string, name: string, result: string): void {
  const known = lacking.get(pack) ?? new Set();
  if (!known.has(kind + name))
    console.warn(
      `The pack "${pack.about.name}" has no ${kind} "${name}", so ${result}. Load a pack that has it.`,
    );
  lacking.set(pack, known.add(kind + name));
}

function checkTextures(scene: Internals, materials: Material[]): void {
  for (const { texture } of materials) {
    if (texture === undefined || scene.game.pack.textures.has(texture)) continue;
    if (scene.frame.textures.every(({ name }) => name !== texture))
      warnOnce(scene, 'texture', texture, 'it is drawn magenta');
  }
}

/** The models of the game's own things and props. */
function ownModels(scene: Internals): Model[] {
  const used = [...scene.things.map(({ thing, own }) => thing.model ?? own), ...scene.props.addedModels()];
  for (const model of used) {
    if (typeof model === 'string' && !scene.game.pack.models.has(model))
      warnOnce(scene, 'model', model, 'it is not drawn');
  }
  return [...new Set(used)].filter((model) => typeof model === 'object');
}

/** A frame that is drawn alone, as for a screenshot, gets only what it needs itself. */
export function getReady(scene: Internals, renderer: Renderer, playing: boolean): void {
  const { frame, newModels, game } = scene;
  const { table } = scene.props;
  const last = readyFor.get(renderer);
  // The props' table is made again for each pack.
  const stale = last?.look !== frame.look || last.props !== table || (playing && !last.playing);
  if (!stale && !newModels.length) return;
  const models = stale ? ownModels(scene) : newModels.slice();
  newModels.length = 0;
  for (const { materials } of models) checkTextures(scene, materials);
  readyFor.set(renderer, { look: frame.look, props: table, playing });
  if (!playing) return;
  renderer.prepare(frame, {
    models: stale ? [SPECK, ...game.pack.models.values(), ...models] : models,
    batches: (stale && table?.batches) || [],
  });
}
