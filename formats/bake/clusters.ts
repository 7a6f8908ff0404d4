/**
 * Splits each group into clusters of up to 96 triangles with tight bounds, and lists them by room.
 * Clusters are ordered by room and pass, so that a frame draws few and long runs of indices.
 */
import { packLists } from '../../cull/lists.ts';
import { emptyBox, growBox } from '../geometry/box.ts';
import { longestAxis, minus, scaled } from '../geometry/vector.ts';
import type { Box, Lists, Room } from '../pack/index.ts';
import { CLUSTER, CLUSTER_WORDS, UNITS_PER_METRE } from '../pack/layout.ts';
import type { Group, Grouping } from './groups.ts';
import type { ShadedMesh } from './light/vertices.ts';
import { CORNER } from './mesh/faces.ts';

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

const MOST_TRIANGLES = 96;
/** A set is parted when that saves more triangles than this. */
const SPLIT_WORTH = 14;
/** A larger set is simply halved. The search for the best place would be slow, and might only shave it. */
const MOST_SEARCHED = 4 * MOST_TRIANGLES;
/** About how wide a view through a portal is. A box is drawn whenever the view grazes it. */
const BEAM = 2 * UNITS_PER_METRE;

/** In proportion to how many views touch a box. */
function exposureOf({ min, max }: Box): number {
  const x = max[0] - min[0] + BEAM;
  const y = max[1] - min[1] + BEAM;
  const z = max[2] - min[2] + BEAM;
  return x * y + y * z + z * x;
}

/** `boxes` has six numbers for each triangle. */
const growByTriangle = (box: Box, boxes: Float32Array, triangle: number) =>
  growBox(growBox(box, boxes, triangle * 6), boxes, triangle * 6 + 3);

function sortedAlong(triangles: Uint32Array, boxes: Float32Array, axis: number): Uint32Array {
  const middle = (triangle: number) => boxes[triangle * 6 + axis] + boxes[triangle * 6 + 3 + axis];
  return triangles.toSorted((a, b) => middle(a) - middle(b) || a - b);
}

/** Where to part a row of triangles, and how many that saves in a view that touches the whole. */
function bestPlace(row: Uint32Array, boxes: Float32Array): { place: number; saved: number } {
  const after = new Float64Array(row.length);
  const [head, tail] = [emptyBox(), emptyBox()];
  for (let at = row.length - 1; at >= 0; at--)
    after[at] = exposureOf(growByTriangle(tail, boxes, row[at])) * (row.length - at);
  let [place, least] = [row.length >> 1, after[0]];
  for (let at = 1; at < row.length; at++) {
    const cost = exposureOf(growByTriangle(head, boxes, row[at - 1])) * at + after[at];
    if (cost < least) [place, least] = [at, cost];
  }
  return { place, saved: row.length * (1 - least / after[0]) };
}

/** Parts a set for as long as it is too large, or the triangles saved are worth another cluster. */
function splitIntoClusters(triangles: Uint32Array, boxes: Float32Array): Uint32Array[] {
  const part = (row: Uint32Array, place: number) =>
    [row.subarray(0, place), row.subarray(place)].flatMap((half) => splitIntoClusters(half, boxes));
  if (triangles.length > MOST_SEARCHED) {
    const { min, max } = triangles.reduce((box, each) => growByTriangle(box, boxes, each), emptyBox());
    return part(sortedAlong(triangles, boxes, longestAxis(minus(max, min))), triangles.length >> 1);
  }
  if (triangles.length > SPLIT_WORTH) {
    const { row, place, saved } = [0, 1, 2]
      .map((axis) => sortedAlong(triangles, boxes, axis))
      .map((row) => ({ row, ...bestPlace(row, boxes) }))
      .reduce((best, offer) => (offer.saved > best.saved ? offer : best));
    if (triangles.length > MOST_TRIANGLES || saved > SPLIT_WORTH) return part(row, place);
  }
  // The maker's order, which decides depth ties and the order of blending.
  return [triangles.sort()];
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
  const boxes = new Float32Array(mesh.indices.length * 2);
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const box = emptyBox();
    for (let corner = first; corner < first + 3; corner++) growBox(box, values, startOf(corner));
    boxes.set(box.min, first * 2);
    boxes.set(box.max, first * 2 + 3);
  }
  const members = groups.map((): number[] => []);
  for (const [triangle, group] of groupOf.entries()) members[group].push(triangle);

  const firstRoom = (group: Group) => group.rooms[0] ?? -1;
  const parts = groups
    .map((group, index) => ({ group, own: members[index] }))
    .filter(({ own }) => own.length > 0)
    .sort((a, b) => a.group.pass - b.group.pass || firstRoom(a.group) - firstRoom(b.group))
    .flatMap(({ group, own }) =>
      splitIntoClusters(Uint32Array.from(own), boxes).map((triangles) => ({ group, triangles })),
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
