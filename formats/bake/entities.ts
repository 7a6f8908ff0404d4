/** Entities pass through with all their properties. The baker adds only what refers to the pack's tables. */

import { uniqueNamer } from '../import/names.ts';
import type { Scene } from '../import/scene.ts';
import { CUTSCENE_CLASS } from '../pack/cutscene.ts';
import type { Entity } from '../pack/types.ts';

/** `doorPortals` has a list for each door, in the scene's order. */
export function bakeEntities(scene: Scene, doorPortals: number[][]): Entity[] {
  const unique = uniqueNamer();
  let doors = 0;
  const entities = scene.entities.map(({ name, model, door, ...rest }) => ({
    name: unique(name),
    ...rest,
    ...(model !== undefined && { model: scene.models[model].name }),
    ...(door && { portals: doorPortals[doors++] }),
  }));
  const cutscenes = scene.cutscenes.map(
    (cutscene): Entity => ({
      name: unique(cutscene.title),
      class: CUTSCENE_CLASS,
      position: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      properties: { ...cutscene, model: scene.models[cutscene.model].name },
    }),
  );
  return [...entities, ...cutscenes];
}
