import { joinPacks } from './join/join.ts';
import { type Attach, layerPacks } from './layer.ts';
import type { Pack } from './types.ts';

/** Joins a pack at the socket that its own `about.attach` names. */
export const attachWing: Attach = (base, wing, file) => {
  const { socket = '', to = '' } = wing.about.attach ?? {};
  const removed = new Set(wing.about.removes);
  const entities = base.entities.filter(({ name }) => !removed.has(name));
  return joinPacks({ ...base, entities }, [{ pack: wing, socket, to }], [file]);
};

/**
 * One pack from several in load order. A later pack overrides earlier ones or, if it says where it
 * attaches, is joined on as a wing. `files` name the packs in messages.
 */
export function mergePacks(packs: readonly Pack[], files: readonly string[] = []): Pack {
  return layerPacks(packs, files, attachWing);
}
