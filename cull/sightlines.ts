/**
 * Sightlines: for each room, the rooms that might be seen from anywhere in it, from the portals alone and
 * with every door open. A beam floods out from each exit as a rectangle does in portal culling. Nothing is
 * sampled, so the set always holds every room that can be seen.
 */
import { aimBeam, BEAM_FLOATS, createBeamFrame, LEAST_DEPTH, meetBeams, mergeBeam } from './beam.ts';
import type { RoomGraph } from './graph.ts';
import { listAt, packLists } from './lists.ts';
import type { Lists } from './types.ts';

/** Portal tests for one flood. Past it beams stop narrowing, so each exit is followed at most once more. */
const WORK_BUDGET = 20_000;
/** Past this many, as in the air round a building full of holes, the room is taken to see every other. */
const WORK_LIMIT = 3 * WORK_BUDGET;

/**
 * For each room, every room that might be seen from it, ascending. `known` may give the finished lists of some
 * rooms, such as those that a join did not touch.
 */
export function findSightlines(graph: RoomGraph, known: readonly (Uint32Array | undefined)[] = []): Lists {
  const flood = createFlood(graph);
  const everyRoom = Uint32Array.from(graph.rooms.keys());
  const lists = graph.rooms.map((_, room) => {
    const list = known[room];
    if (list) return list;
    const seen = new Set([room]);
    for (const exit of listAt(graph.exits, room)) {
      const outward = exit & 1 ? 1 : -1;
      if (!flood(exit, outward, seen) || (graph.twoWay[exit >> 1] && !flood(exit, -outward, seen)))
        return everyRoom;
    }
    return Uint32Array.from(seen).sort();
  });
  // Sight runs both ways, and each room's list errs in its own way, so a pair must be in both.
  return packLists(lists.map((list, room) => list.filter((other) => includes(lists[other], room))));
}

function includes(sorted: Uint32Array, value: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

/** Returns a function that adds to `seen` the rooms beyond an exit, along its normal times `sign`, or gives up. */
function createFlood(graph: RoomGraph): (first: number, sign: number, seen: Set<number>) => boolean {
  const { exits, exitRooms } = graph;
  const count = exitRooms.length;
  /** For each exit: all lines from the source through it, and those known to reach it. */
  const aimed = new Float32Array(count * BEAM_FLOATS);
  const reached = new Float32Array(count * BEAM_FLOATS);
  const aimedAt = new Int32Array(count);
  const crossable = new Uint8Array(count);
  const queued = new Uint8Array(count);
  const shared = new Float32Array(BEAM_FLOATS);
  let stamp = 0;

  return (first, sign, seen) => {
    const source = createBeamFrame(graph, first >> 1, sign);
    const queue = [first];
    let work = 0;
    stamp++;
    reached.fill(-Infinity, first * BEAM_FLOATS, (first + 1) * BEAM_FLOATS);

    for (const entry of queue) {
      const room = exitRooms[entry ^ 1];
      queued[entry] = 0;
      if (work > WORK_LIMIT) continue;
      seen.add(room);
      for (let i = exits.offsets[room]; i < exits.offsets[room + 1]; i++) {
        const exit = exits.items[i];
        const at = exit * BEAM_FLOATS;
        if (exit >> 1 === entry >> 1 || exit >> 1 === first >> 1) continue;
        if (aimedAt[exit] !== stamp) {
          aimedAt[exit] = stamp;
          crossable[exit] = Number(faces(graph, exit, first >> 1));
          if (crossable[exit]) {
            aimBeam(graph, source, exit >> 1, aimed, at);
            reached.fill(Infinity, at, at + BEAM_FLOATS);
          }
        }
        if (!crossable[exit]) continue;
        work++;
        if (!meetBeams(reached, entry * BEAM_FLOATS, aimed, at, shared)) continue;
        if (!mergeBeam(reached, at, shared, 0)) continue;
        if (work > WORK_BUDGET) mergeBeam(reached, at, aimed, at);
        if (!queued[exit]) queue.push(exit);
        queued[exit] = 1;
      }
    }
    return work <= WORK_LIMIT;
  };
}

/** Whether some part of a portal lies on the near side of an exit. */
function faces(
  { portalPlanes, twoWay, corners, cornerOffsets }: RoomGraph,
  exit: number,
  portal: number,
): boolean {
  if (twoWay[exit >> 1]) return true;
  const p = (exit >> 1) * 4;
  for (let c = cornerOffsets[portal]; c < cornerOffsets[portal + 1]; c += 3) {
    let side = portalPlanes[p + 3];
    for (let a = 0; a < 3; a++) side += portalPlanes[p + a] * corners[c + a];
    if ((exit & 1 ? -side : side) > LEAST_DEPTH) return true;
  }
  return false;
}
