/**
 * Which moving lights reach each room. They cast no shadows, so to keep one from shining through walls it lights
 * only the rooms that can be seen from it: those that portal culling finds on the six faces of a cube.
 */
import { createVisibleRooms, cullPortals, type RoomGraph, type VisibleRooms } from '../../cull/index.ts';
import { listAt } from '../../cull/lists.ts';
import { clearVisible, showRoom } from '../../cull/visible.ts';
import { CLUSTER_WORDS } from '../../formats/pack/layout.ts';
import type { Level } from '../../formats/pack/types.ts';
import type { PlacedLight } from '../renderer/frame.ts';
import { DoorWatch } from './door-watch.ts';

interface Reach {
  graph: RoomGraph;
  from: Float64Array;
  rooms: VisibleRooms;
  doors: DoorWatch;
}

const face = { eye: new Float64Array(3), matrix: new Float64Array(16), width: 256, height: 256 };

function findReach({ graph, from, rooms, doors }: Reach, onFace: VisibleRooms): void {
  const { matrix } = face;
  face.eye.set(from);
  clearVisible(rooms, 'portal');
  for (let side = 0; side < 6; side++) {
    matrix.fill(0);
    // Clip space's x, y and w are the world's axes, in turn.
    for (let i = 0; i < 3; i++) {
      const axis = (side + i) % 3;
      const row = i === 2 ? 3 : i;
      const sign = side < 3 ? 1 : -1;
      matrix[axis * 4 + row] = sign;
      matrix[12 + row] = -sign * from[axis];
    }
    cullPortals(graph, face, onFace);
    for (let i = 0; i < onFace.count; i++) showRoom(rooms, onFace.rooms[i]);
  }
  doors.watch(graph, rooms);
}

const reaches = new WeakMap<PlacedLight, Reach>();
const clusterRooms = new WeakMap<Level, number[][]>();

function roomsOfClusters(level: Level): number[][] {
  const lists = Array.from({ length: level.clusters.length / CLUSTER_WORDS }, (): number[] => []);
  level.rooms.forEach((_, room) => {
    for (const cluster of listAt(level.buckets, room)) lists[cluster].push(room);
  });
  return lists;
}

export class LightMasks {
  /** The bits of all the lights, and of those among them that reach every room. */
  all = 0;
  #everywhere = 0;
  readonly #graph: RoomGraph;
  readonly #level: Level | undefined;
  readonly #byRoom: Uint16Array;
  #onFace: VisibleRooms | undefined;

  constructor(graph: RoomGraph, level: Level | undefined) {
    this.#graph = graph;
    this.#level = level;
    this.#byRoom = new Uint16Array(graph.rooms.length);
  }

  clear(): void {
    if (this.all !== this.#everywhere) this.#byRoom.fill(0);
    this.all = this.#everywhere = 0;
  }

  addEverywhere(bit: number): void {
    this.all |= bit;
    this.#everywhere |= bit;
  }

  add(light: PlacedLight, bit: number): void {
    const graph = this.#graph;
    const { position } = light;
    let reach = reaches.get(light);
    if (reach?.graph !== graph) {
      const from = new Float64Array(3).fill(NaN);
      reach = { graph, from, rooms: createVisibleRooms(graph), doors: new DoorWatch() };
      reaches.set(light, reach);
    }
    const { from, rooms } = reach;
    if (
      from[0] !== position[0] ||
      from[1] !== position[1] ||
      from[2] !== position[2] ||
      reach.doors.changed(graph)
    ) {
      for (let a = 0; a < 3; a++) from[a] = position[a];
      this.#onFace ??= createVisibleRooms(graph);
      findReach(reach, this.#onFace);
    }
    this.all |= bit;
    for (let i = 0; i < rooms.count; i++) this.#byRoom[rooms.rooms[i]] |= bit;
  }

  /** For something that touches the first `count` of `rooms`. What is in no room is reached by every light. */
  ofRooms(rooms: ArrayLike<number>, count: number): number {
    if (!count) return this.all;
    let mask = this.#everywhere;
    for (let i = 0; mask !== this.all && i < count; i++) mask |= this.#byRoom[rooms[i]];
    return mask;
  }

  ofCluster(cluster: number): number {
    const level = this.#level;
    if (!level || this.all === this.#everywhere) return this.all;
    const lists = clusterRooms.get(level) ?? roomsOfClusters(level);
    clusterRooms.set(level, lists);
    return this.ofRooms(lists[cluster], lists[cluster].length);
  }
}
