/**
 * The clusters that one view draws, as one index list. They are ordered by pass, then by the lights that
 * reach them, then by distance, then by number. None of these depends on what else is in the list, so depth ties and blends come out the same
 * under every strategy.
 */
import type { View, VisibleRooms } from '../../cull/index.ts';
import { boxInPlanes, createPlanes, setRectPlanes, setViewPlanes } from '../../cull/planes.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Level } from '../../formats/pack/types.ts';
import { powerOfTwo } from '../renderer/atlas.ts';
import { FLASHLIGHT_BIT, type LevelBatch, type LevelRun } from '../renderer/frame.ts';
import { materialAt } from '../renderer/materials.ts';
import { BLENDED, drawPass, MASKED } from '../renderer/passes.ts';
import type { LightMasks } from './light-masks.ts';

/** A sort key is `((pass * GROUPS + group) * DISTANCES + distance) * CLUSTERS + cluster`, which a double holds exactly. */
const CLUSTERS = 2 ** 24;
const DISTANCES = 2 ** 16;
/** Clusters that are drawn alike are a group: a light mask, and this bit for the tinted catch-all. */
const HIGHLIGHTED = FLASHLIGHT_BIT * 2;
const GROUPS = HIGHLIGHTED * 2;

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

export class ClusterList implements LevelBatch {
  indices = new Uint32Array(0);
  indexCount = 0;
  revision = 0;
  readonly runs: LevelRun[] = [];
  runCount = 0;

  readonly #level: Level;
  readonly #lightMasks: LightMasks;
  readonly #groups: Uint16Array;
  #count = 0;
  #tintCatchAll = false;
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

  constructor(level: Level, lightMasks: LightMasks) {
    const clusters = level.clusters.length / CLUSTER_WORDS;
    this.#level = level;
    this.#lightMasks = lightMasks;
    this.#groups = new Uint16Array(clusters);
    this.#passes = passesOf(level);
    this.#stamps = new Int32Array(clusters);
    this.#previous = new Int32Array(clusters);
    this.#keys = new Float64Array(powerOfTwo(clusters || 1));
    for (let size = 1; size <= this.#keys.length; size *= 2)
      this.#prefixes.push(this.#keys.subarray(0, size));
  }

  begin(eye: Float64Array, tintCatchAll: boolean): void {
    this.#tintCatchAll = tintCatchAll;
    this.#stamp = (this.#stamp % 0x3fffffff) + 1;
    this.#count = 0;
    for (let a = 0; a < 3; a++) {
      const units = eye[a] * UNITS_PER_METRE;
      this.#from[a] = (Math.floor(units / CELL_UNITS) * 2 + 1) * CELL_UNITS;
      this.#from[3 + a] = units * 2;
    }
  }

  /** Adds the catch-all and the visible rooms: whole, or given a view, what lies in each room's rectangle. */
  add(visible: VisibleRooms, view: View | null): void {
    if (view) setViewPlanes(view, planes, UNITS_PER_METRE);
    this.#addBucket(this.#level.rooms.length, view !== null, this.#tintCatchAll ? HIGHLIGHTED : 0);
    for (let i = 0; i < visible.count; i++) {
      if (view && visible.strategy === 'portal')
        setRectPlanes(view, visible.rects, visible.rooms[i] * 4, planes, UNITS_PER_METRE);
      this.#addBucket(visible.rooms[i], view !== null, 0);
    }
  }

  #addBucket(bucket: number, tested: boolean, highlight: number): void {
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
      const group = highlight | this.#lightMasks.ofCluster(cluster);
      this.#groups[cluster] = group;
      // Near first where depth hides the rest; far first, whatever the group, where they blend.
      const order = pass < BLENDED ? group * DISTANCES + distance : DISTANCES - 1 - distance;
      this.#keys[this.#count++] = (pass * GROUPS * DISTANCES + order) * CLUSTERS + cluster;
    }
  }

  /** Sorts what was added, and rewrites the indices if the order is new. */
  end(): void {
    const { clusters, indices: source } = this.#level;
    const { runs } = this;
    const count = this.#count;
    const keys = this.#prefixes[32 - Math.clz32(Math.max(0, count - 1))];
    for (let i = count; i < keys.length; i++) keys[i] = Infinity;
    keys.sort();

    const previous = this.#previous;
    let changed = count !== this.#previousCount;
    let total = 0;
    let lastKind = -1;
    this.runCount = 0;
    for (let i = 0; i < count; i++) {
      const cluster = keys[i] - Math.floor(keys[i] / CLUSTERS) * CLUSTERS;
      const pass = this.#passes[cluster];
      const group = this.#groups[cluster];
      if (pass * GROUPS + group !== lastKind) this.#startRun(pass, group, total);
      lastKind = pass * GROUPS + group;
      total += clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount];
      runs[this.runCount - 1].end = total;
      changed ||= previous[i] !== cluster;
      previous[i] = cluster;
    }
    this.indexCount = total;
    this.#previousCount = count;
    if (!changed) return;

    if (this.indices.length < total) this.indices = new Uint32Array(Math.min(source.length, total * 2));
    const { indices } = this;
    for (let i = 0, to = 0; i < count; i++) {
      const at = previous[i] * CLUSTER_WORDS;
      let from = clusters[at + CLUSTER.firstIndex];
      for (const end = from + clusters[at + CLUSTER.indexCount]; from < end; ) indices[to++] = source[from++];
    }
    this.revision++;
  }

  #startRun(pass: number, group: number, first: number): void {
    this.runs[this.runCount] ??= { pass, first, end: first, lightMask: 0, highlighted: false };
    const run = this.runs[this.runCount++];
    run.pass = pass;
    run.first = first;
    run.lightMask = group % HIGHLIGHTED;
    run.highlighted = group >= HIGHLIGHTED;
  }
}
