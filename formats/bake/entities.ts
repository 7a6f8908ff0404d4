/** Entities pass through with all their properties. The baker adds only what refers to the pack's tables. */
import type { Scene } from '../import/scene.ts';
import type { Entity } from '../pack/types.ts';
import { nameModels } from './models.ts';
import { uniqueNamer } from '../import/names.ts';

/** `doorPortals` is keyed by index into the scene's entities. */
export function bakeEntities(scene: Scene, doorPortals: Map<number, number[]>): Entity[] {
  const models = nameModels(scene);
  const unique = uniqueNamer();
  return scene.entities.map(({ name, model, door, ...rest }, index) => ({
    name: unique(name),
    ...rest,
    ...(model !== undefined && { model: models[model] }),
    ...(door && { portals: doorPortals.get(index) ?? [] }),
  }));
}
