/** One scene material for each way that a texture is used, with Quake's rules for sky, liquids and fences. */

import { scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { fraction, toLinear } from '../color.ts';
import { addImage, checkerImage } from '../images.ts';
import { addLamp } from '../lamps.ts';
import { fileName } from '../paths.ts';
import type { Scene, SceneImage, SceneMaterial } from '../scene.ts';
import type { Face } from './brush.ts';
import { numberKey } from './keys.ts';
import { type Mapping, type Paint, worldAxes } from './paint.ts';
import type { MapEntity } from './parse.ts';
import { sequenceNames } from './sequences.ts';
import type { FoundTexture, FoundTextures } from './textures.ts';

/** A face or a patch. */
interface Painted {
  paint: Paint;
}

export interface Materials {
  /** The material of a face, or of undrawn surfaces when there is none. */
  indexOf(face?: Painted): number;
  /** In texture widths and heights. */
  mappingOf(face: Face): Mapping;
}

/** Quake draws its sky far off, whatever the face's alignment. Ours repeats this many units apart. */
const SKY_UNITS = 768;
/** Texture widths a second. */
const SKY_DRIFT = 1 / 64;
const LIQUID_DRIFT = 1 / 16;

/** Quake's sky is two squares side by side: clouds with black holes on the left, and what lies behind on the right. */
function flattenedSky({ name, height: side, rgba: layers }: SceneImage): SceneImage {
  const rgba = new Uint8Array(side * side * 4);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const front = (y * side * 2 + x) * 4;
      const isHole = layers[front + 3] < 128 || layers[front] + layers[front + 1] + layers[front + 2] === 0;
      const from = isHole ? front + side * 4 : front;
      rgba.set([layers[from], layers[from + 1], layers[from + 2], 255], (y * side + x) * 4);
    }
  }
  return { name, width: side, height: side, rgba };
}

function liquidAlpha(texture: string, world: MapEntity | undefined): number {
  const kind = /lava|slime|tele/.exec(fileName(texture))?.[0] ?? 'water';
  const keys = [`_${kind}alpha`, `${kind}alpha`, ...(kind === 'slime' ? ['_wateralpha', 'wateralpha'] : [])];
  const alpha = world && numberKey(world, ...keys);
  return alpha && alpha > 0 ? Math.min(alpha, 1) : 1;
}

/** A name that a file can have, so that a mod's `textures/NAME.png` can replace it. */
export const assetName = (texture: string) => texture.replace('*', 'star_').replace('+', 'plus_');

/** Fewer clear texels than this are taken for an accident, which should not open a wall to the void. */
const CLEAR_SHARE = 1 / 64;

/** What an image's own alpha asks for. */
export function alphaOf({ rgba }: SceneImage): SceneMaterial['alpha'] {
  let holes = 0;
  let tinted = 0;
  for (let at = 3; at < rgba.length; at += 4) {
    if (rgba[at] < 16) holes++;
    else if (rgba[at] < 240) tinted++;
  }
  if (holes + tinted < (rgba.length / 4) * CLEAR_SHARE) return 'opaque';
  return tinted > holes ? 'blend' : 'mask';
}

function materialFor(
  paint: Paint,
  image: number,
  glows: boolean,
  world: MapEntity | undefined,
): SceneMaterial {
  const { texture, role } = paint;
  const opacity = role === 'liquid' && paint.alpha === 1 ? liquidAlpha(texture, world) : paint.alpha;
  const material: SceneMaterial = {
    name: assetName(texture) + (paint.alpha < 1 ? `-${Math.round(paint.alpha * 100)}` : ''),
    color: [1, 1, 1, opacity],
    image,
    alpha: opacity < 1 ? 'blend' : role === 'fence' ? 'mask' : 'opaque',
  };
  if (glows) material.unlit = true;
  if (role === 'sky') return { ...material, sky: true, unlit: true };
  if (role !== 'liquid') return material;
  const unlit = glows || !(world && numberKey(world, '_litwater'));
  return { ...material, liquid: true, doubleSided: true, unlit, scroll: [LIQUID_DRIFT, LIQUID_DRIFT / 2] };
}

