/** From a pack to a zip. The same pack always gives the same bytes. */
import { strToU8, type Zippable, zipSync } from 'fflate';
import { concatenate } from './concatenate.ts';
import { InputError } from './error.ts';
import { PACK_VERSION, PROP_FLOATS, VERTEX_BYTES } from './layout.ts';
import { LIMITS } from './limits.ts';
import { packFromFiles } from './read.ts';
import { writeTim } from './tim.ts';
import type { Level, Pack } from './types.ts';

/** Writes a `.roompack`. A pack that `readPack` would refuse is refused here. */
export function writePack(pack: Pack): Uint8Array {
  const files = packToFiles(pack);
  if (files.size > LIMITS.files) {
    throw new InputError(
      pack.about.name,
      `needs more than ${LIMITS.files} files. Split it into several packs.`,
    );
  }
  packFromFiles(files, pack.about.name);
  return zipFiles(files);
}

export function zipFiles(files: Map<string, Uint8Array>): Uint8Array {
  const entries: Zippable = {};
  for (const [path, bytes] of files)
    entries[path] = [bytes, { level: /\.(png|ogg|mp3)$/.test(path) ? 0 : 6 }];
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
  const assets: [string, Uint8Array][] = [];
  for (const [name, texture] of textures) {
    if (!pngs.has(name)) assets.push([`textures/${name}.tim`, writeTim(texture)]);
  }
  for (const [name, bytes] of pngs) assets.push([`textures/${name}.png`, bytes]);
  for (const [name, { format, bytes }] of sounds) assets.push([`sounds/${name}.${format}`, bytes]);
  for (const [name, { vertices, indices, rig, ...rest }] of models) {
    const counts = { vertexCount: vertices.length / VERTEX_BYTES, indexCount: indices.length };
    assets.push([
      `models/${name}.json`,
      toJson({ ...counts, ...rest, rig: rig && { ...rig, skin: undefined } }),
    ]);
    assets.push([
      `models/${name}.bin`,
      concatenate(rig ? [vertices, indices, rig.skin] : [vertices, indices]),
    ]);
  }
  return new Map([
    ['pack.json', toJson({ version: PACK_VERSION, about, entities, level: level && levelJson(level) })],
    ...(level ? levelTables(level) : []),
    ...assets.sort(([a], [b]) => (a < b ? -1 : 1)),
  ]);
}

function levelJson({ spawn, sun, materials, rooms, portals, sockets, props }: Level): object {
  const counts = props.map(({ model, instances }) => ({ model, count: instances.length / PROP_FLOATS }));
  return { spawn, sun, materials, rooms, portals, sockets, props: counts };
}

function levelTables(level: Level): [string, Uint8Array][] {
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
  return Object.entries(tables).map(([name, parts]) => [`level/${name}.bin`, concatenate(parts)]);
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
