/**
 * Every prop of the level and of the game, in one table that the GPU holds a copy of. Props that touch the
 * same rooms are split into compact chunks, whatever their models, and each chunk is a run of the table.
 */
import { roomsTouching, type Vec3 } from '../../../cull/index.ts';
import { rotate } from '../../../formats/geometry/in-place.ts';
import { CLUSTER_WORDS, PROP, PROP_FLOATS, UNITS_PER_METRE } from '../../../formats/pack/layout.ts';
import type { Model, Quaternion } from '../../../formats/pack/types.ts';
import type { Game } from '../../api/game.ts';
import type { ShadowLimits } from '../../api/props.ts';
import {
  type Batch,
  CHUNK_PROPS,
  LINE_PROPS,
  PROTOTYPE_AT,
  ROW_FLOATS,
  SPHERE_AT,
} from '../../renderer/prop-list.ts';
import { lightAt } from '../probes.ts';
import { createPrototype, type Prototype } from './prototypes.ts';

/** A chunk's box is followed by the same with its corners swapped, which is in planes only if all the box is. */
export const INVERTED_AT = 6;

/** A model's instances, laid out as in a pack. */
export interface PropSource {
  model: string | Model;
  instances: Float32Array;
  /** From code, so that its light is only a tint, to multiply by the probes. */
  tinted?: boolean;
  moving?: boolean;
}

export interface Chunk {
  first: number;
  end: number;
  box: Float64Array;
  /** Its first `roomCount` are the rooms that it touches. With none, no room can hide it. */
  rooms: number[];
  roomCount: number;
  moving: boolean;
}

export type PropTable = ReturnType<typeof createTable>;

const box = new Float64Array(6);
const light = new Float32Array(3);
const center: Vec3 = [0.5, 0.5, 0.5];
const turn: Quaternion = [0.5, 0.5, 0.5, 0.5];

/** Grows a box around a prop's sphere. */
function growBox(out: Float64Array, rows: Float32Array, id: number): void {
  const at = id * ROW_FLOATS + SPHERE_AT;
  for (let a = 0; a < 3; a++) {
    out[a] = Math.min(out[a], rows[at + a] - rows[at + 3]);
    out[3 + a] = Math.max(out[3 + a], rows[at + a] + rows[at + 3]);
  }
}

const emptied = (out: Float64Array) => out.fill(Infinity).fill(-Infinity, 3);

