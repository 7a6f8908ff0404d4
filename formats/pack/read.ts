/** From a zip to a checked pack. Tables are views of the files' bytes wherever alignment allows. */
import type { Lists } from '../../cull/index.ts';
import { emptyPack } from './empty.ts';
import { InputError, tooMany } from './error.ts';
import { CLUSTER_WORDS, PACK_VERSION, PROBE_WORDS, PROP_FLOATS, VERTEX_BYTES } from './layout.ts';
import { LIMITS } from './limits.ts';
import { packName } from './names.ts';
import { conform, type LevelJson, manifestSchema, modelSchema, parseJson } from './schema.ts';
import {
  LEVEL_TABLES,
  levelTablePath,
  listTables,
  MODEL_TABLES,
  modelTablePath,
  type OptionalTables,
} from './tables.ts';
import { readTim } from './tim.ts';
import { trackReader } from './tracks.ts';
import type { Level, Model, Pack, SoundFile } from './types.ts';
import { unzip } from './unzip.ts';
import { type Ensure, ensureIn, validateLevel, validateModel } from './validate.ts';

/** Reads and checks a `.roompack`. `file` is its name, for messages. */
export function readPack(bytes: Uint8Array, file = 'pack'): Pack {
  return packFromFiles(unzip(bytes, file), file);
}

/**
 * Undoes what archivers do to paths: backslashes, letter case, an enclosing folder, and their own hidden
 * files. The pack's root is the folder of the `pack.json` nearest the top.
 */
export function tidyPaths(files: Map<string, Uint8Array>): Map<string, Uint8Array> {
  const tidy = [...files]
    .map(
      ([path, bytes]) =>
        [
          path
            .toLowerCase()
            .replaceAll('\\', '/')
            .replace(/^\.?\//, ''),
          bytes,
        ] as const,
    )
    .filter(([path]) => !/(^|\/)(\.|__macosx\/)/.test(path));
  const [manifest = ''] = tidy
    .map(([path]) => path)
    .filter((path) => /(^|\/)pack\.json$/.test(path))
    .sort((a, b) => a.length - b.length);
  const root = manifest.replace(/pack\.json$/, '');
  return new Map(
    tidy.filter(([path]) => path.startsWith(root)).map(([path, bytes]) => [path.slice(root.length), bytes]),
  );
}

export function packFromFiles(untidy: Map<string, Uint8Array>, file: string): Pack {
  const files = tidyPaths(untidy);
  const ensure: Ensure = ensureIn(file);
  const manifest = files.get('pack.json');
  if (!manifest)
    throw new InputError(file, 'has no pack.json, so it is not a room pack. Zip the folder that has one.');
  const json = parseJson(manifest, file, 'pack.json');
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > PACK_VERSION) {
    throw new InputError(
      file,
      `is a version ${version} pack, and this Enfilade reads ${PACK_VERSION}. Update Enfilade.`,
    );
  }
  if (version !== 1 && version !== PACK_VERSION)
    throw new InputError(
      file,
      `the version in pack.json is missing or wrong. Write "version": ${PACK_VERSION}.`,
    );

  const { about, level, entities } = conform(manifestSchema, json, file, 'pack.json');
  const pack: Pack = { ...emptyPack(about.name), about, entities };
  if (level) pack.level = readLevel(level, files, ensure);

  for (const [path, bytes] of files) {
    const [, folder, stem, ending] = /^(\w+)\/(.+)\.(\w+)$/.exec(path) ?? [];
    const kind = `${folder}.${ending}`;
    const name = packName(stem ?? '');
    if (kind === 'textures.tim') {
      const texture = readTim(bytes, `${file}: ${path}`);
      ensure(Math.max(texture.width, texture.height) <= LIMITS.textureSide, `the size of ${path}`);
      pack.textures.set(name, texture);
    } else if (kind === 'textures.png') pack.pngs.set(name, bytes);
    else if (/^sounds\.(wav|ogg|mp3)$/.test(kind))
      pack.sounds.set(name, { format: ending as SoundFile['format'], bytes });
    else if (kind === 'models.json') pack.models.set(name, readModel(stem, files, file));
  }
  if (Math.max(pack.textures.size, pack.pngs.size) > LIMITS.textures)
    throw tooMany(file, `${LIMITS.textures} textures`);
  return pack;
}

/** A table of whole records. It is copied only when it does not start on a 4-byte boundary. */
function bytesOf(
  files: Map<string, Uint8Array>,
  path: string,
  recordBytes: number,
  ensure: Ensure,
): Uint8Array {
  const bytes = files.get(path);
  ensure(bytes && !(bytes.length % recordBytes), `the length of ${path}`);
  return bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
}

