/** Holds: several parts of a game may each stop time or take the controls, and none undoes another's. */
import { InputError } from '../../formats/pack/error.ts';
import type { Holdable } from './types.ts';

export function createHolds() {
  const counts: Record<Holdable, number> = { time: 0, control: 0, pointer: 0 };
  return {
    hold(...parts: Holdable[]): () => void {
      if (!parts.length || !parts.every((part) => part in counts))
        throw new InputError('game', `hold(${parts}) needs some of "time", "control" and "pointer".`);
      for (const part of parts) counts[part]++;
      return () => {
        for (const part of parts.splice(0)) counts[part]--;
      };
    },

    /** Gives an object a flag that reads as `whileHeld` while `part` is held. What is assigned is kept for afterward. */
    addFlag(owner: object, key: string, part: Holdable, whileHeld: boolean): void {
      let assigned = !whileHeld;
      Object.defineProperty(owner, key, {
        enumerable: true,
        get: () => (counts[part] ? whileHeld : assigned),
        set(value: boolean) {
          assigned = value;
        },
      });
    },
  };
}
