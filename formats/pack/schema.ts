/** The JSON in a pack. Keys that it does not know are dropped, so that later versions can add some. */
import * as v from 'valibot';
import { InputError, tooMany } from './error.ts';
import { LIMITS } from './limits.ts';
import { packName } from './names.ts';
import type { Json } from './types.ts';

const within = (least: number, most: number, whole?: boolean): v.GenericSchema<number> =>
  v.custom<number>(
    (value) => typeof value === 'number' && value >= least && value <= most && !(whole && value % 1),
    `a ${whole ? 'whole ' : ''}number from ${least} to ${most}`,
  );

/** The length is checked first, so that an endless list is refused before its items are read. */
const list = <T>(item: v.GenericSchema<unknown, T>, most: number, least = 0): v.GenericSchema<unknown, T[]> =>
  v.pipe(
    v.custom<unknown[]>(
      (value) => Array.isArray(value) && value.length >= least && value.length <= most,
      `a list of ${least} to ${most}`,
    ),
    v.array(item),
  );

const isShallow = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  (depth < LIMITS.nesting && Object.values(value ?? {}).every((inner) => isShallow(inner, depth + 1)));

/** macOS keeps an accent apart from its letter, and a pack's name may come from a file's. */
const text = v.pipe(v.string(), v.normalize());
const flag = v.optional(v.boolean());
const real = within(-LIMITS.metres, LIMITS.metres);
const index = within(0, 2 ** 31, true);
const asset = v.pipe(text, v.transform(packName));
const vec3 = v.tuple([real, real, real]);
const vec4 = v.tuple([real, real, real, real]);
const box = v.object({ min: vec3, max: vec3 });
const corners = list(vec3, LIMITS.portalCorners, 3);
const wrap = v.picklist(['repeat', 'clamp', 'mirror']);

const materials = list(
  v.object({
    name: text,
    texture: v.optional(asset),
    wrap: v.optional(v.tuple([wrap, wrap])),
    masked: flag,
    blend: v.optional(v.picklist([0, 1, 2, 3])),
    doubleSided: flag,
    unlit: flag,
    sky: flag,
    scroll: v.optional(v.tuple([real, real])),
  }),
  LIMITS.materials,
);

const room = v.object({
  name: text,
  ...box.entries,
  planes: v.optional(list(vec4, 256)),
  nests: flag,
  contents: v.optional(box),
});

const level = v.object({
  spawn: v.tuple([real, real, real, real, real]),
  sun: v.optional(vec3),
  materials,
  rooms: list(room, LIMITS.rooms),
  portals: list(
    v.object({ name: text, rooms: v.tuple([index, index]), corners, oriented: flag }),
    LIMITS.portals,
  ),
  sockets: list(
    v.object({
      name: text,
      room: index,
      corners,
      clusters: v.array(index),
      collision: v.tuple([index, index]),
    }),
    LIMITS.portals,
  ),
  props: list(v.object({ model: asset, count: index }), LIMITS.files),
});

const properties = v.optional(
  v.custom<object>(
    (value) => value instanceof Object && !Array.isArray(value) && isShallow(value, 0),
    `an object at most ${LIMITS.nesting} deep`,
  ),
  () => ({}),
) as v.GenericSchema<unknown, Record<string, Json>>;

const entity = v.object({
  name: text,
  class: text,
  position: vec3,
  rotation: v.optional(vec4, () => [0, 0, 0, 1]),
  scale: v.optional(vec3, () => [1, 1, 1]),
  properties,
  model: v.optional(asset),
  solid: flag,
  bounds: v.optional(box),
  portals: v.optional(v.array(index)),
});

export const manifestSchema = v.object({
  about: v.object({
    name: text,
    author: v.optional(text),
    version: v.optional(text),
    needs: v.optional(v.array(text)),
    removes: v.optional(v.array(text)),
    attach: v.optional(v.object({ socket: text, to: text })),
  }),
  level: v.optional(level),
  entities: v.optional(list(entity, LIMITS.entities), () => []),
});

export type LevelJson = v.InferOutput<typeof level>;

const track = v.object({
  node: index,
  path: v.picklist(['translation', 'rotation', 'scale']),
  interpolation: v.picklist(['STEP', 'LINEAR', 'CUBICSPLINE']),
  times: v.array(real),
  values: v.array(real),
});

export const modelSchema = v.object({
  vertexCount: index,
  indexCount: index,
  materials,
  lit: flag,
  meshes: v.optional(index),
  smallSize: v.optional(real),
  lods: v.optional(list(v.object({ model: asset, size: real }), 16)),
  rig: v.optional(
    v.object({
      nodes: v.array(
        v.object({
          name: text,
          parent: within(-1, 2 ** 31, true),
          translation: vec3,
          rotation: vec4,
          scale: vec3,
        }),
      ),
      joints: list(v.object({ node: index, inverseBind: list(real, 16, 16) }), 256, 1),
      clips: v.array(v.object({ name: text, tracks: v.array(track) })),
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

export function conform<T>(
  schema: v.GenericSchema<unknown, T>,
  value: unknown,
  file: string,
  path: string,
): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const [{ type, message, expected, received, input }] = issues;
  const wanted = type === 'custom' ? message : expected;
  const fault = input === undefined ? 'is missing' : `is ${received.slice(0, 60)}, and should be ${wanted}`;
  const key = v.getDotPath(issues[0]) ?? 'the content';
  throw new InputError(file, `in ${path}, ${key} ${fault}. Correct it, or bake again.`);
}
