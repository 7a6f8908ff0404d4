/**
 * An edited folder, read back over the game that it came from. What differs is one mod, and each of its maps
 * may be another, since a wing's names are its own and so override nothing. Baking is left to the caller,
 * which may want a worker for it.
 */
import { strToU8 } from 'fflate';
import { readSettings, SETTINGS_VERSION, type SettingsFile, settingsPath } from '../import/settings.ts';
import { decodeText } from '../import/text.ts';
import { changesOver } from '../pack/changes.ts';
import { emptyPack } from '../pack/empty.ts';
import { InputError } from '../pack/error.ts';
import { effectsOf } from '../pack/mods/effects.ts';
import type { About, Pack } from '../pack/types.ts';
import { unzip } from '../pack/unzip.ts';
import { plainFile, stubMaps } from './folder.ts';
import { mapText } from './stub.ts';
import { type FileMap, readFolder, unpackPack } from './unpack.ts';

/** What `readDraft` makes of an edited folder. */
export interface Draft {
  /** Its files, by their paths in lower case from the folder that has pack.json. */
  files: Map<string, Uint8Array>;
  /** The maps in `maps/`. One that is still the stub that it began as is not `edited`. */
  maps: { path: string; edited: boolean }[];
  /** The files from which to bake a map, with the game's settings for the textures that it uses. */
  sources(map: string): FileMap;
  /** Makes a baked map a wing that attaches to the game, and holds nothing that the game has. */
  wing(map: string, baked: Pack): Pack;
  /** All else that differs, less the new files that these wings took. Undefined when that is nothing. */
  changes(wings?: Pack[]): { pack: Pack; warnings: string[] } | undefined;
  /** Each names a file, or a key of pack.json, that is not used. */
  warnings: string[];
}

const texturesIn = (map: string): Set<string> => new Set(map.toLowerCase().match(/(?<=\) "?)[^\s"(]+/g));

/** How the game draws each of these textures, so that its flames glow and its water moves in a wing too. */
function materialSettings({ level, models }: Pack, words: Set<string>): Record<string, object> {
  const materials = [level, ...models.values()].flatMap((geometry) => geometry?.materials ?? []);
  return Object.fromEntries(
    materials
      .toReversed()
      .filter(({ texture = '' }) => words.has(texture))
      .map(({ texture, unlit, blend, scroll }) => [texture, { unlit, blend, scroll }]),
  );
}

/** A socket with the name of one of the game's attaches there, unless the map's settings say otherwise. */
function attachmentOf(base: Pack, { about, level }: Pack, map: string): NonNullable<About['attach']> {
  if (about.attach) return about.attach;
  const free = base.level?.sockets.map(({ name }) => name) ?? [];
  for (const { name } of level?.sockets ?? []) {
    const to = free.find((other) => mapText(other) === name);
    if (to !== undefined) return { socket: name, to };
  }
  const remedy = free.length
    ? `Name its func_socket "${free.slice(0, 8).join('" or "')}"`
    : 'The game has none free';
  throw new InputError(map, `has no socket with the name of one of the game's. ${remedy}.`);
}

const only = <T>(from: Map<string, T>, keep: (name: string) => boolean): Map<string, T> =>
  new Map([...from].filter(([name]) => keep(name)));

/** Reads an edited folder, or a zip of one, over the game that it came from. `name` is for messages. */
export function readDraft(source: FileMap | Uint8Array, base: Pack, name: string): Draft {
  const {
    files,
    pack: edited,
    warnings,
  } = readFolder(source instanceof Map ? source : unzip(source, name), name, base);
  const mod = changesOver(base, edited);
  const stubs = stubMaps(base);
  const textOf = (map: string): string => decodeText(files.get(map) ?? new Uint8Array());

  return {
    files,
    warnings,
    maps: [...files.keys()]
      .filter((path) => /^maps\/[^/]+\.map$/.test(path))
      .sort()
      .map((path) => ({ path, edited: textOf(path).replaceAll('\r\n', '\n') !== stubs.get(path) })),

    sources(map) {
      const path = settingsPath(map);
      const stated: SettingsFile = files.has(path)
        ? readSettings(files.get(path) as Uint8Array, path)
        : { version: SETTINGS_VERSION };
      const used = texturesIn(textOf(map));
      const materials = { ...materialSettings(base, used), ...stated.materials };
      // A map may come without the folder, and still wear the game's textures.
      const textures = only(base.textures, (texture) => used.has(texture) && !edited.textures.has(texture));
      const borrowed = [...unpackPack({ ...emptyPack(''), textures })].filter(
        ([file]) => file !== 'pack.json',
      );
      return new Map([
        plainFile(),
        ...borrowed,
        ...files,
        [path, strToU8(JSON.stringify({ ...stated, materials }))],
      ]);
    },

    wing(map, baked) {
      const heard = new Set(baked.entities.map(({ properties }) => String(properties.sound).toLowerCase()));
      return {
        ...baked,
        about: { ...baked.about, needs: mod.about.needs, attach: attachmentOf(base, baked, map) },
        // The game's own textures stay the game's, so that other repaints reach the wing too.
        textures: only(baked.textures, (texture) => !base.textures.has(texture) || mod.textures.has(texture)),
        sounds: new Map([...only(mod.sounds, (sound) => heard.has(sound)), ...baked.sounds]),
        entities: baked.entities.map((entity) => {
          const model = String(entity.properties.model).toLowerCase();
          return !entity.model && base.models.has(model) ? { ...entity, model } : entity;
        }),
      };
    },

    changes(wings = []) {
      const [textures, sounds] = (['textures', 'sounds'] as const).map(
        (kind) => (asset: string) => base[kind].has(asset) || !wings.some((wing) => wing[kind].has(asset)),
      );
      const pack = { ...mod, textures: only(mod.textures, textures), sounds: only(mod.sounds, sounds) };
      const count = pack.textures.size + pack.sounds.size + pack.models.size + pack.entities.length;
      if (!count && !pack.level && !pack.about.removes?.length) return undefined;
      return { pack, warnings: effectsOf(pack, base).warnings };
    },
  };
}