function wordsOf(
  files: Map<string, Uint8Array>,
  path: string,
  multiple: number,
  ensure: Ensure,
): Uint32Array {
  const { buffer, byteOffset, length } = bytesOf(files, path, multiple * 4, ensure);
  return new Uint32Array(buffer, byteOffset, length / 4);
}

function readOptionalTables<Owner>(
  tables: OptionalTables<Owner>,
  pathOf: (key: string) => string,
  files: Map<string, Uint8Array>,
  ensure: Ensure,
): Partial<Owner> {
  const found: Record<string, ArrayBufferView> = {};
  for (const [key, Table] of listTables(tables)) {
    if (!files.has(pathOf(key))) continue;
    const { buffer, byteOffset, length } = bytesOf(files, pathOf(key), Table.BYTES_PER_ELEMENT, ensure);
    found[key] = new Table(buffer, byteOffset, length / Table.BYTES_PER_ELEMENT);
  }
  return found as Partial<Owner>;
}

const asBytes = (words: Uint32Array): Uint8Array =>
  new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
const asSigned = (words: Uint32Array): Int32Array =>
  new Int32Array(words.buffer, words.byteOffset, words.length);

function readLevel(json: LevelJson, files: Map<string, Uint8Array>, ensure: Ensure): Level {
  const table = (name: string, multiple = 1): Uint32Array =>
    wordsOf(files, levelTablePath(name), multiple, ensure);
  const lists = (name: string, count: number): Lists => {
    const words = table(name);
    return { offsets: words.subarray(0, count + 1), items: words.subarray(count + 1) };
  };
  const rooms = json.rooms.length;
  const probes = lists('probes', rooms);
  const props = table('props');
  const propCount = json.props.reduce((sum, { count }) => sum + count, 0);
  ensure(propCount <= LIMITS.props && props.length === propCount * PROP_FLOATS, 'the count of props');
  ensure(!(probes.items.length % PROBE_WORDS), 'a probe');

  const floats = new Float32Array(props.buffer, props.byteOffset, props.length);
  let end = 0;
  const level: Level = {
    ...json,
    ...readOptionalTables(LEVEL_TABLES, levelTablePath, files, ensure),
    vertices: asBytes(table('vertices', VERTEX_BYTES / 4)),
    indices: table('indices'),
    clusters: asSigned(table('clusters', CLUSTER_WORDS)),
    buckets: lists('buckets', rooms + 1),
    sightlines: lists('sightlines', rooms),
    collision: asSigned(table('collision', 9)),
    probes: asSigned(probes.items),
    probeOffsets: probes.offsets,
    props: json.props.map(({ model, count }) => {
      end += count * PROP_FLOATS;
      return { model, instances: floats.subarray(end - count * PROP_FLOATS, end) };
    }),
  };
  validateLevel(level, ensure);
  return level;
}

function readModel(name: string, files: Map<string, Uint8Array>, file: string): Model {
  const ensure: Ensure = ensureIn(file);
  const stem = `models/${name}`;
  const path = `${stem}.json`;
  const json = parseJson(files.get(path) as Uint8Array, file, path);
  const { vertexCount, indexCount, rig, ...rest } = conform(modelSchema, json, file, path);
  const words = wordsOf(files, `${stem}.bin`, 1, ensure);
  const indicesAt = (vertexCount * VERTEX_BYTES) / 4;
  const skinAt = indicesAt + indexCount;
  ensure(words.length === skinAt + (rig ? vertexCount * 2 : 0), `the length of ${stem}.bin`);
  const model: Model = {
    ...rest,
    ...readOptionalTables(MODEL_TABLES, (key) => modelTablePath(name, key), files, ensure),
    vertices: asBytes(words.subarray(0, indicesAt)),
    indices: words.subarray(indicesAt, skinAt),
  };
  if (rig) {
    const stream = files.get(`${stem}.tracks`) ?? new Uint8Array();
    ensure(stream.length <= LIMITS.trackBytes, `the length of ${stem}.tracks`);
    const nextTrack = trackReader(stream, (sound) => ensure(sound, `a track in ${stem}.tracks`));
    const clips = rig.clips.map(({ packedTracks = 0, ...clip }) => {
      for (let i = 0; i < packedTracks; i++) clip.tracks.push(nextTrack());
      return clip;
    });
    model.rig = { ...rig, clips, skin: asBytes(words.subarray(skinAt)) };
  }
  validateModel(model, name, ensure);
  return model;
}
