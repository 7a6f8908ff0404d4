/**
 * The clusters that one view draws, as one index list. They are ordered by pass, then by distance, then by
 * number. None of these depends on what else is in the list, so depth ties and blends come out the same
 * under every strategy.
 */
import type { View, VisibleRooms } from '../../cull/index.ts';
import { boxInPlanes, createPlanes, setRectPlanes, setViewPlanes } from '../../cull/planes.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Level } from '../../formats/pack/types.ts';
import { powerOfTwo } from './atlas.ts';
import { materialAt } from './materials.ts';
import { BLENDED, drawPass, MASKED, PASSES } from './passes.ts';

/** A sort key is `(run * DISTANCES + distance) * CLUSTERS + cluster`, which a double holds exactly. */
const CLUSTERS = 2 ** 24;
const DISTANCES = 2 ** 24;

/** Solid clusters are ordered from the middle of the eye's cell, so that a still list is not sent again. */
const CELL_UNITS = 2 * UNITS_PER_METRE;

const planes = createPlanes();

/** The pass of each cluster. Mapping a sky slows every pixel of a draw, so it is kept out of the opaque ones. */
function passesOf(level: Level): Uint8Array {
  const { clusters, indices, vertices, materials } = level;
  const hasSky = materials.some(({ sky }) => sky);
  return new Uint8Array(clusters.length / CLUSTER_WORDS).map((_, cluster) => {
    const at = cluster * CLUSTER_WORDS;
    const pass = drawPass(clusters[at + CLUSTER.pass]);
    const first = clusters[at + CLUSTER.firstIndex];
    for (let i = first; hasSky && i < first + clusters[at + CLUSTER.indexCount]; i += 3) {
      if (materials[materialAt(vertices, indices[i])].sky) return Math.max(pass, MASKED);
    }
    return pass;
  });
}

export class ClusterList {
  /** Each pass has two runs, the second for a tinted catch-all. Run `r` is from `starts[r]` to `starts[r + 1]`. */
  readonly starts = new Uint32Array(PASSES * 2 + 1);
  indices = new Uint32Array(0);
  /** Goes up whenever `indices` changes. */
  version = 0;
  count = 0;

  readonly #level: Level;
  readonly #passes: Uint8Array;
  readonly #stamps: Int32Array;
  #stamp = 0;
  readonly #keys: Float64Array;
  /** Views of the first 2ⁿ keys, made once, since sorting part of an array would allocate one each frame. */
  readonly #prefixes: Float64Array[] = [];
  readonly #previous: Int32Array;
  #previousCount = -1;
  /** In doubled units, to compare with a cluster's min + max: the eye's cell, then the eye. */
  readonly #from = new Float64Array(6);

  constructor(level: Level) {
    const clusters = level.clusters.length / CLUSTER_WORDS;
    this.#level = level;
    this.#passes = passesOf(level);
    this.#stamps = new Int32Array(clusters);
    this.#previous = new Int32Array(clusters);
    this.#keys = new Float64Array(powerOfTwo(clusters || 1));
    for (let size = 1; size <= this.#keys.length; size *= 2)
      this.#prefixes.push(this.#keys.subarray(0, size));
  }

  begin(eye: Float64Array): void {
    this.#stamp = (this.#stamp % 0x3fffffff) + 1;
    this.count = 0;
    for (let a = 0; a < 3; a++) {
      const units = eye[a] * UNITS_PER_METRE;
      this.#from[a] = (Math.floor(units / CELL_UNITS) * 2 + 1) * CELL_UNITS;
      this.#from[3 + a] = units * 2;
    }
  }

  /** Adds the catch-all and the visible rooms: whole, or given a view, what lies in each room's rectangle. */
  add(visible: VisibleRooms, view: View | null, tintCatchAll: boolean): void {
    if (view) setViewPlanes(view, planes, UNITS_PER_METRE);
    this.#addBucket(this.#level.rooms.length, view !== null, tintCatchAll ? 1 : 0);
    for (let i = 0; i < visible.count; i++) {
      if (view) setRectPlanes(view, visible.rects, visible.rooms[i] * 4, planes, UNITS_PER_METRE);
      this.#addBucket(visible.rooms[i], view !== null, 0);
    }
  }

  #addBucket(bucket: number, tested: boolean, tinted: number): void {
    const { clusters, buckets } = this.#level;
    const stamps = this.#stamps;
    for (let i = buckets.offsets[bucket]; i < buckets.offsets[bucket + 1]; i++) {
      const cluster = buckets.items[i];
      const at = cluster * CLUSTER_WORDS;
      if (stamps[cluster] === this.#stamp || (tested && !boxInPlanes(planes, clusters, at))) continue;
      stamps[cluster] = this.#stamp;
      const pass = this.#passes[cluster];
      const from = pass < BLENDED ? 0 : 3;
      let squared = 0;
      for (let a = 0; a < 3; a++) {
        const offset = clusters[at + a] + clusters[at + 3 + a] - this.#from[from + a];
        squared += offset * offset;
      }
      const distance = Math.min(DISTANCES - 1, Math.floor(Math.sqrt(squared) / 16)) || 0;
      // Near first where depth hides the rest; far first where they blend.
      const order = pass < BLENDED ? distance : DISTANCES - 1 - distance;
      this.#keys[this.count++] = ((pass * 2 + tinted) * DISTANCES + order) * CLUSTERS + cluster;
    }
  }

  /** Sorts what was added, and rewrites the indices if the order is new. */
  end(): void {
    const { clusters, indices: source } = this.#level;
    const { count, starts } = this;
    const keys = this.#prefixes[32 - Math.clz32(Math.max(0, count - 1))];
    for (let i = count; i < keys.length; i++) keys[i] = Infinity;
    keys.sort();

    const previous = this.#previous;
    let changed = count !== this.#previousCount;
    let total = 0;
    let run = 0;
    for (let i = 0; i < count; i++) {
      const above = Math.floor(keys[i] / CLUSTERS);
      const cluster = keys[i] - above * CLUSTERS;
      while (run < Math.floor(above / DISTANCES)) starts[++run] = total;
      total += clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount];
      changed ||= previous[i] !== cluster;
      previous[i] = cluster;
    }
    while (run < PASSES * 2) starts[++run] = total;
    this.#previousCount = count;
    if (!changed) return;

    if (this.indices.length < total) this.indices = new Uint32Array(Math.min(source.length, total * 2));
    const { indices } = this;
    for (let i = 0, to = 0; i < count; i++) {
      const at = previous[i] * CLUSTER_WORDS;
      let from = clusters[at + CLUSTER.firstIndex];
      for (const end = from + clusters[at + CLUSTER.indexCount]; from < end; ) indices[to++] = source[from++];
    }
    this.version++;
  }
}
