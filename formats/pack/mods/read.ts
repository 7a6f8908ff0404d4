/**
 * Reads a mod that was put together by hand: a folder, or a zip of one. It forgives what `readPack` does not,
 * and says which files it could not use.
 */
import { same } from '../changes.ts';
import { InputError } from '../error.ts';
import { packFromFiles, tidyPaths } from '../read.ts';
import { parseJson } from '../schema.ts';
import type { Level, Pack } from '../types.ts';
import { type FileMap, placeAssets } from './assets.ts';
import { correctManifest, isFields } from './manifest.ts';

export interface ModFiles {
  /** Its pictures are in `pngs`, and any of them may be a JPEG. */
  pack: Pack;
  /** In lower case, from the mod's own folder, and with each asset in its place. */
  files: FileMap;
  /** False if the pack has only its file's name. */
  isNamed: boolean;
  warnings: string[];
}

const BEFORE_FOLDER = /^(.*?\/)??(?=(textures?|sounds?|models|maps)\/)/;

/** As `tidyPaths`, for a folder that may have no pack.json to show where it starts. */
function fromRoot(untidy: FileMap): FileMap {
  // Notepad adds an ending of its own.
  const renamed = [...untidy].map(
    ([path, bytes]) => [path.replace(/(?<=pack\.json)\.txt$/i, ''), bytes] as const,
  );
  const files = tidyPaths(new Map([...renamed, ...untidy]));
  // The editor's own textures are no part of the game.
  if (files.has('gameconfig.cfg'))
    for (const path of files.keys()) if (path.startsWith('textures/tools/')) files.delete(path);
  if (files.has('pack.json')) return files;
  const [root = ''] = [...files.keys()].flatMap((path) => BEFORE_FOLDER.exec(path)?.[0] ?? []).sort();
  return new Map(
    [...files].map(([path, bytes]) => [path.startsWith(root) ? path.slice(root.length) : path, bytes]),
  );
}

function encoded(file: string, manifest: object): Uint8Array {
  try {
    return new TextEncoder().encode(JSON.stringify(manifest));
  } catch {
    throw new InputError(file, 'pack.json is nested too deeply. Correct it.');
  }
}

function lostEdits(stated: unknown, level: Level): string[] {
  const keys = ['spawn', 'materials', 'rooms', 'portals', 'sockets'] as const;
  return isFields(stated) && keys.every((key) => same(stated[key], level[key]))
    ? []
    : ['"level" in pack.json is left out. To change it, keep the folder "level" beside pack.json.'];
}

/** `file` is for messages. With the `game` that it is for, a file is also known by the name of what it replaces. */
export function readModFiles(untidy: FileMap, file: string, game?: Pack): ModFiles {
  const rooted = fromRoot(untidy);
  const text = rooted.get('pack.json');
  const json = text ? parseJson(text, file, 'pack.json') : {};
  if (!isFields(json)) throw new InputError(file, 'pack.json must hold an object, in { }. Correct it.');
  const { manifest, warnings } = correctManifest(json, game);
  const { about, level, entities } = manifest;
  const hasFolder = (folder: string) => [...rooted.keys()].some((path) => path.startsWith(`${folder}/`));
  const hasMaps = hasFolder('maps');
  const isWing = level !== undefined && about.attach !== undefined;
  const { files, warnings: unused } = placeAssets(rooted, {
    // A wing's names are its own.
    game: isWing ? undefined : game,
    isCopy: level !== undefined,
    usesOwnFiles:
      hasMaps ||
      hasFolder('models') ||
      level !== undefined ||
      (Array.isArray(entities) && entities.length > 0),
    hasMaps,
  });
  if (
    !text &&
    ![...files.keys()].some((path) => BEFORE_FOLDER.test(path) || /\.(png|jpe?g|wav|ogg|mp3)$/.test(path))
  )
    throw new InputError(
      file,
      'has no pack.json, textures, sounds or maps. Choose the folder that has them.',
    );

  // The game's pack.json, edited and brought without the tables that it describes.
  const borrowed = level && !isWing && !hasFolder('level') ? game?.level : undefined;
  const name = about.name ?? file.replace(/^.*[\\/](?=.)|\.\w+$|[\\/]$/g, '');
  const corrected = encoded(file, {
    ...manifest,
    about: { ...about, name },
    level: borrowed ? undefined : level,
  });
  const pack = packFromFiles(new Map([...files, ['pack.json', corrected]]), file);
  if (borrowed) warnings.push(...lostEdits(level, borrowed));
  return {
    pack: borrowed ? { ...pack, level: borrowed } : pack,
    files,
    isNamed: about.name !== undefined,
    warnings: [...warnings, ...unused],
  };
}
