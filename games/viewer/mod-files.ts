/** Which drops are edits to the open game, and their bytes by the paths that a modding folder gives them. */
import { InputError, type Pack } from 'enfilade/pack';
import { bytesOf, type DroppedFiles } from './dropped-files.ts';

type FileMap = Map<string, Uint8Array>;

const MANIFEST = /(^|\/)pack\.json$/i;
const ASSET = /\.(png|wav|ogg|mp3)$/i;
const LEVEL_OR_PACK = /\.(glb|gltf|map|obj|roompack|zip)$/i;
/** As for a pack. */
const MOST_BYTES = 2 ** 30;

const lastPart = (path: string): string => path.toLowerCase().replace(/.*\//, '');

/** A whole folder or its zip, which starts a draft afresh. */
export function isWholeFolder(files: DroppedFiles): boolean {
  const paths = [...files.keys()];
  return paths.some((path) => MANIFEST.test(path)) || (paths.length === 1 && /\.zip$/i.test(paths[0]));
}

/** Pictures, sounds, and new saves of the draft's own `maps`, which are added to the draft. */
export function areLooseEdits(files: DroppedFiles, maps: string[]): boolean {
  const paths = [...files.keys()];
  const isEdit = (path: string) => ASSET.test(path) || maps.includes(`maps/${lastPart(path)}`);
  return paths.some(isEdit) && paths.every((path) => isEdit(path) || !LEVEL_OR_PACK.test(path));
}

async function readAll(files: DroppedFiles, name: string): Promise<FileMap> {
  // Mods saved earlier often lie in the folder.
  const wanted = [...files].filter(([path]) => !/\.(roompack|zip)$/i.test(path));
  if (wanted.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES)
    throw new InputError(name, 'holds more than a pack can. Choose the folder that has pack.json.');
  return new Map(await Promise.all(wanted.map(async ([path, file]) => [path, await bytesOf(file)] as const)));
}

/** A loose file replaces the asset that has its name, in whichever folder the game keeps that. */
function placeOf(path: string, base: Pack): string {
  const inFolder = /(^|\/)((textures|sounds|maps)\/.+)$/i.exec(path)?.[2];
  if (inFolder) return inFolder.toLowerCase();
  const [, stem, ending] = /^(.*)\.(\w+)$/.exec(lastPart(path)) ?? [];
  if (ending === 'map') return `maps/${stem}.map`;
  const kind = ending === 'png' ? 'textures' : 'sounds';
  const known = base[kind].has(stem) ? stem : [...base[kind].keys()].find((name) => lastPart(name) === stem);
  return `${kind}/${known ?? stem}.${ending}`;
}

/** What to hand to `readDraft`. `earlier` are the files of the draft so far. */
export async function readEdits(files: DroppedFiles, name: string, base: Pack, earlier?: FileMap) {
  const [[firstPath, first]] = files;
  if (files.size === 1 && /\.zip$/i.test(firstPath)) return bytesOf(first);
  const read = await readAll(files, name);
  if (isWholeFolder(files)) return read;
  const loose = [...read].filter(([path]) => ASSET.test(path) || /\.map$/i.test(path));
  return new Map([
    ...(earlier ?? []),
    ...loose.map(([path, bytes]) => [placeOf(path, base), bytes] as const),
  ]);
}
