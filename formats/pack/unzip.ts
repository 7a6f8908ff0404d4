/**
 * Reads a zip's directory. fflate's own reader checks no checksum and copies stored files, so only its
 * inflater is used: a damaged download is then named as one, and stored tables load as views.
 */
import { InputError, tooMany } from './error.ts';
import { inflateUpTo } from './inflate.ts';
import { LIMITS } from './limits.ts';

const END_SIGNATURE = 0x06054b50;
const ENTRY_SIGNATURE = 0x02014b50;
const ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
const ZIP64_FIELD = 1;
const UNICODE_PATH_FIELD = 0x7075;
const END_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const DEFLATED = 8;
/** In place of a size or an offset that the 64-bit extension holds. */
const SEE_ZIP64 = 0xffffffff;
/** Deflate cannot do better, so a directory that claims more is lying. */
const BEST_RATIO = 1032;

/** Bytes given to the platform's inflater at a time. It expands each piece whole, whatever the directory said. */
const PIECE_BYTES = 2 ** 16;

interface Entry {
  path: string;
  deflated: boolean;
  crc: number;
  size: number;
  body: Uint8Array;
}

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Code page 437 from byte 128. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\xa0';

/** macOS writes UTF-8 without the flag that says so, and Windows the old code page, so the bytes decide. */
function decodePath(bytes: Uint8Array): string {
  const path = decode(bytes);
  if (!path.includes('\ufffd')) return path;
  return Array.from(bytes, (byte) => CP437[byte - 128] ?? String.fromCharCode(byte)).join('');
}

const damaged = (file: string, what: string): InputError =>
  new InputError(file, `is damaged or cut off (${what}). Download or bake it again.`);

/** The files in a zip, by path as written. All sizes are checked before anything is inflated. */
export function unzip(bytes: Uint8Array, file: string): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const entry of listEntries(bytes, file)) {
    const { deflated, body, size } = entry;
    let content: Uint8Array | undefined;
    try {
      // One byte more than was promised spoils the checksum.
      content = deflated ? inflateUpTo(body, size + 1) : body.subarray(0, size);
    } catch {
      // A stream that cannot be inflated is damaged in the same way as one with the wrong checksum.
    }
    files.set(entry.path, checked(entry, content, file));
  }
  return files;
}

/** As `unzip`, with the platform's own inflater, so that a game ships none. */
export async function unzipAsync(bytes: Uint8Array, file: string): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const entry of listEntries(bytes, file)) {
    const content = entry.deflated ? await inflate(entry) : entry.body.subarray(0, entry.size);
    files.set(entry.path, checked(entry, content, file));
  }
  return files;
}

async function inflate({ body, size }: Entry): Promise<Uint8Array | undefined> {
  const { readable, writable } = new DecompressionStream('deflate-raw');
  const writer = writable.getWriter();
  const reader = readable.getReader();
  const feed = async () => {
    for (let at = 0; at < body.length; at += PIECE_BYTES)
      await writer.write(body.subarray(at, at + PIECE_BYTES) as BufferSource);
    await writer.close();
  };
  // Its faults reach the reader too.
  feed().catch(() => {});
  const content = new Uint8Array(size);
  try {
    for (let filled = 0; filled < size; ) {
      const { value } = await reader.read();
      if (!value) return undefined;
      // Throws if there is more than the directory promised.
      content.set(value, filled);
      filled += value.length;
    }
    return content;
  } catch {
    return undefined;
  } finally {
    reader.cancel().catch(() => {});
  }
}

function checked({ path, crc }: Entry, content: Uint8Array | undefined, file: string): Uint8Array {
  if (content && crc32(content) === crc) return content;
  throw damaged(file, `in "${path}"`);
}

