/** Adjacency culling for one camera. The walk is redone only when its start rooms, or a door on it, change. */
import { cullAdjacent, locateRooms, type RoomGraph, type VisibleRooms } from '../../cull/index.ts';
import { DoorWatch } from './door-watch.ts';

export class Adjacency {
  /** How many times the walk has run. */
  walks = 0;
  /** How many rooms it starts from. They are the first that it shows. */
  startCount = 0;
  readonly #located: Int32Array;
  readonly #starts: number[] = [];
  #lastCount = -1;
  #moved = false;
  #graph: RoomGraph | undefined;
  #depth: number | 'auto' = 0;
  readonly #doors = new DoorWatch();

  constructor(graph: RoomGraph) {
    this.#located = new Int32Array(graph.rooms.length);
  }

  begin(): void {
    this.startCount = 0;
  }

  /** Starts from a point's rooms too. Returns false if it is in none. */
  startAt(graph: RoomGraph, point: ArrayLike<number>): boolean {
    const count = locateRooms(graph, point, this.#located);
    const starts = this.#starts;
    for (let i = 0; i < count; i++) {
      const room = this.#located[i];
      const known = starts.indexOf(room);
      if (known >= 0 && known < this.startCount) continue;
      this.#moved ||= starts[this.startCount] !== room;
      starts[this.startCount++] = room;
    }
    return count > 0;
  }

  /** Brings `out` up to date, and returns whether it had to change. */
  walk(graph: RoomGraph, depth: number | 'auto', out: VisibleRooms): boolean {
    const sameStart = !this.#moved && this.startCount === this.#lastCount;
    const sameWalk = out.strategy === 'adjacency' && graph === this.#graph && depth === this.#depth;
    if (sameStart && sameWalk && !this.#doors.changed(graph)) return false;
    this.#moved = false;
    this.#lastCount = this.startCount;
    this.#graph = graph;
    this.#depth = depth;
    this.walks++;
    cullAdjacent(graph, this.#starts, this.startCount, depth, out);
    this.#doors.watch(graph, out);
    return true;
  }
}
