/** Finds a cutscene in the pack, and checks it. A mod may have edited it, and the pack's reader knows nothing of it. */
import { CUTSCENE_CLASS, type CutsceneProperties } from '../../../formats/pack/cutscene.ts';
import { InputError } from '../../../formats/pack/error.ts';
import { nearest } from '../../../formats/pack/nearest.ts';
import { conform } from '../../../formats/pack/schema.ts';
import { list, object, passing, within } from '../../../formats/pack/shape.ts';
import type { Entity, Pack } from '../../core/index.ts';
import { type Motion, motionsOf } from '../animation/motion.ts';
import { skeletonOf } from '../animation/skeleton.ts';

export interface Script extends CutsceneProperties {
  entity: Entity;
  /** What a wing put before the names of its entities and lamps. */
  prefix: string;
  motion: Motion;
}

const text = passing<string>((value) => typeof value === 'string', 'text');
const seconds = within(0, Infinity);

function schemaFor(nodes: number) {
  const node = within(0, nodes - 1, true);
  const aspect = passing<number | null>(
    (value) => value === null || (value as number) > 0,
    'null or above 0',
  );
  return object({
    title: text,
    model: text,
    start: seconds,
    shots: list(
      object({ time: within(-Infinity, Infinity), camera: text, node, lens: node, aspect }),
      Infinity,
      1,
    ),
    actors: list(object({ entity: text, node })),
    lamps: list(object({ lamp: text, node })),
    events: list(object({ time: seconds, name: text })),
  });
}

const prefixOf = ({ name, properties }: Entity): string =>
  name.slice(0, Math.max(0, name.lastIndexOf(`${properties.title}`)));

/** `name` is that of the animation or, failing that, of a camera in it. */
export function findScript(pack: Pack, name: string): Script {
  const entities = pack.entities.filter((entity) => entity.class === CUTSCENE_CLASS);
  const titles = entities.map((entity) => prefixOf(entity) + entity.properties.title);
  const films = (entity: Entity) =>
    (entity.properties as Partial<CutsceneProperties>).shots?.some?.(
      (shot) => prefixOf(entity) + shot?.camera === name,
    );
  const entity = entities[titles.indexOf(name)] ?? entities.find(films);
  if (!entity) {
    const close = nearest(String(name), titles);
    const remedy = close
      ? `Did you mean "${close}"?`
      : 'Animate a camera, and export the level with cameras and animations.';
    throw new InputError('playCutscene', `the level has no cutscene "${name}". ${remedy}`);
  }
  const skeleton = skeletonOf(pack.models.get(`${entity.properties.model}`));
  const [motion] = skeleton ? motionsOf(skeleton, pack).values() : [];
  if (!motion)
    throw new InputError(pack.about.name, `the cutscene "${name}" has lost its model. Bake the level again.`);
  const properties = conform(
    schemaFor(motion.skeleton.rig.nodes.length),
    entity.properties,
    pack.about.name,
    `the cutscene "${name}"`,
  );
  return { ...properties, entity, prefix: prefixOf(entity), motion };
}
