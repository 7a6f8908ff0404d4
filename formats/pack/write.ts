/** From a pack to a zip. The same pack always gives the same bytes. */
import { strToU8, type Zippable, zipSync } from 'fflate';
import { concatenate } from './concatenate.ts';
import { InputError } from './error.ts';
import { PACK_VERSION, PROP_FLOATS, VERTEX_BYTES } from './layout.ts';
import { LIMITS } from './limits.ts';
import { packFromFiles } from './read.ts';
import { levelKeys } from './schema.ts';
import {
  LEVEL_TABLES,
  levelTablePath,
  listTables,
  MODEL_TABLES,
  modelTablePath,
  type OptionalTables,
} from './tables.ts';
import { writeTim } from './tim.ts';
import { packTracks } from './tracks.ts';
import type { Level, Model, Pack } from './types.ts';

type File = [path: string, bytes: Uint8Array];

/** Writes a `.roompack`. A pack that `readPack` would refuse is refused here. */
export function writePack(pack: Pack): Uint8Array {
  return zipFiles(checkedFiles(pack));
}

export function checkedFiles(pack: Pack): Map<string, Uint8Array> {
  const files = packToFiles(pack);
  if (files.size > LIMITS.files) {
    throw new InputError(
      pack.about.name,
      `needs more than ${LIMITS.files} files. Split it into several packs.`,
    );
  }
  packFromFiles(files, pack.about.name);
  return files;
}

/** A level's tables are most of a pack, and are zipped on every save. At 4 they take two thirds of the time, and 1% more room. */
function effortFor(path: string): 0 | 4 | 6 {
  if (/\.(png|ogg|mp3)$/.test(path)) return 0;
  return path.startsWith('level/') ? 4 : 6;
}

export function zipFiles(files: Map<string, Uint8Array>, compress = true): Uint8Array {
  const entries: Zippable = {};
  for (const [path, bytes] of files) entries[path] = [bytes, { level: compress ? effortFor(path) : 0 }];
  // Zip times are local, so a date built from local parts is the same in every time zone.
  return zipSync(entries, { mtime: new Date(2000, 0, 1) });
}

export function packToFiles({
  about,
  level,
  entities,
  textures,
  pngs,
  models,
  sounds,
}: Pack): Map<string, Uint8Array> {
  const assets: File[] = [];
  for (const [name, texture] of textures) {
    if (!pngs.has(name)) assets.push([`textures/${name}.tim`, writeTim(texture)]);
  }
  for (const [name, bytes] of pngs) assets.push([`textures/${name}.png`, bytes]);
  for (const [name, { format, bytes }] of sounds) assets.push([`sounds/${name}.${format}`, bytes]);
  for (const [name, model] of models) assets.push(...modelFiles(name, model));
  return new Map([
    ['pack.json', toJson({ version: PACK_VERSION, about, entities, level: level && levelJson(level) })],
    ...(level ? levelTables(level) : []),
    ...assets.sort(([a], [b]) => (a < b ? -1 : 1)),
  ]);
}

function optionalFiles<Owner>(
  owner: Owner,
  tables: OptionalTables<Owner>,
  pathOf: (key: string) => string,
): File[] {
  return listTables(tables)
    .filter(([key]) => owner[key])
    .map(([key]) => [pathOf(key), concatenate([owner[key] as ArrayBufferView])]);
}

function modelFiles(name: string, model: Model): File[] {
  const { vertices, indices, rig } = model;
  const { json: clips, stream } = packTracks(rig?.clips ?? []);
  const json = {
    vertexCount: vertices.length / VERTEX_BYTES,
    indexCount: indices.length,
    ...Object.fromEntries(Object.entries(model).filter(([, value]) => !ArrayBuffer.isView(value))),
    rig: rig && { ...rig, clips, skin: undefined },
  };
  return [
    [`models/${name}.json`, toJson(json)],
    [`models/${name}.bin`, concatenate(rig ? [vertices, indices, rig.skin] : [vertices, indices])],
    ...(stream.length > 0 ? [[`models/${name}.tracks`, stream] satisfies File] : []),
    ...optionalFiles(model, MODEL_TABLES, (key) => modelTablePath(name, key)),
  ];
}

function levelJson(level: Level): object {
  return {
    ...Object.fromEntries(Object.keys(levelKeys).map((key) => [key, level[key as keyof Level]])),
    props: level.props.map(({ model, instances }) => ({ model, count: instances.length / PROP_FLOATS })),
  };
}

function levelTables(level: Level): File[] {
  const tables = {
    vertices: [level.vertices],
    indices: [level.indices],
    clusters: [level.clusters],
    buckets: [level.buckets.offsets, level.buckets.items],
    sightlines: [level.sightlines.offsets, level.sightlines.items],
    collision: [level.collision],
    probes: [level.probeOffsets, level.probes],
    props: level.props.map(({ instances }) => instances),
  };
  return [
    ...Object.entries(tables).map(([name, parts]): File => [levelTablePath(name), concatenate(parts)]),
    ...optionalFiles(level, LEVEL_TABLES, levelTablePath),
  ];
}

/** JSON for people to edit: each item of a list of objects has a line of its own. */
function toJson(content: object): Uint8Array {
  const format = (value: unknown, indent: string): string => {
    const inner = `${indent}  `;
    if (Array.isArray(value)) {
      if (typeof value[0] !== 'object') return JSON.stringify(value);
      return `[\n${value.map((item) => inner + JSON.stringify(item)).join(',\n')}\n${indent}]`;
    }
    if (typeof value !== 'object' || !value) return JSON.stringify(value);
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    const lines = members.map(([key, member]) => `${inner}${JSON.stringify(key)}: ${format(member, inner)}`);
    return `{\n${lines.join(',\n')}\n${indent}}`;
  };
  return strToU8(`${format(content, '')}\n`);
}
