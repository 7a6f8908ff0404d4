/**
 * What a drop means, given what is open. It reads nothing and changes nothing: `opening.ts` carries out the plan.
 * The rules are tried in the order of `planDrop`.
 */
import { InputError } from 'enfilade/pack';
import type { DroppedFiles } from './dropped-files.ts';
import type { LevelOrigin, OpenPack } from './library.ts';

/** What is open. */
export interface Opened {
  /** The packs on show, less a mod that is being made. `sockets` are the free ones. */
  game?: { name: string; sockets: string[] };
  /** The dropped level that is on show. `wants` is text that names the files that it lacks. */
  baked?: LevelOrigin & { wants: string };
  /** The maps of the mod that is being made. Absent if none is. */
  modMaps?: string[];
  /** A level that did not bake, and may once more files come. With no `level`, files that wait for one. */
  waiting?: { level?: string; files: DroppedFiles; wants: string };
}

/** What a .map says of where it belongs. */
export interface MapHeading {
  /** The game that the editor had chosen. */
  game?: string;
  sockets: string[];
  /** Whether settings came with it that make it a wing. */
  attaches: boolean;
}

export interface Drop {
  /** Of the folder, the zip or the first file. */
  name: string;
  files: DroppedFiles;
  /** Those among the files, unless sources came too. */
  packs: OpenPack[];
  /** If its only level is a .map. */
  map?: MapHeading;
}

export type Plan =
  /** `ifAnother` is baked instead if the level turns out to share only its name with the one on show. */
  | { kind: 'bake'; source: LevelOrigin; ifAnother?: LevelOrigin }
  | { kind: 'show'; packs: OpenPack[] }
  /** An unpacked pack, when no game is open for it to be a mod of. */
  | { kind: 'unpacked'; name: string; files: DroppedFiles }
  /** Edits to the open game. A whole folder starts the mod `afresh`, and loose files add to it. */
  | { kind: 'edit'; name: string; files: DroppedFiles; afresh: boolean }
  | { kind: 'choose'; question: string; choices: [label: string, Plan][] }
  /** Nothing on show changes. `keep` are files to hold for a level that may follow. */
  | { kind: 'refuse'; error: InputError; keep?: DroppedFiles };

export const LEVEL = /\.(glb|gltf|map|obj)$/i;
export const MANIFEST = /(^|\/)pack\.json$/i;
const MOD_FILE = /\.(png|jpe?g|wav|ogg|mp3)$/i;
/** What a level may refer to. */
const SIDE_FILE = /\.(png|jpe?g|webp|tga|tim|wad|lmp|rad|bin|mtl|json|wav|ogg|mp3)$/i;
const EXPORT = 'choose File > Export > glTF 2.0, and drop the .glb that it writes.';
const UNREADABLE: [RegExp, string][] = [
  [/\.blend1?$/i, `is Blender's own file, which only Blender can read. In Blender, ${EXPORT}`],
  [/\.fbx$/i, `is an FBX file, which Enfilade does not read. Import it in Blender, then ${EXPORT}`],
];

