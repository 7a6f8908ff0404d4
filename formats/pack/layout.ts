/** The layout of a pack's binary tables, which is also their layout in memory and on the GPU. */
import type { Material } from './types.ts';

/** What is written. Each version only adds optional keys and files, so one reader opens them all. */
export const PACK_VERSION = 2;

/** About 2 mm: the console's 16-bit view space then reaches 64 m. */
export const UNITS_PER_METRE = 512;

/** From the feet to the eye, in metres. A spawn marks the feet; a pose is the eye. */
export const EYE_HEIGHT = 1.5;

export const VERTEX_BYTES = 32;

/** Byte offsets within a vertex. */
export const VERTEX = {
  /** Three int32, in units. */
  position: 0,
  /** Two float32, in widths and heights of the material's own texture. */
  uv: 12,
  /** Red, green and blue bytes. */
  front: 20,
  /** From 0 to `TOP_LAYER`, plus `FLAT_BIT`. Of faces that lie in one plane, that with the higher layer is seen. */
  layer: 23,
  /** The colour of the back of a double-sided triangle, then a zero. */
  back: 24,
  /** A uint16 index into the geometry's materials; the same for all three corners of a triangle. */
  material: 28,
  /** Two int8: the front's normal, folded onto an octahedron (see `encodeNormal`). */
  normal: 30,
} as const;

export const TOP_LAYER = 15;
/** See `flat.ts`. */
export const FLAT_BIT = 128;

export const CLUSTER_WORDS = 9;

/** Word offsets within a cluster. The first six words are its bounds in units: min x, y, z, max x, y, z. */
export const CLUSTER = { firstIndex: 6, indexCount: 7, pass: 8 } as const;

/** All triangles of a cluster share a pass: one of the first four, plus `doubleSided` or not. */
export const PASS = { opaque: 0, masked: 1, blended: 2, subtracted: 3, doubleSided: 4 } as const;

export function passOf({ blend, masked, doubleSided }: Material): number {
  const unblended = masked ? PASS.masked : PASS.opaque;
  const blended = blend === 2 ? PASS.subtracted : PASS.blended;
  return (blend === undefined ? unblended : blended) | (doubleSided ? PASS.doubleSided : 0);
}

/** x, y and z in units, then the light as `red | green << 8 | blue << 16`, where 128 is 1.0. */
export const PROBE_WORDS = 4;

/** The ways that a probe's sides face, in the order of `probeSides`. */
export const PROBE_SIDES: [x: number, y: number, z: number][] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Where probes have no sides, and on props, light is brighter by its dot product with this, so that shapes show. */
export const KEY_LIGHT = [0.11, 0.24, 0.07] as const;

export const LAMP_COLOR_WORDS = 8;

/**
 * A record of a color that lamps change. With p its exponent, each channel of that color to the power p is
 * off^p, plus brightness × (alone^p − off^p) for each of its lamps. Colors are `red | green << 8 | blue << 16`.
 */
export const LAMP_COLOR = {
  /** Word offsets. First, what it is the color of; each table has its own numbering. */
  target: 0,
  /** The color with its lamps off. The top byte is the exponent, in `exponentSteps` to 1. */
  off: 1,
  /** Four uint16: one more than the index of each lamp, then zeros. */
  numbers: 2,
  /** Four colors: with each of those lamps on, and the others off. */
  alone: 4,
  /** The most lamps in a record. */
  lamps: 4,
  exponentSteps: 32,
} as const;

export const PROP_FLOATS = 13;

/** Float offsets within a prop: metres, a quaternion, three factors, and red, green and blue where 1 is 1.0. */
export const PROP = { position: 0, rotation: 3, scale: 7, light: 10 } as const;

const signOf = (value: number): number => (value < 0 ? -1 : 1);

/** Projects a normal onto the octahedron |x| + |y| + |z| = 127 and folds the half below z = 0 outward. */
export function encodeNormal(x: number, y: number, z: number): [number, number] {
  const scale = 127 / (Math.abs(x) + Math.abs(y) + Math.abs(z) || 1);
  const u = Math.round(x * scale);
  const v = Math.round(y * scale);
  return z < 0 ? [(127 - Math.abs(v)) * signOf(u), (127 - Math.abs(u)) * signOf(v)] : [u, v];
}

export function decodeNormal(u: number, v: number): [number, number, number] {
  const z = 127 - Math.abs(u) - Math.abs(v);
  const x = z < 0 ? (127 - Math.abs(v)) * signOf(u) : u;
  const y = z < 0 ? (127 - Math.abs(u)) * signOf(v) : v;
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}
