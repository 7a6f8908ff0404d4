/**
 * What each material really is, once its image has been looked at: opaque, masked or blended, what light
 * it gives back, and what it lets through. Files often claim transparency that they do not have.
 */
import { meanOf } from '../geometry/vector.ts';
import type { Scene, SceneImage, SceneMaterial, Surface } from '../import/scene.ts';
import type { Material, Vec3 } from '../pack/index.ts';
import { LINEAR_OF_BYTE, toDisplay } from './color.ts';

/** An image's alpha, from 0 to 255: below `clear` a texel is undrawn, and from there up to `solid` it blends. */
export interface AlphaRule {
  clear: number;
  solid: number;
  /** Scales colour by alpha. Where a texel is added or subtracted, that is exactly what alpha means. */
  fades?: boolean;
}

export interface BakeMaterial {
  /** As the pack will hold it, less the texture's name. */
  material: Material;
  image?: number;
  alpha: AlphaRule;
  /** Linear. */
  color: Vec3;
  emissive: Vec3;
  /** Light that it gives off without showing it, since an additive layer over it does. */
  glow?: Vec3;
  /** The lamp that the light it gives off belongs to. */
  lamp?: number;
  /** The mean linear colour of the image, or white. */
  tint: Vec3;
  /** The share of light that passes through, by channel. Absent when it blocks sight. */
  passes?: Vec3;
  /** Nothing of it would ever be drawn. */
  invisible: boolean;
}

interface Survey {
  /** The share of texels at each alpha. */
  alphas: Float64Array;
  tint: Vec3;
}

export const OPAQUE: AlphaRule = { clear: 0, solid: 0 };

/** The console blends half and half or not at all, so alpha near either end goes to that end. */
const CLEAR_ALPHA = 0.08;
const SOLID_ALPHA = 0.9;
/** Plain glass fainter than this looks more like itself added at a quarter than mixed at a half. */
const FAINT_ALPHA = 0.2;
/** A surface that gives off this much is a lamp, and no shadow should dim it. */
const LAMP_EMISSION = 0.5;

function survey({ rgba }: Pick<SceneImage, 'rgba'>): Survey {
  const alphas = new Float64Array(256);
  let [red, green, blue, weight] = [0, 0, 0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3];
    alphas[alpha]++;
    red += LINEAR_OF_BYTE[rgba[at]] * alpha;
    green += LINEAR_OF_BYTE[rgba[at + 1]] * alpha;
    blue += LINEAR_OF_BYTE[rgba[at + 2]] * alpha;
    weight += alpha;
  }
  weight ||= 1;
  return {
    alphas: alphas.map((count) => count / (rgba.length / 4)),
    tint: [red / weight, green / weight, blue / weight],
  };
}

/** A moving texture is taken for the mean of its frames, so it has holes if any of them has. */
function meanSurvey(frames: Survey[]): Survey {
  const alphas = frames[0].alphas.map(
    (_, alpha) => frames.reduce((sum, frame) => sum + frame.alphas[alpha], 0) / frames.length,
  );
  return { alphas, tint: meanOf(frames.map(({ tint }) => tint)) };
}

/** Nobody textures a surface so that it cannot be seen. Some exporters, Fast64 for one, write this by mistake. */
export const hasLostAlpha = ({ image, alpha, color }: SceneMaterial): boolean =>
  image !== undefined && alpha === 'blend' && color[3] === 0;

function statedRule(source: SceneMaterial, asked: boolean): AlphaRule {
  const { alpha, alphaCutoff = 0.5 } = source;
  const opacity = hasLostAlpha(source) ? 1 : source.color[3];
  const byte = (value: number) => (value > 0 ? Math.min(256, Math.ceil((255 * value) / opacity)) : 0);
  if (alpha === 'mask') return { clear: byte(alphaCutoff), solid: asked ? 256 : byte(alphaCutoff) };
  if (alpha === 'blend') return { clear: byte(CLEAR_ALPHA), solid: asked ? 256 : byte(SOLID_ALPHA) };
  return asked ? { clear: byte(CLEAR_ALPHA), solid: 256 } : OPAQUE;
}

