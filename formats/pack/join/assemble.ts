/** Lays the tables of placed pieces end to end as one level, less the walls of the sockets that opened. */
import { createRoomGraph, findSightlines } from '../../../cull/index.ts';
import { listAt, packLists } from '../../../cull/lists.ts';
import { concatenate } from '../concatenate.ts';
import { CLUSTER, CLUSTER_WORDS, PROBE_WORDS, VERTEX, VERTEX_BYTES } from '../layout.ts';
import type { Level, Material, Pack, Portal, Room, Socket } from '../types.ts';
import type { Renamer } from './assets.ts';
import { boxAround } from './motion.ts';
import { nameOf, type Piece, type Seam } from './plan.ts';

export function assembleLevel(pieces: Piece[], seams: Seam[], renamerOf: (pack: Pack) => Renamer): Level {
  const opened = new Set(seams.flat().map(({ socket }) => socket));
  const materials: Material[] = [];
  const firstMaterials = new Map<Pack, number>();
  const firstRooms = new Map<Piece, number>();
  const rooms: Room[] = [];
  const portals: Portal[] = [];
  const sockets: Socket[] = [];
  const indices: Uint32Array[] = [];
  const clusters: number[] = [];
  const buckets: number[][] = [];
  const catchAll: number[] = [];
  const collision: Int32Array[] = [];
  const probeOffsets = [0];
  const props = new Map<string, Float32Array[]>();
  const known: (Uint32Array | undefined)[] = [];
  const count = { vertices: 0, indices: 0, collision: 0, probes: 0 };

  for (const piece of pieces) {
    const { level, pack, prefix } = piece;
    const firstRoom = rooms.length;
    const renamer = renamerOf(pack);
    const walls = level.sockets.filter((socket) => opened.has(socket));
    const firstMaterial = firstMaterials.get(pack) ?? materials.length;
    if (!firstMaterials.has(pack))
      for (const material of level.materials) materials.push(renamer.material(material));
    firstMaterials.set(pack, firstMaterial);
    firstRooms.set(piece, firstRoom);
    const halfwords = new Uint16Array(level.vertices.buffer);
    for (let at = VERTEX.material / 2; at < halfwords.length; at += VERTEX_BYTES / 2)
      halfwords[at] += firstMaterial;

    const gone = new Set(walls.flatMap((wall) => wall.clusters));
    const newClusters: number[] = [];
    for (let at = 0; at < level.clusters.length; at += CLUSTER_WORDS) {
      if (gone.has(at / CLUSTER_WORDS)) continue;
      const record = [...level.clusters.subarray(at, at + CLUSTER_WORDS)];
      const own = level.indices.subarray(record[CLUSTER.firstIndex]).subarray(0, record[CLUSTER.indexCount]);
      indices.push(own.map((vertex) => vertex + count.vertices));
      record[CLUSTER.firstIndex] = count.indices;
      count.indices += own.length;
      newClusters[at / CLUSTER_WORDS] = clusters.length / CLUSTER_WORDS;
      clusters.push(...record);
    }
    const renumber = (old: Iterable<number>): number[] =>
      [...old].flatMap((cluster) => newClusters[cluster] ?? []);

    const solidBefore = [0];
    for (let triangle = 0; triangle < level.collision.length / 9; triangle++) {
      const removed = walls.some(
        ({ collision: [first, run] }) => triangle >= first && triangle < first + run,
      );
      solidBefore.push(solidBefore[triangle] + Number(!removed));
    }
    const isSolid = (word: number): boolean =>
      solidBefore[Math.floor(word / 9) + 1] > solidBefore[Math.floor(word / 9)];
    const solid = level.collision.filter((_, word) => isSolid(word));
    collision.push(solid);

    level.rooms.forEach((room, index) => {
      const sightline = listAt(level.sightlines, index);
      const seesSeam = walls.some((wall) => sightline.includes(wall.room));
      rooms.push({ ...room, name: prefix + room.name });
      buckets.push(renumber(listAt(level.buckets, index)));
      probeOffsets.push(count.probes + level.probeOffsets[index + 1]);
      known.push(seesSeam ? undefined : sightline.map((other) => other + firstRoom));
    });
    for (const cluster of renumber(listAt(level.buckets, level.rooms.length))) catchAll.push(cluster);
    for (const portal of level.portals) {
      const [a, b] = portal.rooms;
      portals.push({ ...portal, name: prefix + portal.name, rooms: [a + firstRoom, b + firstRoom] });
    }
    for (const socket of level.sockets.filter((socket) => !opened.has(socket))) {
      const [first, run] = socket.collision;
      sockets.push({
        ...socket,
        name: prefix + socket.name,
        room: socket.room + firstRoom,
        clusters: renumber(socket.clusters),
        collision: [count.collision + solidBefore[first], solidBefore[first + run] - solidBefore[first]],
      });
    }
    for (const { model, instances } of level.props) {
      const sets = props.get(renamer.model(model)) ?? [];
      sets.push(instances);
      props.set(renamer.model(model), sets);
    }
    count.vertices += level.vertices.length / VERTEX_BYTES;
    count.collision += solid.length / 9;
    count.probes += level.probes.length / PROBE_WORDS;
  }

  for (const seam of seams) {
    const [earlier, later] = seam.map(({ piece, socket }) => (firstRooms.get(piece) ?? 0) + socket.room);
    const { corners } = seam[0].socket;
    // The earlier socket runs anticlockwise from outside, which is where the later room is.
    portals.push({ name: nameOf(seam[0]), rooms: [later, earlier], corners, oriented: true });
    for (const room of [rooms[earlier], rooms[later]])
      Object.assign(room, boxAround([room.min, room.max, ...corners]));
  }

  return {
    ...pieces[0].level,
    materials,
    rooms,
    portals,
    sockets,
    vertices: concatenate(pieces.map(({ level }) => level.vertices)),
    indices: new Uint32Array(concatenate(indices).buffer),
    clusters: Int32Array.from(clusters),
    buckets: packLists([...buckets, catchAll]),
    sightlines: findSightlines(createRoomGraph(rooms, portals), known),
    collision: new Int32Array(concatenate(collision).buffer),
    probes: new Int32Array(concatenate(pieces.map(({ level }) => level.probes)).buffer),
    probeOffsets: Uint32Array.from(probeOffsets),
    props: [...props].map(([model, sets]) => ({
      model,
      instances: new Float32Array(concatenate(sets).buffer),
    })),
  };
}
