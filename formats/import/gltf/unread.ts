/** What a glTF file says about the picture that the console could not show. Each kind gets one warning. */
import { someNames } from '../names.ts';
import { blenderVersion, type Gltf } from './container.ts';
import { BLACK, LEAST_TRANSMISSION } from './materials.ts';
import type { GltfMaterial } from './schema.ts';

/** Read, or reported where they are met. */
const KNOWN =
  /^(KHR_(animation_pointer|draco_mesh_compression|lights_punctual|mesh_quantization|node_visibility|texture_(transform|basisu)|materials_(unlit|emissive_strength|transmission|pbrSpecularGlossiness))|EXT_(mesh_gpu_instancing|texture_(webp|avif))|(KHR|EXT)_meshopt_compression|MSFT_texture_dds)$/;
/** No part of the picture. */
const UNSEEN = /_(xmp|audio|physics|implicit_shapes|node_(select|hover)ability)/;
const LAYERS =
  /^KHR_materials_(anisotropy|clearcoat|diffuse_transmission|dispersion|ior|iridescence|sheen|specular|volume)$/;

const REMEDIES: [RegExp, string][] = [
  [
    /_materials_variants$/,
    'Each mesh has its original material. Assign the variant that you want as the original.',
  ],
  [/_interactivity$/, 'Only objects and bones are animated. Change anything else from game code.'],
  [/_lights?_/, 'Use point, spot and sun lamps, and the "ambient" setting.'],
  [/_gaussian_splatting/, 'Only faces are drawn. Convert the splats to a mesh.'],
  [/./, 'If the level looks wrong, export it without.'],
];

function unshownBy(stated: GltfMaterial, fromBlender: boolean): string[] {
  const { pbrMetallicRoughness: metal, normalTexture, occlusionTexture, extensions = {} } = stated;
  if (extensions.KHR_materials_unlit) return [];
  const transmission = extensions.KHR_materials_transmission?.transmissionFactor ?? 0;
  const { specularFactor, specularColorFactor = [1] } = extensions.KHR_materials_specular ?? {};
  const layers = Object.keys(extensions).filter((name) => {
    if (!extensions[name]) return false;
    // With no highlight and nothing to refract, these two ask for just what we draw.
    if (name.endsWith('_specular')) return specularFactor !== 0 && Math.max(...specularColorFactor) > 0;
    return name.endsWith('_ior') ? transmission > 0 : LAYERS.test(name);
  });
  // Metal is glTF's default, which other programs leave in place without meaning it.
  const metallic = metal?.metallicFactor ?? Number(fromBlender);
  const isMetal =
    metal && metallic >= 0.5 && Math.max(...(metal.baseColorFactor?.slice(0, 3) ?? [1])) > BLACK;
  return [
    Boolean(normalTexture) && 'a normal map',
    Boolean(occlusionTexture) && 'an occlusion map',
    metal?.metallicRoughnessTexture ? 'a metal and roughness map' : isMetal && 'metal',
    transmission > 0 && transmission < LEAST_TRANSMISSION && `transmission under ${LEAST_TRANSMISSION}`,
    ...layers,
  ].filter((feature) => typeof feature === 'string');
}

/** `used` are the indices of the materials that are drawn. */
export function warnOfUnread(gltf: Gltf, used: Set<number | undefined>): void {
  const { materials, extensionsUsed, extensionsRequired } = gltf.json;
  const found = materials
    .map((stated, index) => ({
      name: stated.name || `material-${index}`,
      features: used.has(index) ? unshownBy(stated, blenderVersion(gltf) !== undefined) : [],
    }))
    .filter(({ features }) => features.length > 0);
  if (found.length > 0) {
    const features = [...new Set(found.flatMap((material) => material.features))].join(', ');
    gltf.warn(
      `Surfaces are drawn matte, so this is left out of ${someNames(found.map(({ name }) => name))}: ${features}. Paint what should show into the base colour.`,
    );
  }
  const unread = new Set(
    [...extensionsUsed, ...extensionsRequired].filter(
      (name) => ![KNOWN, UNSEEN, LAYERS].some((pattern) => pattern.test(name)),
    ),
  );
  for (const [pattern, remedy] of REMEDIES) {
    const names = [...unread].filter((name) => pattern.test(name) && unread.delete(name));
    if (names.length > 0) gltf.warn(`Ignored the extension ${someNames(names)}. ${remedy}`);
  }
}
