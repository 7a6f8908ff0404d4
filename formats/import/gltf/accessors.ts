/**
 * Buffers, views and accessors, read only when something drawn needs them. Every range is checked before
 * it is touched, and every size before it is allocated.
 */
import { InputError } from '../../pack/error.ts';
import { fileName } from '../paths.ts';
import { damaged, entry, type Gltf, isEmbedded, readUri, reserve, uriPath } from './container.ts';
import type { GltfAccessor } from './schema.ts';

/** An accessor's numbers, with normalized integers turned to fractions. Unsigned integers stay exact. */
export interface Values {
  numbers: Float32Array | Uint32Array;
  /** Numbers to an element. */
  width: number;
  count: number;
}

interface Component {
  bytes: number;
  /** The value that stands for 1 when normalized. */
  one: number;
  read(view: DataView, at: number): number;
}

const COMPONENTS: Record<GltfAccessor['componentType'], Component> = {
  5120: { bytes: 1, one: 127, read: (view, at) => view.getInt8(at) },
  5121: { bytes: 1, one: 255, read: (view, at) => view.getUint8(at) },
  5122: { bytes: 2, one: 32_767, read: (view, at) => view.getInt16(at, true) },
  5123: { bytes: 2, one: 65_535, read: (view, at) => view.getUint16(at, true) },
  5125: { bytes: 4, one: 1, read: (view, at) => view.getUint32(at, true) },
  5126: { bytes: 4, one: 1, read: (view, at) => view.getFloat32(at, true) },
};
const UNSIGNED_INT = 5125;

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** What a stored number is divided by. */
export const divisorOf = (accessor: GltfAccessor) =>
  accessor.normalized ? COMPONENTS[accessor.componentType].one : 1;

async function readBuffer(gltf: Gltf, index: number): Promise<Uint8Array> {
  const known = gltf.buffers.get(index);
  if (known) return known;
  const { uri, byteLength } = entry(gltf, gltf.json.buffers, index, 'buffer');
  if (uri === undefined) {
    if (!gltf.binary || index > 0) throw damaged(gltf.file, `has no data for buffer ${index}`);
    return gltf.binary;
  }
  const found = await readUri(gltf, uri);
  if (!found) {
    const path = uriPath(uri);
    const remedy = `Put ${fileName(path)} beside it (on a page, drop both together), or export one .glb.`;
    throw new InputError(gltf.file, `keeps its geometry in "${path}", which is missing. ${remedy}`);
  }
  if (found.bytes.length < byteLength && !isEmbedded(uri)) {
    const sizes = `it has ${found.bytes.length} bytes, and ${fileName(gltf.file)} expects ${byteLength}`;
    throw new InputError(found.path, `is cut off or out of date: ${sizes}. Export both again.`);
  }
  reserve(gltf, found.bytes.length);
  gltf.buffers.set(index, found.bytes);
  return found.bytes;
}

export async function readView(gltf: Gltf, index: number): Promise<Uint8Array> {
  const known = gltf.views.get(index);
  if (known) return known;
  const view = entry(gltf, gltf.json.bufferViews, index, 'buffer view');
  const packed = view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
  const { buffer, byteOffset, byteLength } = packed ?? view;
  const stored = (await readBuffer(gltf, buffer)).subarray(byteOffset, byteOffset + byteLength);
  if (stored.length < byteLength)
    throw damaged(gltf.file, `buffer view ${index} runs past the end of its buffer`);
  if (!packed) return stored;

  reserve(gltf, packed.count * packed.byteStride);
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(packed.count * packed.byteStride);
  try {
    // The decoder trusts these, and would write past its output.
    const strides =
      packed.mode === 'ATTRIBUTES' ? packed.byteStride % 4 === 0 : [2, 4].includes(packed.byteStride);
    if (!strides || (packed.mode === 'TRIANGLES' && packed.count % 3 !== 0))
      throw new RangeError('Bad layout');
    MeshoptDecoder.decodeGltfBuffer(
      bytes,
      packed.count,
      packed.byteStride,
      stored,
      packed.mode,
      packed.filter,
    );
  } catch {
    throw damaged(gltf.file, `the meshopt data of buffer view ${index} cannot be decoded`);
  }
  gltf.views.set(index, bytes);
  return bytes;
}

type Run = Pick<GltfAccessor, 'bufferView' | 'byteOffset' | 'componentType' | 'count'>;

async function readRun(gltf: Gltf, run: Run, width: number, divisor: number): Promise<Values['numbers']> {
  const { bufferView, byteOffset, componentType, count } = run;
  const allocate = () => {
    reserve(gltf, count * width * 4);
    return new (componentType === UNSIGNED_INT ? Uint32Array : Float32Array)(count * width);
  };
  if (bufferView === undefined || count === 0) return allocate();
  const stored = await readView(gltf, bufferView);
  const { bytes, read } = COMPONENTS[componentType];
  const stride = gltf.json.bufferViews[bufferView].byteStride || bytes * width;
  if (stride < bytes * width)
    throw damaged(gltf.file, `the elements of buffer view ${bufferView} overlap, at a stride of ${stride}`);
  if (byteOffset + (count - 1) * stride + bytes * width > stored.length) {
    throw damaged(
      gltf.file,
      `${count} elements do not fit the ${stored.length} bytes of buffer view ${bufferView}`,
    );
  }
  const view = new DataView(stored.buffer, stored.byteOffset + byteOffset, stored.length - byteOffset);
  const numbers = allocate();
  // The most negative integer also stands for −1.
  const least = divisor > 1 ? -1 : -Infinity;
  for (let element = 0, out = 0; element < count; element++) {
    for (let part = 0; part < width; part++) {
      numbers[out++] = Math.max(read(view, element * stride + part * bytes) / divisor, least);
    }
  }
  return numbers;
}

export async function readAccessor(gltf: Gltf, index: number): Promise<Values> {
  const accessor = entry(gltf, gltf.json.accessors, index, 'accessor');
  const { count, sparse, componentType } = accessor;
  const width = WIDTHS[accessor.type];
  const numbers = await readRun(gltf, accessor, width, divisorOf(accessor));
  if (sparse) {
    const places = await readRun(gltf, { ...sparse.indices, count: sparse.count }, 1, 1);
    const values = await readRun(
      gltf,
      { ...sparse.values, componentType, count: sparse.count },
      width,
      divisorOf(accessor),
    );
    places.forEach((place, at) => {
      if (place >= count)
        throw damaged(gltf.file, `sparse accessor ${index} sets element ${place} of ${count}`);
      numbers.set(values.subarray(at * width, (at + 1) * width), place * width);
    });
  }
  return { numbers, width, count };
}

/** Reads an accessor of one shape, every number finite. `what` names it in a message. */
export async function readFinite(gltf: Gltf, index: number, width: number, what: string): Promise<Values> {
  const values = await readAccessor(gltf, index);
  if (values.width !== width)
    throw damaged(gltf.file, `${what} has ${values.width} numbers an element, not ${width}`);
  if (!values.numbers.every(Number.isFinite))
    throw damaged(gltf.file, `${what} has a number that is not finite`);
  return values;
}
