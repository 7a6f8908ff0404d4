/**
 * Finds the image for each texture name. The first of these that has it wins: the place that the maker named,
 * the WADs that the map lists, and the nearest `textures` folder beside or above the map.
 */
import { InputError } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { rejectAccidents } from '../accidents.ts';
import type { Files } from '../files.ts';
import { findFile, findPath, findReferenced, listTree } from '../files.ts';
import { IMAGE_ENDINGS, readImage } from '../image.ts';
import { endingOf, fileName, folderOf, joinPath, stemOf } from '../paths.ts';
import type { SceneImage } from '../scene.ts';
import { plainName } from './paint.ts';
import { HOLE_INDEX, PALETTE_BYTES, readWad, wadImage } from './wad.ts';

export interface TextureSearch {
  /** Names that moving textures may have frames under. */
  frames?: string[];
  /** The map's path. */
  path: string;
  files: Files;
  /** The worldspawn's `wad` key. */
  wads: string;
  /** A folder or a WAD that the maker named. */
  textures?: string;
  palette?: string;
  warn(warning: string): void;
}

export interface FoundTexture {
  image: SceneImage;
  /** Whether enough of it is full-bright to draw all of it unlit. */
  glows: boolean;
}

export interface FoundTextures {
  found: Map<string, FoundTexture>;
  /** The WADs that the map lists, and that were looked for in vain. */
  missingWads: string[];
}

type TextureLookup = (name: string) => Promise<FoundTexture | undefined>;

const FOLDERS_ABOVE = 4;
/** The palette's last 32 colours ignore light. */
const FIRST_BRIGHT_INDEX = 224;
const GLOWING_SHARE = 0.25;
/** What a hole becomes when a converter knows nothing of holes: the last colour of Quake's palette. */
const HOLE_COLOR = 0x9f5b53;

const colorAt = (bytes: Uint8Array, at: number) => (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];

/** The map's folder and those above it, nearest first. */
export function foldersAround(path: string): string[] {
  const folders = [folderOf(path)];
  for (let step = 0; step < FOLDERS_ABOVE; step++) folders.push(joinPath(folders[step], '..'));
  return [...new Set(folders)];
}

async function findPalette({ files, path, palette, textures }: TextureSearch, wad?: string) {
  const folders = [
    ...(wad ? foldersAround(wad) : []),
    ...(textures ? [textures] : []),
    ...foldersAround(path),
  ];
  const nearby = folders.flatMap((folder) =>
    ['palette.lmp', 'gfx/palette.lmp'].map((name) => joinPath(folder, name)),
  );
  for (const candidate of palette ? [palette] : nearby) {
    const found = await findFile(files, candidate);
    if (!found) continue;
    if (found.bytes.length >= PALETTE_BYTES && found.bytes.length <= PALETTE_BYTES + 4) return found.bytes;
    rejectAccidents(found.bytes, found.path);
    throw new InputError(
      found.path,
      `a palette has ${PALETTE_BYTES} bytes, and this has ${found.bytes.length}. Use the game's palette.lmp.`,
    );
  }
  if (palette) throw new InputError(palette, 'there is no such palette. Check the path.');
  return undefined;
}

function wadSource(search: TextureSearch, path: string, bytes: Uint8Array): TextureLookup {
  rejectAccidents(bytes, path);
  const textures = new Map(readWad(bytes, path).map((texture) => [plainName(texture.name), texture]));
  let nearby: Uint8Array | undefined;
  return async (name) => {
    // A WAD keeps 15 characters of a name.
    const texture = textures.get(fileName(name)) ?? textures.get(fileName(name).slice(0, 15));
    if (!texture) return undefined;
    if (!texture.palette) nearby ??= await findPalette(search, path);
    const palette = texture.palette ?? nearby;
    if (!palette) {
      throw new InputError(
        path,
        'its textures need a palette. Put palette.lmp beside it, or name one with --palette.',
      );
    }
    const bright = texture.indices.filter(
      (index) => index >= FIRST_BRIGHT_INDEX && index !== HOLE_INDEX,
    ).length;
    // A WAD3 texture's own palette has no full-bright range.
    const glows = bytes[3] === '2'.charCodeAt(0) && bright >= texture.indices.length * GLOWING_SHARE;
    return { image: wadImage(texture, palette), glows };
  };
}

/** `_fbr` says that the full-bright colours of the palette are meant. An image that has none glows all over. */
function fileGlows({ rgba }: SceneImage, palette: Uint8Array | undefined): boolean {
  if (!palette) return true;
  const colors = new Set<number>();
  for (let index = FIRST_BRIGHT_INDEX; index < HOLE_INDEX; index++) colors.add(colorAt(palette, index * 3));
  let bright = 0;
  for (let at = 0; at < rgba.length; at += 4) if (colors.has(colorAt(rgba, at))) bright++;
  return bright === 0 || bright >= (rgba.length / 4) * GLOWING_SHARE;
}

