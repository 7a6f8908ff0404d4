/** Dropped edits to the open game as bytes, by the paths that a modding folder gives them. */
import { InputError } from 'enfilade/pack';
import { bytesOf, type DroppedFiles } from './dropped-files.ts';

type FileMap = Map<string, Uint8Array>;

/** As for a pack. */
const MOST_BYTES = 2 ** 30;

export async function readFiles(files: DroppedFiles, name: string): Promise<FileMap> {
  // Mods saved earlier often lie in the folder.
  const wanted = [...files].filter(([path]) => !/\.(roompack|zip)$/i.test(path));
  if (wanted.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES)
    throw new InputError(name, 'holds more than a pack can. Choose the folder that has pack.json.');
  return new Map(await Promise.all(wanted.map(async ([path, file]) => [path, await bytesOf(file)] as const)));
}

/** A picture or a sound outside its folder is left at the top, where `readDraft` knows it by its name. */
export function placeOf(path: string): string {
  const lower = path.toLowerCase();
  const name = lower.replace(/.*\//, '');
  if (/\.(map|bake\.json)$/.test(name)) return `maps/${name}`;
  return /(?<=^|\/)(textures|sounds)\/.+/.exec(lower)?.[0] ?? name;
}

/** Loose files over a mod's `earlier` ones. Each replaces the file that stood for the same picture or sound. */
export function withLoose(earlier: FileMap, loose: FileMap): FileMap {
  const assetOf = (path: string) =>
    path
      .replace(/^(textures|sounds)\//, '')
      .replace(/\.(png|jpe?g)$/, '.png')
      .replace(/\.(ogg|mp3)$/, '.wav');
  const placed = [...loose].map(([path, bytes]) => [placeOf(path), bytes] as const);
  const replaced = placed.map(([path]) => assetOf(path));
  const isReplaced = (path: string) => replaced.some((asset) => `/${assetOf(path)}`.endsWith(`/${asset}`));
  return new Map([...[...earlier].filter(([path]) => !isReplaced(path)), ...placed]);
}
