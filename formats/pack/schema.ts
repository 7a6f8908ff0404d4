/** The JSON in a pack. Keys that it does not know are dropped, so that later versions can add some. */
import { InputError, tooMany } from './error.ts';
import { LIMITS } from './limits.ts';
import { packName } from './names.ts';
import {
  anyObject,
  type Check,
  type Fault,
  list,
  object,
  oneOf,
  optional,
  passing,
  tuple,
  within,
} from './shape.ts';
import { INTERPOLATIONS, PATHS } from './tracks.ts';
import type { Json } from './types.ts';

const isShallow = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  (depth < LIMITS.nesting && Object.values(value ?? {}).every((inner) => isShallow(inner, depth + 1)));

const anyText = passing<string>((value) => typeof value === 'string', 'text');

/** macOS keeps an accent apart from its letter, and a pack's name may come from a file's. */
const text: Check<string> = (value) => anyText(value).normalize();
const flag = optional(oneOf(true, false));
const real = within(-LIMITS.metres, LIMITS.metres);
const index = within(0, 2 ** 31, true);
const asset: Check<string> = (value) => packName(text(value));
const vec3 = tuple(real, real, real);
const vec4 = tuple(real, real, real, real);
const box = object({ min: vec3, max: vec3 });
const corners = list(vec3, LIMITS.portalCorners, 3);
const wrap = oneOf('repeat', 'clamp', 'mirror');

const materials = list(
  object({
    name: text,
    texture: optional(asset),
    wrap: optional(tuple(wrap, wrap)),
    masked: flag,
    blend: optional(oneOf(0, 1, 2, 3)),
    doubleSided: flag,
    unlit: flag,
    sky: flag,
    scroll: optional(tuple(real, real)),
    frames: optional(list(asset, LIMITS.frames, 1)),
    frameRate: optional(within(0, 1000)),
  }),
  LIMITS.materials,
);

const pattern = passing<string>(
  (value) => typeof value === 'string' && /^[a-z]+$/.test(value),
  'letters from a to z',
);
const lamp = object({ name: text, brightness: optional(within(0, 2)), pattern: optional(pattern) });

const room = object({
  name: text,
  min: vec3,
  max: vec3,
  planes: optional(list(vec4, 256)),
  nests: flag,
  contents: optional(box),
});

/** What is listed here is both read and written. A key that is new since version 1 must be optional. */
export const levelKeys = {
  spawn: tuple(real, real, real, real, real),
  sun: optional(vec3),
  lamps: optional(list(lamp, LIMITS.lamps)),
  surfaces: optional(list(object({ object: optional(text), material: optional(text) }))),
  materials,
  rooms: list(room, LIMITS.rooms),
  portals: list(
    object({
      name: text,
      rooms: tuple(index, index),
      corners,
      oriented: flag,
      cover: optional(within(0, Number.MAX_VALUE)),
    }),
    LIMITS.portals,
  ),
  sockets: list(
    object({
      name: text,
      room: index,
      corners,
      clusters: list(index),
      collision: tuple(index, index),
    }),
    LIMITS.portals,
  ),
  props: list(object({ model: asset, count: index }), LIMITS.files),
};

const level = object(levelKeys);

const shallow = passing<Record<string, Json>>(
  (value) => isShallow(value, 0),
  `an object at most ${LIMITS.nesting} deep`,
);
const properties: typeof shallow = (value = {}) => shallow(anyObject(value));

const entity = object({
  name: text,
  class: text,
  position: vec3,
  rotation: optional(vec4, [0, 0, 0, 1]),
  scale: optional(vec3, [1, 1, 1]),
  properties,
  model: optional(asset),
  solid: flag,
  bounds: optional(box),
  portals: optional(list(index)),
  openings: optional(
    list(object({ name: text, corners, to: optional(text), tint: optional(vec3), wall: flag })),
  ),
});

export const manifestSchema = object({
  about: object({
    name: text,
    author: optional(text),
    version: optional(text),
    needs: optional(list(text)),
    removes: optional(list(text)),
    attach: optional(object({ socket: text, to: text })),
  }),
  level: optional(level),
  entities: optional(list(entity, LIMITS.entities), []),
});

export type LevelJson = ReturnType<typeof level>;

const track = object({
  node: index,
  path: oneOf(...PATHS),
  interpolation: oneOf(...INTERPOLATIONS),
  times: list(real),
  values: list(real),
});

export const modelSchema = object({
  vertexCount: index,
  indexCount: index,
  materials,
  lit: flag,
  meshes: optional(index),
  smallSize: optional(real),
  lods: optional(list(object({ model: asset, size: real }), 16)),
  rig: optional(
    object({
      nodes: list(
        object({
          name: text,
          parent: within(-1, 2 ** 31, true),
          translation: vec3,
          rotation: vec4,
          scale: vec3,
        }),
      ),
      joints: list(object({ node: index, inverseBind: list(real, 16, 16) }), 256),
      meshes: optional(list(object({ name: text, joints: list(index) }))),
      clips: list(object({ name: text, tracks: optional(list(track), []), packedTracks: optional(index) })),
      clipsFrom: optional(list(asset)),
    }),
  ),
});

/** Parses a JSON file of a pack, in UTF-8 or, as Notepad may save it, UTF-16. */
export function parseJson(bytes: Uint8Array, file: string, path: string): unknown {
  if (bytes.length > LIMITS.jsonBytes) throw tooMany(file, `${LIMITS.jsonBytes >> 20} MB in ${path}`);
  try {
    const utf16 = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe && 'utf-16be';
    return JSON.parse(new TextDecoder(utf16 || 'utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new InputError(
      file,
      `${path} is not valid JSON (${(error as Error).message.replace(/\s+/g, ' ')}). Correct it.`,
    );
  }
}

export function conform<T>(schema: Check<T>, json: unknown, file: string, path: string): T {
  try {
    return schema(json);
  } catch (error) {
    const [key, value, wanted] = error as Fault;
    const found = Array.isArray(value)
      ? `a list of ${value.length}`
      : value instanceof Object
        ? 'an object'
        : typeof value === 'string'
          ? JSON.stringify(value)
          : `${value}`;
    const fault = value !== undefined ? `is ${found.slice(0, 60)}, and should be ${wanted}` : 'is missing';
    throw new InputError(file, `in ${path}, ${key || 'the content'} ${fault}. Correct it, or bake again.`);
  }
}
