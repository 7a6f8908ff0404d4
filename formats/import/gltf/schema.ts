/** The parts of glTF's JSON that we read, with the specification's defaults filled in. The rest is dropped. */
import * as v from 'valibot';

const number = v.pipe(
  v.number(),
  v.check((value) => Number.isFinite(Math.fround(value)), 'Expected a finite number'),
);
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const maybeIndex = v.optional(index);
const vec2 = v.tuple([number, number]);
const vec3 = v.tuple([number, number, number]);
const vec4 = v.tuple([number, number, number, number]);
const list = <T extends v.GenericSchema>(item: T) => v.nullish(v.array(item), () => []);
const maybe = <T extends v.ObjectEntries>(entries: T) => v.optional(v.object(entries));
const name = v.fallback(v.optional(v.string(), ''), '');
const extras = v.optional(v.unknown());
/** Something that we only warn of. */
const present = v.optional(v.unknown());
const attributes = v.record(v.string(), index);

const textureInfo = maybe({
  index,
  texCoord: v.optional(index, 0),
  extensions: maybe({
    KHR_texture_transform: maybe({
      offset: v.optional(vec2, [0, 0]),
      rotation: v.optional(number, 0),
      scale: v.optional(vec2, [1, 1]),
      texCoord: maybeIndex,
    }),
  }),
});

const material = v.object({
  name,
  extras,
  pbrMetallicRoughness: maybe({
    baseColorFactor: v.optional(vec4),
    baseColorTexture: textureInfo,
    metallicFactor: v.fallback(v.optional(number), undefined),
    metallicRoughnessTexture: present,
  }),
  normalTexture: present,
  occlusionTexture: present,
  emissiveFactor: v.optional(vec3, [0, 0, 0]),
  emissiveTexture: textureInfo,
  alphaMode: v.optional(v.picklist(['OPAQUE', 'MASK', 'BLEND']), 'OPAQUE'),
  alphaCutoff: v.optional(number, 0.5),
  doubleSided: v.optional(v.boolean(), false),
  extensions: v.optional(
    v.looseObject({
      KHR_materials_specular: v.fallback(
        maybe({ specularFactor: v.optional(number), specularColorFactor: v.optional(vec3) }),
        undefined,
      ),
      KHR_materials_unlit: maybe({}),
      KHR_materials_emissive_strength: maybe({ emissiveStrength: v.optional(number, 1) }),
      KHR_materials_transmission: maybe({
        transmissionFactor: v.optional(number, 0),
        transmissionTexture: textureInfo,
      }),
      KHR_materials_pbrSpecularGlossiness: maybe({
        diffuseFactor: v.optional(vec4),
        diffuseTexture: textureInfo,
      }),
    }),
  ),
});

const meshopt = maybe({
  buffer: index,
  byteOffset: v.optional(index, 0),
  byteLength: index,
  byteStride: v.pipe(index, v.minValue(1), v.maxValue(256)),
  count: index,
  mode: v.picklist(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: v.optional(v.picklist(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']), 'NONE'),
});

const bufferView = v.object({
  buffer: index,
  byteOffset: v.optional(index, 0),
  byteLength: index,
  byteStride: maybeIndex,
  extensions: maybe({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
});

const inView = { bufferView: index, byteOffset: v.optional(index, 0) };

const accessor = v.object({
  ...inView,
  bufferView: maybeIndex,
  componentType: v.picklist([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: v.optional(v.boolean(), false),
  count: index,
  type: v.picklist(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: maybe({
    count: index,
    indices: v.object({ ...inView, componentType: v.picklist([5121, 5123, 5125]) }),
    values: v.object(inView),
  }),
});

const primitive = v.object({
  attributes,
  indices: maybeIndex,
  material: maybeIndex,
  mode: v.optional(v.picklist([0, 1, 2, 3, 4, 5, 6]), 4),
  targets: list(attributes),
  extensions: maybe({ KHR_draco_mesh_compression: maybe({ bufferView: index, attributes }) }),
});

const node = v.object({
  name,
  extras,
  children: list(index),
  matrix: v.optional(v.pipe(v.array(number), v.length(16))),
  translation: v.optional(vec3, [0, 0, 0]),
  rotation: v.optional(vec4, [0, 0, 0, 1]),
  scale: v.optional(vec3, [1, 1, 1]),
  mesh: maybeIndex,
  skin: maybeIndex,
  camera: maybeIndex,
  weights: v.optional(v.array(number)),
  extensions: maybe({
    KHR_lights_punctual: maybe({ light: index }),
    KHR_node_visibility: maybe({ visible: v.optional(v.boolean(), true) }),
    EXT_mesh_gpu_instancing: maybe({ attributes }),
  }),
});

const light = v.object({
  type: v.picklist(['directional', 'point', 'spot']),
  color: v.optional(vec3, [1, 1, 1]),
  intensity: v.optional(number, 1),
  range: v.optional(number),
  extras: v.optional(v.unknown()),
  spot: v.optional(
    v.object({ innerConeAngle: v.optional(number, 0), outerConeAngle: v.optional(number, Math.PI / 4) }),
    {},
  ),
});

const camera = v.object({
  perspective: maybe({ yfov: v.optional(number), aspectRatio: v.optional(number) }),
});

const target = v.object({
  node: maybeIndex,
  path: v.string(),
  extensions: maybe({ KHR_animation_pointer: maybe({ pointer: v.string() }) }),
});

const animation = v.object({
  name,
  channels: list(v.object({ sampler: index, target })),
  samplers: list(
    v.object({
      input: index,
      output: index,
      interpolation: v.optional(v.picklist(['STEP', 'LINEAR', 'CUBICSPLINE']), 'LINEAR'),
    }),
  ),
});

const otherSource = maybe({ source: maybeIndex });

export const gltfSchema = v.object({
  asset: v.object({ generator: name, minVersion: name }),
  extensionsUsed: v.fallback(list(v.string()), () => []),
  extensionsRequired: list(v.string()),
  scene: v.optional(index, 0),
  scenes: list(v.object({ name, nodes: list(index) })),
  nodes: list(node),
  meshes: list(v.object({ name, extras, primitives: list(primitive), weights: list(number) })),
  materials: list(material),
  textures: list(
    v.object({
      source: maybeIndex,
      sampler: maybeIndex,
      extensions: maybe({
        EXT_texture_webp: otherSource,
        EXT_texture_avif: otherSource,
        KHR_texture_basisu: otherSource,
        MSFT_texture_dds: otherSource,
      }),
    }),
  ),
  samplers: list(v.object({ wrapS: maybeIndex, wrapT: maybeIndex })),
  images: list(v.object({ name, uri: v.optional(v.string()), bufferView: maybeIndex })),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(v.object({ uri: v.optional(v.string()), byteLength: index })),
  skins: list(v.object({ joints: list(index), inverseBindMatrices: maybeIndex })),
  animations: list(animation),
  cameras: list(camera),
  extensions: maybe({ KHR_lights_punctual: maybe({ lights: list(light) }) }),
});

export type GltfJson = v.InferOutput<typeof gltfSchema>;
export type GltfAccessor = v.InferOutput<typeof accessor>;
export type GltfPrimitive = v.InferOutput<typeof primitive>;
export type GltfMaterial = v.InferOutput<typeof material>;
export type GltfNode = v.InferOutput<typeof node>;
export type GltfTextureInfo = NonNullable<v.InferOutput<typeof textureInfo>>;
