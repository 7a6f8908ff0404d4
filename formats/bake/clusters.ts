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
import { Rows } from './rows.ts';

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
const DRAFT_CELL = 8 * UNITS_PER_METRE;

/** The bounds of some triangles. It and `boxes` have six numbers a box: the least x, y and z, then the greatest. */
const bounds = new Float64Array(6);

const clearBounds = () => bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);

function growBounds(boxes: Float32Array, triangle: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (boxes[triangle * 6 + axis] < bounds[axis]) bounds[axis] = boxes[triangle * 6 + axis];
    if (boxes[triangle * 6 + 3 + axis] > bounds[3 + axis]) bounds[3 + axis] = boxes[triangle * 6 + 3 + axis];
  }
}

/** In proportion to how many views touch the bounds. */
function exposure(): number {
  const x = bounds[3] - bounds[0] + BEAM;
  const y = bounds[4] - bounds[1] + BEAM;
  const z = bounds[5] - bounds[2] + BEAM;
  return x * y + y * z + z * x;
}

function sortedAlong(triangles: number[], boxes: Float32Array, axis: number): Uint32Array {
  const middle = (triangle: number) => boxes[triangle * 6 + axis] + boxes[triangle * 6 + 3 + axis];
  // The sort is stable, and the triangles are in order.
  return new Uint32Array(triangles.toSorted((a, b) => middle(a) - middle(b)));
}

interface Parting {
  /** How many triangles of the row go first. */
  place: number;
  /** In a view that touches the whole. */
  saved: number;
}

const costAfter = new Float64Array(MOST_SEARCHED);

function bestPlace(row: Uint32Array, boxes: Float32Array): Parting {
  clearBounds();
  for (let at = row.length - 1; at >= 0; at--) {
    growBounds(boxes, row[at]);
    costAfter[at] = exposure() * (row.length - at);
  }
  let place = row.length >> 1;
  let least = costAfter[0];
  clearBounds();
  for (let at = 1; at < row.length; at++) {
    growBounds(boxes, row[at - 1]);
    const cost = exposure() * at + costAfter[at];
    if (cost >= least) continue;
    place = at;
    least = cost;
  }
  return { place, saved: row.length * (1 - least / costAfter[0]) };
}

/** Where to part a set, which is given in its order along each axis, unless it is to stay whole. */
function chooseParting(
  rows: Uint32Array[],
  boxes: Float32Array,
): { axis: number; place: number } | undefined {
  const { length } = rows[0];
  if (length <= SPLIT_WORTH) return undefined;
  if (length > MOST_SEARCHED) {
    clearBounds();
    for (let at = 0; at < length; at++) growBounds(boxes, rows[0][at]);
    return { axis: longestAxis(minus(bounds.subarray(3), bounds)), place: length >> 1 };
  }
  const offers = rows.map((row) => bestPlace(row, boxes));
  const best = offers.reduce((most, offer) => (offer.saved > most.saved ? offer : most));
  if (length <= MOST_TRIANGLES && best.saved <= SPLIT_WORTH) return undefined;
  return { axis: offers.indexOf(best), place: best.place };
}

/** Moves the triangles that are marked to the start of a row, and keeps both parts in order. */
function partition(row: Uint32Array, marks: Uint8Array): void {
  const rest: number[] = [];
  let count = 0;
  for (let at = 0; at < row.length; at++) {
    if (marks[row[at]]) row[count++] = row[at];
    else rest.push(row[at]);
  }
  row.set(rest, count);
}

/**
 * Parts a set for as long as it is too large, or the triangles saved are worth another cluster. It is sorted only
 * once along each axis. `marks` is scratch space, with a place for every triangle of the mesh.
 */