function cutHoles({ rgba }: SceneImage): void {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] < 255) return;
  for (let at = 0; at < rgba.length; at += 4) if (colorAt(rgba, at) === HOLE_COLOR) rgba.fill(0, at, at + 4);
}

async function folderSources(
  search: TextureSearch,
  folder: string,
  wadNames: string[],
): Promise<TextureLookup[]> {
  const paths = await listTree(search.files, folder, [...IMAGE_ENDINGS, 'wad']);
  // WADs are often unpacked to folders of the same name, and then the map's own list settles a tie.
  const place = (path: string) => wadNames.indexOf(fileName(folderOf(path)).toLowerCase()) + 1 || Infinity;
  const images = paths
    .filter((path) => IMAGE_ENDINGS.includes(endingOf(path)))
    .sort(
      (a, b) =>
        place(a) - place(b) || IMAGE_ENDINGS.indexOf(endingOf(a)) - IMAGE_ENDINGS.indexOf(endingOf(b)),
    );
  const byName = new Map<string, string[]>();
  for (const path of images) {
    const stem = plainName(stemOf(path));
    for (const name of new Set([stem, stem.replace(/_fbr$/, ''), plainName(fileName(path))])) {
      byName.set(name, [...(byName.get(name) ?? []), path]);
    }
  }
  const fromImages: TextureLookup = async (name) => {
    const matches = byName.get(fileName(name)) ?? [];
    const inFolder = (path: string) => `/${folderOf(path).toLowerCase()}`.endsWith(`/${folderOf(name)}`);
    const path = matches.find(inFolder) ?? matches[0];
    const bytes = path && (await search.files.read(path));
    if (!bytes) return undefined;
    const image = await readImage(bytes, path, path, search.warn);
    if (fileName(name).startsWith('{')) cutHoles(image);
    return { image, glows: /_fbr$/i.test(stemOf(path)) && fileGlows(image, await findPalette(search)) };
  };
  const fromWads = paths
    .filter((path) => endingOf(path) === 'wad')
    .sort(
      (a, b) =>
        Number(wadNames.includes(stemOf(b).toLowerCase())) -
        Number(wadNames.includes(stemOf(a).toLowerCase())),
    )
    .map((path) =>
      lazily(async () => {
        const bytes = await search.files.read(path);
        return bytes ? [wadSource(search, path, bytes)] : [];
      }),
    );
  return [fromImages, ...fromWads];
}

/** Opens its sources only when a name is first asked of it, and gives the first answer. */
function lazily(open: () => Promise<TextureLookup[]>): TextureLookup {
  let sources: TextureLookup[] | undefined;
  return async (name) => {
    sources ??= await open();
    for (const source of sources) {
      const found = await source(name);
      if (found) return found;
    }
    return undefined;
  };
}

export async function findTextures(names: string[], search: TextureSearch): Promise<FoundTextures> {
  const { files, path, textures, frames = [] } = search;
  if (names.length > LIMITS.textures) {
    throw new InputError(
      path,
      `the map uses ${names.length} textures, and ${LIMITS.textures} is the most. Use fewer.`,
    );
  }
  const listed = search.wads
    .split(';')
    .map((wad) => wad.trim())
    .filter((wad) => wad !== '');
  const wadNames = listed.map((wad) => stemOf(wad).toLowerCase());
  const missingWads: string[] = [];

  const named = lazily(async () => {
    if (textures === undefined) return [];
    const wad = endingOf(textures) === 'wad' ? await findFile(files, textures) : undefined;
    if (wad) return [wadSource(search, wad.path, wad.bytes)];
    const folder =
      (await files.list(textures, [])).length > 0 ? textures : await findPath(files, textures, 'folder');
    if (folder === undefined)
      throw new InputError(textures, 'there is no such folder of textures. Check the path.');
    return folderSources(search, folder, wadNames);
  });
  const fromList = listed.map((reference) =>
    lazily(async () => {
      const wad = await findReferenced(files, foldersAround(path), reference);
      if (!wad) missingWads.push(fileName(reference));
      return wad ? [wadSource(search, wad.path, wad.bytes)] : [];
    }),
  );
  const nearby = foldersAround(path).map((above) =>
    lazily(async () => {
      const folder = await findPath(files, joinPath(above, 'textures'), 'folder');
      return folder === undefined ? [] : folderSources(search, folder, wadNames);
    }),
  );

  const anywhere = lazily(async () => [named, ...fromList, ...nearby]);
  const found = new Map<string, FoundTexture>();
  for (const name of names) {
    const texture = await anywhere(name);
    if (texture) found.set(name, texture);
  }
  // Most of these do not exist, so the search for them must not blame a WAD.
  const blamed = [...missingWads];
  for (const name of frames) {
    const texture = await anywhere(name);
    if (texture) found.set(name, texture);
  }
  return { found, missingWads: blamed };
}
