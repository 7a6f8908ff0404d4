/** A packed level as rays see it, with no browser: what an eye is near, and what it sees along a line. */
import { createRoomGraph, type RoomGraph } from '../../../cull/index.ts';
import { createTracer, type Tracer } from '../../bake/rays.ts';
import { along, unit } from '../../geometry/vector.ts';
import type { Geometry, Level, Pose, Vec3 } from '../../pack/index.ts';
import { CLUSTER, CLUSTER_WORDS, PASS, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../pack/layout.ts';
import { basisOf, SCREEN } from './views.ts';

export interface Sight {
  level: Level;
  graph: RoomGraph;
  /** Nine numbers for each drawn triangle, in metres. */
  positions: Float32Array;
  tracer: Tracer;
  clusterOf: Uint32Array;
}

export interface Hit {
  cluster: number;
  point: Vec3;
  distance: number;
}

/** Metres: how far past a surface a ray starts again. */
const STEP_THROUGH = 1e-3;
const MOST_LAYERS = 64;

export function positionsOf({ vertices, indices }: Geometry): Float32Array {
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const start = (corner: number) => (indices[corner] * VERTEX_BYTES + VERTEX.position) / 4;
  return new Float32Array(indices.length * 3).map(
    (_, at) => words[start(Math.floor(at / 3)) + (at % 3)] / UNITS_PER_METRE,
  );
}

export function createSight(level: Level): Sight {
  const positions = positionsOf(level);
  const clusterOf = new Uint32Array(level.indices.length / 3);
  for (let at = 0; at < level.clusters.length; at += CLUSTER_WORDS) {
    const first = level.clusters[at + CLUSTER.firstIndex] / 3;
    clusterOf.fill(at / CLUSTER_WORDS, first, first + level.clusters[at + CLUSTER.indexCount] / 3);
  }
  const graph = createRoomGraph(level.rooms, level.portals, level.sightlines);
  return { level, graph, positions, tracer: createTracer(positions), clusterOf };
}

export const passAt = ({ level, clusterOf }: Sight, triangle: number): number =>
  level.clusters[clusterOf[triangle] * CLUSTER_WORDS + CLUSTER.pass];

/** The drawn surfaces along a line, nearest first, up to the first that is opaque. Backs are not drawn. */
export function surfacesAlong(sight: Sight, eye: ArrayLike<number>, direction: Vec3): Hit[] {
  const { tracer, clusterOf } = sight;
  const hits: Hit[] = [];
  for (let layer = 0, distance = 0; layer < MOST_LAYERS; layer++) {
    const triangle = tracer.nearest(along(eye, direction, distance), direction, Infinity);
    if (triangle < 0) break;
    distance += tracer.distance;
    const pass = passAt(sight, triangle);
    if (!tracer.back || pass & PASS.doubleSided) {
      hits.push({ cluster: clusterOf[triangle], point: along(eye, direction, distance), distance });
      if ((pass & ~PASS.doubleSided) === PASS.opaque) break;
    } else {
      // A face may have another turned the other way in the same place.
      const twin = frontAt(sight, along(eye, direction, distance + STEP_THROUGH), direction);
      if (twin >= 0)
        return [...hits, { cluster: clusterOf[twin], point: along(eye, direction, distance), distance }];
    }
    distance += STEP_THROUGH;
  }
  return hits;
}

/** An opaque triangle, turned toward the eye, that the line has just passed. */
function frontAt(sight: Sight, past: Vec3, direction: Vec3): number {
  const triangle = sight.tracer.nearest(
    past,
    direction.map((value) => -value),
    2 * STEP_THROUGH,
  );
  return triangle >= 0 && sight.tracer.back && passAt(sight, triangle) === PASS.opaque ? triangle : -1;
}

/** The line through a place on the screen, in pixels from its top left. */
export function rayThrough(pose: Pose, x: number, y: number, { width, height, fov } = SCREEN): Vec3 {
  const perPixel = (2 * Math.tan((fov * Math.PI) / 360)) / height;
  const [right, up, forward] = basisOf(pose);
  return unit(along(along(forward, right, (x - width / 2) * perPixel), up, (height / 2 - y) * perPixel));
}
