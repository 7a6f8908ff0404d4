/** glTF materials, cut down to what the console can show: a colour, an image, a glow and a way to blend. */
import { scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { fraction } from '../color.ts';
import { glowOf } from '../glow.ts';
import { addImage, isCutout, meanColor, withAlphaFrom } from '../images.ts';
import { materialProperties } from '../properties.ts';
import type { SceneMaterial } from '../scene.ts';
import { blenderVersion, entry, type Gltf } from './container.ts';
import type { GltfMaterial } from './schema.ts';
import { type GltfTexture, liesAlike, readSource, textureOf, type UvMapping } from './textures.ts';

/** A material in the scene, and how a primitive finds its UVs for it. */
export interface MaterialUse extends UvMapping {
  material: number;
  /** As the file states it. */
  alphaMode?: SceneMaterial['alpha'];
}

const ALPHAS = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

/** How opaque a material is drawn that transmits nearly all light. */
const GLASS_ALPHA = 0.3;
/** The console blends half and half or not at all, so a material that transmits less than this is opaque. */
export const LEAST_TRANSMISSION = 0.5;
/** A linear colour that shows as black. */
export const BLACK = 0.01;

/** Returns a function that adds a material to the scene when it is first used. No index is glTF's default material. */
export function materialReader(gltf: Gltf): (index: number | undefined) => Promise<MaterialUse> {
  const { json, scene, file } = gltf;
  const uses = new Map<number | undefined, MaterialUse>();
  const images = new Map<number, number>();

  async function imageOf({ source }: GltfTexture, material: string): Promise<number> {
    const index = images.get(source) ?? addImage(scene, await readSource(gltf, source, material));
    images.set(source, index);
    return index;
  }

  /** Sets the material's image, and makes glass of what transmits light. Returns the texture that its UVs follow. */
  async function addBase(material: SceneMaterial, stated: GltfMaterial, base: GltfTexture | undefined) {
    const { transmissionFactor = 0, transmissionTexture } =
      stated.extensions?.KHR_materials_transmission ?? {};
    const panes = textureOf(gltf, transmissionTexture);
    const isGlass = transmissionFactor >= LEAST_TRANSMISSION;
    if (isGlass && panes && liesAlike(base, panes)) {
      const picture = base && (await readSource(gltf, base.source, material.name));
      const alphaOf = (red: number, alpha: number) =>
        (material.alpha === 'opaque' ? 1 : alpha) *
        (red * transmissionFactor >= LEAST_TRANSMISSION ? GLASS_ALPHA : 1);
      material.image = addImage(
        scene,
        withAlphaFrom(picture, await readSource(gltf, panes.source, material.name), alphaOf),
      );
      material.alpha = 'blend';
      return base ?? panes;
    }
    if (base) material.image = await imageOf(base, material.name);
    if (isGlass && panes) warnOfUvs(material, 'transmission', 'it is not seen through');
    else if (isGlass) {
      material.color[3] = Math.min(material.alpha === 'opaque' ? 1 : material.color[3], GLASS_ALPHA);
      material.alpha = 'blend';
    }
    return base;
  }

  function warnOfUvs({ name }: SceneMaterial, kind: string, result: string): void {
    gltf.warn(
      `The ${kind} image of the material "${name}" has other UVs than its base colour, so ${result}. Give both the same UV map and Mapping node.`,
    );
  }

  /** Returns the texture that the material's UVs follow. */
  async function addEmission(material: SceneMaterial, stated: GltfMaterial, base: GltfTexture | undefined) {
    const strength = Math.max(stated.extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1, 0);
    const color = scaled(stated.emissiveFactor.map(fraction), material.unlit ? 0 : strength);
    if (Math.max(...color) === 0) return base;
    const glow = textureOf(gltf, stated.emissiveTexture);
    const reflects = stated.pbrMetallicRoughness && Math.max(...material.color.slice(0, 3)) > BLACK;
    if (!glow || glow.source === base?.source) material.emissive = color;
    else if (!base && !reflects) {
      // All of its picture is in its glow, as with Blender's Emission shader.
      material.image = await imageOf(glow, material.name);
      material.color = [...(color.map(fraction) as Vec3), material.color[3]];
      material.unlit = true;
    } else if (liesAlike(base, glow))
      material.glow = glowOf(scene, await imageOf(glow, material.name), color);
    else {
      const mean = meanColor(await readSource(gltf, glow.source, material.name));
      material.emissive = color.map((channel, at) => channel * mean[at]) as Vec3;
      warnOfUvs(material, 'emission', 'all of it glows evenly');
    }
    return base ?? glow;
  }

  async function read(index: number): Promise<MaterialUse> {
    const stated = entry(gltf, json.materials, index, 'material');
    const { pbrMetallicRoughness: metal, extensions = {} } = stated;
    const glossy = extensions.KHR_materials_pbrSpecularGlossiness;
    const name = stated.name || `material-${index}`;
    const color = (glossy?.diffuseFactor ?? metal?.baseColorFactor ?? [1, 1, 1, 1]).map(fraction);
    const alphaMode = ALPHAS[stated.alphaMode];
    const material: SceneMaterial = {
      name,
      color: color as SceneMaterial['color'],
      alpha: alphaMode,
      doubleSided: stated.doubleSided,
      unlit: extensions.KHR_materials_unlit !== undefined,
    };
    if (alphaMode === 'mask') material.alphaCutoff = stated.alphaCutoff;
    const base = await addBase(
      material,
      stated,
      textureOf(gltf, glossy?.diffuseTexture ?? metal?.baseColorTexture),
    );
    const { wrap, uvSet = 0, transform } = (await addEmission(material, stated, base)) ?? {};
    if (wrap) material.wrap = wrap;

    // From 4.2 Blender has no Alpha Clip, and writes BLEND for any image that is wired straight to Alpha.
    const mayBeCutout =
      (blenderVersion(gltf) ?? 0) >= 4.2 && alphaMode === 'blend' && material.color[3] === 1;
    if (mayBeCutout && material.image !== undefined && isCutout(scene.images[material.image]))
      material.alpha = 'mask';
    Object.assign(material, materialProperties(stated.extras, name, file));
    return { material: scene.materials.push(material) - 1, alphaMode, uvSet, transform };
  }

  // Blender shows both sides of a mesh with no material, though glTF's default material has one.
  const standIn = (): MaterialUse => ({
    material:
      scene.materials.push({
        name: 'default',
        color: [1, 1, 1, 1],
        alpha: 'opaque',
        doubleSided: blenderVersion(gltf) !== undefined,
      }) - 1,
    uvSet: 0,
  });

  return async (index) => {
    const use = uses.get(index) ?? (index === undefined ? standIn() : await read(index));
    uses.set(index, use);
    return use;
  };
}
