/** A pack's mirrors and warps, as one list. */
import type { OpeningShape } from '../../cull/index.ts';
import { toWorld } from '../geometry/in-place.ts';
import type { Entity, Opening, Pack } from './types.ts';

/** An opening in the world, as `createOpenings` of `enfilade/cull` takes it. */
export interface ListedOpening extends OpeningShape {
  entity: Entity;
  opening: Opening;
}

/** Lists a pack's mirrors and warps, each where it was baked. A warp whose partner is gone has an `exit` of −1. */
export function listOpenings({ entities }: Pick<Pack, 'entities'>): ListedOpening[] {
  const all = entities.flatMap((entity) => (entity.openings ?? []).map((opening) => ({ entity, opening })));
  const warps = new Map(
    all.flatMap(({ opening }, index) => (opening.to === undefined ? [] : [[opening.name, index]])),
  );
  return all.map(({ entity, opening }) => ({
    entity,
    opening,
    corners: opening.corners.map((corner) => toWorld([...corner], entity)),
    exit: opening.to === undefined ? undefined : (warps.get(opening.to) ?? -1),
  }));
}
