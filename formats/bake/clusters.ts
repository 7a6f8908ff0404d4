/**
 * Splits each group into clusters of about 64 triangles that lie close together, and lists them by room.
 * Clusters are ordered by room and pass, so that a frame draws few and long runs of indices.
 */
import { packLists } from '../../cull/lists.ts';
import type { Box, Lists, Room } from '../pack/index.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE } from '../pack/layout.ts';
import type { Group, Grouping } from './groups.ts';
import type { ShadedMesh } from './light/vertices.ts';
import { CORNER } from './mesh/faces.ts';
import { emptyBox, growBox, longestAxis, minus, scaled } from './vector.ts';

export interface Clustering {
  /** The mesh's indices, cluster by cluster. */
  indices: Uint32Array;
  clusters: Int32Array;
  buckets: Lists;
  /** For each cluster. */
  groups: Group[];
  /** The rooms, with their contents. */
  rooms: Room[];
}

const CLUSTER_TRIANGLES = 64;

/** Halves a set along its longest axis, in proportion to the clusters that each half will make. */
function splitIntoClusters(triangles: Uint32Array, centres: Float32Array, out: Uint32Array[]): Uint32Array[] {
  const parts = Math.round(triangles.length / CLUSTER_TRIANGLES);
  if (parts <= 1) {
    // The maker's order, which decides depth ties and the order of blending.
    out.push(triangles.sort());
    return out;
  }
  const box = emptyBox();
  for (const triangle of triangles) growBox(box, centres, triangle * 3);
  const axis = longestAxis(minus(box.max, box.min));
  triangles.sort((a, b) => centres[a * 3 + axis] - centres[b * 3 + axis] || a - b);
  const middle = Math.round((triangles.length * (parts >> 1)) / parts);
  splitIntoClusters(triangles.subarray(0, middle), centres, out);
  return splitIntoClusters(triangles.subarray(middle), centres, out);
}

function withContents(room: Room, bounds: Box[]): Room {
  if (bounds.length === 0) return room;
  const { min, max } = bounds.reduce((box, own) => growBox(growBox(box, own.min), own.max), emptyBox());
  return {
    ...room,
    contents: { min: scaled(min, 1 / UNITS_PER_METRE), max: scaled(max, 1 / UNITS_PER_METRE) },
  };
}

export function buildClusters(mesh: ShadedMesh, { groups, groupOf }: Grouping, rooms: Room[]): Clustering {
  const { values } = mesh.vertices;
  const startOf = (corner: number) => mesh.rows[mesh.indices[corner]] * CORNER.width;
  const centres = new Float32Array(mesh.indices.length).map((_, at) => {
    const [first, axis] = [at - (at % 3), at % 3];
    return (
      values[startOf(first) + axis] + values[startOf(first + 1) + axis] + values[startOf(first + 2) + axis]
    );
  });
  const members = groups.map((): number[] => []);
  for (const [triangle, group] of groupOf.entries()) members[group].push(triangle);

  const firstRoom = (group: Group) => group.rooms[0] ?? -1;
  const parts = groups
    .map((group, index) => ({ group, own: members[index] }))
    .filter(({ own }) => own.length > 0)
    .sort((a, b) => a.group.pass - b.group.pass || firstRoom(a.group) - firstRoom(b.group))
    .flatMap(({ group, own }) =>
      splitIntoClusters(Uint32Array.from(own), centres, []).map((triangles) => ({ group, triangles })),
    );

  const indices = new Uint32Array(mesh.indices.length);
  const clusters = new Int32Array(parts.length * CLUSTER_WORDS);
  const lists = Array.from({ length: rooms.length + 1 }, (): number[] => []);
  let written = 0;
  const bounds = parts.map(({ group, triangles }, cluster) => {
    const at = cluster * CLUSTER_WORDS;
    clusters[at + CLUSTER.firstIndex] = written;
    clusters[at + CLUSTER.indexCount] = triangles.length * 3;
    clusters[at + CLUSTER.pass] = group.pass;
    const box = emptyBox();
    for (const triangle of triangles) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        indices[written++] = mesh.indices[corner];
        growBox(box, values, startOf(corner));
      }
    }
    clusters.set([...box.min, ...box.max], at);
    for (const room of group.rooms.length > 0 ? group.rooms : [rooms.length]) lists[room].push(cluster);
    return box;
  });

  return {
    indices,
    clusters,
    buckets: packLists(lists),
    groups: parts.map(({ group }) => group),
    rooms: rooms.map((room, index) =>
      withContents(
        room,
        lists[index].map((cluster) => bounds[cluster]),
      ),
    ),
  };
}
