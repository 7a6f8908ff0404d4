/** Whether a texture is in sight, so that one that costs something to keep up to date can rest while it is not. */
import { boxInPlanes, createPlanes, setViewPlanes } from '../../cull/planes.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Level, Material } from '../../formats/pack/types.ts';
import type { DrawList } from '../renderer/frame.ts';
import { materialAt } from '../renderer/materials.ts';
import type { CameraView } from './camera-view.ts';
import type { Internals } from './internals.ts';

/** The bounds of one room's triangles that have the texture. The catch-all comes after the last room. */
interface Showing {
  room: number;
  box: Float64Array;
}

const planes = createPlanes();

const names = ({ texture, frames }: Material, name: string): boolean =>
  texture === name || !!frames?.includes(name);

function showingsIn({ materials, vertices, indices, clusters, buckets }: Level, name: string): Showing[] {
  const named = materials.map((material) => names(material, name));
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const showings: Showing[] = [];
  for (let room = 0; named.includes(true) && room + 1 < buckets.offsets.length; room++) {
    for (const cluster of buckets.items.subarray(buckets.offsets[room], buckets.offsets[room + 1])) {
      const box = new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3);
      const first = clusters[cluster * CLUSTER_WORDS + CLUSTER.firstIndex];
      for (const vertex of indices.subarray(
        first,
        first + clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount],
      )) {
        for (let a = 0; a < 3 && named[materialAt(vertices, vertex)]; a++) {
          const metres = words[(vertex * VERTEX_BYTES) / 4 + a] / UNITS_PER_METRE;
          box[a] = Math.min(box[a], metres);
          box[3 + a] = Math.max(box[3 + a], metres);
        }
      }
      if (box[0] < Infinity) showings.push({ room, box });
    }
  }
  return showings;
}

function inList({ items, count }: DrawList, name: string): boolean {
  for (let i = 0; i < count; i++) {
    const { materials } = items[i].model;
    for (let m = 0; m < materials.length; m++) if (names(materials[m], name)) return true;
  }
  return false;
}

function inView({ draws, visible, culledEyes }: CameraView, name: string, showings: Showing[]): boolean {
  for (let e = 0; showings.length && e < culledEyes.length; e++) {
    setViewPlanes(culledEyes[e], planes);
    for (let i = 0; i < showings.length; i++)
      if (visible.shown[showings[i].room] !== 0 && boxInPlanes(planes, showings[i].box, 0)) return true;
  }
  return (
    inList(draws.world, name) ||
    inList(draws.front, name) ||
    inList(draws.overlay, name) ||
    inList(draws.sky, name)
  );
}

/**
 * Returns the test for one texture. It asks the cameras that the player looks through, as they were last culled.
 * Props are not told apart: a texture that any of them has is always in sight.
 */
export function watchTexture(scene: Internals, name: string): () => boolean {
  let level: Level | undefined;
  let showings: Showing[] = [];
  return () => {
    const { game, cameraTextures, props } = scene;
    const { views } = scene.openings ?? scene;
    if (level !== game.pack.level) {
      level = game.pack.level;
      showings = level ? showingsIn(level, name) : [];
    }
    for (let v = 0; v < views.length; v++)
      if (views[v].drawn && !cameraTextures.has(views[v].camera) && inView(views[v], name, showings))
        return true;
    const batches = props.table?.batches;
    for (let b = 0; batches && b < batches.length; b++) {
      const { materials } = batches[b];
      for (let m = 0; m < materials.length; m++) if (names(materials[m], name)) return true;
    }
    return false;
  };
}
