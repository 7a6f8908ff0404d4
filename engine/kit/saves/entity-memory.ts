/** How `entityClass` and `worldMemory` meet, so that a game can ship either without the other. */
import type { Json } from '../../../formats/pack/types.ts';
import type { Entity, Game } from '../../core/index.ts';

/** How an entity differs from what the level says. */
export interface EntityState {
  removed?: boolean;
  properties?: Record<string, Json>;
}

export interface EntityMemory {
  /** As it was when the player last left this level. */
  recall(entity: Entity): EntityState | undefined;
  /** `read` is asked for the entity's state at each snapshot, and as the level goes. */
  watch(entity: Entity, read: () => EntityState): void;
  /** Takes the level's last state now, before its entities clean up after themselves. */
  leave(): void;
}

export const entityMemories = new WeakMap<Game, EntityMemory>();