export function createTable(
  game: Game,
  added: Iterable<PropSource>,
  limits: Map<string | Model, ShadowLimits>,
  fitBounds: boolean,
) {
  const { pack } = game;
  const { graph } = game.level;
  const { level, models } = pack;
  const sources: PropSource[] = [...(level?.props ?? []), ...added];
  const total = sources.reduce((sum, { instances }) => sum + instances.length / PROP_FLOATS, 0);
  const rows = new Float32Array(Math.ceil(total / LINE_PROPS) * LINE_PROPS * ROW_FLOATS);
  const touched = new Int32Array(graph.rooms.length);
  const batches: Batch[] = [];
  const prototypes: Prototype[] = [];
  const chunks: Chunk[] = [];
  const numbers = new Map<Model, number>();
  /** For each source, its prototype's number and how many props come before its first. */
  const places = new Map<PropSource, [prototype: number, before: number]>();
  const groups = new Map<string, number[]>();
  /** By a prop's place among all the sources' instances, its row. */
  const ids = new Int32Array(total);
  let count = 0;
  let floor = Infinity;
  let moved = false;

  function findRooms(id: number): number {
    growBox(emptied(box), rows, id);
    return roomsTouching(graph, box, touched);
  }

  /** Fills a row, and returns how many rooms it touches. */
  function write({ instances, tinted }: PropSource, index: number, prototype: number, id: number): number {
    const from = index * PROP_FLOATS;
    const at = id * ROW_FLOATS;
    const { sphere, firstBatch } = prototypes[prototype];
    let largest = 0;
    let sign = 1;
    for (let a = 0; a < 4; a++) turn[a] = rows[at + 4 + a] = instances[from + PROP.rotation + a];
    for (let a = 0; a < 3; a++) {
      const scale = instances[from + PROP.scale + a];
      rows[at + a] = instances[from + a];
      rows[at + 8 + a] = scale;
      center[a] = sphere[a] * scale;
      largest = Math.max(largest, Math.abs(scale));
      sign *= scale;
    }
    rotate(center, turn);
    for (let a = 0; a < 3; a++) rows[at + SPHERE_AT + a] = center[a] += rows[at + a];
    rows[at + SPHERE_AT + 3] = sphere[3] * largest;
    rows[at + PROTOTYPE_AT] = prototype * 2 + (sign < 0 ? 1 : 0);
    const roomCount = findRooms(id);
    lightAt(game, touched, tinted && !batches[firstBatch].lit ? roomCount : 0, center, light);
    // Three bytes, as a vertex has them, which a float holds exactly.
    let packed = 0;
    for (let a = 0; a < 3; a++) {
      const shade = Math.round(light[a] * instances[from + PROP.light + a] * 128);
      packed |= Math.max(0, Math.min(255, shade)) << (a * 8);
    }
    rows[at + 3] = packed;
    return roomCount;
  }

  /** Finds a chunk's bounds and rooms. */
  function fit(chunk: Chunk): void {
    const { rooms } = chunk;
    let roomCount = 0;
    let housed = true;
    emptied(chunk.box);
    for (let id = chunk.first; id < chunk.end; id++) {
      growBox(chunk.box, rows, id);
      const found = findRooms(id);
      housed &&= found > 0;
      for (let i = 0; i < found; i++) {
        if (rooms.indexOf(touched[i]) >>> 0 >= roomCount) rooms[roomCount++] = touched[i];
      }
    }
    for (let a = 0; a < 6; a++) chunk.box[INVERTED_AT + a] = chunk.box[(a + 3) % 6];
    chunk.roomCount = housed ? roomCount : 0;
    floor = Math.min(floor, chunk.box[1]);
  }

  for (const source of sources) {
    const model = typeof source.model === 'string' ? models.get(source.model) : source.model;
    // A game's props outlive the pack that had their model.
    if (!model) continue;
    if (!numbers.has(model)) {
      numbers.set(model, prototypes.length);
      prototypes.push(createPrototype(model, models, batches, fitBounds, limits.get(source.model)));
    }
    const prototype = numbers.get(model) as number;
    places.set(source, [prototype, count]);
    for (let index = 0; index < source.instances.length / PROP_FLOATS; index++) {
      const rooms = touched.subarray(0, write(source, index, prototype, count));
      const key = source.moving ? 'moving' : rooms.join();
      groups.set(key, groups.get(key) ?? []);
      groups.get(key)?.push(count++);
    }
  }

  const unsorted = rows.slice();
  let next = 0;
  function split(members: number[], moving: boolean): void {
    if (members.length > CHUNK_PROPS) {
      emptied(box);
      for (const id of members) growBox(box, unsorted, id);
      const sides = [0, 1, 2].map((a) => box[3 + a] - box[a]);
      const axis = SPHERE_AT + sides.indexOf(Math.max(...sides));
      members.sort((a, b) => unsorted[a * ROW_FLOATS + axis] - unsorted[b * ROW_FLOATS + axis]);
      // At a multiple of a chunk, so that all but one are full.
      split(members.splice(0, Math.round(members.length / CHUNK_PROPS / 2) * CHUNK_PROPS), moving);
      split(members, moving);
      return;
    }
    const first = next;
    for (const id of members) {
      rows.set(unsorted.subarray(id * ROW_FLOATS, (id + 1) * ROW_FLOATS), next * ROW_FLOATS);
      ids[id] = next++;
    }
    chunks.push({ first, end: next, box: new Float64Array(12), rooms: [], roomCount: 0, moving });
  }
  for (const [key, members] of groups) split(members, key === 'moving');
  chunks.forEach(fit);

  for (let at = 1; level && at < level.clusters.length; at += CLUSTER_WORDS) {
    floor = Math.min(floor, level.clusters[at] / UNITS_PER_METRE);
  }
  const movers = chunks.filter(({ moving }) => moving);
  const table = {
    pack,
    sources,
    rows,
    count,
    chunks,
    prototypes,
    batches,
    fitBounds,
    /** The lowest point of the level and the props. */
    floor,
    /** The moving props are one run of the table. */
    firstMover: movers[0]?.first ?? 0,
    endMover: movers.at(-1)?.end ?? 0,
    /** Goes up when `refit` finds that they have moved. */
    revision: 0,
    refit(): void {
      if (!moved) return;
      moved = false;
      movers.forEach(fit);
      table.floor = floor;
      table.revision++;
    },
    /** It is −1 for a prop whose model the pack lacks. */
    rowOf: (source: PropSource, index: number): number =>
      ids[(places.get(source)?.[1] ?? total) + index] ?? -1,
    /** Takes an instance from its source again. */
    move(source: PropSource, index: number): void {
      const place = places.get(source);
      if (!place) return;
      write(source, index, place[0], ids[place[1] + index]);
      moved = true;
    },
  };
  return table;
}
