/** `game.stats`. Each figure is worked out when it is read, so a frame pays nothing for them. */
import type { Stats } from '../api/game.ts';
import type { Internals } from '../scene/internals.ts';

export function createStats(state: Internals): Stats {
  return {
    get strategy() {
      return state.strategy;
    },
    get rooms() {
      const { rooms, game } = state;
      return [...rooms.shown.slice(0, rooms.count).sort()].map((room) => game.level.rooms[room].name);
    },
    get triangles() {
      return state.triangles;
    },
    get props() {
      return state.props.tally.drawn;
    },
    get drawCalls() {
      return state.renderer?.device.drawCalls ?? 0;
    },
  };
}
