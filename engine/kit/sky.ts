/** A sky: a dome around the eye, pinned to the far plane, so that it fills only what is still empty. */
import type { Vec3 } from '../../cull/index.ts';
import type { Model } from '../../formats/pack/types.ts';
import type { Color, Game } from '../api/game.ts';
import { toRgb } from '../core/options.ts';
import { MASKED } from '../renderer/passes.ts';
import { drawDistant } from '../renderer/world.ts';
import { internalsOf, type Layer } from '../scene/internals.ts';
import { needName } from '../scene/names.ts';
import { type Corner, toModel } from '../scene/shapes.ts';

/** A gradient from `top` to `horizon`, which tints the texture if there is one. */
export interface Sky {
  top?: Color;
  horizon?: Color;
  /** Spans from straight up to straight down, and `repeat` times around. */
  texture?: string;
  repeat?: number;
  /** Texture widths a second. */
  scroll?: number;
}

const skies = new WeakMap<Game, Layer>();

/** Shows a sky wherever nothing else is drawn, in this level and later ones. Null removes it. */
export function setSky(game: Game, sky: Sky | null): void {
  if (sky?.texture !== undefined) needName('texture', sky.texture, game.pack.textures);
  const dome = sky && skyModel(sky);
  const { layers } = internalsOf(game);
  const old = layers.indexOf(skies.get(game) as Layer);
  if (old >= 0) layers.splice(old, 1);
  if (!dome) return;
  const layer: Layer = {
    draw(renderer, _view, eye, pass) {
      if (pass === MASKED) drawDistant(renderer, eye, dome);
    },
  };
  layers.push(layer);
  skies.set(game, layer);
}

const SKY_SLICES = 24;
const SKY_RINGS = 12;
/** Inside the reach of the console's view space, so that it snaps like the rest. Metres. */
const SKY_RADIUS = 50;

function skyModel({ top = [1, 1, 1], horizon = top, texture, repeat = 1, scroll = 0 }: Sky): Model {
  const [high, low] = [toRgb(top, 'sky.top'), toRgb(horizon, 'sky.horizon')];
  const corners: Corner[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring <= SKY_RINGS; ring++) {
    const rise = Math.cos((ring / SKY_RINGS) * Math.PI);
    const reach = Math.sqrt(1 - rise * rise) * SKY_RADIUS;
    const share = Math.sqrt(Math.max(0, rise));
    const colour = low.map((value, c) =>
      Math.round((value + (high[c] - value) * share) * (texture ? 128 : 255)),
    );
    for (let slice = 0; slice <= SKY_SLICES; slice++) {
      const angle = (slice / SKY_SLICES) * 2 * Math.PI;
      const position: Vec3 = [Math.sin(angle) * reach, rise * SKY_RADIUS, -Math.cos(angle) * reach];
      const here = corners.push([position, (slice / SKY_SLICES) * repeat, ring / SKY_RINGS, colour]) - 1;
      const above = here - SKY_SLICES - 1;
      if (ring && slice) indices.push(above - 1, here - 1, above, above, here - 1, here);
    }
  }
  return toModel(corners, indices, { name: 'sky', texture, unlit: true, scroll: [scroll, 0] });
}
