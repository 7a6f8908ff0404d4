/** Moving a level by whole units and quarter turns about +Y, which keeps every integer position exact. */
import type { Box, Vec3 } from '../../../cull/index.ts';
import {
  CLUSTER_WORDS,
  decodeNormal,
  encodeNormal,
  PROBE_WORDS,
  PROP,
  PROP_FLOATS,
  UNITS_PER_METRE,
  VERTEX,
  VERTEX_BYTES,
} from '../layout.ts';
import type { Entity, Level, Quaternion, Room } from '../types.ts';

export interface Motion {
  /** Quarter turns to the left, 0 to 3, made first. */
  turns: number;
  /** In units. */
  shift: Vec3;
}

const COSINES = [1, 0, -1, 0];
const SINES = [0, 1, 0, -1];

export function turn([x, y, z]: Vec3, turns: number): Vec3 {
  return [COSINES[turns] * x + SINES[turns] * z, y, COSINES[turns] * z - SINES[turns] * x];
}

function movePoint(point: Vec3, { turns, shift }: Motion): Vec3 {
  return turn(point, turns).map((value, a) => value + shift[a] / UNITS_PER_METRE) as Vec3;
}

export function boxAround(points: readonly Vec3[]): Box {
  const side = (pick: (...values: number[]) => number): Vec3 =>
    [0, 1, 2].map((a) => pick(...points.map((point) => point[a]))) as Vec3;
  return { min: side(Math.min), max: side(Math.max) };
}

const moveBox = ({ min, max }: Box, motion: Motion): Box =>
  boxAround([movePoint(min, motion), movePoint(max, motion)]);

function turnRotation([x, y, z, w]: Quaternion, turns: number): Quaternion {
  const [s, c] = [Math.sin((turns * Math.PI) / 4), Math.cos((turns * Math.PI) / 4)];
  return [c * x + s * z, c * y + s * w, c * z - s * x, c * w - s * y];
}

/** Moves, in place, the three words at `start` of each record of `stride` words. */
function moveWords(words: Int32Array, stride: number, { turns, shift }: Motion, start = 0): Int32Array {
  const [c, s] = [COSINES[turns], SINES[turns]];
  for (let at = start; at < words.length; at += stride) {
    const x = words[at];
    words[at] = c * x + s * words[at + 2] + shift[0];
    words[at + 1] += shift[1];
    words[at + 2] = c * words[at + 2] - s * x + shift[2];
  }
  return words;
}

/** For each count of turns, what each normal's two bytes become. Levels have few different normals. */
const turnedNormals: Map<number, number>[] = [new Map(), new Map(), new Map(), new Map()];

function turnNormal(packed: number, turns: number): number {
  const [x, y, z] = turn(decodeNormal((packed << 24) >> 24, (packed << 16) >> 24), turns);
  const [a, b] = encodeNormal(x, y, z);
  const turned = (a & 255) | ((b & 255) << 8);
  turnedNormals[turns].set(packed, turned);
  return turned;
}

function moveVertices(vertices: Uint8Array, motion: Motion): Uint8Array {
  const { turns } = motion;
  const moved = new Uint8Array(vertices);
  const halfwords = new Uint16Array(moved.buffer);
  moveWords(new Int32Array(moved.buffer), VERTEX_BYTES / 4, motion);
  for (let at = VERTEX.normal / 2; turns && at < halfwords.length; at += VERTEX_BYTES / 2)
    halfwords[at] = turnedNormals[turns].get(halfwords[at]) ?? turnNormal(halfwords[at], turns);
  return moved;
}

function moveClusters(clusters: Int32Array, motion: Motion): Int32Array {
  const moved = moveWords(moveWords(clusters.slice(), CLUSTER_WORDS, motion), CLUSTER_WORDS, motion, 3);
  for (let at = 0; at < moved.length; at += CLUSTER_WORDS) {
    for (const low of [at, at + 2]) {
      if (moved[low] > moved[low + 3]) [moved[low], moved[low + 3]] = [moved[low + 3], moved[low]];
    }
  }
  return moved;
}

function moveProps(instances: Float32Array, motion: Motion): Float32Array {
  const moved = instances.slice();
  for (let at = 0; at < moved.length; at += PROP_FLOATS) {
    const [x, y, z] = moved.subarray(at + PROP.position);
    const [i, j, k, w] = moved.subarray(at + PROP.rotation);
    moved.set(movePoint([x, y, z], motion), at + PROP.position);
    moved.set(turnRotation([i, j, k, w], motion.turns), at + PROP.rotation);
  }
  return moved;
}

function moveRoom(room: Room, motion: Motion): Room {
  const moved = { ...room, ...moveBox(room, motion) };
  if (room.contents) moved.contents = moveBox(room.contents, motion);
  if (room.planes) {
    moved.planes = room.planes.map(([x, y, z, offset]) => {
      const normal = turn([x, y, z], motion.turns);
      return [...normal, normal.reduce((sum, n, a) => sum + (n * motion.shift[a]) / UNITS_PER_METRE, offset)];
    });
  }
  return moved;
}

/** A moved copy. Its spawn and sun stay as they were, since a join keeps only the base's. */
export function moveLevel(level: Level, motion: Motion): Level {
  const moveCorners = <T extends { corners: Vec3[] }>(opening: T): T => ({
    ...opening,
    corners: opening.corners.map((corner) => movePoint(corner, motion)),
  });
  return {
    ...level,
    vertices: moveVertices(level.vertices, motion),
    clusters: moveClusters(level.clusters, motion),
    collision: moveWords(level.collision.slice(), 3, motion),
    probes: moveWords(level.probes.slice(), PROBE_WORDS, motion),
    rooms: level.rooms.map((room) => moveRoom(room, motion)),
    portals: level.portals.map(moveCorners),
    sockets: level.sockets.map(moveCorners),
    props: level.props.map(({ model, instances }) => ({ model, instances: moveProps(instances, motion) })),
  };
}

export function moveEntity(entity: Entity, motion: Motion): Entity {
  return {
    ...entity,
    position: movePoint(entity.position, motion),
    rotation: turnRotation(entity.rotation, motion.turns),
    ...(entity.bounds && { bounds: moveBox(entity.bounds, motion) }),
  };
}
