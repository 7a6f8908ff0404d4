/**
 * `LEVEL.bake.json`: settings and markers for a level that one cannot or would rather not edit.
 * In the file every length is in the level's own units, before `scale`.
 */
import * as v from 'valibot';
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { parseLooseJson } from './json.ts';
import { didYouMean } from './names.ts';
import { fileName, foldName, stemOf } from './paths.ts';
import { PATTERN_HINT, patternOf } from './patterns.ts';
import { decodeText } from './text.ts';

/** Version 2 differs in one thing: a map's models are turned as TrenchBroom shows them. No version means 1. */
export const SETTINGS_VERSION = 2;

const number = v.pipe(
  v.number('a number'),
  v.check((value) => Number.isFinite(Math.fround(value)), 'a finite number'),
);
const positive = v.pipe(number, v.gtValue(0, 'a number above 0'));
const atLeastZero = v.pipe(number, v.minValue(0, 'a number that is 0 or more'));
const between = (least: number, most: number) => {
  const wanted = `a number from ${least} to ${most}`;
  return v.pipe(number, v.minValue(least, wanted), v.maxValue(most, wanted));
};
const whole = v.integer<number, string>('a whole number');
const flag = v.boolean('true or false');
const name = v.pipe(
  v.string('text in quotes'),
  v.trim(),
  v.normalize(),
  v.nonEmpty('text that is not empty'),
);
const triple = <T extends v.GenericSchema>(item: T) =>
  v.strictTuple([item, item, item], 'a list of three numbers');
const pair = <T extends v.GenericSchema>(item: T) => v.strictTuple([item, item], 'a list of two');
const list = <T extends v.GenericSchema>(item: T, most: number) =>
  v.pipe(
    // The length comes first, so that an endless list is refused before its items are read.
    v.custom<unknown[]>(
      (value) => !Array.isArray(value) || value.length <= most,
      `a list of at most ${most}`,
    ),
    v.array(item, 'a list in [ ]'),
  );
const braces = v.custom<object>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'an object in { }',
);
const table = <T extends v.GenericSchema>(item: T) => v.pipe(braces, v.record(v.string(), item));

/** Its message is the whole complaint, where the others are only what was wanted. */
function object<T extends v.ObjectEntries>(entries: T) {
  const known = Object.keys(entries);
  const complain = (issue: v.StrictObjectIssue) => {
    if (issue.expected !== 'never') return 'is missing.';
    return `is not a setting.${didYouMean(String(issue.input), known)}`;
  };
  return v.pipe(braces, v.strictObject(entries, complain));
}

const oneOrMore = v.lazy((value) => (typeof value === 'string' ? name : list(name, 256)));
const point = triple(number);
const blend = v.picklist([0, 1, 2, 3], '0, 1, 2 or 3');
const side = v.pipe(between(1, LIMITS.textureSide), whole);

const room = object({
  name,
  position: point,
  size: triple(atLeastZero),
  planes: v.optional(list(v.strictTuple([number, number, number, number], 'a list of four numbers'), 64)),
  nests: v.optional(flag),
});

const opening = {
  position: v.optional(point),
  size: v.optional(pair(positive)),
  yaw: v.optional(number),
  pitch: v.optional(number),
  corners: v.optional(v.pipe(list(point, LIMITS.portalCorners), v.minLength(3, 'at least three corners'))),
};

const portal = object({
  name: v.optional(name),
  rooms: v.optional(pair(name)),
  ...opening,
  oriented: v.optional(flag),
});

const texture = object({
  /** The longest side in texels, or width and height. */
  size: v.optional(v.union([side, pair(side)], 'a whole number from 1 to 256, or a list of two')),
  bits: v.optional(v.picklist([4, 8, 16], '4, 8 or 16')),
  blend: v.optional(blend),
});