/** In lower case. */
const fileName = (path: string): string => path.toLowerCase().replace(/.*\//, '');
const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
const settingsOf = (level: string): string => level.replace(/\.\w+$/, '.bake.json');

/** Unlike a wing, which has a level too, a base stands alone. */
export const isBase = ({ pack }: OpenPack): boolean => pack.level !== undefined && !pack.about.attach;

const refuse = (file: string, problem: string, keep?: DroppedFiles): Plan => ({
  kind: 'refuse',
  error: new InputError(file, problem),
  keep,
});

function isWanted(wants: string, path: string): boolean {
  const name = fileName(path);
  return [name, encodeURI(name).toLowerCase()].some((spelling) => wants.toLowerCase().includes(spelling));
}

/** A loose file takes the place of the one that has its name. Any other goes beside the level. */
function withFiles({ level, files }: LevelOrigin, more: DroppedFiles): LevelOrigin {
  const placed = [...more].map(([path, file]) => {
    const beside = folderOf(level) + path;
    const namesakes = [...files.keys()].filter((old) => fileName(old) === path.toLowerCase());
    return [namesakes.length === 1 ? namesakes[0] : beside, file] as const;
  });
  return { level, files: new Map([...files, ...placed]) };
}

/** A level that is dropped again keeps the files that it was given before. */
function planLevel({ baked, waiting }: Opened, level: string, files: DroppedFiles): Plan {
  const isEarlier = (path?: string) => path === level || (path && fileName(path) === level.toLowerCase());
  const earlier = [baked, waiting].find((each) => isEarlier(each?.level));
  if (!earlier?.level) {
    const early = waiting?.level === undefined ? waiting?.files : undefined;
    const { files: both } = withFiles({ level, files: new Map() }, early ?? new Map());
    return { kind: 'bake', source: { level, files: new Map([...both, ...files]) } };
  }
  const source =
    earlier.level === level && level.includes('/')
      ? { level, files: new Map([...earlier.files, ...files]) }
      : withFiles({ level: earlier.level, files: earlier.files }, files);
  // Another level's textures do no harm, but its rooms and its spawn would.
  const settings = settingsOf(source.level);
  const hasOldSettings = earlier === baked && earlier.files.has(settings) && !files.has(settingsOf(level));
  const rest = new Map([...source.files].filter(([path]) => path !== settings));
  return { kind: 'bake', source, ifAnother: hasOldSettings ? { ...source, files: rest } : undefined };
}

/** A map with a socket may be a wing of the open game. Returns nothing if it is not. */
function planWing(opened: Opened, { name, files, map }: Drop, level: string): Plan | undefined {
  const { game, baked, modMaps } = opened;
  if (!game || !map) return undefined;
  const asWing = (all: DroppedFiles): Plan => ({ kind: 'edit', name, files: all, afresh: false });
  if (modMaps?.includes(`maps/${fileName(level)}`) || map.attaches) return asWing(files);
  const [own] = map.sockets;
  if (own === undefined || fileName(level) === `${game.name.toLowerCase()}.map`) return undefined;
  const fits = map.sockets.some((socket) => game.sockets.includes(socket));
  // Levels from one hand share their sockets' names, so over a dropped level only a stub's heading counts.
  if (fits && (!baked || map.game?.toLowerCase() === game.name.toLowerCase())) return asWing(files);
  if (baked || game.sockets.length === 0 || files.has(settingsOf(level))) return undefined;
  const wings = game.sockets.map((to): [string, Plan] => {
    const settings = new File([JSON.stringify({ version: 2, about: { attach: { socket: own, to } } })], '');
    return [`A wing at “${to}”`, asWing(new Map([...files, [settingsOf(level), settings]]))];
  });
  const choices = [...wings, ['A level of its own', planLevel(opened, level, files)] as [string, Plan]];
  return { kind: 'choose', question: `What is ${level}?`, choices };
}

function planPacks(packs: OpenPack[]): Plan {
  const bases = packs.filter(isBase);
  const mods = packs.filter((pack) => !isBase(pack));
  // A pack of shared models loads before the level that needs it.
  const around = (base: OpenPack): Plan => {
    const isNeeded = ({ pack }: OpenPack) => base.pack.about.needs?.includes(pack.about.name);
    return { kind: 'show', packs: [...mods.filter(isNeeded), base, ...mods.filter((mod) => !isNeeded(mod))] };
  };
  if (bases.length < 2) return bases.length > 0 ? around(bases[0]) : { kind: 'show', packs };
  return {
    kind: 'choose',
    question: 'Which level?',
    choices: bases.map((base) => [base.name, around(base)]),
  };
}

/** Files that are no level: they belong to one that waits for them, or else to what is on show. */
function planSideFiles({ game, baked, modMaps, waiting }: Opened, { name, files }: Drop): Plan {
  const paths = [...files.keys()];
  if (waiting?.level && (!game || paths.some((path) => isWanted(waiting.wants, path))))
    return { kind: 'bake', source: withFiles({ level: waiting.level, files: waiting.files }, files) };
  const mapSettings = modMaps?.map((map) => fileName(settingsOf(map))) ?? [];
  const isEdit = (path: string) => MOD_FILE.test(path) || mapSettings.includes(fileName(path));
  if (game && (modMaps || !baked) && paths.some(isEdit)) return { kind: 'edit', name, files, afresh: false };
  if (baked) return { kind: 'bake', source: withFiles(baked, files) };
  const keep = new Map([...(waiting && !waiting.level ? waiting.files : []), ...files]);
  return refuse(name, 'is kept for the level that uses it. Drop the .glb, .gltf, .map or .obj too.', keep);
}

export function planDrop(opened: Opened, drop: Drop): Plan {
  const { name, files, packs } = drop;
  const paths = [...files.keys()].sort();
  const levels = paths.filter((path) => LEVEL.test(path));

  const manifest = paths.find((path) => MANIFEST.test(path));
  if (manifest !== undefined && levels.every((level) => level.startsWith(folderOf(manifest)))) {
    const afresh = paths.some((path) => path.includes('/'));
    return opened.game ? { kind: 'edit', name, files, afresh } : { kind: 'unpacked', name, files };
  }

  const { baked } = opened;
  const isModel = (path: string) =>
    baked && fileName(path) !== fileName(baked.level) && isWanted(baked.wants, path);
  if (baked && levels.length > 0 && levels.every(isModel))
    return { kind: 'bake', source: withFiles(baked, files) };
  if (levels.length === 1) return planWing(opened, drop, levels[0]) ?? planLevel(opened, levels[0], files);
  if (levels.length > 1) {
    const choices = levels.map((level): [string, Plan] => [level, planLevel(opened, level, files)]);
    return { kind: 'choose', question: 'Which level?', choices };
  }
  if (packs.length > 0) return planPacks(packs);

  for (const [ending, advice] of UNREADABLE) {
    const path = paths.find((each) => ending.test(each));
    if (path) return refuse(path, advice);
  }
  if (paths.some((path) => SIDE_FILE.test(path))) return planSideFiles(opened, drop);
  return refuse(
    name,
    'is no level or pack. Drop a .glb, .gltf, .map, .obj or .roompack, or a zip or folder with one.',
  );
}
