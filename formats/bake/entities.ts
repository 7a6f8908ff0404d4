/** Entities pass through with all their properties. The baker adds only what refers to the pack's tables. */

import { uniqueNamer } from '../import/names.ts';
import type { Scene } from '../import/scene.ts';
import type { Entity } from '../pack/types.ts';

/** `doorPortals` is keyed by index into the scene's entities. */
export function bakeEntities(scene: Scene, doorPortals: Map<number, number[]>): Entity[] {
  const unique = uniqueNamer();
  return scene.entities.map(({ name, model, door, ...rest }, index) => ({
    name: unique(name),
    ...rest,
    ...(model !== undefined && { model: scene.models[model].name }),
    ...(door && { portals: doorPortals.get(index) ?? [] }),
  }));
}
