/** Entities pass through with all their properties. The baker adds only what refers to the pack's tables. */

import { uniqueNamer } from '../import/names.ts';
import type { Scene } from '../import/scene.ts';
import type { Entity } from '../pack/types.ts';

/** `doorPortals` has a list for each door, in the scene's order. */
export function bakeEntities(scene: Scene, doorPortals: number[][]): Entity[] {
  const unique = uniqueNamer();
  let doors = 0;
  return scene.entities.map(({ name, model, door, ...rest }) => ({
    name: unique(name),
    ...rest,
    ...(model !== undefined && { model: scene.models[model].name }),
    ...(door && { portals: doorPortals[doors++] }),
  }));
}
