/** Lays the tables of placed pieces end to end as one level, less the walls of the sockets that opened. */
import { createRoomGraph, findSightlines } from '../../../cull/index.ts';
import { listAt, packLists } from '../../../cull/lists.ts';
import { concatenate } from '../concatenate.ts';
import { CLUSTER, CLUSTER_WORDS, PROBE_WORDS, VERTEX, VERTEX_BYTES } from '../layout.ts';
import type { Level, Material, Pack, Portal, Room, Socket } from '../types.ts';
import type { Renamer } from './assets.ts';
import { joinLight } from './light.ts';
import { boxAround } from './motion.ts';
import { nameOf, type Piece, type Seam } from './plan.ts';

/** Copies to `out` the collision triangles that no wall has. Returns how many were kept before each, and in all. */
function keepSolid(collision: Int32Array, walls: Socket[], out: Int32Array): Uint32Array {
  const removed = new Uint8Array(collision.length / 9);
  for (const [first, run] of walls.map((wall) => wall.collision)) removed.fill(1, first, first + run);
  const keptBefore = new Uint32Array(removed.length + 1);
  for (let triangle = 0, kept = 0; triangle < removed.length; triangle++) {
    if (!removed[triangle]) {
      for (let word = 0; word < 9; word++) out[kept * 9 + word] = collision[triangle * 9 + word];
      kept++;
    }
    keptBefore[triangle + 1] = kept;
  }
  return keptBefore;
}

export function assembleLevel(pieces: Piece[], seams: Seam[], renamerOf: (pack: Pack) => Renamer): Level {
  const opened = new Set(seams.flat().map(({ socket }) => socket));
  const materials: Material[] = [];
  const firstMaterials = new Map<Pack, number>();
  const firstRooms = new Map<Piece, number>();
  const rooms: Room[] = [];
  const portals: Portal[] = [];
  const sockets: Socket[] = [];
  // These three are made as long as they could be, and cut to what the opened walls leave.
  const total = (table: 'indices' | 'clusters' | 'collision'): number =>
    pieces.reduce((sum, { level }) => sum + level[table].length, 0);
  const indices = new Uint32Array(total('indices'));
  const clusters = new Int32Array(total('clusters'));
  const collision = new Int32Array(total('collision'));
  const collisionSurfaces = new Uint32Array(collision.length / 9);
  const surfaces: NonNullable<Level['surfaces']> = [];
  const buckets: number[][] = [];
  const catchAll: number[] = [];
  const probeOffsets = [0];
  const props = new Map<string, Float32Array[]>();
  const known: (Uint32Array | undefined)[] = [];
  const count = { vertices: 0, indices: 0, clusters: 0, collision: 0, probes: 0 };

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
      const record = count.clusters * CLUSTER_WORDS;
      clusters.set(level.clusters.subarray(at, at + CLUSTER_WORDS), record);
      clusters[record + CLUSTER.firstIndex] = count.indices;
      const first = level.clusters[at + CLUSTER.firstIndex];
      const end = first + level.clusters[at + CLUSTER.indexCount];
      for (let i = first; i < end; i++) indices[count.indices++] = level.indices[i] + count.vertices;
      newClusters[at / CLUSTER_WORDS] = count.clusters++;
    }
    const renumber = (old: Iterable<number>): number[] =>
      [...old].flatMap((cluster) => newClusters[cluster] ?? []);

    const solidBefore = keepSolid(level.collision, walls, collision.subarray(count.collision * 9));
    for (let triangle = 0; triangle < solidBefore.length - 1; triangle++) {
      if (solidBefore[triangle + 1] > solidBefore[triangle])
        collisionSurfaces[count.collision + solidBefore[triangle]] =
          surfaces.length + (level.collisionSurfaces?.[triangle] ?? 0);
    }
    // All of a version 1 piece is one surface with no names.
    for (const surface of (level.collisionSurfaces && level.surfaces) ?? [{}])
      surfaces.push(surface.object === undefined ? surface : { ...surface, object: prefix + surface.object });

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
    count.collision += solidBefore[solidBefore.length - 1];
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
    indices: indices.subarray(0, count.indices),
    clusters: clusters.subarray(0, count.clusters * CLUSTER_WORDS),
    buckets: packLists([...buckets, catchAll]),
    sightlines: findSightlines(createRoomGraph(rooms, portals), known),
    collision: collision.subarray(0, count.collision * 9),
    ...(pieces.some(({ level }) => level.collisionSurfaces) && {
      collisionSurfaces: collisionSurfaces.subarray(0, count.collision),
      surfaces,
    }),
    probes: new Int32Array(concatenate(pieces.map(({ level }) => level.probes)).buffer),
    probeOffsets: Uint32Array.from(probeOffsets),
    ...joinLight(pieces, [...props.values()]),
    props: [...props].map(([model, sets]) => ({
      model,
      instances: new Float32Array(concatenate(sets).buffer),
    })),
  };
}
