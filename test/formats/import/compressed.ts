/** GLB files with compressed meshes. */
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { CUBE } from './build.ts';

export const COMPRESSIONS = [KHRDracoMeshCompression, EXTMeshoptCompression];

/** A painted cube from another program's writer. */
export async function compressedCube(extension) {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  io.registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setIndices(
      accessor(
        'SCALAR',
        Uint16Array.from({ length: 36 }, (_, at) => at),
      ),
    )
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(CUBE)))
    .setAttribute(
      'COLOR_0',
      accessor(
        'VEC3',
        Uint8Array.from(CUBE, (n) => (n > 0 ? 255 : 51)),
      ).setNormalized(true),
    );
  document
    .createScene()
    .addChild(document.createNode('cube').setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(extension).setRequired(true);
  return io.writeBinary(document);
}
