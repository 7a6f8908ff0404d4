/** Chunks as a GLB that loads as quickly as one can: unlit, with no compression to undo, and PNG textures. */
import { Document, TextureInfo, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { type Chunk, type Cut, once, type Paint } from './chunks.ts';

/** One mesh for each material loads quickest. */
export const WHOLE_LEVEL: Cut = { size: 4096, merged: true };

export function writeGlb(chunks: Chunk[]): Promise<Uint8Array> {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const unlit = gltf.createExtension(KHRMaterialsUnlit);
  const textureOf = once(({ width, height, rgba }: Paint['image']) =>
    gltf
      .createTexture()
      .setMimeType('image/png')
      .setImage(encode({ width, height, data: rgba })),
  );
  const materialOf = once(({ image, opacity, masked, blend, doubleSided }: Paint) => {
    const material = gltf
      .createMaterial()
      .setExtension('KHR_materials_unlit', unlit.createUnlit())
      .setBaseColorFactor([1, 1, 1, opacity])
      .setAlphaMode(blend === undefined ? (masked ? 'MASK' : 'OPAQUE') : 'BLEND')
      .setDoubleSided(!!doubleSided);
    if (!image) return material;
    const info = material.setBaseColorTexture(textureOf(image)).getBaseColorTextureInfo();
    info.setMinFilter(TextureInfo.MinFilter.NEAREST).setMagFilter(TextureInfo.MagFilter.NEAREST);
    return material;
  });
  const accessor = (type, array) => gltf.createAccessor('', buffer).setType(type).setArray(array);
  const scene = gltf.createScene();
  gltf.getRoot().setDefaultScene(scene);
  for (const { part } of chunks) {
    const primitive = gltf
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', part.positions))
      .setAttribute('TEXCOORD_0', accessor('VEC2', part.uvs))
      .setAttribute('COLOR_0', accessor('VEC4', part.colours).setNormalized(true))
      .setIndices(accessor('SCALAR', part.indices))
      .setMaterial(materialOf(part.paint));
    scene.addChild(gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive)));
  }
  return new WebIO().registerExtensions([KHRMaterialsUnlit]).writeBinary(gltf);
}