function prepareMaterial(source: SceneMaterial, { alphas, tint }: Survey): BakeMaterial {
  const { name, image, blend: asked, wrap, doubleSided, sky, scroll, emissive = [0, 0, 0] } = source;
  const color = source.color.slice(0, 3) as Vec3;
  const rule = statedRule(source, asked !== undefined);
  const share = (from: number, to: number) => alphas.subarray(from, to).reduce((sum, part) => sum + part, 0);
  const clear = share(0, rule.clear);
  const blended = share(rule.clear, rule.solid);

  const material: Material = { name };
  if (image !== undefined && wrap?.some((mode) => mode !== 'repeat')) material.wrap = wrap;
  if (blended > 0) material.blend = asked ?? (image === undefined && source.color[3] < FAINT_ALPHA ? 3 : 0);
  else if (clear > 0) material.masked = true;
  if (doubleSided) material.doubleSided = true;
  if (source.unlit || sky || Math.max(...emissive) >= LAMP_EMISSION) material.unlit = true;
  if (sky) material.sky = true;
  if (scroll?.some((speed) => speed !== 0)) material.scroll = scroll;

  // Glass lets most light by, in its own hue. A surface that adds light takes none away.
  const hue = color.map((value, channel) => value * tint[channel]);
  const adds = material.blend === 1 || material.blend === 3;
  const through = (value: number) => (adds ? 1 : 0.3 + (0.5 * value) / (Math.max(...hue) || 1));
  let passes: Vec3 | undefined;
  if (source.liquid) passes = [1, 1, 1];
  else if (clear + blended > 0) passes = hue.map((value) => clear + blended * through(value)) as Vec3;

  let alpha = clear > 0 ? { clear: rule.clear, solid: rule.clear } : OPAQUE;
  if (blended > 0) alpha = asked ? { ...rule, fades: true } : rule;

  return {
    material,
    image,
    alpha,
    // An unlit surface is one that gives off its own colour and reflects nothing.
    color: source.unlit || sky ? [0, 0, 0] : color,
    emissive: source.unlit || sky ? color : emissive,
    glow: source.glow?.mean,
    lamp: source.lamp,
    tint,
    passes,
    invisible: image === undefined && clear > 0,
  };
}

/** One for each of the scene's materials. */
export function prepareMaterials({ images, materials }: Scene): BakeMaterial[] {
  const white = survey({ rgba: Uint8Array.of(255, 255, 255, 255) });
  const surveys = images.map(survey);
  return materials.map((material) => {
    if (material.image === undefined) return prepareMaterial(material, white);
    return prepareMaterial(
      material,
      meanSurvey((material.frames ?? [material.image]).map((image) => surveys[image])),
    );
  });
}

export const drawnOf = (surfaces: Surface[], bakeMaterials: BakeMaterial[]): Surface[] =>
  surfaces.filter(({ drawn, material }) => drawn && !bakeMaterials[material].invisible);

/** How bright a surface looks, on average, at a shade of 1. */
export const brightnessOf = ({ color, tint }: BakeMaterial): number =>
  toDisplay(Math.max(color[0] * tint[0], color[1] * tint[1], color[2] * tint[2]));

/** Surfaces, with the materials that their numbers refer to. */
export interface Part {
  surfaces: Surface[];
  bakeMaterials: BakeMaterial[];
}

/** As a stage's input: numbered afresh, so that no other material or image in the scene can change it. */
export function partOf(surfaces: Surface[], bakeMaterials: BakeMaterial[]): Part {
  const used = [...new Set(surfaces.map(({ material }) => material))];
  const numbers = new Map(used.map((material, index) => [material, index]));
  return {
    surfaces: surfaces.map((surface) => ({ ...surface, material: numbers.get(surface.material) ?? 0 })),
    bakeMaterials: used.map((material) => ({ ...bakeMaterials[material], image: undefined })),
  };
}
