/** Joining: packs in, one pack out, so that nothing after it knows that there was a seam. */
import type { Box } from '../../../cull/index.ts';
import { InputError } from '../error.ts';
import { LIMITS } from '../limits.ts';
import { packName } from '../names.ts';
import type { Entity, Level, Pack } from '../types.ts';
import { ensureIn, validateLevel } from '../validate.ts';
import { assembleLevel } from './assemble.ts';
import { adoptAssets, keepAssets, type Renamer } from './assets.ts';
import { renumberLampColors } from './light.ts';
import { moveEntity } from './motion.ts';
import { refuseOverlaps } from './overlap.ts';
import { planJoin, type Wing } from './plan.ts';
import { weldCorners } from './weld.ts';

/**
 * Attaches wings to a base, in order. Each is moved and turned by quarter turns until its socket meets the
 * one that it names; the pair becomes a portal, and both walls go. No pack passed in is changed.
 * `files` name the wings in messages.
 */
export function joinPacks(base: Pack, wings: readonly Wing[], files: readonly string[] = []): Pack {
  const last = files.at(-1) ?? base.about.name;
  refuseExcess([base, ...wings.map(({ pack }) => pack)], last);
  const { pieces, seams } = planJoin(base, wings, files);
  refuseOverlaps(pieces);
  for (const seam of seams) weldCorners(seam);

  const joined: Pack = {
    about: base.about,
    entities: [],
    textures: new Map(base.textures),
    pngs: new Map(base.pngs),
    models: new Map(base.models),
    sounds: new Map(base.sounds),
  };
  const names = [base.textures, base.pngs, base.models, base.sounds].flatMap((kind) => [...kind.keys()]);
  const folders = new Set(names.filter((name) => name.includes('/')).map((name) => name.split('/')[0]));
  const renamers = new Map([[base, keepAssets(base)]]);
  const renamerOf = (pack: Pack): Renamer => {
    const renamer = renamers.get(pack) ?? adoptAssets(pack, joined, folders);
    renamers.set(pack, renamer);
    return renamer;
  };
  joined.level = assembleLevel(pieces, seams, renamerOf);
  validateLevel(joined.level, ensureIn(last));

  let [firstPortal, firstLamp] = [0, 0];
  const placed = new Set<Pack>();
  for (const { pack, prefix, motion, level } of pieces) {
    const { entity: rename, model: adopted } = renamerOf(pack);
    // A door follows the lamps of its own placement, so from a pack's second placement on it needs a copy.
    const copies = new Map<string | undefined, string>();
    for (const [name, { lampColors }] of pack.models) {
      const model = joined.models.get(adopted(name));
      if (!lampColors || !model) continue;
      const copy = placed.has(pack) ? packName(prefix + adopted(name)) : adopted(name);
      joined.models.set(copy, { ...model, lampColors: renumberLampColors(lampColors, firstLamp) });
      copies.set(name, copy);
    }
    placed.add(pack);
    for (const own of pack.entities) {
      const entity = rename(moveEntity(own, motion), prefix);
      if (own.portals) entity.portals = own.portals.map((portal) => portal + firstPortal);
      if (own.openings) {
        entity.openings = own.openings.map(({ name, to, ...rest }) => ({
          ...rest,
          name: prefix + name,
          ...(to !== undefined && { to: prefix + to }),
        }));
      }
      if (copies.has(own.model)) entity.model = copies.get(own.model);
      joined.entities.push(entity);
    }
    firstPortal += level.portals.length;
    firstLamp += level.lamps?.length ?? 0;
  }
  refuseFar(joined.level, joined.entities, last);
  return joined;
}

/** A wing that was within a pack's reach may be moved out of it. `validateLevel` has checked the tables. */
function refuseFar({ rooms, portals, sockets }: Level, entities: Entity[], file: string): void {
  const isFar = (numbers: number[]): boolean => numbers.some((number) => Math.abs(number) > LIMITS.metres);
  const hasFar = (box?: Box): boolean => box !== undefined && (isFar(box.min) || isFar(box.max));
  const far =
    rooms.find((room) => hasFar(room) || hasFar(room.contents) || room.planes?.some(isFar)) ??
    [...portals, ...sockets].find(({ corners }) => corners.some(isFar)) ??
    entities.find(({ position, bounds }) => isFar(position) || hasFar(bounds));
  if (!far) return;
  throw new InputError(
    file,
    `joined, "${far.name}" would lie over ${LIMITS.metres} m from the origin. Move it nearer to its socket.`,
  );
}

function refuseExcess(packs: Pack[], file: string): void {
  const sum = (over: Iterable<Pack>, count: (pack: Pack) => number | undefined): number =>
    [...over].reduce((total, pack) => total + (count(pack) ?? 0), 0);
  const totals = {
    triangles: sum(packs, ({ level }) => level?.indices.length) / 3,
    rooms: sum(packs, ({ level }) => level?.rooms.length),
    lamps: sum(packs, ({ level }) => level?.lamps?.length),
    entities: sum(packs, ({ entities }) => entities.length),
    materials: sum(new Set(packs), ({ level }) => level?.materials.length),
    textures: sum(new Set(packs), ({ textures, pngs }) => textures.size + pngs.size),
  };
  for (const [what, total] of Object.entries(totals)) {
    const limit = LIMITS[what as keyof typeof totals];
    if (total > limit)
      throw new InputError(file, `joined, there would be over ${limit} ${what}. Join fewer wings.`);
  }
}