function withStyle(material: SceneMaterial, { style, alpha }: Paint): SceneMaterial {
  if (!style) return material;
  const { additive, color, lamp, ...flags } = style;
  const linear = (display: number) => toLinear(fraction(display));
  if (color)
    return { ...material, ...flags, image: undefined, color: [...(color.map(linear) as Vec3), alpha] };
  // What is added has no opacity, so a fainter one is darker.
  if (additive)
    return {
      ...material,
      ...flags,
      blend: 1,
      alpha: 'blend',
      color: [linear(alpha), linear(alpha), linear(alpha), 1],
    };
  return { ...material, ...flags };
}

/** `faces` are all that will be drawn. Only their textures reach the scene, or are missed. */
export function createMaterials(
  scene: Scene,
  faces: Painted[],
  world: MapEntity | undefined,
  { found, missingWads }: FoundTextures,
): Materials {
  const names = [...new Set(faces.map((face) => face.paint.texture))].sort();
  const skies = new Set(faces.filter((face) => face.paint.role === 'sky').map((face) => face.paint.texture));
  const loaded = new Map<string, FoundTexture & { index: number; layered: boolean }>();
  for (const name of names) {
    const { image: source, glows } = found.get(name) ?? { image: checkerImage(name), glows: false };
    if (!found.has(name)) {
      const wads = missingWads.length > 0 ? ` Nor were these WADs: ${missingWads.splice(0).join(', ')}.` : '';
      scene.warnings.push(
        name === '__tb_empty'
          ? 'Some faces have no texture, and show a checker. Give them one in the editor.'
          : `The texture "${name}" was not found, and shows as a checker.${wads} Put it in a "textures" folder beside the map, or name its folder with --textures.`,
      );
    }
    const layered = skies.has(name) && source.width === source.height * 2;
    const image = { ...(layered ? flattenedSky(source) : source), name: assetName(name) };
    loaded.set(name, { image, glows, layered, index: addImage(scene, image) });
  }
  const textureOf = ({ paint }: Painted) => {
    const texture = loaded.get(paint.texture);
    if (!texture) throw new Error(`The texture ${paint.texture} was never loaded.`);
    return texture;
  };

  const indices = new Map<string, number>();
  const byPaint = new Map<Paint | undefined, number>();
  const create = (face?: Painted): SceneMaterial => {
    if (!face) return { name: 'clip', color: [1, 1, 1, 1], alpha: 'opaque' };
    const { image, index, glows, layered } = textureOf(face);
    const material = withStyle(materialFor(face.paint, index, glows, world), face.paint);
    const { role, texture, style } = face.paint;
    if (style?.lamp !== undefined) material.lamp = addLamp(scene, { name: style.lamp });
    const mayBlend = role === 'liquid' || (role === 'fence' && !fileName(texture).startsWith('{'));
    if (mayBlend && alphaOf(image) === 'blend') material.alpha = 'blend';
    const frames = sequenceNames(texture).flatMap((name) => {
      const frame = found.get(name);
      return frame ? addImage(scene, { ...frame.image, name: assetName(name) }) : [];
    });
    if (frames.length > 1) material.frames = frames;
    return layered ? { ...material, scroll: [SKY_DRIFT, SKY_DRIFT / 2] } : material;
  };
  return {
    indexOf(face) {
      const known = byPaint.get(face?.paint);
      if (known !== undefined) return known;
      const key = face
        ? `${face.paint.role} ${face.paint.alpha} ${face.paint.texture} ${JSON.stringify(face.paint.style)}`
        : '';
      const index = indices.get(key) ?? scene.materials.push(create(face)) - 1;
      indices.set(key, index);
      byPaint.set(face?.paint, index);
      return index;
    },
    mappingOf(face) {
      const { image, layered } = textureOf(face);
      const { axes, offset } = layered ? { axes: worldAxes(face.normal, 0), offset: [0, 0] } : face.mapping;
      if (face.mapping.normalized && !layered) return face.mapping;
      const [width, height] = layered ? [SKY_UNITS, SKY_UNITS] : [image.width, image.height];
      return {
        axes: [scaled(axes[0], 1 / width), scaled(axes[1], 1 / height)],
        offset: [offset[0] / width, offset[1] / height],
      };
    },
  };
}
