/**
 * Runs the real culler from trial views, and estimates for each pair of neighbouring rooms how many more
 * triangles would be drawn, and how many more portals tested, if the two were one.
 */
import {
  createRoomGraph,
  createVisibleRooms,
  cullPortals,
  type RoomShape,
  type View,
} from '../../../../cull/index.ts';
import { boxInPlanes, createPlanes, setRectPlanes } from '../../../../cull/planes.ts';
import { lastTraversal } from '../../../../cull/portals.ts';
import { projectPortal } from '../../../../cull/project.ts';
import { pointsOf } from '../../../geometry/vector.ts';
import { heightAt } from '../polygon.ts';
import { SCREEN } from '../views.ts';
import type { Opening } from './openings.ts';

export interface TrialRoom {
  shape: RoomShape;
  /** Seven numbers for each clump of its triangles: a box, and how many there are. */
  clumps: number[];
}

export interface Pair {
  a: number;
  b: number;
  /** The openings between the two. */
  between: number[];
  /** Openings that would become one, two by two. */
  twins: number[];
  /** Summed over the views: the triangles that the two draw, and what merging them would add. */
  drawn: number;
  triangles: number;
  tests: number;
}

/** What a room newly seen is taken to cost, with those behind it, as a multiple of its own triangles. */
const KNOCK_ON = 1.5;

const NOTHING = [SCREEN.width, SCREEN.height, 0, 0];

/** Tries views until they run out or `work` portal tests are spent. Returns how many, and the tests in all. */
export function runTrial(
  rooms: TrialRoom[],
  openings: Opening[],
  pairs: Pair[],
  views: Iterable<View>,
  work: number,
) {
  const graph = createRoomGraph(
    rooms.map((room) => room.shape),
    openings.map(({ front, back, outline }) => ({
      rooms: [front, back],
      corners: pointsOf(outline),
      oriented: true,
    })),
  );
  const { exits, exitRooms } = graph;
  const visible = createVisibleRooms(graph);
  const pairsOf = rooms.map((): Pair[] => []);
  for (const pair of pairs) for (const room of [pair.a, pair.b]) pairsOf[room].push(pair);

  // By room, for the view that `measuredAt` gives.
  const [measuredAt, entries, facing, drawn] = [0, 0, 0, 0].map(() => new Float64Array(rooms.length));
  const rects = new Int32Array(rooms.length * 4);
  const [both, wider] = [new Int32Array(4), new Int32Array(4)];
  const planes = createPlanes();
  const total = { views: 0, tests: 0 };

  for (const view of views) {
    if (total.tests > work) break;
    cullPortals(graph, view, visible);
    const walk = lastTraversal(visible);
    if (!walk || visible.strategy !== 'portal') continue;
    const { frame, enteredAt, projectedAt, portalRects } = walk;
    total.views++;
    total.tests += visible.portalVisits;

    const faces = (exit: number) => heightAt(openings[exit >> 1].plane, view.eye) > 0 === !(exit & 1);
    const entered = (exit: number) => Number(enteredAt[exit] === frame);
    const drawnIn = (room: number, rect: Int32Array, at: number) => {
      const { clumps } = rooms[room];
      let sum = 0;
      setRectPlanes(view, rect, at, planes);
      for (let k = 0; k < clumps.length; k += 7) if (boxInPlanes(planes, clumps, k)) sum += clumps[k + 6];
      return sum;
    };
    const measure = (room: number) => {
      if (measuredAt[room] === frame) return;
      measuredAt[room] = frame;
      const shown = visible.shown[room];
      for (let k = 0; k < 4; k++) rects[room * 4 + k] = shown ? visible.rects[room * 4 + k] : NOTHING[k];
      drawn[room] = shown ? drawnIn(room, rects, room * 4) : 0;
      entries[room] = Number(rects[room * 4 + 2] > SCREEN.width);
      facing[room] = 0;
      for (let i = exits.offsets[room]; i < exits.offsets[room + 1]; i++) {
        if (faces(exits.items[i])) facing[room]++;
        entries[room] += entered(exits.items[i] ^ 1);
      }
    };
    /** Widens a room's rectangle by `rect` into `out`, and returns whether that changed it. */
    const widen = (room: number, rect: Int32Array, at: number, out: Int32Array) => {
      let grew = false;
      for (let k = 0; k < 4; k++) {
        const own = rects[room * 4 + k];
        out[k] = k < 2 ? Math.min(own, rect[at + k]) : Math.max(own, rect[at + k]);
        grew ||= out[k] !== own;
      }
      return grew;
    };
    /** Charges a pair for showing one of its rooms, and the rooms next to it, through the rectangle of both. */
    const charge = (pair: Pair, room: number, partner: number) => {
      if (!widen(room, both, 0, wider)) return;
      pair.triangles += drawnIn(room, both, 0) - drawn[room];
      for (let i = exits.offsets[room]; i < exits.offsets[room + 1]; i++) {
        const exit = exits.items[i];
        const [portal, next] = [exit >> 1, exitRooms[exit ^ 1]];
        if (next === partner || !faces(exit)) continue;
        if (projectedAt[portal] !== frame) projectPortal(graph, portal, view, portalRects, portal * 4);
        projectedAt[portal] = frame;
        for (let k = 0; k < 4; k++)
          wider[k] = (k < 2 ? Math.max : Math.min)(both[k], portalRects[portal * 4 + k]);
        if (wider[0] >= wider[2] || wider[1] >= wider[3]) continue;
        measure(next);
        if (!entered(exit)) pair.tests += facing[next];
        if (widen(next, wider, 0, wider))
          pair.triangles += KNOCK_ON * (drawnIn(next, wider, 0) - drawn[next]);
      }
    };

    for (let i = 0; i < visible.count; i++) {
      const room = visible.rooms[i];
      for (const pair of pairsOf[room]) {
        const { a, b, between, twins } = pair;
        if (room === b && visible.shown[a]) continue;
        measure(a);
        measure(b);
        pair.drawn += drawn[a] + drawn[b];
        widen(a, rects, b * 4, both);
        charge(pair, a, b);
        charge(pair, b, a);
        // A room tests each exit that faces the eye once for each way in.
        let ways = entries[a] + entries[b];
        let tried = facing[a] + facing[b] - between.length;
        for (const portal of between) ways -= entered(portal * 2) + entered(portal * 2 + 1);
        for (let k = 0; k < twins.length; k += 2) {
          const inward = Number(exitRooms[twins[k] * 2] === a || exitRooms[twins[k] * 2] === b);
          const [first, second] = [twins[k] * 2 + inward, twins[k + 1] * 2 + inward];
          const other = exitRooms[first];
          measure(other);
          if (faces(first)) {
            ways -= entered(first) * entered(second);
            pair.tests -= entries[other];
          } else {
            tried--;
            pair.tests -= entered(first ^ 1) * entered(second ^ 1) * facing[other];
          }
        }
        pair.tests += Math.max(1, ways) * tried - entries[a] * facing[a] - entries[b] * facing[b];
      }
    }
  }
  return total;
}
