/** Draco-compressed primitives. The decoder and its WebAssembly load only when a file needs them. */
import type { DecoderModule } from 'draco3dgltf';
import { divisorOf, readView, type Values } from './accessors.ts';
import { damaged, entry, type Gltf, reserve } from './container.ts';

export interface DracoMesh {
  indices: Uint32Array;
  attributes: Map<string, Values>;
}

let loading: Promise<DecoderModule> | undefined;

async function loadDecoder(): Promise<DecoderModule> {
  const { default: draco } = await import('draco3dgltf');
  // In Node the module reads its WebAssembly from its own folder. For a browser, the bundler ships the file.
  if (globalThis.process?.versions?.node) return draco.createDecoderModule();
  const response = await fetch(new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url));
  if (!response.ok) throw new Error(`The Draco decoder did not load (HTTP ${response.status}).`);
  return draco.createDecoderModule({ wasmBinary: await response.arrayBuffer() });
}

/** `ids` gives Draco's number for each attribute, and `accessors` the accessor that describes it. */
export async function decodeDraco(
  gltf: Gltf,
  { bufferView, attributes: ids }: { bufferView: number; attributes: Record<string, number> },
  accessors: Record<string, number>,
  object: string,
): Promise<DracoMesh> {
  const stored = await readView(gltf, bufferView);
  loading ??= loadDecoder();
  const draco = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  const undecodable = () => damaged(gltf.file, `the Draco data of "${object}" cannot be decoded`);
  const decoder = new draco.Decoder();
  const buffer = new draco.DecoderBuffer();
  const mesh = new draco.Mesh();

  /** Has `fill` write four-byte numbers into the module's memory, and copies them out. */
  function copyOut(count: number, fill: (bytes: number, pointer: number) => unknown): ArrayBuffer {
    reserve(gltf, count * 4);
    const pointer = draco._malloc(count * 4);
    fill(count * 4, pointer);
    const copy = draco.HEAPU8.slice(pointer, pointer + count * 4).buffer;
    draco._free(pointer);
    return copy;
  }

  try {
    buffer.Init(new Int8Array(stored), stored.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw undecodable();
    const count = mesh.num_points();
    const indices = copyOut(mesh.num_faces() * 3, (bytes, pointer) =>
      decoder.GetTrianglesUInt32Array(mesh, bytes, pointer),
    );
    const attributes = new Map<string, Values>();
    for (const [semantic, id] of Object.entries(ids)) {
      if (!(semantic in accessors)) continue;
      const divisor = divisorOf(entry(gltf, gltf.json.accessors, accessors[semantic], 'accessor'));
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if ('ptr' in attribute && attribute.ptr === 0) throw undecodable();
      const width = attribute.num_components();
      const numbers = new Float32Array(
        copyOut(count * width, (bytes, pointer) =>
          decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, bytes, pointer),
        ),
      );
      // Draco has already divided if its own copy of the attribute is marked as normalized.
      const divided = (attribute as unknown as { normalized(): boolean }).normalized();
      attributes.set(semantic, {
        numbers: divided ? numbers : numbers.map((n) => n / divisor),
        width,
        count,
      });
    }
    for (const made of [mesh, buffer, decoder]) draco.destroy(made);
    return { indices: new Uint32Array(indices), attributes };
  } catch (error) {
    // After a fault the module's memory is in doubt, so the next file gets a new one.
    loading = undefined;
    throw error instanceof Error && error.name === 'InputError' ? error : undecodable();
  }
}