function splitIntoClusters(triangles: number[], boxes: Float32Array, marks: Uint8Array): Uint32Array[] {
  const clusters: Uint32Array[] = [];
  function split(rows: Uint32Array[]): void {
    const parting = chooseParting(rows, boxes);
    if (!parting) {
      // The maker's order, which decides depth ties and the order of blending.
      clusters.push(rows[0].sort());
      return;
    }
    const { axis, place } = parting;
    for (let at = 0; at < rows[axis].length; at++) marks[rows[axis][at]] = Number(at < place);
    for (const row of rows) if (row !== rows[axis]) partition(row, marks);
    split(rows.map((row) => row.subarray(0, place)));
    split(rows.map((row) => row.subarray(place)));
  }
  split([0, 1, 2].map((axis) => sortedAlong(triangles, boxes, axis)));
  return clusters;
}

/** For a draft: the triangles of each cell of a grid, in runs that are small enough. */
function splitByCells(triangles: number[], boxes: Float32Array): Uint32Array[] {
  const cells = new Rows(3);
  const cell = new Float64Array(3);
  const clusters: number[][] = [];
  const filling: number[][] = [];
  for (const triangle of triangles) {
    for (let axis = 0; axis < 3; axis++) cell[axis] = Math.floor(boxes[triangle * 6 + axis] / DRAFT_CELL);
    const index = cells.add(cell);
    if ((filling[index]?.length ?? MOST_TRIANGLES) === MOST_TRIANGLES) {
      filling[index] = [];
      clusters.push(filling[index]);
    }
    filling[index].push(triangle);
  }
  return clusters.map((own) => new Uint32Array(own));
}

function boxesOfTriangles({ vertices: { values }, rows, indices }: ShadedMesh): Float32Array {
  const boxes = new Float32Array(indices.length * 2);
  for (let first = 0; first < indices.length; first += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = values[rows[indices[first]] * CORNER.width + axis];
      const b = values[rows[indices[first + 1]] * CORNER.width + axis];
      const c = values[rows[indices[first + 2]] * CORNER.width + axis];
      boxes[first * 2 + axis] = Math.min(a, b, c);
      boxes[first * 2 + 3 + axis] = Math.max(a, b, c);
    }
  }
  return boxes;
}

function withContents(room: Room, boxes: Box[]): Room {
  if (boxes.length === 0) return room;
  const { min, max } = boxes.reduce((box, own) => growBox(growBox(box, own.min), own.max), emptyBox());
  return {
    ...room,
    contents: { min: scaled(min, 1 / UNITS_PER_METRE), max: scaled(max, 1 / UNITS_PER_METRE) },
  };
}

export function buildClusters(
  mesh: ShadedMesh,
  { groups, groupOf }: Grouping,
  rooms: Room[],
  draft = false,
): Clustering {
  const { values } = mesh.vertices;
  const startOf = (corner: number) => mesh.rows[mesh.indices[corner]] * CORNER.width;
  const boxes = boxesOfTriangles(mesh);
  const marks = new Uint8Array(groupOf.length);
  const members = groups.map((): number[] => []);
  for (let triangle = 0; triangle < groupOf.length; triangle++) members[groupOf[triangle]].push(triangle);

  const firstRoom = (group: Group) => group.rooms[0] ?? -1;
  const parts = groups
    .map((group, index) => ({ group, own: members[index] }))
    .filter(({ own }) => own.length > 0)
    .sort((a, b) => a.group.pass - b.group.pass || firstRoom(a.group) - firstRoom(b.group))
    .flatMap(({ group, own }) =>
      (draft ? splitByCells(own, boxes) : splitIntoClusters(own, boxes, marks)).map((triangles) => ({
        group,
        triangles,
      })),
    );

  const indices = new Uint32Array(mesh.indices.length);
  const clusters = new Int32Array(parts.length * CLUSTER_WORDS);
  const lists = Array.from({ length: rooms.length + 1 }, (): number[] => []);
  let written = 0;
  const clusterBoxes = parts.map(({ group, triangles }, cluster) => {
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
        lists[index].map((cluster) => clusterBoxes[cluster]),
      ),
    ),
  };
}
