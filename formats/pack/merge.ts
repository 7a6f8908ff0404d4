import { InputError } from './error.ts';
import { joinPacks } from './join/join.ts';
import { type Attach, layerPacks } from './layer.ts';
import type { Pack } from './types.ts';

/** The name of the wing that has taken a socket. The join left a portal of that name, from the wing's room. */
function wingAt({ level }: Pack, socket: string): string | undefined {
  if (!level || level.sockets.some(({ name }) => name === socket)) return undefined;
  const seam = level.portals.findLast(({ name }) => name === socket);
  return seam && /^(.+)\//.exec(level.rooms[Math.max(...seam.rooms)].name)?.[1];
}

/** Joins a pack at the socket that its own `about.attach` names. */
export const attachWing: Attach = (base, wing, file) => {
  const { socket = '', to = '' } = wing.about.attach ?? {};
  const rival = wingAt(base, to);
  if (rival !== undefined)
    throw new InputError(
      file,
      `attaches at "${to}", which already joins the wing "${rival}". Turn one of them off.`,
    );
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
