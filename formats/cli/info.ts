/** `enfilade info`: what a pack holds, for a person or as JSON. */
import { type Level, mergePacks, type Pack } from '../pack/index.ts';
import { CLUSTER, CLUSTER_WORDS, PACK_VERSION, PROP_FLOATS } from '../pack/layout.ts';
import { readEachPack } from './packs.ts';
import { counted, print, printJson } from './terminal.ts';

/** Longer lists are left to `--json`. */
const LISTED = 40;

function bucketTriangles({ buckets, clusters }: Level, bucket: number): number {
  return buckets.items
    .subarray(buckets.offsets[bucket], buckets.offsets[bucket + 1])
    .reduce((sum, cluster) => sum + clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount] / 3, 0);
}

export function describePack({ about, level, textures, models, sounds, entities }: Pack) {
  const roomName = (room: number) => level?.rooms[room].name;
  return {
    version: PACK_VERSION,
    about,
    triangles: level ? level.indices.length / 3 : 0,
    catchAllTriangles: level ? bucketTriangles(level, level.rooms.length) : 0,
    rooms:
      level?.rooms.map(({ name, min, max }, room) => ({
        name,
        min,
        max,
        triangles: bucketTriangles(level, room),
      })) ?? [],
    portals: level?.portals.map(({ name, rooms }) => ({ name, rooms: rooms.map(roomName) })) ?? [],
    sockets: level?.sockets.map(({ name, room }) => ({ name, room: roomName(room) })) ?? [],
    textures: [...textures].map(([name, { width, height, bits }]) => ({ name, width, height, bits })),
    models: [...models].map(([name, { indices }]) => ({ name, triangles: indices.length / 3 })),
    sounds: [...sounds].map(([name, { format }]) => ({ name, format })),
    entities: entities.map((entity) => ({ name: entity.name, class: entity.class })),
    props: level?.props.reduce((sum, { instances }) => sum + instances.length / PROP_FLOATS, 0) ?? 0,
    spawn: level?.spawn ?? null,
  };
}

function printList<Item extends { name: string }>(
  title: string,
  items: Item[],
  detail: (item: Item) => string,
) {
  if (items.length === 0) return;
  print(`\n${title} (${items.length})`);
  const listed = items.slice(0, LISTED);
  const width = Math.min(32, Math.max(...listed.map(({ name }) => name.length)));
  for (const item of listed) print(`  ${item.name.padEnd(width)}  ${detail(item)}`.replaceAll('\n', ' '));
  if (items.length > LISTED) print(`  and ${items.length - LISTED} more, which --json lists`);
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

export async function info(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const packs = await readEachPack(paths);
  // A mod can be looked at alone, though it could not be played.
  const facts = describePack(packs.length === 1 ? packs[0] : mergePacks(packs, paths));
  if (json) return printJson(facts, 2);
  const { about, spawn } = facts;
  const title = [about.name, about.version, about.author && `by ${about.author}`].filter(Boolean).join(' ');
  print(`${title} (pack version ${facts.version})`);
  if (about.needs?.length) print(`Needs ${about.needs.join(', ')}`);
  if (spawn) {
    const catchAll = facts.catchAllTriangles.toLocaleString('en');
    print(
      `${counted(facts.triangles, 'triangle')} (${catchAll} in the catch-all), ${counted(facts.props, 'prop')}`,
    );
    print(`Spawn ${spawn.map(rounded).join(',')}`);
  }
  printList('Rooms', facts.rooms, ({ min, max, triangles }) => {
    const size = max.map((high, axis) => rounded(high - min[axis])).join(' × ');
    return `${counted(triangles, 'triangle')}, ${size} m`;
  });
  printList('Portals', facts.portals, ({ rooms }) => rooms.join(' ↔ '));
  printList('Sockets', facts.sockets, ({ room }) => `in ${room}`);
  printList('Textures', facts.textures, ({ width, height, bits }) => `${width}×${height}, ${bits}-bit`);
  printList('Models', facts.models, ({ triangles }) => counted(triangles, 'triangle'));
  printList('Sounds', facts.sounds, ({ format }) => format);
  printList('Entities', facts.entities, (entity) => entity.class);
}
