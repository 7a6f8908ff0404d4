/** Judges culling with no browser: what it draws, and whether any ray ends on something that it left out. */
import { createVisibleRooms, cullPortals } from '../../cull/index.ts';
import { boxInPlanes, createPlanes, setRectPlanes, setViewPlanes } from '../../cull/planes.ts';
import { seededPoses } from '../../formats/cli/check/poses.ts';
import { createSight, rayThrough, surfacesAlong } from '../../formats/cli/check/sight.ts';
import { SCREEN, viewOf } from '../../formats/cli/check/views.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE } from '../../formats/pack/layout.ts';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The clusters that portal culling draws from a pose, and those that pass the frustum alone. */
function cull({ level, graph }, visible, pose) {
  const view = viewOf(pose);
  const planes = createPlanes();
  const passes = (cluster) => boxInPlanes(planes, level.clusters, cluster * CLUSTER_WORDS);
  const { offsets, items } = level.buckets;
  const bucket = (room) => [...items.subarray(offsets[room], offsets[room + 1])].filter(passes);
  cullPortals(graph, view, visible);
  setViewPlanes(view, planes, UNITS_PER_METRE);
  const inView = Array.from({ length: level.clusters.length / CLUSTER_WORDS }, (_, i) => i).filter(passes);
  const drawn = new Set(bucket(level.rooms.length));
  for (const room of visible.rooms.subarray(0, visible.count)) {
    setRectPlanes(view, visible.rects, room * 4, planes, UNITS_PER_METRE);
    for (const cluster of bucket(room)) drawn.add(cluster);
  }
  return { drawn, inView };
}

/**
 * `step` is the pixels between rays; 0 casts none. A hole is a ray that ends on a cluster that was not drawn,
 * with three more that do so a pixel away. `poses` is a count or a list, and `shut` lists portals.
 */
export function judgeCulling(level, { poses = 200, seed = 1, step = 12, nearPortals = 0.5, shut = [] } = {}) {
  const sight = createSight(level);
  const visible = createVisibleRooms(sight.graph);
  for (const portal of shut) sight.graph.shut[portal] = 1;
  const total = level.indices.length / 3;
  const count = (clusters) =>
    [...clusters].reduce((sum, c) => sum + level.clusters[c * CLUSTER_WORDS + CLUSTER.indexCount] / 3, 0);
  const holes = [];
  const frames = (Array.isArray(poses) ? poses : seededPoses(sight, poses, seed, nearPortals)).map(
    (pose, index) => {
      const { drawn, inView } = cull(sight, visible, pose);
      const lost = (x, y) =>
        surfacesAlong(sight, pose, rayThrough(pose, x, y)).find((hit) => !drawn.has(hit.cluster));
      search: for (let y = (index % step) + 0.5; y < SCREEN.height - 1; y += step) {
        for (let x = ((index * 5) % step) + 0.5; x < SCREEN.width - 1; x += step) {
          const hit = lost(x, y);
          if (!hit || !lost(x + 1, y) || !lost(x, y + 1) || !lost(x + 1, y + 1)) continue;
          holes.push({ pose, x, y, ...hit });
          break search;
        }
      }
      return {
        drawn: count(drawn),
        inView: count(inView),
        tests: visible.portalVisits,
        rooms: visible.count,
      };
    },
  );
  const drawn = frames.map((frame) => frame.drawn).sort((a, b) => a - b);
  return {
    holes,
    poses: frames.length,
    /** Shares of the level's triangles. */
    mean: mean(drawn) / total,
    median: drawn[drawn.length >> 1] / total,
    /** How many times more the frustum alone would draw. */
    gain: mean(frames.map((frame) => frame.inView)) / mean(drawn),
    tests: mean(frames.map((frame) => frame.tests)),
    rooms: mean(frames.map((frame) => frame.rooms)),
  };
}
