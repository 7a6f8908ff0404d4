/** Where the pictures and sounds of a hand-made mod belong, whatever folder and ending they were saved with. */
import { same } from '../changes.ts';
import { packName } from '../names.ts';
import type { Pack } from '../types.ts';

/** Bytes by path, with `/` between folders. */
export type FileMap = Map<string, Uint8Array>;

/** What else the mod holds, which decides how far a file's name is taken at its word. */
export interface Company {
  game?: Pack;
  /** It has the game's own files too, most of them unchanged. */
  isCopy: boolean;
  /** It has a level, maps, models or entities, which may use files that the game lacks. */
  usesOwnFiles: boolean;
  hasMaps: boolean;
}

interface Asset {
  path: string;
  bytes: Uint8Array;
  kind: 'textures' | 'sounds';
  name: string;
  /** The path at which a pack's reader finds it. */
  place: string;
}

const IN_FOLDER = /^(textures?|sounds?)\/(.+)/;
const MEDIA_ENDING = /\.(png|jpe?g|wav|ogg|mp3)$/;
/** Files that are no picture or sound of the mod's, and no slip either. */
const NO_ASSET = [
  /^pack\.json$|^(level|maps)\/|\/$/,
  // A model's tables may have any ending, but a modeler's own file is of no use there.
  /^models\/(?!.*\.(glb|gltf|obj|fbx|blend)$)/,
  // What people, editors and systems leave in a folder.
  /^(icon\.png|licen[cs]e)$|\.(txt|md|cfg|fgd|db|ini)$/,
];

const lastPart = (path: string): string => path.replace(/.*\//, '');

export const isJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === 0xd8;

/** The game's name for what this file is plainly meant to replace. */
function nameInGame(stem: string, isPlaced: boolean, known: Map<string, unknown>, company: Company) {
  // Windows hides endings, so people type a second one.
  const name = [stem, stem.replace(MEDIA_ENDING, '')].find((each) => known.has(each));
  if (name !== undefined || (isPlaced && (company.usesOwnFiles || stem.includes('/')))) return name;
  const bare = lastPart(stem).replace(MEDIA_ENDING, '');
  const namesakes = known.has(bare) ? [bare] : [...known.keys()].filter((each) => lastPart(each) === bare);
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** Returns the asset that a file is, or else a warning, or nothing if it may be there for a map. */
function identify(path: string, bytes: Uint8Array, company: Company): Asset | string | undefined {
  const inner = IN_FOLDER.exec(path)?.[2];
  const [, stem = '', ending = ''] = /^(.+)\.(\w+)$/.exec(inner ?? path) ?? [];
  const isPicture = ending === 'png' || (/^jpe?g$/.test(ending) && isJpeg(bytes));
  if (!isPicture && !/^(tim|wav|ogg|mp3)$/.test(ending)) {
    if (inner) return `${path} is left out. Save a texture as PNG or JPEG, and a sound as WAV, Ogg or MP3.`;
    return company.hasMaps ? undefined : `${path} is left out. A mod holds textures, sounds and pack.json.`;
  }
  const kind = isPicture || ending === 'tim' ? 'textures' : 'sounds';
  const known = company.game?.[kind] ?? new Map();
  const name =
    nameInGame(packName(stem), inner !== undefined, known, company) ??
    (inner || (company.hasMaps && !path.includes('/')) ? packName(stem) : undefined);
  if (name === undefined)
    return `${path} is left out. Put it in the folder "${kind}", with the name of the one that it replaces.`;
  // Pictures are decoded by their content, so a JPEG may stand where a PNG is looked for.
  return { path, bytes, kind, name, place: `${kind}/${name}.${isPicture ? 'png' : ending}` };
}

/** Of several files for one asset, the highest rank is used. 0 is for a file that came with the game. */
function rankOf({ path, bytes, kind, name, place }: Asset, { game, isCopy }: Company): number {
  if (kind === 'sounds' && same(bytes, game?.sounds.get(name)?.bytes)) return 0;
  if (path.endsWith('.tim')) return 0;
  if (path !== place) return 1;
  return kind === 'textures' && isCopy && game?.textures.has(name) ? 0 : 2;
}

/** The same files with each asset in its place, and a warning for each file that is not used. */
export function placeAssets(files: FileMap, company: Company): { files: FileMap; warnings: string[] } {
  const placed: FileMap = new Map();
  const warnings: string[] = [];
  const rivals = new Map<string, Asset[]>();
  for (const [path, bytes] of files) {
    const found = NO_ASSET.some((kind) => kind.test(path)) ? undefined : identify(path, bytes, company);
    if (typeof found === 'object') {
      const key = `${found.kind}/${found.name}`;
      rivals.set(key, [found, ...(rivals.get(key) ?? [])]);
    } else {
      placed.set(path, bytes);
      if (found) warnings.push(found);
    }
  }
  for (const assets of rivals.values()) {
    const [used, ...others] = assets.sort((a, b) => rankOf(b, company) - rankOf(a, company));
    placed.set(used.place, used.bytes);
    for (const other of others) {
      if (rankOf(other, company) > 0)
        warnings.push(`${other.path} is left out, since ${used.path} has the same name. Delete one of them.`);
    }
  }
  return { files: placed, warnings };
}
