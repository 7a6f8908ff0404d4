/**
 * Opens a .gltf or .glb: its JSON, checked against the schema, and the files and data that its URIs name.
 * glTF-Transform is not used for reading: it refuses a file for one required extension that it lacks, and a maker
 * needs to be told which object is damaged, before a false length can take all memory.
 */
import * as v from 'valibot';
import { InputError } from '../../pack/error.ts';
import { LIMITS } from '../../pack/limits.ts';
import { rejectAccidents, startOf } from '../accidents.ts';
import { checkCount } from '../counts.ts';
import { type FoundFile, findReferenced } from '../files.ts';
import { parseEditedJson } from '../json.ts';
import { parseName } from '../markers/suffix.ts';
import { fileName } from '../paths.ts';
import { decodeText } from '../text.ts';
import type { Reading } from '../tree.ts';
import { type GltfJson, gltfSchema } from './schema.ts';

export interface Gltf extends Reading {
  json: GltfJson;
  /** A GLB's own buffer. */
  binary?: Uint8Array;
  /** What has been read so far, by index. */
  buffers: Map<number, Uint8Array>;
  views: Map<number, Uint8Array>;
  /** The bytes made by decoding and unpacking so far, which a small file could otherwise make endless. */
  inflated: number;
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Such as 4.2, when Blender's own exporter wrote the file; 0 when it does not say which. */
export function blenderVersion({ json }: Gltf): number | undefined {
  const { generator } = json.asset;
  return /Blender/i.test(generator) ? Number(/v(\d+\.\d)/.exec(generator)?.[1] ?? 0) : undefined;
}

export function damaged(file: string, problem: string): InputError {
  return new InputError(file, `${problem}. The file is damaged: export it again.`);
}

/** An entry of one of glTF's lists, by the index that another part of the file gave. */
export function entry<T>(gltf: Gltf, list: T[], index: number, kind: string): T {
  if (index < list.length) return list[index];
  throw damaged(gltf.file, `refers to ${kind} ${index}, but has only ${list.length}`);
}

/** Call before making `bytes` of memory. */
export function reserve(gltf: Gltf, bytes: number): void {
  gltf.inflated += bytes;
  if (gltf.inflated <= LIMITS.inflatedBytes) return;
  throw new InputError(
    gltf.file,
    `unpacks to over ${LIMITS.inflatedBytes} bytes, the limit. Simplify or split it.`,
  );
}

function splitGlb(bytes: Uint8Array, file: string): { json: Uint8Array; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cutOff = (wanted: number) =>
    new InputError(file, `is cut off: it has ${bytes.length} of ${wanted} bytes. Copy or export it again.`);
  if (bytes.length < GLB_HEADER_BYTES) throw cutOff(GLB_HEADER_BYTES);
  checkVersion(String(view.getUint32(4, true)), file);
  const total = view.getUint32(8, true);
  if (total > bytes.length) throw cutOff(total);
  const chunks: Record<string, Uint8Array | undefined> = {};
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= total && !chunks['BIN\0']; ) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > total) throw damaged(file, 'has a chunk that runs past its end');
    chunks[startOf(bytes.subarray(at + 4), 4)] ??= bytes.subarray(start, end);
    if (!chunks.JSON) break;
    at = end;
  }
  if (!chunks.JSON) throw damaged(file, 'does not start with a JSON chunk');
  return { json: chunks.JSON, binary: chunks['BIN\0'] };
}

function checkVersion(version: string, file: string): void {
  if (/^2(\.|$)/.test(version)) return;
  throw new InputError(file, `is glTF version ${version.slice(0, 20)}. Export it as glTF 2.0.`);
}

function parseJson(bytes: Uint8Array, file: string): unknown {
  if (bytes.length > LIMITS.textBytes) {
    throw new InputError(
      file,
      `has ${bytes.length} bytes of JSON; the limit is ${LIMITS.textBytes}. Export it as .glb.`,
    );
  }
  // Some exporters pad a GLB's JSON with zeros in place of spaces.
  const padded = decodeText(bytes);
  const text = padded.slice(0, padded.includes('\0') ? padded.indexOf('\0') : undefined);
  if (!/^\s*[{/]/.test(text)) throw new InputError(file, 'is not glTF. Export it as glTF 2.0.');
  return parseEditedJson(text, file);
}

/** Before the schema, which takes seconds over lists this long. */
function checkLengths({ nodes, images }: { nodes?: unknown; images?: unknown }, file: string): void {
  if (Array.isArray(images)) checkCount(file, 'textures', images.length);
  if (!Array.isArray(nodes) || nodes.length <= LIMITS.rooms) return;
  const isRoom = (name: unknown) => typeof name === 'string' && parseName(name).kind === 'room';
  checkCount(file, 'rooms', nodes.filter((node) => isRoom(node?.name)).length);
}

function checkJson(value: unknown, file: string): GltfJson {
  if (!v.is(v.object({ asset: v.object({ version: v.union([v.string(), v.number()]) }) }), value)) {
    throw new InputError(file, 'is not glTF: it has no "asset" with a version. Export it as glTF 2.0.');
  }
  checkVersion(String(value.asset.version), file);
  checkLengths(value as object, file);
  const result = v.safeParse(gltfSchema, value, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const owner = issue.path?.findLast(({ value }) => v.is(v.object({ name: v.string() }), value))?.value;
    const named = owner ? ` (in "${(owner as { name: string }).name}")` : '';
    const fault = issue.input === undefined ? 'is missing' : `is wrong. ${issue.message.slice(0, 200)}`;
    throw damaged(file, `${v.getDotPath(issue)}${named} ${fault}`);
  }
  // A later 2.x is read as 2.0, unless it says that this will not do.
  const { minVersion } = result.output.asset;
  if (Number(minVersion) > 2)
    throw new InputError(file, `needs a reader of glTF ${minVersion}. Export it as glTF 2.0.`);
  return result.output;
}

export function openGltf(bytes: Uint8Array, reading: Reading): Gltf {
  const { file } = reading;
  const { json, binary } = startOf(bytes, 4) === 'glTF' ? splitGlb(bytes, file) : { json: bytes };
  const checked = checkJson(parseJson(json, file), file);
  return { ...reading, json: checked, binary, buffers: new Map(), views: new Map(), inflated: 0 };
}

/** The path in a URI. Exporters often leave a `%` unescaped. */
export function uriPath(uri: string): string {
  const path = uri.trim().replace(/^file:\/\/(\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function dataOf(uri: string, file: string): Uint8Array {
  const comma = uri.indexOf(',');
  try {
    const payload = uri
      .slice(comma + 1)
      .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    const text = uri.slice(0, comma).endsWith(';base64') ? atob(payload) : payload;
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  } catch {
    throw damaged(file, 'has embedded data that is not base64');
  }
}

export const isEmbedded = (uri: string) => /^data:/i.test(uri);

/** What a URI holds or names. A web address is never fetched: a file of the same name beside the level stands in. */
export async function readUri(gltf: Gltf, uri: string): Promise<FoundFile | undefined> {
  if (isEmbedded(uri)) return { path: gltf.file, bytes: dataOf(uri, gltf.file) };
  const path = uriPath(uri);
  const names = /^[a-z][a-z\d+.-]+:\/\//i.test(path) ? [fileName(path.split('?')[0])] : [path, uri];
  for (const name of new Set(names)) {
    const found = await findReferenced(gltf.files, gltf.folders, name);
    if (!found) continue;
    rejectAccidents(found.bytes, found.path);
    return found;
  }
  return undefined;
}
