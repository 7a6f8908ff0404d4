/**
 * TrenchBroom's layers and groups. Each is a `func_group` with an id, which its members name. The default
 * layer is the worldspawn itself.
 */
import { numberKey, textKey } from './keys.ts';
import type { MapEntity } from './parse.ts';

const isOmitted = (entity: MapEntity) => numberKey(entity, '_tb_layer_omit_from_export') === 1;

/** Leaves out everything in a layer that is omitted from export, however deep in groups. */
export function exportedEntities(entities: MapEntity[]): MapEntity[] {
  const world = entities.find((entity) => entity.class === 'worldspawn');
  const containers = new Map<string, MapEntity>();
  for (const entity of entities) {
    const type = textKey(entity, '_tb_type');
    if (type) containers.set(`${type} ${textKey(entity, '_tb_id')}`, entity);
  }
  const parentOf = (entity: MapEntity) => {
    if (entity === world || textKey(entity, '_tb_type') === '_tb_layer') return undefined;
    const group = containers.get(`_tb_group ${textKey(entity, '_tb_group') ?? ''}`);
    return group ?? containers.get(`_tb_layer ${textKey(entity, '_tb_layer') ?? ''}`) ?? world;
  };

  const omitted = new Map<MapEntity, boolean>();
  for (const entity of entities) {
    // A set, since a damaged file can make groups contain each other.
    const chain = new Set<MapEntity>();
    let above: MapEntity | undefined = entity;
    let verdict = false;
    for (; above && !omitted.has(above) && !chain.has(above); above = parentOf(above)) {
      chain.add(above);
      verdict = isOmitted(above);
    }
    if (above) verdict = omitted.get(above) ?? false;
    for (const member of chain) omitted.set(member, verdict);
  }
  return entities.flatMap((entity) => {
    if (!omitted.get(entity)) return [entity];
    return entity === world ? [{ ...world, brushes: [], patches: [] }] : [];
  });
}
