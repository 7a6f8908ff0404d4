/** Arranges the lit mesh for culling: its triangles in clusters, listed by room, and written as the GPU wants them. */
import { scaled } from '../geometry/vector.ts';
import type { Scene } from '../import/scene.ts';
import type { Level, Socket, Vec3 } from '../pack/index.ts';
import { UNITS_PER_METRE } from '../pack/layout.ts';
import { buildClusters } from './clusters.ts';
import { writeGeometry } from './geometry.ts';
import { type Grouping, groupTriangles } from './groups.ts';
import type { ShadedMesh } from './light/vertices.ts';
import type { Part } from './materials.ts';
import type { RoomLayout } from './rooms/index.ts';
import { createLister } from './rooms/listing.ts';
import { roomOfSocket, withDoorways } from './sockets.ts';
import { rimOf, stitchRims } from './stitches.ts';
import type { BakeSummary } from './summary.ts';

/** The fixed surfaces that are drawn, with the sockets' walls after them. */
export interface Drawn extends Part {
  /** For each surface, the socket that it walls up. */
  socketOf: (number | undefined)[];
}

export interface Arranged {
  tables: ReturnType<typeof writeGeometry>['geometry'] & Pick<Level, 'rooms' | 'clusters' | 'buckets'>;
  sockets: Omit<Socket, 'collision'>[];
  catchAll: BakeSummary['catchAll'];
}

/** A socket's corners in metres, where the pack's vertices have them. */
export const openingOf = (corners: Vec3[]): Vec3[] =>
  rimOf(corners).map((corner) => scaled(corner, 1 / UNITS_PER_METRE));

function catchAllObjects(mesh: ShadedMesh, { surfaces }: Drawn, { groups, groupOf }: Grouping) {
  const counts = new Map<string, number>();
  mesh.surfaces.forEach((surface, triangle) => {
    const { object } = surfaces[surface];
    if (groups[groupOf[triangle]].rooms.length === 0) counts.set(object, (counts.get(object) ?? 0) + 1);
  });
  return [...counts]
    .map(([object, triangles]) => ({ object, triangles }))
    .sort((a, b) => b.triangles - a.triangles);
}

export function arrangeMesh(
  scene: Pick<Scene, 'file' | 'sockets'>,
  drawn: Drawn,
  mesh: ShadedMesh,
  layout: RoomLayout,
  draft: boolean,
): Arranged {
  const lister = createLister(layout);
  const grouping = groupTriangles(mesh, drawn.bakeMaterials, withDoorways(scene, lister), drawn.socketOf);
  const rims = scene.sockets.map(({ corners }) => rimOf(corners));
  const [stitched, regrouping] = stitchRims(mesh, grouping, rims);
  const { indices, clusters, buckets, groups, rooms } = buildClusters(
    stitched,
    regrouping,
    layout.rooms,
    draft,
  );
  return {
    tables: { ...writeGeometry(stitched, indices, drawn.bakeMaterials).geometry, rooms, clusters, buckets },
    sockets: scene.sockets.map((socket, index) => ({
      name: socket.name,
      room: roomOfSocket(scene, socket, lister),
      corners: openingOf(socket.corners),
      clusters: groups.flatMap((group, cluster) => (group.socket === index ? cluster : [])),
    })),
    catchAll: catchAllObjects(mesh, drawn, grouping),
  };
}
