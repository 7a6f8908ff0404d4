/**
 * Every image becomes a texture under the maker's name, which is what a mod replaces. Alpha is fixed in the
 * texels, so an image that two materials cut differently becomes two textures.
 */

import { didYouMean, uniqueNamer } from '../../import/names.ts';
import type { Scene } from '../../import/scene.ts';
import { namesMatch, type Settings, textureSettings } from '../../import/settings.ts';
import { InputError } from '../../pack/error.ts';
import { LIMITS } from '../../pack/limits.ts';
import { packName } from '../../pack/names.ts';
import type { Texture } from '../../pack/types.ts';
import { type AlphaRule, type BakeMaterial, hasLostAlpha } from '../materials.ts';
import type { Work } from '../work.ts';
import { convertImage } from './convert.ts';

export interface BakedTextures {
  convert(): Promise<Map<string, Texture>>;
  /** The same materials, each naming its texture. */
  bakeMaterials: BakeMaterial[];
  warnings: string[];
}

interface Variant {
  name: string;
  image: number;
  rule: AlphaRule;
}

function warningsOf(scene: Scene, settings: Settings): string[] {
  const names = scene.images.map(({ name }) => name);
  const warnings = Object.keys(settings.textures ?? {})
    .filter((key) => key !== '*' && !names.some((name) => namesMatch(key, name)))
    .map(
      (key) => `the settings name a texture "${key}" that the level does not use.${didYouMean(key, names)}`,
    );
  const faded = new Set(scene.materials.filter(hasLostAlpha).map(({ name }) => `"${name}"`));
  if (faded.size > 0) {
    warnings.push(
      `an alpha of 0 would hide the textured material ${[...faded].join(', ')}, so it is taken as 1. To hide an object, name it NAME-col.`,
    );
  }
  return warnings;
}

/** Names are given at once, since every later stage needs them. */
export function bakeTextures(
  scene: Scene,
  bakeMaterials: BakeMaterial[],
  settings: Settings,
  work: Work,
): BakedTextures {
  const unique = uniqueNamer();
  const variants = new Map<string, Variant>();
  const nameOf = (image: number, rule: AlphaRule): string => {
    const key = `${image} ${rule.clear} ${rule.solid} ${rule.fades}`;
    const variant = variants.get(key) ?? { name: unique(packName(scene.images[image].name)), image, rule };
    variants.set(key, variant);
    return variant.name;
  };

  const named = bakeMaterials.map((bakeMaterial, index) => {
    if (bakeMaterial.image === undefined) return bakeMaterial;
    const material = { ...bakeMaterial.material, texture: nameOf(bakeMaterial.image, bakeMaterial.alpha) };
    const { frames, frameRate } = scene.materials[index];
    if (frames)
      Object.assign(material, {
        frames: frames.map((frame) => nameOf(frame, bakeMaterial.alpha)),
        frameRate,
      });
    return { ...bakeMaterial, material };
  });
  // What no material uses is there for the game's menus and sprites.
  const used = new Set(scene.materials.flatMap(({ image, frames = [] }) => [image, ...frames]));
  scene.images.forEach(({ name }, image) => {
    const blends = textureSettings(settings, name).blend !== undefined;
    if (!used.has(image)) nameOf(image, { clear: 128, solid: blends ? 256 : 128 });
  });
  if (variants.size > LIMITS.textures) {
    throw new InputError(
      scene.file,
      `has ${variants.size} textures, and a pack holds ${LIMITS.textures}. Share images between materials.`,
    );
  }

  const convert = async ({ name, image, rule }: Variant): Promise<[string, Texture]> => {
    const input = {
      image: scene.images[image],
      rule,
      settings: textureSettings(settings, scene.images[image].name),
    };
    return [name, await work.cached('textures', input, () => work.queue(convertImage, input))];
  };
  return {
    convert: async () => new Map(await Promise.all([...variants.values()].map(convert))),
    bakeMaterials: named,
    warnings: warningsOf(scene, settings),
  };
}