const material = object({
  blend: v.optional(blend),
  scroll: v.optional(pair(number)),
  unlit: v.optional(flag),
  doubleSided: v.optional(flag),
  sky: v.optional(flag),
  liquid: v.optional(flag),
  /** The lamp that its glow belongs to. */
  lamp: v.optional(name),
  /** Images that are shown in turn, and how many a second. */
  frames: v.optional(v.pipe(list(name, LIMITS.frames), v.minLength(2, 'a list of at least two images'))),
  frameRate: v.optional(v.pipe(positive, v.maxValue(1000, 'a number up to 1000'))),
});

const lamp = object({
  brightness: v.optional(between(0, 2)),
  pattern: v.optional(
    v.pipe(
      name,
      v.check((text) => patternOf(text) !== undefined, PATTERN_HINT),
    ),
  ),
  /** Names of the level's lights that belong to it. */
  lights: v.optional(list(name, LIMITS.entities)),
});

const model = object({
  file: name,
  scale: v.optional(positive),
  yaw: v.optional(number),
  smallSize: v.optional(atLeastZero),
  /** The names to keep, where `*` stands for any letters. All, when absent. */
  clips: v.optional(list(name, 4096)),
  meshes: v.optional(list(name, 4096)),
  /** Models with the same skeleton, whose clips this one plays too. */
  clipsFrom: v.optional(oneOrMore),
  /** Keeps its meshes and empties apart by name, though it has no animation. */
  rig: v.optional(flag),
});

/** One folder, or files and folders by name. */
const assets = <T extends v.GenericSchema>(item: T) =>
  v.lazy((value) => (typeof value === 'string' ? name : table(item)));

const about = object({
  name: v.optional(name),
  author: v.optional(name),
  version: v.optional(name),
  needs: v.optional(list(name, 256)),
  attach: v.optional(object({ socket: name, to: name })),
});

const schema = object({
  version: v.optional(v.picklist([1, SETTINGS_VERSION], `1 or ${SETTINGS_VERSION}`)),
  scale: v.optional(positive),
  spawn: v.optional(object({ position: point, yaw: v.optional(number) })),
  rooms: v.optional(list(room, LIMITS.rooms)),
  portals: v.optional(list(portal, LIMITS.portals)),
  sockets: v.optional(list(object({ name, ...opening }), LIMITS.rooms)),
  /** By image name; `*` is the default. Read it through `textureSettings`. */
  textures: v.optional(table(texture)),
  /** By material name; `*` is the default. The importer applies these. */
  materials: v.optional(table(material)),
  /** By lamp name. The importer applies these. */
  lamps: v.optional(table(lamp)),
  textureFolder: v.optional(name),
  palette: v.optional(name),
  /** Multiplies the light of physical lamps. Chosen from the lights when absent. */
  exposure: v.optional(positive),
  /** Light everywhere, where 1 shows a surface in its own colour: one number, or red, green and blue. */
  ambient: v.optional(v.union([atLeastZero, triple(atLeastZero)], 'a number, or a list of three')),
  /** How much corners darken, from 0 to 1. */
  ambientOcclusion: v.optional(between(0, 1)),
  /** A length: how far ambient occlusion looks. */
  occlusionDistance: v.optional(positive),
  shadows: v.optional(flag),
  /** How strongly light bounces; 0 turns it off. */
  bounce: v.optional(between(0, 4)),
  /** A length: the shortest edge that the baker makes to follow a change of light. */
  lightDetail: v.optional(positive),
  /** A length: the longest edge that the baker leaves whole. */
  subdivision: v.optional(positive),
  /** A length: the narrowest opening that room finding counts as open. */
  smallestGap: v.optional(positive),
  /** The most triangles that adjacency culling may draw from one room before the summary warns. */
  triangleBudget: v.optional(v.pipe(positive, whole)),
  models: v.optional(assets(v.lazy((value) => (typeof value === 'string' ? name : model)))),
  sounds: v.optional(assets(name)),
  images: v.optional(assets(name)),
  /** glTF files whose cutscenes play in this level. */
  cutscenes: v.optional(oneOrMore),
  /** The settings files of asset packs whose models the level uses. */
  shared: v.optional(oneOrMore),
  about: v.optional(about),
});

