/** A sky: a dome around the eye, behind all else, so that it fills only what is still empty. */
import { toRgb } from '../../formats/pack/color.ts';
import { type Color, createModel, type Game, type Model, type Thing, textureSize } from '../core/index.ts';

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

const domes = new WeakMap<Game, Thing>();

/** Shows a sky wherever nothing else is drawn, in this level and later ones. Null removes it. */
export function setSky(game: Game, sky: Sky | null): void {
  if (sky?.texture !== undefined) textureSize(game, sky.texture);
  const model = sky && domeModel(sky);
  domes.get(game)?.remove();
  if (model) domes.set(game, game.addThing(model, { layer: 'sky' }));
}

const SLICES = 24;
const RINGS = 12;
/** Inside the reach of the console's view space, so that it snaps like the rest. Metres. */
const RADIUS = 50;

function domeModel({ top = [1, 1, 1], horizon = top, texture, repeat = 1, scroll = 0 }: Sky): Model {
  const [high, low] = [toRgb(top, 'sky.top'), toRgb(horizon, 'sky.horizon')];
  const [positions, uvs, colors, indices]: number[][] = [[], [], [], []];
  for (let ring = 0; ring <= RINGS; ring++) {
    const rise = Math.cos((ring / RINGS) * Math.PI);
    const reach = Math.sqrt(1 - rise * rise) * RADIUS;
    const share = Math.sqrt(Math.max(0, rise));
    for (let slice = 0; slice <= SLICES; slice++) {
      const angle = (slice / SLICES) * 2 * Math.PI;
      const here = positions.length / 3;
      const above = here - SLICES - 1;
      positions.push(Math.sin(angle) * reach, rise * RADIUS, -Math.cos(angle) * reach);
      uvs.push((slice / SLICES) * repeat, ring / RINGS);
      colors.push(...low.map((value, c) => value + (high[c] - value) * share));
      if (ring && slice) indices.push(above - 1, here - 1, above, above, here - 1, here);
    }
  }
  return createModel({
    positions,
    uvs,
    colors,
    indices,
    materials: [{ texture, unlit: true, scroll: [scroll, 0] }],
  });
}
