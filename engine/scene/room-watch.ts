/** Turns each frame's culling into events: rooms shown and hidden, entered and left. */
import { locateRooms, type RoomGraph } from '../../cull/index.ts';
import type { Room } from '../../formats/pack/types.ts';
import type { Game } from '../api/game.ts';
import type { CameraView } from './camera-view.ts';

type Emit = (name: 'roomEntered' | 'roomLeft' | 'roomShown' | 'roomHidden', room: Room) => void;

/** A named center is usually a pair of feet, which also touch the room below. Metres. */
const CENTER_LIFT = 0.2;

export class RoomWatch {
  /** Where the center is in this frame. */
  readonly center = new Float64Array(3);
  /** The center's room, or −1. */
  current = -1;
  /** The first `count` of `shown` were drawn in the last frame, by any camera. */
  shown: Int32Array;
  count = 0;

  readonly #graph: RoomGraph;
  #earlier: Int32Array;
  readonly #located: Int32Array;
  /** The frame in which each room was last shown. */
  readonly #stamps: Float64Array;
  #frame = 1;
  #earlierCount = 0;
  /** The first `#arrivedCount` of these are new in this frame. */
  readonly #arrived: Int32Array;
  #arrivedCount = 0;

  constructor(graph: RoomGraph) {
    const { length } = graph.rooms;
    this.#graph = graph;
    this.shown = new Int32Array(length);
    this.#earlier = new Int32Array(length);
    this.#located = new Int32Array(length);
    this.#arrived = new Int32Array(length);
    this.#stamps = new Float64Array(length);
  }

  /** The smallest room at a point, or −1. `preferred` wins while it holds the point, so a doorway does not flicker. */
  roomAt(point: ArrayLike<number>, preferred = -1): number {
    const { boxes } = this.#graph;
    let best = -1;
    let least = Infinity;
    for (let i = locateRooms(this.#graph, point, this.#located); i--; ) {
      const room = this.#located[i];
      if (room === preferred) return room;
      let volume = 1;
      let outside = false;
      for (let a = 0; a < 3; a++) {
        volume *= boxes[room * 6 + 3 + a] - boxes[room * 6 + a];
        outside ||= point[a] < boxes[room * 6 + a] || point[a] > boxes[room * 6 + 3 + a];
      }
      // A room that reaches the point only by the tolerance is the last choice.
      const size = outside ? Number.MAX_VALUE : volume;
      if (size < least) best = room;
      least = Math.min(least, size);
    }
    return best;
  }

  placeCenter(game: Game): void {
    const point = game.center ? game.center.position : game.camera.pose;
    for (let a = 0; a < 3; a++) this.center[a] = point[a];
    if (game.center) this.center[1] += CENTER_LIFT;
  }

  /** Notes the rooms of the views that are drawn. */
  record(views: CameraView[]): void {
    const stamps = this.#stamps;
    const frame = ++this.#frame;
    const spare = this.#earlier;
    this.#earlier = this.shown;
    this.#earlierCount = this.count;
    this.shown = spare;
    this.count = this.#arrivedCount = 0;
    for (let v = 0; v < views.length; v++) {
      const { visible, drawn } = views[v];
      for (let i = 0; drawn && i < visible.count; i++) {
        const room = visible.rooms[i];
        if (stamps[room] === frame) continue;
        if (stamps[room] !== frame - 1) this.#arrived[this.#arrivedCount++] = room;
        stamps[room] = frame;
        this.shown[this.count++] = room;
      }
    }
  }

  /** Sends the events for what `record` noted. Listeners run after the frame, so they may change anything. */
  announce(rooms: readonly Room[], emit: Emit): void {
    const left = this.current;
    this.current = this.roomAt(this.center, left);
    if (left !== this.current && left >= 0) emit('roomLeft', rooms[left]);
    for (let i = 0; i < this.#earlierCount; i++) {
      if (this.#stamps[this.#earlier[i]] !== this.#frame) emit('roomHidden', rooms[this.#earlier[i]]);
    }
    for (let i = 0; i < this.#arrivedCount; i++) emit('roomShown', rooms[this.#arrived[i]]);
    if (left !== this.current && this.current >= 0) emit('roomEntered', rooms[this.current]);
  }

  /** Before the level goes: every `roomShown` and `roomEntered` gets its opposite. */
  close(rooms: readonly Room[], emit: Emit): void {
    if (this.current >= 0) emit('roomLeft', rooms[this.current]);
    for (let i = 0; i < this.count; i++) emit('roomHidden', rooms[this.shown[i]]);
  }
}
