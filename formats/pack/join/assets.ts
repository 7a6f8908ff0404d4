/**
 * Keeps a wing's names its own. Its textures, models and sounds move into a folder named after its pack,
 * once however often the pack is placed. A name that the wing does not supply still means the base's.
 */
import { packName } from '../names.ts';
import type { Entity, Json, Material, Model, Pack } from '../types.ts';

export interface Renamer {
  material(material: Material): Material;
  model(name: string): string;
  /** Renames an entity of the placement whose names start with `prefix`, and all that it refers to. */
  entity(entity: Entity, prefix: string): Entity;
}

/** Properties that hold an entity's `targetname`, as in Quake, or a lamp's name. */
const TARGET_KEYS = ['targetname', 'target', 'killtarget', 'lamp'];

/** Copies a wing's assets into `joined`. `folders` holds the folders in use, and gains this one. */
export function adoptAssets(wing: Pack, joined: Pack, folders: Set<string>): Renamer {
  const stem = packName(wing.about.name).replaceAll('/', '_').slice(0, 40);
  let folder = stem;
  for (let n = 2; folders.has(folder); n++) folder = `${stem}-${n}`;
  folders.add(folder);

  const moved = (name: string): string => packName(`${folder}/${name}`);
  const renamer = renamerFor(wing, moved);
  const adopt = (own: Model): Model => ({
    ...own,
    materials: own.materials.map(renamer.material),
    ...(own.lods && { lods: own.lods.map((lod) => ({ ...lod, model: renamer.model(lod.model) })) }),
    ...(own.rig?.clipsFrom && { rig: { ...own.rig, clipsFrom: own.rig.clipsFrom.map(renamer.model) } }),
  });
  for (const [name, value] of wing.textures) joined.textures.set(moved(name), value);
  for (const [name, value] of wing.pngs) joined.pngs.set(moved(name), value);
  for (const [name, value] of wing.sounds) joined.sounds.set(moved(name), value);
  for (const [name, value] of wing.models) joined.models.set(moved(name), adopt(value));
  return renamer;
}

function renamerFor(wing: Pack, moved: (name: string) => string): Renamer {
  const ifIn =
    (...kinds: Map<string, unknown>[]) =>
    (name: string): string =>
      kinds.some((kind) => kind.has(packName(name))) ? moved(name) : name;
  const texture = ifIn(wing.textures, wing.pngs);
  const model = ifIn(wing.models);
  const assetKeys: Record<string, (name: string) => string> = { texture, model, sound: ifIn(wing.sounds) };
  const material = (own: Material): Material => ({
    ...own,
    ...(own.texture && { texture: texture(own.texture) }),
    ...(own.frames && { frames: own.frames.map(texture) }),
  });

  const targets = new Set(wing.entities.flatMap(({ name, properties }) => [name, properties.targetname]));
  for (const { name } of wing.level?.lamps ?? []) targets.add(name);
  const property = (key: string, value: Json, prefix: string): Json => {
    if (typeof value !== 'string') return value;
    if (TARGET_KEYS.includes(key)) return targets.has(value) ? prefix + value : value;
    return Object.hasOwn(assetKeys, key) ? assetKeys[key](value) : value;
  };
  const entity = (own: Entity, prefix: string): Entity => ({
    ...own,
    name: prefix + own.name,
    properties: Object.fromEntries(
      Object.entries(own.properties).map(([key, value]) => [key, property(key, value, prefix)]),
    ),
    ...(own.model && { model: model(own.model) }),
  });
  return { material, model, entity };
}

/** For the base's pack, whose assets stay where they are. It may be placed again, as a wing. */
export const keepAssets = (base: Pack): Renamer => renamerFor(base, (name) => name);
