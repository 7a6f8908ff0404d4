/** `enfilade info`: what a pack holds, for a person or as JSON. */
import { listAt } from '../../cull/lists.ts';
import { counted } from '../import/counts.ts';
import { decodeTextures } from '../modding/unpack.ts';
import { type About, type Level, mergePacks, type Pack, type Rig } from '../pack/index.ts';
import { CLUSTER, CLUSTER_WORDS, PACK_VERSION, PROP_FLOATS } from '../pack/layout.ts';
import { describeUnmatched, type Kind, traceOverrides } from '../pack/overrides.ts';
import { readEachPack, versionOf } from './packs.ts';
import { print, printJson } from './terminal.ts';

/** Longer lists are left to `--json`. */
const LISTED = 40;

function bucketTriangles({ buckets, clusters }: Level, bucket: number): number {
  return listAt(buckets, bucket).reduce(
    (sum, cluster) => sum + clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount] / 3,
    0,
  );
}

const namesOf = (parts: { name: string }[] = []): string[] => parts.map(({ name }) => name).filter(Boolean);

const describeRig = ({ clips, meshes, nodes, clipsFrom = [] }: Rig) => ({
  clips: namesOf(clips),
  clipsFrom,
  meshes: namesOf(meshes),
  bones: namesOf(nodes),
});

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
    models: [...models].map(([name, { indices, rig }]) => ({
      name,
      triangles: indices.length / 3,
      ...(rig && describeRig(rig)),
    })),
    sounds: [...sounds].map(([name, { format }]) => ({ name, format })),
    entities: entities.map((entity) => ({ name: entity.name, class: entity.class })),
    props: level?.props.reduce((sum, { instances }) => sum + instances.length / PROP_FLOATS, 0) ?? 0,
    spawn: level?.spawn ?? null,
  };
}

/** `from` is the file that supplied a thing, and `overrides` the one whose thing it replaced. */
interface Sourced {
  name: string;
  from?: string;
  overrides?: string;
}

function describeSeveral(packs: Pack[], files: string[]) {
  const facts = describePack(mergePacks(packs, files));
  const { suppliers, unmatched } = traceOverrides(packs, files);
  for (const kind of Object.keys(suppliers) as Kind[]) {
    for (const item of facts[kind] as Sourced[]) {
      const { pack = 0, over = -1 } = suppliers[kind].get(item.name) ?? {};
      Object.assign(item, { from: files[pack], overrides: files[over] });
    }
  }
  return {
    ...facts,
    packs: packs.map(({ about }, at) => ({ file: files[at], ...about })),
    unmatched: unmatched.map((stray) => ({
      file: files[stray.pack],
      kind: stray.kind,
      name: stray.name,
      nearest: stray.nearest,
      message: describeUnmatched(stray),
    })),
  };
}

/** A line break in a stranger's name must not start what looks like a line of ours. */
const printLine = (text: string): void => print(text.replaceAll('\n', ' '));

const titleOf = ({ name, version, author }: About): string =>
  [name, version, author && `by ${author}`].filter(Boolean).join(' ');

const sourceOf = ({ from, overrides }: Sourced): string =>
  from === undefined ? '' : `  from ${from}${overrides === undefined ? '' : `, over ${overrides}`}`;

/** What mods supplied comes first, since a list may be cut short. */
function printList<Item extends Sourced>(
  base: string,
  title: string,
  items: Item[],
  detail: (item: Item) => string,
) {
  if (items.length === 0) return;
  print(`\n${title} (${items.length})`);
  const listed = items.toSorted((a, b) => Number(a.from === base) - Number(b.from === base)).slice(0, LISTED);
  const width = Math.min(32, Math.max(...listed.map(({ name }) => name.length)));
  for (const item of listed) printLine(`  ${item.name.padEnd(width)}  ${detail(item)}${sourceOf(item)}`);
  if (items.length > LISTED) print(`  and ${items.length - LISTED} more, which --json lists`);
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

export async function info(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const packs = (await readEachPack(paths)).map((pack, at) => decodeTextures(pack, paths[at]));
  const several = packs.length > 1 ? describeSeveral(packs, paths) : undefined;
  // A mod can be looked at alone, though it could not be played.
  const facts = several ?? describePack(packs[0]);
  facts.version = Math.max(...(await Promise.all(paths.map(versionOf))));
  if (json) return printJson(facts, 2);
  const { about, spawn } = facts;
  printLine(`${titleOf(about)} (pack version ${facts.version})`);
  if (about.needs?.length) printLine(`Needs ${about.needs.join(', ')}`);
  if (about.attach) printLine(`Attaches at the socket "${about.attach.to}"`);
  for (const mod of several?.packs.slice(1) ?? []) printLine(`+ ${titleOf(mod)} (${mod.file})`);
  if (spawn) {
    const catchAll = facts.catchAllTriangles.toLocaleString('en');
    print(
      `${counted(facts.triangles, 'triangle')} (${catchAll} in the catch-all), ${counted(facts.props, 'prop')}`,
    );
    print(`Spawn ${spawn.map(rounded).join(',')}`);
  }
  printList(paths[0], 'Rooms', facts.rooms, ({ min, max, triangles }) => {
    const size = max.map((high, axis) => rounded(high - min[axis])).join(' × ');
    return `${counted(triangles, 'triangle')}, ${size} m`;
  });
  printList(paths[0], 'Portals', facts.portals, ({ rooms }) => rooms.join(' ↔ '));
  printList(paths[0], 'Sockets', facts.sockets, ({ room }) => `in ${room}`);
  printList(
    paths[0],
    'Textures',
    facts.textures,
    ({ width, height, bits }) => `${width}×${height}, ${bits}-bit`,
  );
  printList(
    paths[0],
    'Models',
    facts.models,
    ({ triangles, clips }) =>
      counted(triangles, 'triangle') + (clips?.length ? `, ${counted(clips.length, 'clip')}` : ''),
  );
  printList(paths[0], 'Sounds', facts.sounds, ({ format }) => format);
  printList(paths[0], 'Entities', facts.entities, (entity) => entity.class);
  const slips = several?.unmatched.map(({ file, message }) => ({ name: file, message })) ?? [];
  printList(paths[0], 'Overriding nothing', slips, ({ message }) => message);
}
