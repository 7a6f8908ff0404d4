/** Full-screen effects of a game's own. */
import { InputError } from '../../formats/pack/error.ts';
import { nearest } from '../../formats/pack/nearest.ts';
import type { Effect, EffectSettings } from '../api/drawing.ts';
import type { Game } from '../api/game.ts';
import { isLost, largestSide } from '../renderer/canvas.ts';
import { applyEffects, compileEffect, deleteEffect } from '../renderer/effects.ts';
import type { ScreenEffect } from '../renderer/frame.ts';
import { ShaderError } from '../renderer/programs.ts';
import { internalsOf } from '../scene/internals.ts';

/** Pixels: enough for a 4K display. */
const LARGEST_SIDE = 4096;
/** A uniform that is one number or one vector, with its length and its names. */
const SIMPLE_UNIFORM = /\buniform\s+(?:\w+p\s+)?(?:float|u?int|bool|[biu]?vec(\d))\s+([\w\s,]+);/g;

/** Each game's effects, in the order added. */
const chains = new WeakMap<Game, Map<ScreenEffect, { enabled: boolean; fine: boolean }>>();

/** The display's pixels that the picture covers. */
function screenSize(game: Game): number[] {
  const { canvas, size, options } = game;
  const { gl } = internalsOf(game);
  const largest = Math.min(LARGEST_SIDE, largestSide(gl));
  const scales = [canvas.clientWidth / size[0], canvas.clientHeight / size[1]];
  if (options.scaling === 'letterbox') scales.fill(Math.min(...scales));
  const sides = size.map((side, axis) => Math.max(side, side * scales[axis] * devicePixelRatio));
  const shrink = Math.max(1, Math.max(...sides) / largest);
  return sides.map((side) => Math.round(side / shrink));
}

function relink(game: Game): void {
  const { frame } = internalsOf(game);
  const { style } = game.canvas;
  const enabled = [...(chains.get(game) ?? [])].filter(([, { enabled }]) => enabled);
  // A canvas that the page gives no size would grow with its own pixels.
  const fine = enabled.some(([, { fine }]) => fine);
  style.contain = fine ? 'size' : '';
  style.containIntrinsicSize = fine ? `${game.size[0]}px ${game.size[1]}px` : '';
  let size = [...game.size];
  for (const [effect, { fine }] of enabled) {
    if (fine) size = screenSize(game);
    effect.size = size;
  }
  frame.effects = enabled.map(([effect]) => effect);
}

function chainOf(game: Game) {
  const known = chains.get(game);
  if (known) return known;
  const chain = new Map<ScreenEffect, { enabled: boolean; fine: boolean }>();
  const observer = new ResizeObserver(() => relink(game));
  observer.observe(game.canvas);
  game.on('resize', () => relink(game));
  game.on('options', () => relink(game));
  // A window that moves to another display keeps its size in CSS pixels.
  let ratio = devicePixelRatio;
  game.on('beforeDraw', () => {
    if (ratio === devicePixelRatio) return;
    ratio = devicePixelRatio;
    relink(game);
  });
  game.on('destroy', () => {
    observer.disconnect();
    chain.clear();
    relink(game);
  });
  chains.set(game, chain);
  internalsOf(game).steps.applyEffects = applyEffects;
  return chain;
}

/** Says what is wrong with an effect where it is added, and not in some later frame. */
function check(game: Game, effect: ScreenEffect): void {
  const { renderer, gl } = internalsOf(game);
  if (typeof effect.glsl !== 'string' || !/\bvec3\s+effect\s*\(/.test(effect.glsl))
    throw new InputError('addEffect', 'needs GLSL that defines vec3 effect(vec2 uv).');
  const declared = [...effect.glsl.matchAll(/\buniform\b([^;]*)/g)].flatMap(
    ([, names]) => names.match(/\w+/g) ?? [],
  );
  const stray = Object.keys(effect.uniforms).find((name) => !declared.includes(name));
  if (stray) {
    const close = nearest(stray, declared);
    throw new InputError(
      'addEffect',
      `the GLSL has no uniform "${stray}". ${close ? `Did you mean "${close}"?` : 'Declare it.'}`,
    );
  }
  for (const [, length = 1, names] of effect.glsl.matchAll(SIMPLE_UNIFORM)) {
    for (const name of names.trim().split(/[\s,]+/)) {
      const value: unknown = effect.uniforms[name];
      if (value === undefined || (typeof value !== 'string' && (Object(value).length ?? 1) === +length))
        continue;
      throw new InputError(
        'addEffect',
        `uniform "${name}" must be ${length === 1 ? 'a number' : `${length} numbers`}.`,
      );
    }
  }
  if (!renderer) return;
  try {
    compileEffect(renderer.device, effect);
  } catch (error) {
    deleteEffect(renderer.device, effect);
    if (isLost(gl)) return;
    if (!(error instanceof ShaderError)) throw error;
    throw new InputError(
      'addEffect',
      `the GLSL does not compile. ${error.log.replace(/ERROR: 0:/g, 'Line ')}`,
    );
  }
}

/**
 * Runs a fragment shader over the finished picture and its overlay, after the effects that were added before. The
 * GLSL may call `picture(uv)`, and read `uTime`, `uPictureSize`, `uOutputSize` and `uGameSize`. A headset skips effects.
 */
export function addEffect<Uniforms extends Record<string, number | boolean | ArrayLike<number>>>(
  game: Game,
  { glsl, uniforms = {} as Uniforms, resolution }: EffectSettings<Uniforms>,
): Effect<Uniforms> {
  const effect: ScreenEffect = { glsl, uniforms, size: [1, 1] };
  const link = { enabled: true, fine: resolution === 'screen' };
  if (resolution && resolution !== 'game' && !link.fine)
    throw new InputError('addEffect', 'resolution must be "game" or "screen".');
  check(game, effect);
  const chain = chainOf(game).set(effect, link);
  relink(game);
  return {
    uniforms,
    get enabled() {
      return link.enabled;
    },
    set enabled(enabled) {
      if (enabled === link.enabled) return;
      link.enabled = enabled;
      relink(game);
    },
    remove() {
      const { renderer } = internalsOf(game);
      chain.delete(effect);
      relink(game);
      if (renderer) deleteEffect(renderer.device, effect);
    },
  };
}
