/** WebP, through libwebp. The decoder and its WebAssembly load only when a level has such an image. */

type Decode = (buffer: ArrayBuffer) => Promise<{ data: Uint8ClampedArray }>;

let loading: Promise<Decode> | undefined;

async function readWasm(): Promise<ArrayBuffer | Uint8Array> {
  const node = globalThis.process?.getBuiltinModule;
  if (node) {
    const require = node('node:module').createRequire(import.meta.url);
    return node('node:fs').readFileSync(require.resolve('@jsquash/webp/codec/dec/webp_dec.wasm'));
  }
  // For a browser, the bundler ships the file.
  const response = await fetch(new URL('@jsquash/webp/codec/dec/webp_dec.wasm', import.meta.url));
  if (!response.ok) throw new Error(`the decoder did not load (HTTP ${response.status})`);
  return response.arrayBuffer();
}

async function loadDecoder(): Promise<Decode> {
  const [{ default: decode, init }, wasmBinary] = await Promise.all([
    import('@jsquash/webp/decode.js'),
    readWasm(),
  ]);
  await init({ wasmBinary });
  return decode;
}

/** From the first chunk, which is lossy, lossless or extended. */
export function webpSize(bytes: Uint8Array): [width: number, height: number] {
  if (bytes.length < 30) throw new Error('it is cut off');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const bits = (at: number, shift: number, count: number) =>
    (view.getUint32(at, true) >>> shift) & (2 ** count - 1);
  const kind = String.fromCharCode(bytes[15]);
  if (kind === 'L') return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  return kind === 'X' ? [bits(24, 0, 24) + 1, bits(26, 8, 24) + 1] : [bits(26, 0, 14), bits(26, 16, 14)];
}

export const isAnimatedWebp = (bytes: Uint8Array): boolean =>
  String.fromCharCode(bytes[15]) === 'X' && (bytes[20] & 2) !== 0;

export async function decodeWebp(bytes: Uint8Array): Promise<Uint8Array> {
  loading ??= loadDecoder();
  const decode = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  return new Uint8Array((await decode(new Uint8Array(bytes).buffer)).data);
}