function listEntries(bytes: Uint8Array, file: string): Entry[] {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => data.getUint16(at, true);
  const u32 = (at: number): number => data.getUint32(at, true);

  if (bytes.length > LIMITS.fileBytes) throw tooMany(file, `${LIMITS.fileBytes >> 20} MB`);
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new InputError(file, whatElse(bytes));
  let end = bytes.length - END_BYTES;
  const earliest = Math.max(0, end - LONGEST_COMMENT);
  while (end >= earliest && u32(end) !== END_SIGNATURE) end--;
  if (end < earliest) throw damaged(file, 'the zip has no directory');

  const entries: Entry[] = [];
  let packedTotal = 0;
  let sizeTotal = 0;
  // Zip64 keeps the directory's length and place in a record before the last. What we can read fits their low halves.
  const record = end >= 20 && u32(end - 20) === ZIP64_LOCATOR_SIGNATURE ? u32(end - 12) : end;
  const isZip64 = record + 56 <= end;
  let at = u32(isZip64 ? record + 48 : end + 16);
  // By its length, since the count of entries stops at 65,535.
  for (const last = at + u32(isZip64 ? record + 40 : end + 12); at < last; ) {
    if (at + 46 > end || u32(at) !== ENTRY_SIGNATURE) throw damaged(file, 'a bad zip directory');
    const extras = at + 46 + u16(at + 28);
    const name = bytes.subarray(at + 46, extras);
    const [method, crc] = [u16(at + 10), u32(at + 16)];
    let path = decodePath(name);
    let numbers = [u32(at + 24), u32(at + 20), u32(at + 42)];
    for (let field = extras; field + 4 <= Math.min(extras + u16(at + 30), end); ) {
      const next = Math.min(field + 4 + u16(field + 2), end);
      let wide = field - 4;
      // It holds, in this order, only the numbers that were left out.
      if (u16(field) === ZIP64_FIELD)
        numbers = numbers.map((number) => {
          if (number === SEE_ZIP64) wide += 8;
          return number === SEE_ZIP64 && wide < next ? u32(wide) + u32(wide + 4) * 2 ** 32 : number;
        });
      // The checksum shows whether the entry has been renamed since.
      if (u16(field) === UNICODE_PATH_FIELD && u32(field + 5) === crc32(name))
        path = decode(bytes.subarray(field + 9, next)) || path;
      field = next;
    }
    const [size, packed, header] = numbers;
    if (u16(at + 8) & 1 || (method && method !== DEFLATED)) throw unusual(file);
    packedTotal += packed;
    sizeTotal += size;
    if (sizeTotal > LIMITS.inflatedBytes) throw tooMany(file, `${LIMITS.inflatedBytes >> 20} MB`);
    if (entries.length >= LIMITS.files) throw unusual(file);
    if (size > LIMITS.jsonBytes && /\.json$/i.test(path))
      throw tooMany(file, `${LIMITS.jsonBytes >> 20} MB in ${path}`);
    if (size > LIMITS.triangles * 12 && /indices\.bin$/i.test(path))
      throw tooMany(file, `${LIMITS.triangles} triangles`);
    // Entries that overlap would let a small file cost any amount of time.
    if (header + 30 > end || packedTotal > end || size > packed * BEST_RATIO)
      throw damaged(file, `in "${path}"`);
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    entries.push({
      path,
      deflated: method > 0 && size > 0,
      crc,
      size,
      body: bytes.subarray(start, start + packed),
    });
    at = extras + u16(at + 30) + u16(at + 32);
  }
  return entries;
}

const unusual = (file: string): InputError =>
  new InputError(
    file,
    `has a password, an unusual method or more than ${LIMITS.files} files. Zip it with plain Deflate.`,
  );

/** Names the things that people most often have in place of a pack. */
function whatElse(bytes: Uint8Array): string {
  const start = decode(bytes.subarray(0, 200));
  if (/^version \S+git-lfs/.test(start)) return 'is a Git LFS pointer, not a pack. Run "git lfs pull".';
  if (/^\s*</.test(start)) return 'is a web page, not a pack. Check its address, and download it again.';
  return `is ${bytes.length ? 'not a room pack' : 'empty'}. Make one from a level with "enfilade bake".`;
}

/** The 256-entry table of the zip checksum, then three more for the bytes that follow. */
const table = new Int32Array(1024);

/** Four bytes a step. */
function crc32(bytes: Uint8Array): number {
  for (let entry = table[1] ? 1024 : 0; entry < 1024; entry++) {
    let crc = entry < 256 ? entry : table[entry - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (-(crc & 1) & 0xedb88320);
    table[entry] = crc;
  }
  // The bytes go first, so that the compiler has seen every line by the time that it takes up the long loop.
  const odd = bytes.length % 4;
  let crc = -1;
  for (let i = 0; i < odd; i++) crc = (crc >>> 8) ^ table[(crc ^ bytes[i]) & 255];
  const data = new DataView(bytes.buffer, bytes.byteOffset + odd, bytes.length - odd);
  // In short runs, so that it is compiled while the first file is still being summed.
  for (let at = 0; at < data.byteLength; at += 1024)
    crc = sumWords(crc, data, at, Math.min(at + 1024, data.byteLength));
  return ~crc >>> 0;
}

function sumWords(crc: number, data: DataView, at: number, end: number): number {
  for (; at < end; at += 4) {
    crc ^= data.getInt32(at, true);
    crc =
      table[768 + (crc & 255)] ^
      table[512 + ((crc >> 8) & 255)] ^
      table[256 + ((crc >> 16) & 255)] ^
      table[crc >>> 24];
  }
  return crc;
}
