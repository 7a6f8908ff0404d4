/** glTF materials, cut down to what the console can show: one colour, one image and a way to blend. */

import { scaled } from '../../geometry/vector.ts';
import type { Vec3, Wrap } from '../../pack/index.ts';
import { fraction } from '../color.ts';
import { decodeImage } from '../image.ts';
import { addImage, addMissingImage, meanColor } from '../images.ts';
import { stemOf } from '../paths.ts';
import { materialProperties } from '../properties.ts';
import type { SceneMaterial } from '../scene.ts';
import { readView } from './accessors.ts';
import { damaged, entry, type Gltf, isEmbedded, readUri, uriPath } from './container.ts';
import type { GltfTextureInfo } from './schema.ts';

/** A material in the scene, and how a primitive finds its UVs for it. */
export interface Finish {
  material: number;
  uvSet: number;
  transform?: NonNullable<GltfTextureInfo['extensions']>['KHR_texture_transform'];
}

const WRAPS: Record<number, Wrap | undefined> = { 33071: 'clamp', 33648: 'mirror' };
const ALPHAS = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

/** How opaque a material is drawn that transmits nearly all light. */
const GLASS_ALPHA = 0.3;

/** Returns a function that adds a material to the scene when it is first used. No index is glTF's default material. */
export function materialReader(
  gltf: Gltf,
  fromBlender: boolean,
): (index: number | undefined) => Promise<Finish> {
  const { json, scene, file } = gltf;
  const finishes = new Map<number | undefined, Finish>();
  const images = new Map<number, number>();

  function sourceOf(info: GltfTextureInfo | undefined): number | undefined {
    if (!info) return undefined;
    const { source, extensions } = entry(gltf, json.textures, info.index, 'texture');
    return source ?? Object.values(extensions ?? {})[0]?.source;
  }

  /** Undefined when its file is missing. */
  async function readImage(index: number, material: string) {
    const { name: stated, uri, bufferView } = entry(gltf, json.images, index, 'image');
    const path = uri === undefined || isEmbedded(uri) ? undefined : uriPath(uri);
    const name = stated || (path && stemOf(path)) || material;
    const inside = `${file}: image "${name}"`;
    if (bufferView !== undefined)
      return { name, image: decodeImage(await readView(gltf, bufferView), name, inside) };
    if (uri === undefined) throw damaged(file, `image "${name}" has no data`);
    const found = await readUri(gltf, uri);
    return { name, path, image: found && decodeImage(found.bytes, name, path ? found.path : inside) };
  }

  async function imageFor(source: number, material: string): Promise<number> {
    let index = images.get(source);
    if (index === undefined) {
      const { name, path, image } = await readImage(source, material);
      index = image ? addImage(scene, image) : addMissingImage(gltf, name, path ?? name);
      images.set(source, index);
    }
    return index;
  }

  async function read(index: number): Promise<Finish> {
    const stated = entry(gltf, json.materials, index, 'material');
    const { pbrMetallicRoughness: metal, extensions = {} } = stated;
    const glossy = extensions.KHR_materials_pbrSpecularGlossiness;
    const name = stated.name || `material-${index}`;
    const color = (glossy?.diffuseFactor ?? metal?.baseColorFactor ?? [1, 1, 1, 1]).map(fraction);
    const material: SceneMaterial = {
      name,
      color: color as SceneMaterial['color'],
      alpha: ALPHAS[stated.alphaMode],
      doubleSided: stated.doubleSided,
      unlit: extensions.KHR_materials_unlit !== undefined,
    };
    if (material.alpha === 'mask') material.alphaCutoff = stated.alphaCutoff;
    const glass = extensions.KHR_materials_transmission;
    if (
      glass &&
      glass.transmissionFactor >= 0.5 &&
      !glass.transmissionTexture &&
      material.alpha === 'opaque'
    ) {
      material.alpha = 'blend';
      material.color[3] = GLASS_ALPHA;
    }

    let info = glossy?.diffuseTexture ?? metal?.baseColorTexture;
    const strength = Math.max(extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1, 0);
    let glow = scaled(stated.emissiveFactor.map(fraction) as Vec3, material.unlit ? 0 : strength);
    const glowSource = Math.max(...glow) > 0 ? sourceOf(stated.emissiveTexture) : undefined;
    if (glowSource !== undefined && sourceOf(info) === undefined) {
      // All of its picture is in its glow, as with Blender's Emission shader.
      info = stated.emissiveTexture;
      material.color = [...(glow.map(fraction) as Vec3), color[3]];
      material.unlit = true;
      glow = [0, 0, 0];
    } else if (glowSource !== undefined && glowSource !== sourceOf(info)) {
      // There is room for one image, so a second one glows evenly with its mean.
      const { image } = await readImage(glowSource, name);
      const mean = image ? meanColor(image) : [0, 0, 0];
      glow = glow.map((channel, at) => channel * mean[at]) as Vec3;
    }
    if (Math.max(...glow) > 0) material.emissive = glow;

    const source = sourceOf(info);
    if (info && source !== undefined) {
      material.image = await imageFor(source, name);
      const { sampler } = json.textures[info.index];
      const { wrapS = 0, wrapT = 0 } =
        sampler === undefined ? {} : entry(gltf, json.samplers, sampler, 'sampler');
      material.wrap = [WRAPS[wrapS] ?? 'repeat', WRAPS[wrapT] ?? 'repeat'];
    }
    Object.assign(material, materialProperties(stated.extras, name, file));
    const transform = info?.extensions?.KHR_texture_transform;
    return {
      material: scene.materials.push(material) - 1,
      uvSet: transform?.texCoord ?? info?.texCoord ?? 0,
      transform,
    };
  }

  // Blender shows both sides of a mesh with no material, though glTF's default material has one.
  const standIn = (): Finish => ({
    material:
      scene.materials.push({
        name: 'default',
        color: [1, 1, 1, 1],
        alpha: 'opaque',
        doubleSided: fromBlender,
      }) - 1,
    uvSet: 0,
  });

  return async (index) => {
    const finish = finishes.get(index) ?? (index === undefined ? standIn() : await read(index));
    finishes.set(index, finish);
    return finish;
  };
}
