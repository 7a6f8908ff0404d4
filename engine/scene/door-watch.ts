/** Tells when a door has opened or shut on a portal of some rooms, so that what was worked out from them is stale. */
import type { RoomGraph, VisibleRooms } from '../../cull/index.ts';

export class DoorWatch {
  /** The first `#count` are portals, each doubled, plus one where it was shut. */
  readonly #portals: number[] = [];
  #count = 0;

  watch({ exits, shut }: RoomGraph, { rooms, count }: VisibleRooms): void {
    this.#count = 0;
    for (let i = 0; i < count; i++) {
      for (let e = exits.offsets[rooms[i]]; e < exits.offsets[rooms[i] + 1]; e++) {
        const portal = exits.items[e] >> 1;
        this.#portals[this.#count++] = portal * 2 + (shut[portal] ? 1 : 0);
      }
    }
  }

  changed({ shut }: RoomGraph): boolean {
    const portals = this.#portals;
    for (let i = 0; i < this.#count; i++) if (!shut[portals[i] >> 1] !== !(portals[i] & 1)) return true;
    return false;
  }
}
