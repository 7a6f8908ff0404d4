/**
 * PNG of every colour type and depth, interlaced or not, into 8-bit RGBA. fast-png is not used for reading:
 * it scrambles interlaced images of under 8 bits, and inflates without a bound.
 */
import { concatenate } from '../pack/concatenate.ts';
import { inflateUpTo } from '../pack/inflate.ts';

/** Samples to a pixel, and the depths allowed, by colour type. */
const KINDS: Record<number, [samples: number, depths: number[]] | undefined> = {
  0: [1, [1, 2, 4, 8, 16]],
  2: [3, [8, 16]],
  3: [1, [1, 2, 4, 8]],
  4: [2, [8, 16]],
  6: [4, [8, 16]],
};
const INDEXED = 3;

/** First column, first row, and the steps across and down. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const SIGNATURE_BYTES = 8;
const ZLIB_HEADER_BYTES = 2;
const HEADER_END = 33;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function pngSize(bytes: Uint8Array): [width: number, height: number] {
  if (bytes.length < HEADER_END) throw new Error('it is cut off');
  return [viewOf(bytes).getUint32(16), viewOf(bytes).getUint32(20)];
}

function readChunks(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>(['IDAT', 'PLTE', 'tRNS'].map((type) => [type, []]));
  const view = viewOf(bytes);
  for (let at = SIGNATURE_BYTES; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (type === 'IEND') break;
    chunks.get(type)?.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  return chunks;
}

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

function unfilter(filter: number, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  if (filter > 4) throw new Error('its pixels are damaged');
  for (let at = 0; filter > 0 && at < row.length; at++) {
    const left = at < pixelBytes ? 0 : row[at - pixelBytes];
    if (filter === 1) row[at] += left;
    else if (filter === 2) row[at] += above[at];
    else if (filter === 3) row[at] += (left + above[at]) >> 1;
    else row[at] += paeth(left, above[at], at < pixelBytes ? 0 : above[at - pixelBytes]);
  }
}

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 8) return row[index];
  if (depth === 16) return (row[index * 2] << 8) | row[index * 2 + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** For a row of 8-bit RGB or RGBA, which is what most images have. */
function copyPixels(row: Uint8Array, samples: number, rgba: Uint8Array, out: number): void {
  if (samples === 4) rgba.set(row, out);
  for (let from = 0, to = out; samples === 3 && from < row.length; ) {
    rgba[to++] = row[from++];
    rgba[to++] = row[from++];
    rgba[to++] = row[from++];
    rgba[to++] = 255;
  }
}

/** Throws a plain `Error` that says what is wrong. The caller has checked `pngSize`. */
export function decodePng(bytes: Uint8Array): Uint8Array {
  const [width, height] = pngSize(bytes);
  const [depth, kind, , , interlaced] = bytes.subarray(24, 29);
  const [samples, depths] = KINDS[kind] ?? [0, []];
  if (!depths.includes(depth))
    throw new Error(`it has colour type ${kind} at ${depth} bits, which PNG does not`);
  const chunks = readChunks(bytes);
  const palette = chunks.get('PLTE')?.[0] ?? new Uint8Array();
  const clear = chunks.get('tRNS')?.[0] ?? new Uint8Array();
  if (kind === INDEXED && palette.length === 0) throw new Error('its palette is missing');

  const passes = (interlaced ? ADAM7_PASSES : ONE_PASS).map(([left, top, across, down]) => {
    const columns = Math.ceil((width - left) / across);
    const rows = columns > 0 ? Math.ceil((height - top) / down) : 0;
    return { left, top, across, down, columns, rows, rowBytes: Math.ceil((columns * samples * depth) / 8) };
  });
  const length = passes.reduce((sum, pass) => sum + pass.rows * (pass.rowBytes + 1), 0);
  const data = inflateUpTo(concatenate(chunks.get('IDAT') ?? []).subarray(ZLIB_HEADER_BYTES), length);
  if (data.length < length) throw new Error('it is cut off');

  const rgba = new Uint8Array(width * height * 4);
  const toByte = 255 / (2 ** depth - 1);
  const hasAlpha = samples % 2 === 0;
  const hasKey = clear.length >= samples * 2;
  const isPlain = depth === 8 && samples >= 3 && !hasKey && !interlaced;

  function paint(row: Uint8Array, first: number, out: number): void {
    if (kind === INDEXED) {
      const index = sampleAt(row, first, depth);
      for (let channel = 0; channel < 3; channel++) rgba[out + channel] = palette[index * 3 + channel];
      rgba[out + 3] = clear[index] ?? 255;
      return;
    }
    let keyed = hasKey;
    for (let channel = 0; channel < 3; channel++) {
      const offset = samples < 3 ? 0 : channel;
      const sample = sampleAt(row, first + offset, depth);
      keyed &&= sample === sampleAt(clear, offset, 16);
      rgba[out + channel] = sample * toByte + 0.5;
    }
    if (hasAlpha) rgba[out + 3] = sampleAt(row, first + samples - 1, depth) * toByte + 0.5;
    else rgba[out + 3] = keyed ? 0 : 255;
  }

  let at = 0;
  for (const { left, top, across, down, columns, rows, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(Math.max(rowBytes, 0));
    for (let y = 0; y < rows; y++, at += rowBytes + 1) {
      const row = data.subarray(at + 1, at + 1 + rowBytes);
      unfilter(data[at], row, above, Math.ceil((samples * depth) / 8));
      const out = ((top + y * down) * width + left) * 4;
      if (isPlain) copyPixels(row, samples, rgba, out);
      else for (let x = 0; x < columns; x++) paint(row, x * samples, out + x * across * 4);
      above = row;
    }
  }
  return rgba;
}
