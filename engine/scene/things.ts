/** Things as a game holds them. They have no fields but the public ones, so a game may add its own. */
import type { Box, Vec3 } from '../../cull/index.ts';
import { InputError } from '../../formats/pack/error.ts';
import type { Entity, Model, Quaternion } from '../../formats/pack/types.ts';
import type { Camera, Placement, Thing } from '../api/game.ts';
import type { Internals } from './internals.ts';
import { checkModel } from './names.ts';
import { ThingState } from './thing-state.ts';

class LiveThing implements Thing {
  position: Vec3 = [0, 0, 0];
  rotation: Quaternion = [0, 0, 0, 1];
  scale: Vec3 = [1, 1, 1];
  tint: Vec3 = [1, 1, 1];
  visible = true;
  hiddenFrom: Camera | null = null;
  layer?: Placement['layer'];
  facing?: Placement['facing'];
  mirrors?: Placement['mirrors'];
  solid?: boolean;
  model?: string;
  entity?: Entity;
  bounds?: Box;
  joints?: Float32Array;
  beforeDraw?: (camera: Camera) => void;

  readonly #scene: Internals;
  readonly #state: ThingState;

  constructor(scene: Internals, state: ThingState) {
    this.#scene = scene;
    this.#state = state;
  }

  get geometry(): Model | undefined {
    return this.model === undefined ? this.#state.own : this.#scene.game.pack.models.get(this.model);
  }

  get drawn(): boolean {
    return this.#state.drawn;
  }

  show(model: string | Model): void {
    const named = typeof model === 'string';
    const { game, newModels } = this.#scene;
    checkModel(game, model);
    if (!named && model !== this.#state.own && model !== newModels.at(-1)) newModels.push(model);
    this.model = named ? model : undefined;
    this.#state.own = named ? undefined : model;
  }

  setVertices(vertices: Uint8Array): void {
    const state = this.#state;
    state.follow();
    const wanted = state.model?.vertices.length ?? 0;
    if (vertices.length !== wanted)
      throw new InputError('game', `setVertices got ${vertices.length} bytes. The model's are ${wanted}.`);
    if (!state.model) return;
    state.replaced ??= { ...state.model };
    state.replaced.vertices = vertices;
    state.replaced.vertexRevision = (state.replaced.vertexRevision ?? 0) + 1;
  }

  remove(): void {
    const { things, game } = this.#scene;
    const index = things.indexOf(this.#state);
    if (index >= 0) {
      things.splice(index, 1);
      (game.things as Thing[]).splice(index, 1);
    }
    this.#state.drawn = this.visible = false;
  }
}

const states = new WeakMap<object, ThingState>();

export function addThing(scene: Internals, model: string | Model, placement: Partial<Placement> = {}): Thing {
  const state = new ThingState(scene.game, (own) => new LiveThing(scene, own));
  const { thing } = state;
  if (model !== '') thing.show(model);
  for (const [key, value] of Object.entries(placement)) {
    // Copied, since things are moved in place.
    if (value !== undefined) Object.assign(thing, { [key]: Array.isArray(value) ? [...value] : value });
  }
  states.set(thing, state);
  scene.things.push(state);
  (scene.game.things as Thing[]).push(thing);
  return thing;
}

/** Before a load: removes the level's things. The game's own stay, with rooms and light to be found again. */
export function removeLevelThings({ things, game }: Internals): void {
  const own = things.filter(({ thing }) => !thing.entity);
  const list = game.things as Thing[];
  things.length = list.length = 0;
  for (const state of own) {
    state.stale = true;
    things.push(state);
    list.push(state.thing);
  }
}

/** Whether every camera draws a thing as its model is, so that it hides what is behind it. */
export function isDrawnWhole(body: object): boolean {
  const state = states.get(body);
  if (!state || state.replaced) return false;
  const { hiddenFrom, joints, facing, mirrors, bounds, beforeDraw, layer = 'world' } = state.thing;
  return !hiddenFrom && !joints && !facing && !mirrors && !bounds && !beforeDraw && layer === 'world';
}