/** The file as written. */
export type SettingsFile = v.InferOutput<typeof schema>;

/** What is left for the baker once the importer has put the rest into the scene. Lengths are metres. */
export type Settings = Pick<
  SettingsFile,
  | 'textures'
  | 'exposure'
  | 'ambient'
  | 'ambientOcclusion'
  | 'occlusionDistance'
  | 'shadows'
  | 'bounce'
  | 'lightDetail'
  | 'subdivision'
  | 'smallestGap'
  | 'triangleBudget'
  | 'about'
>;

export type ModelSettings = v.InferOutput<typeof model>;
export type TextureSettings = v.InferOutput<typeof texture>;

/** Where the settings of a level are. */
export const settingsPath = (level: string) =>
  `${level.slice(0, level.length - fileName(level).length)}${stemOf(level)}.bake.json`;

export const SETTINGS_FILE = /\.bake\.json$/i;

/** The NAME of `NAME.bake.json`. */
export const settingsStem = (path: string) => fileName(path).replace(SETTINGS_FILE, '');

/** Whether a key of `textures` or `materials` means this name: in any letter case, with or without a file ending. */
export function namesMatch(key: string, name: string): boolean {
  const bare = (text: string) => foldName(text).replace(/\.(png|jpe?g|tim|tga|webp)$/, '');
  return bare(key) === bare(name);
}

/** The entry for one name, leaving the default aside. */
export function ownEntry<T>(entries: Record<string, T> | undefined, name: string): T | undefined {
  return Object.entries(entries ?? {}).find(([key]) => key !== '*' && namesMatch(key, name))?.[1];
}

/** An image's own settings, over the default. */
export const textureSettings = ({ textures }: Settings, image: string): TextureSettings => ({
  ...textures?.['*'],
  ...ownEntry(textures, image),
});

function explain(issue: v.BaseIssue<unknown>): string {
  const path = issue.path ?? [];
  // A list that is too long or too short is faulted at the item; the list is what to show.
  const miscounted = issue.type === 'strict_tuple' && issue.expected === 'never';
  const short = issue.input === undefined && path.at(-1)?.type === 'array';
  const steps = miscounted || short ? path.slice(0, -1) : path;
  const where = steps
    .map(({ key, value }) => {
      // Quotes show a key that is blank, or has a stray space.
      if (typeof key !== 'number') return /^\S+$/.test(`${key}`) ? `.${key}` : `.${JSON.stringify(key)}`;
      const named = v.is(v.object({ name }), value);
      return named ? `[${JSON.stringify(value.name)}]` : `[${key}]`;
    })
    .join('')
    .slice(1);
  if (issue.type === 'strict_object') return `${where} ${issue.message}`;
  const value = steps.length > 0 ? steps[steps.length - 1].value : issue.input;
  const found = (typeof value === 'number' ? String(value) : JSON.stringify(value)).slice(0, 60);
  if (short) return `${where} is ${found}, which is too short.`;
  return `${where || 'the file'} is ${found}, but must be ${issue.message}.`;
}

export function readSettings(bytes: Uint8Array, file: string): SettingsFile {
  if (bytes.length > LIMITS.jsonBytes) {
    throw new InputError(file, `is ${bytes.length} bytes long; settings may have ${LIMITS.jsonBytes}.`);
  }
  const { value } = parseLooseJson(decodeText(bytes), file);
  if (v.is(v.object({ version: v.number() }), value) && value.version > SETTINGS_VERSION) {
    throw new InputError(
      file,
      `has version ${value.version}, and this Enfilade reads version ${SETTINGS_VERSION}. Update Enfilade.`,
    );
  }
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new InputError(file, explain(result.issues[0]));
  return result.output;
}
