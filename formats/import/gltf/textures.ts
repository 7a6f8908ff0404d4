/** glTF's textures: the image that each names, and how it lies on a mesh. */
import type { Wrap } from '../../pack/index.ts';
import { readImage } from '../image.ts';
import { missingImage } from '../images.ts';
import { stemOf } from '../paths.ts';
import type { SceneImage } from '../scene.ts';
import { readView } from './accessors.ts';
import { damaged, entry, type Gltf, isEmbedded, readUri, uriPath } from './container.ts';
import type { GltfTextureInfo } from './schema.ts';

/** How a primitive finds its UVs. */
export interface UvMapping {
  uvSet: number;
  transform?: NonNullable<GltfTextureInfo['extensions']>['KHR_texture_transform'];
}

export interface GltfTexture extends UvMapping {
  /** An index into the file's images. */
  source: number;
  wrap: [Wrap, Wrap];
}

const WRAPS: Record<number, Wrap | undefined> = { 33071: 'clamp', 33648: 'mirror' };

export function textureOf(gltf: Gltf, info: GltfTextureInfo | undefined): GltfTexture | undefined {
  if (!info) return undefined;
  const { source: plain, sampler, extensions } = entry(gltf, gltf.json.textures, info.index, 'texture');
  const source = plain ?? extensions?.EXT_texture_webp?.source ?? Object.values(extensions ?? {})[0]?.source;
  if (source === undefined) return undefined;
  const { wrapS = 0, wrapT = 0 } =
    sampler === undefined ? {} : entry(gltf, gltf.json.samplers, sampler, 'sampler');
  const transform = info.extensions?.KHR_texture_transform;
  const uvSet = transform?.texCoord ?? info.texCoord;
  return { source, wrap: [WRAPS[wrapS] ?? 'repeat', WRAPS[wrapT] ?? 'repeat'], uvSet, transform };
}

const mappingKey = ({ uvSet, transform }: UvMapping) =>
  [uvSet, transform?.offset ?? [0, 0], transform?.rotation ?? 0, transform?.scale ?? [1, 1]].join();

/** A mesh keeps one set of UVs, so only textures that lie alike can both be used. */
export const liesAlike = (a: UvMapping | undefined, b: UvMapping) => !a || mappingKey(a) === mappingKey(b);

/** One that is missing or of an unread format is a checker. `material` names an image that has no name. */
export async function readSource(gltf: Gltf, source: number, material: string): Promise<SceneImage> {
  const { name: stated, uri, bufferView } = entry(gltf, gltf.json.images, source, 'image');
  const path = uri === undefined || isEmbedded(uri) ? undefined : uriPath(uri);
  const name = stated || (path && stemOf(path)) || material;
  const inside = `${gltf.file}: image "${name}"`;
  if (bufferView !== undefined) return readImage(await readView(gltf, bufferView), name, inside, gltf.warn);
  if (uri === undefined) throw damaged(gltf.file, `image "${name}" has no data`);
  const found = await readUri(gltf, uri);
  if (!found) return missingImage(gltf.warn, name, path ?? name);
  return readImage(found.bytes, name, path ? found.path : inside, gltf.warn);
}
